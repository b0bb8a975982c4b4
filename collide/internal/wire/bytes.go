package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

const (
	floatSize = 8
	vecSize   = 2 * floatSize
)

// A writer appends the format's values to bytes.
type writer struct{ data []byte }

func (w *writer) byte(b byte) { w.data = append(w.data, b) }

func (w *writer) uint(x uint64) { w.data = binary.AppendUvarint(w.data, x) }

func (w *writer) int(n int) { w.uint(uint64(n)) }

func (w *writer) floats(xs ...float64) {
	for _, x := range xs {
		w.data = binary.LittleEndian.AppendUint64(w.data, math.Float64bits(x))
	}
}

func (w *writer) vec(v geom.Vec) { w.floats(v.X, v.Y) }

func (w *writer) text(s string) {
	w.int(len(s))
	w.data = append(w.data, s...)
}

// A reader takes the format's values from bytes. After its first error it
// reads only zeros, so a record is checked once, at its end.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil && err != nil {
		r.data, r.err = nil, err
	}
}

func (r *reader) failf(format string, args ...any) { r.fail(fmt.Errorf(format, args...)) }

var errRunsOut = errors.New("it runs past the end of the data")

// take returns the next n bytes. The caller has bounded n.
func (r *reader) take(n int) []byte {
	if n > len(r.data) {
		r.fail(errRunsOut)
		return make([]byte, n)
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

// uint reads a number that may be at most limit.
func (r *reader) uint(what string, limit uint64) uint64 {
	x, size := binary.Uvarint(r.data)
	switch {
	case size == 0:
		r.fail(errRunsOut)
	case size < 0:
		r.failf("%s does not fit in 64 bits", what)
	case x > limit:
		r.failf("%s is %d, and can be at most %d", what, x, limit)
	default:
		r.data = r.data[size:]
		return x
	}
	return 0
}

func (r *reader) int(what string, limit int) int { return int(r.uint(what, uint64(limit))) }

// index reads a place in a list of the given length.
func (r *reader) index(what string, length int) int {
	i := r.int(what, math.MaxInt32)
	if i >= length {
		r.failf("%s is number %d of a list of %d", what, i, length)
		return 0
	}
	return i
}

// count reads how many records follow, each of at least the given size. It
// refuses more than the data has room for, which is what bounds memory.
func (r *reader) count(what string, size int) int {
	n := r.uint("a count", math.MaxUint64)
	if n > uint64(len(r.data)/size) {
		r.failf("it claims %d %s, and only %d bytes follow", n, what, len(r.data))
		return 0
	}
	return int(n)
}

// float reads a finite number. No other has a place in a state.
func (r *reader) float() float64 {
	x := math.Float64frombits(binary.LittleEndian.Uint64(r.take(floatSize)))
	if math.IsNaN(x) || math.IsInf(x, 0) {
		r.failf("a number is %v", x)
		return 0
	}
	return x
}

func (r *reader) vec() geom.Vec { return geom.Vec{X: r.float(), Y: r.float()} }

func (r *reader) text() string { return string(r.take(r.count("bytes of text", 1))) }

// readList reads a count, and then that many records of at least the given
// size. An error says which record it is about. The list may be read as it grows.
func readList[T any](r *reader, list *[]T, what string, size int, read func() T) {
	n := r.count(what+"s", size)
	*list = slices.Grow(*list, n)
	for i := 0; i < n && r.err == nil; i++ {
		*list = append(*list, read())
		if r.err != nil {
			r.err = fmt.Errorf("%s %d: %w", what, i, r.err)
		}
	}
}
