package debugdraw_test

import (
	"fmt"
	"image/color"
	"log"
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/shapes"
)

type (
	Crate struct{ collide.Body }
	Ball  struct{ collide.Body }
)

// printer is a Canvas. A game's would draw on its screen.
type printer struct{}

func (printer) Line(a, b mgl64.Vec2, _ color.RGBA) { fmt.Println(a, b) }

func ExampleDraw() {
	world := collide.NewWorld()
	if err := world.Add(&Crate{}, shapes.Box{W: 4, H: 2}, mgl64.Vec2{10, 10}); err != nil {
		log.Fatal(err)
	}
	debugdraw.Draw(printer{}, world)
	// Output:
	// [12 9] [12 11]
	// [12 11] [8 11]
	// [8 11] [8 9]
	// [8 9] [12 9]
}

func ExampleWriteSVG() {
	world := collide.NewWorld()
	for _, x := range []float64{0, 3} {
		if err := world.Add(&Ball{}, shapes.Circle{Radius: 1}, mgl64.Vec2{x, 0}); err != nil {
			log.Fatal(err)
		}
	}

	var file strings.Builder // or an *os.File
	if err := debugdraw.WriteSVG(&file, world); err != nil {
		log.Fatal(err)
	}
	for _, legend := range regexp.MustCompile(`>([^<]+)</text>`).FindAllStringSubmatch(file.String(), -1) {
		fmt.Println(legend[1])
	}
	// Output:
	// debugdraw_test.Ball (2)
	// contacts (0)
}
