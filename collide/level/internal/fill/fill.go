// Package fill sets the fields of a game's structs from the properties of a level.
package fill

import (
	"encoding"
	"errors"
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/internal/types/ancestry"
)

// A Filler fills structs.
type Filler struct {
	// Item goes into the fields of its type. It may be the zero Value.
	Item reflect.Value
	// Object is the interface of what a reference can point to.
	Object reflect.Type
	// Objects has the pointers that references resolve to, by ID.
	Objects map[string]any
}

// Struct fills the exported fields of a settable struct.
func (f *Filler) Struct(to reflect.Value, properties *model.Properties) error {
	var itemType reflect.Type
	if f.Item.IsValid() {
		itemType = f.Item.Type()
	}
	layout := layoutOf(to.Type(), itemType)
	for _, field := range layout.items {
		if target, ok := field.in(to); ok {
			target.Set(f.Item)
		}
	}
	for _, name := range layout.names {
		property := properties.Find(name)
		if property == nil {
			continue
		}
		for _, field := range layout.byName[name] {
			target, ok := field.in(to)
			err := errors.New("a private struct on the way to it is nil")
			if ok {
				err = f.set(target, property.Value)
			}
			if err != nil {
				return fmt.Errorf("property %q does not fit the field %s of %v: %w", property.Name, field.name, to.Type(), err)
			}
		}
	}
	return nil
}

// set stores a value, or leaves to as it is if the value is null.
func (f *Filler) set(to reflect.Value, v model.Value) error {
	t := to.Type()
	parser, parses := to.Addr().Interface().(encoding.TextUnmarshaler)
	switch {
	case v.Type == model.Null:
		return nil
	case t.Kind() == reflect.Pointer && t.Implements(f.Object):
		return f.setReference(to, v)
	case isColor(t):
		return setColor(to, v)
	case t.Kind() == reflect.Interface && (t.NumMethod() > 0 || v.Type == model.Reference):
		return f.setReference(to, v)
	case t.Kind() == reflect.Interface:
		return f.setAny(to, v)
	case t.Kind() == reflect.Pointer:
		return f.setPointer(to, v)
	case v.Type == model.List:
		return f.setList(to, v.Elements)
	case v.Type == model.Record:
		return f.setRecord(to, v.Members)
	case parses && (v.Type == model.String || v.Type == model.Enum || !isNumber(t)):
		return parser.UnmarshalText([]byte(v.Text))
	case v.Type == model.Enum && t.Kind() == reflect.Slice:
		var flags []model.Value
		for name := range strings.FieldsFuncSeq(v.Text, func(r rune) bool { return r == ',' }) {
			flags = append(flags, model.Value{Type: model.String, Text: name})
		}
		return f.setList(to, flags)
	}
	return setScalar(to, v.Text)
}

func misfit(v model.Value, t reflect.Type) error {
	switch v.Type {
	case model.List:
		return fmt.Errorf("a list is not a valid %v", t)
	case model.Record:
		return fmt.Errorf("a value with members is not a valid %v", t)
	}
	return fmt.Errorf("%.40q is not a valid %v", v.Text, t)
}

// setPointer points to a new value, which starts as a copy of any that the field
// had, since a constructor may have given the same one to other objects.
func (f *Filler) setPointer(to reflect.Value, v model.Value) error {
	fresh := reflect.New(to.Type().Elem())
	if !to.IsNil() {
		fresh.Elem().Set(to.Elem())
	}
	if v.Type == model.Reference && fresh.Elem().Kind() == reflect.Struct {
		return f.setReference(to, v) // to a parent of the object that has no Body
	}
	to.Set(fresh)
	return f.set(fresh.Elem(), v)
}

// setReference points to the object of an ID, or to the parent of it that the field asks for.
func (f *Filler) setReference(to reflect.Value, v model.Value) error {
	if v.Type != model.Reference && v.Type != model.Untyped {
		return misfit(v, to.Type())
	}
	object := f.Objects[v.Text]
	if object == nil {
		return nil
	}
	if target := reflect.ValueOf(object); target.Type().AssignableTo(to.Type()) {
		to.Set(target)
		return nil
	}
	parent, err := ancestry.As[ancestry.Word](ancestry.ViewOf(reflect.TypeOf(object), to.Type()), ancestry.WordsOf(object).Data)
	if err != nil {
		return fmt.Errorf("it refers to object %s, which is a %T and not a %v", v.Text, object, to.Type())
	}
	to.Set(reflect.NewAt(to.Type().Elem(), parent))
	return nil
}

func isColor(t reflect.Type) bool {
	return t == reflect.TypeFor[color.NRGBA]() || t == reflect.TypeFor[color.RGBA]() || t == reflect.TypeFor[color.Color]()
}

func setColor(to reflect.Value, v model.Value) error {
	c, ok := model.ParseColor(v.Text)
	switch {
	case (v.Type == model.String || v.Type == model.Enum) && v.Text == "": // Tiled's colour that is not set
	case !ok:
		return misfit(v, to.Type())
	case to.Type() == reflect.TypeFor[color.RGBA]():
		to.Set(reflect.ValueOf(color.RGBAModel.Convert(c)))
	default:
		to.Set(reflect.ValueOf(c))
	}
	return nil
}

// plainTypes has the types that a field of type any gets, which are those of encoding/json.
var plainTypes = map[model.Type]reflect.Type{
	model.String:  reflect.TypeFor[string](),
	model.Enum:    reflect.TypeFor[string](),
	model.Number:  reflect.TypeFor[float64](),
	model.Untyped: reflect.TypeFor[float64](),
	model.Bool:    reflect.TypeFor[bool](),
	model.List:    reflect.TypeFor[[]any](),
	model.Record:  reflect.TypeFor[map[string]any](),
}

func (f *Filler) setAny(to reflect.Value, v model.Value) error {
	plain := reflect.New(plainTypes[v.Type]).Elem()
	err := f.set(plain, v)
	to.Set(plain)
	return err
}

func (f *Filler) setList(to reflect.Value, elements []model.Value) error {
	switch {
	case to.Kind() == reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), len(elements), len(elements)))
	case to.Kind() != reflect.Array:
		return misfit(model.Value{Type: model.List}, to.Type())
	case len(elements) > to.Len():
		return fmt.Errorf("%d elements are too many for a %v", len(elements), to.Type())
	}
	for i, element := range elements {
		if err := f.set(to.Index(i), element); err != nil {
			return fmt.Errorf("element %d: %w", i, err)
		}
	}
	return nil
}

func (f *Filler) setRecord(to reflect.Value, members *model.Properties) error {
	switch t := to.Type(); {
	case t.Kind() == reflect.Struct:
		return f.Struct(to, members)
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		return f.setMap(to, members)
	case t.Kind() == reflect.Array && t.Len() == 2:
		return f.setVector(to, members)
	}
	return misfit(model.Value{Type: model.Record}, to.Type())
}

func (f *Filler) setMap(to reflect.Value, members *model.Properties) error {
	to.Set(reflect.MakeMap(to.Type()))
	for member := range members.All() {
		element := reflect.New(to.Type().Elem()).Elem()
		if err := f.set(element, member.Value); err != nil {
			return fmt.Errorf("member %q: %w", member.Name, err)
		}
		to.SetMapIndex(reflect.ValueOf(member.Name).Convert(to.Type().Key()), element)
	}
	return nil
}

// setVector fills an array of two from the members x and y. Tiled leaves out those that are not set.
func (f *Filler) setVector(to reflect.Value, members *model.Properties) error {
	axes := []*model.Property{members.Find("x"), members.Find("y")}
	if members != nil && slices.Equal(axes, []*model.Property{nil, nil}) {
		return errors.New("it has no member x or y")
	}
	for i, axis := range axes {
		if axis == nil {
			continue
		}
		if err := f.set(to.Index(i), axis.Value); err != nil {
			return fmt.Errorf("member %q: %w", axis.Name, err)
		}
	}
	return nil
}
