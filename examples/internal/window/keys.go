package window

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Keys says which keys are held. The web page's touch controls press the same keys.
type Keys struct {
	Left, Right, Up, Down bool // the arrows, or A, D, W and S
	Space, R              bool
	Enter                 bool // only in the frame in which it goes down
	X                     bool // or J, for those who steer with the left hand
}

func heldKeys() Keys {
	return Keys{
		Left:  held(ebiten.KeyArrowLeft, ebiten.KeyA),
		Right: held(ebiten.KeyArrowRight, ebiten.KeyD),
		Up:    held(ebiten.KeyArrowUp, ebiten.KeyW),
		Down:  held(ebiten.KeyArrowDown, ebiten.KeyS),
		Space: held(ebiten.KeySpace),
		Enter: pressed(ebiten.KeyEnter, ebiten.KeyNumpadEnter),
		R:     held(ebiten.KeyR),
		X:     held(ebiten.KeyX, ebiten.KeyJ),
	}
}

func held(keys ...ebiten.Key) bool { return slices.ContainsFunc(keys, ebiten.IsKeyPressed) }

func pressed(keys ...ebiten.Key) bool { return slices.ContainsFunc(keys, inpututil.IsKeyJustPressed) }

// Direction returns where the arrows point: -1, 0 or 1 on each axis, with y down.
func (k Keys) Direction() mgl64.Vec2 { return mgl64.Vec2{axis(k.Left, k.Right), axis(k.Up, k.Down)} }

func axis(less, more bool) float64 {
	switch {
	case less == more:
		return 0
	case less:
		return -1
	}
	return 1
}
