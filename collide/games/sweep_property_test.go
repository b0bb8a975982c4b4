package games

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/shapes"
)

// A cave is a square of random tiles, one unit wide before it is scaled, turned and moved into a world.
type cave struct {
	tiles [caveSide][caveSide]int // by row; an index of tileCorners
	scale float64
	frame shapes.Pose
	wraps bool

	mover   shapes.Shape
	reach   float64 // from the mover's centre to its sides, in tiles
	start   V       // in tiles
	moves   []V
	younger bool // the mover is added last
}

const caveSide = 6

// tileCorners are those of an empty tile, a full one, and the four slopes, about the tile's centre.
var tileCorners = [][]V{
	nil, {{-.5, -.5}, {.5, -.5}, {.5, .5}, {-.5, .5}},
	{{-.5, -.5}, {.5, -.5}, {.5, .5}}, {{-.5, -.5}, {.5, -.5}, {-.5, .5}},
	{{.5, -.5}, {.5, .5}, {-.5, .5}}, {{-.5, -.5}, {.5, .5}, {-.5, .5}},
}

var anyTile = rapid.SampledFrom([]int{0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 4, 5})

func drawCave(t *rapid.T) *cave {
	c := &cave{scale: rapid.SampledFrom([]float64{1, 16, 0.01, 0.3, 1000}).Draw(t, "scale"), younger: rapid.Bool().Draw(t, "younger")}
	for y := range c.tiles {
		for x := range c.tiles[y] {
			c.tiles[y][x] = anyTile.Draw(t, "tile")
		}
	}
	switch rapid.IntRange(0, 3).Draw(t, "space") {
	case 1:
		c.frame.Pos = V{1e4, -333}.Mul(c.scale)
	case 2:
		c.frame = shapes.Pose{Pos: V{7, 9}.Mul(c.scale), Angle: float64(rapid.IntRange(1, 62).Draw(t, "angle")) / 10}
	case 3:
		c.wraps = true
	}
	c.reach = 0.25
	r := c.reach * c.scale
	switch rapid.IntRange(0, 4).Draw(t, "mover") {
	case 0:
		c.mover = box(2*r, 2*r)
	case 1:
		c.mover = shapes.Circle{Radius: r}
	case 2:
		c.mover = shapes.Capsule{A: V{0, -r / 2}, B: V{0, r / 2}, Radius: r / 2}
	case 3:
		c.mover = hull(V{-r, 0}, V{0, -r}, V{r, 0}, V{0, r})
	default:
		c.mover, c.reach = shapes.Circle{}, 0
	}
	x, y := rapid.IntRange(0, caveSide-1).Draw(t, "x"), rapid.IntRange(0, caveSide-1).Draw(t, "y")
	c.tiles[y][x], c.start = 0, V{float64(x) + 0.5, float64(y) + 0.5}
	// Quarters of a tile lead exactly into seams and corners.
	quarters := rapid.Map(rapid.IntRange(-12, 12), func(n int) float64 { return float64(n) / 4 })
	for range 4 {
		c.moves = append(c.moves, V{quarters.Draw(t, "dx"), quarters.Draw(t, "dy")})
	}
	return c
}

func (c *cave) tile(x, y int) shapes.Shape {
	var corners []V
	for _, p := range tileCorners[c.tiles[y][x]] {
		corners = append(corners, p.Mul(c.scale))
	}
	switch len(corners) {
	case 0:
		return nil
	case 4:
		return box(c.scale, c.scale)
	}
	return hull(corners...)
}

var caveForms = []string{"bodies", "compound", "grid"}

func (c *cave) build(form string) (*collide.World, *Ball) {
	var opts []collide.Option
	if c.wraps {
		opts = append(opts, collide.Wrap(caveSide*c.scale, caveSide*c.scale))
	}
	var parts []shapes.Part
	for i := range caveSide * caveSide {
		if tile := c.tile(i%caveSide, i/caveSide); tile != nil {
			parts = append(parts, part(tile, (float64(i%caveSide)+0.5)*c.scale, (float64(i/caveSide)+0.5)*c.scale))
		}
	}
	if form == "grid" || len(parts) == 0 {
		parts = []shapes.Part{{Shape: must(shapes.NewGrid(caveSide, caveSide, c.scale, c.scale, c.tile))}}
	} else if form == "compound" {
		parts = []shapes.Part{{Shape: must(shapes.NewCompound(parts...))}}
	}
	w, ball := collide.NewWorld(opts...), swept(&Ball{})
	ball.SetAngle(c.frame.Angle)
	if !c.younger {
		put(w, ball, c.mover, c.frame.Apply(c.start.Mul(c.scale)))
	}
	for _, p := range parts {
		put(w, &Wall{}, p.Shape, c.frame.Apply(p.Pose.Pos)).SetAngle(c.frame.Angle)
	}
	if c.younger {
		put(w, ball, c.mover, c.frame.Apply(c.start.Mul(c.scale)))
	}
	return w, ball
}

// turned returns a direction of the cave in the world, or with sign -1, the reverse.
func (c *cave) turned(v V, sign float64) V { return shapes.Pose{Angle: sign * c.frame.Angle}.Apply(v) }

func (c *cave) inTiles(p V) V { return c.turned(p.Sub(c.frame.Pos), -1).Mul(1 / c.scale) }

// inTile is the oracle: it reports whether a point, in tiles, lies in one or on its edge.
func (c *cave) inTile(p V) bool {
	x, y := int(math.Floor(p[0])), int(math.Floor(p[1]))
	p = p.Sub(V{float64(x) + 0.5, float64(y) + 0.5})
	if c.wraps {
		x, y = (x%caveSide+caveSide)%caveSide, (y%caveSide+caveSide)%caveSide
	}
	if min(x, y) < 0 || max(x, y) >= caveSide {
		return false
	}
	corners := tileCorners[c.tiles[y][x]]
	for i, a := range corners {
		edge, to := corners[(i+1)%len(corners)].Sub(a), p.Sub(a)
		if edge[0]*to[1]-edge[1]*to[0] < 0 {
			return false
		}
	}
	return corners != nil
}

// solidAround counts how many of eight points close around p are in a tile.
func (c *cave) solidAround(p V) (count int) {
	for i := range 8 {
		if c.inTile(p.Add(shapes.Pose{Angle: (float64(i) + 0.5) * math.Pi / 4}.Apply(V{1e-5, 0}))) {
			count++
		}
	}
	return count
}

// buried reports whether a point has solid all round it, as one in a seam has.
func (c *cave) buried(p V) bool { return c.solidAround(p) == 8 }

// isOpen reports whether there is air a short way out from a point of a face.
// In an inner corner there is none, so it also looks a little along the face.
func (c *cave) isOpen(point, out V) bool {
	for _, along := range []float64{0, 10, -10} {
		p := point.Add(V{-out[1], out[0]}.Mul(along))
		if c.solidAround(p.Add(out)) == 0 && (along == 0 || c.buried(p.Sub(out))) {
			return true
		}
	}
	return false
}

func TestSweepFirstHitsAnOpenFace(t *testing.T) {
	proptest.Check(t, 300, func(t *rapid.T) {
		c := drawCave(t)
		for _, form := range caveForms {
			w, ball := c.build(form)
			var first []collide.Contact
			collide.OnBegin(w, func(_ *Ball, _ *Wall, hit *collide.Contact) { first = append(first, *hit) })
			ball.Move(c.turned(c.moves[0].Mul(c.scale), 1))
			require.NoError(t, w.Step())
			if len(first) == 0 || first[0].Fraction > 1-eps {
				continue
			}
			hit := first[0]
			point, out := c.inTiles(hit.Points[0]), c.turned(hit.Normal, -1).Mul(-1e-4)
			require.Negative(t, out.Dot(c.moves[0]), "%s: the normal %v does not face the mover", form, hit.Normal)
			require.True(t, c.isOpen(point, out), "%s: a covered face at %v, normal %v", form, point, hit.Normal)
		}
	})
}

func TestRewoundSweepNeverEntersTheSolid(t *testing.T) {
	proptest.Check(t, 200, func(t *rapid.T) {
		c := drawCave(t)
		if c.reach > 0 && rapid.Bool().Draw(t, "sunk") {
			c.start = c.start.Add(V{0.26, -0.26}) // into whatever is at two sides of its cell
		}
		for _, form := range caveForms {
			w, ball := c.build(form)
			rewindOnTouch(w)
			require.NoError(t, w.Step())
			for i, move := range c.moves {
				from := c.inTiles(ball.Pos())
				ball.Move(c.turned(move.Mul(c.scale), 1))
				require.NoError(t, w.Step())
				fraction := shareMoved(c.inTiles(ball.Pos()).Sub(from), move)
				for step := 0.0; step <= fraction; step += 1.0 / 64 {
					require.False(t, c.buried(from.Add(move.Mul(step))), "%s, move %d: from %v, in the solid at %v", form, i, from, step)
				}
			}
		}
	})
}

// shareMoved returns how much of a move, of at most half a lap, leads to the same place as moved.
func shareMoved(moved, move V) float64 {
	axis := 0
	if math.Abs(move[1]) > math.Abs(move[0]) {
		axis = 1
	}
	if move[axis] == 0 {
		return 0
	}
	return math.Abs(math.Remainder(moved[axis], caveSide) / move[axis])
}

func TestSweepStopsAtOnePlaceInEveryFormOfALevel(t *testing.T) {
	proptest.Check(t, 300, func(t *rapid.T) {
		c := drawCave(t)
		if c.reach == 0 {
			return // a point that grazes a lone corner is stopped by it, and either answer is right
		}
		var want []V
		for _, form := range caveForms {
			w, ball := c.build(form)
			rewindOnTouch(w)
			for i, move := range c.moves {
				ball.Move(c.turned(move.Mul(c.scale), 1))
				require.NoError(t, w.Step())
				if form == caveForms[0] {
					want = append(want, ball.Pos())
				}
				require.InDelta(t, 0, w.Between(want[i], ball.Pos()).Len()/c.scale, 1e-4, "%s, move %d", form, i)
			}
		}
	})
}

func TestOnePassIsOneMeeting(t *testing.T) {
	proptest.Check(t, 300, func(t *rapid.T) {
		c := drawCave(t)
		c.tiles, c.wraps = [caveSide][caveSide]int{}, false
		c.tiles[3][3] = rapid.IntRange(1, 5).Draw(t, "zone")
		// It passes through the tile, along its side, or over its corner, in steps that end on its edges.
		c.start = V{1.5, 3.5 + rapid.SampledFrom([]float64{0, 0.25, 0.5 + c.reach, -0.5 - c.reach}).Draw(t, "aside")}
		steps := rapid.SampledFrom([]int{16, 40, 80, 48, 7}).Draw(t, "steps")
		w, ball := c.build(rapid.SampledFrom(caveForms).Draw(t, "form"))
		begins := 0
		collide.OnBegin(w, func(*Ball, *Wall, *collide.Contact) { begins++ })
		for range steps {
			ball.Move(c.turned(V{4 * c.scale / float64(steps), 0}, 1))
			require.NoError(t, w.Step())
		}
		require.LessOrEqual(t, begins, 1)
		if c.start[1] == 3.5 {
			require.Equal(t, 1, begins)
		}
	})
}
