package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
)

// A propertyReader reads the properties that are written in one file.
type propertyReader struct {
	*reader
	file *source.File
}

// properties reads properties, in whichever of the three forms they were saved.
func (r *reader) properties(raw *rawProperties, file *source.File) (*model.Properties, error) {
	var list []jsonProperty
	var err error
	switch text := raw.JSONProperties; {
	case text == nil || string(text) == "null":
		return propertyReader{r, file}.xmlProperties(raw.XMLProperties, 0)
	case bytes.HasPrefix(text, []byte("[")):
		err = file.DecodeValue(text, &list)
	case bytes.HasPrefix(text, []byte("{")):
		var old map[string]any
		err = file.DecodeValue(text, &old)
		for _, name := range slices.Sorted(maps.Keys(old)) {
			list = append(list, jsonProperty{Name: name, Type: raw.OldTypes[name], Value: old[name]})
		}
	default:
		return nil, errors.New("the properties are not an array")
	}
	if err != nil {
		return nil, fmt.Errorf("the properties: %w", err)
	}
	return propertyReader{r, file}.jsonProperties(list)
}

// classProperties reads the properties of a map or a layer, on top of the defaults of its class.
func (r *reader) classProperties(raw *rawProperties, class, use string) (*model.Properties, error) {
	own, err := r.properties(raw, r.file)
	if err != nil {
		return nil, err
	}
	return r.inherit(own, class, use)
}

func (r propertyReader) jsonProperties(raws []jsonProperty) (*model.Properties, error) {
	list := make([]model.Property, len(raws))
	for i, raw := range raws {
		value, err := r.jsonValue(raw, 0)
		if err != nil {
			return nil, fmt.Errorf("property %.40q: %w", raw.Name, err)
		}
		list[i] = model.Property{Name: raw.Name, Value: value}
	}
	return model.NewProperties(list), nil
}

// jsonValue reads a property, an item of a list or a member of a class. Its Type is empty if the file does not tell it.
func (r propertyReader) jsonValue(raw jsonProperty, depth int) (_ model.Value, err error) {
	if depth > model.MaxNesting {
		return model.Value{}, model.ErrNesting
	}
	r.values++
	switch v := raw.Value.(type) {
	case string:
		return r.scalar(raw.Type, raw.CustomType, v, model.Enum), nil // it may be an enum, and any text can stand for one
	case json.Number:
		return r.scalar(raw.Type, raw.CustomType, string(v), model.Untyped), nil
	case bool:
		return r.scalar(raw.Type, raw.CustomType, strconv.FormatBool(v), model.Bool), nil
	case []any:
		list := model.Value{Type: model.List, Elements: make([]model.Value, len(v))}
		for i := 0; i < len(v) && err == nil; i++ {
			list.Elements[i], err = r.jsonValue(listItem(v[i]), depth+1)
		}
		return list, err
	case map[string]any:
		class, members := r.classes[classKey{raw.CustomType, "property"}], make([]model.Property, len(v))
		for i, name := range slices.Sorted(maps.Keys(v)) {
			member := class.member(name)
			member.Value, members[i].Name = v[name], name
			if members[i].Value, err = r.jsonValue(member, depth+1); err != nil {
				return model.Value{}, err
			}
		}
		return r.record(model.NewProperties(members), raw.CustomType)
	}
	if raw.Type == "class" {
		return r.record(nil, raw.CustomType)
	}
	return model.Value{}, nil
}

// listItem reads an item of a list, which Tiled saves with its type. Other tools save the bare value.
func listItem(v any) jsonProperty {
	fields, _ := v.(map[string]any)
	text := func(key string) string {
		s, _ := fields[key].(string)
		return s
	}
	if value, ok := fields["value"]; ok && text("type") != "" {
		return jsonProperty{Type: text("type"), CustomType: cmp.Or(text("propertytype"), text("propertyType")), Value: value}
	}
	return jsonProperty{Value: v}
}

// scalar returns a value of one of Tiled's types, or of the type guess if it has none.
func (r propertyReader) scalar(typeName, customType, text string, guess model.Type) model.Value {
	v := model.Value{Type: model.String, Text: text}
	switch {
	case typeName == "int" || typeName == "float":
		v.Type = model.Number
	case typeName == "bool":
		v.Type = model.Bool
	case typeName == "object":
		v.Type = model.Reference
		if id, ok := source.Unsigned(text); ok {
			v.Text = strconv.FormatUint(uint64(id), 10) // as the object's own ID is spelled
		}
	case typeName == "file":
		v.Text = r.file.PathFrom(r.reader.file, text)
	case customType != "":
		v.Type = model.Enum
	case typeName == "":
		v.Type = guess
	}
	return v
}

func (r propertyReader) record(members *model.Properties, class string) (model.Value, error) {
	members, err := r.inherit(members, class, "property")
	return model.Value{Type: model.Record, Members: members}, err
}

func (r propertyReader) xmlProperties(raws []*rawProperty, depth int) (*model.Properties, error) {
	list := make([]model.Property, len(raws))
	for i, raw := range raws {
		value, err := r.xmlValue(raw, depth)
		if err != nil && depth == 0 {
			err = fmt.Errorf("property %.40q: %w", raw.Name, err)
		}
		if err != nil {
			return nil, err
		}
		list[i] = model.Property{Name: raw.Name, Value: value}
	}
	return model.NewProperties(list), nil
}

func (r propertyReader) xmlValue(raw *rawProperty, depth int) (_ model.Value, err error) {
	switch {
	case depth > model.MaxNesting:
		return model.Value{}, model.ErrNesting
	case raw.Type == "class":
		members, err := r.xmlProperties(raw.Members, depth+1)
		if err != nil {
			return model.Value{}, err
		}
		return r.record(members, raw.CustomType)
	case raw.Type == "list":
		list := model.Value{Type: model.List, Elements: make([]model.Value, len(raw.Items))}
		for i := 0; i < len(raw.Items) && err == nil; i++ {
			list.Elements[i], err = r.xmlValue(raw.Items[i], depth+1)
		}
		return list, err
	}
	return r.scalar(raw.Type, raw.CustomType, cmp.Or(raw.Value, raw.Lines), model.String), nil
}
