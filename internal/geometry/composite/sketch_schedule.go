package composite

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// A schedule lists when the edges of two sketches touch, as one moves along a line.
// A search for the way out compares directions by their schedules, and follows only
// the best with the plain code.
type schedule struct {
	passes [96]pass
	count  int
	dir    vec
	usable bool
}

// A pass is a pair of edges that touch from the time first to last.
type pass struct {
	first, last float64
	error       float64 // the most that those may be out by
	i, j        uint8   // the edges
	face        uint8   // the edge that a vertex of the other leaves last: i, or sketchLimit+j
}

// spare is how long before or after its times a pass may yet matter to the plain code.
func (x *pass) spare() float64 { return float64(256 * x.error) }

// A slant is an edge as seen by a schedule: from low to high across the line, and at
// base+slope*x along it.
type slant struct {
	low, high, base, slope float64
	edge                   uint8
}

// slants lists the strokes whose reach is at least the given one, as seen along
// dir. origin is where their own lies, along and across the line.
func slants(strokes []stroke, reach *[sketchLimit]float64, least float64, dir, origin vec, room *[sketchLimit]slant) []slant {
	list := room[:0]
	for i := range strokes {
		if s := &strokes[i]; reach[i] >= least {
			x, y := dir.Cross(s.from)+origin.Y, dir.Cross(s.to)+origin.Y
			slope := dir.Dot(s.to.Sub(s.from)) / (y - x)
			list = append(list, slant{geom.Min(x, y), geom.Max(x, y), dir.Dot(s.from) + origin.X - float64(slope*x), slope, uint8(i)})
		}
	}
	return list
}

// set lists the passes as b moves along dir, a unit vector. The shapes
// must be the same in every call.
func (s *schedule) set(a, b *Instance, dir vec, tol float64) {
	if dir == s.dir {
		return
	}
	s.dir, s.count, s.usable = dir, 0, false
	if a.sketch() == nil || b.sketch() == nil {
		return
	}
	// An edge of a that is behind all of b is never met, nor one of b that is ahead of all of a.
	var reachA, reachB [sketchLimit]float64
	dirA, dirB, off := a.Rot.Undo(dir), b.Rot.Undo(dir), b.Pos.Sub(a.Pos)
	frontA, backB := reaches(a.sketch(), dirA, &reachA), reaches(b.sketch(), dirB.Neg(), &reachB)
	gap := dir.Dot(off) - float64(32*tol)
	var roomA, roomB [sketchLimit]slant
	ofA := slants(a.sketch(), &reachA, gap-backB, dirA, vec{}, &roomA)
	ofB := slants(b.sketch(), &reachB, gap-frontA, dirB, vec{X: dir.Dot(off), Y: dir.Cross(off)}, &roomB)
	near := float64(4 * tol)
	for i := range ofA {
		// Which edges lie abreast cannot be predicted, so they are found with no branch.
		var abreast uint32
		low, high := ofA[i].low-near, ofA[i].high+near
		for j := range ofB {
			room := math.Float64bits(high-ofB[j].low) | math.Float64bits(ofB[j].high-low)
			abreast |= uint32(^room>>63) << (j % sketchLimit)
		}
		for ; abreast != 0; abreast &= abreast - 1 {
			if !s.add(&ofA[i], &ofB[bits.TrailingZeros32(abreast)], tol) {
				return
			}
		}
	}
	s.usable = true
}

// add reports false if there is no room, or if the times cannot be trusted: an
// edge is nearly in line with the motion, or two vertices nearly meet.
func (s *schedule) add(p, q *slant, tol float64) bool {
	const steepest = 1 << 16
	steep, near := 1+math.Abs(p.slope)+math.Abs(q.slope), float64(4*tol)
	lowByA, highByA := p.low-q.low, q.high-p.high // positive where a vertex of a ends the stretch
	low, high := [2]float64{p.low, q.low}[signBit(lowByA)], [2]float64{p.high, q.high}[signBit(highByA)]
	if !(steep < steepest) || high-low < near || math.Abs(lowByA) < near || math.Abs(highByA) < near || s.count == len(s.passes) {
		return false
	}
	base, slope := p.base-q.base, p.slope-q.slope
	times := [2]float64{base + float64(slope*high), base + float64(slope*low)}
	late := signBit(slope)
	x := &s.passes[s.count]
	x.first, x.last, x.error, x.i, x.j = times[1-late], times[late], float64(steep*tol/8), p.edge, q.edge
	x.face = [2]uint8{sketchLimit + q.edge, p.edge}[signBit([2]float64{highByA, lowByA}[late])]
	s.count += int(1 - signBit(x.last+x.spare()))
	return true
}

func signBit(x float64) uint64 { return math.Float64bits(x) >> 63 }

// exit returns the pass after which no two edges touch, if they cross at first.
// It is not sure where rounding could make the plain code choose another.
func (s *schedule) exit() (last *pass, sure bool) {
	if !s.usable {
		return nil, false
	}
	passes, time := s.passes[:s.count], 0.0
	for before := -1.0; time > before; {
		before = time
		for k := range passes {
			if x := &passes[k]; signBit(x.first-x.error-time)&signBit(time-x.last) != 0 {
				last, time = x, x.last
			}
		}
	}
	if last == nil || time < last.spare() {
		return nil, false
	}
	for k := range passes {
		x := &passes[k]
		spare := x.spare() + last.spare()
		if math.Abs(x.first-time) < spare || math.Abs(x.last-time) < spare && x.face != last.face {
			return nil, false
		}
	}
	return last, true
}

// normal returns that of the face of a pass, as b leaves a along dir. It goes by
// way of a's coordinates as the plain code does, to get the same bits.
func (x *pass) normal(a, b *Instance, dir vec) (normal vec) {
	if x.face < sketchLimit {
		normal = a.sketch()[x.face].normal
	} else {
		normal = a.Rot.Inverse().Mul(b.Rot).Apply(b.sketch()[x.face-sketchLimit].normal)
	}
	normal = a.Rot.Apply(normal)
	return normal.Scale(math.Copysign(1, normal.Dot(dir)))
}

// each visits the pairs of edges that may touch at a time and be the last to part.
func (s *schedule) each(at float64, visit func(i, j int32)) {
	latest := at
	for k := range s.passes[:s.count] {
		if x := &s.passes[k]; x.first+x.error < at {
			raise(&latest, x.last-x.spare())
		}
	}
	for k := range s.passes[:s.count] {
		if x := &s.passes[k]; x.last+x.spare() >= latest && x.first-x.spare() <= at {
			visit(int32(x.i), int32(x.j))
		}
	}
}
