package rules

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/routing"
)

// MaxKinds bounds the types of object in one world, so that an index fits in 16 bits.
const MaxKinds = 1 << 15

// A Kind is one concrete type of object: a Go type, or a defined one.
type Kind struct {
	GoType reflect.Type // the pointer
	Type   *meta.Type
	Index  uint16
}

// String names the kind as a rule's messages do.
func (k *Kind) String() string {
	if routing.IsDefined(k.Type) {
		return k.Type.Name()
	}
	return k.GoType.String()
}

// KindOf returns the kind of an object, by its Go type and its tag as it is now,
// or why it cannot be an object.
func (b *Book) KindOf(object any) (*Kind, error) {
	t, goType := meta.Of(object), reflect.TypeOf(object)
	if k := b.kindOf[t]; k != nil && k.GoType == goType {
		return k, nil
	}
	switch {
	case goType.Kind() != reflect.Pointer || !ancestry.IsA(goType.Elem(), b.body):
		return nil, errors.New("it is not a pointer to a struct that embeds collide.Body")
	case ancestry.EmbedsTwice(goType.Elem(), b.body):
		return nil, errors.New("it embeds two Bodys; embed one, and keep a second object in a named field")
	case len(b.kinds) == MaxKinds:
		return nil, fmt.Errorf("a world holds at most %d types of object", MaxKinds)
	}
	k := &Kind{GoType: goType, Type: t, Index: uint16(len(b.kinds))}
	b.kinds, b.kindOf[t] = append(b.kinds, k), k
	b.groups.admit()
	b.checked = 0 // It has no class yet.
	return k, nil
}

// Kind returns the kind with an index.
func (b *Book) Kind(index uint16) *Kind { return b.kinds[index] }

// A pairKey holds the indexes of two kinds or of two classes, in order.
type pairKey uint32

func keyOf(first, second uint16) pairKey { return pairKey(first)<<16 | pairKey(second) }

func (k pairKey) split() (first, second uint16) { return uint16(k >> 16), uint16(k) }

// slot places a key in a table of 256. No two pairs of the first 16 indexes share a slot.
func (k pairKey) slot() uint8 { return uint8(k>>12 + k) }
