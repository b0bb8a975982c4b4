package routing

import (
	"encoding/binary"
	"reflect"
	"slices"
	"sync"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
)

// A paramID numbers the types that a list of handlers names.
type paramID int32

// A Class is a set of types that a list of handlers cannot tell apart. Each is
// the same parameter types, and holds them at the same places in its memory.
// So they resolve alike, and a route for one of them can run on them all.
//
// A game has many types but few classes, unless each type has rules of its own.
type Class struct {
	Number  int        // counts a classifier's classes from 0
	Example *meta.Type // the first type that was found to be of it

	params []paramID // those that its types are, ascending
	layout string    // where the Go types among them lie
	tied   bool      // one of them is embedded twice at one depth
}

// A Classifier sorts types into classes. It is safe for concurrent use.
type Classifier struct {
	ids        map[*meta.Type]paramID
	concrete   map[reflect.Type]paramID // the Go types among them, less interfaces
	interfaces []*meta.Type
	partners   [][]paramID // for each parameter, those that a competing handler pairs it with
	observed   [][]paramID // likewise for the observers

	mu     sync.Mutex
	byType map[*meta.Type]*Class
	byKey  map[[2]string]*Class
}

// NewClassifier returns a classifier for the given handlers.
func NewClassifier(handlers []*Handler) *Classifier {
	c := &Classifier{
		ids:      map[*meta.Type]paramID{},
		concrete: map[reflect.Type]paramID{},
		byType:   map[*meta.Type]*Class{},
		byKey:    map[[2]string]*Class{},
	}
	for _, h := range handlers {
		c.number(h.declared[0])
		c.number(h.declared[1])
		p, q := c.number(h.types[0]), c.number(h.types[1])
		partners := c.partners
		if h.observes {
			partners = c.observed
		}
		partners[p] = append(partners[p], q)
		if !h.ordered {
			partners[q] = append(partners[q], p)
		}
	}
	return c
}

func (c *Classifier) number(t *meta.Type) paramID {
	if id, known := c.ids[t]; known {
		return id
	}
	id := paramID(len(c.ids))
	c.ids[t], c.partners, c.observed = id, append(c.partners, nil), append(c.observed, nil)
	if t.GoType().Kind() == reflect.Interface {
		c.interfaces = append(c.interfaces, t)
	} else if !IsDefined(t) {
		c.concrete[t.GoType()] = id
	}
	return id
}

func (c *Classifier) paramsOf(h *Handler) [2]paramID {
	return [2]paramID{c.ids[h.types[0]], c.ids[h.types[1]]}
}

// Of returns the class of t.
func (c *Classifier) Of(t *meta.Type) *Class {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.classify(t)
}

func (c *Classifier) classify(t *meta.Type) *Class {
	if class := c.byType[t]; class != nil {
		return class
	}
	var found Class
	if plain := plainType(t); plain == t {
		found = c.describeGoType(t)
	} else {
		found = c.describeDefined(t, plain)
	}
	var params []byte
	for _, id := range found.params {
		params = binary.AppendUvarint(params, uint64(id))
	}
	key := [2]string{string(params), found.layout}
	if c.byKey[key] == nil {
		found.Number, found.Example = len(c.byKey), t
		c.byKey[key] = new(found)
	}
	c.byType[t] = c.byKey[key]
	return c.byKey[key]
}

func (c *Classifier) describeGoType(t *meta.Type) (class Class) {
	var parents []reflect.Type
	for ancestor := range ancestry.Ancestors(t.GoType()) {
		if _, named := c.concrete[ancestor]; named {
			parents = append(parents, ancestor)
		}
	}
	slices.SortFunc(parents, func(a, b reflect.Type) int { return int(c.concrete[a] - c.concrete[b]) })
	for _, parent := range parents {
		place, tied := ancestry.PlaceOf(t.GoType(), parent)
		class.params = append(class.params, c.concrete[parent])
		class.layout += place
		class.tied = class.tied || tied
	}
	for _, param := range c.interfaces {
		if t.IsA(param) {
			class.params = append(class.params, c.ids[param])
		}
	}
	slices.Sort(class.params)
	return class
}

// describeDefined starts from the type's Go type, and adds the defined types that it is.
func (c *Classifier) describeDefined(t, plain *meta.Type) Class {
	class := *c.classify(plain)
	class.params = slices.Clone(class.params)
	if id, named := c.ids[t]; named {
		class.params = append(class.params, id)
	}
	for _, parent := range t.Parents() {
		// A parent's Go type may implement an interface that t's does not, if t's hides a method.
		ofParent := c.classify(plainType(parent)).params
		for _, id := range c.classify(parent).params {
			if _, isGoType := slices.BinarySearch(ofParent, id); !isGoType {
				class.params = append(class.params, id)
			}
		}
	}
	slices.Sort(class.params)
	class.params = slices.Compact(class.params)
	return class
}
