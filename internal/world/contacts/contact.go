package contacts

import (
	"sync/atomic"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A Pair is the two bodies of a contact.
type Pair struct {
	A, B         uint32 // the slots of the older and the newer body
	KindA, KindB uint16 // what the owner calls their types
}

// A Contact is a pair of bodies and how they last touched. It fills one cache
// line; what few contacts need lies apart.
type Contact struct {
	Pair
	State  State
	Passed bool  // as in a geom.Touch
	count  uint8 // of points, plus hasRest; or isDeferred
	// Arrays are copied whole. A handler that reads a vector whole would wait
	// for two halves that were just written.
	normal, point   [2]float64 // the normal points from A to B
	Depth, Fraction float64
}

// Joins reports whether c is the contact of the older body a and the newer b.
func (c *Contact) Joins(a, b uint32) bool { return c.A == a && c.B == b }

// A State says how far a contact has come.
type State uint8

// A contact is New until its begin runs, and Begun while it is owed an end.
const (
	New State = iota
	Begun
	Closed
)

// rest is the part of a manifold that two circles never have.
type rest struct {
	second       geom.Vec
	partA, partB int32
}

const (
	hasRest   = 0x80
	chunkBits = 7
	chunkSize = 1 << chunkBits
)

// Contacts lie in chunks, so that one worker may add to them while others write.
type chunks []chunk

type chunk struct {
	contacts *[chunkSize]Contact
	rests    *atomic.Pointer[[chunkSize]rest]            // made on first use
	deferred *atomic.Pointer[[chunkSize]narrow.Deferred] // likewise
}

func newChunk() chunk {
	return chunk{new([chunkSize]Contact), new(atomic.Pointer[[chunkSize]rest]), new(atomic.Pointer[[chunkSize]narrow.Deferred])}
}

// Normal returns the direction from A to B.
func (c *Contact) Normal() geom.Vec { return geom.From(c.normal) }

// At returns a contact. Its address never changes.
func (s chunks) At(id uint32) *Contact { return &s[id/chunkSize].contacts[id%chunkSize] }

// Store records how a contact's bodies meet.
func (s chunks) Store(id uint32, m *geom.Touch) {
	if c := s.At(id); c.set(m) {
		s.setRest(id, c, m)
	}
}

// SetPoint is Store for two plain shapes that stand touching at one point.
func (c *Contact) SetPoint(normal, point geom.Vec, depth float64) {
	c.normal[0], c.normal[1], c.point[0], c.point[1] = normal.X, normal.Y, point.X, point.Y
	c.Depth, c.Fraction, c.Passed, c.count = depth, 1, false, 1
}

// set reports whether m has more than it has room for.
func (c *Contact) set(m *geom.Touch) bool {
	c.normal[0], c.normal[1], c.point[0], c.point[1] = m.Normal.X, m.Normal.Y, m.Points[0].X, m.Points[0].Y
	c.Depth, c.Fraction, c.Passed, c.count = m.Depth, m.Fraction, m.Passed, m.Count
	return needsRest(m)
}

func needsRest(m *geom.Touch) bool { return int32(m.Count>>1)|m.PartA|m.PartB != 0 }

func (s chunks) setRest(id uint32, c *Contact, m *geom.Touch) {
	rests := s[id/chunkSize].rests
	if rests.Load() == nil {
		rests.CompareAndSwap(nil, new([chunkSize]rest))
	}
	c.count |= hasRest
	r := s.rest(id)
	r.second, r.partA, r.partB = m.Points[1], m.PartA, m.PartB
}

// Publish writes the manifold that was stored, and reports whether it takes PublishRest too.
func (c *Contact) Publish(m *narrow.Manifold) bool {
	m.Normal = c.normal
	m.Points[0] = c.point
	m.Points[1] = [2]float64{}
	m.Depth, m.Count, m.PartA, m.PartB = c.Depth, int(c.count&^hasRest), 0, 0
	return c.count >= hasRest
}

// PublishRest finishes a manifold that has a second point or a part, or is deferred.
func (s chunks) PublishRest(id uint32, m *narrow.Manifold) {
	if s.At(id).count == isDeferred && !s.Complete(id).Publish(m) {
		return
	}
	r := s.rest(id)
	m.Points[1][0], m.Points[1][1], m.PartA, m.PartB = r.second.X, r.second.Y, int(r.partA), int(r.partB)
}

// Load is the reverse of Store.
func (s chunks) Load(id uint32, m *geom.Touch) {
	c := s.At(id)
	if c.count == isDeferred {
		*m = s.workOut(id)
		return
	}
	*m = geom.Touch{Fraction: c.Fraction, Passed: c.Passed}
	m.Normal, m.Points[0], m.Depth, m.Count = geom.From(c.normal), geom.From(c.point), c.Depth, c.count&^hasRest
	if c.count >= hasRest {
		r := s.rest(id)
		m.Points[1], m.PartA, m.PartB = r.second, r.partA, r.partB
	}
}

func (s chunks) rest(id uint32) *rest { return &s[id/chunkSize].rests.Load()[id%chunkSize] }
