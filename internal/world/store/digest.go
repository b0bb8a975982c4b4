package store

import (
	"github.com/carom/carom/internal/base/digest"
	"github.com/carom/carom/internal/base/scratch"
	"github.com/carom/carom/internal/geometry/narrow"
)

var momentLists scratch.Pool[moments]

// Digest returns the hash of what [Store.State] would hold, but for the removed objects.
func (s *Store) Digest() digest.Digest {
	loan := momentLists.Borrow()
	defer loan.Release()
	loan.Value = s.moments(loan.Value)
	times := loan.Value

	size := s.Torus().Size
	d := digest.Of(s.adds).Pair(size.X, size.Y).Uint(times.of(s.frame)).Uint(times.of(s.epoch))
	for _, l := range s.listings {
		d = d.Uint(uint64(l.digest))
		if !l.vacant {
			d = d.Uint(uint64(s.digestBucket(&s.byKind[l.kind], times)))
		} else {
			d = d.Uint(0)
		}
	}
	return d
}

// digestBucket returns the hash of a bucket's objects, which is 0 if it has none.
func (s *Store) digestBucket(objects *bucket, times moments) (sum digest.Digest) {
	for _, ref := range objects.refs {
		if !s.slots.Live(ref) {
			continue
		}
		e := &s.entries[ref.Index]
		d := digest.Of(e.added)
		if e.Holds(s, ref.Index) {
			d = e.body.digest(d)
			if len(times) > 0 || e.body.flags&inFamily != 0 {
				d = s.digestMotion(d, e.body, times)
			}
		}
		sum += d.Member()
	}
	return sum
}

// DigestRemoved returns the hash of a removed object that is owed an end, given its slot and its Body.
func (s *Store) DigestRemoved(slot uint32, b *Body) digest.Digest {
	e := &s.entries[slot]
	return b.digest(digest.Of(e.added).Text(s.byKind[e.kind].name))
}

// digest adds to d what a body holds whether it is in a store or not.
func (b *Body) digest(d digest.Digest) digest.Digest {
	shape := b.at.Shape
	if shape == nil {
		shape = narrow.Point
	}
	return d.Uint(uint64(b.flags&(isDisabled|isSwept|wasRedirected))).Uint(uint64(b.filter.Layers)<<32|uint64(b.filter.Excludes)).
		Pair(b.at.Pos.X, b.at.Pos.Y).Float(b.at.Angle).Uint(uint64(narrow.Digest(shape)))
}

// digestMotion adds to d a body's parent, its path, and how much motion it has met.
func (s *Store) digestMotion(d digest.Digest, b *Body, times moments) digest.Digest {
	d = d.Uint(times.of(max(b.seen, s.frame)))
	if m := s.child(b.slot); m != nil {
		d = d.Uint(s.entries[m.parent.slot()].added).Pair(m.local.Pos.X, m.local.Pos.Y).Float(m.local.Angle).Uint(times.of(m.since))
	}
	if p := s.motion(b.slot); p != nil {
		d = d.Pair(p.from.X, p.from.Y).Float(p.turn).Uint(times.of(p.epoch))
		for _, c := range s.checkpoints(p) {
			d = d.Pair(c.moved.X, c.moved.Y).Float(c.turn).Uint(times.of(c.epoch))
		}
	}
	return d
}
