package store

import (
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// Two stores with the same content may be at different epochs, since those count
// all that a store has ever done. A checksum or a saved state must not show that, so
// it has moments in their place. The moment of an epoch is the number of earlier
// epochs in which some path has motion, which keeps the order of all that matters.

// moments lists the epochs that some path has motion in, from the earliest.
type moments []uint64

// moments returns the list for the store as it is, in the memory of list.
func (s *Store) moments(list moments) moments {
	list = list[:0]
	note := func(epoch uint64) {
		if len(list) == 0 || list[len(list)-1] != epoch {
			list = append(list, epoch)
		}
	}
	for i := range s.paths {
		if p := &s.paths[i]; s.hasMotion(p) {
			note(p.epoch)
			for _, c := range s.checkpoints(p) {
				note(c.epoch)
			}
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// of returns the moment of an epoch.
func (m moments) of(epoch uint64) uint64 {
	i, _ := slices.BinarySearch(m, epoch)
	return uint64(i)
}

// hasMotion reports whether a path belongs to a tracked body, and has recorded any motion.
func (s *Store) hasMotion(p *path) bool {
	b := s.entries[p.slot].body
	return b != nil && b.flags&isTracked != 0 && !s.isStill(p, s.ownPose(b).Pos)
}

// isStill reports whether a path that leads to a position has recorded nothing.
func (s *Store) isStill(p *path, end geom.Vec) bool {
	return p.from == end && p.turn == 0 && len(s.checkpoints(p)) == 0
}

// motion returns the path of a slot if it has any motion, and otherwise nil.
func (s *Store) motion(slot uint32) *path {
	if p := s.findPath(slot); p != nil && s.hasMotion(p) {
		return p
	}
	return nil
}
