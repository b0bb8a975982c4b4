package collide

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/carom/carom/internal/types/fields"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/faults"
	"github.com/carom/carom/internal/world/store"
)

// A Snapshot is a world at one moment, with its objects' own fields, for
// [World.Restore] to go back to. It keeps those objects alive.
//
// The zero Snapshot is ready. Saving into one again replaces what it holds, and
// reuses its memory. Copies of a Snapshot share that memory, so a Save into one
// outdates the others: give each moment that is to be kept a Snapshot of its own.
type Snapshot struct {
	saved *savedWorld
	saves uint64 // as saved counted them when this copy was filled
}

// A savedWorld has a copy of the state of each owner that affects a result.
type savedWorld struct {
	saves    uint64
	store    store.Snapshot
	objects  fields.Image // the game's own fields
	contacts contacts.Snapshot
	early    map[contacts.Pair]earlyMeeting
	faults   faults.Report
	rules    uint64 // the version that the contacts were found under
}

// Save copies the world, and its objects' own fields, into a snapshot. That
// includes private fields, slices, maps, parents embedded by pointer, the objects
// that fields point to, and the generators of math/rand, at any depth. Shapes,
// worlds and types are kept as they are.
//
// Any other pointer, interface, func or channel is an error, unless its field, or
// one above it, has a tag. The innermost tag wins:
//
//	carom:"deep"  save all that it points to, as for an inventory
//	carom:"ref"   save only the pointer, as for a texture
//	carom:"-"     leave the field alone
//
// Save is an error in a handler, in a loop over [All], and between a change of
// rules and the Step that restarts the meetings concerned. After an error the
// snapshot is as it was. Once warm, Save allocates nothing unless objects have maps.
func (w *World) Save(into *Snapshot) error {
	if err := cmp.Or(w.usable(), w.checkIdle("Save")); err != nil {
		return err
	}
	if err := w.checkNoRestart("Save"); err != nil {
		return err
	}
	if into == nil {
		return errors.New("collide: cannot save into a nil Snapshot")
	}
	// The fields go into a spare image, since any object may turn out to need a tag.
	defer w.spareImage.Reset()
	if err := w.saveFields(&w.spareImage); err != nil {
		return err
	}
	if into.saved == nil || into.saves != into.saved.saves {
		into.saved = &savedWorld{early: map[contacts.Pair]earlyMeeting{}}
	}
	saved := into.saved
	saved.saves++
	into.saves, saved.rules = saved.saves, w.book.Settled()
	w.store.Save(&saved.store)
	saved.objects, w.spareImage = w.spareImage, saved.objects
	w.saveOtherBodies(&saved.objects, &saved.store)
	w.contacts.Save(&saved.contacts)
	clear(saved.early)
	maps.Copy(saved.early, w.early)
	saved.faults.CopyFrom(&w.faults)
	return nil
}

// Restore takes the world back to a snapshot that it saved, any number of
// times. From there the same calls run the same handlers in the same order,
// with the same bits. Rules are not part of a snapshot: put them back first,
// since the restored contacts count as begun under the rules as they are now.
//
// Objects come back at their addresses, so pointers and handles to them hold.
// Their fields are written back into the same arrays, maps and parents, so what
// was shared stays shared. Objects that were added since leave, with no end:
// their handles never resolve again, and their IDs are issued again.
//
// It runs no handler. It is an error in a handler or in a loop over [All], and
// if a saved object, or a Body in a field of one, is in another world. After an
// error nothing has changed.
func (w *World) Restore(from *Snapshot) error {
	if err := cmp.Or(w.usable(), w.checkIdle("Restore")); err != nil {
		return err
	}
	if err := w.checkSnapshot(from); err != nil {
		return fmt.Errorf("collide: cannot restore: %w", err)
	}
	saved := from.saved
	if b := w.store.Restore(&saved.store); b != nil {
		return fmt.Errorf("collide: cannot restore: a %T that was saved, perhaps through a field of another object, "+
			"is in another world; remove it from there first, or tag that field `carom:\"ref\"` if it is a pointer, and otherwise `carom:\"-\"`", b.Object())
	}
	saved.objects.Restore()
	w.contacts.Restore(&saved.contacts)
	clear(w.early)
	maps.Copy(w.early, saved.early)
	clear(w.observed)
	w.book.AssumeBegun()
	w.faults.CopyFrom(&saved.faults)
	if saved.rules != w.book.Settled() {
		w.store.MarkAllDirty() // bodies at rest may touch under one set of rules, and not under the other
	}
	return nil
}

func (w *World) checkSnapshot(from *Snapshot) error {
	if from == nil || from.saved == nil {
		return errors.New("the Snapshot is nil or empty; fill it with Save")
	}
	if from.saves != from.saved.saves {
		return errors.New("the Snapshot is a copy of one that has been saved into since; save each moment into a Snapshot of its own")
	}
	if !w.store.Saved(&from.saved.store) {
		return errors.New("another world saved the Snapshot; pass state between worlds with AppendState and LoadState")
	}
	return nil
}

// checkIdle checks that no handler and no loop over All is under way.
func (w *World) checkIdle(call string) error {
	switch {
	case w.meetings.depth > 0:
		return fmt.Errorf("collide: %s was called inside a handler", call)
	case w.store.Looping():
		return fmt.Errorf("collide: %s was called inside a loop over All", call)
	}
	return nil
}
