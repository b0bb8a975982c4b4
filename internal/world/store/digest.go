package store

import (
	"sync"

	"github.com/carom/carom/internal/base/digest"
	"github.com/carom/carom/internal/geometry/narrow"
)

// digests keeps the hash of each body, for as long as its revision holds.
type digests struct {
	mu      sync.Mutex
	revised []uint64
	bySlot  []digest.Digest
	sum     digest.Digest
	moments moments // scratch
}

// Digest returns the hash of what [Store.State] would hold, but for the removed
// objects. It may run beside queries and itself.
func (s *Store) Digest() digest.Digest {
	s.digests.mu.Lock()
	defer s.digests.mu.Unlock()
	size := s.Torus().Size
	d := digest.Of(s.adds).Pair(size.X, size.Y)
	for i := range s.listings {
		d = d.Uint(uint64(s.listings[i].digest))
	}
	return d.Uint(uint64(s.digestBodies())).Uint(uint64(s.digestJournal()))
}

// digestBodies returns the hash of the bodies as they stand.
func (s *Store) digestBodies() digest.Digest {
	kept := &s.digests
	changed := s.changedSince(kept.revised)
	kept.revised, kept.bySlot = extend(kept.revised, len(s.entries)), extend(kept.bySlot, len(s.entries))
	for _, slot := range changed {
		var d digest.Digest
		if b := s.Intact(slot); b != nil {
			d = s.digestBody(slot, b)
		}
		if m := s.child(slot); m != nil {
			d = d.Uint(s.entries[m.parent.slot()].added).Pair(m.local.Pos.X, m.local.Pos.Y).Float(m.local.Angle).Member()
		}
		if st := s.stance(slot); st != nil {
			d = d.Uint(st.Ground).Pair(st.Pose.Pos.X, st.Pose.Pos.Y).Float(st.Pose.Angle).Member()
		}
		kept.sum += d - kept.bySlot[slot]
		kept.bySlot[slot], kept.revised[slot] = d, s.revised[slot]
	}
	return kept.sum
}

// digestBody returns the hash of the object in a slot, removed or not, given its Body.
func (s *Store) digestBody(slot uint32, b *Body) digest.Digest {
	e, shape := &s.entries[slot], b.at.Shape
	if shape == nil {
		shape = narrow.Point
	}
	d := s.byKind[e.kind].digest.Uint(e.added).Uint(uint64(b.flags & (isDisabled | isSwept | wasRedirected)))
	d = d.Uint(uint64(b.filter.Layers)<<32 | uint64(b.filter.Excludes))
	return d.Pair(b.at.Pos.X, b.at.Pos.Y).Float(b.at.Angle).Uint(uint64(narrow.Digest(shape))).Member()
}

// DigestRemoved is digestBody for an object that has been removed.
func (s *Store) DigestRemoved(slot uint32, b *Body) digest.Digest {
	d := s.digestBody(slot, b)
	if parent, ok := s.lastParents[slot]; ok {
		d = d.Uint(s.entries[parent].added).Member()
	}
	return d
}

// digestJournal returns the hash of the motion since the last Step, and of who has met how much of it.
func (s *Store) digestJournal() digest.Digest {
	s.digests.moments = s.moments(s.digests.moments)
	times := s.digests.moments
	if len(times) == 0 {
		return 0 // every moment is 0
	}
	sum := digest.Of(times.of(s.frame)).Uint(times.of(s.epoch)).Member()
	for slot := range uint32(len(s.entries)) {
		if b := s.Intact(slot); b != nil {
			sum += s.digestMotion(b, times).Member()
		}
	}
	return sum
}

func (s *Store) digestMotion(b *Body, times moments) digest.Digest {
	d := digest.Of(b.id).Uint(times.of(max(b.seen, s.frame)))
	if m := s.child(b.slot); m != nil {
		d = d.Uint(times.of(m.since))
	}
	if p := s.motion(b.slot); p != nil {
		d = d.Pair(p.from.X, p.from.Y).Float(p.turn).Uint(times.of(p.epoch))
		for _, c := range s.checkpoints(p) {
			d = d.Pair(c.moved.X, c.moved.Y).Float(c.turn).Uint(times.of(c.epoch))
		}
	}
	return d
}
