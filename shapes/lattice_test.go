package shapes_test

import (
	"fmt"
	"math"
	"slices"

	"pgregory.net/rapid"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

// A lattice is a small tile level and its oracle. The oracle works in units of
// one cell, on multiples of a quarter, where floats are exact and shapes touch
// exactly. The shapes under test are scaled, turned and moved, and so rounded.
type lattice struct {
	cells [side][side]int // by column and row: an index into tileRings
	form  string          // how it is made a shape
	scale float64
	pose  shapes.Pose
	level *narrow.Placed // the shape under test; a group of separate bodies is no public Shape
	model                // the tiles, in units of one cell
}

const side = 4

// tileRings are the outlines of the tiles, about the centre of a cell.
var tileRings = [][]vec{
	nil,
	{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}},
	{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}},
	{{-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}},
	{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0}, {-0.5, 0}},
	{{0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}},
	{{-0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}},
	{{0, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {0, 0.5}},
}

const fullTile, lastFloorTile = 1, 4

func cellCentre(x, y int) vec { return vec{float64(x) + 0.5, float64(y) + 0.5} }

// drawLattice draws any tiles or, if terrain is set, columns that make one outline.
func drawLattice(t *rapid.T, terrain bool) *lattice {
	l := &lattice{scale: rapid.SampledFrom([]float64{1, 16, 0.32, 0.01, 1000.1}).Draw(t, "scale")}
	l.pose.Angle = rapid.SampledFrom([]float64{0, 0, math.Pi / 2, 0.3, -2.2, 4.71}).Draw(t, "angle")
	l.pose.Pos = vec{3.1, -7.3}.Mul(l.scale * rapid.SampledFrom([]float64{0, 1, 1000}).Draw(t, "distance"))
	for x := range side {
		if terrain {
			top := rapid.IntRange(1, side-1).Draw(t, "top")
			for y := range top {
				l.cells[x][y] = fullTile
			}
			l.cells[x][top] = rapid.IntRange(0, lastFloorTile).Draw(t, "tile")
			continue
		}
		for y := range side {
			l.cells[x][y] = rapid.SampledFrom([]int{0, 1, 0, 1, 0, 1, 2, 3, 4, 5, 6, 7}).Draw(t, "tile")
		}
	}
	l.cells[0][0] = max(l.cells[0][0], fullTile) // a compound needs a part
	l.eachTile(func(x, y int, ring []vec) { l.add(convexModel(nil, 0, ring...), shapes.Pose{Pos: cellCentre(x, y)}) })
	return l
}

func (l *lattice) eachTile(visit func(x, y int, ring []vec)) {
	for i := range side * side {
		if x, y := i%side, i/side; l.cells[x][y] != 0 {
			visit(x, y, tileRings[l.cells[x][y]])
		}
	}
}

func (l *lattice) scaled(points []vec) []vec {
	points = slices.Clone(points)
	for i := range points {
		points[i] = points[i].Mul(l.scale)
	}
	return points
}

// tile returns a cell's tile as a box or a hull.
func (l *lattice) tile(x, y int) shapes.Shape {
	switch l.cells[x][y] {
	case 0:
		return nil
	case fullTile:
		return shapes.Box{W: l.scale, H: l.scale}
	}
	return must(shapes.NewHull(l.scaled(tileRings[l.cells[x][y]]), 0))
}

func (l *lattice) compound(tile func(x, y int) shapes.Shape) shapes.Shape {
	var parts []shapes.Part
	l.eachTile(func(x, y int, _ []vec) {
		parts = append(parts, shapes.Part{Shape: tile(x, y), Pose: shapes.Pose{Pos: cellCentre(x, y).Mul(l.scale)}})
	})
	return must(shapes.NewCompound(parts...))
}

// outline returns the ring around a terrain.
func (l *lattice) outline() []vec {
	ring := []vec{{side, 0}, {0, 0}}
	for x := range side {
		for _, inward := range []float64{0.25, 0.75} {
			top := func(u float64) float64 {
				height := float64(side)
				for !l.solid(vec{float64(x) + u, height - 0.01}) {
					height -= 0.125
				}
				return height
			}
			ring = append(ring, vec{float64(x) + 2*inward - 0.5, top(inward) + (top(inward) - top(0.5))})
		}
	}
	return l.scaled(ring)
}

// drawLevel draws a lattice, and one way to make a shape of it.
func drawLevel(t *rapid.T) *lattice {
	form := rapid.SampledFrom([]string{"compound", "grid", "group", "polygon", "polygons", "custom"}).Draw(t, "form")
	l := drawLattice(t, form == "polygon" || rapid.Bool().Draw(t, "terrain"))
	l.form = form
	switch form {
	case "compound":
		l.level = placed(l.compound(l.tile), l.pose)
	case "grid":
		l.level = placed(must(shapes.NewGrid(side, side, l.scale, l.scale, l.tile)), l.pose)
	case "group":
		bodies := new(narrow.Group)
		l.eachTile(func(x, y int, _ []vec) { bodies.Add(placed(l.tile(x, y), l.place(cellCentre(x, y)))) })
		union := bodies.Placed()
		l.level = &union
	case "polygon":
		l.level = placed(must(shapes.NewPolygon(l.outline())), l.pose)
	case "polygons":
		l.level = placed(l.compound(func(x, y int) shapes.Shape { return manySided(l.scaled(tileRings[l.cells[x][y]])) }), l.pose)
	case "custom":
		l.level = placed(l.compound(func(x, y int) shapes.Shape { return disguised{l.tile(x, y).(shapes.Convex)} }), l.pose)
	}
	return l
}

func placed(s shapes.Shape, p shapes.Pose) *narrow.Placed {
	return &narrow.Placed{Shape: s, Pos: geom.From(p.Pos), Rot: geom.NewRot(p.Angle), Angle: p.Angle}
}

// manySided returns a convex ring as a polygon that is queried edge by edge, as a concave one is.
func manySided(ring []vec) shapes.Shape { return shapes.ByEdges(must(shapes.NewPolygon(ring))) }

// A visitor is a convex shape somewhere in a lattice.
type visitor struct {
	shape shapes.Shape
	at    vec
	blob  // about its own origin, in units of one cell
}

func drawQuarters(t *rapid.T, low, high int, label string) vec {
	quarter := func() float64 {
		steps := rapid.SampledFrom([]int{1, 2, 2, 4}).Draw(t, "steps")
		return float64(rapid.IntRange(low*steps, high*steps).Draw(t, label)) / float64(steps)
	}
	return vec{quarter(), quarter()}
}

func (l *lattice) drawVisitor(t *rapid.T) visitor {
	v := visitor{at: drawQuarters(t, -1, side+1, "at")}
	half := rapid.SampledFrom([]float64{0.5, 0.25, 1}).Draw(t, "half")
	arm := rapid.SampledFrom([]vec{{0, 1}, {1, 0}, {1, 1}, {1, -1}}).Draw(t, "arm").Mul(half)
	switch rapid.SampledFrom([]string{"box", "point", "segment", "diamond", "circle", "capsule", "polygon"}).Draw(t, "visitor") {
	case "box":
		v.shape, v.blob = shapes.Box{W: 2 * half * l.scale, H: l.scale}, boxModel(2*half, 1).pieces[0]
	case "point":
		v.shape, v.points = shapes.Circle{}, []vec{{}}
	case "segment":
		v.shape, v.points = shapes.Segment{A: arm.Mul(-l.scale), B: arm.Mul(l.scale)}, []vec{arm.Mul(-1), arm}
	case "diamond":
		v.points = []vec{{half, 0}, {0, half}, {-half, 0}, {0, -half}}
		v.shape = must(shapes.NewHull(l.scaled(v.points), 0))
	case "circle":
		v.shape, v.blob = shapes.Circle{Radius: half * l.scale}, blob{[]vec{{}}, half}
	case "capsule":
		v.shape, v.blob = shapes.Capsule{B: arm.Mul(l.scale), Radius: l.scale / 2}, blob{[]vec{{}, arm}, 0.5}
	case "polygon":
		v.blob = boxModel(1, 2*half).pieces[0]
		v.shape = manySided(l.scaled(v.points))
	}
	return v
}

func (v visitor) model() model {
	return model{pieces: []blob{{transform(shapes.Pose{Pos: v.at}, v.points), v.radius}}}
}

func (v visitor) thin() bool { return len(v.points) <= 2 && v.radius == 0 }

func (v visitor) String() string { return fmt.Sprintf("%T %v at %v", v.shape, v.blob, v.at) }

// These four convert between the oracle's coordinates and the world's.

func (l *lattice) place(at vec) shapes.Pose {
	return shapes.Pose{Pos: l.pose.Apply(at.Mul(l.scale)), Angle: l.pose.Angle}
}

func (l *lattice) motion(d vec) vec { return shapes.Pose{Angle: l.pose.Angle}.Apply(d.Mul(l.scale)) }

func (l *lattice) direction(world vec) vec { return shapes.Pose{Angle: -l.pose.Angle}.Apply(world) }

func (l *lattice) point(world vec) vec { return l.direction(world.Sub(l.pose.Pos)).Mul(1 / l.scale) }

// solid reports whether a point, which is on no tile's outline, is in a tile.
func (l *lattice) solid(p vec) bool {
	x, y := int(math.Floor(p[0])), int(math.Floor(p[1]))
	if x < 0 || x >= side || y < 0 || y >= side || l.cells[x][y] == 0 {
		return false
	}
	return ringDistance(tileRings[l.cells[x][y]], p.Sub(cellCentre(x, y))) <= 0
}

var betweenEdges = transform(shapes.Pose{Angle: math.Pi / 8}, regular(8, 1e-4))

// around says which of the eight sectors between the possible edges at a point are solid.
func (l *lattice) around(p vec) (sectors [8]bool, count int) {
	for i, step := range betweenEdges {
		sectors[i] = l.solid(p.Add(step))
		if sectors[i] {
			count++
		}
	}
	return sectors, count
}

// inside reports whether a point is in the union of the tiles, and not on its surface.
func (l *lattice) inside(p vec) bool {
	_, count := l.around(p)
	return count == 8
}

// pinched reports whether two solids meet at just this point.
func (l *lattice) pinched(p vec) bool {
	sectors, _ := l.around(p)
	return len(slices.Compact(append(sectors[:], sectors[0]))) > 3
}

// threadsAPinch reports whether v is a segment that runs between two solids which meet at a point.
// It is then neither inside their union nor on one side of it.
func (l *lattice) threadsAPinch(v visitor) bool {
	for i := 1.0; i < 16 && v.thin() && len(v.points) == 2; i++ {
		if l.pinched(v.at.Add(v.points[0].Mul(1 - i/8))) {
			return true
		}
	}
	return false
}

// overlaps reports whether v reaches into the inside of the union.
func (l *lattice) overlaps(v visitor) bool {
	if !v.thin() {
		return separation(v.model(), l.model) < -tol
	}
	from, to := v.at.Add(v.points[0]), v.at.Add(v.points[len(v.points)-1])
	for i := 0.5; i < 32; i++ {
		if l.inside(from.Add(to.Sub(from).Mul(i / 32))) {
			return true
		}
	}
	return false
}

// enters returns when v, which does not overlap the union, first goes into it. Never is +Inf.
func (l *lattice) enters(v visitor, delta vec) float64 {
	tip := slices.MaxFunc(v.points, func(a, b vec) int { return int(4 * a.Sub(b).Dot(delta)) })
	if !v.thin() || cross(v.points[0], delta) != 0 {
		_, penetrate := sweep(v.model(), delta, l.model)
		return penetrate
	}
	const steps = 240 // every crossing of an edge is at a multiple of this
	for i := 0.0; i < steps; i++ {
		if l.inside(v.at.Add(tip).Add(delta.Mul((i + 0.5) / steps))) {
			return i / steps
		}
	}
	return math.Inf(1)
}

// isSurface reports whether the union has an outward normal where v touches it:
// that of a face with nothing on it, or one that a corner has nothing beyond.
func (l *lattice) isSurface(v visitor, normal vec) bool {
	along, low, high, back := vec{-normal[1], normal[0]}, math.Inf(1), math.Inf(-1), math.Inf(1)
	for _, p := range v.points {
		back = min(back, p.Dot(normal))
	}
	for _, p := range v.points {
		if p.Dot(normal) < back+1e-6 {
			low, high = min(low, p.Dot(along)), max(high, p.Dot(along))
		}
	}
	foot := func(s float64) vec { return v.at.Add(normal.Mul(back - v.radius)).Add(along.Mul(s)) }
	for s := low - 1.0/64; s < high+1.0/32; s += 1.0 / 32 {
		if l.solid(foot(s).Sub(normal.Mul(1e-5))) && !l.solid(foot(s).Add(normal.Mul(1e-5))) {
			return true
		}
	}
	for _, tile := range l.pieces {
		for _, corner := range tile.points {
			beyond := func(step vec) bool { return step.Dot(normal) > 1e-9 && l.solid(corner.Add(step)) }
			if segmentDistance(corner, foot(low), foot(high)) < 1e-6 && !slices.ContainsFunc(betweenEdges, beyond) {
				return true
			}
		}
	}
	return false
}

// isSeam reports whether a face at a point is covered, with no open stretch that leads on from there.
func (l *lattice) isSeam(p, normal vec) bool {
	along, above := vec{-normal[1], normal[0]}.Mul(3e-3), normal.Mul(1e-4)
	open := func(q vec) bool { return l.solid(q.Sub(above)) && !l.solid(q.Add(above)) }
	covered := func(q vec) bool { return l.solid(q.Sub(above)) && l.solid(q.Add(above)) }
	return (covered(p.Add(along)) || covered(p.Sub(along))) && !open(p.Add(along)) && !open(p.Sub(along))
}
