// Coins is the small platform game that docs/getting-started.md builds.
package main

import (
	"errors"
	"fmt"
	"image/color"
	"log"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/shapes"
)

type Player struct {
	collide.Body
	fall     float64 // its speed downward
	grounded bool
	score    int
}

type Tile struct{ collide.Body }
type Coin struct{ collide.Body }

func init() {
	collide.OnBegin(collide.Global, func(p *Player, coin *Coin, c *collide.Contact) {
		p.score++
		c.World.Remove(coin)
	})
}

type Game struct {
	world  *collide.World
	player *Player
}

var level = []string{
	"#..................#",
	"#............o.*...#",
	"#...........#####..#",
	"#......o...........#",
	"#.....####.........#",
	"#.P.........o..o...#",
	"####################",
}

func NewGame() (*Game, error) {
	g := &Game{world: collide.NewWorld(), player: &Player{}}
	var err error
	for y, row := range level {
		for x, cell := range row {
			at := mgl64.Vec2{float64(32*x + 16), float64(32*y + 144)}
			err = errors.Join(err, g.place(cell, at))
		}
	}
	return g, err
}

func (g *Game) place(cell rune, at mgl64.Vec2) error {
	switch cell {
	case 'P':
		return g.world.Add(g.player, shapes.Box{W: 20, H: 28}, at)
	case '#':
		return g.world.Add(&Tile{}, shapes.Box{W: 32, H: 32}, at)
	case 'o':
		return g.world.Add(&Coin{}, shapes.Circle{Radius: 7}, at)
	case '*':
		return g.world.Add(&Gem{}, shapes.Circle{Radius: 11}, at)
	}
	return nil
}

func (g *Game) Update() error {
	p, run := g.player, 0.0
	if ebiten.IsKeyPressed(ebiten.KeyArrowLeft) {
		run -= 3
	}
	if ebiten.IsKeyPressed(ebiten.KeyArrowRight) {
		run += 3
	}
	if p.grounded && ebiten.IsKeyPressed(ebiten.KeySpace) {
		p.fall = -9.5
	}
	p.fall += 0.5
	result := collide.Slide[*Tile](g.world, p, mgl64.Vec2{run, p.fall}, collide.Up(mgl64.Vec2{0, -1}))
	p.grounded = result.Floor
	if result.Floor || result.Ceiling {
		p.fall = 0
	}
	return g.world.Step()
}

type canvas struct{ screen *ebiten.Image }

func (c canvas) Line(a, b mgl64.Vec2, ink color.RGBA) {
	vector.StrokeLine(c.screen, float32(a[0]), float32(a[1]), float32(b[0]), float32(b[1]), 2, ink, false)
}

func (g *Game) Draw(screen *ebiten.Image) {
	debugdraw.Draw(canvas{screen}, g.world)
	ebitenutil.DebugPrint(screen, fmt.Sprint("Arrows run, space jumps. Score: ", g.player.score))
}

func (*Game) Layout(int, int) (int, int) { return 640, 360 }

func main() {
	game, err := NewGame()
	if err == nil {
		err = ebiten.RunGame(game)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type Gem struct{ Coin }

func init() {
	collide.OnBegin(collide.Global, func(p *Player, _ *Gem, c *collide.Contact) {
		p.score += 9
		c.Next() // and what any coin does
	})
}
