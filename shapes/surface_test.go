package shapes_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

// outlineOf returns the closed loops and the open lines of a shape.
func outlineOf(s shapes.Shape, pose shapes.Pose, tolerance float64) (loops, lines [][]vec) {
	for points, closed := range shapes.Outline(s, pose, tolerance) {
		if closed {
			loops = append(loops, slices.Clone(points))
		} else {
			lines = append(lines, slices.Clone(points))
		}
	}
	return loops, lines
}

func signedArea(loop []vec) (area float64) {
	for i, p := range loop {
		area += cross(p.Sub(loop[0]), loop[(i+1)%len(loop)].Sub(loop[0])) / 2
	}
	return area
}

// gap returns how far a point is from a model. It is negative inside.
func (m model) gap(p vec) float64 { return separation(m, pointModel(p)) }

// tiled draws a grid of a few kinds of tile, some of which lie across the borders of its chunks.
func (d *draw) tiled() model {
	kinds, m := []model{boxModel(2, 2), boxModel(2, 2), d.local(1), d.local(1)}[:2+d.IntN(3)], model{}
	m.shape = must(shapes.NewGrid(18, 18, 2, 2, func(x, y int) shapes.Shape {
		if min(x, y) < 14 || d.IntN(3) == 0 {
			return nil
		}
		tile := kinds[d.IntN(len(kinds))]
		m.add(tile, at(float64(2*x+1), float64(2*y+1)))
		return tile.shape
	}))
	return m
}

// checkOutline holds an outline to a model: its loops wind once around what is solid, and have the open on their right.
func (d *draw) checkOutline(m model, tolerance float64) {
	var loops, all [][]vec
	for points, closed := range shapes.Outline(m.shape, m.pose, tolerance) {
		points = slices.Clone(points)
		if closed && !m.hasClosedChain(points) { // that has no inside
			loops = append(loops, points)
		}
		if closed {
			points = append(slices.Clone(points), points[0])
		}
		all = append(all, points)
	}
	for _, loop := range loops {
		d.check(len(loop) > 2, "a loop of %v", loop)
		for i, p := range loop {
			in, out := p.Sub(loop[(i+len(loop)-1)%len(loop)]), loop[(i+1)%len(loop)].Sub(p)
			d.check(math.Abs(cross(in.Normalize(), out.Normalize())) > 1e-12, "%v is no corner of %v", p, loop)
			d.check(m.gap(p) < 1e-9 && m.gap(p) > -tolerance-1e-9, "%v is %v from the surface", p, m.gap(p))
			if beside := p.Add(out.Mul(0.43)).Add(vec{out[1], -out[0]}.Normalize().Mul(1e-7)); out.Len() > 1e-4 {
				d.check(windingOf(loops, beside) == 0, "the side from %v is a seam in %v", p, loops)
			}
		}
	}
	bounds := m.shape.Bounds(m.pose)
	for range 40 {
		p := bounds.Min.Add(vec{d.Float64() * (bounds.Max[0] - bounds.Min[0]), d.Float64() * (bounds.Max[1] - bounds.Min[1])})
		gap, winding := m.gap(p), windingOf(loops, p)
		d.check(winding == 0 && gap > -tolerance-1e-9 || winding == 1 && gap < 1e-9, "%v winds %d times round %v, at a distance of %v", loops, winding, p, gap)
	}
	for _, piece := range m.pieces { // no line or point is lost
		p := piece.points[0].Add(piece.points[len(piece.points)/2]).Mul(0.5)
		d.check(windingOf(loops, p) == 1 || slices.ContainsFunc(all, func(line []vec) bool {
			for i := range line {
				if segmentDistance(p, line[max(i-1, 0)], line[i]) <= tolerance+1e-9 {
					return true
				}
			}
			return false
		}), "%v is not in %v", p, all)
	}
}

// hasClosedChain reports whether each side of a loop is a piece of the model, and not all are sides of polygons.
func (m model) hasClosedChain(loop []vec) (chain bool) {
	for i, p := range loop {
		next := loop[(i+1)%len(loop)]
		isSide := func(b blob) bool {
			return len(b.points) == 2 && b.points[0].Sub(p).Len()+b.points[1].Sub(next).Len() < 1e-9
		}
		if !slices.ContainsFunc(m.pieces, isSide) {
			return false
		}
		chain = chain || !slices.ContainsFunc(m.solids, func(ring []vec) bool { return math.Abs(ringDistance(ring, p.Add(next).Mul(0.5))) < 1e-9 })
	}
	return chain
}

func windingOf(loops [][]vec, p vec) (winding int) {
	for _, loop := range loops {
		winding += windingAt(loop, p)
	}
	return winding
}

func TestOutlineIsTheSurface(t *testing.T) {
	forAll(t, 300, func(d *draw) {
		tolerance := []float64{0.2, 0.01}[d.IntN(2)]
		d.checkOutline(d.anyShape(), tolerance)
		d.checkOutline(d.put(d.compound(0), d.pose(1000)), tolerance)
		if d.seed%8 < 2 {
			d.checkOutline(d.put(d.tiled(), d.pose(4)), 0.2)
		}
	})
}

func TestOutlineOfBoxesThatCrossAtATinyAngle(t *testing.T) {
	boxes := []shapes.Shape{shapes.Box{W: 2, H: 1}, manySided(rectangle(2, 1))}
	forAll(t, 1000, func(d *draw) {
		parts, turn := make([]shapes.Part, 5), 7*d.Float64()
		for i := range parts {
			pos := shapes.Pose{Angle: turn}.Apply(vec{0.75 * float64(i), 0})
			parts[i] = shapes.Part{Shape: boxes[d.IntN(2)], Pose: shapes.Pose{Pos: pos, Angle: turn + (d.Float64()-0.5)*math.Pow(10, -float64(4+d.seed%11))}}
		}
		loops, _ := outlineOf(must(shapes.NewCompound(parts...)), shapes.Pose{}, 0)
		d.check(len(loops) == 1, "the loops are %v", loops)
		d.near(signedArea(loops[0]), 5, 1e-3, "the area")
	})
}

// The area and the length around are counted in pixels, so a slit to a hole would show.
func TestOutlineOfPixelsHasTheirAreaAndNoSeam(t *testing.T) {
	forAll(t, 20, func(d *draw) {
		img := image.NewAlpha(image.Rect(0, 0, 1+d.IntN(40), 1+d.IntN(40)))
		for i := range img.Pix {
			img.Pix[i] = uint8(255 * min(1, d.IntN(2+d.seed%5)+max(0, 1-i)))
		}
		wantArea, wantLength := 0.0, 0.0
		grid := must(shapes.NewGrid(img.Rect.Dx(), img.Rect.Dy(), 1, 1, func(x, y int) shapes.Shape {
			if img.AlphaAt(x, y).A == 0 {
				return nil
			}
			wantArea++
			for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				wantLength += float64(1 - img.AlphaAt(x+step[0], y+step[1]).A/255)
			}
			return shapes.Box{W: 1, H: 1}
		}))
		for _, s := range []shapes.Shape{grid, must(shapes.FromImage(img, 0))} {
			loops, lines := outlineOf(s, d.pose(9), 0)
			area, length := 0.0, 0.0
			for _, loop := range loops {
				area += signedArea(loop)
				for i, p := range loop {
					next := loop[(i+1)%len(loop)]
					length += next.Sub(p).Len()
					d.check(slices.Index(loop, p) == i && math.Abs(cross(next.Sub(p), loop[(i+2)%len(loop)].Sub(next))) > 0.5, "%T: the loop %v", s, loop)
				}
			}
			d.check(len(lines) == 0, "%T has lines: %v", s, lines)
			d.near(area, wantArea, 1e-6, "the area")
			d.near(length, wantLength, 1e-6, "the length")
		}
	})
}

func TestLinesComeAsTheyAre(t *testing.T) {
	path := []vec{{0, 0}, {1, 0}, {2, 0}, {0, 2}, {0, -1}}
	chain, segment, block := must(shapes.NewChain(path)), shapes.Segment{A: path[2], B: path[3]}, shapes.Box{W: 9, H: 9}
	for s, want := range map[shapes.Shape][]vec{
		chain: path, segment: path[2:4], shapes.Circle{}: path[:1],
		must(shapes.NewCompound(shapes.Part{Shape: chain}, shapes.Part{Shape: block})): path,
	} {
		_, lines := outlineOf(s, shapes.Pose{}, 0.1)
		assert.Equal(t, [][]vec{want}, lines, "%T", s)
	}
	loops, _ := outlineOf(must(shapes.NewChain(append(path[:4:4], path[0]))), shapes.Pose{}, 0)
	assert.Equal(t, [][]vec{path[:4]}, loops)
}

func TestOutlineAtAnyToleranceOrOfBadInput(t *testing.T) {
	ball, sliver := shapes.Circle{Radius: 1}, disguised{must(shapes.NewHull([]vec{{0, 0}, {9, 9}, {4, 5}}, 0))}
	for _, tolerance := range []float64{0, 1e-300, 5, math.Inf(1)} {
		for _, s := range []shapes.Shape{ball, disguised{ball}, sliver} {
			loops, _ := outlineOf(s, shapes.Pose{}, tolerance)
			require.Len(t, loops, 1)
			assert.Greater(t, signedArea(loops[0]), 1.0)
			assert.Less(t, len(loops[0]), 20_000)
		}
	}
	isEmpty := func(s shapes.Shape, pose shapes.Pose, tolerance float64) {
		loops, lines := outlineOf(s, pose, tolerance)
		assert.Empty(t, append(loops, lines...), "%T at %v, within %v", s, pose, tolerance)
	}
	isEmpty(ball, shapes.Pose{}, -1)
	isEmpty(ball, shapes.Pose{}, math.NaN())
	isEmpty(ball, at(math.NaN(), 0), 1)
	isEmpty(shapes.Circle{Radius: -1}, shapes.Pose{}, 1)
	isEmpty(struct{ shapes.Shape }{ball}, shapes.Pose{}, 1)
	isEmpty(must(shapes.NewGrid(40_000, 40_000, 1, 1, nil)), shapes.Pose{}, 1)
}

func TestLoopsOverASurfaceMayBreakAndDoNotAllocate(t *testing.T) {
	tiles := []shapes.Shape{shapes.Box{W: 1, H: 1}, nil, shapes.Segment{B: vec{0.4, 0}}, nil}
	grid, lid := must(shapes.NewGrid(9, 1, 1, 1, func(x, _ int) shapes.Shape { return tiles[x%4] })), shapes.Shape(shapes.Box{W: 9, H: 1})
	for stop := 1; stop <= 5; stop++ {
		loops, faces := 0, 0
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			loops, faces = 0, 0
			for range shapes.Outline(grid, shapes.Pose{}, 0) {
				if loops++; loops == stop {
					break
				}
			}
			for range shapes.Contacts(grid, shapes.Pose{}, lid, at(4, 1.5)) {
				if faces++; faces == stop {
					break
				}
			}
		}))
		assert.Equal(t, [2]int{stop, min(stop, 3)}, [2]int{loops, faces})
	}
}

func contactsOf(a shapes.Shape, pa shapes.Pose, b shapes.Shape, pb shapes.Pose) []shapes.Manifold {
	return slices.Collect(shapes.Contacts(a, pa, b, pb))
}

func TestContactsStartWithContactAndGetNoDeeper(t *testing.T) {
	forAll(t, 1500, func(d *draw) {
		a, b := d.anyShape(), d.anyShape()
		all := contactsOf(a.shape, a.pose, b.shape, b.pose)
		first, touching := contactOf(a, b)
		d.check(touching == (len(all) > 0) && (!touching || all[0] == first), "Contact gives %v, and Contacts %v", first, all)
		for i, m := range all {
			d.near(m.Normal.Len(), 1, 1e-9, "the length of the normal")
			d.check(m.Depth >= 0 && m.Depth <= all[max(0, i-1)].Depth && slices.Index(all, m) == i, "the order of %v", all)
			if i > 0 { // the first may be the way out of a deep overlap
				d.check(max(a.gap(m.Points[0]), b.gap(m.Points[0])) <= m.Depth+1e-6, "%v is not at both shapes", m)
			}
		}
	})
}

// A room with teeth on its ceiling is the same as a grid, a compound and a polygon, and is several chunks wide.
func TestContactsAreOneForEachFace(t *testing.T) {
	const width, teeth = 100, 48
	var parts []shapes.Part
	grid := must(shapes.NewGrid(width, 5, 1, 1, func(x, y int) shapes.Shape {
		if x > 0 && y > 0 && y < 4 && (y < 3 || x%2 == 1) {
			return nil
		}
		parts = append(parts, shapes.Part{Shape: shapes.Box{W: 1, H: 1}, Pose: shapes.Pose{Pos: cellCentre(x, y)}})
		return shapes.Box{W: 1, H: 1}
	}))
	ring := []vec{{width, 5}, {0, 5}, {0, 0}, {width, 0}, {width, 1}, {50, 1}, {1, 1}, {1, 4}}
	for x := 2.0; x < width; x += 2 {
		ring = append(ring, vec{x, 4}, vec{x, 3}, vec{x + 1, 3}, vec{x + 1, 4})
	}
	rooms := []shapes.Shape{grid, must(shapes.NewCompound(parts...)), must(shapes.NewPolygon(append(ring, vec{width, 4})))}
	up, right, down := vec{0, 1}, vec{1, 0}, vec{0, -1}
	cases := []struct {
		shape   shapes.Shape
		pos     vec
		normals []vec // from the room, deepest first
	}{
		{shapes.Box{W: 70, H: 1}, vec{50, 1.4}, []vec{up}},
		{shapes.Box{W: 70, H: 1}, vec{50, 1.5}, []vec{up}},
		{shapes.Box{W: 700, H: 1}, vec{360, 1.4}, []vec{up}},
		{shapes.Circle{Radius: 0.5}, vec{16, 1.4}, []vec{up}},
		{shapes.Circle{Radius: 0.5}, vec{50.1, 1.3}, []vec{up}},
		{shapes.Circle{Radius: 0.5}, vec{1.3, 1.4}, []vec{right, up}},
		{disguised{shapes.Circle{Radius: 0.5}}, vec{1.4, 1.3}, []vec{up, right}},
		{shapes.Box{W: 40, H: 1}, vec{20.9, 1.3}, []vec{up, right}},
		{shapes.Capsule{B: vec{40, 0}, Radius: 0.5}, vec{1.3, 1.4}, []vec{right, up}},
		{manySided(rectangle(40, 1)), vec{40, 1.4}, []vec{up}},
		{shapes.Box{W: 2 * teeth, H: 2.15}, vec{teeth + 1.5, 1.975}, append([]vec{up}, slices.Repeat([]vec{down}, teeth)...)},
	}
	forAll(t, 10, func(d *draw) {
		pose := d.pose(100)
		for _, c := range cases {
			for _, room := range rooms {
				all := contactsOf(room, pose, c.shape, shapes.Pose{Pos: pose.Apply(c.pos), Angle: pose.Angle})
				if c.pos[1] == 1.5 && !d.grid {
					continue // rounding decides whether it touches
				}
				ok := slices.EqualFunc(all, c.normals, func(m shapes.Manifold, normal vec) bool {
					return m.Normal.Sub(shapes.Pose{Angle: pose.Angle}.Apply(normal)).Len() < 1e-5
				})
				d.check(ok, "%T and %T at %v: %d faces: %v", room, c.shape, c.pos, len(all), all)
			}
		}
	})
}

func rectangle(w, h float64) []vec { return boxModel(w, h).pieces[0].points }
