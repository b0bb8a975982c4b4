package wire_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
)

func goldenBodies() (bodies [][]byte) {
	for _, name := range []string{"v2-gallery", "v2-mid-frame", "v2-ends-owed"} {
		data := golden(name)
		bodies = append(bodies, data[headerSize:len(data)-4])
	}
	return bodies
}

// The fuzzer changes the body and has it framed, or it would never get past the CRC.
func FuzzLoadState(f *testing.F) {
	for _, body := range goldenBodies() {
		f.Add(body)
	}
	f.Fuzz(loadAndPlay)
}

// loadAndPlay checks that a body is refused, or gives a world that can be played and written again.
func loadAndPlay(t *testing.T, body []byte) {
	newWorld := torus
	if len(body) >= 16 && [16]byte(body) == [16]byte{} {
		newWorld = func() *collide.World { return collide.NewWorld() }
	}
	w, joined := newWorld(), newWorld()
	if w.LoadState(frame(2, body), makeEntity) != nil {
		require.Equal(t, joined.Checksum(), w.Checksum())
		return
	}
	require.NoError(t, joined.LoadState(must(w.AppendState(nil)), makeEntity))
	require.Equal(t, playOn(t, w), playOn(t, joined))
}

func playOn(t *testing.T, w *collide.World) (sums []uint64) {
	collide.OnBegin(w, func(_, _ *entity, c *collide.Contact) { c.Rewind() })
	collide.OnEnd(w, func(a, _ *entity, _ *collide.Contact) { w.Remove(a) })
	for range 2 {
		require.NoError(t, w.Step())
		sums = append(sums, w.Checksum())
	}
	return sums
}

// A fuzzer is slow to find the numbers that are valid and extreme, so this puts them everywhere.
func TestExtremeNumbersAreRefusedOrPlayable(t *testing.T) {
	values := []any{byte(0), byte(1), byte(9), byte(127), 0.0, -3.0, 1e-300, 6000.0, 1e18, 1e59, -math.MaxFloat64}
	if testing.Short() {
		values = values[len(values)-2:]
	}
	for _, body := range goldenBodies() {
		for at := range body {
			for _, value := range values {
				changed := slices.Clone(body)
				copy(changed[at:], encode(value))
				loadAndPlay(t, changed)
			}
		}
	}
}
