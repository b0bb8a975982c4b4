package bench_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

// pictures are kinds of image, by whether a pixel is opaque.
var pictures = []struct {
	name   string
	opaque func(x, y float64, random *rand.Rand) bool
}{
	{"hills", func(x, y float64, _ *rand.Rand) bool { // with a cave every 150 pixels
		return y > 300+90*math.Sin(x/70)+25*math.Sin(x/17) && math.Hypot(math.Mod(x, 150)-75, math.Mod(y, 150)-75) > 30
	}},
	{"blobs", func(x, y float64, _ *rand.Rand) bool { // about 40 pixels across
		return math.Sin(x/13+2*math.Sin(y/29))+math.Sin(y/11+2*math.Sin(x/37)) > 0.2
	}},
	{"noise", func(_, _ float64, random *rand.Rand) bool { return random.IntN(2) == 0 }},
}

// BenchmarkFromImage traces an image of 1,024 × 1,024 pixels whole, and its pieces of 64 × 64 in turn.
func BenchmarkFromImage(b *testing.B) {
	const side, piece = 1024, 64
	for _, picture := range pictures {
		img, random := image.NewNRGBA(image.Rect(0, 0, side, side)), rand.New(rand.NewPCG(1, 2))
		for i := range side * side {
			if x, y := i%side, i/side; picture.opaque(float64(x), float64(y), random) {
				img.SetNRGBA(x, y, color.NRGBA{A: 255})
			}
		}
		for _, size := range []int{side, piece} {
			for _, tolerance := range []float64{0, 1} {
				b.Run(fmt.Sprintf("%s/%d/tolerance=%g", picture.name, size, tolerance), func(b *testing.B) {
					b.ReportAllocs()
					for i := 0; b.Loop(); i++ {
						corner := image.Pt(i*size%side, i*size/side*size%side)
						_, err := shapes.FromImage(img.SubImage(image.Rect(0, 0, size, size).Add(corner)), tolerance)
						require.NoError(b, err)
					}
				})
			}
		}
	}
}
