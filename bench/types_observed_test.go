package bench_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

type beast struct {
	collide.Body
	meta.Tag
}

// BenchmarkTypesThatObserveAll times the Step after a change of rules, in a world
// where each type has one object, and an observer of all the others.
func BenchmarkTypesThatObserveAll(b *testing.B) {
	for _, types := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(types), func(b *testing.B) {
			w, observe := collide.NewWorld(collide.Workers(1)), func(*beast, collide.Object, *collide.Contact) {}
			for i := range types {
				kind, err := meta.Define[beast](fmt.Sprint("observing beast ", i))
				if err == nil {
					_, err = collide.SpawnAs[beast](w, kind, shapes.Circle{Radius: 1}, mgl64.Vec2{9 * float64(i), 0})
				}
				if err != nil {
					b.Fatal(err)
				}
				collide.Observe(collide.For(w, kind, nil), observe)
			}
			for b.Loop() {
				collide.Observe(w, observe).Remove()
				if err := w.Step(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
