package games

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/shapes"
)

// A blocker is a solid as the oracle of sight knows it: a convex ring that turns left, a line of two points, or a disc around one.
type blocker struct {
	points []V
	radius float64
}

func wedge(a, b V) float64    { return a[0]*b[1] - a[1]*b[0] }
func heading(angle float64) V { return V{math.Cos(angle), math.Sin(angle)} }
func rectangle(w, h float64) []V {
	return []V{{-w / 2, -h / 2}, {w / 2, -h / 2}, {w / 2, h / 2}, {-w / 2, h / 2}}
}

// stops returns how far a ray goes before it passes into the blocker, with a disc made smaller by shrink.
func (b blocker) stops(eye, dir V, shrink float64) float64 {
	in, out, to := 0.0, math.Inf(1), b.points[0].Sub(eye)
	switch len(b.points) {
	case 1:
		radius, aside := b.radius-shrink, wedge(dir, to)
		half := math.Sqrt(radius*radius - aside*aside)
		in, out = max(0, to.Dot(dir)-half), to.Dot(dir)+half
	case 2:
		along := b.points[1].Sub(b.points[0])
		if t, share := wedge(to, along)/wedge(dir, along), wedge(to, dir)/wedge(dir, along); t > 1e-9 && share >= 0 && share <= 1 {
			return t
		}
		return out
	default:
		for i, p := range b.points {
			side := b.points[(i+1)%len(b.points)].Sub(p)
			if t := wedge(side, p.Sub(eye)) / wedge(side, dir); wedge(side, dir) > 0 {
				in = max(in, t)
			} else {
				out = min(out, t)
			}
		}
	}
	if out > in && out > 1e-9 {
		return in
	}
	return math.Inf(1)
}

// onlySupport hides what a shape is, as a game's own shape would.
type onlySupport struct{ shapes.Convex }

type sightTile struct {
	shape    shapes.Shape
	blockers []blocker
}

// sightTiles has the straight tiles first.
var sightTiles = func() []sightTile {
	ring := func(points ...V) sightTile { return sightTile{hull(points...), []blocker{{points: points}}} }
	square, disc := rectangle(1, 1), []blocker{{[]V{{}}, 0.5}}
	bend, ell := []V{{-0.5, -0.5}, {0, 0.25}, {0.5, -0.5}}, []V{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0}, {0, 0}, {0, 0.5}, {-0.5, 0.5}}
	return []sightTile{
		{box(1, 1), []blocker{{points: square}}},
		ring(square[:3]...), ring(square[1:]...), ring(square[0], square[1], V{0.5, 0}), ring(rectangle(2.5, 0.5)...),
		{must(shapes.NewPolygon(ell)), []blocker{{points: []V{ell[0], ell[1], ell[2], {-0.5, 0}}}, {points: []V{ell[0], {0, -0.5}, ell[4], ell[5]}}}},
		{must(shapes.NewChain(bend)), []blocker{{points: bend[:2]}, {points: bend[1:]}}},
		{shapes.Segment{A: square[0], B: square[2]}, []blocker{{points: []V{square[0], square[2]}}}},
		{onlySupport{shapes.Box{W: 1, H: 1}}, []blocker{{points: square}}},
		{shapes.Circle{Radius: 0.5}, disc},
		{onlySupport{shapes.Circle{Radius: 0.5}}, disc},
		{shapes.Capsule{A: V{-0.5, 0}, B: V{0.5, 0}, Radius: 0.25}, []blocker{{points: rectangle(1, 0.5)}, {[]V{{-0.5, 0}}, 0.25}, {[]V{{0.5, 0}}, 0.25}}},
	}
}()

const straightTiles, sightSide = 8, 8

// A sightLevel is random tiles in a world, and the same for the oracle, in units of tiles.
type sightLevel struct {
	*collide.World
	pose     shapes.Pose
	scale    float64
	blockers []blocker
	curved   bool
}

func newSightLevel(r *rand.Rand) *sightLevel {
	l := &sightLevel{World: collide.NewWorld(), scale: []float64{1, 16, 0.003}[r.IntN(3)]}
	kinds, laps := []int{1, 4, straightTiles, len(sightTiles)}[r.IntN(4)], 0
	l.curved = kinds > straightTiles
	switch r.IntN(4) {
	case 0:
		l.pose = shapes.Pose{Pos: V{r.Float64(), -r.Float64()}.Mul(l.scale * math.Pow(10, float64(r.IntN(6)))), Angle: 7 * r.Float64()}
	case 1:
		l.pose.Pos = V{-4.1, 1e4 / 3}.Mul(l.scale)
	case 2:
		l.World, laps = collide.NewWorld(collide.Wrap(12*l.scale, 12*l.scale)), 1
	}
	var parts []shapes.Part
	grid := must(shapes.NewGrid(sightSide, sightSide, l.scale, l.scale, func(x, y int) shapes.Shape {
		if r.IntN(3) > 0 && x+y > 0 {
			return nil
		}
		tile, centre := sightTiles[r.IntN(kinds)*r.IntN(2)], V{float64(x) + 0.5, float64(y) + 0.5}
		for _, b := range tile.blockers {
			for i := range (2*laps + 1) * (2*laps + 1) {
				image := blocker{radius: b.radius}
				for _, p := range b.points {
					image.points = append(image.points, p.Add(centre).Add(V{float64(i%3 - laps), float64(i/3 - laps)}.Mul(12)))
				}
				l.blockers = append(l.blockers, image)
			}
		}
		shape, scale := tile.shape, mgl64.Scale2D(l.scale, l.scale)
		if hidden, ok := shape.(onlySupport); ok {
			shape = onlySupport{must(shapes.Transform(hidden.Convex, scale)).(shapes.Convex)}
		} else {
			shape = must(shapes.Transform(shape, scale))
		}
		parts = append(parts, shapes.Part{Shape: shape, Pose: shapes.Pose{Pos: centre.Mul(l.scale)}})
		return shape
	}))
	for _, p := range [][]shapes.Part{parts, {{Shape: grid}}, {{Shape: must(shapes.NewCompound(parts...))}}}[r.IntN(3)] {
		wall := &Wall{}
		wall.SetAngle(l.pose.Angle)
		put(l.World, wall, p.Shape, l.pose.Apply(p.Pose.Pos))
	}
	return l
}

// sees returns how far the eye sees at an angle.
func (l *sightLevel) sees(v collide.View, angle, shrink float64) float64 {
	far, dir := v.Reach, heading(angle)
	for _, b := range l.blockers {
		far = min(far, b.stops(v.Eye, dir, shrink))
	}
	return far
}

// visible is Visible in units of tiles, measured from the eye.
func (l *sightLevel) visible(v collide.View) []V {
	eye := l.pose.Apply(v.Eye.Mul(l.scale))
	points := collide.Visible[*Wall](l.World, collide.View{Eye: eye, Reach: v.Reach * l.scale, Angle: v.Angle + l.pose.Angle, Spread: v.Spread}, nil)
	for i, p := range points {
		points[i] = shapes.Pose{Angle: -l.pose.Angle}.Apply(p.Sub(eye)).Mul(1 / l.scale)
	}
	return points
}

// extentOf returns how far a polygon around the origin reaches at an angle.
func extentOf(polygon []V, angle float64) (far float64) {
	for i, p := range polygon {
		if t := (blocker{points: []V{p, polygon[(i+1)%len(polygon)]}}).stops(V{}, heading(angle), 0); !math.IsInf(t, 1) {
			far = max(far, t)
		}
	}
	return far
}

// Half of the eyes are on a lattice, and so often on a face, at a corner, in a seam or in line with an edge.
func TestVisibleAgreesWithRays(t *testing.T) {
	proptest.Check(t, 80, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "level"), 1))
		l := newSightLevel(r)
		for range 12 {
			v := collide.View{Eye: V{r.Float64(), r.Float64()}.Mul(sightSide), Reach: 0.5 + 9*r.Float64(), Angle: 7 * r.Float64(), Spread: float64(r.IntN(2)) * 6.2 * r.Float64()}
			if step := float64(2 + 2*r.IntN(2)); r.IntN(2) == 0 {
				v.Eye = V{math.Round(v.Eye[0]*step) / step, math.Round(v.Eye[1]*step) / step}
				v.Angle, v.Spread = float64(r.IntN(8))*math.Pi/4, float64(r.IntN(5))*math.Pi/2
			}
			l.check(t, r, v)
		}
		require.NoError(t, l.Step())
	})
}

func (l *sightLevel) check(t *rapid.T, r *rand.Rand, v collide.View) {
	points, spread, shrink, aside := l.visible(v), 2*math.Pi, 0.0, 1e-5
	if v.Spread > 0 && v.Spread < spread {
		spread = v.Spread
		require.True(t, len(points) == 0 || points[0] == V{}, "a cone starts with the eye")
	}
	if l.curved {
		shrink, aside = 0.005*v.Reach, 5e-3
	}
	// The oracle looks to both sides, since a shadow's edge may fall either way.
	check := func(angle, got, slack float64) {
		low, high := 0.995*v.Reach, 0.0
		for _, turn := range []float64{-aside, -1e-9, 1e-9, aside} {
			low, high = min(low, l.sees(v, angle+turn, 0)), max(high, l.sees(v, angle+turn, shrink))
		}
		if !(got >= low-slack-eps && got <= high+slack+eps) {
			t.Fatalf("%+v at %v, scale %v: sees %v at angle %v, want %v to %v\n%v", v, l.pose, l.scale, got, angle, low, high, points)
		}
	}
	for range 60 {
		angle := v.Angle + spread*(r.Float64()-0.5)
		check(angle, extentOf(points, angle), 0)
	}
	turned := 0.0
	for i, p := range points {
		next := points[(i+1)%len(points)]
		require.NotEqual(t, p, next, "%+v: %v", v, points)
		if p.Len() > eps {
			check(math.Atan2(p[1], p[0]), p.Len(), 0.05) // no corner is the tip of a spike
		}
		require.GreaterOrEqual(t, wedge(p, next), -eps, "%+v: the points are in order of angle: %v", v, points)
		if wedge(p, next) > eps {
			turned += math.Atan2(wedge(p, next), p.Dot(next))
		}
	}
	require.LessOrEqual(t, turned, spread+eps, "%+v", v)
}

func TestVisibleInARoomIsTheRoomAtAnyReach(t *testing.T) {
	w := level(t, false, part(box(12, 1), 0, -3.5), part(box(12, 1), 0, 3.5), part(box(1, 6), -5.5, 0), part(box(1, 6), 5.5, 0))
	for _, reach := range []float64{12, 1e9, 1e60} {
		for _, eye := range []V{{1, 2}, {1, -3}, {5, 3}} {
			points := collide.Visible[*Wall](w, collide.View{Eye: eye, Reach: reach}, nil)
			require.Len(t, points, 4, "from %v, reach %v", eye, reach)
			for _, p := range points {
				assert.InDeltaSlice(t, []float64{5, 3}, []float64{math.Abs(p[0]), math.Abs(p[1])}, 1e-12)
			}
		}
	}
	assert.Empty(t, collide.Visible[*Wall](w, collide.View{Eye: V{5.5, 3}, Reach: 9}, nil), "in a seam")
	assert.Empty(t, collide.Visible[*Wall](w, collide.View{Eye: V{5, 0}, Reach: 9, Spread: 1}, nil), "facing into a wall")
	for i := range 50 {
		for _, p := range collide.Visible[*Wall](w, collide.View{Reach: 99, Angle: float64(i), Spread: 1e-20}, nil) {
			assert.Less(t, p.Len(), 6.0, "the thinnest cone stops at the wall")
		}
	}
}

func TestSightRunsAlongTheFlatSideOfACapsule(t *testing.T) {
	for i := range 50 {
		w, wall, angle := collide.NewWorld(), &Wall{}, float64(i)
		wall.SetAngle(angle)
		put(w, wall, shapes.Capsule{A: V{0.25, -0.25}, B: V{1.25, -0.25}, Radius: 0.25}, V{})
		points := collide.Visible[*Wall](w, collide.View{Reach: 9}, nil)
		assert.LessOrEqual(t, extentOf(points, angle-0.001), 0.25)
		assert.Greater(t, extentOf(points, angle+0.001), 8.9)
	}
}

func TestEyeOnACapsuleFarAwaySeesNothingOfItsInside(t *testing.T) {
	for i := range 200 {
		w, wall, at := collide.NewWorld(), &Wall{}, shapes.Pose{Pos: V{744, -4335}, Angle: float64(i)}
		wall.SetAngle(at.Angle)
		put(w, wall, shapes.Capsule{A: V{-0.25, 0.25}, B: V{0.25 + float64(i%50)/100, 0.25}, Radius: 0.25}, at.Pos)
		for _, p := range collide.Visible[*Wall](w, collide.View{Eye: at.Pos, Reach: 3}, nil) {
			require.Less(t, p.Sub(at.Pos).Dot(heading(at.Angle+math.Pi/2)), 1e-10, "at angle %v", at.Angle)
		}
	}
}

func TestVisibleTakesOptionsAndAppends(t *testing.T) {
	w, view := collide.NewWorld(), collide.View{Reach: 10, Spread: 0.1}
	lamp := add(w, &Wall{}, box(1, 1), 0, 0)
	glass := add(w, &Wall{}, box(2, 9), 3, 0)
	add(w, &Ball{}, box(2, 9), 5, 0)
	add(w, &Lift{}, box(2, 9), 7, 0)
	depth := func(opts ...collide.QueryOption) float64 {
		return extentOf(collide.Visible[*Wall](w, view, nil, opts...), 0)
	}
	assert.Zero(t, depth())
	assert.InDelta(t, 2, depth(collide.Skip(lamp)), eps)
	assert.InDelta(t, 6, depth(collide.Skip(lamp), collide.Where(func(o *Wall) bool { return o != glass })), eps)
	assert.InDelta(t, 10, depth(collide.OnlyLayers(0)), 0.05)
	assert.Equal(t, []V{{7, 7}, {}}, collide.Visible[*Lift](w, view, []V{{7, 7}})[:2])
}

func TestBadViewSeesNothingAndStepSaysWhy(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for cause, views := range map[string][]collide.View{
		"position": {{Eye: V{nan, 0}, Reach: 1}, {Eye: V{0, inf}, Reach: 1}},
		"reach":    {{Reach: -1}, {Reach: nan}, {Reach: inf}, {Reach: 1e6}},
		"spread":   {{Reach: 1, Spread: -1}, {Reach: 1, Spread: nan}},
		"angle":    {{Reach: 1, Angle: nan}, {Reach: 1, Angle: inf}},
	} {
		for _, view := range views {
			w := collide.NewWorld(collide.Wrap(100, 100))
			assert.Equal(t, []V{{7, 7}}, collide.Visible[*Wall](w, view, []V{{7, 7}}))
			assert.ErrorContains(t, w.Step(), cause, "%+v", view)
		}
	}
	w := collide.NewWorld()
	assert.Empty(t, collide.Visible[*Wall](w, collide.View{}, nil))
	assert.NoError(t, w.Step(), "no reach is not an error")
}

func TestVisibleDoesNotAllocate(t *testing.T) {
	for seed := range uint64(12) {
		l, points := newSightLevel(rand.New(rand.NewPCG(seed, 2))), []V(nil)
		assert.Zero(t, testing.AllocsPerRun(200, func() {
			points = collide.Visible[*Wall](l.World, collide.View{Eye: l.pose.Apply(V{4, -1}.Mul(l.scale)), Reach: 9 * l.scale}, points[:0])
		}), "level %d", seed)
		assert.NotEmpty(t, points)
	}
}
