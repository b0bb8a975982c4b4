package model

import (
	"fmt"
	"image"
	"iter"
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// A Pattern fills an area with unscaled pieces of a picture. A repeated picture
// has one band on each axis, and a nine-slice has three.
type Pattern struct {
	X, Y   []Band
	Corner geom.Vec // where the bands count from, relative to the pose
	Period geom.Vec // after which the whole pattern starts again, and 0 where it does not
}

// A Band repeats the pixels From to To of a picture, on one axis, from Start to End.
type Band struct {
	From, To   int
	Start, End float64
	Cut        float64 // how much of the first copy lies before Start
}

func (b Band) copies() float64 {
	if b.To <= b.From || b.End <= b.Start {
		return 0
	}
	return math.Ceil((b.End - b.Start + b.Cut) / float64(b.To-b.From))
}

// A span is some pixels of a picture on one axis, and where they go.
type span struct {
	from, to int
	at       float64
}

func spans(bands []Band) iter.Seq[span] {
	return func(yield func(span) bool) {
		for _, b := range bands {
			length := float64(b.To - b.From)
			for i := range int(b.copies()) {
				first := b.Start - b.Cut + float64(float64(i)*length)
				start, end := max(first, b.Start), min(first+length, b.End)
				if !yield(span{b.From + int(start-first), b.From + int(math.Ceil(end-first)), start}) {
					return
				}
			}
		}
	}
}

// Pieces yields parts of the picture, row by row, each with its corner relative to the pose.
func (p *Pattern) Pieces() iter.Seq2[image.Rectangle, geom.Vec] {
	return func(yield func(image.Rectangle, geom.Vec) bool) {
		for y := range spans(p.Y) {
			for x := range spans(p.X) {
				if !yield(image.Rect(x.from, y.from, x.to, y.to), p.Corner.Add(geom.Vec{X: x.at, Y: y.at})) {
					return
				}
			}
		}
	}
}

// steps returns how many pieces there are. A row with none counts as one, since it takes time too.
func (p *Pattern) steps() float64 {
	count := func(bands []Band) (n float64) {
		for _, b := range bands {
			n += b.copies()
		}
		return max(n, 1)
	}
	return float64(count(p.X) * count(p.Y))
}

// A Backdrop is a picture that repeats without end, on one axis or both.
type Backdrop struct {
	Art    *Art
	Corner geom.Vec // of one copy, in the level
	X, Y   bool
}

// RepeatArt spreads whole copies of each backdrop over the bounds, which an infinite
// map knows only now. Then it checks all the patterns against the limit.
func (l *Level) RepeatArt(bounds geom.Rect) error {
	for _, b := range l.Backdrops {
		area, size := bounds.Shift(b.Corner.Neg()), b.Art.Source.Size()
		p := &Pattern{Corner: b.Art.Place.Origin}
		p.X, p.Period.X = cover(b.X, size.X, area.Min.X, area.Max.X)
		p.Y, p.Period.Y = cover(b.Y, size.Y, area.Min.Y, area.Max.Y)
		b.Art.Pattern = p
	}
	var pieces float64
	for _, look := range l.Looks {
		if look == nil || look.Art == nil || look.Art.Pattern == nil {
			continue
		}
		if pieces += look.Art.Pattern.steps(); pieces > MaxCells {
			return fmt.Errorf("repeating the image %q takes the level past the limit of %d pieces of art", look.Art.Image, MaxCells)
		}
	}
	return nil
}

func cover(repeats bool, pixels int, from, to float64) (_ []Band, period float64) {
	length := float64(pixels)
	if !repeats {
		return []Band{{To: pixels, End: length}}, 0
	}
	start := float64(math.Floor(from/length) * length)
	period = float64(max(math.Ceil((to-start)/length), 1) * length)
	return []Band{{To: pixels, Start: start, End: start + period}}, period
}
