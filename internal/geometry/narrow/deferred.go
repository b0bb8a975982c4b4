package narrow

import (
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
)

// Costly reports whether [Touches] is much cheaper than [Contact] for two valid
// shapes. They are then built in, so both give the same at any later time.
func Costly(a, b any) bool { return isComposite(a) && Plain(b) || isComposite(b) && Plain(a) }

// isComposite reports whether a valid shape has several pieces, all built in.
func isComposite(shape any) bool {
	form := unpack(shape).form()
	return form != nil && form.Kind != composite.ConvexKind && !form.Custom
}

// A Deferred is two [Costly] shapes that touch, kept in place of their manifold.
type Deferred [2]Placed

// Manifold works the manifold out.
func (d *Deferred) Manifold() (m geom.Manifold) {
	ContactAlone(&d[0], &d[1], &m)
	return m
}
