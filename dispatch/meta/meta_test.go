package meta_test

import (
	"fmt"
	htmltemplate "html/template"
	"io"
	"sync"
	"testing"
	"text/template"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch/meta"
)

//nolint:unused // some fields are embedded for their types alone
type (
	base  struct{ n int }
	left  struct{ base }
	right struct {
		_ int16
		base
	}
	diamond struct {
		left
		right
	}
	belowDiamond struct{ diamond }
	shallow      struct {
		left
		base
	}
	linked struct {
		_ [3]byte
		*right
	}
	oneWord  struct{ *right }
	wordWord struct{ oneWord }
	ring     struct{ *ring }
	counter  interface{ count() int }
)

func (b *base) count() int { return b.n }

func TestTypeDescribesAnyGoType(t *testing.T) {
	assert.Same(t, meta.For[right](), meta.For[*right]())
	assert.Same(t, meta.For[right](), meta.Of(&right{}))
	assert.Same(t, meta.For[right](), meta.ByID(meta.For[right]().ID()))
	assert.Nil(t, meta.Of(nil))
	assert.Nil(t, meta.ByID(0))
	assert.Nil(t, meta.ByID(1<<31))
	assert.Equal(t, "meta_test.right", meta.For[right]().Name())
	assert.Equal(t, unsafe.Sizeof(right{}), meta.For[right]().Size())
	assert.Equal(t, uintptr(2), meta.For[int16]().Align())
	assert.Equal(t, []*meta.Type{meta.For[left](), meta.For[right]()}, meta.For[diamond]().Parents())
	assert.Equal(t, []*meta.Type{meta.For[right]()}, meta.For[linked]().Parents())
	assert.Empty(t, meta.For[struct{ io.Reader }]().Parents())
	assert.Equal(t, new(int), meta.For[int]().New())
	assert.Nil(t, meta.For[counter]().New())
}

func TestIDsAreDenseUnderContention(t *testing.T) {
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() { _, _, _ = meta.For[[1]left](), meta.For[[2]left](), meta.For[[3]left]() })
	}
	wg.Wait()
	for id := meta.ID(1); id <= meta.For[[3]left]().ID(); id++ {
		require.Equal(t, id, meta.ByID(id).ID())
	}
}

func TestIsA(t *testing.T) {
	assert.True(t, meta.For[linked]().IsA(meta.For[base]()))
	assert.True(t, meta.For[diamond]().IsA(meta.For[base]()))
	assert.True(t, meta.For[left]().IsA(meta.For[counter]()))
	assert.True(t, meta.For[io.ReadCloser]().IsA(meta.For[io.Reader]()))
	assert.True(t, meta.For[ring]().IsA(meta.For[any]()))
	assert.False(t, meta.For[ring]().IsA(meta.For[base]()))
	assert.False(t, meta.For[base]().IsA(meta.For[left]()))
	assert.False(t, meta.For[base]().IsA(nil))
}

func cast[T any](t *testing.T, v any) T {
	t.Helper()
	got, ok := meta.Cast[T](v)
	require.True(t, ok)
	return got
}

func TestCastSharesMemory(t *testing.T) {
	r, s := &right{base: base{7}}, &shallow{}
	assert.Same(t, &r.base, cast[*base](t, r))
	assert.Same(t, &s.base, cast[*base](t, s))
	for _, v := range []any{&linked{right: r}, linked{right: r}, oneWord{r}, &oneWord{r}, wordWord{oneWord{r}}} {
		assert.Same(t, &r.base, cast[*base](t, v), "%T", v)
		assert.Equal(t, base{7}, cast[base](t, v), "%T", v)
		assert.Equal(t, 7, cast[counter](t, v).count(), "%T", v)
	}
	assert.Equal(t, oneWord{r}, cast[oneWord](t, wordWord{oneWord{r}}))
	assert.Equal(t, base{7}, cast[base](t, *r))
	assert.Equal(t, 3, cast[int](t, 3))
	assert.Equal(t, any(3), cast[any](t, 3))
	assert.Nil(t, cast[map[int]int](t, map[int]int(nil)))
}

func TestCastRefusesWithoutPanic(t *testing.T) {
	for _, v := range []any{nil, (*left)(nil), 3, left{}, &diamond{}, &belowDiamond{}, &linked{}, oneWord{}, &ring{}} {
		got, ok := meta.Cast[*base](v)
		assert.False(t, ok, "%T", v)
		assert.Nil(t, got)
	}
	for _, v := range []any{left{}, (*left)(nil), new(counter)} {
		_, ok := meta.Cast[counter](v)
		assert.False(t, ok, "%T", v)
	}
	_, ok := meta.Cast[*counter](&left{})
	assert.False(t, ok)
}

func TestDerivedListsATypeUnderEveryBase(t *testing.T) {
	type root struct{ base }
	meta.Register[right]()
	meta.Register[*left]()
	meta.Register[left]()
	meta.Register[base]()
	meta.Register[counter]()
	meta.Register[root](meta.Root())
	assert.Equal(t, "[meta_test.left meta_test.right]", fmt.Sprint(meta.Derived[base]()))
	assert.Equal(t, "[meta_test.base meta_test.left meta_test.right]", fmt.Sprint(meta.Derived[counter]()))
}

func TestByName(t *testing.T) {
	text, html := meta.Register[template.Template](), meta.Register[htmltemplate.Template]()
	require.NotSame(t, text, html)

	got, err := meta.ByName("html/template.Template")
	require.NoError(t, err)
	assert.Same(t, html, got)

	_, err = meta.ByName("template.Template")
	assert.ErrorContains(t, err, "fits html/template.Template, text/template.Template")

	meta.Register[Laser]()
	for _, typo := range []string{"meta_test.Lazer", "laser"} {
		_, err = meta.ByName(typo)
		assert.ErrorContains(t, err, "the nearest are meta_test.Laser")
	}
}

func TestDeclaredParentsKeepFieldOrder(t *testing.T) {
	type named struct{ m int }
	type holder struct {
		first *named
		ring
	}
	meta.Register[holder](meta.ParentField("first"), meta.ParentField("first"), meta.ParentField("ring"))
	assert.Equal(t, []*meta.Type{meta.For[named](), meta.For[ring]()}, meta.For[holder]().Parents())
	assert.Equal(t, 4, cast[*named](t, &holder{&named{4}, ring{}}).m)
}

func TestOptionsThatDoNotFitPanic(t *testing.T) {
	assert.PanicsWithValue(t, `meta: meta_test.left has no field "n" of its own to be its parent`,
		func() { meta.Register[left](meta.ParentField("n")) })
	assert.Panics(t, func() { meta.Register[base](meta.ParentField("n")) })
	assert.Panics(t, func() { meta.Register[int](meta.ParentField("n")) })
	assert.Panics(t, func() { meta.Register[left](meta.Constructor[left](nil)) })
	assert.PanicsWithValue(t, "meta: the constructor of meta_test.left returns *meta_test.base; it must return *meta_test.left",
		func() { meta.Register[left](meta.Constructor(func() *base { return nil })) })
}
