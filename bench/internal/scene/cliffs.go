package scene

// Types is how many types the scene "types" has, and no scene has more.
const Types = 50

// dense is a swarm with about three contacts for each body.
func dense(n int) *Scene {
	b := newBuilder(sideFor(n, 1, 0.72))
	b.room(Vec{}, n, b.shape(circle(0.5)), speed)
	return b.Scene
}

func pushed(n int) *Scene {
	s := dense(n)
	s.Pushes = true
	return s
}

// crowds is ten swarms, scattered over a square a million wide.
func crowds(n int) *Scene {
	b := newBuilder(sideFor(n/10, 1, 2))
	shape := b.shape(circle(0.5))
	for range 10 {
		b.room(b.point(Vec{}, 1e6), n/10, shape, speed)
	}
	return b.Scene
}

// needles is spinning capsules a hundred times as long as they are wide, whose
// boxes say little about them.
func needles(n int) *Scene {
	b := newBuilder(sideFor(n, 10_000, 800))
	b.room(Vec{}, n, b.shape(capsule(10, 0.05)), speed)
	b.spin()
	return b.Scene
}

func fast(n int) *Scene { return swarm(n, 1, 10*speed).Scene }

func pixels(n int) *Scene { return swarm(n, 32, speed).Scene }

func erratic(n int) *Scene {
	s := Swarm(n)
	s.Erratic = true
	return s
}

func types(n int) *Scene {
	s := Swarm(n)
	for i := range s.Bodies {
		s.Bodies[i].Type = i % Types
	}
	return s
}

func churn(n int) *Scene {
	s := Swarm(n)
	s.Replaced = n / 10
	return s
}

func wrap(n int) *Scene {
	s := Swarm(n)
	s.Wraps = true
	return s
}

// Rest is a Swarm that never moves.
func Rest(n int) *Scene {
	s := Swarm(n)
	s.Rooms = nil
	return s
}

// swarmWith is a swarm and one odd body, in a room of its own. That one moves
// and has the swarm's type, so that an engine has no easy way to set it aside.
func swarmWith(odd Shape, corner Vec) func(n int) *Scene {
	return func(n int) *Scene {
		b := swarm(n, 1, speed)
		b.room(corner, 1, b.shape(odd), speed)
		return b.Scene
	}
}
