package source

import (
	"fmt"
	"image"
	_ "image/gif" // the formats that ImageSize knows, besides those that the game registers
	_ "image/jpeg"
	_ "image/png"

	"github.com/carom/carom/collide/level/internal/model"
)

type imageSize struct {
	size image.Point
	err  error
}

// ImageSize reads the size of an image from its header, once for each name.
func (s *Files) ImageSize(name string) (image.Point, error) {
	known, ok := s.images[name]
	if !ok {
		if known.size, known.err = s.readImageSize(name); known.err != nil {
			known.err = fmt.Errorf("the image %q has no stated size, and cannot be read to find it: %w", name, known.err)
		}
		s.images[name] = known
	}
	return known.size, known.err
}

func (s *Files) readImageSize(name string) (image.Point, error) {
	file, _, err := s.open(name)
	if err != nil {
		return image.Point{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	header, _, err := image.DecodeConfig(file)
	if err == nil && (min(header.Width, header.Height) < 1 || max(header.Width, header.Height) > model.MaxWhole) {
		err = fmt.Errorf("it has %d × %d pixels, and a side must have from 1 to %d", header.Width, header.Height, model.MaxWhole)
	}
	return image.Pt(header.Width, header.Height), err
}
