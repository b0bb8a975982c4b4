// Package rules knows a world's types of object, which it calls kinds, and what
// happens between each pair of them: the handlers of the three phases and the
// observers. It also knows which kinds a query for a type selects.
//
// Nothing here grows as the square of the kinds. Kinds that the rules cannot
// tell apart form a class. A Step learns in advance only which classes it must
// search for, and a pair of classes gets its handlers when it first meets.
package rules

import (
	"reflect"
	"sync"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/revision"
	"github.com/carom/carom/internal/types/routing"
	"github.com/carom/carom/internal/world/contacts"
)

// A Book holds the kinds and rules of one world. [Init] readies it.
//
// A kind keeps its index for as long as the book lasts, and all else follows
// from the kinds and the rules. So a saved world needs nothing from here.
type Book struct {
	own    tables
	body   reflect.Type                        // the struct that every object embeds
	direct func(*routing.Route) (Direct, bool) // finds the handler that a step may call with no check

	kindOf map[*meta.Type]*Kind
	kinds  []*Kind // as first seen

	latest  *edition
	checked uint64 // the revision at which latest was last seen to be current and to cover every kind

	needs      needs // as settled when the last Step started
	began      beginnings
	groups     grouping
	faults     liveFaults
	calls      callCounts
	selections sync.Map // reflect.Type or *meta.Type to *Selection
}

// Direct is a handler that takes two objects and a context as bare pointers.
type Direct = routing.Direct[Context]

// Context stands for the type that handlers take as their third argument.
type Context struct{}

// Init readies a book for objects that embed a Body, and handlers that take a *C.
func Init[Body, C any](b *Book) {
	b.body, b.kindOf = reflect.TypeFor[Body](), map[*meta.Type]*Kind{}
	b.began.others = map[contacts.Pair]*edition{}
	b.direct = func(r *routing.Route) (Direct, bool) {
		h, ok := routing.DirectOf[C](r)
		return *(*Direct)(ancestry.Word(&h)), ok
	}
	for i, table := range global {
		b.own[i] = routing.NewTable(table, table.Mode())
	}
}

// Scope returns the world's own rules.
func (b *Book) Scope() Scope { return Scope{tables: &b.own} }

// Version grows whenever a pair may resolve differently in this world.
func (b *Book) Version() (version uint64) {
	for _, table := range b.own {
		version += table.Version()
	}
	return version
}

// An edition is a world's rules at one version, and what has been worked out from them.
type edition struct {
	version uint64
	books   [len(tables{})]*routing.Book

	classifier *routing.Classifier // by the handlers of all the books together
	classes    []*routing.Class    // those of the kinds, as first seen
	numbers    map[*routing.Class]uint16
	classOf    []uint16 // by kind, an index into classes

	pairs  pairCache
	copies copies
	alike  likenesses
}

// current returns the rules as they are now, with a class for every kind.
func (b *Book) current() *edition {
	if b.checked != revision.Now() {
		b.refresh()
	}
	return b.latest
}

func (b *Book) refresh() {
	mark, version := revision.Mark(), b.Version()
	if b.latest == nil || b.latest.version != version { // Otherwise the change was to another world.
		b.latest = newEdition(&b.own, version)
	}
	for _, k := range b.kinds[len(b.latest.classOf):] {
		b.latest.classify(k)
	}
	b.checked = mark
}

func newEdition(own *tables, version uint64) *edition {
	e := &edition{version: version, numbers: map[*routing.Class]uint16{}}
	var handlers []*routing.Handler
	for i, table := range own {
		e.books[i] = table.Book()
		handlers = append(handlers, e.books[i].Handlers()...)
	}
	e.copies.find(e.books[Begin])
	e.classifier = routing.NewClassifier(handlers)
	return e
}

// classify takes in the next kind.
func (e *edition) classify(k *Kind) {
	class := e.classifier.Of(k.Type)
	number, known := e.numbers[class]
	if !known {
		number = uint16(len(e.classes))
		e.numbers[class], e.classes = number, append(e.classes, class)
	}
	e.classOf = append(e.classOf, number)
}
