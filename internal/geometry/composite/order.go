package composite

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
)

// order puts the larger shape first, and (b, a) in the same order as (a, b), so
// that swapping the arguments flips the normal even in a tie. Poses come last,
// so that moving both shapes seldom changes it.
func order(a, b *Instance) int {
	if a.Reach != b.Reach {
		return cmp.Compare(b.Reach, a.Reach)
	}
	return cmp.Or(compareForms(a.Form, b.Form), convex.Compare(a.Pos, b.Pos), cmp.Compare(a.Angle, b.Angle))
}

func compareForms(a, b *Form) int {
	if a == b {
		return 0
	}
	// A few boxes are enough to tell most shapes apart, however large they are.
	const sample = 32
	c := cmp.Compare(len(b.Tree), len(a.Tree))
	for i := 0; c == 0 && i < min(len(a.Tree), sample); i++ {
		c = cmp.Or(convex.Compare(a.Tree[i].Half, b.Tree[i].Half), convex.Compare(a.Tree[i].Mid, b.Tree[i].Mid))
	}
	if c == 0 && a.Convex != nil && b.Convex != nil {
		c = slices.CompareFunc(a.Convex.V, b.Convex.V, convex.Compare)
	}
	return c
}

// comparePoints breaks a tie between two points. Coordinates within a margin count as equal.
func comparePoints(p, q vec, margin float64) int {
	if math.Abs(p.X-q.X) > margin {
		return cmp.Compare(p.X, q.X)
	}
	if math.Abs(p.Y-q.Y) > margin {
		return cmp.Compare(p.Y, q.Y)
	}
	return 0
}
