package store_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/faults"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

type vec = geom.Vec

// A fixture is a store with no world around it.
type fixture struct {
	store.Store
	faults faults.Report
}

func newFixture() *fixture {
	f := &fixture{}
	f.Init(space.Torus{}, &f.faults)
	return f
}

func (f *fixture) add(t require.TestingT, swept bool) *store.Body {
	b := &store.Body{}
	b.SetSwept(swept)
	require.NoError(t, f.Add(store.Arrival{Body: b, Object: b, TypeName: "body", Fresh: true, Shape: shapes.Box{W: 2, H: 1}}))
	return b
}

// step does to the store what a Step does, and returns the slots that had changed.
func (f *fixture) step() []uint32 {
	changed := slices.Clone(f.BeginExamination())
	for _, slot := range changed {
		f.Examine(slot)
	}
	f.EndExamination()
	f.EndPaths()
	f.Release(func([]uint32) {})
	return changed
}

func move(b *store.Body, by vec) { b.GoTo(b.At().Pos.Add(by), store.Travel) }

func TestStepSeesEachChangedBodyOnce(t *testing.T) {
	f := newFixture()
	a, b, c := f.add(t, false), f.add(t, false), f.add(t, true)
	assert.Len(t, f.step(), 3)
	assert.Empty(t, f.step())

	move(a, vec{X: 1})
	f.NoteIndexed() // as a query does
	a.SetAngle(1)
	move(b, vec{})
	move(c, vec{X: 1})
	assert.ElementsMatch(t, []uint32{a.Slot(), c.Slot()}, f.step())
	assert.Equal(t, []uint32{c.Slot()}, f.step(), "its box was that of its path")
	assert.Empty(t, f.step())
}

func TestSlotOfARemovedBodyLastsUntilItsEndsHaveRun(t *testing.T) {
	f := newFixture()
	b := f.add(t, false)
	slot, ref := b.Slot(), f.Ref(b.Slot())
	f.step()
	f.Remove(b)
	assert.False(t, f.Live(ref))
	assert.Same(t, b, f.Object(slot))
	assert.NotEqual(t, slot, f.add(t, false).Slot())
	f.step()
	assert.Equal(t, slot, f.add(t, false).Slot())
	assert.False(t, f.Live(ref))
}

func TestOverwrittenBodyIsDroppedWithItsChildren(t *testing.T) {
	f := newFixture()
	parent, child := f.add(t, false), f.add(t, false)
	require.NoError(t, f.Attach(child, parent, space.Pose{}))
	f.step()
	*parent = store.Body{}
	f.step()
	require.ErrorContains(t, f.faults.Take(), "overwritten")
	assert.Zero(t, f.Len())
}

func TestMoverSeesOnlyTheMotionSinceItLastSlid(t *testing.T) {
	f := newFixture()
	lift, hero := f.add(t, true), f.add(t, false)
	unseen := func() vec {
		var path space.Path
		f.UnseenPath(lift, hero, &path)
		return path.Delta()
	}
	move(lift, vec{Y: 1})
	assert.Equal(t, vec{Y: 1}, unseen())
	f.NoteSlid(hero, nil)
	assert.Equal(t, vec{}, unseen())
	move(lift, vec{Y: 2})
	assert.Equal(t, vec{Y: 2}, unseen())
	hero.GoTo(vec{X: 5}, store.Teleport)
	assert.Equal(t, vec{}, unseen())

	var path space.Path
	f.Path(lift, &path)
	assert.Equal(t, vec{Y: 3}, path.Delta())
	f.EndFrame()
	f.UnseenPath(lift, &store.Body{}, &path)
	assert.False(t, path.Moves())
}

// A link is a member of a chain of attached bodies, as plain numbers.
type link struct {
	body         *store.Body
	from, offset vec
	angle, turn  float64
}

// poseOf is the oracle: it places the last link of a chain at a fraction of the step.
func poseOf(chain []link, fraction float64) (pos vec, angle float64) {
	for _, l := range chain {
		local := l.from.Add(l.offset.Scale(fraction))
		sin, cos := math.Sincos(angle)
		pos = pos.Add(vec{X: cos*local.X - sin*local.Y, Y: sin*local.X + cos*local.Y})
		angle += l.angle + l.turn*fraction
	}
	return pos, angle
}

func TestPathAndBoundsOfAFamilyFollowItsArc(t *testing.T) {
	proptest.Check(t, 200, func(t *rapid.T) {
		number := func() float64 { return float64(rapid.IntRange(-8, 8).Draw(t, "number")) / 2 }
		f, chain := newFixture(), make([]link, rapid.IntRange(1, 6).Draw(t, "depth"))
		for i := range chain {
			l := &chain[i]
			l.body = f.add(t, i == len(chain)-1)
			if i > 0 {
				l.from, l.angle = vec{X: number(), Y: number()}, number()
				require.NoError(t, f.Attach(l.body, chain[i-1].body, space.Pose{Pos: l.from, Angle: l.angle}))
			}
		}
		f.step()
		for _, i := range rapid.Permutation([]int{0, 1, 2, 3, 4, 5}).Draw(t, "order") {
			if i >= len(chain) || rapid.Bool().Draw(t, "still") {
				continue
			}
			l := &chain[i]
			l.offset, l.turn = vec{X: number(), Y: number()}, number()
			_, parentAngle := poseOf(chain[:i], 1)
			l.body.CheckOriginal()
			move(l.body, geom.NewRot(parentAngle).Apply(l.offset))
			l.body.Turn(l.turn)
		}

		last := chain[len(chain)-1].body
		var path space.Path
		var placed narrow.Placed
		f.PlaceAll()
		f.Path(last, &path)
		bounds := f.SweptBounds(last).Grow(1e-9)
		for fraction := 0.0; fraction <= 1; fraction += 1.0 / 16 {
			pos, angle := poseOf(chain, fraction)
			path.Place(last.At(), fraction, &placed)
			require.InDelta(t, 0, placed.Pos.Sub(pos).Len(), 1e-9)
			require.InDelta(t, angle, placed.Angle, 1e-9)
			require.Equal(t, bounds, bounds.Union(narrow.Bounds(&placed)))
		}
	})
}
