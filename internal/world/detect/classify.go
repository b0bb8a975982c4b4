package detect

import (
	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/rules"
)

// classify sorts the awake contacts that the search has not come upon into those
// that end, run or sleep. It reports whether those that remain are within the limit.
func (d *Detector) classify() bool {
	set := d.Contacts
	set.Wake(d.Store.Dirty()...) // those of the bodies that the search found overwritten
	d.ends = d.ends[:0]
	for id := range d.serial.writer.Missed() {
		switch c := set.At(id); {
		case d.hasParted(c):
			d.ends = append(d.ends, radix.Item{ID: id})
		case c.State == contacts.New || d.needsTouches(c):
			if c.Deferred() {
				set.Complete(id)
			}
			d.list(id, c)
		default:
			set.Sleep(id)
		}
	}
	d.counts.Contacts = set.Len() - len(d.ends)
	return d.counts.Contacts <= d.MaxContacts
}

func (d *Detector) needsTouches(c *contacts.Contact) bool {
	return d.Rules.Need(c.KindA, c.KindB) == rules.NeedTouches
}

// hasParted judges a contact that the search did not find, either because it is
// over or because neither body has changed.
func (d *Detector) hasParted(c *contacts.Contact) bool {
	s := d.Store
	return s.Entry(c.A).Body() == nil || s.Entry(c.B).Body() == nil || s.Examined(c.A) || s.Examined(c.B)
}

// Ends returns the contacts that Detect found to be over, in no order.
func (d *Detector) Ends() []radix.Item { return d.ends }

// MayHavePassed reports whether some pair may have met and parted within this step.
func (d *Detector) MayHavePassed() bool { return d.anySwept || d.Bouncing() }

// LateEnds returns the contacts that are over now that the handlers have run,
// in no order. Of the store's removals, those from the given one on are new.
func (d *Detector) LateEnds(firstRemoval int) []radix.Item {
	for i := firstRemoval; i < d.Store.Removals(); i++ {
		d.Contacts.Wake(d.Store.Removal(i))
	}
	d.ends = d.ends[:0]
	for id := range d.Contacts.Awake() {
		if d.isOver(d.Contacts.At(id)) {
			d.ends = append(d.ends, radix.Item{ID: id})
		}
	}
	return d.ends
}

func (d *Detector) isOver(c *contacts.Contact) bool {
	s := d.Store
	if s.Entry(c.A).Body() == nil || s.Entry(c.B).Body() == nil {
		return true
	}
	bounced := d.legs.of(c.A).searches+d.legs.of(c.B).searches > 0
	if !c.Passed && !bounced {
		return false
	}
	a, b := s.Intact(c.A), s.Intact(c.B)
	if a == nil || b == nil {
		return true
	}
	k := d.serial
	if bounced { // it was measured on a path that has been replaced
		c.Passed = !k.tester.Near(k.load(a, b))
	} else { // a handler may have brought them together again
		c.Passed = !k.tester.Touches(a.At(), b.At())
	}
	return c.Passed
}
