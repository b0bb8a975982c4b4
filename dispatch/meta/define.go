package meta

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/carom/carom/internal/types/ancestry"
)

// A Tag lets the objects of the struct that embeds it be of many Types: those
// that [Define] makes for that struct. [Type.New] and [SetType] set it.
//
// A zero Tag means the plain Go type. So does a Tag that was set for another Go
// type, such as a larger struct that embeds this one.
type Tag struct{ defined *Type }

// Define makes a type at run time, whose objects are values of T. T must embed
// [Tag], and must be each parent's Go type, embed it or implement it.
//
// The new type is a T and each of its parents, and is more specific than they
// are. [ByName] and [Derived] list it, and it lasts as long as the process.
//
// Defining a name again with the same T and parents, in any order, returns the
// same type. Any other use of a name that is defined or registered is an error.
func Define[T any](name string, parents ...*Type) (*Type, error) {
	t, err := define(For[T](), name, parents)
	if err != nil {
		return nil, fmt.Errorf("meta: cannot define %q as a %v: %w", name, For[T](), err)
	}
	return t, nil
}

func define(plain *Type, name string, parents []*Type) (*Type, error) {
	if name == "" {
		return nil, errors.New("the name is empty")
	}
	if err := checkTag(plain); err != nil {
		return nil, err
	}
	t := &Type{name: name, goType: plain.goType, definition: &definition{plain: plain}}
	seen := map[*Type]bool{}
	for i, parent := range parents {
		if parent == nil || parent.goType == nil {
			return nil, fmt.Errorf("its parent at index %d is nil or zero", i)
		}
		if !ancestry.IsA(plain.goType, parent.goType) {
			return nil, fmt.Errorf("its parent %v needs a Go type that is, embeds or implements %v", parent, parent.goType)
		}
		if !seen[parent] {
			seen[parent] = true
			t.parents = append(t.parents, parent)
		}
	}
	t.linkSkip()

	registry.Lock()
	defer registry.Unlock()
	holders := registry.named(name)
	if i := slices.IndexFunc(holders, (*Type).isDefined); i >= 0 {
		return holders[i], holders[i].checkSame(plain, seen)
	}
	if len(holders) > 0 {
		return nil, fmt.Errorf("the registered Go type %s has that name; choose another", holders[0].fullName())
	}
	known.Lock()
	defer known.Unlock()
	t.id = ID(len(known.byID) + 1)
	known.byID = append(known.byID, t)
	registry.add(t)
	return t, nil
}

// checkTag checks that a Go type embeds a Tag that Go's selector rule would find.
func checkTag(plain *Type) error {
	err := ancestry.EmbeddedView(reflect.PointerTo(plain.goType), reflect.TypeFor[Tag]()).Err()
	if errors.Is(err, ancestry.ErrTied) {
		return errors.New("that type embeds meta.Tag twice at one depth; embed one in the type itself")
	}
	if err != nil || plain == For[Tag]() {
		return errors.New("that type does not embed meta.Tag")
	}
	return nil
}

// checkSame checks that t was defined with this Go type and these parents.
func (t *Type) checkSame(plain *Type, parents map[*Type]bool) error {
	lacking := slices.ContainsFunc(t.parents, func(parent *Type) bool { return !parents[parent] })
	if t.plain == plain && len(t.parents) == len(parents) && !lacking {
		return nil
	}
	if len(t.parents) == 0 {
		return fmt.Errorf("it is already defined as a %v with no parents", t.plain)
	}
	return fmt.Errorf("it is already defined as a %v with the parents %s", t.plain, list(t.parents, (*Type).Name))
}

// SetType makes the object that v points to a t. v must point to exactly t's Go
// type, and not to a struct that embeds it. If t is that Go type itself, the
// object becomes plain again.
//
// It is an error for an object that is in a world: remove it, and add it again afterwards.
func SetType(v any, t *Type) error {
	if t == nil || t.goType == nil {
		return fmt.Errorf("meta: cannot set the type of a %T: the type is nil or zero", v)
	}
	if err := t.setTag(v); err != nil {
		return fmt.Errorf("meta: cannot make a %T a %v: %w", v, t, err)
	}
	return nil
}

func (t *Type) setTag(v any) error {
	if reflect.TypeOf(v) != reflect.PointerTo(t.goType) {
		return fmt.Errorf("that takes exactly a *%v", t.goType)
	}
	object, view := ancestry.WordsOf(v).Data, dynamicTypeOf(v).tag
	if object == nil {
		return ancestry.ErrNil
	}
	if ancestry.InWorld(v) {
		return errors.New("it is in a world; remove the object first, and add it again afterwards")
	}
	if view == nil {
		return nil // With no Tag it can only be plain, and so is t.
	}
	switch tag := (*Tag)(view.Follow(object)); {
	case tag != nil && t.isDefined():
		tag.defined = t
	case tag != nil:
		tag.defined = nil
	case t.isDefined():
		return errors.New("an embedded pointer on the way to its Tag is nil")
	}
	return nil
}

func (t *Type) isDefined() bool { return t.definition != nil }

// newDefined is New for a defined type.
func (t *Type) newDefined() any {
	v := t.plain.New()
	if object := ancestry.WordsOf(v).Data; object != nil { // A constructor may return nil.
		view := dynamicTypeOf(v).tag
		view.MakeParents(object)
		(*Tag)(view.Follow(object)).defined = t
	}
	return v
}

func (t *Type) definedParents() []*Type {
	if slices.ContainsFunc(t.parents, func(parent *Type) bool { return parent.goType == t.goType }) {
		return slices.Clone(t.parents)
	}
	return append(slices.Clone(t.parents), t.plain)
}

func (t *Type) continuesLine() bool { return t.isDefined() && len(t.parents) == 1 }

// linkSkip joins the parent's skip and the one after it if they are of one
// length. Any ancestor in the line is then a logarithmic number of steps away.
func (t *Type) linkSkip() {
	if !t.continuesLine() {
		return
	}
	parent := t.parents[0]
	t.skip, t.skipped = parent, 1
	if parent.continuesLine() && parent.skip.continuesLine() && parent.skipped == parent.skip.skipped {
		t.skip, t.skipped = parent.skip.skip, 2*parent.skipped+1
	}
}

// descendsFrom reports whether t is the defined type base, or has it as an
// ancestor. forks holds the types of several parents that have been searched,
// since the number of paths through them can grow exponentially.
func (t *Type) descendsFrom(base *Type, forks map[*Type]bool) bool {
	// A parent is older than its child, so a type older than base cannot lead to it.
	for t.id > base.id && t.continuesLine() {
		if t.skip.id >= base.id {
			t = t.skip
		} else {
			t = t.parents[0]
		}
	}
	if t.id <= base.id || !t.isDefined() || forks[t] {
		return t == base
	}
	forks[t] = true
	for _, parent := range t.parents {
		if parent.descendsFrom(base, forks) {
			return true
		}
	}
	return false
}
