package fields

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A doubt is a field that needs a tag. Following it might roll back a texture, and not following it might lose state.
type doubt struct {
	path      string // of field names
	typ       reflect.Type
	badTag    string
	byContent bool // it is a Followed interface, which needs a tag only if what it holds does
}

// maxDoubts bounds those of one type, whose paths can grow exponentially with its depth.
const maxDoubts = 256

// addDoubts adds the doubts about a field to those about the value that holds it.
func addDoubts(to []doubt, field string, doubts []doubt) []doubt {
	for _, d := range doubts[:min(len(doubts), maxDoubts-len(to))] {
		d.path = strings.Trim(field+"."+d.path, ".")
		to = append(to, d)
	}
	return to
}

func (p *Plan) needsTags() bool {
	return slices.ContainsFunc(p.doubts, func(d doubt) bool { return !d.byContent })
}

// explain names the fields that need a tag. held is the type that made a Followed interface need one, or nil.
func (p *Plan) explain(held reflect.Type) error {
	var list strings.Builder
	for _, d := range p.doubts {
		switch {
		case d.badTag != "":
			fmt.Fprintf(&list, "\t%s, whose tag %q is unknown\n", d.path, d.badTag)
		case !d.byContent:
			fmt.Fprintf(&list, "\t%s (%v)\n", d.path, d.typ)
		case held != nil:
			fmt.Fprintf(&list, "\t%s (%v), if that is where it holds a %v\n", d.path, d.typ, held)
		}
	}
	return errors.New("it is not clear whether these fields lead to state:\n" + list.String() + "tag each, or a field above it, " +
		"`carom:\"deep\"` to save what it points to, `carom:\"ref\"` to save only the pointer, or `carom:\"-\"` to leave it alone")
}
