package meta

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// ByName returns the defined type of that name, or the registered type with a
// short name such as "asteroids.Ship" or a full one such as
// "example.com/asteroids.Ship". The error for an unknown name gives the nearest
// known ones.
func ByName(name string) (*Type, error) {
	registry.Lock()
	fits := registry.named(name)
	registry.Unlock()
	if len(fits) == 1 {
		return fits[0], nil
	}
	if len(fits) > 1 {
		fits = slices.SortedStableFunc(slices.Values(fits), compareNames)
		return nil, fmt.Errorf("meta: %q fits %s; use the full name", name, list(fits, (*Type).fullName))
	}
	types := registry.byName()
	if len(types) == 0 {
		return nil, fmt.Errorf("meta: no type is named %q, and none is registered; call meta.Register", name)
	}
	return nil, fmt.Errorf("meta: no registered type is named %q; the nearest are %s", name, list(nearest(types, name), (*Type).Name))
}

// fullName returns the name with its package's import path.
func (t *Type) fullName() string {
	if t.isDefined() || t.goType.PkgPath() == "" {
		return t.name
	}
	return t.goType.PkgPath() + "." + t.goType.Name()
}

// bareName returns the name without its package.
func (t *Type) bareName() string {
	if t.isDefined() {
		return t.name
	}
	return t.goType.Name()
}

func list(types []*Type, name func(*Type) string) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = name(t)
	}
	return strings.Join(names, ", ")
}

// nearest returns up to three types whose bare, short or full name is most like name.
func nearest(types []*Type, name string) []*Type {
	const longest = 256 // more is no typing mistake, and only costs time
	name = strings.ToLower(name[:min(len(name), longest)])
	distance := make(map[*Type]int, len(types))
	for _, t := range types {
		distance[t] = min(
			edits(name, strings.ToLower(t.bareName())),
			edits(name, strings.ToLower(t.Name())),
			edits(name, strings.ToLower(t.fullName())))
	}
	types = slices.Clone(types)
	slices.SortStableFunc(types, func(a, b *Type) int { return cmp.Compare(distance[a], distance[b]) })
	return types[:min(len(types), 3)]
}

// edits returns the Levenshtein distance.
func edits(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
