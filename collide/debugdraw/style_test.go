package debugdraw_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// The other tests measure whole outlines, so their types must be among the first dozen.
func init() {
	debugdraw.Color(meta.For[Crate]())
	debugdraw.Color(meta.For[Ball]())
}

func TestThreeDozenTypesAllLookDifferent(t *testing.T) {
	type look struct {
		ink     color.RGBA
		percent int // of a line that is drawn
	}
	type Pebble struct {
		collide.Body
		meta.Tag
	}
	swatches, outlines := map[look]bool{}, map[look]bool{}
	for i := range 36 {
		kind, err := meta.ByName(fmt.Sprint("pebble ", i))
		if err != nil {
			kind = must(meta.Define[Pebble](fmt.Sprint("pebble ", i)))
		}
		var swatch sketch
		debugdraw.Swatch(&swatch, kind, vec{}, vec{100, 0})
		swatches[look{swatch[0].ink, int(math.Round(swatch.length()))}] = true

		w := collide.NewWorld()
		require.NoError(t, w.Add(kind.New().(collide.Object), shapes.Capsule{Radius: 50 / math.Pi}, vec{}))
		outline := draw(w)
		outlines[look{outline[0].ink, int(math.Round(outline.length()))}] = true
		assert.Equal(t, swatch[0].ink, outline[0].ink)
		assert.InDelta(t, swatch.length(), outline.length(), 12, "the legend has the outline's dashes")
	}
	assert.Len(t, swatches, 36)
	assert.Len(t, outlines, 36)
}

func TestADozenTypesAreEasyToTellApart(t *testing.T) {
	type (
		Ship   struct{}
		Rock   struct{}
		Saucer struct{}
		Ice    struct{}
		Laser  struct{}
		Magma  struct{}
		Mine   struct{}
		Shield struct{}
		Bullet struct{}
		Debris struct{}
		Hero   struct{}
		Coin   struct{}
	)
	rgb := func(c color.RGBA) mgl64.Vec3 { return mgl64.Vec3{float64(c.R), float64(c.G), float64(c.B)} }
	taken := map[string]mgl64.Vec3{"the background": {}, "contacts": {255, 255, 255}}
	for _, value := range []any{Ship{}, Rock{}, Saucer{}, Ice{}, Laser{}, Magma{}, Mine{}, Shield{}, Bullet{}, Debris{}, Hero{}, Coin{}} {
		of := meta.Of(value)
		ink := rgb(debugdraw.Color(of))
		for name, other := range taken {
			assert.Greater(t, ink.Sub(other).Len(), 80.0, "%v and %s", of, name)
		}
		taken[of.Name()] = ink
		assert.Equal(t, ink, rgb(debugdraw.Color(of)), "%v keeps its colour", of)
	}
}
