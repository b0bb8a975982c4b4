package rules

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/world/broad"
)

// maxKinds bounds the types of object in one world, whose rules grow as its square.
const maxKinds = 1024

// A Kind is one concrete type of object.
type Kind struct {
	GoType reflect.Type // the pointer
	Type   *meta.Type
	Unfit  error // why it cannot be an object
	Index  uint16

	pairs []*Pair // by the other kind's index

	// What the current Step does with each other kind. A handler may change the
	// rules, but which pairs are searched for is settled when a Step starts.
	needs [maxKinds]Need
}

// KindFor returns the kind of the objects of a Go type.
func (b *Book) KindFor(t reflect.Type) *Kind {
	if k := b.kindOf[t]; k != nil {
		return k
	}
	k := &Kind{GoType: t, Type: meta.Of(reflect.Zero(t).Interface()), Index: uint16(len(b.kinds))}
	switch {
	case t.Kind() != reflect.Pointer || !ancestry.IsA(t.Elem(), b.body):
		k.Unfit = errors.New("it is not a pointer to a struct that embeds collide.Body")
	case ancestry.EmbedsTwice(t.Elem(), b.body):
		k.Unfit = errors.New("it embeds two Bodys; embed one, and keep a second object in a named field")
	case len(b.kinds) == maxKinds:
		k.Unfit = fmt.Errorf("a world holds at most %d types of object", maxKinds)
	default:
		b.kinds = append(b.kinds, k)
	}
	b.kindOf[t] = k
	return k
}

// Kind returns the kind with an index.
func (b *Book) Kind(index uint16) *Kind { return b.kinds[index] }

// Group returns the group of a kind in the broad phase.
func (b *Book) Group(kind uint16) uint8 { return uint8(kind % broad.Groups) }
