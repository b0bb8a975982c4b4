package survey

import (
	"slices"

	"github.com/carom/carom/collide/level"
)

// An inventory lists what a level has, in file order.
type inventory struct {
	names  []string // of layers and classes
	layers []*layer
	start  *level.Item
}

type layer struct {
	name       string
	classes    []string // "" too, if an item has none
	hasCells   bool
	drawnCells bool // some of its tiles have collision shapes
}

func list(lv *level.Level) *inventory {
	inv := &inventory{}
	layers, classes := map[string]*layer{}, map[[2]string]bool{}
	var lastLayer [2]string
	for it := range lv.Items() {
		l := layers[it.Layer]
		if l == nil {
			l = &layer{name: it.Layer}
			layers[it.Layer], inv.layers = l, append(inv.layers, l)
		}
		if this := [2]string{it.LayerPath, it.LayerClass}; this != lastLayer {
			lastLayer, inv.names = this, slices.AppendSeq(inv.names, layerNames(&it))
		}
		if key := [2]string{it.Layer, it.Class}; !classes[key] {
			classes[key], l.classes, inv.names = true, append(l.classes, it.Class), append(inv.names, it.Class)
		}
		l.hasCells, l.drawnCells = l.hasCells || it.Cell, l.drawnCells || it.Cell && it.Drawn
		if startRank(&it) > startRank(inv.start) {
			marker := it
			inv.start = &marker
		}
	}
	slices.Sort(inv.names)
	inv.names = slices.DeleteFunc(slices.Compact(inv.names), func(name string) bool { return name == "" })
	return inv
}

// startRank says how likely an item is to mark the hero's place. 0 is not at all.
func startRank(it *level.Item) int {
	switch {
	case it == nil || it.Cell:
		return 0
	case mentions(it.Class+" "+it.Name, "hero", "player"):
		return 2
	case mentions(it.Class+" "+it.Name, "start", "spawn"):
		return 1
	}
	return 0
}

// guessSolids goes by the surest sign that the level has.
func (inv *inventory) guessSolids() []string {
	for _, guess := range []func() []string{
		func() []string { return inv.named("collision", "collider", "solid") },
		func() []string { return inv.named("ground", "terrain", "platform", "wall", "bounds") },
		func() []string { return inv.layersThat(func(l *layer) bool { return l.drawnCells }) },
		func() []string { return inv.layersThat(func(l *layer) bool { return l.hasCells }) },
	} {
		if names := guess(); len(names) > 0 {
			return names
		}
	}
	return inv.layersThat(func(*layer) bool { return true })
}

// named returns the layers whose names mention one of the words, and such classes in the other layers.
func (inv *inventory) named(words ...string) []string {
	fits := func(name string) bool {
		return mentions(name, words...) && !mentions(name, "background", "foreground", "shadow", "deco", "secret")
	}
	names := inv.layersThat(func(l *layer) bool { return fits(l.name) })
	for _, l := range inv.layers {
		for _, class := range l.classes {
			if !fits(l.name) && fits(class) && !containsName(names, class) {
				names = append(names, class)
			}
		}
	}
	return names
}

// layersThat returns the names of some layers. For one that has ladders or water
// among its walls, it returns the other classes instead.
func (inv *inventory) layersThat(fit func(*layer) bool) (names []string) {
	passable := func(class string) bool { return mentions(class, "ladder", "water") }
	for _, l := range inv.layers {
		switch {
		case !fit(l):
		case slices.ContainsFunc(l.classes, passable) && !slices.Contains(l.classes, ""):
			names = append(names, slices.DeleteFunc(slices.Clone(l.classes), passable)...)
		default:
			names = append(names, l.name)
		}
	}
	return names
}
