package window

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"
)

// footHeight is that of the line below the picture, in the window's pixels.
const footHeight = 24

// A layout shares out the screen. Its parts never overlap, so no text hides the game.
type layout struct {
	picture, foot, panel image.Rectangle
	panelIsWide          bool    // it lies below the picture, and not beside it
	textScale            float64 // the screen's pixels to a unit of the panel
}

// newLayout fits a picture of some size on a screen, and puts the overlay's
// panel on the side where that leaves the picture larger.
func newLayout(screen image.Point, density float64, size mgl64.Vec2, withPanel bool) (l layout) {
	foot := int(footHeight * density)
	room := image.Pt(screen.X, screen.Y-foot)
	fit := func(room image.Point) float64 { return max(0, min(float64(room.X)/size[0], float64(room.Y)/size[1])) }
	if withPanel {
		l.textScale = mgl64.Clamp(float64(min(screen.X, screen.Y))/480, density, 1.5*density)
		beside, below := room.Sub(image.Pt(int(blockWidth*l.textScale), 0)), room.Sub(image.Pt(0, int(blockHeight*l.textScale)))
		l.panelIsWide = fit(below) > fit(beside)
		if l.panelIsWide {
			room, l.panel = below, image.Rect(0, below.Y+foot, screen.X, screen.Y)
		} else {
			room, l.panel = beside, image.Rect(beside.X, 0, screen.X, screen.Y)
		}
	}
	picture := image.Pt(int(size[0]*fit(room)), int(size[1]*fit(room)))
	l.picture = image.Rectangle{Max: picture}.Add(room.Sub(picture).Div(2))
	l.foot = image.Rect(l.picture.Min.X, l.picture.Max.Y, l.picture.Max.X, l.picture.Max.Y+foot)
	return l
}
