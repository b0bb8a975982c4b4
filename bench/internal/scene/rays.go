package scene

import "math"

// A Ray runs from Origin to Origin+Delta.
type Ray struct{ Origin, Delta Vec }

// Rays returns n rays of length 50, in any direction, for a Level. They start
// outside its boxes, as a line of sight does: engines disagree on the others.
func Rays(level *Scene, n int) []Ray {
	solid := map[Vec]bool{}
	for _, box := range level.Bodies[level.Moving():] {
		solid[box.Pos] = true
	}
	random := newDice(3)
	rays := make([]Ray, 0, n)
	for len(rays) < n {
		p := random.point(Vec{}, level.Side)
		if !solid[Vec{math.Floor(p[0]) + 0.5, math.Floor(p[1]) + 0.5}] {
			sin, cos := math.Sincos(random.within(math.Pi))
			rays = append(rays, Ray{p, Vec{50 * cos, 50 * sin}})
		}
	}
	return rays
}
