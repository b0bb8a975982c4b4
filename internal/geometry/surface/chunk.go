package surface

import (
	"math/bits"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// A Chunk keeps the edges of a small square of a level, in little memory, and finds those near a box in a few instructions.
// It divides the square into 16 columns and 16 rows, and has the set of the edges that reach into each.
type Chunk struct {
	edges   []packedEdge
	normals []vec
	sets    []uint64 // for each 64 edges, a word for each column and then for each row
	origin  vec
	perLane vec // one over the size of a column and of a row
}

// MaxChunk is the most edges that a Chunk holds.
const MaxChunk = 1 << 13

const lanes = 16

type packedEdge struct {
	from, to vec
	normals  [3]uint16 // its own, and those of its neighbours
	joints   [2]Joint
}

// isLine marks the joints of a packed edge that is a line.
const isLine = ToLine << 1

// NewChunk keeps some edges, which mostly lie within a square. It does not keep their labels.
func NewChunk(edges []Piece, square geom.Rect) *Chunk {
	size := square.Size()
	p := &Chunk{edges: make([]packedEdge, len(edges)), origin: square.Min, perLane: vec{X: lanes / size.X, Y: lanes / size.Y}}
	p.sets = make([]uint64, (len(edges)+63)/64*2*lanes)
	known := map[vec]uint16{}
	for i := range edges {
		e, packed := &edges[i].Edge, &p.edges[i]
		packed.from, packed.to, packed.joints = e.From, e.To, e.Joints
		if e.Line {
			packed.joints[0] |= isLine
		}
		for k, n := range [3]vec{e.Normal, e.Next[0], e.Next[1]} {
			if _, ok := known[n]; !ok {
				known[n], p.normals = uint16(len(p.normals)), append(p.normals, n)
			}
			packed.normals[k] = known[n]
		}
		left, right, low, high := p.lanesOf(geom.Between(e.From, e.To))
		for lane, sets := 0, p.sets[i/64*2*lanes:]; lane < 2*lanes; lane++ {
			if left <= lane && lane <= right || low <= lane && lane <= high {
				sets[lane] |= 1 << (i % 64)
			}
		}
	}
	p.normals = slices.Clone(p.normals) // without the room to grow
	return p
}

// lanesOf returns the first and last column that a box reaches into, and the same of the rows.
// What lies outside the square counts as in the nearest.
func (p *Chunk) lanesOf(box geom.Rect) (left, right, low, high int) {
	lane := func(at, perLane float64) int {
		if at *= perLane; at < lanes {
			if at > 0 {
				return int(at)
			}
			return 0
		}
		return lanes - 1
	}
	from, to := box.Min.Sub(p.origin), box.Max.Sub(p.origin)
	return lane(from.X, p.perLane.X), lane(to.X, p.perLane.X), lanes + lane(from.Y, p.perLane.Y), lanes + lane(to.Y, p.perLane.Y)
}

// Append appends the edges whose bounds overlap a box.
func (p *Chunk) Append(list []Piece, box geom.Rect) []Piece {
	left, right, low, high := p.lanesOf(box)
	for first := 0; first < len(p.edges); first += 64 {
		sets := (*[2 * lanes]uint64)(p.sets[first/64*2*lanes:])
		var columns, rows uint64
		for _, set := range sets[left : right+1] {
			columns |= set
		}
		for _, set := range sets[low : high+1] {
			rows |= set
		}
		for near := columns & rows; near != 0; near &= near - 1 {
			packed := &p.edges[first+bits.TrailingZeros64(near)]
			if !geom.Between(packed.from, packed.to).Overlaps(box) {
				continue
			}
			// Field by field, in place: a Piece is large, and this is a hot loop.
			list = slices.Grow(list, 1)[:len(list)+1]
			c := &list[len(list)-1]
			c.Poly, c.From, c.To, c.Label = nil, packed.from, packed.to, Label{Part: AnyPart}
			c.Normal, c.Next[0], c.Next[1] = p.normals[packed.normals[0]], p.normals[packed.normals[1]], p.normals[packed.normals[2]]
			c.Joints[0], c.Joints[1], c.Line = packed.joints[0]&^isLine, packed.joints[1], packed.joints[0]&isLine != 0
		}
	}
	return list
}
