package game

import (
	"math"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

const (
	hilt, tip  = 0.35, 1.5 // tiles from the hero's middle
	swingAngle = 2.7       // from behind the head to in front of the feet
	swingTime  = 6
	restTime   = 8 // after a swing
)

// The Sword swings about the hero's middle. It is swept, so it hits all that it
// passes, though its tip moves farther in a frame than a coin is wide.
type Sword struct {
	Thing
	hero  *Hero
	turn  float64 // in each frame of this swing
	timer int     // frames until the next swing may start
}

func (s *Sword) start() {
	s.SetSwept(true)
	s.sheathe()
}

func (s *Sword) swing() {
	if s.timer > 0 {
		return
	}
	s.timer, s.turn = swingTime+restTime, s.hero.Facing*swingAngle/swingTime
	s.SetAngle(-math.Pi/2 - s.turn) // unlike Turn, this is a jump that hits nothing
	s.hide(false)
}

func (s *Sword) sheathe() {
	s.timer = min(s.timer, restTime)
	s.hide(true)
}

// Act carries a swing on.
func (s *Sword) Act() {
	if s.timer > restTime {
		collide.Turn(s, s.turn)
	} else {
		s.sheathe()
	}
	s.timer = max(s.timer-1, 0)
}

// Draw shows the blade, and the trail of its tip.
func (s *Sword) Draw(onto ink.Surface) {
	onto, at := s.sketch(onto), shapes.Pose{Angle: s.Angle()}
	ink.Solid(onto, at, ink.White, point{hilt, -0.07}, point{tip - 0.1, -0.07}, point{tip + 0.1, 0}, point{tip - 0.1, 0.07}, point{hilt, 0.07})
	ink.Path(onto, at, ink.Yellow, point{hilt + 0.1, -0.2}, point{hilt + 0.1, 0.2})
	behind := func(i int) point { return vec.Polar(at.Angle-s.turn*float64(i)/2, tip) }
	for i := range min(2*(swingTime+restTime-s.timer), 6) {
		onto.Line(behind(i), behind(i+1), ink.Fade(ink.Blue, 1-float64(i)/7))
	}
}
