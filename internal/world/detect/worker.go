package detect

import (
	"math"
	"slices"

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
	impacts  []impact
	suspects []uint32 // slots that seem to be overwritten

	// Concave pairs in a pile; see takeConcave.
	mayPostpone, inPile bool
	postponed           []broad.Pair

	// Scratch for a batch.
	others   [broad.MaxBatch]broad.Pair
	verdicts [broad.MaxBatch]uint8
	ids      [broad.MaxBatch]uint32
	slots    [2 * broad.MaxBatch]uint32
}

func newWorker(d *Detector) *worker {
	return &worker{detector: d, tester: space.Tester{Torus: d.Store.Torus()}}
}

func (k *worker) start() {
	k.writer.Start(k.detector.Contacts)
	k.findings, k.impacts, k.suspects = findings{due: k.due[:0]}, k.impacts[:0], k.suspects[:0]
}

// Take is the narrow phase for a batch of candidates. It goes through them in several short loops.
func (k *worker) Take(pairs []broad.Pair) bool {
	d := k.detector
	if d.Rules.GroupsAreMixed() { // then the index lets more through
		pairs = slices.DeleteFunc(pairs, func(p broad.Pair) bool {
			return d.Rules.Need(d.Store.Entry(p.A).Kind(), d.Store.Entry(p.B).Kind()) == rules.NeedNothing
		})
	}
	k.found, k.candidates = 0, k.candidates+len(pairs)
	discs, others := k.divide(pairs)
	k.takeDiscs(pairs[:discs])
	k.takeOthers(k.others[:others])
	total := d.found.Add(int64(k.found))
	k.notePile(total)
	return total <= int64(d.MaxContacts)
}

// divide puts the older body of each pair first. It keeps in pairs the discs that
// touch, and moves to k.others what is not two discs or needs a closer look.
// It takes no branch on a pair, which could not be predicted.
func (k *worker) divide(pairs []broad.Pair) (discs, others uint) {
	entries, far := k.detector.Store.Entries(), math.Inf(1)
	if k.tester.Wraps() { // nearer discs cannot touch across a seam
		far = min(k.tester.Size.X, k.tester.Size.Y) / 2
		far *= far
	}
	verdicts := k.verdicts[:len(pairs)] // 0 for the others, 1 for discs that are apart, and 2 for those that touch
	for i, p := range pairs {
		a, b := &entries[p.A], &entries[p.B]
		gap, reach := b.Centre().Sub(a.Centre()), a.Radius()+b.Radius()
		square := gap.Dot(gap)
		plain := bit(store.BothDiscs(a, b)) & bit(square < far) & bit(square >= geom.Tiny)
		swap := (p.A ^ p.B) & uint32(int64(b.Added()-a.Added())>>63)
		pairs[i], verdicts[i] = broad.Pair{A: p.A ^ swap, B: p.B ^ swap}, uint8(plain<<bit(square <= float64(reach*reach)))
	}
	for i, p := range pairs {
		pairs[discs], k.others[others%broad.MaxBatch] = p, p
		discs += uint(verdicts[i] >> 1)
		others += bit(verdicts[i] == 0)
	}
	return discs, others
}

// bit turns a comparison into a number. The compiler makes no branch of it.
func bit(b bool) uint {
	if b {
		return 1
	}
	return 0
}

// takeDiscs is the fast path of takeOthers for discs that touch. It reads no Body.
func (k *worker) takeDiscs(pairs []broad.Pair) {
	entries, ids, book := k.detector.Store.Entries(), k.writer.Guess(pairs, k.ids[:]), k.detector.Rules
	kinds, touches := uint32(math.MaxUint32), uint(0) // of the last pair, which the next mostly shares
	listed := uint(len(k.due))
	k.due, k.found = grow.To(k.due, len(k.due)+len(pairs)), k.found+len(pairs)
	for i, p := range pairs {
		a, b, id := &entries[p.A], &entries[p.B], ids[i]
		c := k.writer.At(id)
		if !c.Joins(p.A, p.B) {
			id = k.writer.Open(contacts.Pair{A: p.A, B: p.B, KindA: a.Kind(), KindB: b.Kind()})
			c = k.writer.At(id)
		}
		if !k.writer.Mark(id) { // it has come before, as it may across a seam
			k.found--
			continue
		}
		// These are the bits of geom.Circles.
		gap := b.Centre().Sub(a.Centre())
		distance := gap.Len()
		normal, depth := geom.Vec{X: gap.X / distance, Y: gap.Y / distance}, a.Radius()+b.Radius()-distance
		c.SetPoint(normal, a.Centre().AddScaled(normal, a.Radius()-float64(depth*0.5)), depth)
		if both := uint32(c.KindA) | uint32(c.KindB)<<16; both != kinds {
			kinds, touches = both, bit(book.Need(c.KindA, c.KindB) == rules.NeedTouches)
		}
		k.due[listed].Key, k.due[listed].ID = -c.Depth, id
		listed += touches | bit(c.State == contacts.New)
	}
	k.due = k.due[:listed]
}

// RemeasureSimple is the fast path of Remeasure for bodies that are [store.Store.Simple], in a step with no bounce.
func (d *Detector) RemeasureSimple(id uint32) bool {
	c, k := d.Contacts.At(id), d.serial
	a, b, m := d.Store.Entry(c.A), d.Store.Entry(c.B), &k.result.Manifold
	if !store.BothDiscs(a, b) || k.tester.Wraps() {
		return d.Remeasure(id)
	}
	touching := geom.Circles(a.Centre(), a.Radius(), b.Centre(), b.Radius(), m)
	if touching {
		c.SetPoint(m.Normal, m.Points[0], m.Depth)
	}
	return touching
}

// takeOthers tests pairs of any shapes, the older body first, and records those that touch.
func (k *worker) takeOthers(pairs []broad.Pair) {
	s, book, ids := k.detector.Store, k.detector.Rules, k.writer.Guess(pairs, k.ids[:])
	if s.Large() {
		for i, p := range pairs {
			k.slots[2*i], k.slots[2*i+1] = p.A, p.B
		}
		s.LoadPoses(k.slots[:2*len(pairs)])
	}
	for i, p := range pairs {
		a, b := s.Entry(p.A), s.Entry(p.B)
		if !a.Holds(s, p.A) || !b.Holds(s, p.B) {
			k.suspects = append(k.suspects, p.A, p.B)
			continue
		}
		pair, need := contacts.Pair{A: p.A, B: p.B, KindA: a.Kind(), KindB: b.Kind()}, book.Need(a.Kind(), b.Kind())
		if (need != rules.NeedTouches || k.inPile) && k.takeConcave(ids[i], pair, need, a.Body(), b.Body()) || !k.measure(a.Body(), b.Body()) {
			continue
		}
		if id, c := k.writer.Record(ids[i], pair, &k.result); c != nil {
			k.found++
			if need == rules.NeedTouches || c.State == contacts.New {
				k.list(id, c)
			}
		}
	}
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
