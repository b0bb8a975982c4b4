package games

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/shapes"
)

// A rope is a chain of attached links, each 2 long, along the x axis.
type rope struct {
	*collide.World
	links []*Ball
}

func newRope(t require.TestingT, length int) rope {
	r := rope{World: collide.NewWorld()}
	for i := range length {
		r.links = append(r.links, put(r.World, swept(&Ball{}), box(2, 1), V{}))
		if i > 0 {
			require.NoError(t, r.Attach(r.links[i], r.links[i-1], shapes.Pose{Pos: V{2, 0}}))
		}
	}
	return r
}

// do is one call of a game, and returns what that shows of the rope.
func (r rope) do(t *rapid.T, action, i, j int, x float64) any {
	link := r.links[i]
	switch action {
	case 0:
		link.Move(V{x, 1})
	case 1:
		link.SetAngle(x)
	case 2:
		link.SetPos(V{x, 0})
	case 3:
		return r.Attach(link, r.links[j], shapes.Pose{Pos: V{1, x}}) == nil
	case 4:
		return r.Detach(link)
	case 5:
		_, distance, _ := collide.Nearest[*Ball](r.World, V{12, x}, 50)
		return distance
	case 6:
		return r.Checksum()
	case 7:
		require.NoError(t, r.Step())
	case 8:
		return link.Pose()
	default:
		collide.Turn(link, x)
	}
	return nil
}

// The links below one that moves are placed only when they are next used. No call may show that.
func TestRopeIsTheSameWhetherOrNotItIsWatched(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		const length = 7
		watched, unwatched, index := newRope(t, length), newRope(t, length), rapid.IntRange(0, length-1)
		for range 30 {
			action, i, j := rapid.IntRange(0, 14).Draw(t, "action"), index.Draw(t, "link"), index.Draw(t, "other")
			x := float64(rapid.IntRange(-9, 9).Draw(t, "x")) / 4
			require.Equal(t, watched.do(t, action, i, j, x), unwatched.do(t, action, i, j, x))
			for _, link := range watched.links {
				link.Pos()
			}
		}
		require.Equal(t, must(watched.AppendState(nil)), must(unwatched.AppendState(nil)))
	})
}

func TestGoroutinesMayReadARopeThatHasJustTurned(t *testing.T) {
	r, want := newRope(t, 200), shapes.Pose{}
	for _, link := range r.links {
		collide.Turn(link, 0.01)
	}
	for range r.links[1:] {
		want.Angle += 0.01
		want.Pos = want.Apply(V{2, 0})
	}
	collide.Turn(r.links[1], 1)
	collide.Turn(r.links[1], -1)
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() { assert.InDelta(t, 0, r.links[199].Pos().Sub(want.Pos).Len(), eps) })
		group.Go(func() { assert.True(t, collide.Any[*Ball](r.World, shapes.Circle{}, want)) })
	}
	group.Wait()
}
