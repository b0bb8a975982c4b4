package model

import (
	"cmp"
	"encoding/hex"
	"image/color"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// Properties are named values, on top of those that they inherit. Many objects
// share their template's, tile's or class's, which are never copied. nil is none.
type Properties struct {
	own       []Property
	byKey     map[string]*Property // only if there are many
	inherited *Properties
}

// A Property is a named value.
type Property struct {
	Name string
	key  string // the folded name
	Value
}

// A Value is the value of a property, of a member of one, or of an element of a list.
type Value struct {
	Type     Type
	Text     string      // of any type but List and Record; for a Reference, the ID
	Elements []Value     // of a List
	Members  *Properties // of a Record
}

// A Type is a type of value.
type Type uint8

// The types of values.
const (
	Null Type = iota
	String
	Number
	Untyped // a number whose file does not say what it is, so it may be an ID
	Bool
	Enum // one name, or several with commas between them
	Reference
	List
	Record
)

// NewProperties takes a list of properties over.
func NewProperties(list []Property) *Properties {
	if len(list) == 0 {
		return nil
	}
	p := &Properties{own: list}
	for i := range list {
		list[i].key = Fold(list[i].Name)
	}
	if len(list) > 16 {
		p.byKey = make(map[string]*Property, len(list))
		for i := range slices.Backward(list) { // the first of a name wins
			p.byKey[list[i].key] = &list[i]
		}
	}
	return p
}

// Over returns p on top of inherited.
func (p *Properties) Over(inherited *Properties) *Properties {
	if p == nil || inherited == nil {
		return cmp.Or(p, inherited)
	}
	return &Properties{p.own, p.byKey, p.inherited.Over(inherited)}
}

// All yields the own properties in file order, and then those inherited that they do not override.
func (p *Properties) All() iter.Seq[*Property] {
	return func(yield func(*Property) bool) {
		seen := map[string]bool{}
		for level := p; level != nil; level = level.inherited {
			for i := range level.own {
				property := &level.own[i]
				if !seen[property.Name] && !yield(property) {
					return
				}
				seen[property.Name] = true
			}
		}
	}
}

// Find returns the first property of a folded name, or nil.
func (p *Properties) Find(key string) *Property {
	for ; p != nil; p = p.inherited {
		if found := p.byKey[key]; found != nil {
			return found
		}
		for i := 0; i < len(p.own) && p.byKey == nil; i++ {
			if p.own[i].key == key {
				return &p.own[i]
			}
		}
	}
	return nil
}

// Fold drops what does not count when names are matched: letter case, spaces, - and _.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// ParseColor reads #RRGGBB or #AARRGGBB. The # may be left out.
func ParseColor(text string) (color.NRGBA, bool) {
	b, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	switch {
	case err == nil && len(b) == 3:
		return color.NRGBA{R: b[0], G: b[1], B: b[2], A: 255}, true
	case err == nil && len(b) == 4:
		return color.NRGBA{R: b[1], G: b[2], B: b[3], A: b[0]}, true
	}
	return color.NRGBA{}, false
}
