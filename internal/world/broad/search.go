package broad

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
)

// A Search finds the pairs of overlapping items whose groups want each other,
// and of which at least one came with the last [Index.Renew]. Very rarely it also
// reports two that are over a hundred million times their size apart.
//
// The moved items meet each other in the rows. So do the resting ones of a tree,
// if they are few beside the moved ones that want them. Any other tree is
// probed by each moved item. An item that does not suit the rows is outsized, and
// probes a tree of the moved items instead. Thus no layout makes a search quadratic.
type Search struct {
	x      *Index
	wants  *[Groups]uint64
	batch  Batch // the moved items, and then the resting ones that have joined them
	moved  int
	census census // of the batch

	probed, joined []*tree
	members        []uint32 // indexes of the batch that may pair with another
	sieve          sieve
	rows           rows
	outsized       []uint32  // indexes of the batch
	isOutsized     slots.Set // their IDs
	lazy           []tree    // of the moved items, if many are outsized

	tickets atomic.Int32 // walkers draw them for their next task
	seam    seam
}

// Plan readies a search of x. wants gives the groups that each group pairs with, and must be symmetric.
func (s *Search) Plan(x *Index, wants *[Groups]uint64, sink Sink) {
	s.x, s.wants, s.batch, s.moved, s.census = x, wants, x.moved.batch, len(x.moved.batch.IDs), x.moved.census
	s.probed, s.joined, s.outsized, s.lazy, s.rows.count = s.probed[:0], s.joined[:0], s.outsized[:0], nil, 0
	s.isOutsized.Clear()
	s.tickets.Store(0)

	movedGroups := s.census.present
	wanted := s.partnersOf(movedGroups)
	for _, t := range x.trees {
		switch has := t.root().has; {
		case has&wanted == 0:
		case t.size > width && t.surveyed(sink).shouldJoin(wanted, x.moved.census.of(s.partnersOf(has))):
			s.joined = append(s.joined, t)
			x.copyLive(t.nodes, t.root(), wanted, &s.batch)
		default:
			s.probed = append(s.probed, t)
		}
	}
	x.moved.batch = s.batch // for its memory
	x.moved.batch.Resize(s.moved)
	s.census.add(s.batch.Groups[s.moved:])

	active := s.census.present & (wanted | movedGroups&s.partnersOf(s.census.present))
	if loners := s.loners(active); !s.fillRows(active, loners, sink) {
		s.outsized = s.itemsOf(active&^loners, s.outsized[:0]) // the loners are found by their partners
	}
	var groups uint64
	for _, i := range s.outsized {
		s.isOutsized.Add(s.batch.IDs[i])
		groups |= wants[s.batch.Groups[i]%Groups]
	}
	if len(s.outsized) > fewOutsized {
		s.lazy = x.lazyTrees(groups)
		for i := range s.lazy {
			s.lazy[i].measureGrain()
		}
	}
}

// fewOutsized items are quicker to try against every moved item than a tree is to build.
const fewOutsized = 8

// partnersOf returns the groups that any of the given ones pairs with.
func (s *Search) partnersOf(groups uint64) (partners uint64) {
	for ; groups != 0; groups &= groups - 1 {
		partners |= s.wants[bits.TrailingZeros64(groups)]
	}
	return partners
}

// itemsOf appends the indexes in the batch of the items of some groups.
func (s *Search) itemsOf(groups uint64, into []uint32) []uint32 {
	if s.census.present&^groups == 0 {
		return appendSpan(into, 0, len(s.batch.IDs))
	}
	for lo, hi := range runs(s.batch.Groups) {
		if groups>>(s.batch.Groups[lo]%Groups)&1 != 0 {
			into = appendSpan(into, lo, hi)
		}
	}
	return into
}

func appendSpan(list []uint32, lo, hi int) []uint32 {
	list = grow.To(list, len(list)+hi-lo)
	span := list[len(list)-(hi-lo):]
	for i := range span {
		span[i] = uint32(lo + i)
	}
	return list
}

// fillRows puts each item of the active groups in the rows or among the outsized,
// unless it is sure to have no pair. It reports false if rows do not suit the items.
func (s *Search) fillRows(active, loners uint64, sink Sink) bool {
	const (
		slantedFrom = 64 // cells, from which it pays to ask for a strip
		cellsEach   = 32 // for each member, that the large ones may cover together
	)
	if s.census.of(active) <= fewOutsized || len(s.batch.IDs) > 1<<itemBits {
		return false
	}
	boxes, least := s.batch.Boxes, s.listMembers(active, loners)
	moved, _ := slices.BinarySearch(s.members, uint32(s.moved))
	if moved == 0 {
		return true
	}
	size := usualSize(boxes, moved, s.member) // what rests may be large and slanted
	s.rows.reset(len(s.members), geom.Vec{X: max(size.X, least.X), Y: max(size.Y, least.Y)})
	budget := cellsEach * len(s.members)
	for flags, items := range [...][]uint32{isBox: s.members[:moved], isBox | isResting: s.members[moved:]} {
		for ; ; items = items[1:] {
			if items = items[addSmall(&s.rows, boxes, items, uint64(flags)):]; len(items) == 0 {
				break
			}
			i := items[0]
			cells, fits := s.rows.cover(boxes[i])
			if fits = fits && cells <= budget; fits && cells >= slantedFrom {
				_, slanted := sink.Strip(s.batch.IDs[i], boxes[i])
				fits = !slanted
			}
			if fits {
				budget -= cells
				s.rows.add(boxes[i], i, uint64(flags))
			} else {
				s.outsized = append(s.outsized, i)
			}
		}
	}
	if 2*s.census.of(loners) > s.census.of(active) {
		return s.rows.sort(48) // in a pile of loners, most tests are wasted
	}
	return s.rows.sort(256)
}
