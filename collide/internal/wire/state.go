// Package wire writes and reads the bytes of a world's state.
//
// docs/state-format.md describes them. Every later release must read what any
// earlier one wrote, so a change to what is written needs a new [Version], and
// the old version keeps its reader and its golden file.
package wire

import (
	"cmp"
	"fmt"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// A State is all that the format holds. A record's Shape is nil if it is, or holds, a custom one.
type State struct {
	store.State
	Contacts []Contact // by rising A, then B
	Early    []Contact // likewise, the meetings that Collide has begun; since version 2
}

// A Contact is a pair that is owed an end, and how it last touched.
type Contact struct {
	A, B int // the indexes of the older and the newer record
	geom.Touch
	Begins int // of an early meeting, how many have run
}

// Compare orders contacts as a state lists them.
func (c Contact) Compare(d Contact) int { return cmp.Or(c.A-d.A, c.B-d.B) }

// MaxBegins is the most begins that an early meeting counts.
const MaxBegins = 1 << 10

const (
	// maxID keeps IDs exact as float64s, with as many again to spare. It bounds moments too.
	maxID    = 1 << 52
	maxTypes = 1 << 16
)

// The bits of a record's flags.
const (
	isRemoved = 1 << iota
	isDisabled
	isSwept
	wasRedirected
	hasParent
	hasMotion
	hasStance // since version 2
)

// Append appends a state to b. It refuses one that Read would.
func Append(b []byte, st *State) ([]byte, error) {
	w := stateWriter{writer: writer{appendHeader(b)}}
	w.state(st)
	whole := appendTrailer(w.data, len(b))
	if _, err := parse(whole[len(b)+headerSize:len(whole)-trailerSize], Version, st.Torus); err != nil {
		return b, err
	}
	return whole, nil
}

// Read returns the state in data, which must be of a world in the given space.
// The caller has yet to give it its custom shapes, and then to check its shapes.
func Read(data []byte, torus space.Torus) (*State, error) {
	body, version, err := unframe(data)
	if err != nil {
		return nil, err
	}
	r, err := parse(body, version, torus)
	if err == nil {
		err = r.shapes.build(r.shapeOf)
	}
	if err != nil {
		return nil, err
	}
	for i, shape := range r.shapeOf {
		r.Records[i].Shape = r.shapes.built[shape]
	}
	return &r.State, nil
}

func describeSpace(t space.Torus) string {
	if t == (space.Torus{}) {
		return "no Wrap"
	}
	return fmt.Sprintf("Wrap(%v, %v)", t.Size.X, t.Size.Y)
}
