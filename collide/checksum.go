package collide

import "github.com/carom/carom/internal/base/digest"

// Checksum returns a hash of all that [World.AppendState] would write, which
// leaves out the game's own fields. Peers that are in step have the same
// checksum on every target, as long as they run the same release of Carom.
//
// It is cheap enough for every frame, as it hashes again only the bodies that have
// changed. It finds accidents, and is no defence against a peer that cheats.
func (w *World) Checksum() uint64 {
	w.checkMade()
	s := &w.store
	ofContacts := w.contacts.Digest(func(slot uint32) digest.Digest {
		if e := s.Entry(slot); e.Body() != nil {
			return digest.Digest(e.Added())
		}
		return s.DigestBody(slot, w.removedBody(slot))
	})
	return uint64(s.Digest().Uint(uint64(ofContacts)).Member())
}
