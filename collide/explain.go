package collide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/contacts"
)

// Explain answers "why didn't my handler run?" for two objects. It says what
// keeps them from touching, if anything does, and which handlers their types
// resolve to and where those were registered. It runs no handler. The wording
// is for people and may change.
func (w *World) Explain(a, b Object) string {
	bodies, kinds, err := w.identify(a, b)
	if err != nil {
		return err.Error()
	}
	lines := []string{fmt.Sprintf("%v and %v %s", kinds[0].goType, kinds[1].goType, w.explainPlaces(bodies[0], bodies[1]))}
	for _, body := range bodies {
		if body.isRemoved() {
			lines = append(lines, fmt.Sprintf("the %T has been removed", body.object))
		} else if body.world != w {
			lines = append(lines, fmt.Sprintf("the %T is not in this world, so only Collide tests it", body.object))
		}
		if body.state&disabled != 0 {
			lines = append(lines, fmt.Sprintf("the %T is filtered out: it is disabled", body.object))
		}
	}
	if f, g := bodies[0].filter, bodies[1].filter; f.blocks(g) {
		lines = append(lines, fmt.Sprintf("they are filtered out: one excludes the other's layers %#b", f.layers&g.excludes|g.layers&f.excludes))
	}
	if w.haveMet(bodies[0], bodies[1]) {
		lines = append(lines, "they have met in a Step, so begin does not run again until they part")
	}
	return strings.Join(append(lines, w.rulesFor(kinds[0], kinds[1]).explain()...), "\n")
}

func (w *World) explainPlaces(a, b *Body) string {
	if a == b {
		return "are one object, and nothing touches itself"
	}
	pa, pb := w.folded(a, 0), w.folded(b, 1)
	if m, touching := w.queries.tester.Contact(pa, pb); touching {
		return fmt.Sprintf("touch, to a depth of %.6g", m.Depth)
	}
	if narrow.Opaque(pa.Shape) || narrow.Opaque(pb.Shape) {
		return "are apart"
	}
	return fmt.Sprintf("are apart by %.6g", w.queries.tester.Distance(pa, pb))
}

func (w *World) haveMet(a, b *Body) bool {
	if a.world != w || b.world != w {
		return false
	}
	id := max(w.ledger.Find(a.slot, b.slot), w.ledger.Find(b.slot, a.slot))
	return id != contacts.None && w.ledger.At(id).State == contacts.Begun
}

func (p *pairRules) explain() (lines []string) {
	for _, o := range p.watches {
		lines = append(lines, "observer: "+o.route.String())
	}
	for phase, route := range p.routes {
		if route.Found() || route.Err() != nil {
			lines = append(lines, phaseNames[phase]+": "+route.String())
		}
	}
	if len(lines) == 0 {
		return []string{"there is no rule for their types, so Step never tests them"}
	}
	if p.ignored() {
		return slices.Insert(lines[:1], 0, "their types ignore each other, so Step never tests them")
	}
	return lines
}
