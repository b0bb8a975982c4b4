package collide

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
)

// A View is where an eye looks.
type View struct {
	Eye mgl64.Vec2
	// Reach is how far it sees. Spread is the whole opening of its cone, in radians,
	// about the direction Angle. A Spread of 0 is all round.
	Reach, Angle, Spread float64
}

// Visible appends the polygon that an eye sees past every T, in order of angle, as for
// a torch's light or a guard's cone of vision. A cone starts with the eye.
//
// Straight edges are exact, and curves and the rim are within 0.5% of the reach. An eye
// inside a solid sees nothing, and one on its surface sees all that is not behind that.
// On a torus the points lie around the eye, and are not wrapped.
func Visible[T any](w *World, v View, into []mgl64.Vec2, opts ...QueryOption) []mgl64.Vec2 {
	q := openQuery[T](w, "Visible")
	defer q.Close()
	for _, p := range q.Visible(geom.From(v.Eye), v.Reach, v.Angle, v.Spread, unwrap(opts)) {
		into = append(into, p.Array())
	}
	return into
}
