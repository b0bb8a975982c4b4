// Package crowd moves bodies that are in each other's way: a whole crowd at once,
// or a row that one body pushes (push.go). Every move among solids is a slide of
// package mover, unless it is plain where that would end.
//
// Moving everyone and then pushing pairs apart does not work for a crowd. Its
// pressure grows with its depth, and thousands collapse however many passes
// there are. Here no pressure builds up, because nobody walks into a neighbour:
//
//  1. link.go measures the gap between each two neighbours, once.
//  2. solids.go finds how much room each member has among the solids.
//  3. walk.go gives each member in turn the nearest move to the one it wants that
//     fits those gaps, and then pushes overlapping neighbours apart, as weight.go says.
//  4. Each member makes its move, as a slide if its walls do not tell enough.
package crowd

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/carom/carom/internal/base/scratch"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/store"
)

type vec = geom.Vec

// A Crowd is the scratch memory of one move of a crowd. Nothing carries over to the next.
type Crowd struct {
	Options []query.Option // narrow the query for solids

	q       *query.Query
	members []member
	walkers []walker // by member
	linker
	surveyor
	stepper
	children []child
	scratch  narrow.Scratch
	loan     *scratch.Loan[Crowd]
}

// A member is a body of the crowd, as it stood before any had moved.
type member struct {
	body *store.Body
	slot uint32

	start, end vec // its position
	centre     vec // of its bounds
	half       vec // the half sizes of its bounds
	// reach is how far from its shape it looks for neighbours and solids.
	reach float64
	round bool
	// mustSlide says that there is more to the solids within its reach than its walls tell.
	mustSlide bool
}

// A walker is what it takes to find a member's move.
type walker struct {
	want, move vec
	weight     float64
	size       float64 // half its width, where it is narrowest
	overlap    float64 // the deepest that it starts in
	hasCompany bool    // a neighbour has over half its weight
	hadTurn    bool
	walls      span // in the surveyor's list
}

// A span is a range of a list.
type span struct{ from, to int32 }

// A child is a member that is attached to another body.
type child struct{ index, depth int }

var errRemoved = errors.New("collide: a function given to SlideAll removed a body of the crowd; remove it after the call")

var pool scratch.Pool[Crowd]

// Open returns an empty crowd among the solids that q finds, which the caller must Close.
func Open(q *query.Query) *Crowd {
	loan := pool.BorrowFor(uint32(q.Store.ID()))
	c := &loan.Value
	c.q, c.loan = q, loan
	return c
}

// Close hands the crowd's memory back, holding on to no world.
func (c *Crowd) Close() {
	clear(c.members)
	clear(c.Options)
	clear(c.solids[:cap(c.solids)])
	clear(c.parts[:cap(c.parts)])
	c.first.Shape, c.second.Shape, c.image.Shape = nil, nil, nil
	c.q, c.Options, c.members, c.walkers = nil, c.Options[:0], c.members[:0], c.walkers[:0]
	c.loan.Release()
}

// Add makes the body in a slot a member, of weight 1. A bad move counts as none.
func (c *Crowd) Add(slot uint32, b *store.Body, want vec) {
	if err := c.q.Tester.CheckDelta(want); err != nil {
		b.Fail("its move in SlideAll", err)
		want = vec{}
	}
	m, w := extend(&c.members), extend(&c.walkers)
	m.body, m.slot, w.want, w.weight = b, slot, want, 1
}

// extend appends a zero element, and returns it. Filling that in place is faster than appending a copy.
func extend[T any](list *[]T) *T {
	*list = append(*list, *new(T))
	return &(*list)[len(*list)-1]
}

// Weigh sets the weight of each member for which of has one. A member with a bad weight stands still.
func (c *Crowd) Weigh(of func(slot uint32) (weight float64, ok bool)) {
	for i := range c.members {
		m, w := &c.members[i], &c.walkers[i]
		if !c.holds(m) {
			continue
		}
		if weight, ok := of(m.slot); ok && weight > 0 {
			w.weight = weight
		} else if ok {
			m.body.Fail("SlideAll", fmt.Errorf("its Weight is %v, and must be above 0", weight))
			w.want, w.weight = vec{}, math.Inf(1)
		}
	}
}

// holds reports whether a member is still in the world, from which the game's functions are not to remove it.
func (c *Crowd) holds(m *member) bool { return c.q.Store.Intact(m.slot) == m.body }

// Move moves the members.
func (c *Crowd) Move() {
	c.measure()
	if len(c.members) == 0 {
		return
	}
	c.link()
	c.survey()
	c.measureSqueezes()
	c.walk()
	c.separate()
	c.separate() // twice, to pass a heavy body's push on to those beyond
	// All slides come before any move, so that the index is brought up to date only once.
	for i := range c.members {
		c.members[i].end = c.finish(i)
	}
	if !c.q.Abandoned() { // or else it has found no solids, and reported why
		c.arrive()
	}
}

// measure reads the members' shapes and poses, now that the game's functions have run.
func (c *Crowd) measure() {
	n := 0
	for i := range c.members {
		if !c.holds(&c.members[i]) {
			c.q.Faults.Add(errRemoved)
			continue
		}
		m, w := &c.members[n], &c.walkers[n]
		if n++; n <= i {
			*m, *w = c.members[i], c.walkers[i]
		}
		at := m.body.At()
		m.start, m.centre, m.round = at.Pos, at.Pos, at.IsCircle()
		if m.round {
			m.half = vec{X: at.CircleRadius(), Y: at.CircleRadius()}
		} else {
			box := narrow.Bounds(at)
			m.centre, m.half = box.Mid(), box.Max.Sub(box.Min).Scale(0.5)
		}
		w.size = geom.Min(m.half.X, m.half.Y)
		m.reach = geom.Min(w.want.Len(), longestStride*m.half.Reach()) + float64(shoveRoom*w.size)
	}
	clear(c.members[n:])
	c.members, c.walkers = c.members[:n], c.walkers[:n]
}

// arrive takes each member to its end. A parent
// carries its children, so they go after it, each by its own move from there.
func (c *Crowd) arrive() {
	s := c.q.Store
	c.children = c.children[:0]
	for i := range c.members {
		m, depth := &c.members[i], 0
		if !c.holds(m) {
			continue
		}
		for slot, ok := s.Parent(m.slot); ok; slot, ok = s.Parent(slot) {
			depth++
		}
		if depth > 0 {
			c.children = append(c.children, child{i, depth})
		} else {
			c.goTo(m)
		}
	}
	slices.SortStableFunc(c.children, func(a, b child) int { return cmp.Compare(a.depth, b.depth) })
	for _, child := range c.children {
		m := &c.members[child.index]
		if now := m.body.At().Pos; now != m.start {
			carried := s.Torus().Shortest(now.Sub(m.start))
			m.end = now.Add(c.slide(m, carried.Add(m.end.Sub(m.start)), nil).Sub(m.start.Add(carried)))
		}
		if c.holds(m) {
			c.goTo(m)
		}
	}
}

func (c *Crowd) goTo(m *member) {
	m.body.GoTo(m.end, store.Travel)
	c.q.Store.NoteSlid(m.body, nil)
}
