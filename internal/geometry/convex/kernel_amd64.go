//go:build !purego

package convex

import (
	"golang.org/x/sys/cpu"

	"github.com/carom/carom/internal/geometry/geom"
)

// Each kernel jumps to its Go twin when this is false.
var useAVX2 = cpu.X86.HasAVX2 //nolint:unused // read by the assembly

//go:noescape
func turnedBox(p *Poly, rot geom.Rot) (box geom.Rect)

//go:noescape
func faceToward(p *Poly, point geom.Vec) (face int, sep float64)

//go:noescape
func smallFace(p, other *Poly, rot geom.Rot, off geom.Vec) (face int, sep float64)
