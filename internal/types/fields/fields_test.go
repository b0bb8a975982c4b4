package fields

import (
	"math"
	"reflect"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type (
	shallow struct{ list []int }
	skipped struct{ n int }
	noted   struct{ n int }
)

var planner = Planner{Treat: func(t reflect.Type) Treatment {
	return map[reflect.Type]Treatment{
		reflect.TypeFor[shallow]():  Kept,
		reflect.TypeFor[*shallow](): Kept,
		reflect.TypeFor[skipped]():  Skipped,
		reflect.TypeFor[noted]():    Noted,
	}[t]
}}

func saveInto[T any](m *Image, values ...*T) *Image {
	m.Reset()
	for _, v := range values {
		if err := m.Save(planner.Plan(reflect.TypeFor[T]()), Value{At: unsafe.Pointer(v)}); err != nil {
			panic(err)
		}
	}
	return m
}

func save[T any](values ...*T) *Image { return saveInto(&Image{}, values...) }

type parent struct {
	hp   int16
	tags []string
}

type everything struct {
	flag bool
	*parent
	small  [3]byte
	name   string
	number complex128
	grid   [][]int
	pairs  [2]struct{ list []byte }
	byName map[string][]int
	nested map[[2]int8]map[string]parent
	none   [0][]int
	empty  []struct{}
}

func newEverything() *everything {
	return &everything{
		flag: true, parent: &parent{7, []string{"a", "b"}}, small: [3]byte{1, 2, 3}, name: strconv.Itoa(12345), number: 1i,
		grid:   [][]int{{1, 2}, nil, {}, make([]int, 100)},
		pairs:  [2]struct{ list []byte }{{[]byte{1}}, {[]byte{2, 3, 4}}},
		byName: map[string][]int{"x": {1}, "y": nil},
		nested: map[[2]int8]map[string]parent{{1, 2}: {"p": {1, []string{"deep"}}}, {}: {}, {3}: nil},
		empty:  make([]struct{}, 5),
	}
}

func TestEveryKindOfFieldComesBackInPlace(t *testing.T) {
	v := newEverything()
	oldParent, row, byName := v.parent, v.grid[0], v.byName
	image := save(v)
	for range 3 {
		v.hp, v.tags[1], v.grid[0][1], v.grid[3][99], v.pairs[1].list[2] = 0, "z", 9, 9, 9
		v.grid[1] = []int{5}
		v.byName["x"][0], v.byName["new"] = 9, nil
		delete(v.byName, "y")
		v.nested[[2]int8{1, 2}]["p"].tags[0] = "changed"
		v.nested[[2]int8{}]["q"] = parent{}
		assert.Empty(t, v.none)
		*v = everything{}
		runtime.GC()

		image.Restore()
		require.Equal(t, newEverything(), v)
		assert.Same(t, oldParent, v.parent)
		assert.Same(t, &row[0], &v.grid[0][0])
		assert.Equal(t, reflect.ValueOf(byName).Pointer(), reflect.ValueOf(v.byName).Pointer())
	}
}

func TestReferencesAreKeptAndNotFollowed(t *testing.T) {
	type holder struct {
		*shallow
		named   *parent    `carom:"ref"`
		boxed   any        `carom:"ref"`
		call    func() int `carom:"ref"`
		channel chan int   `carom:"ref"`
		value   shallow
	}
	list, target := []int{1}, &parent{hp: 1}
	v := &holder{&shallow{list}, target, list, func() int { return 1 }, make(chan int), shallow{list}}
	before := *v
	image := save(v)
	target.hp, list[0], v.list = 2, 2, nil
	*v = holder{}
	image.Restore()
	assert.Same(t, target, v.named)
	assert.Same(t, before.shallow, v.shallow)
	assert.Equal(t, []any{int16(2), []int{2}, []int{2}, []int(nil), 1}, []any{v.named.hp, v.boxed, v.value.list, v.list, v.call()})
	assert.Equal(t, before.channel, v.channel)
}

func TestTaggedFieldsAreLeftAloneAtAnyDepth(t *testing.T) {
	type cell struct {
		a      byte
		sprite *int `carom:"-"`
		b      byte
		c      byte `other:"c" carom:"-"`
	}
	type holder struct {
		*parent `carom:"-"`
		cell
		cache   []int `carom:"-"`
		array   [2]cell
		slice   []cell
		byKey   map[int]cell
		skipped skipped
	}
	sprite := new(int)
	build := func(saved, alone byte, sprite *int) *holder {
		c := cell{saved, sprite, saved, alone}
		return &holder{&parent{hp: int16(alone)}, c, []int{int(alone)}, [2]cell{c, c}, []cell{c, c}, map[int]cell{1: c}, skipped{int(alone)}}
	}
	v, later := build(1, 1, nil), build(2, 2, sprite)
	image := save(v)
	v.hp, v.cell, v.cache[0], v.array, v.byKey[1], v.skipped = 2, later.cell, 2, later.array, later.cell, later.skipped
	copy(v.slice, later.slice)
	image.Restore()
	assert.Equal(t, build(1, 2, sprite), v)
}

func TestCyclesEndAndSharedContentsAreSavedOnce(t *testing.T) {
	type node struct {
		*node
		children []node
		byName   map[string]node
		table    []int
	}
	table := make([]int, 10_000)
	nodes := make([]*node, 100)
	for i := range nodes {
		n := &node{children: make([]node, 1), byName: map[string]node{}, table: table}
		n.node = n
		n.children[0], n.byName["self"], nodes[i] = *n, *n, n
	}
	image := save(nodes...)
	assert.Less(t, len(image.bytes)+len(image.plainBytes), 16*len(table))
	table[5], nodes[3].children[0].node = 1, nil
	clear(nodes[3].byName)
	image.Restore()
	assert.Zero(t, table[5])
	assert.Same(t, nodes[3], nodes[3].children[0].node)
	assert.Same(t, nodes[3], nodes[3].byName["self"].node)
}

func TestALongChainOfParents(t *testing.T) {
	type chain struct {
		*chain
		n int
	}
	last := &chain{n: 1}
	first := last
	for range 100_000 {
		first = &chain{chain: first}
	}
	image := save(first)
	last.n = 2
	image.Restore()
	assert.Equal(t, 1, last.n)
}

func TestOverlappingSlicesAndWhatLiesPastTheirLength(t *testing.T) {
	array := []int{0, 1, 2, 3, 4}
	v := &[2][]int{array[:2], array[1:4]}
	image := save(v)
	copy(array, []int{9, 9, 9, 9, 9})
	image.Restore()
	assert.Equal(t, []int{0, 1, 2, 3, 9}, array)
}

func TestAMapWithKeysThatEqualNothing(t *testing.T) {
	v := &map[float64]int{math.NaN(): 1}
	image := save(v)
	(*v)[math.NaN()] = 2
	image.Restore()
	require.Len(t, *v, 1)
	for _, n := range *v {
		assert.Equal(t, 1, n)
	}
}

func TestNotedValuesAreListedAndLeftAlone(t *testing.T) {
	type holder struct {
		*noted
		named noted
		list  []struct{ noted }
		alone noted `carom:"-"`
	}
	v := &holder{noted: &noted{}, list: make([]struct{ noted }, 2)}
	image := save(v)
	assert.ElementsMatch(t, []uintptr{
		uintptr(unsafe.Pointer(v.noted)), uintptr(unsafe.Pointer(&v.named)), uintptr(unsafe.Pointer(&v.list[0])), uintptr(unsafe.Pointer(&v.list[1])),
	}, addresses(image.Noted()))
	v.named.n, v.alone.n = 1, 1
	image.Restore()
	assert.Equal(t, 2, v.named.n+v.alone.n)
}

func addresses(pointers []unsafe.Pointer) (list []uintptr) {
	for _, p := range pointers {
		list = append(list, uintptr(p))
	}
	return list
}

func TestAnImageKeepsItsTargetsAliveUntilReset(t *testing.T) {
	type holder struct {
		target *[64]int         `carom:"ref"`
		byKey  map[int]*[64]int `carom:"ref"`
	}
	v := &holder{new([64]int), map[int]*[64]int{0: new([64]int)}}
	targets := []weak.Pointer[[64]int]{weak.Make(v.target), weak.Make(v.byKey[0])}
	image := save(v)
	clear(v.byKey)
	*v = holder{}
	runtime.GC()
	assert.True(t, targets[0].Value() != nil && targets[1].Value() != nil)
	image.Reset()
	runtime.GC()
	assert.True(t, targets[0].Value() == nil && targets[1].Value() == nil)
	runtime.KeepAlive(image)
}

// A pointer that was written behind the collector's back would be freed, and its memory reused.
func TestRestoringWhileTheCollectorRuns(t *testing.T) {
	type holder struct {
		target *[8]int `carom:"ref"`
	}
	var collector sync.WaitGroup
	done := make(chan struct{})
	collector.Go(func() {
		defer close(done)
		for range 30 {
			runtime.GC()
		}
	})
	defer collector.Wait()
	values := make([]*holder, 500)
	for i := range values {
		values[i] = &holder{&[8]int{i}}
	}
	for image := new(Image); ; runtime.Gosched() {
		saveInto(image, values...)
		for _, v := range values {
			v.target = &[8]int{-1}
		}
		image.Restore()
		image.Reset()
		for i, v := range values {
			require.True(t, v.target[0] == i)
		}
		select {
		case <-done:
			return
		default:
		}
	}
}

// The race detector is the judge of this one.
func TestATableThatNeverChangesIsNotWritten(t *testing.T) {
	shared := newEverything()
	var zones sync.WaitGroup
	for range 2 {
		zones.Go(func() {
			own := *shared
			image := save(&own)
			own.flag = false
			image.Restore()
			assert.Equal(t, shared, &own)
		})
	}
	zones.Wait()
}

func TestAWarmImageAllocatesNothing(t *testing.T) {
	v := newEverything()
	v.byName, v.nested = nil, nil
	image := save(v)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		saveInto(image, v)
		v.hp++
		image.Restore()
	}))
}
