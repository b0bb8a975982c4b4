package fields

import (
	"reflect"
	"strings"
	"sync"

	"github.com/carom/carom/internal/types/ancestry"
)

// A Treatment says what is done with a type's values.
type Treatment uint8

const (
	// Ordinary values are saved with their slices, maps and embedded parents. Any
	// other pointer, interface, func or channel needs a tag.
	Ordinary Treatment = iota
	// Kept values are saved without anything that they point to, and need no tag.
	Kept
	// Followed pointers and interfaces are saved with what they point to, and need no tag.
	Followed
	// Object pointers and interfaces are kept, and [Image.NextObject] hands them back.
	Object
	// Skipped values are left alone, as a field with the tag `carom:"-"` is.
	Skipped
	// Noted values are left alone, and [Image.Noted] lists where they are.
	Noted
)

// A mode is what the innermost tag above a value says.
type mode uint8

const (
	untagged mode = iota
	deep          // follow every pointer and interface
	ref           // follow none, but still save slices and maps
	bitsOnly      // inside a Kept value: follow nothing at all
)

// A Planner makes plans, once for each type. It is safe for concurrent use.
type Planner struct {
	// Treat says how to treat a type, wherever it occurs.
	Treat func(reflect.Type) Treatment

	plans [deep + 1]sync.Map // by mode, from reflect.Type to *Plan
}

// Plan returns the plan for values of type t.
func (p *Planner) Plan(t reflect.Type) *Plan { return p.plan(t, untagged) }

func (p *Planner) plan(t reflect.Type, m mode) *Plan {
	plan, ok := p.plans[m].Load(t)
	if !ok {
		c := compiler{p, map[planKey]*Plan{}}
		made := c.plan(t, m)
		made.inWord = t.Size() == wordSize && ancestry.WordsOf(reflect.Zero(t).Interface()).Data == nil
		plan, _ = p.plans[m].LoadOrStore(t, made)
	}
	return plan.(*Plan)
}

// A compiler makes the plan of one type, and of the types that it links to.
type compiler struct {
	planner *Planner
	plans   map[planKey]*Plan // unfinished ones too, since a type may link to itself
}

type planKey struct {
	typ  reflect.Type
	mode mode
}

func (c *compiler) plan(t reflect.Type, m mode) *Plan {
	p := c.plans[planKey{t, m}]
	if p == nil {
		p = &Plan{size: t.Size()}
		c.plans[planKey{t, m}] = p
		p.doubts = c.add(p, t, 0, m)
	}
	return p
}

// add extends p by a value of type t, and returns the doubts about that value.
func (c *compiler) add(p *Plan, t reflect.Type, offset uintptr, m mode) []doubt {
	treatment := c.planner.Treat(t)
	switch treatment {
	case Noted:
		p.noted = append(p.noted, offset)
		return nil
	case Skipped:
		return nil
	case Kept:
		m = bitsOnly
	}
	switch t.Kind() {
	case reflect.Struct:
		return c.addStruct(p, t, offset, m)
	case reflect.Array:
		return c.addArray(p, t, offset, m)
	}
	p.addWords(t, offset)
	switch t.Kind() {
	case reflect.Slice, reflect.Map:
		if m != bitsOnly {
			return c.addLink(p, t, offset, m)
		}
	case reflect.Pointer, reflect.Interface, reflect.UnsafePointer, reflect.Func, reflect.Chan:
		return c.addReference(p, t, offset, m, treatment)
	}
	return nil
}

// addWords saves the bits of a value that is no struct or array.
func (p *Plan) addWords(t reflect.Type, offset uintptr) {
	switch t.Kind() {
	case reflect.Interface:
		p.pointers = append(p.pointers, offset, offset+wordSize)
	case reflect.Slice, reflect.Map, reflect.Pointer, reflect.UnsafePointer, reflect.String, reflect.Func, reflect.Chan:
		p.pointers = append(p.pointers, offset)
	}
	p.addSpan(offset, t.Size())
}

// addReference settles whether to follow a pointer, an interface, a func or a channel.
func (c *compiler) addReference(p *Plan, t reflect.Type, offset uintptr, m mode, treatment Treatment) []doubt {
	switch {
	case m >= ref:
	case treatment == Object:
		p.links = append(p.links, link{offset: offset, typ: t, kind: t.Kind(), toObject: true})
	case m == untagged && treatment != Followed:
		return []doubt{{typ: t}}
	case t.Kind() == reflect.Pointer:
		return c.addLink(p, t, offset, m)
	case t.Kind() == reflect.Interface:
		p.links = append(p.links, link{offset: offset, typ: t, kind: t.Kind(), planner: c.planner, mode: m})
		if m == untagged {
			return []doubt{{typ: t, byContent: true}}
		}
	}
	return nil
}

func (c *compiler) addStruct(p *Plan, t reflect.Type, offset uintptr, m mode) (doubts []doubt) {
	if t.PkgPath() == "sync/atomic" && strings.HasPrefix(t.Name(), "Pointer[") {
		return c.add(p, t.Field(0).Type.Elem(), offset, m) // its one word is untyped, and its first field has the type
	}
	var end uintptr // of the field before
	for f := range t.Fields() {
		p.addPadding(offset+end, f.Offset-end)
		end = f.Offset + f.Type.Size()
		doubts = addDoubts(doubts, f.Name, c.addField(p, f, offset+f.Offset, m))
	}
	p.addPadding(offset+end, t.Size()-end)
	return doubts
}

func (c *compiler) addField(p *Plan, f reflect.StructField, offset uintptr, m mode) []doubt {
	switch tag := f.Tag.Get("carom"); {
	case tag == "-":
		return nil
	case m == bitsOnly, tag == "":
	case tag == "deep":
		m = deep
	case tag == "ref":
		m = ref
	default:
		return []doubt{{typ: f.Type, badTag: tag}}
	}
	t := f.Type
	if m < ref && f.Anonymous && t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct && c.planner.Treat(t) != Kept {
		p.addWords(t, offset)
		return c.addLink(p, t, offset, m) // a parent
	}
	return c.add(p, t, offset, m)
}

func (c *compiler) addArray(p *Plan, t reflect.Type, offset uintptr, m mode) []doubt {
	if t.Len() == 0 {
		return nil
	}
	elem := Plan{size: t.Elem().Size()}
	doubts := c.add(&elem, t.Elem(), 0, m)
	if elem.isPlain() {
		p.addSpan(offset, t.Size())
		return doubts
	}
	for i := range uintptr(t.Len()) {
		c.add(p, t.Elem(), offset+i*elem.size, m)
	}
	return doubts
}

func (c *compiler) addLink(p *Plan, t reflect.Type, offset uintptr, m mode) []doubt {
	l := link{offset: offset, typ: t, kind: t.Kind(), elem: c.plan(t.Elem(), m)}
	doubts := addDoubts(nil, "", l.elem.doubts)
	if l.kind == reflect.Map {
		l.key = c.plan(t.Key(), m)
		doubts = addDoubts(doubts, "", l.key.doubts)
	}
	p.links = append(p.links, l)
	return doubts
}
