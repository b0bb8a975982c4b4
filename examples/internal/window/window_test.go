// Ebitengine panics at start-up under Node, which has no browser window.
//go:build !js

package window

import (
	"fmt"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/dispatch/meta"
)

func TestColoursGoByNameAndNotByWhatIsDrawnFirst(t *testing.T) {
	type Monster struct {
		collide.Body
		meta.Tag
	}
	kinds := map[int]*meta.Type{}
	for _, i := range []int{12, 0, 5, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11} {
		var err error
		kinds[i], err = meta.Define[Monster](fmt.Sprintf("monster %02d", i))
		require.NoError(t, err)
	}
	dealColors()
	assert.Equal(t, debugdraw.Color(kinds[12]), debugdraw.Color(kinds[0]), "they are a whole palette apart")
}

func TestNoTextHidesThePicture(t *testing.T) {
	for _, window := range []image.Point{{960, 624}, {1920, 1050}, {390, 450}, {403, 320}, {320, 330}, {500, 1200}} {
		for _, density := range []int{1, 3} {
			screen := image.Rectangle{Max: window.Mul(density)}
			l := newLayout(screen.Max, float64(density), mgl64.Vec2{960, 600}, true)
			parts := []image.Rectangle{l.picture, l.foot, l.panel}
			for i, part := range parts {
				assert.True(t, !part.Empty() && part.In(screen), "%v on %v", part, screen)
				assert.False(t, part.Overlaps(parts[(i+1)%len(parts)]), "%v on %v", parts, screen)
			}
			assert.InEpsilon(t, 1.6, float64(l.picture.Dx())/float64(l.picture.Dy()), 0.02)
			assert.GreaterOrEqual(t, letter*l.textScale, float64(8*density), "the text can be read")
		}
	}
}
