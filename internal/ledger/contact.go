package ledger

import (
	"sync"

	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/narrow"
	"github.com/carom/carom/internal/space"
)

// A Contact is a pair of bodies and how they last touched. It fills one cache
// line; what few contacts need lies apart.
type Contact struct {
	normal, point   geom.Vec // the normal points from A to B
	Depth, Fraction float64
	A, B            uint32 // the slots of the older and the newer body
	KindA, KindB    uint16 // what the owner calls their types
	State           State
	Found           bool  // the broad phase has come upon it in this step
	Passed          bool  // as in a space.Meeting
	count           uint8 // of points, plus hasRest
}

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
	chunkSize = 128
)

// Contacts lie in chunks, so that one worker may add to them while others write.
type chunks []chunk

type chunk struct {
	contacts *[chunkSize]Contact
	rests    func() *[chunkSize]rest // made on first use
}

func newChunk() chunk {
	return chunk{new([chunkSize]Contact), sync.OnceValue(func() *[chunkSize]rest { return new([chunkSize]rest) })}
}

// Normal returns the direction from A to B.
func (c *Contact) Normal() geom.Vec { return c.normal }

// At returns a contact. Its address never changes.
func (s chunks) At(id uint32) *Contact { return &s[id/chunkSize].contacts[id%chunkSize] }

// Store records how a contact's bodies meet.
func (s chunks) Store(id uint32, m *space.Meeting) {
	c := s.At(id)
	c.normal, c.point, c.Depth, c.Fraction, c.Passed, c.count = m.Normal, m.Points[0], m.Depth, m.Fraction, m.Passed, m.Count
	if m.Count > 1 || m.PartA|m.PartB != 0 {
		c.count |= hasRest
		s[id/chunkSize].rests()[id%chunkSize] = rest{m.Points[1], m.PartA, m.PartB}
	}
}

// Load is the reverse of Store.
func (s chunks) Load(id uint32, m *space.Meeting) {
	c := s.At(id)
	m.Normal, m.Points[0], m.Depth, m.Fraction, m.Passed, m.Count = c.normal, c.point, c.Depth, c.Fraction, c.Passed, c.count&^hasRest
	r := s.rest(id, c)
	m.Points[1], m.PartA, m.PartB = r.second, r.partA, r.partB
}

// Publish is Load into the public form, which is how a manifold mostly leaves the ledger.
func (s chunks) Publish(id uint32, c *Contact, m *narrow.Manifold) {
	m.Normal[0], m.Normal[1], m.Depth, m.Count = c.normal.X, c.normal.Y, c.Depth, int(c.count&^hasRest)
	r := s.rest(id, c)
	m.Points[0][0], m.Points[0][1], m.Points[1][0], m.Points[1][1] = c.point.X, c.point.Y, r.second.X, r.second.Y
	m.PartA, m.PartB = int(r.partA), int(r.partB)
}

func (s chunks) rest(id uint32, c *Contact) rest {
	if c.count&hasRest == 0 {
		return rest{}
	}
	return s[id/chunkSize].rests()[id%chunkSize]
}
