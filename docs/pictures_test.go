package docs_test

import (
	"flag"
	"fmt"
	"html"
	"image/color"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

var redraw = flag.Bool("redraw", false, "write the pictures anew")

type (
	vec   = mgl64.Vec2
	Wall  struct{ collide.Body }
	Hero  struct{ collide.Body }
	Ledge struct{ collide.Body }
	Ball  struct {
		collide.Body
		velocity vec
	}
)

// Each picture is a real world at play, so it shows what Carom does today.
func TestPicturesAreCurrent(t *testing.T) {
	for _, kind := range []*meta.Type{meta.For[Wall](), meta.For[Hero](), meta.For[Ledge](), meta.For[Ball]()} {
		debugdraw.Color(kind) // so that the order of drawing does not choose the colours
	}
	for name, play := range map[string]func(*picture){"sliding.svg": sliding, "sweeps.svg": sweeps, "seams.svg": seams, "surface.svg": surface} {
		p := &picture{t: t, world: collide.NewWorld(), strokes: map[string][]string{}}
		play(p)
		if *redraw {
			require.NoError(t, os.WriteFile(name, []byte(p.svg()), 0o666))
		}
		assert.True(t, files(t, ".svg")["docs/"+name] == p.svg(), "%s is out of date: run go test ./docs -redraw", name)
	}
}

func sliding(p *picture) {
	ground, err := shapes.NewPolygon([]vec{{20, 190}, {100, 190}, {190, 145}, {280, 145}, {280, 133}, {620, 133}, {620, 30}, {640, 30}, {640, 205}, {20, 205}})
	require.NoError(p.t, err)
	hero, fall := &Hero{}, 0.0
	p.add(&Wall{}, ground, vec{})
	p.add(&Ledge{}, shapes.Box{W: 210, H: 4}, vec{440, 88})
	p.add(hero, shapes.Box{W: 14, H: 22}, vec{36, 179})
	for frame := range 205 {
		if frame%7 == 0 || frame == 204 {
			debugdraw.Draw(p, p.world)
		}
		fall += 0.25
		if frame == 108 {
			fall = -6
		}
		if collide.Slide[*Wall](p.world, hero, vec{3, fall}, collide.Up(vec{0, -1}), collide.StepUp(12), collide.OneWay[*Ledge]()).Floor {
			fall = 0
		}
	}
	p.label(vec{50, 125}, "up a slope")
	p.label(vec{225, 95}, "StepUp")
	p.label(vec{290, 24}, "OneWay: through it, then onto it")
	p.label(vec{455, 160}, "stopped by the wall")
}

func sweeps(p *picture) {
	for i, title := range []string{"not swept: missed", "swept, with Rewind", "swept, with Redirect"} {
		corner, ball := vec{float64(220 * i), 0}, &Ball{velocity: vec{150, 40}}
		p.world = collide.NewWorld()
		p.add(&Wall{}, shapes.Box{W: 6, H: 150}, corner.Add(vec{140, 120}))
		p.add(ball, shapes.Circle{Radius: 10}, corner.Add(vec{40, 80}))
		p.label(corner.Add(vec{25, 26}), title)
		p.label(corner.Add(vec{20, 62}), "start")
		ball.SetSwept(i > 0)
		if i == 1 {
			collide.OnTouch(p.world, func(_ *Ball, _ *Wall, c *collide.Contact) { c.Rewind() })
			p.step(ball, false)
		} else {
			p.step(ball, true)
		}
	}
}

func seams(p *picture) {
	for x := 30.0; x < 640; x += 40 {
		p.add(&Wall{}, shapes.Box{W: 40, H: 40}, vec{x, 180})
	}
	hero, ball := &Hero{}, &Ball{velocity: vec{130, 130}}
	p.add(hero, shapes.Box{W: 20, H: 30}, vec{30, 145})
	for range 6 {
		debugdraw.Draw(p, p.world)
		collide.Slide[*Wall](p.world, hero, vec{30, 10}, collide.Up(vec{0, -1}))
	}
	p.world.Remove(hero)
	p.label(vec{20, 100}, "a walker never trips")

	p.add(ball, shapes.Circle{Radius: 10}, vec{265, 85})
	ball.SetSwept(true)
	p.step(ball, true)
	p.label(vec{235, 55}, "a ball bounces true")

	_, hit, _ := collide.Ray[*Wall](p.world, vec{530, 70}, vec{0, 140})
	p.Line(vec{530, 70}, hit.Point, grey)
	p.Line(hit.Point.Add(vec{-5, -9}), hit.Point, grey)
	p.Line(hit.Point.Add(vec{5, -9}), hit.Point, grey)
	p.label(vec{440, 55}, "a ray stops at the top")
}

// surface draws some solids, and beside them their surface with its normals and its corners that stick out.
func surface(p *picture) {
	ramp, err := shapes.NewHull([]vec{{-25, 25}, {25, 25}, {25, -25}}, 0)
	require.NoError(p.t, err)
	var parts []shapes.Part
	add := func(s shapes.Shape, x, y float64) {
		parts = append(parts, shapes.Part{Shape: s, Pose: shapes.Pose{Pos: vec{x, y}}})
		p.add(&Wall{}, s, vec{x, y})
	}
	for x := 55.0; x < 300; x += 50 {
		add(shapes.Box{W: 50, H: 50}, x, 170)
	}
	add(ramp, 155, 120)
	add(shapes.Box{W: 50, H: 50}, 205, 120)
	add(shapes.Box{W: 60, H: 40}, 245, 90)
	debugdraw.Draw(p, p.world)
	union, err := shapes.NewCompound(parts...)
	require.NoError(p.t, err)
	for loop := range shapes.Outline(union, shapes.Pose{Pos: vec{340, 0}}, 0) {
		for i, from := range loop {
			to, next := loop[(i+1)%len(loop)], loop[(i+2)%len(loop)]
			along, middle := to.Sub(from).Normalize(), from.Add(to).Mul(0.5)
			p.Line(from, to, debugdraw.Color(meta.For[Wall]()))
			p.Line(middle, middle.Add(vec{along[1], -along[0]}.Mul(8)), grey)
			if turn := next.Sub(to); along[0]*turn[1] > along[1]*turn[0] {
				p.Line(to.Add(vec{-4, -4}), to.Add(vec{4, 4}), debugdraw.Color(meta.For[Ball]()))
				p.Line(to.Add(vec{-4, 4}), to.Add(vec{4, -4}), debugdraw.Color(meta.For[Ball]()))
			}
		}
	}
	p.label(vec{30, 30}, "eight solids")
	p.label(vec{370, 30}, "their surface: edges, normals,")
	p.label(vec{370, 48}, "and convex joints (x)")
}

var grey = color.RGBA{R: 170, G: 170, B: 170, A: 255}

// A picture is a canvas on which several moments of a world are drawn over each other.
type picture struct {
	t       *testing.T
	world   *collide.World
	strokes map[string][]string // by colour
	labels  string
}

func (p *picture) add(o collide.Object, s shapes.Shape, at vec) {
	require.NoError(p.t, p.world.Add(o, s, at))
}

// step draws a ball before and after one step, with its path.
func (p *picture) step(ball *Ball, bounces bool) {
	debugdraw.Draw(p, p.world)
	from := ball.Pos()
	if bounces {
		collide.OnTouch(p.world, func(b *Ball, _ *Wall, c *collide.Contact) {
			if into := b.velocity.Dot(c.Normal); into > 0 {
				impact := from.Add(b.velocity.Mul(c.Fraction))
				p.Line(from, impact, grey)
				moment := collide.NewWorld()
				require.NoError(p.t, moment.Add(&Ball{}, b.Shape(), impact))
				debugdraw.Draw(p, moment)
				from, b.velocity = impact, b.velocity.Sub(c.Normal.Mul(2*into))
				c.Redirect(b, b.velocity)
			}
		})
	}
	ball.Move(ball.velocity)
	require.NoError(p.t, p.world.Step())
	p.Line(from, ball.Pos(), grey)
	debugdraw.Draw(p, p.world)
}

func (p *picture) Line(a, b vec, ink color.RGBA) {
	hex := fmt.Sprintf("#%02x%02x%02x", ink.R, ink.G, ink.B)
	if line := fmt.Sprintf("M%.1f %.1f %.1f %.1f", a[0], a[1], b[0], b[1]); !slices.Contains(p.strokes[hex], line) {
		p.strokes[hex] = append(p.strokes[hex], line)
	}
}

func (p *picture) label(at vec, text string) {
	p.labels += fmt.Sprintf(`<text x="%g" y="%g">%s</text>`+"\n", at[0], at[1], html.EscapeString(text))
}

func (p *picture) svg() string {
	text := `<svg xmlns="http://www.w3.org/2000/svg" width="660" height="220" viewBox="0 0 660 220" fill="#ddd" font-family="monospace" font-size="14" stroke-width="1.5" stroke-linecap="round">
<rect width="660" height="220" rx="6" fill="#10141c"/>
`
	for _, hex := range slices.Sorted(maps.Keys(p.strokes)) {
		text += fmt.Sprintf(`<path fill="none" stroke="%s" d="%s"/>`+"\n", hex, strings.Join(slices.Sorted(slices.Values(p.strokes[hex])), ""))
	}
	return text + p.labels + "</svg>\n"
}
