package level

import (
	"fmt"
	"iter"
	"reflect"
	"strconv"
	"strings"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level/internal/fill"
	"github.com/carom/carom/collide/level/internal/model"
)

// Properties are Tiled's custom properties, or LDtk's fields. Names match as in
// [ByClass]: letter case, spaces, - and _ do not count. The zero value has none.
type Properties struct{ list *model.Properties }

// Lookup returns the text of a property, and reports whether it is there and not
// null. The text of a reference is its target's ID. A list, a class and a point
// have no text; read those with [Properties.Fill].
func (p Properties) Lookup(name string) (text string, ok bool) {
	found := p.list.Find(model.Fold(name))
	if found == nil || found.Type == model.Null {
		return "", false
	}
	return found.Text, true
}

// Bool reports whether a property is there and true.
func (p Properties) Bool(name string) bool {
	text, _ := p.Lookup(name)
	on, _ := strconv.ParseBool(strings.TrimSpace(text))
	return on
}

// Float returns a property as a number, and 0 if it is missing or is not one.
func (p Properties) Float(name string) float64 {
	text, _ := p.Lookup(name)
	x, _ := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return x
}

// All yields the name and the text of each property: the item's own, then those that it inherits.
func (p Properties) All() iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		for property := range p.list.All() {
			if !yield(property.Name, property.Text) {
				return
			}
		}
	}
}

// Fill sets the fields of the struct that v points to, as [Level.AddTo] does for
// an object. It leaves references to objects nil. After an error, some fields may be set.
func (p Properties) Fill(v any) error {
	target := reflect.ValueOf(v)
	if target.Kind() != reflect.Pointer || target.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("level: Fill needs a pointer to a struct, not %T or nil", v)
	}
	filler := fill.Filler{Object: reflect.TypeFor[collide.Object]()}
	if err := filler.Struct(target.Elem(), p.list); err != nil {
		return fmt.Errorf("level: %w", err)
	}
	return nil
}
