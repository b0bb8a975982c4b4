package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
)

// read returns the properties, in whichever of the three forms they were saved.
func (raw *rawProperties) read() ([]model.Property, error) {
	if raw.JSONProperties == nil {
		return xmlProperties(raw.XMLProperties, 0)
	}
	decoded, err := source.Untyped(raw.JSONProperties)
	if err != nil {
		return nil, err
	}
	entries, isList := decoded.([]any)
	if old, ok := decoded.(map[string]any); ok {
		for _, name := range slices.Sorted(maps.Keys(old)) {
			entries = append(entries, map[string]any{"name": name, "type": raw.OldTypes[name], "value": old[name]})
		}
	} else if !isList && decoded != nil {
		return nil, errors.New("the properties are not an array")
	}
	properties := make([]model.Property, len(entries))
	for i, entry := range entries {
		fields, ok := entry.(map[string]any)
		if !ok {
			return nil, fmt.Errorf("property %d is not a JSON object", i)
		}
		properties[i].Name, _ = fields["name"].(string)
		if properties[i].Value, err = jsonValue(fields, 0); err != nil {
			return nil, fmt.Errorf("property %q: %w", properties[i].Name, err)
		}
	}
	return properties, nil
}

// jsonValue reads a property, or an item of a list, from its type and its value.
func jsonValue(fields map[string]any, depth int) (model.Value, error) {
	value, err := source.Dialect{Number: model.Untyped, Special: listItem}.Value(fields["value"], depth)
	name, _ := fields["type"].(string)
	if value.Type != model.Null && value.Type != model.List && value.Type != model.Record && name != "" {
		value.Type = scalarType(name, fields["propertytype"] != nil)
	}
	if id, ok := source.Unsigned(value.Text); ok && value.Type == model.Reference {
		value.Text = strconv.FormatUint(uint64(id), 10) // as the object's own ID is spelled
	}
	return value, err
}

// listItem reads an item of a list. The members of a class are saved with no
// types, so a list among them is known only by the form of its items.
func listItem(fields map[string]any, depth int) (model.Value, bool, error) {
	name, _ := fields["type"].(string)
	_, hasValue := fields["value"]
	isType := slices.Contains([]string{"string", "int", "float", "bool", "color", "file", "object", "class", "list"}, name)
	if !isType || !hasValue {
		return model.Value{}, false, nil
	}
	value, err := jsonValue(fields, depth)
	return value, true, err
}

func scalarType(name string, custom bool) model.Type {
	switch {
	case name == "int" || name == "float":
		return model.Number
	case name == "bool":
		return model.Bool
	case name == "object":
		return model.Reference
	case custom:
		return model.Enum
	}
	return model.String
}

func xmlProperties(raws []*rawProperty, depth int) ([]model.Property, error) {
	properties := make([]model.Property, len(raws))
	for i, raw := range raws {
		value, err := xmlValue(raw, depth)
		if err != nil && depth == 0 {
			err = fmt.Errorf("property %q: %w", raw.Name, err)
		}
		if err != nil {
			return nil, err
		}
		properties[i] = model.Property{Name: raw.Name, Value: value}
	}
	return properties, nil
}

func xmlValue(raw *rawProperty, depth int) (model.Value, error) {
	switch {
	case depth > model.MaxNesting:
		return model.Value{}, model.ErrNesting
	case raw.Type == "class":
		members, err := xmlProperties(raw.Members, depth+1)
		return model.Value{Type: model.Record, Members: members}, err
	case raw.Type == "list":
		items, err := xmlProperties(raw.Items, depth+1)
		list := model.Value{Type: model.List}
		for _, item := range items {
			list.Elements = append(list.Elements, item.Value)
		}
		return list, err
	}
	return model.Value{Type: scalarType(raw.Type, raw.CustomType != ""), Text: cmp.Or(raw.Value, raw.Lines)}, nil
}
