package query_test

import (
	"math"
	"slices"
)

// This file is the oracle. It works in cells, on numbers that are multiples of a
// quarter, so its margins are far above rounding and far below any real distance.

// A tile fills its cell, or the half of it behind a diagonal.
type tile struct {
	full  bool
	slope vec // the outward normal of the diagonal, with each part ±1
}

// A board is a square of tiles, from the origin.
type board struct {
	side  int
	tiles []tile
	wraps bool
}

// A span is the values of p·axis at which a probe centred on p meets a tile.
type span struct {
	axis      vec
	low, high float64
}

// eachTile visits the spans of each tile near a way, for a box of the given half sizes.
func (b *board) eachTile(from, to, half vec, visit func(spans []span)) {
	for y := int(min(from.Y, to.Y)-half.Y) - 2; y <= int(max(from.Y, to.Y)+half.Y)+1; y++ {
		for x := int(min(from.X, to.X)-half.X) - 2; x <= int(max(from.X, to.X)+half.X)+1; x++ {
			col, row := (x%b.side+b.side)%b.side, (y%b.side+b.side)%b.side
			t, cx, cy := b.tiles[row*b.side+col], float64(x)+0.5, float64(y)+0.5
			if t == (tile{}) || !b.wraps && (col != x || row != y) {
				continue
			}
			spans := []span{
				{vec{X: 1}, cx - 0.5 - half.X, cx + 0.5 + half.X},
				{vec{Y: 1}, cy - 0.5 - half.Y, cy + 0.5 + half.Y},
			}
			if !t.full {
				spans = append(spans, span{t.slope, -1e9, cx*t.slope.X + cy*t.slope.Y + half.X + half.Y})
			}
			visit(spans)
		}
	}
}

// depth returns how far a box is in its deepest tile, by some measure that is 0 for a touch.
func (b *board) depth(p, half vec) float64 {
	deepest := math.Inf(-1)
	b.eachTile(p, p, half, func(spans []span) {
		depth := math.Inf(1)
		for _, s := range spans {
			at := p.X*s.axis.X + p.Y*s.axis.Y
			depth = min(depth, at-s.low, s.high-at)
		}
		deepest = max(deepest, depth)
	})
	return deepest
}

func (b *board) touches(p, half vec) bool { return b.depth(p, half) > -1e-11 }

// inside reports whether some point of a box has solid all round it.
func (b *board) inside(p, half vec) bool {
	if depth := b.depth(p, half); math.Abs(depth) > 1e-11 {
		return depth > 0
	}
	if half.X > 0 && half.Y > 0 {
		return false
	}
	// A segment that is in a seam is so at an end, or for at least a quarter of a cell.
	for i := range 18 {
		along := min(max(float64(i)/8-1.06, -1), 1)
		if b.surrounds(vec{X: p.X + along*half.X, Y: p.Y + along*half.Y}) {
			return true
		}
	}
	return false
}

func (b *board) surrounds(p vec) bool {
	for i := range 8 {
		sin, cos := math.Sincos((float64(i) + 0.5) * math.Pi / 4)
		if !b.touches(vec{X: p.X + 1e-8*cos, Y: p.Y + 1e-8*sin}, vec{}) {
			return false
		}
	}
	return true
}

// arrivals returns the fractions at which a moving box first touches each tile, in order.
func (b *board) arrivals(from, delta, half vec) (times []float64) {
	b.eachTile(from, from.Add(delta), half, func(spans []span) {
		in, out := 0.0, 1.0
		for _, s := range spans {
			at, speed := from.X*s.axis.X+from.Y*s.axis.Y, delta.X*s.axis.X+delta.Y*s.axis.Y
			if speed == 0 && (at < s.low || at > s.high) {
				return
			}
			if speed != 0 {
				first, last := (s.low-at)/speed, (s.high-at)/speed
				in, out = max(in, min(first, last)), min(out, max(first, last))
			}
		}
		if in <= out+1e-11 {
			times = append(times, in)
		}
	})
	slices.Sort(times)
	return times
}

// entry returns when a moving box first goes inside the solid.
func (b *board) entry(from, delta, half vec) (fraction float64, ok bool) {
	for _, t := range b.arrivals(from, delta, half) {
		if b.inside(from.AddScaled(delta, t), half) || b.inside(from.AddScaled(delta, t+1e-5), half) {
			return t, true
		}
	}
	return 0, false
}

// pinched reports whether a box touches solid that it would be inside of, were it moved a little to either side.
func (b *board) pinched(p, delta, half vec) bool {
	side := func(way vec) bool {
		return slices.ContainsFunc([]float64{-40, -4, -1, -0.4, 0, 0.4, 1, 4, 40}, func(ahead float64) bool {
			return b.inside(p.AddScaled(way, 1e-6).AddScaled(delta, ahead*1e-6), half)
		})
	}
	return side(delta.Left()) && side(delta.Right())
}

// isSurface reports whether, at p or just beside it, a box is free, and would be inside were it moved against a normal.
func (b *board) isSurface(p, half, normal vec) bool {
	return slices.ContainsFunc([]float64{0, -1e-4, 1e-4}, func(aside float64) bool {
		at := p.AddScaled(normal.Left(), aside)
		return !b.inside(at, half) && b.inside(at.AddScaled(normal, -1e-5), half)
	})
}

// isTip reports whether a point is a corner of the solids that a probe's own face, with the opposite normal, can lie against.
func (b *board) isTip(p, normal vec) bool {
	isInside := func(ahead, aside float64) bool {
		return b.inside(p.AddScaled(normal, ahead).AddScaled(normal.Left(), aside), vec{})
	}
	return !isInside(0, 1e-4) && !isInside(0, -1e-4) && !isInside(1e-5, 1e-4) && !isInside(1e-5, -1e-4) && !isInside(1e-4, 0) &&
		(isInside(-1e-4, 5e-5) || isInside(-1e-4, -5e-5))
}
