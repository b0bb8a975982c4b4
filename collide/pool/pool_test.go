package pool_test

import (
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/pool"
)

type item struct {
	id   int
	self pool.Handle[item]
}

// model is the slow, obvious twin of a Pool.
type model struct {
	t        *testing.T
	random   *rand.Rand
	pool     *pool.Pool[item]
	issued   []pool.Handle[item] // by id-1
	live     map[pool.Handle[item]]*item
	released map[*item]item // since the frame began
}

func newModel(t *testing.T, seed uint64, p *pool.Pool[item]) *model {
	return &model{
		t: t, random: rand.New(rand.NewPCG(seed, 0)), pool: p,
		live: map[pool.Handle[item]]*item{}, released: map[*item]item{},
	}
}

func (m *model) create() {
	h, it := m.pool.New()
	require.Zero(m.t, *it)
	require.False(m.t, slices.Contains(m.issued, h), "a handle was issued twice")
	m.issued = append(m.issued, h)
	*it = item{len(m.issued), h}
	m.live[h] = it
}

// release picks among recent handles, live and stale.
func (m *model) release() {
	if len(m.issued) == 0 {
		return
	}
	h := m.issued[len(m.issued)-1-m.random.IntN(min(len(m.issued), 2*len(m.live)+1))]
	it, live := m.live[h]
	require.Equal(m.t, live, m.pool.Release(h))
	if live {
		delete(m.live, h)
		m.released[it] = *it
	}
}

func (m *model) churn(steps int) {
	for range steps {
		if m.random.IntN(3) == 0 {
			m.create()
		} else {
			m.release()
		}
	}
}

func (m *model) endFrame() {
	for it, was := range m.released {
		require.Equal(m.t, was, *it, "a released object changed within its frame")
	}
	m.pool.EndFrame()
	for it := range m.released {
		require.Zero(m.t, *it)
	}
	clear(m.released)
}

func (m *model) check() {
	require.Equal(m.t, len(m.live), m.pool.Len())
	batch := m.pool.ResolveAll(nil, m.issued)
	for i, h := range m.issued {
		want, live := m.live[h]
		got, ok := h.Resolve(m.pool)
		if ok != live || got != want || batch[i] != want || live && *got != (item{i + 1, h}) {
			m.t.Fatalf("object %d resolves to %p, %v and in a batch to %p; want %p, %v", i+1, got, ok, batch[i], want, live)
		}
	}
	walked := map[pool.Handle[item]]*item{}
	for run := range m.pool.Runs() {
		for i := range run {
			require.Nil(m.t, walked[run[i].self])
			require.Same(m.t, m.live[run[i].self], &run[i])
			walked[run[i].self] = &run[i]
		}
	}
	require.Len(m.t, walked, len(m.live))
}

func TestPoolAgreesWithAMap(t *testing.T) {
	for seed := range uint64(10) {
		m := newModel(t, seed, &pool.Pool[item]{})
		for range 30 {
			m.churn(m.random.IntN(300))
			m.check()
			m.endFrame()
			m.check()
		}
	}
}

func TestZeroHandleIsNothing(t *testing.T) {
	var p pool.Pool[item]
	var zero pool.Handle[item]
	for range 2 { // on an empty pool, and on one whose first slot is in use
		it, ok := zero.Resolve(&p)
		assert.Nil(t, it)
		assert.False(t, ok)
		assert.False(t, p.Release(zero))
		p.New()
	}
	assert.EqualValues(t, 8, unsafe.Sizeof(zero))
}

func TestAnotherPoolsHandleNeverReachesAVacantPlace(t *testing.T) {
	var p, other pool.Pool[item]
	h, _ := p.New()
	p.Release(h)
	p.EndFrame()
	for range 4 {
		foreign, _ := other.New()
		assert.False(t, p.Release(foreign))
		other.Release(foreign)
		other.EndFrame()
	}
	assert.Zero(t, p.Len())
}

func TestNewIsZeroAfterAWriteThroughAnOldPointer(t *testing.T) {
	var p pool.Pool[item]
	h, old := p.New()
	p.Release(h)
	p.EndFrame()
	old.id = 9
	_, it := p.New()
	require.Same(t, old, it)
	assert.Zero(t, *it)
}

func TestResolveAllAppends(t *testing.T) {
	var p pool.Pool[item]
	h, it := p.New()
	dirty := []*item{it, it, it}
	assert.Equal(t, []*item{it, nil, it}, p.ResolveAll(dirty[:1], []pool.Handle[item]{{}, h}))
	assert.Empty(t, p.ResolveAll(nil, nil))
}

func TestPoolOfEmptyObjects(t *testing.T) {
	var p pool.Pool[struct{}]
	for range 1000 {
		p.New()
	}
	walked := 0
	for run := range p.Runs() {
		walked += len(run)
	}
	assert.Equal(t, 1000, walked)
}

func TestPoolKeepsWhatLiveObjectsPointToAndNoMore(t *testing.T) {
	var p pool.Pool[*[64]byte]
	h, object := p.New()
	*object = new([64]byte)
	watched := weak.Make(*object)

	p.Release(h)
	runtime.GC()
	assert.NotNil(t, watched.Value())
	p.EndFrame()
	runtime.GC()
	assert.Nil(t, watched.Value())
	runtime.KeepAlive(&p)
}

func TestWarmPoolDoesNotAllocate(t *testing.T) {
	var game pool.Buckets
	p := pool.AddBucket(&game, func([]item) {})
	handles := make([]pool.Handle[item], 500)
	var objects []*item
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for i := range handles {
			handles[i], _ = p.New()
		}
		objects = p.ResolveAll(objects[:0], handles)
		game.Update()
		for run := range p.Runs() {
			run[0].id++
		}
		for _, h := range handles {
			h.Resolve(p)
			p.Release(h)
		}
		game.EndFrame()
	}))
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only moves what a sync.Pool holds
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// bytesPerObject averages over several pools, to drown the runtime's own allocations.
func bytesPerObject[T any](pools, objects int) float64 {
	before := heapInUse()
	list := make([]pool.Pool[T], pools)
	for i := range list {
		for range objects {
			list[i].New()
		}
	}
	after := heapInUse()
	runtime.KeepAlive(list)
	return float64(after-before) / float64(pools*objects)
}

func TestPoolMemoryStaysCloseToItsObjects(t *testing.T) {
	type small [200]byte
	type large [16 << 10]byte
	assert.Less(t, bytesPerObject[small](1000, 1), 4*200+512.0, "one page, and the Pool itself")
	assert.Less(t, bytesPerObject[small](1, 10_000), 1.11*200)
	assert.Less(t, bytesPerObject[small](1, 100_000), 1.08*200)
	assert.Less(t, bytesPerObject[large](100, 1), 4.1*(16<<10))
	assert.Less(t, bytesPerObject[large](1, 1000), 1.04*(16<<10))
}

func TestResolveInlines(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	out, err := exec.Command("go", "build", "-gcflags=-m", "testdata/inline.go").CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Regexp(t, `inline\.go.*inlining call to pool\.Handle\[.*\]\.Resolve`, string(out))
}

func TestHandleOfFindsEveryLiveObjectAndNothingElse(t *testing.T) {
	var p pool.Pool[[3]int]
	handles := map[*[3]int]pool.Handle[[3]int]{nil: {}, new([3]int): {}}
	for i := range 5000 {
		h, object := p.New()
		handles[object] = h
		if i%7 == 0 {
			p.Release(h)
			handles[object] = pool.Handle[[3]int]{}
		}
	}
	for object, want := range handles {
		require.Equal(t, want, p.HandleOf(object))
	}
}
