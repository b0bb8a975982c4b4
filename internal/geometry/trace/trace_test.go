package trace_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/outline"
	"github.com/carom/carom/internal/geometry/trace"
)

func paint(width, height int, opaque func(x, y int) bool) *image.Alpha {
	img := image.NewAlpha(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		if opaque(i%width, i/width) {
			img.Pix[i] = 255
		}
	}
	return img
}

// drawImage gives noise, or discs and rings that flip what is under them, or both.
func drawImage(t *rapid.T) *image.Alpha {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	noise := []float64{0, 0, 0.01, 0.1, 0.5, 0.7, 0.95, 1}[random.IntN(8)]
	img := paint(1+random.IntN(70), 1+random.IntN(40), func(int, int) bool { return random.Float64() < noise })
	for range random.IntN(8) {
		cx, cy, outer := 70*random.Float64(), 40*random.Float64(), 25*random.Float64()
		inner := outer - []float64{1, 2, 100}[random.IntN(3)]
		for i := range img.Pix {
			if d := math.Hypot(float64(i%img.Stride)-cx, float64(i/img.Stride)-cy); inner < d && d < outer {
				img.Pix[i] ^= 255
			}
		}
	}
	return img
}

func isOpaque(img *image.Alpha, x, y int) bool { return img.AlphaAt(x, y) != color.Alpha{} }

func point(x, y int) geom.Vec { return geom.Vec{X: float64(x), Y: float64(y)} }

// pixelEdges returns each edge between an opaque pixel and a clear one.
func pixelEdges(img *image.Alpha) (edges []outline.Edge) {
	for y := range img.Rect.Dy() + 1 {
		for x := range img.Rect.Dx() + 1 {
			if isOpaque(img, x, y) != isOpaque(img, x, y-1) {
				edges = append(edges, outline.Edge{From: point(x, y), To: point(x+1, y)})
			}
			if isOpaque(img, x, y) != isOpaque(img, x-1, y) {
				edges = append(edges, outline.Edge{From: point(x, y), To: point(x, y+1)})
			}
		}
	}
	return edges
}

// regions counts the connected sets of opaque pixels, or those of clear ones, which also join at corners.
func regions(img *image.Alpha, opaque bool) (count int) {
	area, seen := img.Rect.Inset(-1), map[image.Point]bool{}
	var flood func(p image.Point) bool
	flood = func(p image.Point) bool {
		if !p.In(area) || seen[p] || isOpaque(img, p.X, p.Y) != opaque {
			return false
		}
		seen[p] = true
		for i := range 9 {
			if d := image.Pt(i%3-1, i/3-1); !opaque || d.X*d.Y == 0 {
				flood(p.Add(d))
			}
		}
		return true
	}
	for i := range area.Dx() * area.Dy() {
		if flood(image.Pt(i%area.Dx()-1, i/area.Dx()-1)) {
			count++
		}
	}
	return count
}

func isWithin(reach float64, p geom.Vec, edges []outline.Edge) bool {
	for _, e := range edges {
		d := e.To.Sub(e.From)
		if e.From.AddScaled(d, min(max(p.Sub(e.From).Dot(d)/d.Dot(d), 0), 1)).Sub(p).Len() <= reach+1e-9 {
			return true
		}
	}
	return false
}

func winding(edges []outline.Edge, p geom.Vec) (sum int) {
	for _, e := range edges {
		if a, b := e.From, e.To; (a.Y > p.Y) != (b.Y > p.Y) && a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) > p.X {
			sum += int(math.Copysign(1, b.Y-a.Y))
		}
	}
	return sum
}

func TestRingsFollowThePixels(t *testing.T) {
	proptest.Check(t, 60, func(t *rapid.T) {
		img, tolerance := drawImage(t), rapid.SampledFrom([]float64{0, 0.3, 0.5, 0.75, 1, 1.5, 3, 1000}).Draw(t, "tolerance")
		rings, ok := trace.Rings(trace.Opaque(img), tolerance, math.MaxInt)
		require.True(t, ok)
		require.Len(t, rings, regions(img, true), "islands")

		var edges []outline.Edge
		holes, seen := 0, map[[2]geom.Vec]bool{}
		for _, ring := range rings {
			closed := append(ring[:len(ring):len(ring)], ring[0])
			boundary, err := outline.Boundary(closed)
			require.NoError(t, err)
			edges, holes = append(edges, boundary...), holes+(len(ring)-len(boundary))/2 // a slit is two edges
		}
		require.Equal(t, regions(img, false)-1, holes, "holes")

		exact := pixelEdges(img)
		for _, e := range edges {
			require.True(t, e.Backed && !seen[[2]geom.Vec{e.To, e.From}], "nothing has collapsed to a line")
			seen[[2]geom.Vec{e.From, e.To}] = true
			d := e.To.Sub(e.From)
			on := e.From.AddScaled(d, 0.377)
			require.True(t, isWithin(tolerance, on, exact))
			require.Equal(t, [2]int{1, 0}, [2]int{winding(edges, on.AddScaled(d.Left(), 1e-7)), winding(edges, on.AddScaled(d.Right(), 1e-7))}, "no rings overlap")
		}
		for _, e := range exact {
			require.True(t, isWithin(tolerance, e.From, edges))
		}
		width, height := img.Rect.Dx(), img.Rect.Dy()
		for i := range img.Pix {
			x, y := i%width, i/width
			p := point(x, y).Add(geom.Vec{X: 0.499, Y: 0.501})
			if !isWithin(tolerance, p, exact) {
				require.Equal(t, isOpaque(img, x, y), winding(edges, p) == 1)
			}
			for _, b := range []geom.Vec{{Y: p.Y}, {X: p.X}, {X: float64(width), Y: p.Y}, {X: p.X, Y: float64(height)}} {
				if b.Sub(p).Len() < 1 {
					require.Equal(t, isOpaque(img, x, y), isWithin(0, b, edges), "the border at %v", b)
				}
			}
		}
	})
}

// At a tolerance of 1, hundreds of stairs become a few edges, and a disc a few dozen.
func TestStairsBecomeSlopes(t *testing.T) {
	points := func(img *image.Alpha) int {
		rings, _ := trace.Rings(trace.Opaque(img), 1, math.MaxInt)
		require.Len(t, rings, 1)
		return len(rings[0])
	}
	for _, slope := range []float64{0.03, 0.2, 0.5, 0.75, 1, 1.37} {
		assert.LessOrEqual(t, points(paint(200, 300, func(x, y int) bool { return float64(y) > 10.3+slope*float64(x) })), 8, slope)
	}
	assert.LessOrEqual(t, points(paint(220, 220, func(x, y int) bool { return math.Hypot(float64(x-110), float64(y-110)) < 100 })), 48)
}
