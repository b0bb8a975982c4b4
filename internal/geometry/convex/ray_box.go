package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// BoxRay is SureRay for a box of half sizes half, as in a line of sight among tiles.
func BoxRay(half, pos vec, rot geom.Rot, origin, delta vec, margin float64, out *geom.Hit) (hit, sure bool) {
	speed := delta.Len()
	if half.X < geom.Tiny || half.Y < geom.Tiny || speed < geom.Tiny {
		return false, false
	}
	// Mirror the ray so that it heads for +x and +y, and can enter by only two faces.
	from, d := rot.Undo(origin.Sub(pos)), rot.Undo(delta)
	sx, sy := signs[signBit(d.X)], signs[signBit(d.Y)]
	from, d = mirror(from, sx, sy), mirror(d, sx, sy)

	// How far to the left of the ray the centre lies, and the corner between those faces.
	lane, wide, tall := float64(margin*speed), float64(half.X*d.Y), float64(half.Y*d.X)
	centre := from.Cross(d)
	room, corner := wide+tall-math.Abs(centre), centre+wide-tall
	if room <= lane || math.Abs(corner) <= lane {
		return false, room < -lane
	}
	axis := signBit(-corner)
	time := [2]float64{-half.X - from.X, -half.Y - from.Y}[axis] / [2]float64{d.X, d.Y}[axis]
	if !(time > 0 && time <= 1) {
		return false, (time-1)*speed > margin
	}
	normal := vec{}.Sub(rot.Apply([2]vec{{X: sx}, {Y: sy}}[axis]))
	out.Fraction, out.Point, out.Normal, out.Other = time, origin.AddScaled(delta, time), normal, normal
	out.Part, out.Member, out.Inside, out.Corner = 0, 0, false, false
	return true, true
}

func mirror(v vec, sx, sy float64) vec { return vec{X: float64(v.X * sx), Y: float64(v.Y * sy)} }
