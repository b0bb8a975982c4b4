package shapes_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	paint "image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// sprite has an opaque pixel for each #.
func sprite(rows ...string) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, c := range row {
			if c == '#' {
				img.Set(x, y, color.Black)
			}
		}
	}
	return img
}

// noisyImage has pixels of any alpha.
func noisyImage(r image.Rectangle) *image.Alpha {
	img, random := image.NewAlpha(r), rand.New(rand.NewPCG(1, 2))
	for i := range img.Pix {
		img.Pix[i] = uint8(random.Uint32())
	}
	return img
}

func requirePixels(t *testing.T, img image.Image, s shapes.Shape) {
	t.Helper()
	r := img.Bounds().Inset(-1)
	for i := 0; i < r.Dx()*r.Dy(); i += 1 + r.Dx()*r.Dy()/5000 {
		p := r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))
		_, _, _, alpha := img.At(p.X, p.Y).RGBA()
		require.Equal(t, p.In(img.Bounds()) && alpha >= 0x8000, shapes.Contains(s, shapes.Pose{}, vec{float64(p.X) + 0.5, float64(p.Y) + 0.5}), p)
	}
}

func TestFromImageReadsEveryKindOfImageInItsOwnCoordinates(t *testing.T) {
	source, part := noisyImage(image.Rect(-70, 1000, 80, 1020)), image.Rect(-65, 1003, 62, 1011)
	palette := color.Palette{color.Transparent, color.NRGBA{A: 127}, color.NRGBA{A: 128}, color.White}
	for _, img := range []interface {
		paint.Image
		SubImage(image.Rectangle) image.Image
	}{
		image.NewAlpha(source.Rect), image.NewAlpha16(source.Rect), image.NewRGBA(source.Rect), image.NewNRGBA(source.Rect),
		image.NewNRGBA64(source.Rect), image.NewPaletted(source.Rect, palette), image.NewGray(source.Rect),
	} {
		paint.Draw(img, source.Rect, source, source.Rect.Min, paint.Src)
		sub := img.SubImage(part)
		requirePixels(t, sub, must(shapes.FromImage(sub, 0)))
		requirePixels(t, sub, must(shapes.FromImage(struct{ image.Image }{sub}, 0)))
	}
}

func TestSpecksAndPinchesSurviveAnyTolerance(t *testing.T) {
	for _, tolerance := range []float64{0, 1, 1000} {
		for _, img := range []image.Image{sprite("#"), sprite("...", ".#.", "..."), sprite(".....", ".###.", ".#.#.", ".###.", ".....")} {
			requirePixels(t, img, must(shapes.FromImage(img, tolerance)))
		}
		wall := sprite(".....", ".#...", "..#..", "...#.", ".....")
		s := must(shapes.FromImage(wall, tolerance))
		requirePixels(t, wall, s)
		_, hit := shapes.Ray(s, shapes.Pose{}, vec{0, 4}, vec{4, -4})
		assert.True(t, hit, "nothing passes between pixels that touch at a corner")
	}
}

func TestAHoleHasNoSeam(t *testing.T) {
	ring := must(shapes.FromImage(sprite("#####", "#####", "##.##", "#####"), 0))
	hit, ok := shapes.Ray(ring, shapes.Pose{}, vec{2, -1}, vec{0, 10})
	require.True(t, ok)
	assert.Equal(t, []vec{{2, 0}, {0, -1}}, []vec{hit.Point, hit.Normal})
	_, ok = shapes.Contact(ring, shapes.Pose{}, shapes.Circle{Radius: 0.4}, at(2.5, 2.5))
	assert.False(t, ok)
}

// Noise has islands, holes and pinches all over. Each pixel as a box is the oracle.
func TestQueriesOnNoiseAgreeWithItsPixels(t *testing.T) {
	img, random := noisyImage(image.Rect(0, 0, 24, 24)), rand.New(rand.NewPCG(3, 4))
	s, ball := must(shapes.FromImage(img, 0)), shapes.Circle{Radius: 0.3}
	for range 300 {
		from, delta := vec{26*random.Float64() - 1, 26*random.Float64() - 1}, vec{random.NormFloat64(), random.NormFloat64()}.Mul(3)
		distance, ray, cast := math.Inf(1), 1.0, 1.0
		for i, alpha := range img.Pix {
			if pixel, place := (shapes.Box{W: 1, H: 1}), at(float64(i%24)+0.5, float64(i/24)+0.5); alpha >= 128 {
				d, _, _ := shapes.Distance(ball, shapes.Pose{Pos: from}, pixel, place)
				distance = min(distance, d)
				ray = min(ray, fractionOf(shapes.Ray(pixel, place, from, delta)))
				cast = min(cast, fractionOf(shapes.Cast(ball, shapes.Pose{Pos: from}, delta, pixel, place)))
			}
		}
		d, _, _ := shapes.Distance(ball, shapes.Pose{Pos: from}, s, shapes.Pose{})
		require.InDeltaSlice(t, []float64{distance, ray, cast}, []float64{
			d, fractionOf(shapes.Ray(s, shapes.Pose{}, from, delta)), fractionOf(shapes.Cast(ball, shapes.Pose{Pos: from}, delta, s, shapes.Pose{})),
		}, 1e-9, "from %v by %v", from, delta)
	}
}

func fractionOf(hit shapes.Hit, ok bool) float64 {
	if !ok {
		return 1
	}
	return hit.Fraction
}

type imageOfSize struct {
	image.Image
	bounds image.Rectangle
}

func (i imageOfSize) Bounds() image.Rectangle { return i.bounds }

func TestFromImageOfNothingOrOfBadInput(t *testing.T) {
	for _, img := range []image.Image{sprite("..", ".."), &image.RGBA{}, imageOfSize{bounds: image.Rectangle{Min: image.Pt(5, 5)}}} {
		s, err := shapes.FromImage(img, 1)
		assert.True(t, s == nil && err == nil)
	}
	for cause, tolerance := range map[string]float64{"NaN": math.NaN(), "negative": -1, "infinity": math.Inf(1)} {
		_, err := shapes.FromImage(sprite("#"), tolerance)
		assert.ErrorContains(t, err, "shapes: FromImage: the tolerance is "+cause)
	}
	for img, cause := range map[image.Image]string{
		nil: "the image is nil", (*image.RGBA)(nil): "the image is nil", image.Black: "more than the limit of 67108864",
		imageOfSize{bounds: image.Rect(0, 0, 8193, 8192)}:               "8193 by 8192 pixels",
		imageOfSize{bounds: image.Rect(0, 0, 1, 65537)}:                 "65536 on a side",
		imageOfSize{bounds: image.Rect(math.MinInt, 0, math.MaxInt, 1)}: "past the limit of ±",
	} {
		s, err := shapes.FromImage(img, 0)
		assert.ErrorContains(t, err, cause)
		assert.True(t, s == nil)
	}
}

// The larger noise has more corners than a polygon holds.
func TestShapesOfImagesMirrorAndSave(t *testing.T) {
	type Terrain struct{ collide.Body }
	for _, side := range []int{40, 620} {
		img := noisyImage(image.Rect(-7, 9, side, side))
		s := must(shapes.FromImage(img, 0))
		first := slices.Collect(s.(*shapes.Compound).Parts())[0]
		_, isGrid := first.Shape.(*shapes.Grid)
		assert.Equal(t, side > 100, isGrid)

		w, loaded := collide.NewWorld(), &Terrain{}
		require.NoError(t, w.Add(&Terrain{}, s, vec{}))
		require.NoError(t, collide.NewWorld().LoadState(must(w.AppendState(nil)), func(collide.ID, string) (collide.Object, error) { return loaded, nil }))
		requirePixels(t, img, loaded.Shape())
		if !isGrid {
			mirror := mgl64.Scale2D(-1, 1)
			requirePixels(t, img, must(shapes.Transform(must(shapes.Transform(s, mirror)), mirror)))
		}
	}
}

func TestPinnedShapeOfAnImage(t *testing.T) {
	img := noisyImage(image.Rect(0, 0, 90, 90))
	for i := range img.Pix {
		x, y := i%90-45, i/90-45
		img.Pix[i] = uint8(min(max(2000-x*x-2*y*y, 0)/8+int(img.Pix[i])/3, 255))
	}
	hash := sha256.New()
	for part := range must(shapes.FromImage(img, 1.5)).(*shapes.Compound).Parts() {
		if polygon, ok := part.Shape.(*shapes.Polygon); ok {
			_, _ = fmt.Fprintf(hash, "%x", slices.Collect(polygon.Points())) // a hash takes all that it is given
		}
	}
	assert.Equal(t, "59323c00347b2852", fmt.Sprintf("%.8x", hash.Sum(nil)))
}
