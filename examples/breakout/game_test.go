// Ebitengine panics at start-up under Node, which has no browser window.
//go:build !js

package main

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/examples/internal/window"
)

// thrown returns a new game whose ball is in flight.
func thrown(t *testing.T, from, velocity mgl64.Vec2) *Game {
	g := &Game{}
	require.NoError(t, g.start())
	g.ball.SetPos(from)
	g.ball.velocity = velocity
	return g
}

func TestBallBouncesOffTwoWallsInOneFrame(t *testing.T) {
	corner := mgl64.Vec2{left + ballRadius, ceiling + ballRadius}
	g := thrown(t, corner.Add(mgl64.Vec2{2, 5}), mgl64.Vec2{-8, -8})
	require.NoError(t, g.Update(window.Keys{}))
	assert.Equal(t, mgl64.Vec2{8, 8}, g.ball.velocity)
	assert.InDelta(t, 0, g.ball.Pos().Sub(corner.Add(mgl64.Vec2{6, 3})).Len(), 1e-6)
}

func TestFastBallBreaksOnlyTheFirstBrick(t *testing.T) {
	g := thrown(t, mgl64.Vec2{left + 32, 300}, mgl64.Vec2{0, -200})
	require.NoError(t, g.Update(window.Keys{}))
	assert.Equal(t, []int{10, 59}, []int{g.score, g.bricks()})
	assert.InDelta(t, 460, g.ball.Pos().Y(), 1e-6)
}

func TestBallThatGoesSidewaysSoonComesDown(t *testing.T) {
	for _, climb := range []float64{0, 0.01, -0.01, -0.5} {
		g := thrown(t, mgl64.Vec2{width / 2, 300}, mgl64.Vec2{serveSpeed, climb})
		for frame := 0; g.ball.Pos().Y() < paddleY-20; frame++ {
			require.NoError(t, g.Update(window.Keys{}))
			require.Less(t, frame, 5*60, "climbing at %g", climb)
		}
		assert.InDelta(t, serveSpeed, g.ball.velocity.Len(), 0.1)
	}
}

func TestPaddleAimsTheBall(t *testing.T) {
	g := thrown(t, mgl64.Vec2{width/2 - 40, paddleY - 16}, mgl64.Vec2{0, 6})
	require.NoError(t, g.Update(window.Keys{}))
	assert.Negative(t, g.ball.velocity.X())
	assert.Negative(t, g.ball.velocity.Y())
}

// A player who steers at random also drives the paddle into the ball, and pins it against a wall.
func TestBallStaysInTheRoomUntilItIsLost(t *testing.T) {
	g, random := thrown(t, mgl64.Vec2{}, mgl64.Vec2{}), rand.New(rand.NewPCG(1, 2))
	keys, games := window.Keys{Space: true}, 0
	for frame := range 50_000 {
		if frame%30 == 0 {
			keys.Left, keys.Right = random.IntN(2) == 0, random.IntN(2) == 0
		}
		require.NoError(t, g.Update(keys))
		x, y := g.ball.Pos().Elem()
		require.True(t, x > left && x < right && y > ceiling && y < height+topSpeed, "frame %d: the ball is at %v", frame, g.ball.Pos())
		keys.Enter = g.over()
		if g.over() {
			games++
		}
	}
	assert.Greater(t, games, 10)
}

func TestAutopilotWins(t *testing.T) {
	var out strings.Builder
	require.Zero(t, run([]string{"-headless", "-frames", "40000"}, &out, &out), out.String())
	assert.Regexp(t, `^frames 40000\nscore 960\nballs [1-3]\nbricks 0\n$`, out.String())
}
