package collide

import (
	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/world/space"
)

// An entry is the world's own record of an object. The game cannot reach it,
// so it stays right whatever is done to the Body.
type entry struct {
	body  *Body         // nil once removed
	data  ancestry.Word // of the outermost object; its kind has the other half
	added uint64        // its number among all the world's adds
	stamp uint16
	tick  uint16 // of the last step that examined it
	kind  uint16
	group uint8 // its kind's
	flags entryFlags
}

type entryFlags uint8

const (
	// The slot is on the list of that name in changes. These flags outlive a
	// removal, as the place on the list does.
	isLoose entryFlags = 1 << iota
	isIndexed
	isTraveller

	isStepped // it has been through a Step, so it may have contacts
	isSpawned
	isForeign // its shape runs the game's code

	onLists = isLoose | isIndexed | isTraveller
	isMoved = isLoose | isIndexed
)

// object returns the outermost object of a slot, removed or not.
func (w *World) object(slot uint32) any { return w.objectOf(slot, w.kinds[w.entries[slot].kind]) }

func (w *World) objectOf(slot uint32, k *kind) any {
	return ancestry.Words{Type: k.word, Data: w.entries[slot].data}.Any()
}

// intact returns the Body of a slot, and nil if it is removed or overwritten.
func (w *World) intact(slot uint32) *Body {
	if e := &w.entries[slot]; e.holds(w, slot) {
		return e.body
	}
	return nil
}

func (e *entry) holds(w *World, slot uint32) bool {
	b := e.body
	return b != nil && b.world == w && b.slot == slot && b.stamp == e.stamp
}

// changes lists what has happened to bodies since the last Step. A slot is on
// each list at most once, so nothing piles up in a game that never steps.
type changes struct {
	loose      []uint32   // changed since the index last saw them
	indexed    []uint32   // changed, and since put in the index for a query
	travellers []uint32   // swept and moved
	origins    []geom.Vec // by slot, where each traveller set out
}

func (w *World) loosen(slot uint32) {
	if w.entries[slot].flags&isLoose == 0 {
		w.enlist(&w.loose, slot, isLoose)
	}
}

func (w *World) enlist(list *[]uint32, slot uint32, flag entryFlags) {
	if e := &w.entries[slot]; e.flags&flag == 0 {
		e.flags |= flag
		*list = grow.Append(*list, slot)
	}
}

// path returns the line that a body in the world has travelled since the last Step.
func (w *World) path(slot uint32) space.Path {
	e := &w.entries[slot]
	if e.flags&isTraveller != 0 && e.body.swept() {
		return space.Path{From: w.origins[slot], To: e.body.at.Pos}
	}
	return space.Path{From: e.body.at.Pos, To: e.body.at.Pos}
}

func (w *World) setOrigin(slot uint32, from geom.Vec) {
	w.enlist(&w.travellers, slot, isTraveller)
	w.origins = grow.To(w.origins, len(w.entries))
	w.origins[slot] = from
}

// endPath makes a body's path start where it stands.
func (w *World) endPath(slot uint32) {
	if e := &w.entries[slot]; e.flags&isTraveller != 0 {
		w.origins[slot] = e.body.at.Pos
	}
}

// endPaths starts every path anew. The travellers count as moved once more,
// because their boxes and contacts describe the paths and not where they stand.
func (w *World) endPaths() {
	for _, slot := range w.travellers {
		w.entries[slot].flags &^= isTraveller
		w.loosen(slot)
	}
	w.travellers = w.travellers[:0]
}
