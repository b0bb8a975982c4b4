package meta_test

import (
	"cmp"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch/meta"
)

type (
	creature struct {
		hp int
		meta.Tag
	}
	boss struct {
		Tag string // hides the name of the embedded Tag, but not the Tag
		creature
	}
	rider   struct{ *creature }
	onlyTag struct{ meta.Tag }
	twoTags struct {
		creature
		onlyTag
	}
	mortal interface{ die() }
)

func (c *creature) die() { c.hp = 0 }

func define[T any](t *testing.T, name string, parents ...*meta.Type) *meta.Type {
	t.Helper()
	defined, err := meta.Define[T](name, parents...)
	require.NoError(t, err)
	return defined
}

func TestDefinedTypeIsItsGoTypeAndItsParents(t *testing.T) {
	enemy, flying := define[creature](t, "enemy"), define[creature](t, "flying", meta.For[mortal]())
	dragon := define[boss](t, "dragon", enemy, flying)
	for _, base := range []*meta.Type{dragon, enemy, flying, meta.For[boss](), meta.For[creature](), meta.For[mortal](), meta.For[any]()} {
		assert.True(t, dragon.IsA(base), base)
	}
	assert.False(t, enemy.IsA(dragon))
	assert.False(t, enemy.IsA(flying))
	assert.False(t, meta.For[boss]().IsA(enemy))
	assert.Equal(t, "[enemy flying meta_test.boss]", fmt.Sprint(dragon.Parents()))
	assert.Equal(t, "[enemy]", fmt.Sprint(define[creature](t, "goblin", enemy, enemy).Parents()))

	assert.Same(t, dragon, meta.ByID(dragon.ID()))
	assert.Equal(t, meta.For[boss]().GoType(), dragon.GoType())
	assert.Equal(t, []*meta.Type{dragon}, meta.Derived[boss]())
	found, err := meta.ByName("dragon")
	require.NoError(t, err)
	assert.Same(t, dragon, found)
	_, err = meta.ByName("Dragoon")
	assert.ErrorContains(t, err, "the nearest are dragon")
}

func TestTagHoldsOnlyForItsOwnGoType(t *testing.T) {
	enemy := define[creature](t, "enemy")
	dragon := define[boss](t, "dragon", define[creature](t, "flying", meta.For[mortal]()), enemy)
	b := dragon.New().(*boss)
	assert.Same(t, dragon, meta.Of(b))
	assert.Same(t, dragon, meta.Of(*b))
	assert.Same(t, meta.For[creature](), meta.Of(&b.creature))
	assert.Same(t, meta.For[boss](), meta.Of((*boss)(nil)))

	require.NoError(t, meta.SetType(&b.creature, enemy))
	assert.Same(t, meta.For[boss](), meta.Of(b))
	require.NoError(t, meta.SetType(&b.creature, meta.For[creature]()))
	assert.Equal(t, &boss{}, b)
	assert.NoError(t, meta.SetType(new(int), meta.For[int]()))

	word := define[onlyTag](t, "one word")
	assert.Same(t, word, meta.Of(*word.New().(*onlyTag)))
}

func TestNewRunsTheConstructorAndReachesTheTag(t *testing.T) {
	type built struct{ onlyTag }
	type failing struct{ onlyTag }
	kind, made := define[built](t, "built"), &built{}
	meta.Register[built](meta.Constructor(func() *built { return made }))
	assert.Same(t, made, kind.New())
	assert.Same(t, kind, meta.Of(made))

	meta.Register[failing](meta.Constructor(func() *failing { return nil }))
	assert.Nil(t, define[failing](t, "failing").New())

	knight := define[rider](t, "knight")
	assert.Same(t, knight, meta.Of(knight.New()))
	assert.Same(t, meta.For[rider](), meta.Of(&rider{}))
	assert.ErrorContains(t, meta.SetType(&rider{}, knight), "on the way to its Tag is nil")
}

func TestBadDefinitionsNameTheTypes(t *testing.T) {
	enemy, word := define[creature](t, "enemy"), define[onlyTag](t, "one word")
	define[creature](t, "goblin", enemy)
	meta.Register[Laser]()
	failure := func(defined *meta.Type, err error) error {
		assert.Nil(t, defined)
		return err
	}
	for want, err := range map[string]error{
		`"" as a meta_test.creature: the name is empty`:             failure(meta.Define[creature]("")),
		`as a int: that type does not embed meta.Tag`:               failure(meta.Define[int]("x")),
		`as a meta.Tag: that type does not embed`:                   failure(meta.Define[meta.Tag]("x")),
		`as a meta_test.mortal: that type does not embed`:           failure(meta.Define[mortal]("x")),
		`twice at one depth`:                                        failure(meta.Define[twoTags]("x")),
		`parent at index 1 is nil`:                                  failure(meta.Define[creature]("x", enemy, nil)),
		`parent one word needs a Go type that is, embeds or`:        failure(meta.Define[creature]("x", word)),
		`already defined as a meta_test.creature with no parents`:   failure(meta.Define[boss]("enemy")),
		`already defined as a meta_test.creature with the parents`:  failure(meta.Define[creature]("goblin")),
		`"enemy" as a meta_test.creature: it is already defined`:    failure(meta.Define[creature]("enemy", enemy)),
		`meta_test.Laser has that name`:                             failure(meta.Define[creature]("meta_test.Laser")),
		`*meta_test.boss a enemy: that takes exactly a *meta_test.`: meta.SetType(&boss{}, enemy),
		`make a meta_test.creature a enemy`:                         meta.SetType(creature{}, enemy),
		`make a <nil> a enemy`:                                      meta.SetType(nil, enemy),
		`the object is nil`:                                         meta.SetType((*creature)(nil), enemy),
		`the type is nil`:                                           meta.SetType(&creature{}, nil),
	} {
		assert.ErrorContains(t, err, want)
	}
	_, err := meta.ByName("x")
	assert.Error(t, err, "a failed definition leaves nothing behind")
}

func TestDefiningFromManyGoroutinesGivesOneType(t *testing.T) {
	var got [8][]*meta.Type
	var wg sync.WaitGroup
	for g := range got {
		wg.Go(func() {
			for i := range 50 {
				defined, err := meta.Define[onlyTag](fmt.Sprint("shared ", i), got[g][max(0, i-1):]...)
				assert.NoError(t, err)
				assert.Contains(t, meta.Derived[onlyTag](), meta.Of(defined.New()))
				got[g] = append(got[g], defined)
			}
		})
	}
	wg.Wait()
	for g := range got {
		for i := range got[g] {
			assert.Same(t, got[0][i], got[g][i])
		}
	}
}

// There are 2^200 paths from the foot of this ladder to its top.
func TestIsASearchesEachAncestorOnce(t *testing.T) {
	outsider := define[onlyTag](t, "outsider")
	top := define[onlyTag](t, "ladder")
	rung := []*meta.Type{top}
	for i := range 200 {
		rung = []*meta.Type{define[onlyTag](t, fmt.Sprint("left ", i), rung...), define[onlyTag](t, fmt.Sprint("right ", i), rung...)}
	}
	assert.True(t, rung[0].IsA(top))
	assert.False(t, rung[0].IsA(outsider))
}

func TestIsAAlongLongLines(t *testing.T) {
	type link struct{ meta.Tag }
	// Two lines grow in turn from one root, so that their IDs interleave.
	types := make([]*meta.Type, 300)
	for i := range types {
		var err error
		parent := cmp.Or(types[max(0, i-2)], meta.For[link]())
		types[i], err = meta.Define[link](fmt.Sprint("link ", i), parent)
		require.NoError(t, err)
	}
	for i, child := range types {
		for j, base := range types {
			if want := j == 0 || j <= i && (i-j)%2 == 0; child.IsA(base) != want {
				t.Fatalf("%v.IsA(%v) is %v", child, base, !want)
			}
		}
	}
}
