package shapes_test

import (
	"math"
	"testing"

	"github.com/carom/carom/shapes"
)

// sweep returns when a first touches b along delta, and when it first touches a
// piece that it goes on to penetrate. Never is +Inf.
func sweep(a model, delta vec, b model) (touch, penetrate float64) {
	touch, penetrate = math.Inf(1), math.Inf(1)
	for _, diff := range differences(a, b) {
		if diff.distance(delta.Mul(0.5)) > delta.Len()/2+tol {
			continue
		}
		if dist, time := diff.deepest(delta); dist <= 1e-12 {
			entry := diff.entry(delta, time)
			touch = min(touch, entry)
			if dist < -tol {
				penetrate = min(penetrate, entry)
			}
		}
	}
	return touch, penetrate
}

// graze allows for the oracle's error in time where a line is tangent to a curve.
func (d *draw) graze() float64 {
	if d.grid {
		return 2e-6
	}
	return tol
}

func TestRayMatchesOracle(t *testing.T) {
	forAll(t, 4000, func(d *draw) {
		m, origin, delta := d.anyShape(), d.vec(6), d.vec(9)
		h, hit := shapes.Ray(m.shape, m.pose, origin, delta)
		want, _ := sweep(pointModel(origin), delta, m)
		inside := separation(m, pointModel(origin)) <= 0
		if inside {
			want = 0
		}
		if !hit {
			d.check(want > 1-d.graze() && separation(m, pointModel(origin.Add(delta))) > -1e-12, "the ray from %v by %v misses, want %v", origin, delta, want)
			return
		}
		d.near(h.Fraction, want, d.graze(), "fraction")
		d.near(h.Normal.Len(), 1, 1e-12, "the length of the normal")
		d.near(h.Point.Sub(origin.Add(delta.Mul(h.Fraction))).Len(), 0, tol, "the distance of the point from the ray")
		d.check(h.Normal.Dot(delta) <= 1e-6, "normal %v faces along %v", h.Normal, delta)
		if !inside && !d.grid {
			d.near(separation(m, pointModel(h.Point.Add(h.Normal.Mul(1e-6)))), 1e-6, 1e-12, "the height along the normal")
		}
	})
}

func TestCastMatchesOracle(t *testing.T) {
	forAll(t, 2000, func(d *draw) {
		a, b := d.put(d.local(0), d.pose(8)), d.anyShape()
		delta := b.pose.Pos.Sub(a.pose.Pos).Add(d.vec(5))
		h, hit := castOf(a, delta, b)
		sep := separation(a, b)
		if sep < -tol {
			d.check(hit && h.Fraction == 0, "in overlap by %v, the cast gives %+v, %v", sep, h, hit)
			return
		}
		touch, penetrate := sweep(a, delta, b)
		if !hit {
			d.check(penetrate > 1 && (d.grid || touch > 1), "the cast by %v misses, want %v", delta, touch)
			return
		}
		// Off the grid, whatever touches goes on to penetrate or cross.
		latest := touch
		if d.grid {
			latest = penetrate
		}
		d.check(h.Fraction >= touch-d.graze() && h.Fraction <= latest+tol, "the cast by %v gives %+v, want %v to %v", delta, h, touch, latest)
		d.near(h.Normal.Len(), 1, 1e-12, "the length of the normal")
		if h.Fraction > 0 {
			landed := a.moved(delta.Mul(h.Fraction))
			d.near(separation(b, pointModel(h.Point)), 0, 1e-7, "the distance from the point to b")
			d.near(separation(landed, pointModel(h.Point)), 0, 1e-7, "the distance from the point to a")
			d.check(h.Normal.Dot(delta) < 0, "normal %v faces along %v", h.Normal, delta)
		}
	})
}

func TestConvexCastHitsOnlyWhatItWouldPenetrate(t *testing.T) {
	forAll(t, 6000, func(d *draw) {
		a, b, delta := d.anyConvex(), d.anyConvex(), d.vec(5)
		diff := differences(a, b)[0]
		if len(diff.points) < 3 && diff.radius == 0 || !d.grid && len(a.pieces[0].points) == 1 {
			return // no area to penetrate
		}
		h, hit := castOf(a, delta, b)
		depth, _ := diff.deepest(delta.Mul(1 + 1e-6))
		d.check(hit == (depth < -1e-11), "the cast by %v gives %+v, %v; the path reaches %v", delta, h, hit, depth)
	})
}

// A track is the ground, made of one or more shapes, along a slope.
type track struct {
	models    []model
	along, up vec
}

// track lays out a level surface from -8 to 8, in units of scale, at a pose.
func (d *draw) track(pose shapes.Pose, scale float64) track {
	var tiles []shapes.Part
	var line []vec
	for x := -8.0; x < 8; {
		w := 0.5 + d.size()
		tiles = append(tiles, shapes.Part{Shape: shapes.Box{W: w * scale, H: scale}, Pose: at((x+w/2)*scale, -scale/2)})
		line = append(line, vec{x * scale, 0})
		x += w
	}
	line = append(line, vec{12 * scale, 0})
	turn := shapes.Pose{Angle: pose.Angle}
	t := track{along: turn.Apply(vec{1, 0}), up: turn.Apply(vec{0, 1})}
	switch d.IntN(4) {
	case 0:
		for _, tile := range tiles {
			t.models = append(t.models, model{shape: tile.Shape, pose: shapes.Pose{Pos: pose.Apply(tile.Pose.Pos), Angle: pose.Angle}})
		}
	case 1:
		t.models = []model{{shape: must(shapes.NewCompound(tiles...)), pose: pose}}
	case 2:
		t.models = []model{{shape: must(shapes.NewChain(line)), pose: pose}}
	default:
		line = append(line, vec{12 * scale, -3 * scale}, vec{0, -2 * scale}, vec{-8 * scale, -3 * scale})
		t.models = []model{{shape: must(shapes.NewPolygon(line)), pose: pose}}
	}
	d.models = append(d.models, t.models[0])
	return t
}

func (t track) cast(m model, delta vec) (first shapes.Hit, found bool) {
	for _, ground := range t.models {
		if h, hit := castOf(m, delta, ground); hit && (!found || h.Fraction < first.Fraction) {
			first, found = h, true
		}
	}
	return first, found
}

func (d *draw) walker(scale float64) shapes.Shape {
	r, ring := (0.25+d.size()/4)*scale, d.rock()
	for i := range ring {
		ring[i] = ring[i].Mul(scale / 4)
	}
	return [...]shapes.Shape{
		shapes.Circle{Radius: r},
		shapes.Box{W: 2 * r, H: scale},
		shapes.Capsule{A: vec{0, -r}, B: vec{0, r}, Radius: r},
		must(shapes.NewHull(ring, 0)),
		must(shapes.NewHull(ring, r/2)),
		must(shapes.NewPolygon(ring)),
		Ellipse{r, r / 2},
	}[d.IntN(7)]
}

func TestLandThenSlide(t *testing.T) {
	forAll(t, 4000, func(d *draw) {
		scale := [...]float64{1, 1, 0.1, 32, 1e-6, 1e6}[d.IntN(6)]
		pose := d.pose(3)
		pose.Pos = pose.Pos.Mul(scale * [...]float64{0, 1, 1e3, 1e6}[d.IntN(4)])
		ground := d.track(pose, scale)
		m := model{shape: d.walker(scale), pose: shapes.Pose{Angle: pose.Angle}}
		if d.IntN(2) == 0 {
			m.pose.Angle = d.pose(0).Angle
		}
		fall := ground.up.Mul(-1).Add(ground.along.Mul(d.number(2) / 2)).Mul(scale * [...]float64{3, 100, 1e5}[d.IntN(3)])
		m.pose.Pos = pose.Apply(vec{d.number(2) * scale, 0}).Sub(fall)
		d.models = append(d.models, m)

		h, hit := ground.cast(m, fall.Mul(1.3))
		d.check(hit && h.Fraction > 0, "it fell through: %+v", h)
		if len(ground.models) == 1 || !d.grid { // separate tiles cannot tell a corner hit exactly
			d.near(h.Normal.Sub(ground.up).Len(), 0, 1e-6, "the error of the landing normal")
		}
		m.pose.Pos = m.pose.Pos.Add(fall.Mul(1.3).Mul(h.Fraction))
		for range 6 {
			h, hit = ground.cast(m, ground.up.Mul(-scale/100))
			d.check(hit && h.Fraction < 1e-4, "pushing down gives %+v, %v", h, hit)
			h, hit = ground.cast(m, ground.up.Mul(scale/100))
			d.check(!hit, "it cannot leave: %+v", h)
			step := ground.along.Mul(d.number(2) * scale / 4)
			h, hit = ground.cast(m, step)
			d.check(!hit, "sliding by %v snags: %+v", step, h)
			m.pose.Pos = m.pose.Pos.Add(step)
		}
	})
}

func TestPointNeverPassesThroughTheGround(t *testing.T) {
	forAll(t, 4000, func(d *draw) {
		pose := d.pose(3)
		ground := d.track(pose, 1)
		if len(ground.models) > 1 {
			return // between separate tiles, a point only grazes each
		}
		fall := ground.up.Mul(-1).Add(ground.along.Mul(d.number(2) / 2)).Mul(3)
		m := pointModel(pose.Apply(vec{math.Round(d.number(4)) / 2, 0}).Sub(fall))
		d.models = append(d.models, m)
		for range 3 {
			h, hit := ground.cast(m, fall.Mul(2))
			d.check(hit, "it fell through by %v from %v", fall, m.pose)
			d.near(h.Normal.Sub(ground.up).Len(), 0, 1e-6, "the error of the normal")
			m.pose.Pos = m.pose.Pos.Add(fall.Mul(2).Mul(h.Fraction))
			h, hit = ground.cast(m, ground.up)
			d.check(!hit, "it cannot leave: %+v", h)
		}
	})
}
