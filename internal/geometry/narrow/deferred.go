package narrow

import (
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
)

// IsConcavePair reports whether two valid shapes are built in, and at least one has several pieces. [Touches] is
// then much cheaper than [Contact], and both give the same answer at any later time.
func IsConcavePair(a, b any) bool { return HasPieces(a) && Plain(b) || HasPieces(b) && Plain(a) }

// HasPieces reports whether a valid shape has several pieces, all built in.
func HasPieces(shape any) bool {
	form := unpack(shape).form()
	return form != nil && form.Kind != composite.ConvexKind && !form.Custom
}

// A Deferred is a pair of shapes that touch and pass [IsConcavePair], kept in place of their manifold.
type Deferred [2]Placed

// Manifold works the manifold out.
func (d *Deferred) Manifold() (m geom.Manifold) {
	ContactAlone(&d[0], &d[1], &m)
	return m
}
