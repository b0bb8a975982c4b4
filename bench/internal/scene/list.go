package scene

// A Spec names a scene and builds it at any size, equally dense.
type Spec struct {
	Name  string
	Build func(n int) *Scene
	// Full is the size to time, and Small one that brute force can check.
	Full, Small int
}

// Main has the scenes that stand for ordinary games.
var Main = []Spec{
	{"swarm1k", Swarm, 1000, 100},
	{"swarm10k", Swarm, 10_000, 300},
	{"swarm100k", Swarm, 100_000, 600},
	{"mixed", mixed, 10_000, 500},
	{"level", Level, 100_000, 3000},
	{"bullets", bullets, 20_000, 2000},
}

// Pushed is the scene dense with a handler that moves both bodies, as most games have. No other engine plays it.
var Pushed = Spec{"dense-pushed", pushed, 10_000, 300}

// Cliffs has the scenes that would catch out a broad phase tuned to Main. All
// but needles are swarm10k with one thing changed.
var Cliffs = []Spec{
	{"dense", dense, 10_000, 300},
	{"crowds", crowds, 10_000, 300},
	{"needles", needles, 10_000, 300},
	{"fast", fast, 10_000, 300},
	{"erratic", erratic, 10_000, 300},
	{"pixels", pixels, 10_000, 300},
	{"types", types, 10_000, 300},
	{"churn", churn, 10_000, 300},
	{"beam-clear", swarmWith(capsule(1e6, 0.5), Vec{0, -1000}), 10_000, 300},
	{"beam-crossing", swarmWith(capsule(1e6, 0.5), Vec{}), 10_000, 300},
	{"outlier", swarmWith(circle(0.5), Vec{1e9, 1e9}), 10_000, 300},
	{"wrap", wrap, 10_000, 300},
	{"rest", Rest, 10_000, 300},
}

// All is Main and then Cliffs.
var All = append(Main[:len(Main):len(Main)], Cliffs...)

// Named builds the scene of that name at its full size. It panics if there is none.
func Named(name string) *Scene {
	for _, spec := range append([]Spec{Pushed}, All...) {
		if spec.Name == name {
			return spec.Build(spec.Full)
		}
	}
	panic("scene: none is named " + name)
}
