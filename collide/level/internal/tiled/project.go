package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
)

// A class is a custom class of a .tiled-project. A map stores only the members that
// differ from its defaults, and as JSON it stores them with no types.
type class struct {
	name    string
	file    *source.File
	members []jsonProperty // by name

	defaults  *model.Properties
	values    int64 // in the defaults, counting those of the classes within
	isRead    bool
	isReading bool
}

// A classKey is the name of a class, and one of the things that it may be used as.
type classKey struct{ name, use string }

var allUses = []string{"property", "map", "layer", "object", "tile"}

// readProjects reads the classes of the projects in the nearest folder that has any, from the map's upward.
func (r *reader) readProjects(folder string) error {
	entries, _ := fs.ReadDir(r.files.FS, folder) // a file system need not list its folders
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		// macOS keeps the attributes of a file in a binary twin whose name starts with "._".
		return e.IsDir() || !strings.EqualFold(path.Ext(e.Name()), ".tiled-project") || strings.HasPrefix(e.Name(), "._")
	})
	if len(entries) == 0 && folder != "." {
		return r.readProjects(path.Dir(folder))
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if err := r.readProject(name); err != nil {
			return fmt.Errorf("project %q: %w", name, err)
		}
	}
	return nil
}

func (r *reader) readProject(name string) error {
	file, err := r.files.Read(name)
	if err != nil {
		return err
	}
	var raw rawProject
	if err := file.Decode(&raw); err != nil {
		return err
	}
	for def := range present(raw.Types) {
		if def.Type != "class" || def.Name == "" {
			continue
		}
		c := &class{name: def.Name, file: file}
		if err := file.DecodeValue(def.Members, &c.members); err != nil {
			return fmt.Errorf("class %q: %w", c.name, err)
		}
		slices.SortStableFunc(c.members, func(a, b jsonProperty) int { return cmp.Compare(a.Name, b.Name) })
		for _, use := range allUses {
			switch rival := r.classes[classKey{c.name, use}]; {
			case def.UseAs != nil && !slices.Contains(def.UseAs, use):
			case rival == nil:
				r.classes[classKey{c.name, use}] = c
			case rival.file != file && !reflect.DeepEqual(rival.members, c.members):
				return fmt.Errorf("the class %q is defined differently in %q; keep one project in the folder, or make them agree", c.name, rival.file.Name)
			}
		}
	}
	return nil
}

// member returns the definition of a member, which is zero if the class or the member is unknown.
func (c *class) member(name string) jsonProperty {
	if c != nil {
		if i, ok := slices.BinarySearchFunc(c.members, name, func(m jsonProperty, name string) int { return cmp.Compare(m.Name, name) }); ok {
			return c.members[i]
		}
	}
	return jsonProperty{}
}

// inherit returns properties on top of the defaults of a class, if the project has it for that use.
func (r *reader) inherit(own *model.Properties, name, use string) (*model.Properties, error) {
	c := r.classes[classKey{name, use}]
	if c == nil {
		return own, nil
	}
	if !c.isRead {
		if err := r.readDefaults(c); err != nil {
			return nil, fmt.Errorf("class %.40q of %q: %w", c.name, c.file.Name, err)
		}
	}
	r.values += c.values
	return own.Over(c.defaults), nil
}

func (r *reader) readDefaults(c *class) (err error) {
	switch {
	case c.isReading:
		return errors.New("the class holds itself")
	case r.classDepth == model.MaxNesting:
		return model.ErrNesting
	}
	outer := r.values
	r.values, c.isReading = 0, true
	r.classDepth++
	c.defaults, err = propertyReader{r, c.file}.jsonProperties(c.members)
	r.classDepth--
	c.values, c.isRead, r.values = r.values, true, outer

	// Ten classes that each hold the next ten times would fill a game's map with 10¹⁰ values.
	if err == nil && c.values > model.MaxClass {
		err = fmt.Errorf("it has more values than the limit of %d, counting those of the classes in it", model.MaxClass)
	}
	return err
}
