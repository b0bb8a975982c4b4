package bench_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/breeds"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
)

type (
	definedHunter struct {
		breeds.Hunter
		meta.Tag
	}
	definedPrey struct {
		breeds.Prey
		meta.Tag
	}
)

// defineBreeds returns count types, hunters and prey in turn, and their makers.
func defineBreeds(tb testing.TB, count int) (types []*meta.Type, makers []breeds.Maker) {
	for i := range count {
		define := [2]func(string, ...*meta.Type) (*meta.Type, error){meta.Define[definedHunter], meta.Define[definedPrey]}[i%2]
		t, err := define(fmt.Sprint("breed ", i))
		require.NoError(tb, err)
		types, makers = append(types, t), append(makers, func() collide.Object { return t.New().(collide.Object) })
	}
	return types, makers
}

// typeCounts go up to the most that a world holds.
var typeCounts = []int{1024, 16_384, 32_768}

// BenchmarkDefinedTypes is BenchmarkTypes for thousands of defined types.
func BenchmarkDefinedTypes(b *testing.B) {
	for _, count := range typeCounts {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			_, makers := defineBreeds(b, count)
			timeRuleSteps(b, makers[1:], makers[0])
		})
	}
}

// BenchmarkTypesHeap builds and steps a world with one object of each type, and
// gives its memory. It has one rule, or one more for each pair of breeds.
func BenchmarkTypesHeap(b *testing.B) {
	run := func(name string, count int, ownRules bool) {
		b.Run(fmt.Sprintf("%d/%s", count, name), func(b *testing.B) {
			types, makers := defineBreeds(b, count)
			before := liveBytes()
			var z *zoo
			for b.Loop() {
				z = newZoo(b).add(count, makers...)
				for i := 0; ownRules && i < count; i += 2 {
					collide.OnBegin(collide.For(z, types[i], types[i+1]), func(_, _ collide.Object, _ *collide.Contact) {})
				}
				z.step()
			}
			b.ReportMetric(float64(liveBytes()-before)/1e6, "MB")
			runtime.KeepAlive(z)
		})
	}
	for _, count := range typeCounts {
		run("oneRule", count, false)
		run("ownRules", count, true)
	}
}
