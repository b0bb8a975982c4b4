//go:build !amd64 || purego

package convex

import "github.com/carom/carom/internal/geometry/geom"

func turnedBox(p *Poly, rot geom.Rot) geom.Rect { return turnedBoxGo(p, rot) }

func faceToward(p *Poly, point vec) (face int, sep float64) { return faceTowardGo(p, point) }

func smallFace(p, other *Poly, rot geom.Rot, off vec) (face int, sep float64) {
	return smallFaceGo(p, other, rot, off)
}
