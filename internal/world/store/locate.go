package store

import (
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/types/ancestry"
)

// This file is the fast path for a game that tests all pairs in a loop of its
// own, where nearly all are far apart. It finds an object's Body by an offset,
// since calling a method for it needs a deferred recover for nil parents.

// places is an open hash table of where each Go type holds its Body. An entry is
// the type's word, shifted left, over an offset of 16 bits. It has a fixed size
// and one word an entry, so that a look-up is one load.
var places struct {
	entries [4096]atomic.Uint64

	mu   sync.Mutex // held to write
	used int
}

// noOffset stands for a Body that lies behind a pointer, or too far into its object.
const noOffset = 1<<16 - 1

// findPlace returns a type's offset and entry. If it has none, it returns more
// than noOffset, and the empty entry where it belongs.
func findPlace(typ uintptr) (offset uint64, index uintptr) {
	for i := typ / 64; ; i++ { // Types lie side by side in memory, so this spreads them well.
		entry := places.entries[i%uintptr(len(places.entries))].Load()
		offset = entry ^ uint64(typ)<<16
		if offset <= noOffset || entry == 0 {
			return offset, i
		}
	}
}

// Locate notes that b is the state of the Body, of the type outer, that an
// object embeds. From then on ClearlyApart knows the objects of that Go type.
func Locate(object any, outer reflect.Type, b *Body) {
	typ, data := ancestry.Split(object)
	if known, _ := findPlace(typ); known <= noOffset {
		return
	}
	places.mu.Lock()
	defer places.mu.Unlock()
	known, i := findPlace(typ)
	if known <= noOffset || 2*places.used >= len(places.entries) {
		return
	}
	goType, offset := reflect.TypeOf(object), uintptr(unsafe.Pointer(b))-uintptr(data)
	_, fixed := ancestry.EmbeddedView(goType, reflect.PointerTo(outer)).Offset()
	if !fixed || offset >= goType.Elem().Size() { // An embedded interface can lead to another object's Body.
		offset = noOffset
	}
	places.entries[i%uintptr(len(places.entries))].Store(uint64(typ)<<16 | uint64(min(offset, noOffset)))
	places.used++
}

// ClearlyApart reports that two objects, which need not be in s, are too far
// apart to touch in its space, and that a full test would have nothing to note
// about them or to report. False means only that it cannot tell.
func (s *Store) ClearlyApart(first, second any) bool {
	typeA, dataA := ancestry.Split(first)
	typeB, dataB := ancestry.Split(second)
	offsetA, _ := findPlace(typeA)
	offsetB, _ := findPlace(typeB)
	if offsetA >= noOffset || offsetB >= noOffset || dataA == nil || dataB == nil {
		return false
	}
	a, b := (*Body)(unsafe.Add(dataA, offsetA)), (*Body)(unsafe.Add(dataB, offsetB))
	if (a.flags|b.flags)&(hasFault|inFamily) != 0 {
		return false
	}
	if !a.knownAs(typeA, dataA) {
		return false
	}
	if !b.knownAs(typeB, dataB) {
		return false
	}
	if radiusA, round := narrow.CircleRadius(a.at.Shape); round && !s.tester.Wraps() {
		if radiusB, round := narrow.CircleRadius(b.at.Shape); round {
			d, reach := b.at.Pos.Sub(a.at.Pos), radiusA+radiusB
			return d.Dot(d) > float64(reach*reach) // the exact test of two circles
		}
	}
	return s.tester.OutOfReach(&a.at, &b.at)
}

// knownAs reports whether b is no copy, and has nothing to learn from being given as that object.
func (b *Body) knownAs(typ uintptr, data unsafe.Pointer) bool {
	if s := b.store; s != nil {
		return int(b.slot) < len(s.entries) && s.entries[b.slot].body == b
	}
	knownType, knownData := ancestry.Split(b.object)
	return knownType == typ && knownData == data
}
