package wire

import (
	"fmt"
	"math"

	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// The fewest bytes that each kind of record takes.
const (
	objectSize  = 7 + vecSize + floatSize
	contactSize = 5 + vecSize + 2*floatSize
)

type stateReader struct {
	reader
	State
	version uint16
	shapes  *shapeReader
	shapeOf []int // by record
	names   map[string]bool
}

// parse reads and checks what lies between the header and the trailer. It builds no shape.
func parse(body []byte, version uint16, torus space.Torus) (*stateReader, error) {
	r := &stateReader{reader: reader{data: body}, version: version, names: map[string]bool{}}
	r.Torus.Size = r.vec()
	if r.err == nil && r.Torus != torus {
		return nil, fmt.Errorf("it is of a world with %s, and this one has %s", describeSpace(r.Torus), describeSpace(torus))
	}
	r.LastID = r.uint("the last ID", maxID)
	r.Now = r.uint("the present moment", maxID)
	r.Frame = r.moment()
	readList(&r.reader, &r.Types, "type", 1, r.typeName)
	r.shapes = readShapes(&r.reader, len(body))
	readList(&r.reader, &r.Records, "object record", objectSize, r.record)
	readList(&r.reader, &r.Contacts, "contact", contactSize, func() Contact { return r.contact(r.Contacts) })
	if version >= 2 {
		readList(&r.reader, &r.Early, "early meeting", contactSize, r.early)
	}
	if len(r.data) > 0 {
		r.failf("%d bytes follow the last contact", len(r.data))
	}
	if r.err != nil {
		return nil, r.err
	}
	return r, r.Check()
}

func (r *stateReader) moment() uint64 { return r.uint("a moment", r.Now) }

func (r *stateReader) pose() space.Pose { return space.Pose{Pos: r.vec(), Angle: r.float()} }

func (r *stateReader) typeName() string {
	name := r.text()
	switch {
	case len(r.Types) == maxTypes:
		r.failf("a state has at most %d types", maxTypes)
	case r.names[name]:
		r.failf("two types have the name %.200q; rename one", name)
	}
	r.names[name] = true
	return name
}

func (r *stateReader) record() (o store.Record) {
	o.ID = r.uint("its ID", r.LastID)
	if o.ID == 0 || len(r.Records) > 0 && o.ID <= r.Records[len(r.Records)-1].ID {
		r.failf("its ID is %d, and IDs must rise from 1", o.ID)
	}
	o.Type = r.index("its type", len(r.Types))
	flags := r.byte()
	o.Removed, o.Disabled, o.Swept, o.Redirected = flags&isRemoved != 0, flags&isDisabled != 0, flags&isSwept != 0, flags&wasRedirected != 0
	if flags&^r.allowedFlags(o.Removed) != 0 {
		r.failf("its flags are %#02x, which no object has", flags)
	}
	r.shapeOf = append(r.shapeOf, r.index("its shape", len(r.shapes.recipes)))
	o.Pose = r.pose()
	o.Filter.Layers = uint32(r.uint("its layers", math.MaxUint32))
	o.Filter.Excludes = uint32(r.uint("its excluded layers", math.MaxUint32))
	if o.Removed {
		o.Current = r.uint("its current ID", r.LastID)
		if o.Current < o.ID {
			r.failf("its current ID is %d, and must be at least %d", o.Current, o.ID)
		}
		if flags&hasParent != 0 {
			o.Attachment = &store.Attachment{Parent: r.uint("its parent", r.LastID)}
		}
		return o
	}
	o.Current, o.Seen = o.ID, r.moment()
	if flags&hasParent != 0 {
		o.Attachment = &store.Attachment{Parent: r.uint("its parent", r.LastID), Local: r.pose(), Since: r.moment()}
	}
	if flags&hasMotion != 0 {
		o.Motion = r.motion()
	}
	if flags&hasStance != 0 {
		o.Stance = &store.Stance{Ground: r.uint("its ground", r.LastID), Pose: r.pose()}
	}
	return o
}

// allowedFlags returns those that an object may have in the state's version.
func (r *stateReader) allowedFlags(removed bool) byte {
	const always = isRemoved | isDisabled | isSwept | wasRedirected
	if removed {
		return always | bit(r.version >= 2, hasParent)
	}
	return always | hasParent | hasMotion | bit(r.version >= 2, hasStance)
}

func (r *stateReader) motion() *store.Motion {
	m := &store.Motion{Moment: r.moment(), From: r.vec(), Turn: r.float()}
	last := m.Moment
	for range r.int("its number of checkpoints", store.MaxCheckpoints) {
		c := store.Checkpoint{Moment: r.moment(), Moved: r.vec(), Turn: r.float()}
		if c.Moment <= last {
			r.failf("the moments of its path do not rise")
		}
		m.Checkpoints, last = append(m.Checkpoints, c), c.Moment
	}
	return m
}

func (r *stateReader) contact(earlier []Contact) (c Contact) {
	c.A, c.B = r.index("its older object", len(r.Records)), r.index("its newer object", len(r.Records))
	if c.A >= c.B || len(earlier) > 0 && earlier[len(earlier)-1].Compare(c) >= 0 {
		r.failf("its objects are out of order")
	}
	c.Normal, c.Depth, c.Fraction = r.vec(), r.float(), r.float()
	if !c.Normal.InRange() || c.Fraction < 0 || c.Fraction > 1 {
		r.failf("its normal or its fraction is out of range")
	}
	c.PartA, c.PartB = int32(r.int("its first part", math.MaxInt32)), int32(r.int("its second part", math.MaxInt32))
	c.Count = uint8(r.int("its number of points", len(c.Points)))
	for i := range c.Count {
		c.Points[i] = r.vec()
	}
	return c
}

func (r *stateReader) early() Contact {
	c := r.contact(r.Early)
	c.Begins = r.int("its number of begins", MaxBegins)
	if c.Begins == 0 {
		r.failf("it has had no begin")
	}
	return c
}
