package fill

import (
	"reflect"
	"slices"
	"sync"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/internal/types/ancestry"
)

// A field is an exported field of a struct, or of a struct embedded in it.
type field struct {
	name   string
	index  []int
	tagged bool
}

// outranks reports whether f takes a property that fits both. A tag comes first,
// and then the field that Go's selector would choose.
func (f field) outranks(rival field) bool {
	if f.tagged != rival.tagged {
		return f.tagged
	}
	return len(f.index) < len(rival.index)
}

// A layout has the fields of a struct type.
type layout struct {
	byName map[string][]field // by folded name; equal rivals are all filled
	names  []string           // its keys, in the order of the fields
	items  []field            // those of the item's type
}

type layoutKey struct{ of, item reflect.Type }

var layouts sync.Map // layoutKey to *layout

func layoutOf(t, item reflect.Type) *layout {
	known, ok := layouts.Load(layoutKey{t, item})
	if !ok {
		l := &layout{byName: map[string][]field{}}
		l.search(nil, item, t)
		known, _ = layouts.LoadOrStore(layoutKey{t, item}, l)
	}
	return known.(*layout)
}

// search adds the fields of the last struct of a chain, in which each embeds the next.
func (l *layout) search(index []int, item reflect.Type, chain ...reflect.Type) {
	for declared := range chain[len(chain)-1].Fields() {
		tag := declared.Tag.Get("level")
		f := field{declared.Name, slices.Concat(index, declared.Index), tag != ""}
		inner := ancestry.Base(declared.Type)
		switch {
		case tag == "-":
		case declared.Type == item && declared.IsExported():
			l.items = append(l.items, f)
		case declared.Anonymous && inner.Kind() == reflect.Struct:
			if !slices.Contains(chain, inner) {
				l.search(f.index, item, append(slices.Clip(chain), inner)...)
			}
		case declared.IsExported() && f.tagged:
			l.add(model.Fold(tag), f)
		case declared.IsExported():
			l.add(model.Fold(f.name), f)
		}
	}
}

func (l *layout) add(name string, f field) {
	rivals := l.byName[name]
	if rivals == nil {
		l.names = append(l.names, name)
	}
	switch {
	case len(rivals) == 0 || f.outranks(rivals[0]):
		l.byName[name] = []field{f}
	case !rivals[0].outranks(f):
		l.byName[name] = append(rivals, f)
	}
}

// in returns the field within a struct, and makes the embedded structs on the way
// that are nil. It reports false if one of those is private.
func (f field) in(v reflect.Value) (reflect.Value, bool) {
	for _, i := range f.index {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			if !v.CanSet() {
				return v, false
			}
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	return v, true
}
