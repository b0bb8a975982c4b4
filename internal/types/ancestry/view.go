package ancestry

import (
	"errors"
	"reflect"
	"unsafe"
)

// Why a value cannot be seen as another type.
var (
	ErrUnrelated = errors.New("the types are unrelated")
	ErrTied      = errors.New("it is embedded twice at one depth")
	ErrValue     = errors.New("a value was passed where a pointer is needed")
	ErrNil       = errors.New("the object is nil")
	ErrNilParent = errors.New("an embedded pointer on the way to it is nil")
)

// Words is the layout of an interface value.
//
// Invariant of this file: a View is applied only to the Data word of a value
// whose dynamic type is the one it was made from. Its offsets come from
// reflect, so each pointer it makes lies inside a live object of the right type.
type Words struct{ Type, Data unsafe.Pointer }

// WordsOf takes an interface value apart.
func WordsOf(v any) Words { return *(*Words)(unsafe.Pointer(&v)) }

// Split is [WordsOf] with the type as a number. The compiler keeps an interface's
// first word as one, so in this form the value need not pass through memory.
func Split(v any) (typ uintptr, data unsafe.Pointer) {
	w := *(*struct {
		typ  uintptr
		data unsafe.Pointer
	})(unsafe.Pointer(&v))
	return w.typ, w.data
}

// Any puts an interface value together again.
func (w Words) Any() any { return *(*any)(unsafe.Pointer(&w)) }

// Word is one half of an interface value.
type Word = unsafe.Pointer

// TypeWord returns the Type word of values of the concrete type t, and nil for an interface.
func TypeWord(t reflect.Type) unsafe.Pointer { return WordsOf(reflect.Zero(t).Interface()).Type }

type form uint8

const (
	asPointer   form = iota // the address of the ancestor
	asCopy                  // a copy of the ancestor
	asWord                  // the Data word is itself the ancestor
	asInterface             // the same object behind another method table
)

// A View is the prepared conversion from one dynamic type to a type that it is.
type View struct {
	path
	form    form
	pointer bool           // the source is a pointer
	methods unsafe.Pointer // the first word of the result, for asInterface
	from    Word           // the dynamic type that methods belongs to
	err     error
}

// ViewOf returns the conversion of values of dynamic type from to the type to.
func ViewOf(from, to reflect.Type) *View {
	d, key := declared.Load(), [2]reflect.Type{from, to}
	v, ok := d.views.Load(key)
	if !ok {
		v, _ = d.views.LoadOrStore(key, d.newView(from, to))
	}
	return v.(*View)
}

// EmbeddedView is [ViewOf] by embedding alone, so no later declaration changes it.
func EmbeddedView(from, to reflect.Type) *View { return new(declarations).newView(from, to) }

func (d *declarations) newView(from, to reflect.Type) *View {
	if to.Kind() == reflect.Interface {
		return interfaceView(from, to)
	}
	p, ok := d.ancestors(Base(from))[Base(to)]
	v := &View{path: p, form: asCopy, pointer: isPointer(from)}
	if isPointer(to) {
		v.form = asPointer
	}
	switch {
	case !ok:
		v.err = ErrUnrelated
	case p.tied:
		v.err = ErrTied
	case !v.pointer && len(p.hops) == 0 && v.form == asPointer:
		v.err = ErrValue
	case !v.pointer && storedInWord(from):
		v.startInWord()
	}
	return v
}

// storedInWord reports whether an interface holds a t in its Data word, as it
// does for a struct of one pointer, and not behind it.
func storedInWord(t reflect.Type) bool { return WordsOf(reflect.Zero(t).Interface()).Data == nil }

func (v *View) startInWord() {
	if len(v.hops) > 0 {
		v.hops = v.hops[1:] // the word is the first pointer on the path
	} else {
		v.form = asWord
	}
}

func interfaceView(from, to reflect.Type) *View {
	v := &View{form: asInterface, pointer: isPointer(from), from: TypeWord(from)}
	switch {
	case from.Implements(to):
		holder := reflect.New(to)
		holder.Elem().Set(reflect.Zero(from))
		v.methods = (*Words)(holder.UnsafePointer()).Type
	case !v.pointer && IsA(from, to):
		v.err = ErrValue
	default:
		v.err = ErrUnrelated
	}
	return v
}

// Err returns the reason why the conversion fails for every value, if it does.
func (v *View) Err() error { return v.err }

// Offset reports whether the conversion only adds an offset to a pointer.
func (v *View) Offset() (uintptr, bool) {
	return v.offset, v.err == nil && v.pointer && v.form == asPointer && len(v.hops) == 0
}

// MakeParents fills each nil pointer on the way to the ancestor with a new
// zero parent. p is a pointer, and not nil.
func (v *View) MakeParents(p unsafe.Pointer) {
	for _, hop := range v.hops {
		parent := (*unsafe.Pointer)(unsafe.Add(p, hop.offset))
		if *parent == nil {
			*parent = reflect.New(hop.target).UnsafePointer()
		}
		p = *parent
	}
}

// Convert is [As] for an object of the type that v was made from, or of any other
// that is a T too and holds it at the same place, as [PlaceOf] tells.
func Convert[T any](v *View, object any) (T, error) {
	w := WordsOf(object)
	if v.form == asInterface && v.err == nil && w.Type != v.from {
		return object.(T), nil // Each type has a method table of its own.
	}
	return As[T](v, w.Data)
}

// As converts the value whose Data word is p. T must be the type v was made for.
func As[T any](v *View, p unsafe.Pointer) (t T, err error) {
	switch {
	case v.err != nil:
		return t, v.err
	case p == nil && v.pointer:
		return t, ErrNil
	case v.form == asInterface:
		*(*Words)(unsafe.Pointer(&t)) = Words{v.methods, p}
		return t, nil
	case v.form == asWord:
		return *(*T)(unsafe.Pointer(&p)), nil
	}
	p = v.Follow(p)
	if p == nil {
		return t, ErrNilParent
	}
	if v.form == asPointer {
		return *(*T)(unsafe.Pointer(&p)), nil
	}
	return *(*T)(p), nil
}

// Follow returns the address of the ancestor within the struct at p, or nil if
// a pointer on the way is nil.
func (v *View) Follow(p unsafe.Pointer) unsafe.Pointer {
	for _, hop := range v.hops {
		if p == nil {
			return nil
		}
		p = *(*unsafe.Pointer)(unsafe.Add(p, hop.offset))
	}
	if p == nil {
		return nil
	}
	return unsafe.Add(p, v.offset)
}
