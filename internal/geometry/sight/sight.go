// Package sight works out the polygon that an eye sees past some solids.
//
// It keeps the nearest edge in each direction, as a list of sectors in order of angle. Each
// new edge takes over the parts of the sectors in which it is nearer. Edges may cross.
package sight

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

type vec = geom.Vec

// A Field is the memory of one view at a time. All its vectors are measured from the eye.
type Field struct {
	eye   vec
	reach float64
	start geom.Rot // the direction that angles are measured from
	cone  bool

	margin float64 // the distance that may be due to rounding, for the shape at hand
	widest float64 // the greatest margin so far

	fans  []fan
	fresh fan
	// The sides of the shape at hand that leave the eye: those with the solid on their left, and on their right.
	opening, closing []vec
	curve, points    []vec
}

// curveError is how far a curve may be from its sides, as a share of the reach.
const curveError = 1.0 / 512

// Open starts a view with nothing in it. It looks all round if spread is 0, or a whole turn or more.
func (f *Field) Open(eye vec, reach, angle, spread float64) {
	f.eye, f.reach, f.widest, f.cone = eye, reach, geom.Tolerance(eye, 0, vec{}, 0), spread > 0 && spread < 2*math.Pi-geom.Parallel
	if spread = max(spread, geom.Parallel); !f.cone {
		spread = 2 * math.Pi
	}
	f.start = geom.NewRot(angle).Mul(geom.NewRot(-spread / 2))
	first := bearing{f.start.Apply(vec{X: 1}), 0}
	last := bearing{first.dir, 4}
	if f.cone {
		last = f.bearingOf(f.start.Mul(geom.NewRot(spread)).Apply(vec{X: 1}))
	}
	f.fans = f.fans[:0]
	f.insertFan(0, fan{{bearing: first}, {bearing: last}})
}

// Add puts one shape in view: a convex piece, or an exposed surface. Margin is how far rounding
// may have moved it. The eye may be on its surface, but no deeper in it than that.
func (f *Field) Add(pieces []surface.Piece, margin float64) {
	f.margin, f.widest = margin, max(f.widest, margin)
	f.opening, f.closing = f.opening[:0], f.closing[:0]
	for i := range pieces {
		f.addPiece(&pieces[i])
	}
	// Where the eye is on the surface, the solid fills the angle from each opening side to the next closing one.
	for _, from := range f.opening {
		least, to := math.Inf(1), from
		for _, side := range f.closing {
			if turn := keyOf(vec{X: from.Dot(side), Y: from.Cross(side)}); turn < least {
				least, to = turn, side
			}
		}
		f.block(from, to, blind)
	}
}

func (f *Field) addPiece(c *surface.Piece) {
	switch {
	case c.IsEdge():
		f.addEdge(c.From.Sub(f.eye), c.To.Sub(f.eye), !c.Line)
	case c.IsPoint():
	case c.Curved():
		f.addCurve(&c.Body)
	default:
		origin := c.Pos.Sub(f.eye)
		from := origin.Add(c.Rot.Apply(c.V[len(c.V)-1]))
		for _, v := range c.V {
			to := origin.Add(c.Rot.Apply(v))
			f.addEdge(from, to, len(c.V) > 2)
			from = to
		}
	}
}

// addCurve adds the side of a round or custom solid that faces the eye. Its two ends are exact, since
// a small error there would grow along the whole length of the shadow.
func (f *Field) addCurve(body *convex.Body) {
	eye, inner := body.Rot.Undo(f.eye.Sub(body.Pos)), body.Inner()
	if inner == eye { // it has no width, and the eye is on it
		return
	}
	touches := eye.Reach() <= 2*body.Reach && convex.Within(body, f.eye, f.margin)
	tangent := func(side func(vec) vec) vec {
		at := inner
		for range 64 {
			outward := side(at.Sub(eye)).Unit()
			next := body.Support(outward)
			if next.Sub(at).Dot(outward) <= 4*f.margin {
				// Where the eye touches a round stretch, next is half way to the eye, so its direction is less sure than
				// that of at. On a flat side it stays as far off, and is the better of the two.
				if way := at.Sub(eye); at != inner && (!touches || next.Sub(eye).Dot(way) > 0.75*way.Dot(way)) {
					return next
				}
				break
			}
			at = next
		}
		return at
	}
	from, to := tangent(vec.Left), tangent(vec.Right)
	if touches {
		if from != to {
			f.block(body.Rot.Apply(to.Sub(eye)), body.Rot.Apply(from.Sub(eye)), blind)
		}
		return
	}
	f.curve = append(f.curve[:0], from)
	arcTo := func(to vec) {
		f.curve = append(body.FlattenArc(f.curve, f.curve[len(f.curve)-1], to, min(f.reach*curveError, body.Reach/64)), to)
	}
	// The flat sides of a rounded solid stay exact. Those that face the eye, or are in line with it, follow one another.
	if count := len(body.N); count > 1 {
		faces := func(k int) bool { return eye.Sub(body.V[k%count]).Dot(body.N[k%count]) >= body.R-f.margin }
		k := 0
		for k < count && (!faces(k) || faces(k+count-1)) {
			k++
		}
		for end := k + count; k < end && faces(k); k++ {
			out := body.N[k%count].Scale(body.R)
			arcTo(body.V[k%count].Add(out))
			f.curve = append(f.curve, body.V[(k+1)%count].Add(out))
		}
	}
	arcTo(to)
	origin := body.Pos.Sub(f.eye)
	for i, to := range f.curve[1:] {
		f.addEdge(origin.Add(body.Rot.Apply(f.curve[i])), origin.Add(body.Rot.Apply(to)), false)
	}
}

// addEdge adds an edge, whose open side is on its right, as far as it is in reach and faces the eye.
// One that is in line with the eye hides nothing, unless it has solid behind it and the eye is on it.
func (f *Field) addEdge(from, to vec, solid bool) {
	along := to.Sub(from)
	area, square := along.Cross(from), along.Dot(along)
	if float64(area*area) <= float64(f.margin*f.margin)*square {
		margin := float64(f.margin * math.Sqrt(square))
		before, after := -from.Dot(along), to.Dot(along)
		if solid && after > margin && before >= -margin {
			f.opening = append(f.opening, along)
		}
		if solid && before > margin && after >= -margin {
			f.closing = append(f.closing, along.Neg())
		}
		return
	}
	if area < 0 {
		return
	}
	wall := vec{X: -along.Y / area, Y: along.X / area}
	if reach := float64(f.reach * f.reach); from.Dot(from) > reach || to.Dot(to) > reach {
		// Keep the stretch between the two points where its line crosses the rim.
		middle, half := -from.Dot(along)/square, math.Sqrt((reach-float64(area/square*area))/square)
		low, high := max(0, middle-half), min(1, middle+half)
		if !(low < high) {
			return
		}
		if high < 1 {
			to = from.AddScaled(along, high)
		}
		from = from.AddScaled(along, low)
	}
	f.block(to, from, wall) // seen from the eye, it runs against the angle
}
