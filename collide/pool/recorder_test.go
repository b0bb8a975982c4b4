package pool_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/pool"
)

func TestRecorderNamesTheUsersLines(t *testing.T) {
	var p pool.Pool[item]
	var r pool.Recorder
	p.Record(&r)
	live, _ := p.New()
	stale, _ := p.New()
	p.Release(stale)

	_, file, line, _ := runtime.Caller(0)
	live.Resolve(&p)
	p.ResolveAll(nil, []pool.Handle[item]{live, stale, live})

	assert.Equal(t, []pool.Site{
		{File: file, Line: line + 2, Hits: 2, Misses: 1, Repeats: 2},
		{File: file, Line: line + 1, Hits: 1},
	}, r.Sites())
	assert.Equal(t, fmt.Sprintf(""+
		"    hits   misses  repeats  site\n"+
		"       2        1        2  pool/recorder_test.go:%d\n"+
		"       1        0        0  pool/recorder_test.go:%d\n", line+2, line+1), r.String())

	r.Reset()
	assert.Empty(t, r.Sites())
}

func TestRepeatsAreWithinOnePoolAndFrame(t *testing.T) {
	var a, b pool.Pool[item]
	var r pool.Recorder
	a.Record(&r)
	b.Record(&r)
	h, _ := a.New()
	twin, _ := b.New()
	require.Equal(t, h, twin)
	repeatsAfterResolving := func(p *pool.Pool[item]) int64 {
		h.Resolve(p)
		return r.Sites()[0].Repeats
	}

	assert.EqualValues(t, 0, repeatsAfterResolving(&a))
	assert.EqualValues(t, 0, repeatsAfterResolving(&b))
	a.EndFrame()
	assert.EqualValues(t, 0, repeatsAfterResolving(&a))
	b.Record(&r) // changes nothing
	assert.EqualValues(t, 1, repeatsAfterResolving(&b))
}

func TestRecordingStopsAndMoves(t *testing.T) {
	var p pool.Pool[item]
	var first, second pool.Recorder
	h, _ := p.New()
	for _, r := range []*pool.Recorder{nil, &first, &second, &second, nil} {
		p.Record(r)
		h.Resolve(&p)
	}
	assert.EqualValues(t, 1, first.Sites()[0].Hits)
	assert.EqualValues(t, 2, second.Sites()[0].Hits)
}
