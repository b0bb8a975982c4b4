package bench_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch"
)

// calls is the length of a sequence: too long for a branch predictor to learn,
// and enough for every pair of 500 types.
const calls = 1 << 18

// A sequence is pairs of indexes into a list of objects.
type sequence [][2]uint16

// inOrder goes through the ordered pairs of n objects, with all the calls for one together.
func inOrder(n int) sequence {
	s := make(sequence, calls)
	for i := range s {
		pair := int(int64(i) * int64(n*n) / calls)
		s[i] = [2]uint16{uint16(pair / n), uint16(pair % n)}
	}
	return s
}

// shuffled has the same calls as inOrder, unpredictably.
func shuffled(n int) sequence {
	s := inOrder(n)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
	return s
}

func (s sequence) byTable(tb testing.TB, table *dispatch.Table, objects []any) func() {
	return func() {
		for _, p := range s {
			if handled, err := table.Call(objects[p[0]], objects[p[1]]); !handled || err != nil {
				tb.Fatal("not handled:", err)
			}
		}
	}
}

// everyWay returns the table, the visitor, the type switch and the map of names.
func (s sequence) everyWay(tb testing.TB) []func() {
	actors := []actor{&ship{1}, &rock{20}, &shot{300}, &wall{4000}}
	objects := []any{actors[0], actors[1], actors[2], actors[3]}
	return []func(){
		s.byTable(tb, newTable(), objects),
		func() {
			for _, p := range s {
				actors[p[0]].meet(actors[p[1]])
			}
		},
		func() {
			for _, p := range s {
				meetBySwitch(objects[p[0]], objects[p[1]])
			}
		},
		func() {
			for _, p := range s {
				a, b := actors[p[0]], actors[p[1]]
				byNames[[2]string{a.name(), b.name()}](a, b)
			}
		},
	}
}

func TestEveryWayRunsTheSameHandlers(t *testing.T) {
	for pair := range uint16(16) {
		var scores []int
		for _, way := range (sequence{{pair / 4, pair % 4}}).everyWay(t) {
			score = 0
			way()
			scores = append(scores, score)
		}
		require.Positive(t, score)
		require.Equal(t, []int{score, score, score, score}, scores)
	}
}

func TestFiveHundredTypesAreDistinct(t *testing.T) {
	require.Equal(t, 500, countTypes(fiveHundredTypes()))
}

func countTypes(objects []any) int {
	seen := map[reflect.Type]bool{}
	for _, o := range objects {
		seen[reflect.TypeOf(o)] = true
	}
	return len(seen)
}

// BenchmarkDispatch calls the 16 ordered pairs of four types.
func BenchmarkDispatch(b *testing.B) {
	run := func(name string, s sequence) {
		b.Run(name, func(b *testing.B) {
			t := alternate(b, s.everyWay(b)...)
			for i, way := range []string{"table", "visitor", "switch", "names"} {
				b.ReportMetric(t[i]/calls, "ns/"+way)
			}
			b.ReportMetric(t[0]/t[1], "table/visitor")
			b.ReportMetric(t[0]/t[2], "table/switch")
			b.ReportMetric(t[3]/t[0], "names/table")
		})
	}
	run("unpredictable", shuffled(4))
	run("predictable", inOrder(4))
}

// BenchmarkDispatchTypes calls among many types, beside four. The table has met
// every pair of its types, and always has the same ten handlers. The work of a
// call does not grow with the types, but each distinct pair in play takes room
// in the processor's cache, so the cases vary the two apart.
func BenchmarkDispatchTypes(b *testing.B) {
	objects := fiveHundredTypes()
	for _, c := range []struct{ types, inPlay int }{{50, 4}, {50, 50}, {500, 4}, {500, 16}, {500, 50}, {500, 500}} {
		b.Run(fmt.Sprintf("types=%d/pairs=%d", c.types, c.inPlay*c.inPlay), func(b *testing.B) {
			table := newTable()
			shuffled(c.types).byTable(b, table, objects)()
			t := alternate(b, shuffled(c.inPlay).byTable(b, table, objects), shuffled(4).byTable(b, newTable(), objects))
			b.ReportMetric(t[0]/calls, "ns/call")
			b.ReportMetric(t[0]/t[1], "many/four")
		})
	}
}

// BenchmarkDispatchDepth calls the four pairs of two types that fall back
// through so many parents.
func BenchmarkDispatchDepth(b *testing.B) {
	s := shuffled(2)
	run := func(depth int, objects ...any) {
		b.Run(fmt.Sprint(depth), func(b *testing.B) {
			t := alternate(b, s.byTable(b, newTable(), objects), s.byTable(b, newTable(), []any{&ship{}, &rock{}}))
			b.ReportMetric(t[0]/calls, "ns/call")
			b.ReportMetric(t[0]/t[1], "deep/exact")
		})
	}
	run(1, &ship1{}, &rock1{})
	run(4, &ship4{}, &rock4{})
	run(8, &ship8{}, &rock8{})
}
