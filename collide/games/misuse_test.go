package games

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// countOpen keeps the number of begins between balls and walls that have had no end.
func countOpen(w *collide.World) *int {
	open := new(int)
	collide.OnBegin(w, func(*Ball, *Wall, *collide.Contact) { *open++ })
	collide.OnEnd(w, func(*Ball, *Wall, *collide.Contact) { *open-- })
	return open
}

func TestObjectThatIsZeroedAndAddedAgainIsReported(t *testing.T) {
	w, disc := collide.NewWorld(), shapes.Circle{Radius: 1}
	open := countOpen(w)
	add(w, &Wall{}, disc, 0, 0)
	b := add(w, &Ball{}, disc, 1, 0)
	for i := range 1000 { // so that no audit comes upon it by chance
		add(w, &Zone{}, disc, float64(i), 9)
	}
	check(t, w.Step())
	*b = Ball{}
	check(t, w.Add(b, disc, V{50, 0}))
	require.ErrorContains(t, w.Step(), "*games.Ball was overwritten")
	assert.Equal(t, 1002, w.Len())
	assert.Zero(t, *open)
	assert.True(t, w.Has(b))
	check(t, w.Step())
}

func TestOldCopyAssignedBackIsReported(t *testing.T) {
	w, disc := collide.NewWorld(), shapes.Circle{Radius: 1}
	open := countOpen(w)
	ball := add(w, &Ball{}, disc, 0, 0)
	add(w, &Wall{}, disc, 0.5, 1)
	behind := add(w, &Ball{}, disc, 4, 0)
	check(t, w.Step())
	saved := *ball
	ball.Move(V{1, 0})
	check(t, w.Step())
	*ball = saved
	hit, _, _ := collide.Ray[*Ball](w, V{-5, 0}, V{10, 0})
	assert.Same(t, behind, hit)
	require.ErrorContains(t, w.Step(), "remove an object before assigning to it")
	assert.Zero(t, *open)
	check(t, w.Add(ball, disc, V{}))
}

func TestOverwrittenObjectAtRestIsFoundInTime(t *testing.T) {
	w := collide.NewWorld()
	var last *Ball
	for i := range 1000 {
		last = add(w, &Ball{}, shapes.Circle{}, float64(i), 0)
	}
	check(t, w.Step())
	*last = Ball{}
	var err error
	for steps := 0; err == nil && steps < 20; steps++ {
		err = w.Step()
	}
	require.ErrorContains(t, err, "overwritten")
	assert.Equal(t, 999, w.Len())
}

func TestNilWorldNamesTheCure(t *testing.T) {
	var w *collide.World
	for name, call := range map[string]func(){
		"Ray":     func() { collide.Ray[*Ball](w, V{}, V{1, 1}) },
		"Nearest": func() { collide.Nearest[*Ball](w, V{}, 1) },
		"Slide":   func() { collide.Slide[*Wall](w, &Hero{}, V{1, 0}) },
		"Resolve": func() { collide.Handle[*Ball]{}.Resolve(w) },
		"Attach":  func() { _ = w.Attach(&Ball{}, &Ball{}, shapes.Pose{}) },
		"Detach":  func() { w.Detach(&Ball{}) },
		"Remove":  func() { w.Remove(&Ball{}) },
		"Step":    func() { _ = w.Step() },
		"Stats":   func() { w.Stats() },
		"OnBegin": func() { collide.OnBegin(w, func(*Ball, *Wall, *collide.Contact) {}) },
	} {
		func() {
			defer func() { assert.Contains(t, fmt.Sprint(recover()), "NewWorld", name) }()
			call()
		}()
	}
}

type sensor struct{}

func (sensor) Bounds(p shapes.Pose) shapes.AABB {
	return shapes.AABB{Min: p.Pos.Sub(V{3, 3}), Max: p.Pos.Add(V{3, 3})}
}

func TestContactFunctionMayRemoveObjects(t *testing.T) {
	w, byPos := collide.NewWorld(), map[V]*Ball{}
	collide.OnTouch(w, func(a, b *Ball, _ *collide.Contact) { require.True(t, w.Has(a) && w.Has(b)) })
	collide.OnTouch(w, func(*Zone, *Ball, *collide.Contact) {})
	defer shapes.RegisterContact(func(_ sensor, _ shapes.Pose, _ *shapes.Hull, p shapes.Pose) (shapes.Manifold, bool) {
		w.Remove(byPos[p.Pos])
		return shapes.Manifold{}, false
	}).Remove()
	shape := hull(V{0, 0}, V{1, 0}, V{1, 1}, V{0, 1}, V{-0.3, 0.5})
	for i := range 3600 {
		at := V{float64(i % 60), float64(i / 60)}
		byPos[at] = put(w, &Ball{}, shape, at)
	}
	add(w, &Zone{}, sensor{}, 30, 30)
	check(t, w.Step())
	assert.False(t, w.Has(byPos[V{30, 30}]))
	assert.True(t, w.Has(byPos[V{20, 30}]))
	check(t, w.Step())
}
