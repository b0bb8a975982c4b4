// Package film draws lines without a display, and records them as an animated GIF.
package film

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"
	"os"
	"slices"
)

// FPS is the frames in a second of film. A GIF's delays are in hundredths, so
// it cannot do 30 or 60.
const FPS = 20

const (
	headerSize  = 13 // of a GIF with no global palette
	loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	trailer     = "\x3b"
)

// Record films a game into a GIF file, for a number of its frames, 60 to the second.
// It calls shoot to play on until the game reaches a frame, and to draw that one.
func Record(path string, frames int, shoot func(reach int) (*Frame, error)) (err error) {
	file, err := os.Create(path)
	if err != nil {
		return fmt.Errorf("cannot record the GIF: %w", err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	movie := New(file)
	for played := 0; played < frames; {
		played += min(60/FPS, frames-played)
		frame, err := shoot(played)
		if err != nil {
			return err
		}
		if err := movie.Add(frame); err != nil {
			return err
		}
	}
	return movie.End()
}

// A Film writes each frame as it comes. gif.EncodeAll alone would need them
// all in memory, which is 370 MB for each minute of the game.
type Film struct {
	out     io.Writer
	started bool
}

// New returns a Film that writes to out.
func New(out io.Writer) *Film { return &Film{out: out} }

// Add encodes the frame as a GIF of its own, and splices that into the film.
func (f *Film) Add(frame *Frame) error {
	var still bytes.Buffer
	err := gif.EncodeAll(&still, &gif.GIF{
		Image:  []*image.Paletted{frame.image},
		Delay:  []int{100 / FPS},
		Config: image.Config{Width: frame.image.Rect.Dx(), Height: frame.image.Rect.Dy()},
	})
	if err != nil {
		return err
	}
	header := still.Next(headerSize)
	data := bytes.TrimSuffix(still.Bytes(), []byte(trailer))
	if !f.started {
		f.started, data = true, slices.Concat(header, []byte(loopForever), data)
	}
	_, err = f.out.Write(data)
	return err
}

// End completes a film of at least one frame.
func (f *Film) End() error {
	_, err := io.WriteString(f.out, trailer)
	return err
}
