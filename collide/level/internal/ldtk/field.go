package ldtk

import (
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"

	"github.com/carom/carom/collide/level/internal/model"
)

// readFields reads the fields of an entity or a level, whose points are cells of a lattice.
func (p *project) readFields(raws []rawField, lattice *model.Lattice) (*model.Properties, error) {
	list := make([]model.Property, len(raws))
	for i, raw := range raws {
		var decoded any
		err := p.file.DecodeValue(raw.Value, &decoded)
		if err == nil {
			list[i].Value, err = fieldValue(decoded, lattice, 0)
		}
		if err != nil {
			return nil, fmt.Errorf("field %q: %w", raw.Name, err)
		}
		list[i].Name = raw.Name
	}
	return model.NewProperties(list), nil
}

func fieldValue(v any, lattice *model.Lattice, depth int) (_ model.Value, err error) {
	if depth > model.MaxNesting {
		return model.Value{}, model.ErrNesting
	}
	switch v := v.(type) {
	case string:
		return model.Value{Type: model.String, Text: v}, nil
	case json.Number:
		return model.Value{Type: model.Number, Text: string(v)}, nil
	case bool:
		return model.Value{Type: model.Bool, Text: strconv.FormatBool(v)}, nil
	case []any:
		list := model.Value{Type: model.List, Elements: make([]model.Value, len(v))}
		for i := 0; i < len(v) && err == nil; i++ {
			list.Elements[i], err = fieldValue(v[i], lattice, depth+1)
		}
		return list, err
	case map[string]any:
		if id, ok := v["entityIid"].(string); ok {
			return model.Value{Type: model.Reference, Text: id}, nil
		}
		if v["cx"] != nil && v["cy"] != nil {
			return readPoint(v, lattice)
		}
		members := make([]model.Property, len(v))
		for i, name := range slices.Sorted(maps.Keys(v)) {
			members[i].Name = name
			if members[i].Value, err = fieldValue(v[name], lattice, depth+1); err != nil {
				break
			}
		}
		return model.Value{Type: model.Record, Members: model.NewProperties(members)}, err
	}
	return model.Value{}, nil
}

// readPoint returns a record of a cell: cx and cy, and its centre in pixels as x and y.
func readPoint(object map[string]any, lattice *model.Lattice) (model.Value, error) {
	var cell [2]int
	for i, name := range []string{"cx", "cy"} {
		text, _ := object[name].(json.Number)
		n, err := strconv.ParseInt(string(text), 10, 32)
		if err != nil {
			return model.Value{}, fmt.Errorf("the %s of a point is not a whole number in range", name)
		}
		cell[i] = int(n)
	}
	member := func(name string, x float64) model.Property {
		return model.Property{Name: name, Value: model.Value{Type: model.Number, Text: strconv.FormatFloat(x, 'f', -1, 64)}}
	}
	centre := lattice.Centre(image.Pt(cell[0], cell[1]))
	return model.Value{Type: model.Record, Members: model.NewProperties([]model.Property{
		member("cx", float64(cell[0])), member("cy", float64(cell[1])), member("x", centre.X), member("y", centre.Y),
	})}, nil
}
