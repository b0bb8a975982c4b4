//go:build !purego

package convex

import (
	"github.com/carom/carom/internal/base/simd"
	"github.com/carom/carom/internal/geometry/geom"
)

// Each kernel jumps to its Go twin when this is false.
var useAVX2 = simd.Usable() //nolint:unused // read by the assembly

//go:noescape
func turnedBox(p *Poly, rot geom.Rot) (box geom.Rect)

//go:noescape
func faceToward(p *Poly, point geom.Vec) (face int, sep float64)

//go:noescape
func smallFace(p, other *Poly, rot geom.Rot, off geom.Vec) (face int, sep float64)
