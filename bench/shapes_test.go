package bench_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

// A posedPair is two shapes for a direct query.
type posedPair struct {
	a, b   shapes.Shape
	pa, pb shapes.Pose
}

// A shapeMaker gives a shape of about 1 in radius.
type shapeMaker func(rng *rand.Rand) (shapes.Shape, error)

func sameShape(s shapes.Shape) shapeMaker {
	return func(*rand.Rand) (shapes.Shape, error) { return s, nil }
}

// touchingPairs returns too many pairs for the processor to learn their branches,
// with centres from near to far apart.
func touchingPairs(tb testing.TB, a, b shapeMaker, near, far float64) []posedPair {
	rng, pairs := rand.New(rand.NewPCG(1, 2)), make([]posedPair, 1024)
	for i := range pairs {
		p := &pairs[i]
		for touching := false; !touching; {
			var errA, errB error
			p.a, errA = a(rng)
			p.b, errB = b(rng)
			require.NoError(tb, errors.Join(errA, errB))
			p.pa.Angle, p.pb.Angle = 2*math.Pi*rng.Float64(), 2*math.Pi*rng.Float64()
			p.pb.Pos = shapes.Pose{Angle: 2 * math.Pi * rng.Float64()}.Apply(mgl64.Vec2{near + (far-near)*rng.Float64(), 0})
			_, touching = shapes.Contact(p.a, p.pa, p.b, p.pb)
		}
	}
	return pairs
}

// BenchmarkShapeContact times shapes.Contact on pairs that touch.
func BenchmarkShapeContact(b *testing.B) {
	circle, box := sameShape(shapes.Circle{Radius: 1}), sameShape(shapes.Box{W: 1.5, H: 1.5})
	capsule := sameShape(shapes.Capsule{A: mgl64.Vec2{-0.6, 0}, B: mgl64.Vec2{0.6, 0}, Radius: 0.4})
	hexagon := func(*rand.Rand) (shapes.Shape, error) {
		return shapes.NewHull([]mgl64.Vec2{{1, 0}, {0.5, 0.87}, {-0.5, 0.87}, {-1, 0}, {-0.5, -0.87}, {0.5, -0.87}}, 0)
	}
	hull := func(rng *rand.Rand) (shapes.Shape, error) { return convexRock(rockOutline(rng)) }
	rock := func(rng *rand.Rand) (shapes.Shape, error) { return concaveRock(rockOutline(rng)) }
	for _, c := range []struct {
		name      string
		a, b      shapeMaker
		near, far float64
	}{
		{"circle-circle", circle, circle, 1, 2},
		{"circle-box", circle, box, 1, 2},
		{"circle-hull", circle, hull, 1, 2},
		{"circle-capsule", circle, capsule, 1, 2},
		{"capsule-box", capsule, box, 1, 2},
		{"capsule-capsule", capsule, capsule, 1, 2},
		{"box-box", box, box, 1, 2},
		{"hexagon-hexagon", hexagon, hexagon, 1, 2},
		{"box-hexagon", box, hexagon, 1, 2},
		{"hull-hull", hull, hull, 1, 2},
		{"rocks-shallow", rock, rock, 1.5, 2},
		{"rocks-deep", rock, rock, 0, 0.8},
		{"box-rock-deep", box, rock, 0, 0.8},
	} {
		b.Run(c.name, func(b *testing.B) {
			pairs := touchingPairs(b, c.a, c.b, c.near, c.far)
			for i := 0; b.Loop(); i++ {
				p := &pairs[i%1024]
				shapes.Contact(p.a, p.pa, p.b, p.pb)
			}
		})
	}
}
