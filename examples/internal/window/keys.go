package window

import (
	"slices"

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
