package recipes_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func paint(width, height int, opaque func(x, y float64) bool) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		if x, y := i%width, i/width; opaque(float64(x)+0.5, float64(y)+0.5) {
			img.Set(x, y, color.Black)
		}
	}
	return img
}

func hitShape(sheet *image.NRGBA, frame image.Rectangle) (shapes.Shape, error) {
	shape, err := shapes.FromImage(sheet.SubImage(frame), 1)
	if shape == nil {
		return nil, err // an error, or a blank frame
	}
	centre := frame.Min.Add(frame.Size().Div(2))
	return shapes.Transform(shape, mgl64.Translate2D(-float64(centre.X), -float64(centre.Y)))
}

func TestASpritesHitShape(t *testing.T) {
	sheet := paint(64, 32, func(x, y float64) bool { return math.Abs(math.Hypot(x-48, y-16)-11) < 3 }) // a blank frame, then a ring
	blank, err := hitShape(sheet, image.Rect(0, 0, 32, 32))
	require.NoError(t, err)
	assert.Nil(t, blank)

	shape, err := hitShape(sheet, image.Rect(32, 0, 64, 32))
	require.NoError(t, err)
	world := collide.NewWorld()
	ring := add(t, world, &Enemy{}, shape, 100, 100)
	for x, want := range map[float64]bool{100: false, 111: true, 89: true, 116: false} {
		assert.Equal(t, want, shapes.Contains(ring.Shape(), ring.Pose(), mgl64.Vec2{x, 100}), x)
	}
}

const piece = 64 // pixels on a side

type Terrain struct {
	world  *collide.World
	pixels *image.NRGBA
	walls  map[image.Point]*Wall // by the corner of their piece
}

// trace brings the pieces that an area touches up to date. Call it for the whole image first.
func (t *Terrain) trace(area image.Rectangle) error {
	area = area.Intersect(t.pixels.Rect)
	for y := area.Min.Y / piece * piece; y < area.Max.Y; y += piece {
		for x := area.Min.X / piece * piece; x < area.Max.X; x += piece {
			shape, err := shapes.FromImage(t.pixels.SubImage(image.Rect(x, y, x+piece, y+piece)), 1)
			corner := image.Pt(x, y)
			if old := t.walls[corner]; old != nil {
				t.world.Remove(old)
				delete(t.walls, corner)
			}
			if shape != nil {
				t.walls[corner] = &Wall{}
				err = t.world.Add(t.walls[corner], shape, mgl64.Vec2{})
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Terrain) explode(at image.Point, radius int) error {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if x*x+y*y < radius*radius {
				t.pixels.SetNRGBA(at.X+x, at.Y+y, color.NRGBA{})
			}
		}
	}
	return t.trace(image.Rectangle{Min: at, Max: at}.Inset(-radius))
}

func TestTerrainThatExplosionsCarve(t *testing.T) {
	ground := func(x float64) float64 { return 128 + 20*math.Sin(x/50) }
	flat, err := shapes.NewCompound(shapes.Part{Shape: shapes.Box{W: 8, H: 20}, Pose: shapes.Pose{Pos: mgl64.Vec2{0, -10}}})
	require.NoError(t, err)
	for shape, opts := range map[shapes.Shape][]collide.SlideOption{standing: nil, flat: {collide.StepUp(2)}} {
		world := collide.NewWorld()
		terrain := &Terrain{world, paint(640, 256, func(x, y float64) bool { return y > ground(x) }), map[image.Point]*Wall{}}
		require.NoError(t, terrain.trace(terrain.pixels.Rect))

		hero := add(t, world, &Hero{velocity: mgl64.Vec2{2, 0}}, shape, 20, 130)
		play(t, world, 400, func() {
			if hero.walk(world, opts...); hero.Pos()[0] > 540 {
				hero.velocity[0] = 0
			}
		})
		x := hero.Pos()[0]
		require.Greater(t, x, 540.0, "it has walked over the hills, and the borders of the pieces")
		require.InDelta(t, ground(x), hero.Pos()[1], 2)

		pieces := len(terrain.walls)
		require.NoError(t, terrain.explode(image.Pt(int(x), 110), 60))
		play(t, world, 60, func() { hero.walk(world, opts...) })
		assert.InDelta(t, 170, hero.Pos()[1], 2, "it has fallen into the crater")
		assert.NotNil(t, hero.ground)
		assert.Less(t, len(terrain.walls), pieces)
	}
}
