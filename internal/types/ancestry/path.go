package ancestry

import (
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// A path leads from the start of a struct to one of its ancestors.
type path struct {
	hops   []hop
	offset uintptr // of the ancestor, after the last hop
	tied   bool    // another path is as short
}

// A hop is a parent that is held by pointer.
type hop struct {
	offset uintptr // of the pointer, from the last hop's target
	target reflect.Type
}

func (p path) through(f reflect.StructField) path {
	p.offset += f.Offset
	if isPointer(f.Type) {
		p.hops, p.offset = append(slices.Clone(p.hops), hop{p.offset, f.Type.Elem()}), 0
	}
	return p
}

// Ancestors yields t and each struct that it descends from, in no order.
func Ancestors(t reflect.Type) iter.Seq[reflect.Type] { return maps.Keys(declared.Load().ancestors(t)) }

// PlaceOf returns a text that is equal for the types that hold an ancestor at
// the same place, and whether t embeds that ancestor twice at one depth.
func PlaceOf(t, ancestor reflect.Type) (place string, tied bool) {
	p := declared.Load().ancestors(t)[ancestor]
	if p.tied {
		return "tied;", true
	}
	for _, hop := range p.hops {
		place += strconv.Itoa(int(hop.offset)) + "*"
	}
	return place + strconv.Itoa(int(p.offset)) + ";", false
}

// ancestors returns the path to each ancestor of t, and to t itself.
func (d *declarations) ancestors(t reflect.Type) map[reflect.Type]path {
	found, ok := d.lineage.Load(t)
	if !ok {
		found, _ = d.lineage.LoadOrStore(t, d.search(t))
	}
	return found.(map[reflect.Type]path)
}

// search goes level by level, as Go's selector rule does: the shallowest path
// wins. That also ends the search on types that embed each other by pointer.
func (d *declarations) search(t reflect.Type) map[reflect.Type]path {
	found := map[reflect.Type]path{t: {}}
	for level := []reflect.Type{t}; len(level) > 0; {
		var next []reflect.Type
		for _, child := range level {
			for _, f := range d.parents(child) {
				parent := Base(f.Type)
				known, seen := found[parent]
				if !seen {
					found[parent] = found[child].through(f)
					next = append(next, parent)
				} else if slices.Contains(next, parent) {
					known.tied = true
					found[parent] = known
				}
			}
		}
		level = next
	}
	return found
}
