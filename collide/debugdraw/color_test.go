package debugdraw_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/dispatch/meta"
)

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
