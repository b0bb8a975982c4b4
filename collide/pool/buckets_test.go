package pool_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/pool"
)

func TestUpdateSeesEachSurvivorOnceWhileTheBucketChanges(t *testing.T) {
	for seed := range uint64(10) {
		var game pool.Buckets
		var m *model
		var due map[pool.Handle[item]]*item
		m = newModel(t, seed, pool.AddBucket(&game, func(run []item) {
			require.NotEmpty(t, run)
			require.Equal(t, len(run), cap(run))
			for i := range run {
				h := run[i].self
				require.Same(t, m.live[h], &run[i], "the object is not live")
				require.NotNil(t, due[h], "the object is new, or came twice")
				delete(due, h)
			}
			m.churn(m.random.IntN(5))
		}))
		for range 20 {
			m.churn(100)
			due = maps.Clone(m.live)
			game.Update()
			for h := range due {
				require.Nil(t, m.live[h], "a survivor was skipped")
			}
			m.check()
			m.endFrame()
		}
	}
}

func TestChangesToALaterBucket(t *testing.T) {
	var game pool.Buckets
	var doomed pool.Handle[int]
	var seen []any
	first := true
	pool.AddBucket(&game, func([]string) {
		if !first {
			return
		}
		first = false
		pool.Bucket[int](&game).Release(doomed)
		_, n := pool.Bucket[int](&game).New()
		*n = 2
		pool.AddBucket(&game, func(run []bool) { seen = append(seen, run[0]) }).New()
	}).New()
	doomed, _ = pool.AddBucket(&game, func(run []int) { seen = append(seen, run[0]) }).New()

	game.Update()
	assert.Empty(t, seen)
	game.Update()
	assert.Equal(t, []any{2, false}, seen)
}

func countRuns[T any](p *pool.Pool[T]) (runs int) {
	for range p.Runs() {
		runs++
	}
	return runs
}

func TestChurnClosesGaps(t *testing.T) {
	var p pool.Pool[item]
	random := rand.New(rand.NewPCG(1, 2))
	handles := make([]pool.Handle[item], 4000)
	for i := range handles {
		handles[i], _ = p.New()
	}
	packed := countRuns(&p)
	assert.Less(t, packed, 20)

	random.Shuffle(len(handles), func(i, j int) { handles[i], handles[j] = handles[j], handles[i] })
	for _, h := range handles[2000:] {
		p.Release(h)
	}
	assert.Greater(t, countRuns(&p), 900)

	for _, h := range handles[:2000] {
		p.Release(h)
		p.EndFrame()
		p.New()
	}
	assert.LessOrEqual(t, countRuns(&p), packed)
}

func TestNestedLoopsLeaveOutNewObjectsUntilTheOutermostEnds(t *testing.T) {
	var p pool.Pool[item]
	for range 20 {
		p.New()
	}
	before := countRuns(&p)
	for range p.Runs() {
		for range 100 {
			p.New()
		}
		assert.Equal(t, before, countRuns(&p))
		assert.Equal(t, before, countRuns(&p))
		break
	}
	assert.Greater(t, countRuns(&p), before)
	assert.NotPanics(t, p.EndFrame)
}

func TestEndFrameDuringUpdatePanicsAndTheBucketsRecover(t *testing.T) {
	var game pool.Buckets
	updated := 0
	update := func([]int) {
		pool.Bucket[int](&game).New()
		game.EndFrame()
	}
	pool.AddBucket(&game, func(run []int) { update(run) }).New()
	assert.PanicsWithValue(t,
		"pool: EndFrame inside a loop over the pool would zero objects in use; call it after the loop", game.Update)

	update = func(run []int) { updated += len(run) }
	game.EndFrame()
	game.Update()
	assert.Equal(t, 2, updated)
}

func TestAddBucketRefusesMistakes(t *testing.T) {
	var game pool.Buckets
	assert.PanicsWithValue(t, "pool: the update function for int is nil", func() { pool.AddBucket[int](&game, nil) })
	assert.Nil(t, pool.Bucket[int](&game))

	p := pool.AddBucket(&game, func([]int) {})
	assert.PanicsWithValue(t, "pool: int has a bucket already; pool.Bucket returns it",
		func() { pool.AddBucket(&game, func([]int) {}) })
	assert.Same(t, p, pool.Bucket[int](&game))
	assert.Nil(t, pool.Bucket[*int](&game))
}
