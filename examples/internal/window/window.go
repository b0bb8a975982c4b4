// Package window puts a game on a screen, on the desktop or in a browser. It
// reads the keys, and gives every game a pause and a debug overlay. The games
// that use it never see Ebitengine.
package window

import (
	"errors"
	"fmt"
	"image"
	"runtime"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/examples/internal/ink"
)

// ErrNoDisplay is wrapped by the error of a Play that found nowhere to open a window.
var ErrNoDisplay = errors.New("no display")

// inBrowser means that a page surrounds the window, with the help and the way out.
const inBrowser = runtime.GOOS == "js"

// A Game is what a window shows.
type Game interface {
	// Update plays one frame. There are 60 to the second.
	Update(Keys) error
	// Draw paints the frame, in the units of [Options.Size].
	Draw(ink.Surface)
	// Inspect returns what the debug overlay shows.
	Inspect() Inspection
}

// Options describe a game's window.
type Options struct {
	Title   string
	Size    mgl64.Vec2 // of the picture, which is scaled to fit the window
	Help    string     // the game's keys, for the foot of the window
	Frames  int        // how many to play; 0 is until the player quits
	Stats   bool       // show the counts of each step even without the overlay
	Rewinds bool       // R takes the game back, which it may do in a pause too
}

type window struct {
	Options
	game   Game
	canvas *canvas
	glow   glow

	played                  int
	opened, paused, overlay bool
}

// Play runs the game until the player quits. A process can call it only once.
func Play(game Game, o Options) error {
	ebiten.SetWindowTitle(o.Title)
	ebiten.SetWindowSize(int(o.Size[0]), int(o.Size[1])+footHeight)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	dealColors()

	// Ebitengine's errors have no types, but with no display it has no monitor either.
	hasDisplay := ebiten.Monitor() != nil
	w := &window{Options: o, game: game, canvas: newCanvas()}
	err := ebiten.RunGame(w)
	switch {
	case err == nil || w.opened:
		return err
	case hasDisplay:
		return fmt.Errorf("the graphics driver failed: %w", err)
	default:
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
}

func (w *window) Update() error {
	w.opened = true
	if pressed(ebiten.KeyEscape) && !inBrowser || w.Frames > 0 && w.played >= w.Frames {
		return ebiten.Termination
	}
	keys := heldKeys()
	if pressed(ebiten.KeyO) {
		w.overlay = !w.overlay
	}
	if pressed(ebiten.KeyP) || w.paused && keys.Enter {
		w.paused = !w.paused
	}
	if rewinding := w.Rewinds && keys.R; w.paused && !rewinding {
		return nil
	}
	w.played++
	return w.game.Update(keys)
}

func (w *window) Draw(screen *ebiten.Image) {
	c, density := w.canvas, pixelDensity()
	l := newLayout(screen.Bounds().Size(), density, w.Size, w.overlay || w.Stats)
	c.within(screen, l.picture, float64(l.picture.Dx())/w.Size[0], w.drawPicture)
	w.glow.apply(screen)
	c.within(screen, l.foot, density, func() { w.drawFoot(float64(l.foot.Dx()) / density) })
	if l.panel != (image.Rectangle{}) {
		c.within(screen, l.panel, l.textScale, func() { drawPanel(c, w.game.Inspect(), l.panelIsWide) })
	}
}

func (w *window) drawPicture() {
	w.game.Draw(w.canvas)
	if w.overlay {
		ink.Shade(w.canvas, mgl64.Vec2{}, w.Size, 0.8)
		in := w.game.Inspect()
		debugdraw.DrawView(in.Camera.Onto(w.canvas), in.World, in.Camera.View(w.Size))
	}
	border := ink.Fade(ink.Blue, 0.25) // it shows where the picture ends, in a window of another shape
	if w.paused {
		border = ink.Yellow
	}
	ink.Frame(w.canvas, mgl64.Vec2{1, 1}, w.Size.Sub(mgl64.Vec2{2, 2}), border)
}

func (w *window) drawFoot(width float64) {
	switch help := w.Help + "  p pause  o overlay"; {
	case w.paused:
		ink.Centred(w.canvas, mgl64.Vec2{width / 2, 5}, 14, ink.Yellow, "paused")
	case !inBrowser:
		ink.Centred(w.canvas, mgl64.Vec2{width / 2, 6}, min(12, width/float64(len(help))), ink.Grey, help)
	}
}

// pixelDensity returns how many of the display's pixels make one of the window's.
func pixelDensity() float64 {
	if monitor := ebiten.Monitor(); monitor != nil {
		return monitor.DeviceScaleFactor()
	}
	return 1
}

// LayoutF asks for one pixel to each of the display's, so that lines stay sharp at any size.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	return max(1, width*pixelDensity()), max(1, height*pixelDensity())
}

// Layout is part of ebiten.Game, but Ebitengine calls LayoutF in its place.
func (w *window) Layout(width, height int) (int, int) { return width, height }
