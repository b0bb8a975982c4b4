// Package window puts the game on a screen. It is the only package that imports Ebitengine.
package window

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/asteroids/internal/ink"
	"github.com/carom/carom/shapes"
)

// ErrNoDisplay is wrapped by the error of a Play that could not open a window.
var ErrNoDisplay = errors.New("no display")

const (
	shipKeys = "< > turn   ^ thrust   space fire   "
	viewKeys = "p pause   o overlay"
)

// border shows where the field wraps, in a window of another shape.
var border = []mgl64.Vec2{{0, 0}, {game.Width, 0}, {game.Width, game.Height}, {0, game.Height}}

type window struct {
	game   *game.Game
	frames int
	canvas *canvas

	opened, paused  bool
	overlay, stress bool
}

// Play runs the game until the player quits, or for a number of frames if that
// is not 0. A stress test always shows the step counts.
func Play(g *game.Game, frames int, stress bool) error {
	ebiten.SetWindowTitle("Carom asteroids")
	ebiten.SetWindowSize(game.Width, game.Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(game.Second)

	w := &window{game: g, frames: frames, stress: stress, canvas: newCanvas()}
	err := ebiten.RunGame(w)
	if err != nil && !w.opened {
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	return err
}

func (w *window) Update() error {
	w.opened = true
	// A browser tab has nothing to quit to.
	quit := inpututil.IsKeyJustPressed(ebiten.KeyEscape) && runtime.GOOS != "js"
	if quit || w.frames > 0 && w.game.Frame >= w.frames {
		return ebiten.Termination
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyO) {
		w.overlay = !w.overlay
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyP) {
		w.paused = !w.paused && !w.game.Over()
	}
	if w.paused {
		return nil
	}
	return w.game.Update(game.Input{
		Left:    held(ebiten.KeyLeft, ebiten.KeyA),
		Right:   held(ebiten.KeyRight, ebiten.KeyD),
		Thrust:  held(ebiten.KeyUp, ebiten.KeyW),
		Fire:    held(ebiten.KeySpace),
		Restart: held(ebiten.KeyEnter, ebiten.KeyNumpadEnter),
	})
}

func held(keys ...ebiten.Key) bool { return slices.ContainsFunc(keys, ebiten.IsKeyPressed) }

func (w *window) Draw(screen *ebiten.Image) {
	c := w.canvas
	c.begin(screen)
	ink.Loop(c, shapes.Pose{}, ink.Fade(ink.Blue, 0.25), border...)
	if w.overlay {
		w.game.Draw(dimmed{c})
		debugdraw.Draw(c, w.game.World)
		drawLegend(c, w.game.World)
	} else {
		w.game.Draw(c)
	}
	if w.overlay || w.stress {
		drawStats(c, w.game)
	}
	if w.paused {
		c.shade(game.Width/2-126, 402, 252, 72, 0.8)
		ink.Centred(c, mgl64.Vec2{game.Width / 2, 420}, 36, ink.White, "paused")
	}
	keys := shipKeys + viewKeys
	if w.stress {
		keys = viewKeys
		c.shade(0, game.Height-36, game.Width, 36, 0.9)
	}
	ink.Centred(c, mgl64.Vec2{game.Width / 2, game.Height - 24}, 12, ink.Fade(ink.Grey, 0.8), keys)
	c.end()
}

// Layout asks for one pixel to each of the display's, so that lines stay sharp at any size.
func (w *window) Layout(width, height int) (int, int) {
	scale := min(float64(width)/game.Width, float64(height)/game.Height) * ebiten.Monitor().DeviceScaleFactor()
	return max(1, int(game.Width*scale)), max(1, int(game.Height*scale))
}
