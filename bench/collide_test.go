package bench_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type (
	puck   struct{ collide.Body }
	bumper struct {
		hits int
		collide.Body
	}
)

// BenchmarkCollide tests all pairs of 300 objects in a loop of the game's own.
// About one pair in 800 touches, and when crowded one in ten.
func BenchmarkCollide(b *testing.B) {
	const side = 1000
	circle := shapes.Circle{Radius: 10}
	run := func(name string, shape shapes.Shape, added bool, opts ...collide.Option) {
		b.Run(name, func(b *testing.B) {
			w, random := collide.NewWorld(opts...), rand.New(rand.NewPCG(1, 2))
			collide.OnTouch(w, func(_ *puck, o *bumper, _ *collide.Contact) { o.hits++ })
			objects := make([]collide.Object, 300)
			for i := range objects {
				o := [2]collide.Object{&puck{}, &bumper{}}[random.IntN(2)]
				objects[i] = o
				at := mgl64.Vec2{side * random.Float64(), side * random.Float64()}
				collide.BodyOf(o).SetShape(shape)
				collide.BodyOf(o).SetPos(at)
				if added {
					require.NoError(b, w.Add(o, shape, at))
				}
			}
			for b.Loop() {
				collideAll(b, w, objects)
			}
		})
	}
	run("added", circle, true)
	run("notAdded", circle, false)
	run("crowded", shapes.Circle{Radius: 100}, true)
	run("boxes", shapes.Box{W: 18, H: 18}, true)
	run("torus", circle, true, collide.Wrap(side, side))
}

func collideAll(tb testing.TB, w *collide.World, objects []collide.Object) {
	for i, first := range objects {
		for _, second := range objects[:i] {
			if _, err := w.Collide(first, second); err != nil {
				tb.Fatal(err)
			}
		}
	}
}

// BenchmarkCall makes 1,000 calls on one pair.
func BenchmarkCall(b *testing.B) {
	loop := make(sequence, 1000).byTable(b, newTable(), []any{&ship{1}})
	for b.Loop() {
		loop()
	}
}
