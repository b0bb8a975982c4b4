package collide

import (
	"errors"
	"fmt"
	"strings"

	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/store"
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
	m := w.meetings.enter(w)
	defer w.meetings.leave()
	first, second := bodies[0], bodies[1]
	lines := []string{fmt.Sprintf("%v and %v %s", kinds[0], kinds[1], m.explainPlaces(first, second))}
	for i, body := range bodies {
		if body.Removed() {
			lines = append(lines, fmt.Sprintf("the %v has been removed", kinds[i]))
		} else if body.Store() != &w.store {
			lines = append(lines, fmt.Sprintf("the %v is not in this world, so only Collide tests it", kinds[i]))
		}
		if body.Disabled() {
			lines = append(lines, fmt.Sprintf("the %v is filtered out: it is disabled", kinds[i]))
		}
	}
	if f, g := first.Filter(), second.Filter(); f.Blocks(g) {
		lines = append(lines, fmt.Sprintf("they are filtered out: one excludes the other's layers %#b", f.Layers&g.Excludes|g.Layers&f.Excludes))
	}
	if first != second && store.Related(first, second) {
		lines = append(lines, "they are attached in one family, whose members never touch")
	}
	if first.Store() == &w.store && second.Store() == &w.store && w.contacts.HaveBegun(first.Slot(), second.Slot()) {
		lines = append(lines, "they have met in a Step, so begin does not run again until they part")
	}
	return strings.Join(append(lines, w.book.Explain(kinds[0].Index, kinds[1].Index)...), "\n")
}

func (m *meeting) explainPlaces(a, b *store.Body) string {
	if a == b {
		return "are one object, and nothing touches itself"
	}
	first, second := m.place(a, b)
	if manifold, touching := m.tester.Contact(first, second); touching {
		return fmt.Sprintf("touch, to a depth of %.6g", manifold.Depth)
	}
	if narrow.Opaque(first.Shape) || narrow.Opaque(second.Shape) {
		return "are apart"
	}
	return fmt.Sprintf("are apart by %.6g", m.tester.Distance(first, second))
}

// Check returns every ambiguity in this world's rules, its own and the global
// ones, among the types that it has held, that rules name, or that are
// registered or defined with package meta. It reports each set of rival rules
// once, for its first pair by name, and also each rule made under [For] whose
// types do not fit its parameters. Call it in a test or at start-up.
func (w *World) Check() error {
	if err := w.usable(); err != nil {
		return errors.Join(err, w.book.Check())
	}
	return w.book.Check()
}
