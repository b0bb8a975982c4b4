package detect

import (
	"math"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// A worker turns candidate pairs into contacts. Workers write only to their
// own pairs' contacts, and the order of handlers comes from sorting, so it
// makes no difference which of them finds what.
type worker struct {
	detector *Detector
	walker   broad.Walker
	writer   contacts.Writer
	tester   space.Tester
	swept    space.Sweep
	result   geom.Touch
	found    int // the contacts in this batch

	findings
	strikes  []strike
	suspects []uint32 // slots that seem to be overwritten

	// Costly pairs in a pile; see takeCostly.
	mayPostpone, inPile bool
	postponed           []broad.Pair
}

func newWorker(d *Detector) *worker {
	return &worker{detector: d, tester: space.Tester{Torus: d.Store.Torus()}}
}

func (k *worker) start() {
	k.writer.Start(k.detector.Contacts)
	k.findings, k.strikes, k.suspects = findings{due: k.due[:0]}, k.strikes[:0], k.suspects[:0]
}

// Take is the narrow phase for a batch of candidates.
func (k *worker) Take(pairs []broad.Pair) bool {
	d, guesses := k.detector, k.writer.Guess(pairs)
	s, book, large := d.Store, d.Rules, d.Store.Large()
	k.found, k.candidates = 0, k.candidates+len(pairs)
	if large && s.HasPaths() {
		s.LoadPaths(pairs)
	}
	kinds, need := uint32(math.MaxUint32), rules.NeedNothing // of the last pair, which the next mostly shares
	for i, p := range pairs {
		if large && i%store.Stride == 0 {
			s.PrefetchPairs(pairs[i:])
			k.writer.Prefetch(guesses[i:])
		}
		older, newer := s.ByAge(p)
		a, b := s.Entry(older), s.Entry(newer)
		if !a.Holds(s, older) || !b.Holds(s, newer) {
			k.suspects = append(k.suspects, older, newer)
			continue
		}
		pair := contacts.Pair{A: older, B: newer, KindA: a.Kind(), KindB: b.Kind()}
		if both := uint32(pair.KindA)<<16 | uint32(pair.KindB); both != kinds {
			kinds, need = both, book.Need(pair.KindA, pair.KindB)
		}
		if need == rules.NeedNothing { // kinds may share a group, and then the index lets more through
			k.candidates--
			continue
		}
		id := guesses[i]
		c, sure := k.renewCircles(a.Body(), b.Body(), id)
		if !sure && (need != rules.NeedTouches || k.inPile) {
			sure = k.takeCostly(id, pair, need, a.Body(), b.Body())
		}
		if !sure && k.measure(a.Body(), b.Body()) {
			id, c = k.writer.Record(id, pair, &k.result) // none if the pair has come before, as it may across a seam
		}
		if c == nil {
			continue
		}
		k.found++
		if need == rules.NeedTouches || c.State == contacts.New {
			k.list(id, c)
		}
	}
	total := d.found.Add(int64(k.found))
	k.notePile(total)
	return total <= int64(d.MaxContacts)
}

// renewCircles is the fast path of measure and Record for the commonest pair: two circles
// that are apart, or that touch and have the contact that was guessed. It gives the bits
// of geom.Circles. It makes no call, which gains a twentieth of a step of circles.
func (k *worker) renewCircles(a, b *store.Body, guess uint32) (c *contacts.Contact, sure bool) {
	pa, pb := a.At(), b.At()
	if !pa.IsCircle() || !pb.IsCircle() || !store.Ordinary(a, b) {
		return nil, false
	}
	ra := pa.CircleRadius()
	gap, reach := pb.Pos.Sub(pa.Pos), ra+pb.CircleRadius()
	if !k.tester.OnlyAsPlaced(gap, reach) {
		return nil, false
	}
	square := gap.Dot(gap)
	if square > float64(reach*reach) {
		return nil, true
	}
	c = k.writer.At(guess)
	if !c.Joins(a.Slot(), b.Slot()) || square < geom.Tiny || !k.writer.Mark(guess) {
		return nil, false
	}
	distance := math.Sqrt(square)
	normal, depth := geom.Vec{X: gap.X / distance, Y: gap.Y / distance}, reach-distance
	c.SetPoint(normal, pa.Pos.AddScaled(normal, ra-float64(depth*0.5)), depth)
	return c, true
}

// list puts a contact among those to run.
func (f *findings) list(id uint32, c *contacts.Contact) {
	f.due = grow.Append(f.due, radix.Item{Key: -c.Depth, ID: id})
}

// measure tests two intact bodies, the older first, into k.result.
func (k *worker) measure(a, b *store.Body) bool {
	if !store.Ordinary(a, b) {
		if store.Apart(a, b) {
			return false
		}
		if a.Swept() || b.Swept() {
			return k.sweep(a, b)
		}
	}
	k.result.Fraction, k.result.Passed = 1, false
	return k.tester.ContactInto(a.At(), b.At(), &k.result.Manifold)
}

// Strip lets the search follow a long, slanted body, and not its box.
func (k *worker) Strip(slot uint32, proxy geom.Rect) (broad.Strip, bool) {
	return k.detector.Index.Strip(slot, proxy, &k.swept.Paths[0])
}

// A seamWorker is a worker at the edge of a torus, where the same pair may come
// again from another side. It commits each batch, so that it then finds the contact.
type seamWorker worker

func (s *seamWorker) Take(pairs []broad.Pair) bool {
	defer s.writer.Commit()
	return (*worker)(s).Take(pairs)
}

func (s *seamWorker) Strip(slot uint32, proxy geom.Rect) (broad.Strip, bool) {
	return (*worker)(s).Strip(slot, proxy)
}
