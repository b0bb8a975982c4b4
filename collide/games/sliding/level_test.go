package sliding

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// A level is a room of tiles, each 1 by 1, with y up. It is written from the top row down.
type level []string

const cols, rows = 10, 8

// tiles has the solid tiles and the one-way ones. All corners lie on a lattice of halves.
var (
	solidTiles = map[byte]figure{
		'#':  rectangle(0, 0, 1, 1),
		'_':  rectangle(0, 0, 1, 0.5),
		'|':  rectangle(0, 0, 0.5, 1),
		'/':  {points: []vec{{0, 0}, {1, 0}, {1, 1}}},
		'\\': {points: []vec{{0, 0}, {1, 0}, {0, 1}}},
		'7':  {points: []vec{{1, 0}, {1, 1}, {0, 1}}},
		'F':  {points: []vec{{0, 0}, {1, 1}, {0, 1}}},
		'g':  {points: []vec{{0, 0}, {1, 0}, {1, 0.5}}},
		'G':  {points: []vec{{0, 0}, {1, 0}, {1, 1}, {0, 0.5}}},
		'A':  {points: []vec{{0, 0}, {1, 0}, {0.5, 1}}},
	}
	oneWayTiles = map[byte]figure{
		'=': rectangle(0, 0.5, 1, 1),
		'r': {points: []vec{{0, 0}, {1, 0}, {1, 1}}},
	}
)

// drawLevel returns a room with some of the given tiles in it. It has a wall all round if closed is set.
func drawLevel(t *rapid.T, kinds string, closed bool) level {
	cells := []byte(strings.Repeat(" ", cols*rows))
	for range rapid.IntRange(0, 3).Draw(t, "batches") * 6 {
		// Runs make the seams that levels have.
		at, kind := drawIndex(t, cols*rows), kinds[drawIndex(t, len(kinds))]
		step := rapid.SampledFrom([]int{1, cols, cols - 1}).Draw(t, "step")
		for i := range rapid.IntRange(0, 3).Draw(t, "run") {
			cells[(at+i*step)%len(cells)] = kind
		}
	}
	for i := range cells {
		if x, y := i%cols, i/cols; y == rows-1 && (closed || x%5 != 0) || closed && (x == 0 || x == cols-1 || y == 0) {
			cells[i] = '#'
		}
	}
	var l level
	for row := range slices.Chunk(cells, cols) {
		l = append(l, string(row))
	}
	t.Logf("level:\n%s", strings.ReplaceAll(":"+strings.Join(l, "\n:"), " ", "."))
	return l
}

const anyTile = `#/\=#_|7FgGAr`

func (l level) tile(x, y int) byte { return l[rows-1-y][x] }

// figures returns the tiles of a set that lie in some rows, at their places.
func (l level) figures(set map[byte]figure, bottom, top int) (all []figure) {
	for y := bottom; y < min(top, rows); y++ {
		for x := range cols {
			if f, ok := set[l.tile(x, y)]; ok {
				all = append(all, f.at(vec{float64(x), float64(y)}))
			}
		}
	}
	return all
}

// outlines returns the loops around the union of some tiles, with the solid on their left.
func outlines(tiles []figure) (loops [][]vec) {
	edges := map[[2]vec]bool{}
	for _, f := range tiles {
		for i := range f.points {
			from, to := f.edge(i)
			corners := []vec{from, to}
			if d := to.Sub(from); d.Len() == 1 {
				corners = []vec{from, from.Add(d.Mul(0.5)), to}
			}
			for j, next := range corners[1:] {
				if back := [2]vec{next, corners[j]}; edges[back] {
					delete(edges, back)
				} else {
					edges[[2]vec{corners[j], next}] = true
				}
			}
		}
	}
	left := slices.SortedFunc(maps.Keys(edges), func(a, b [2]vec) int {
		return cmp.Or(slices.Compare(a[0][:], b[0][:]), slices.Compare(a[1][:], b[1][:]))
	})
	// A walk along the edges gives a loop each time that it comes back to a corner.
	for walk := []vec{}; len(left) > 0; {
		if len(walk) <= 1 {
			walk = []vec{left[0][0]}
		}
		i := slices.IndexFunc(left, func(e [2]vec) bool { return e[0] == walk[len(walk)-1] })
		next := left[i][1]
		left = slices.Delete(left, i, i+1)
		if again := slices.Index(walk, next); again >= 0 {
			loops, walk = append(loops, slices.Clone(walk[again:])), walk[:again]
		}
		walk = append(walk, next)
	}
	return loops
}

func isHole(loop []vec) bool {
	area := 0.0
	for i, p := range loop {
		q := loop[(i+1)%len(loop)]
		area += p[0]*q[1] - p[1]*q[0]
	}
	return area < 0
}

// polygons returns outlines with no holes that together cover the tiles of a set.
func (l level) polygons(set map[byte]figure) (all [][]vec) {
	for y := 0; y < rows; y += 4 {
		loops := outlines(l.figures(set, y, y+4))
		if slices.ContainsFunc(loops, isHole) {
			loops = nil
			for row := y; row < y+4; row++ {
				loops = append(loops, outlines(l.figures(set, row, row+1))...)
			}
		}
		all = append(all, loops...)
	}
	return all
}
