package routing

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch/meta"
)

//nolint:unused // some fields are embedded for their types alone
type (
	base  struct{ n int }
	unit  struct{ meta.Tag }
	left  struct{ base }
	right struct {
		_ int
		base
	}
	twice struct {
		left
		right
	}
	counter interface{ count() int }
)

func (b *base) count() int { return b.n }

func narrowed(a, b *meta.Type) *Handler {
	h := Must(Plain(func(any, any) {}))
	h.Narrow(a, b)
	return h
}

func define(t *testing.T, name string, parents ...*meta.Type) *meta.Type {
	defined, err := meta.Define[unit](name, parents...)
	require.NoError(t, err)
	return defined
}

// faultsOfEveryPair is Faults by resolving each pair in turn.
func faultsOfEveryPair(book *Book, given []*meta.Type) (texts []string) {
	types := slices.SortedFunc(slices.Values(given), func(a, b *meta.Type) int { return cmp.Compare(a.Name(), b.Name()) })
	seen := map[rivalry]bool{}
	for i, a := range types {
		for j, b := range types {
			if j == i || j < i && book.table.mode != Ordered {
				continue
			}
			first, second := a, b
			if book.table.mode != Ordered && given[slices.IndexFunc(given, func(t *meta.Type) bool { return t == a || t == b })] == b {
				first, second = b, a
			}
			for _, r := range book.failures(first, second) {
				if !seen[r.rivalry()] {
					seen[r.rivalry()], texts = true, append(texts, r.err.Error())
				}
			}
		}
	}
	return texts
}

func TestFaultsAgreeWithResolvingEveryPair(t *testing.T) {
	found := 0
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 2))
		var types []*meta.Type
		for i := range 12 {
			parents := slices.DeleteFunc(slices.Clone(types), func(*meta.Type) bool { return rng.IntN(5) > 0 })
			types = append(types, define(t, fmt.Sprintf("%c %d %d", 'a'+rng.IntN(26), seed, i), parents...))
		}
		types = append(types, meta.For[unit](), meta.For[base](), meta.For[left](), meta.For[twice](), meta.For[counter](), meta.For[any]())
		pick := func() *meta.Type { return types[rng.IntN(len(types))] }
		table := NewTable(nil, Mode(seed%3))
		for range 1 + rng.IntN(8) {
			table.Add(narrowed(pick(), pick()))
		}
		needsBase := Must(Plain(func(*base, any) {}))
		needsBase.Narrow(nil, pick())
		table.Add(needsBase)
		var present []*meta.Type
		for range 16 {
			present = append(present, pick())
		}
		var got []string
		for _, err := range table.Book().Faults(present) {
			got = append(got, err.Error())
		}
		require.Equal(t, faultsOfEveryPair(table.Book(), present), got, "seed %d", seed)
		found += len(got)
	}
	assert.Greater(t, found, 200)
}

// Each type has a rule with its neighbour, and all have one with each other.
func TestSurveyOfAHierarchyIsLinear(t *testing.T) {
	const n = 2000
	table, top := NewTable(nil, Unordered), define(t, "top")
	table.Add(narrowed(top, top))
	types := []*meta.Type{top}
	for i := range n {
		types = append(types, define(t, fmt.Sprint("link ", i), top))
		table.Add(narrowed(types[i], types[i+1]))
	}
	blocks := 0
	for range table.Book().firstPairs(types) {
		blocks++
	}
	assert.Less(t, blocks, 8*n)
}

func TestARouteRunsOnItsWholeClass(t *testing.T) {
	type (
		other   struct{ left }
		shifted struct {
			_ int
			left
		}
	)
	table, sum := NewTable(nil, Unordered), 0
	table.Add(Must(Plain(func(b *base, c counter) { sum += 10*b.n + c.count() })))
	book := table.Book()
	assert.Same(t, book.classes.Of(meta.For[left]()), book.classes.Of(meta.For[other]()))
	assert.NotSame(t, book.classes.Of(meta.For[left]()), book.classes.Of(meta.For[shifted]()))

	_, err := book.Resolve(meta.For[left](), meta.For[left]()).Run(&other{left{base{1}}}, &other{left{base{2}}}, nil)
	require.NoError(t, err)
	assert.Equal(t, 12, sum)
}

func TestAPairThatFailsInOneOrderIsFaultyInBoth(t *testing.T) {
	table, once, tied := NewTable(nil, Unordered), meta.For[left](), meta.For[twice]()
	table.Add(Must(Plain(func(*base, any) {})))
	book := table.Book()
	require.NoError(t, book.NewRoute(once, tied).Err())
	for _, pair := range [][]*meta.Type{{once, tied}, {tied, once}} {
		assert.Equal(t, Outcome{Runs: true, Faulty: true}, book.Outcome(pair[0], pair[1]))
		assert.Len(t, book.Faults(pair), 1)
	}
}
