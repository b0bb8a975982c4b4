package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/base/scratch"
	"github.com/carom/carom/internal/world/mover"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// maxShoves is how often one slide may push a crate. In a wall of bricks there are
// exponentially many ways from the first to the last, and this keeps the work linear.
const maxShoves = 8

// A Pusher clears the way for one slide, by pushing the crates that it runs into. A crate
// is whatever the query's Pushed selects.
//
// A body that runs into a crate has the crate slide by what is left of its move, and then
// tries its own slide again. The crate does the same to the next, so the far end of a row moves first.
type Pusher struct {
	Options []query.Option // narrow the crates' query for solids

	q      *query.Query
	slide  *mover.Slide
	hero   *store.Body    // whose slide that is
	last   *mover.Result  // of that slide
	shoves []shove        // a stack: those of the hero, then those of the crate that it is pushing, and so on
	moved  []origin       // every move of a crate, to undo
	counts map[uint32]int // of shoves, by slot
	hits   []mover.Hit
	loan   *scratch.Loan[Pusher]
}

// A shove is one body's push on one crate.
type shove struct {
	hit     mover.Hit
	dir     vec
	from    vec     // where the body ended while the crate was in its way
	gain    float64 // how far the crate went along dir
	yielded bool    // that was all that the body had left of its move
}

// An origin is where a crate stood before a move.
type origin struct {
	slot uint32
	pos  vec
}

// An attempt is the result of a slide that has not been applied.
type attempt struct {
	end   vec
	hits  [mover.MaxHits]mover.Hit
	count int
}

var pushers scratch.Pool[Pusher]

// OpenPusher returns a pusher for a slide through what q finds, which the caller must Close.
func OpenPusher(q *query.Query, s *mover.Slide) *Pusher {
	loan := pushers.BorrowFor(uint32(q.Store.ID()))
	p := &loan.Value
	p.q, p.slide, p.hero, p.loan = q, s, q.Mover, loan
	p.Options = append(p.Options, query.Option{Skip: p.hero}) // it is about to leave its place
	if p.counts == nil {
		p.counts = map[uint32]int{}
	}
	return p
}

// Close hands the pusher's memory back, holding on to no world.
func (p *Pusher) Close() {
	clear(p.Options)
	clear(p.shoves)
	clear(p.hits)
	clear(p.counts)
	*p = Pusher{Options: p.Options[:0], shoves: p.shoves[:0], moved: p.moved[:0], counts: p.counts, hits: p.hits[:0], loan: p.loan}
	p.loan.Release()
}

// Run moves the crates, and returns the result of the slide among them.
// Its hits include the crates that were pushed, but one that gave way in full is no Wall.
func (p *Pusher) Run() *mover.Result {
	p.advance(p.hero, p.slide.Delta)
	p.q.Mover = p.hero
	r := p.last
	if len(p.moved) == 0 {
		return r
	}
	for _, s := range p.shoves {
		p.hits = append(p.hits, s.hit)
	}
	r.Wall = false
	for _, hit := range r.Hits {
		s := p.findShove(0, hit.Solid.Slot)
		if s == nil {
			p.hits = append(p.hits, hit)
		}
		r.Wall = r.Wall || p.isWall(hit.Normal) && (s == nil || !s.yielded)
	}
	slices.SortStableFunc(p.hits, func(a, b mover.Hit) int { return cmp.Compare(a.Fraction, b.Fraction) })
	r.Hits = append(r.Hits[:0], p.hits[:min(len(p.hits), mover.MaxHits)]...)
	return r
}

// advance pushes the crates in a body's way, and returns where its slide then ends. It leaves its shoves on the stack.
func (p *Pusher) advance(b *store.Body, delta vec) (end vec) {
	shoves, moves := len(p.shoves), len(p.moved)
	end = p.clearWay(b, delta, nil)
	// If something else stopped the body, a crate may have gone farther than the body could follow it.
	tooFar := func(s shove) bool { return s.gain > end.Sub(s.from).Dot(s.dir)+rounding(end, delta) }
	if !slices.ContainsFunc(p.shoves[shoves:], tooFar) {
		return end
	}
	for _, o := range slices.Backward(p.moved[moves:]) {
		p.goTo(o.slot, o.pos)
	}
	p.dropShoves(shoves)
	p.moved = p.moved[:moves]
	return p.clearWay(b, delta, &end)
}

// clearWay is one try of advance. If there is a goal, it pushes no crate farther than the body needs to get there.
func (p *Pusher) clearWay(b *store.Body, delta vec, goal *vec) vec {
	first := len(p.shoves)
	var a attempt
	p.try(b, delta, &a)
	for i := 0; i < a.count; i++ {
		hit, slot := &a.hits[i], a.hits[i].Solid.Slot
		crate := p.q.Store.Intact(slot)
		if crate == nil || !p.q.Pushes(p.q.Store.Entry(slot)) || !p.isWall(hit.Normal) || p.counts[slot] >= maxShoves || p.findShove(first, slot) != nil {
			continue
		}
		s := shove{hit: *hit, dir: hit.Normal.Neg(), from: a.end}
		if up := p.slide.Up; up != (vec{}) {
			s.dir = up.Left().Scale(math.Copysign(1, up.Left().Dot(s.dir)))
		}
		left := float64(delta.Dot(s.dir) * (1 - hit.Fraction))
		length, slack := left, rounding(a.end, delta)
		if goal != nil {
			length = min(left, goal.Sub(a.end).Dot(s.dir))
		}
		if length <= slack {
			continue
		}
		moved := p.push(crate, s.dir.Scale(length))
		s.gain = moved.Dot(s.dir)
		s.yielded = s.gain >= left-slack
		p.shoves = append(p.shoves, s)
		if moved != (vec{}) {
			p.try(b, delta, &a)
			i = -1
		}
	}
	return a.end
}

// push moves a crate, and those in its way, and returns how far it went.
func (p *Pusher) push(crate *store.Body, delta vec) vec {
	slot, start, shoves := crate.Slot(), crate.At().Pos, len(p.shoves)
	count := p.counts[slot]
	p.counts[slot] = maxShoves // nothing that it pushes is to push it in turn, as a ring would
	end := p.advance(crate, delta)
	p.counts[slot] = count + 1
	p.dropShoves(shoves)
	if end == start || p.q.Abandoned() {
		return vec{}
	}
	p.goTo(slot, end)
	// On a torus, the way back is to lead over the edge that the crate came over.
	p.moved = append(p.moved, origin{slot, start.Add(crate.At().Pos.Sub(end))})
	return end.Sub(start)
}

// try works out a slide of the hero or of a crate. Crates have the hero's solids and floors, and none of its skills.
func (p *Pusher) try(b *store.Body, delta vec, out *attempt) {
	s := p.slide
	if p.q.Mover = b; b != p.hero {
		s = mover.Open(p.q, b, delta)
		defer s.Close()
		s.Up, s.Steepest = p.slide.Up, p.slide.Steepest
		s.Narrow(p.Options)
	}
	result := s.Run()
	if b == p.hero {
		p.last = result
	}
	out.end, out.count = result.Pos, copy(out.hits[:], result.Hits)
}

func (p *Pusher) goTo(slot uint32, pos vec) {
	if crate := p.q.Store.Intact(slot); crate != nil {
		crate.GoTo(pos, store.Travel)
	}
}

// findShove returns the shove on the crate in a slot, among those from first on, or nil.
func (p *Pusher) findShove(first int, slot uint32) *shove {
	for i := first; i < len(p.shoves); i++ {
		if p.shoves[i].hit.Solid.Slot == slot {
			return &p.shoves[i]
		}
	}
	return nil
}

func (p *Pusher) dropShoves(first int) {
	clear(p.shoves[first:])
	p.shoves = p.shoves[:first]
}

// isWall reports whether a surface is neither a floor nor a ceiling.
func (p *Pusher) isWall(normal vec) bool {
	return math.Abs(normal.Dot(p.slide.Up)) < p.slide.Steepest.Cos
}

// rounding returns a length safely above what a slide by delta may be off by, near a position.
func rounding(near, delta vec) float64 {
	return space.Slack(float64(256 * (near.Reach() + delta.Reach())))
}
