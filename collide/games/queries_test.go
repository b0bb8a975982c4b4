package games

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// A ray or a cast that meets a wall of tiles at a seam gets the wall's normal.
func TestRayAndCastAtSeamGetTheWallsNormal(t *testing.T) {
	for _, compound := range []bool{false, true} {
		w := level(t, compound, part(box(16, 16), 8, 8), part(box(16, 16), 8, 24))
		for _, way := range []float64{1, -1} {
			_, hit, _ := collide.Ray[*Wall](w, V{-24, 16 + 24*way}, V{48, -48 * way})
			assert.Equal(t, V{-1, 0}, hit.Normal, "Ray")
			_, hit, _ = collide.Cast[*Wall](w, box(8, 8), shapes.Pose{Pos: V{-28, 16 + 28*way}}, V{48, -48 * way})
			assert.Equal(t, V{-1, 0}, hit.Normal, "Cast")
		}
	}
}

func TestRayAllGivesThoseBehindTheirOwnNormals(t *testing.T) {
	w := level(t, false, part(box(2, 2), 1, -1), part(box(2, 2), 3, -1))
	var normals []V
	for _, hit := range collide.RayAll[*Wall](w, V{0, 1}, V{4, -3}) {
		normals = append(normals, hit.Normal)
	}
	assert.Equal(t, []V{{0, 1}, {-1, 0}}, normals)
}

// A box that is sunk in a floor gets out through its top, although the way out of one tile is sideways.
func TestCastThatStartsInAFloorIsLedOutOfAllOfIt(t *testing.T) {
	var tiles []shapes.Part
	for i := range 100 {
		tiles = append(tiles, part(box(2, 2), float64(2*(i%20)-19), float64(-1-2*(i/20))))
	}
	for _, compound := range []bool{false, true} {
		for _, at := range []V{{0.4, -0.2}, {0.6, -3.1}} {
			_, hit, ok := collide.Cast[*Wall](level(t, compound, tiles...), box(1, 1), shapes.Pose{Pos: at}, V{1, 0})
			require.True(t, ok)
			assert.Zero(t, hit.Fraction)
			assert.Equal(t, V{0, 1}, hit.Normal, "from %v", at)
		}
	}
}

// An object that has lost its embedded parent is passed over, and hides nothing.
func TestQueriesPassAnObjectWithANilParent(t *testing.T) {
	type Boss struct{ *Ball }
	w, round := collide.NewWorld(), shapes.Circle{Radius: 1}
	broken, sound := add(w, &Boss{&Ball{}}, round, 0, 0), add(w, &Boss{&Ball{}}, round, 5, 0)
	broken.Ball = nil

	byRay, _, _ := collide.Ray[*Ball](w, V{-9, 0}, V{20, 0})
	byCast, _, _ := collide.Cast[*Ball](w, round, shapes.Pose{Pos: V{-9, 0}}, V{20, 0})
	nearest, _, _ := collide.Nearest[*Ball](w, V{-9, 0}, 20)
	for _, found := range []*Ball{byRay, byCast, nearest} {
		assert.Same(t, sound.Ball, found)
	}
	assert.False(t, collide.Any[*Ball](w, round, shapes.Pose{}))
	assert.Empty(t, slices.Collect(collide.At[*Ball](w, V{})))
}

func TestQueriesPassAnOverwrittenObject(t *testing.T) {
	w, round := collide.NewWorld(), shapes.Circle{Radius: 1}
	broken, sound := add(w, &Ball{}, round, 0, 0), add(w, &Ball{}, round, 5, 0)
	check(t, w.Step())
	*broken = Ball{}
	found, _, _ := collide.Ray[*Ball](w, V{-9, 0}, V{20, 0})
	assert.Same(t, sound, found)
	assert.ErrorContains(t, w.Step(), "overwritten")
}

// A floor as wide as its torus has no edge for a sunk box to get out by.
func TestLevelAsWideAsItsTorusHasNoEdge(t *testing.T) {
	for _, k := range []float64{0.01, 1, 1000.0 / 7} {
		tile := func(int, int) shapes.Shape { return box(k, k) }
		for at, floor := range map[V]shapes.Shape{{5 * k, 1.5 * k}: box(10*k, 3*k), {}: must(shapes.NewGrid(10, 3, k, k, tile))} {
			for _, x := range []float64{0, 0.2, 0.6, 9.9} {
				w, sunk := collide.NewWorld(collide.Wrap(10*k, 10*k)), V{x * k, 2.2 * k}
				add(w, &Hero{}, box(k, k), sunk.X(), sunk.Y()) // one older than the floor, and one newer
				put(w, &Wall{}, floor, at)
				add(w, &Hero{}, box(k, k), sunk.X(), sunk.Y())
				var found []shapes.Manifold
				for _, m := range collide.Overlap[*Wall](w, box(k, k), shapes.Pose{Pos: sunk}) {
					found = append(found, m)
				}
				collide.OnTouch(w, func(_ *Hero, _ *Wall, c *collide.Contact) { found = append(found, c.Manifold) })
				check(t, w.Step())
				require.Len(t, found, 3)
				for _, m := range found {
					assert.Equal(t, V{0, -1}, m.Normal, "%T at %v", floor, x)
					assert.InDelta(t, 1.3, m.Depth/k, eps)
				}
				_, hit, _ := collide.Cast[*Wall](w, box(k, k), shapes.Pose{Pos: sunk}, V{k, 0})
				assert.Equal(t, V{0, 1}, hit.Normal)
			}
		}
	}
}

func TestNeedleThatStartsInASeamNamesATileOfIt(t *testing.T) {
	w := collide.NewWorld()
	add(w, &Wall{}, box(2, 2), 1, 5) // older, and only grazed farther on
	left := add(w, &Wall{}, box(2, 2), -1, 0)
	add(w, &Wall{}, box(2, 2), 1, 0)
	byCast, hit, _ := collide.Cast[*Wall](w, shapes.Circle{}, shapes.Pose{}, V{0, 9})
	assert.Zero(t, hit.Fraction)
	byRay, _, _ := collide.Ray[*Wall](w, V{}, V{0, 9}, collide.SkipTouching())
	assert.Same(t, left, byCast)
	assert.Same(t, left, byRay)
}
