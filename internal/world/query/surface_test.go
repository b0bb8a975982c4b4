package query_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

// A level is a board at some scale and place, built in each way that a game might.
type level struct {
	board
	scale  float64
	origin vec
	forms  map[string]*scene
}

var tileKinds = []tile{
	{}, {}, {}, {}, {}, {}, {full: true}, {full: true}, {full: true}, {full: true},
	{slope: vec{X: 1, Y: 1}}, {slope: vec{X: -1, Y: 1}}, {slope: vec{X: 1, Y: -1}}, {slope: vec{X: -1, Y: -1}},
}

func drawLevel(t *rapid.T) *level {
	l := &level{board: board{side: rapid.IntRange(2, 5).Draw(t, "side"), wraps: rapid.Bool().Draw(t, "wraps")}}
	l.tiles = rapid.SliceOfN(rapid.SampledFrom(tileKinds), l.side*l.side, l.side*l.side).Draw(t, "tiles")
	l.tiles[0] = tile{full: true}
	l.scale = rapid.SampledFrom([]float64{1, 0.01, 0.3, 16, 1000.0 / 7, 1000}).Draw(t, "scale")
	if !l.wraps {
		l.origin = vec{X: 1, Y: 0.7}.Scale(l.scale * rapid.SampledFrom([]float64{0, 31.4, -1000}).Draw(t, "origin"))
	}
	l.build(rapid.Uint64().Draw(t, "order"))
	return l
}

// build makes each form of the level. The seed shuffles the order of the tiles.
func (l *level) build(seed uint64) {
	var torus vec
	if l.wraps {
		torus = vec{X: 1, Y: 1}.Scale(float64(l.side) * l.scale)
	}
	l.forms = map[string]*scene{"bodies": newScene(torus), "compound": newScene(torus), "grid": newScene(torus), "rows": newScene(torus)}

	var parts []shapes.Part
	order := rand.New(rand.NewPCG(seed, 0)).Perm(len(l.tiles))
	for _, i := range order {
		if shape := l.shapeAt(i%l.side, i/l.side); shape != nil {
			at := vec{X: float64(i%l.side) + 0.5, Y: float64(i/l.side) + 0.5}.Scale(l.scale)
			l.forms["bodies"].add(shape, l.origin.Add(at))
			parts = append(parts, shapes.Part{Shape: shape, Pose: shapes.Pose{Pos: at.Array()}})
		}
	}
	l.forms["compound"].add(must(shapes.NewCompound(parts...)), l.origin)
	l.forms["grid"].add(must(shapes.NewGrid(l.side, l.side, l.scale, l.scale, l.shapeAt)), l.origin)
	for row := range l.side {
		strip := must(shapes.NewGrid(l.side, 1, l.scale, l.scale, func(x, _ int) shapes.Shape { return l.shapeAt(x, row) }))
		l.forms["rows"].add(strip, l.place(vec{Y: float64(row)}))
	}
}

func (l *level) shapeAt(x, y int) shapes.Shape {
	switch t := l.tiles[y*l.side+x]; {
	case t.full:
		return shapes.Box{W: l.scale, H: l.scale}
	case t.slope != vec{}:
		corner := t.slope.Scale(l.scale / 2)
		return hull(corner.Neg(), corner.Left(), corner.Right())
	}
	return nil
}

func (l *level) place(p vec) vec { return l.origin.Add(p.Scale(l.scale)) }

// A probe is a box that moves through a level, in cells. Either half size may be 0.
type probe struct{ from, delta, half vec }

func (l *level) probeShape(half vec) shapes.Shape {
	half = half.Scale(l.scale)
	switch {
	case half == vec{}:
		return shapes.Circle{}
	case half.X == 0 || half.Y == 0:
		return shapes.Segment{A: half.Neg().Array(), B: half.Array()}
	}
	return shapes.Box{W: 2 * half.X, H: 2 * half.Y}
}

// forAllProbes runs a property on every form of random levels, with probes that
// mostly run along seams and through corners.
func forAllProbes(t *testing.T, sizes []float64, property func(t require.TestingT, l *level, s *scene, p probe)) {
	proptest.Check(t, 100, func(t *rapid.T) {
		l := drawLevel(t)
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "probes"), 0))
		point := func() vec {
			pitch := 1 + rng.IntN(2)
			return vec{X: float64(rng.IntN((l.side+3)*pitch))/float64(pitch) - 1, Y: float64(rng.IntN((l.side+3)*pitch))/float64(pitch) - 1}
		}
		for range 12 {
			p := probe{from: point(), half: vec{X: sizes[rng.IntN(len(sizes))], Y: sizes[rng.IntN(len(sizes))]}}
			// No probe ends just at a surface, where rounding decides.
			p.delta = vec{X: float64(rng.IntN(5) - 2), Y: float64(rng.IntN(5) - 2)}.Scale(2.03125)
			if p.delta == (vec{}) {
				p.delta.X = 1.03125
			}
			for _, name := range slices.Sorted(maps.Keys(l.forms)) {
				property(labelled{t, fmt.Sprintf("%s %+v in %+v at scale %v", name, p, l.board, l.scale)}, l, l.forms[name], p)
			}
		}
	})
}

// labelled adds a label to each failure.
type labelled struct {
	*rapid.T
	label string
}

func (t labelled) Errorf(format string, args ...any) { t.T.Errorf(t.label+format, args...) }

func firstHit(s *scene, aim func(q *query.Query) bool, opts ...query.Option) *geom.Hit {
	return ask(s, func(q *query.Query) *geom.Hit {
		aim(q)
		if _, hit, ok := q.FirstHit(opts); ok {
			return new(*hit)
		}
		return nil
	})
}

func (l *level) ray(p probe) func(q *query.Query) bool {
	return func(q *query.Query) bool { return q.AimRay(l.place(p.from), p.delta.Scale(l.scale)) }
}

func (l *level) cast(p probe) func(q *query.Query) bool {
	return func(q *query.Query) bool {
		return q.AimShape(l.probeShape(p.half), space.Pose{Pos: l.place(p.from)}, p.delta.Scale(l.scale))
	}
}

var skipTouching = query.Option{SkipTouching: true}

func TestRayStopsAtTheSurface(t *testing.T) {
	forAllProbes(t, []float64{0}, func(t require.TestingT, l *level, s *scene, p probe) {
		hit := firstHit(s, l.ray(p))
		entry, enters := l.entry(p.from, p.delta, vec{})
		if hit == nil {
			require.False(t, enters, "it slipped in at %v", entry)
			return
		}
		// Rounding decides whether a ray hits what it only grazes.
		at := p.from.AddScaled(p.delta, hit.Fraction)
		require.True(t, l.touches(at, vec{}), "nothing is at %+v", hit)
		require.True(t, !enters || hit.Fraction <= entry+1e-9, "it went in at %v, before %+v", entry, hit)
		if l.scale == 1 && l.origin == (vec{}) {
			require.InDelta(t, l.arrivals(p.from, p.delta, vec{})[0], hit.Fraction, 1e-12)
		}
		if hit.Fraction > 1e-9 {
			require.True(t, l.isSurface(at, vec{}, hit.Normal), "a covered face: %+v", hit)
		}
	})
}

func TestRayAllStartsWithTheFirstHitAndMissesNoTile(t *testing.T) {
	forAllProbes(t, []float64{0}, func(t require.TestingT, l *level, s *scene, p probe) {
		all := ask(s, func(q *query.Query) (all []geom.Hit) {
			l.ray(p)(q)
			for _, found := range q.AllHits(nil) {
				all = append(all, *found.Hit)
			}
			return all
		})
		if first := firstHit(s, l.ray(p)); first == nil {
			require.Empty(t, all)
		} else {
			require.Equal(t, *first, all[0])
		}
		require.True(t, slices.IsSortedFunc(all, func(a, b geom.Hit) int { return int(math.Copysign(1, a.Fraction-b.Fraction)) }))
		if s != l.forms["bodies"] || l.wraps {
			return
		}
		for _, arrival := range l.arrivals(p.from, p.delta, vec{}) {
			if l.inside(p.from.AddScaled(p.delta, arrival+1e-5), vec{}) {
				met := slices.ContainsFunc(all, func(h geom.Hit) bool { return math.Abs(h.Fraction-arrival) < 1e-9 })
				require.True(t, met || l.inside(p.from.AddScaled(p.delta, arrival-1e-5), vec{}), "nothing is met at %v", arrival)
			}
		}
	})
}

// checkEntry holds a hit to the moment at which the probe goes inside.
func checkEntry(t require.TestingT, l *level, p probe, hit *geom.Hit) {
	entry, enters := l.entry(p.from, p.delta, p.half)
	if hit == nil {
		require.False(t, enters, "it slipped in at %v", entry)
		return
	}
	at := p.from.AddScaled(p.delta, hit.Fraction)
	if (!enters || hit.Fraction < entry-1e-9) && p.half.X*p.half.Y == 0 && l.pinched(at, p.delta, p.half) {
		return // a probe with no width need not pass where two tiles meet at a point
	}
	require.True(t, enters, "nothing is at %+v", hit)
	require.InDelta(t, entry, hit.Fraction, 1e-9, "%+v", hit)
	if !l.inside(p.from, p.half) {
		// The face may be the level's, or the probe's own where a tile's tip meets it.
		onLevel := l.isSurface(hit.Point.Sub(l.origin).Scale(1/l.scale), vec{}, hit.Normal)
		landed := p.from.AddScaled(p.delta, entry)
		// Where a corner of the probe meets a tip, either of its two faces is right.
		corner := hit.Point.Sub(l.origin).Scale(1 / l.scale).Sub(landed)
		if side := float64(l.side); l.wraps {
			corner = vec{X: math.Remainder(corner.X, side), Y: math.Remainder(corner.Y, side)}
		}
		onTip := p.half.X*p.half.Y > 0 && corner.Abs().Sub(p.half).Reach() < 1e-9 && hit.Normal != hit.Other &&
			!l.inside(landed.Add(corner).AddScaled(hit.Normal, 1e-4).AddScaled(corner, -1e-4), vec{})
		require.True(t, onLevel || onTip || l.isSurface(landed, p.half, hit.Normal), "a covered face: %+v", hit)
	}
}

func TestCastStopsWhereItWouldGoInside(t *testing.T) {
	forAllProbes(t, []float64{0, 0.25, 0.5}, func(t require.TestingT, l *level, s *scene, p probe) {
		checkEntry(t, l, p, firstHit(s, l.cast(p)))
	})
}

func TestCastFromATightSpot(t *testing.T) {
	full, rising, hanging := tile{full: true}, tile{slope: vec{X: 1, Y: 1}}, tile{slope: vec{X: -1, Y: -1}}
	for name, c := range map[string]struct {
		board
		probe
	}{
		"a box between two tips": {
			board{side: 2, tiles: []tile{rising, {}, hanging, {}}},
			probe{vec{X: 1.5, Y: 0.5}, vec{X: -2, Y: 2}, vec{X: 0.5, Y: 0.5}},
		},
		"a segment in the seam of a torus": {
			board{side: 4, wraps: true, tiles: []tile{0: full, 3: full, 7: hanging, 8: hanging, 11: rising, 15: {}}},
			probe{vec{X: 4, Y: 4.5}, vec{Y: -2.03125}, vec{Y: 0.5}},
		},
	} {
		l := &level{board: c.board, scale: 1000.0 / 7}
		l.build(0)
		for form, s := range l.forms {
			t.Run(name+" as "+form, func(t *testing.T) { checkEntry(t, l, c.probe, firstHit(s, l.cast(c.probe))) })
		}
	}
}

func TestRayThatSkipsTouchingStopsWhereItWouldGoInside(t *testing.T) {
	forAllProbes(t, []float64{0}, func(t require.TestingT, l *level, s *scene, p probe) {
		checkEntry(t, l, p, firstHit(s, l.ray(p), skipTouching))
	})
}

func TestDepthIsReal(t *testing.T) {
	forAllProbes(t, []float64{0, 0.25, 0.5}, func(t require.TestingT, l *level, s *scene, p probe) {
		p.delta = vec{}
		finds := func(opts ...query.Option) bool {
			return ask(s, func(q *query.Query) bool {
				l.cast(p)(q)
				found := q.Any(opts)
				require.Equal(t, found, len(q.AllTouched(opts)) > 0)
				require.Equal(t, found, len(q.AllContacts(opts)) > 0)
				return found
			})
		}
		inside := l.inside(p.from, p.half)
		require.Equal(t, inside, finds(skipTouching))
		if inside || !l.touches(p.from, p.half) {
			require.Equal(t, inside, finds())
		}
	})
}

// Round shapes, turned levels and probes that aim at seams from anywhere, against
// the compound. The oracle knows only boxes.
func TestBodiesAreHitAsTheirCompound(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		l := drawLevel(t)
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "probes"), 0))
		turn := shapes.Pose{Pos: l.origin.Array(), Angle: rng.Float64()}
		if l.wraps {
			turn.Angle = 0
		}
		place := func(p vec) vec { return geom.From(turn.Apply(p.Scale(l.scale).Array())) }
		for _, name := range []string{"bodies", "compound"} {
			s := l.forms[name]
			for slot := range uint32(s.store.Slots()) {
				b := s.store.Intact(slot)
				b.GoTo(geom.From(turn.Apply(b.At().Pos.Sub(l.origin).Array())), store.Teleport)
				b.SetAngle(turn.Angle)
			}
		}
		for range 30 {
			size := l.scale * float64(rng.IntN(3)) / 4
			shape := []shapes.Shape{shapes.Circle{Radius: size}, shapes.Box{W: 2 * size, H: 2 * size}, shapes.Capsule{B: [2]float64{0, l.scale}, Radius: size}}[rng.IntN(3)]
			target := vec{X: float64(rng.IntN(4*l.side+1)) / 4, Y: float64(rng.IntN(4*l.side+1)) / 4}
			from := vec{X: rng.Float64(), Y: rng.Float64()}.Scale(float64(l.side + 2)).Sub(vec{X: 1, Y: 1})
			aim := func(q *query.Query) bool {
				return q.AimShape(shape, space.Pose{Pos: place(from), Angle: turn.Angle}, place(target).Sub(place(from)).Scale(1.1))
			}
			want, got := firstHit(l.forms["compound"], aim), firstHit(l.forms["bodies"], aim)
			require.Equal(t, want == nil, got == nil, "%v from %v to %v: %+v, %+v", shape, from, target, want, got)
			if want != nil {
				require.InDelta(t, want.Fraction, got.Fraction, 1e-6, "%v from %v to %v", shape, from, target)
				// In a corner, either face will do.
				rot := geom.NewRot(turn.Angle)
				point, normal := rot.Undo(got.Point.Sub(l.origin)).Scale(1/l.scale), rot.Undo(got.Normal)
				open := l.isSurface(point, vec{}, normal) || l.isTip(point, normal)
				require.True(t, want.Inside || open || want.Normal.Sub(got.Normal).Len() < 1e-5, "%v from %v to %v: %+v, %+v", shape, from, target, want, got)
			}
		}
	})
}
