package pool

import (
	"fmt"
	"strings"

	"github.com/carom/carom/internal/base/recorder"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/types/callsite"
)

// Recorder counts resolves by call site, to show where a game could resolve
// once and pass the pointer on. The zero Recorder is ready. Many pools and
// worlds may share one, from any goroutine.
type Recorder recorder.Log

// Site is what one line of code has resolved.
type Site struct {
	File string
	Line int
	// Hits found an object and Misses did not.
	Hits, Misses int64
	// Repeats counts the hits and misses whose handle had already been
	// resolved in the same frame, here or elsewhere.
	Repeats int64
}

// Sites returns every call site: most repeats first, then by file and line.
func (r *Recorder) Sites() []Site {
	var sites []Site
	for _, t := range r.log().Tallies() {
		sites = append(sites, Site{t.File, t.Line, t.Hits, t.Misses, t.Repeats})
	}
	return sites
}

// String returns the Sites as a table.
func (r *Recorder) String() string {
	var table strings.Builder
	const row = "%8v %8v %8v  %v\n"
	fmt.Fprintf(&table, row, "hits", "misses", "repeats", "site")
	for _, s := range r.Sites() {
		fmt.Fprintf(&table, row, s.Hits, s.Misses, s.Repeats, callsite.Place{File: s.File, Line: s.Line})
	}
	return table.String()
}

// Reset forgets everything recorded so far.
func (r *Recorder) Reset() { r.log().Reset() }

func (r *Recorder) log() *recorder.Log { return (*recorder.Log)(r) }

// Record sends the pool's resolves to r, or stops recording if r is nil.
func (p *Pool[T]) Record(r *Recorder) {
	if p.tap != nil && p.tap.log == r.log() {
		return
	}
	p.tap.endFrame()
	p.tap = nil
	if r != nil {
		p.tap = &tap{r.log(), recorder.NewOwner(), &p.slots}
	}
}

// tap ties one pool to a recorder.
type tap struct {
	log   *recorder.Log
	owner uint64
	slots *slots.Table
}

func (t *tap) note(ref slots.Ref) { t.log.Note(t.owner, ref, t.slots.Live(ref)) }

func (t *tap) endFrame() {
	if t != nil {
		t.log.EndFrame(t.owner)
	}
}
