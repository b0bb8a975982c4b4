package source

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/carom/carom/collide/level/internal/model"
)

// Untyped decodes JSON of any form, and keeps its numbers as they are written.
func Untyped(raw json.RawMessage) (v any, err error) {
	if len(raw) == 0 {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	err = decoder.Decode(&v)
	return v, err
}

// A Dialect says what the JSON values of one editor mean.
type Dialect struct {
	// Number is the type of a number.
	Number model.Type
	// Special is offered each object, and reports whether it stands for something other than a record.
	Special func(object map[string]any, depth int) (model.Value, bool, error)
}

// Value converts a result of Untyped that lies at some depth within a property.
// The members of a record are sorted by name.
func (d Dialect) Value(v any, depth int) (model.Value, error) {
	if depth > model.MaxNesting {
		return model.Value{}, model.ErrNesting
	}
	switch v := v.(type) {
	case string:
		return model.Value{Type: model.String, Text: v}, nil
	case json.Number:
		return model.Value{Type: d.Number, Text: string(v)}, nil
	case bool:
		return model.Value{Type: model.Bool, Text: strconv.FormatBool(v)}, nil
	case []any:
		list := model.Value{Type: model.List, Elements: make([]model.Value, len(v))}
		for i := range v {
			var err error
			if list.Elements[i], err = d.Value(v[i], depth+1); err != nil {
				return list, err
			}
		}
		return list, nil
	case map[string]any:
		if value, ok, err := d.Special(v, depth); ok {
			return value, err
		}
		record := model.Value{Type: model.Record}
		for _, name := range slices.Sorted(maps.Keys(v)) {
			member, err := d.Value(v[name], depth+1)
			if err != nil {
				return record, err
			}
			record.Members = append(record.Members, model.Property{Name: name, Value: member})
		}
		return record, nil
	}
	return model.Value{}, nil
}
