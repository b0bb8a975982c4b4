package wire

import (
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

type stateWriter struct {
	writer
	shapes shapeTable
}

func (w *stateWriter) state(st *State) {
	w.vec(st.Torus.Size)
	w.uint(st.LastID)
	w.uint(st.Now)
	w.uint(st.Frame)
	w.int(len(st.Types))
	for _, name := range st.Types {
		w.text(name)
	}

	shapeOf := make([]int, len(st.Records))
	for i := range st.Records {
		shapeOf[i] = w.shapes.add(st.Records[i].Shape)
	}
	w.shapes.writeTo(&w.writer)

	w.int(len(st.Records))
	for i := range st.Records {
		w.record(&st.Records[i], shapeOf[i])
	}
	w.int(len(st.Contacts))
	for i := range st.Contacts {
		w.contact(&st.Contacts[i])
	}
	w.int(len(st.Early))
	for i := range st.Early {
		w.contact(&st.Early[i])
		w.int(st.Early[i].Begins)
	}
}

func (w *stateWriter) record(r *store.Record, shape int) {
	w.uint(r.ID)
	w.int(r.Type)
	w.byte(bit(r.Removed, isRemoved) | bit(r.Disabled, isDisabled) | bit(r.Swept, isSwept) | bit(r.Redirected, wasRedirected) |
		bit(r.Attachment != nil, hasParent) | bit(r.Motion != nil, hasMotion) | bit(r.Stance != nil, hasStance))
	w.int(shape)
	w.pose(r.Pose)
	w.uint(uint64(r.Filter.Layers))
	w.uint(uint64(r.Filter.Excludes))
	if r.Removed {
		w.uint(r.Current)
		if a := r.Attachment; a != nil {
			w.uint(a.Parent)
		}
		return
	}
	w.uint(r.Seen)
	if a := r.Attachment; a != nil {
		w.uint(a.Parent)
		w.pose(a.Local)
		w.uint(a.Since)
	}
	if m := r.Motion; m != nil {
		w.uint(m.Moment)
		w.floats(m.From.X, m.From.Y, m.Turn)
		w.int(len(m.Checkpoints))
		for _, c := range m.Checkpoints {
			w.uint(c.Moment)
			w.floats(c.Moved.X, c.Moved.Y, c.Turn)
		}
	}
	if s := r.Stance; s != nil {
		w.uint(s.Ground)
		w.pose(s.Pose)
	}
}

func bit(on bool, flag byte) byte {
	if on {
		return flag
	}
	return 0
}

func (w *writer) pose(p space.Pose) { w.floats(p.Pos.X, p.Pos.Y, p.Angle) }

func (w *stateWriter) contact(c *Contact) {
	w.int(c.A)
	w.int(c.B)
	w.floats(c.Normal.X, c.Normal.Y, c.Depth, c.Fraction)
	w.int(int(c.PartA))
	w.int(int(c.PartB))
	w.int(int(c.Count))
	for _, p := range c.Points[:c.Count] {
		w.vec(p)
	}
}
