package bench_test

import (
	"testing"

	"github.com/carom/carom/dispatch"
)

// newFunc has the handlers of newTable, which return what those add to the score.
func newFunc() *dispatch.Func[int] {
	f := dispatch.NewFunc[int]()
	dispatch.RegisterFunc(f, func(a *ship, b *ship) int { return 2*a.mass + b.mass })
	dispatch.RegisterFunc(f, func(a *ship, b *rock) int { return 3*a.mass + b.mass })
	dispatch.RegisterFunc(f, func(a *ship, b *shot) int { return 4*a.mass + b.mass })
	dispatch.RegisterFunc(f, func(a *ship, b *wall) int { return 5*a.mass + b.mass })
	dispatch.RegisterFunc(f, func(a *rock, b *rock) int { return 6*a.mass + b.mass })
	dispatch.RegisterFunc(f, func(a *rock, b *shot) int { return 7*a.mass + b.mass })
	dispatch.RegisterFunc(f, func(a *rock, b *wall) int { return 8*a.mass + b.mass })
	dispatch.RegisterFunc(f, func(a *shot, b *shot) int { return 9*a.mass + b.mass })
	dispatch.RegisterFunc(f, func(a *shot, b *wall) int { return 10*a.mass + b.mass })
	dispatch.RegisterFunc(f, func(a *wall, b *wall) int { return 11*a.mass + b.mass })
	return f
}

func (s sequence) byFunc(tb testing.TB, f *dispatch.Func[int], objects []any) func() {
	return func() {
		for _, p := range s {
			points, err := f.Call(objects[p[0]], objects[p[1]])
			if err != nil {
				tb.Fatal(err)
			}
			score += points
		}
	}
}

// BenchmarkDispatchFunc calls a Func beside a Table with the same handlers.
func BenchmarkDispatchFunc(b *testing.B) {
	run := func(name string, s sequence, objects []any) {
		b.Run(name, func(b *testing.B) {
			t := alternate(b, s.byFunc(b, newFunc(), objects), s.byTable(b, newTable(), objects))
			b.ReportMetric(t[0]/calls, "ns/func")
			b.ReportMetric(t[0]/t[1], "func/table")
		})
	}
	four := []any{&ship{1}, &rock{20}, &shot{300}, &wall{4000}}
	run("unpredictable", shuffled(4), four)
	run("predictable", inOrder(4), four)
	run("hundred-types", shuffled(100), fiveHundredTypes())
}
