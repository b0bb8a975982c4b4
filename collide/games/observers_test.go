package games

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
)

// A bestiary gives each monster its own hit sound, as an observer of everything.
func TestAnObserverForEachTypeCostsLinearMemory(t *testing.T) {
	firstStep := func(types int) uint64 {
		w, sounds := collide.NewWorld(), 0
		for i := range types {
			kind := must(meta.Define[Monster](fmt.Sprint("beast", i)))
			collide.Observe(collide.For(w, kind, nil), func(*Monster, collide.Object, *collide.Contact) { sounds++ })
			must(collide.SpawnAs[Monster](w, kind, disc, V{1.5 * float64(i), 0}))
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		check(t, w.Step())
		check(t, w.Check())
		runtime.ReadMemStats(&after)
		assert.Equal(t, 2*(types-1), sounds)
		return after.TotalAlloc - before.TotalAlloc
	}
	small := firstStep(50)
	assert.Less(t, firstStep(500), 15*small)
}
