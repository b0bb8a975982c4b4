package level

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level/internal/fill"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// AddTo asks choose about each item, adds an object for each that it chooses, and
// returns them in file order. A nil choose is [ByClass]. After an error, which
// names the file and the item, nothing has been added.
//
// An object comes from its Type's New, and gets the item's shape and pose.
// Properties fill its exported fields whose names match as classes do, or whose
// tag does, as in `level:"hit points"`; `level:"-"` keeps a field out. A property
// that does not fit its field is an error, and one with no field is ignored. A
// field of type [Item] gets the item. A reference to another object fills a pointer
// to it, unless that one is skipped, merged or in another level.
//
// Merged items of one type become one object, or a few: a [shapes.Grid] for the
// cells of each rectangular layer, and a [shapes.Compound] for the rest. The grid
// has the layer's columns and rows, and lies at its top left corner. Merged objects
// get no properties.
func (l *Level) AddTo(w *collide.World, choose func(Item) Choice) ([]collide.Object, error) {
	if w == nil {
		return nil, fmt.Errorf("level: %s: the world is nil; make one with collide.NewWorld", l.content.File)
	}
	if choose == nil {
		choose = ByClass
	}
	plans, err := l.plan(choose)
	if err != nil {
		return nil, err
	}
	if err := l.build(plans); err != nil {
		return nil, err
	}

	// Adding and removing would use up IDs and so change w. A world of the same size refuses the same objects.
	var options []collide.Option
	if size, wraps := w.Size(); wraps {
		options = append(options, collide.Wrap(size[0], size[1]))
	}
	trial := collide.NewWorld(options...)
	if err := l.addAll(trial, plans); err != nil {
		return nil, err
	}
	removeAll(trial, plans)
	if err := l.addAll(w, plans); err != nil {
		return nil, err
	}
	objects := make([]collide.Object, len(plans))
	for i := range plans {
		objects[i] = plans[i].object
	}
	return objects, nil
}

// A plan is an object that is to be added.
type plan struct {
	kind   *meta.Type
	first  placement // its item, or the first of those that are merged
	merged union     // nil if it is one item
	shape  shapes.Shape
	pose   shapes.Pose
	object collide.Object
}

// plan asks about every item.
func (l *Level) plan(choose func(Item) Choice) ([]plan, error) {
	var plans []plan
	merger := newMerger()
	for _, layer := range l.content.Layers {
		for p := range l.placements(layer) {
			choice := choose(p.item())
			switch {
			case choice.Type == nil && choice.err != nil:
				return nil, l.errorAt(p, choice.err)
			case choice.Type == nil:
			case p.look.fault != nil:
				return nil, l.errorAt(p, p.look.fault)
			case !choice.Merge:
				plans = append(plans, plan{kind: choice.Type, first: p, shape: p.look.shape, pose: p.pose()})
			default:
				if started := merger.add(choice.Type, &p); started != nil {
					plans = append(plans, plan{kind: choice.Type, first: p, merged: started})
				}
			}
		}
	}
	return plans, nil
}

// build makes all the objects, and then fills their fields, since a reference may point forward.
func (l *Level) build(plans []plan) error {
	filler := fill.Filler{Object: reflect.TypeFor[collide.Object](), Objects: map[string]any{}}
	for i := range plans {
		p := &plans[i]
		if err := p.make(); err != nil {
			return l.errorAt(p.first, err)
		}
		if o := p.first.object; p.merged == nil && o != nil && o.ID != "" && filler.Objects[o.ID] == nil {
			filler.Objects[o.ID] = p.object
		}
	}
	var item Item
	filler.Item = reflect.ValueOf(&item).Elem()
	for i := range plans {
		p := &plans[i]
		if p.merged != nil {
			continue
		}
		item = p.first.item()
		if err := filler.Struct(reflect.ValueOf(p.object).Elem(), item.Properties.list); err != nil {
			return l.errorAt(p.first, err)
		}
	}
	return nil
}

// make makes the plan's object, and its shape if that is merged.
func (p *plan) make() (err error) {
	if p.kind.GoType() == nil {
		return errors.New("the chosen type is a zero meta.Type; get one from package meta")
	}
	object, ok := p.kind.New().(collide.Object)
	if !ok {
		return fmt.Errorf("cannot make a %v: choose a struct type that embeds collide.Body", p.kind)
	}
	body := collide.BodyOf(object)
	if body == nil {
		return fmt.Errorf("a new %v is nil, or a parent that it embeds by pointer is; register a meta.Constructor that makes it", p.kind)
	}
	p.object = object
	if p.merged != nil {
		p.shape, p.pose, err = p.merged.shape()
	}
	body.SetAngle(p.pose.Angle)
	return err
}

// addAll adds all the objects to a world, or none.
func (l *Level) addAll(w *collide.World, plans []plan) error {
	for i := range plans {
		p := &plans[i]
		if err := w.Add(p.object, p.shape, p.pose.Pos); err != nil {
			removeAll(w, plans[:i])
			return l.errorAt(p.first, err)
		}
	}
	return nil
}

func removeAll(w *collide.World, plans []plan) {
	for i := range plans {
		w.Remove(plans[i].object)
	}
}
