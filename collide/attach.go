package collide

import (
	"cmp"
	"fmt"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

// Attach teleports child to a pose relative to parent, and has it follow the
// parent from then on, at once, inside handlers and slides too. It replaces any
// earlier parent. Both must be in the world, and a cycle is an error. After an
// error nothing has changed.
//
// A child is an object of its own type, such as a hurt box or a sword, with its
// own rules and filter. Its getters and setters use world coordinates, and its
// setters change only its offset. If it is swept, it is tested along the arc of
// its parent's [Body.Move] and [Turn]. Members of one family never touch or
// block each other, and removing an object removes its children.
func (w *World) Attach(child, parent Object, local shapes.Pose) error {
	if err := w.usable(); err != nil {
		return err
	}
	below, above := stateOf(child), stateOf(parent)
	err := cmp.Or(w.checkMember("child", below), w.checkMember("parent", above))
	if err == nil {
		err = w.store.Attach(below, above, space.Pose{Pos: geom.From(local.Pos), Angle: local.Angle})
	}
	if err != nil {
		return fmt.Errorf("collide: cannot attach %T to %T: %w", child, parent, err)
	}
	return nil
}

func (w *World) checkMember(role string, b *store.Body) error {
	switch {
	case b == nil:
		return fmt.Errorf("the %s: %w", role, errNilObject)
	case w.holds(b):
		return nil
	case b.Store() != nil && b.Store() != &w.store:
		return fmt.Errorf("the %s is in another world", role)
	}
	return fmt.Errorf("the %s is not in the world; add it first", role)
}

// Detach frees child from its parent, and leaves it where it is, with its own
// children. A straight path that it has travelled is still swept, and an arc
// about its parent is forgotten. It reports false if child has no parent in this world.
func (w *World) Detach(child Object) bool {
	w.checkMade()
	b := stateOf(child)
	return w.holds(b) && w.store.Detach(b)
}

// ParentOf returns the object that o is attached to, or nil. A removed object
// keeps its parent until its last handlers, and those of its descendants, have run.
func ParentOf(o Object) Object {
	b := stateOf(o)
	if b == nil {
		return nil
	}
	if b.Store() == nil {
		parent, _ := b.LastParent().(Object)
		return parent
	}
	b.CheckOriginal()
	parent, ok := b.Store().Parent(b.Slot())
	if !ok {
		return nil
	}
	return b.Store().Object(parent).(Object)
}
