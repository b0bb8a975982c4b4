package debugdraw_test

import (
	"bytes"
	"encoding/xml"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

type document struct {
	Picture struct {
		Width  float64 `xml:"width,attr"`
		Height float64 `xml:"height,attr"`
		Paths  []struct {
			D string `xml:"d,attr"`
		} `xml:"path"`
	} `xml:"svg"`
	Legend []string `xml:"g>text"`
}

func parseSVG(t *testing.T, w *collide.World) (doc document) {
	var file bytes.Buffer
	require.NoError(t, debugdraw.WriteSVG(&file, w))
	require.NotRegexp(t, "NaN|Inf|%!", file.String())
	require.NoError(t, xml.Unmarshal(file.Bytes(), &doc))
	return doc
}

type tagged[T any] struct{ collide.Body }

func TestSVGLegendIsEscapedText(t *testing.T) {
	w, odd := resting(t, 1, vec{}), &tagged[struct {
		C chan<- int `a:"</text>&"`
	}]{}
	require.NoError(t, w.Add(odd, shapes.Circle{Radius: 1}, vec{}))
	name := meta.Of(odd).Name()
	require.Contains(t, name, "</text>&")
	assert.Equal(t, []string{"debugdraw_test.Crate (1)", "debugdraw_test.Ball (2)", name + " (1)", "contacts (1)"}, parseSVG(t, w).Legend)
}

func TestSVGIsTheSameAtAnyScaleAndPlace(t *testing.T) {
	want := parseSVG(t, resting(t, 1, vec{}))
	require.NotEmpty(t, want.Picture.Paths)
	assert.Equal(t, want, parseSVG(t, resting(t, 0x1p-40, vec{})))
	assert.Equal(t, want, parseSVG(t, resting(t, 1, vec{1e7, -1e7})))
}

func TestSVGShowsAWholeTorus(t *testing.T) {
	picture := parseSVG(t, collide.NewWorld(collide.Wrap(4, 1))).Picture
	assert.Equal(t, vec{800, 200}, vec{picture.Width, picture.Height})
}

func TestSVGOfAnEmptyWorld(t *testing.T) {
	assert.Empty(t, parseSVG(t, collide.NewWorld()).Picture.Paths)
}

func TestSVGReturnsTheWritersError(t *testing.T) {
	r, w := io.Pipe()
	require.NoError(t, r.Close())
	assert.ErrorIs(t, debugdraw.WriteSVG(w, collide.NewWorld()), io.ErrClosedPipe)
}
