// Package crowd moves bodies that are in each other's way: a whole crowd at once,
// or a row that one body pushes. Whatever comes near a solid is left to package
// mover, so a body in a crowd has every guarantee of a slide.
//
// Moving everyone and then pushing pairs apart does not work for a crowd. Its
// pressure grows with its depth, and thousands collapse however many passes
// there are. Here no pressure builds up, because nobody walks into a neighbour:
//
//  1. link.go measures the gap between each two neighbours, once.
//  2. solids.go finds how much room each member has among the solids.
//  3. walk.go gives each member in turn the nearest move to the one it wants that
//     fits those gaps, and then pushes overlapping neighbours apart.
//  4. Each member makes its move, as a slide if it may reach a solid.
package crowd

import (
	"cmp"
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
	planes     []plane // those of the member that is walking
	neighbours []neighbour
	starts     []int32
	children   []child
	scratch    narrow.Scratch
	loan       *scratch.Loan[Crowd]
}

// A member is a body of the crowd, as it stood before any had moved.
type member struct {
	body   *store.Body
	slot   uint32
	round  bool
	start  vec // its position
	centre vec // of its bounds
	half   vec // the half sizes of its bounds
	// reach is how far from its shape it looks for neighbours and solids.
	reach float64
	// clearance is how far it can go in any direction and be sure to touch no solid.
	clearance float64
	walls     span // in the surveyor's list
}

// A walker is the part of a member that its neighbours read.
type walker struct {
	want, move vec
	weight     float64
	size       float64 // half its width, where it is narrowest
}

// A span is a range of a list.
type span struct{ from, to int32 }

// A child is a member that is attached to another body.
type child struct{ index, depth int }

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
	c.q, c.Options, c.members, c.walkers = nil, c.Options[:0], c.members[:0], c.walkers[:0]
	c.loan.Release()
}

// Add makes the body in a slot a member, of weight 1. A bad move counts as none.
func (c *Crowd) Add(slot uint32, b *store.Body, want vec) {
	if err := c.q.Tester.CheckDelta(want); err != nil {
		b.Fail("its move in SlideAll", err)
		want = vec{}
	}
	c.members = append(c.members, member{body: b, slot: slot})
	c.walkers = append(c.walkers, walker{want: want, weight: 1})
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
	c.walk()
	c.separate()
	// All slides come before any move, so that the index is brought up to date only once.
	for i := range c.members {
		m, w := &c.members[i], &c.walkers[i]
		if m.mayReachSolid(w.move) {
			w.move = c.slide(m, w.move, nil)
		} else {
			w.move = m.start.Add(w.move)
		}
	}
	if !c.q.Abandoned() { // or else it has found no solids, and reported why
		c.arrive()
	}
}

// measure reads the members' shapes and poses, now that the game's functions have run.
func (c *Crowd) measure() {
	n := 0
	for i := range c.members {
		m, w := &c.members[n], &c.walkers[n]
		if n != i {
			*m, *w = c.members[i], c.walkers[i]
		}
		if !c.holds(m) {
			continue
		}
		n++
		at := m.body.At()
		m.start, m.centre, m.round = at.Pos, at.Pos, at.IsCircle()
		if m.round {
			w.size = at.CircleRadius()
			m.half = vec{X: w.size, Y: w.size}
		} else {
			box := narrow.Bounds(at)
			m.centre, m.half = box.Mid(), box.Max.Sub(box.Min).Scale(0.5)
			w.size = geom.Min(m.half.X, m.half.Y)
		}
		m.reach = geom.Min(w.want.Len(), longestStride*m.half.Reach()) + float64(shoveRoom*w.size)
	}
	clear(c.members[n:])
	c.members, c.walkers = c.members[:n], c.walkers[:n]
}

// arrive takes each member to its end, which its walker's move now holds. A parent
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
			c.goTo(m, c.walkers[i].move)
		}
	}
	slices.SortStableFunc(c.children, func(a, b child) int { return cmp.Compare(a.depth, b.depth) })
	for _, child := range c.children {
		m, end := &c.members[child.index], c.walkers[child.index].move
		if now := m.body.At().Pos; now != m.start {
			carried := s.Torus().Shortest(now.Sub(m.start))
			end = now.Add(c.slide(m, carried.Add(end.Sub(m.start)), nil).Sub(m.start.Add(carried)))
		}
		if c.holds(m) {
			c.goTo(m, end)
		}
	}
}

func (c *Crowd) goTo(m *member, end vec) {
	m.body.GoTo(end, store.Travel)
	c.q.Store.NoteSlid(m.body, nil)
}
