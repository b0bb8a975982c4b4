package collide

import (
	"github.com/carom/carom/internal/base/digest"
	"github.com/carom/carom/internal/world/contacts"
)

// Checksum returns a hash of all that [World.AppendState] would write, which
// leaves out the game's own fields. Peers that are in step have the same
// checksum on every target, as long as they run the same release of Carom.
//
// It is cheap enough for every frame, as it hashes again only the bodies that have
// changed. It finds accidents, and is no defence against a peer that cheats.
func (w *World) Checksum() uint64 {
	w.checkMade()
	s := &w.store
	id := func(slot uint32) digest.Digest { return digest.Digest(s.Entry(slot).Added()) }
	sum := w.contacts.Digest(id)
	for pair, early := range w.early {
		sum += contacts.Digest(id(pair.A), id(pair.B), &early.touch).Uint(uint64(early.begins)).Member()
	}
	for slot := range s.Needed() {
		sum += s.DigestRemoved(slot, w.removedBody(slot))
	}
	return uint64(s.Digest().Uint(uint64(sum)).Member())
}
