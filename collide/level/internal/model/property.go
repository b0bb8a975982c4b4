package model

import (
	"encoding/hex"
	"image/color"
	"iter"
	"strings"
	"unicode"
)

// Properties are named values, on top of those that they inherit. Many objects
// share their template's or tile's, which are never copied. nil is none.
type Properties struct {
	Own       []Property
	Inherited *Properties
}

// A Property is a named value.
type Property struct {
	Name string
	Value
}

// A Value is the value of a property, of a member of one, or of an element of a list.
type Value struct {
	Type     Type
	Text     string     // of any type but List and Record; for a Reference, the ID
	Elements []Value    // of a List
	Members  []Property // of a Record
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

// Over returns own on top of inherited.
func Over(own []Property, inherited *Properties) *Properties {
	if len(own) == 0 {
		return inherited
	}
	return &Properties{own, inherited}
}

// All yields the own properties in file order, and then those inherited that they do not override.
func (p *Properties) All() iter.Seq[*Property] {
	return func(yield func(*Property) bool) {
		seen := map[string]bool{}
		for level := p; level != nil; level = level.Inherited {
			for i := range level.Own {
				property := &level.Own[i]
				if !seen[property.Name] && !yield(property) {
					return
				}
				seen[property.Name] = true
			}
		}
	}
}

// Find returns the first property whose name matches, or nil.
func (p *Properties) Find(name string) *Property {
	name = Fold(name)
	for ; p != nil; p = p.Inherited {
		for i := range p.Own {
			if Fold(p.Own[i].Name) == name {
				return &p.Own[i]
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
