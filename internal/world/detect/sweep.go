package detect

import (
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/store"
)

// sweep is measure for a pair with a swept body.
func (k *worker) sweep(a, b *store.Body) bool {
	s := k.detector.Store
	open := k.writer.At(k.writer.Find(a.Slot(), b.Slot())).State == contacts.Begun
	s.Path(a, &k.paths[0])
	s.Path(b, &k.paths[1])
	touching := k.tester.Sweep(a.At(), b.At(), &k.paths, open, &k.result)
	k.anySwept = k.anySwept || touching && (k.result.Fraction < 1 || k.result.Passed)
	return touching
}
