package collide

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/world/broad"
)

// maxKinds bounds the types of object in one world, whose rules grow as its square.
const maxKinds = 1024

// A kind is what a world keeps for one concrete type of object.
type kind struct {
	goType reflect.Type  // the pointer
	word   ancestry.Word // its half of an interface value
	typ    *meta.Type
	unfit  error // why it cannot be an object
	index  uint16
	rules  []*pairRules // by the other kind's index
	pool   freer

	bucket  []slots.Ref // in the order of adding; some have been removed since
	live    int
	wasSeen bool  // in an Add
	group   uint8 // in the broad phase; shared only past broad.Groups types

	// What the current Step does with each other kind. A handler may change the
	// rules, but which pairs are searched for is settled when a Step starts.
	needs [maxKinds]need
}

func (w *World) kindFor(t reflect.Type) *kind {
	if k := w.kindOf[t]; k != nil {
		return k
	}
	w.checkMade()
	k := &kind{goType: t, word: ancestry.TypeWord(t), typ: meta.Of(reflect.Zero(t).Interface()), index: uint16(len(w.kinds))}
	switch body := reflect.TypeFor[Body](); {
	case t.Kind() != reflect.Pointer || !ancestry.IsA(t.Elem(), body):
		k.unfit = errors.New("it is not a pointer to a struct that embeds collide.Body")
	case ancestry.EmbedsTwice(t.Elem(), body):
		k.unfit = errors.New("it embeds two Bodys; embed one, and keep a second object in a named field")
	case len(w.kinds) == maxKinds:
		k.unfit = fmt.Errorf("a world holds at most %d types of object", maxKinds)
	default:
		w.kinds = append(w.kinds, k)
	}
	w.kindOf[t] = k
	return k
}

func (w *World) join(k *kind, ref slots.Ref) {
	if !k.wasSeen {
		k.wasSeen, k.group = true, uint8(len(w.buckets)%broad.Groups)
		w.buckets = append(w.buckets, k)
	}
	k.bucket = grow.Append(k.bucket, ref)
	k.live++
}

func (w *World) part(k *kind) {
	k.live--
	w.compact(k)
}

// compact clears the removed out of a bucket once they are the greater part of it.
func (w *World) compact(k *kind) {
	switch {
	case len(k.bucket) <= 2*k.live:
	case w.listing > 0:
		w.compactionOwed = true
	default:
		k.bucket = slices.DeleteFunc(k.bucket, func(ref slots.Ref) bool { return !w.slots.Live(ref) })
	}
}

// loosenAll makes the next Step look at every object of a kind.
func (w *World) loosenAll(k *kind) {
	for _, ref := range k.bucket {
		if w.slots.Live(ref) {
			w.loosen(ref.Index)
		}
	}
}
