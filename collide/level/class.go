package level

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/revision"
)

// A Choice says what an item becomes. The zero Choice skips it.
type Choice struct {
	// Type is the type of the object, which must embed [collide.Body].
	Type *meta.Type
	// Merge makes the item a part of one shape with the other merged items of its Type.
	Merge bool

	err error // for AddTo to report
}

// ByClass chooses the object type that the item's class names, among those of
// [meta.Register] and meta.Define. The package, letter case, spaces, - and _ do
// not count, so "gold coin" names game.GoldCoin.
//
// It skips an item whose class names no concrete object type, or only Body. A
// class that fits two types is an error from [Level.AddTo].
func ByClass(it Item) Choice {
	const longest = 1024 // no type has such a name, and folding it for each of many cells would take long
	if it.Class == "" || len(it.Class) > longest {
		return Choice{}
	}
	index := currentClasses()
	fits := index[model.Fold(it.Class)]
	if len(fits) == 0 {
		fits = index[model.Fold(withoutPackage(it.Class))]
	}
	switch len(fits) {
	case 0:
		return Choice{}
	case 1:
		return Choice{Type: fits[0]}
	}
	return Choice{err: fmt.Errorf("the class %q fits both %v and %v; rename one, or choose the type yourself", it.Class, fits[0], fits[1])}
}

func withoutPackage(name string) string { return name[strings.LastIndex(name, ".")+1:] }

// classes has the object types by folded name, with their package and without,
// as they were when the registry had a number of entries.
type classes struct {
	registered uint64
	byName     map[string][]*meta.Type
}

var knownClasses atomic.Pointer[classes]

func currentClasses() map[string][]*meta.Type {
	registered := revision.Registered.Load()
	if known := knownClasses.Load(); known != nil && known.registered == registered {
		return known.byName
	}
	byName := map[string][]*meta.Type{}
	for _, t := range meta.Derived[collide.Object]() {
		full := model.Fold(t.Name())
		byName[full] = append(byName[full], t)
		if bare := withoutPackage(full); bare != full {
			byName[bare] = append(byName[bare], t)
		}
	}
	knownClasses.Store(&classes{registered, byName})
	return byName
}
