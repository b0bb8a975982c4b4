package rules

import "github.com/carom/carom/internal/world/faults"

// A Population is the objects of a world, by kind. A store is one.
type Population interface {
	// Kinds returns the kinds that have been added, in the order of their first adds.
	Kinds() []uint16
	// Count returns how many objects of a kind there are.
	Count(kind uint16) int
	// MarkKindDirty has the next Step look at every object of a kind.
	MarkKindDirty(kind uint16)
}

// BeginStep settles which pairs of kinds this Step looks for. A handler may
// change the rules, but not that. It has the Step look again at the bodies that
// a change concerns, and reports the faults in the rules that apply to them.
func (b *Book) BeginStep(objects Population, report *faults.Report) {
	b.groups.moved = b.groups.moved[:0]
	if e, old := b.current(), b.needs; old.edition != e || len(old.placeOf) != len(b.kinds) {
		b.needs = old.extended(e)
		b.groups.settle(b.kinds, &b.needs)
		if old.edition != e {
			markChanged(objects, &old, &b.needs)
		}
	}
	report.AddDistinct(b.faults.among(objects, b))
	report.AddDistinct(b.copyErrors())
}

// Settled returns the Version of the rules when the last Step started. Bodies
// at rest have been searched for under those rules.
func (b *Book) Settled() uint64 {
	if b.needs.edition == nil {
		return 0
	}
	return b.needs.edition.version
}

// A cohort is the kinds that shared a row before a change of the rules, and share one after it.
type cohort struct {
	kinds   []uint16
	objects int
	dirty   bool
}

// maxCompared bounds the cohorts whose pairs are compared one by one. With more,
// it is cheaper to search for every body again.
const maxCompared = 256

// markChanged marks as dirty one side of each pair of kinds whose need has changed, as
// their bodies at rest may have contacts to gain or to lose. Either side finds
// them all, so it takes the smaller. The objects of a newer kind are new anyway.
func markChanged(objects Population, before, after *needs) {
	cohorts := findCohorts(objects, before, after)
	for i, first := range cohorts {
		if len(cohorts) > maxCompared {
			first.dirty = true
			continue
		}
		for _, second := range cohorts[i:] {
			a, b := first.kinds[0], second.kinds[0]
			switch {
			case before.between(a, b) == after.between(a, b):
			case first.objects < second.objects:
				first.dirty = true
			default:
				second.dirty = true
			}
		}
	}
	for _, c := range cohorts {
		if c.dirty {
			for _, kind := range c.kinds {
				objects.MarkKindDirty(kind)
			}
		}
	}
}

func findCohorts(objects Population, before, after *needs) (cohorts []*cohort) {
	byRows := map[pairKey]*cohort{}
	for kind := range uint16(len(before.placeOf)) {
		count := objects.Count(kind)
		if count == 0 {
			continue
		}
		rows := keyOf(before.rowOf(kind), after.rowOf(kind))
		c := byRows[rows]
		if c == nil {
			c = &cohort{}
			byRows[rows], cohorts = c, append(cohorts, c)
		}
		c.kinds, c.objects = append(c.kinds, kind), c.objects+count
	}
	return cohorts
}
