package meta

import (
	"cmp"
	"slices"
	"sync"

	"github.com/carom/carom/internal/types/revision"
)

// registry holds the registered and the defined types.
var registry = typeList{short: map[string][]*Type{}, full: map[string][]*Type{}}

// A typeList finds types by name. Adding one takes constant time, since a data
// file may define thousands.
type typeList struct {
	sync.Mutex
	short, full map[string][]*Type // by each form of the name
	all         []*Type            // as they were added
	sorted      []*Type            // replaced, never changed, so a reader may keep it
}

// add lists t unless it is listed. The caller holds the lock.
func (l *typeList) add(t *Type) {
	if slices.Contains(l.short[t.name], t) {
		return
	}
	l.short[t.name] = append(l.short[t.name], t)
	l.full[t.fullName()] = append(l.full[t.fullName()], t)
	l.all = append(l.all, t)
	revision.Registered.Add(1)
}

// named returns the types that a name may mean. The caller holds the lock.
func (l *typeList) named(name string) []*Type {
	// A full name comes first: "game.Ship" may be one type's full name and another's short one.
	if fits := l.full[name]; len(fits) > 0 {
		return fits
	}
	return l.short[name]
}

// byName returns every type, sorted by name.
func (l *typeList) byName() []*Type {
	l.Lock()
	defer l.Unlock()
	if len(l.sorted) < len(l.all) {
		l.sorted = slices.Concat(l.sorted, l.all[len(l.sorted):])
		slices.SortStableFunc(l.sorted, compareNames)
	}
	return l.sorted
}

func compareNames(a, b *Type) int {
	if a.name != b.name {
		return cmp.Compare(a.name, b.name)
	}
	return cmp.Compare(a.fullName(), b.fullName())
}
