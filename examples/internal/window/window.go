// Package window puts a game on a screen, on the desktop or in a browser. It
// reads the keys, and gives every game a pause and a debug overlay. The games
// that use it never see Ebitengine.
package window

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/carom/carom/examples/internal/ink"
)

// ErrNoDisplay is wrapped by the error of a Play that found nowhere to open a window.
var ErrNoDisplay = errors.New("no display")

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
	Title  string
	Size   mgl64.Vec2 // of the picture, which is scaled to fit the window
	Help   string     // the game's keys, for the foot of the picture
	Frames int        // how many to play; 0 is until the player quits
	Stats  bool       // show the counts of each step even without the overlay
}

type window struct {
	Options
	game   Game
	canvas *canvas

	played                  int
	opened, paused, overlay bool
}

// Play runs the game until the player quits. A process can call it only once.
func Play(game Game, o Options) error {
	ebiten.SetWindowTitle(o.Title)
	ebiten.SetWindowSize(int(o.Size[0]), int(o.Size[1]))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)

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
	// A browser tab has nothing to quit to.
	quit := inpututil.IsKeyJustPressed(ebiten.KeyEscape) && runtime.GOOS != "js"
	if quit || w.Frames > 0 && w.played >= w.Frames {
		return ebiten.Termination
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyO) {
		w.overlay = !w.overlay
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyP) {
		w.paused = !w.paused
	}
	if w.paused {
		return nil
	}
	w.played++
	return w.game.Update(heldKeys())
}

func (w *window) Draw(screen *ebiten.Image) {
	c, width, height := w.canvas, w.Size[0], w.Size[1]
	c.begin(screen, width)
	w.game.Draw(c)
	if w.overlay {
		ink.Shade(c, mgl64.Vec2{}, w.Size, 0.75)
		drawBodies(c, w.game.Inspect(), w.Size)
	}
	if w.overlay || w.Stats {
		drawStats(c, w.game.Inspect())
	}
	if w.paused {
		ink.Shade(c, mgl64.Vec2{width/2 - 126, height*0.6 - 18}, mgl64.Vec2{252, 72}, 0.8)
		ink.Centred(c, mgl64.Vec2{width / 2, height * 0.6}, 36, ink.White, "paused")
	}
	ink.Shade(c, mgl64.Vec2{0, height - 28}, mgl64.Vec2{width, 28}, 0.7)
	ink.Centred(c, mgl64.Vec2{width / 2, height - 20}, 12, ink.Fade(ink.Grey, 0.8), w.Help+"  p pause  o overlay")
	// The border shows where the picture ends, in a window of another shape.
	ink.Frame(c, mgl64.Vec2{}, w.Size, ink.Fade(ink.Blue, 0.25))
	c.end()
}

// LayoutF asks for one pixel to each of the display's, so that lines stay sharp at any size.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	scale := min(width/w.Size[0], height/w.Size[1])
	if monitor := ebiten.Monitor(); monitor != nil {
		scale *= monitor.DeviceScaleFactor()
	}
	return max(1, w.Size[0]*scale), max(1, w.Size[1]*scale)
}

// Layout is part of ebiten.Game, but Ebitengine calls LayoutF in its place.
func (w *window) Layout(int, int) (int, int) { return int(w.Size[0]), int(w.Size[1]) }
