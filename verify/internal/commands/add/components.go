// Package add puts components into a user's repo, and keeps the copies up to date without losing edits.
package add

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

// Component is a directory with a kustomization.yaml. One with others below it is a bundle, and lists them.
type Component struct {
	// Name is its path, such as gates/cnpg/cluster.
	Name string
	// Label is the key that asks for it. It is empty for a bundle, and for one that needs none.
	Label string

	files map[string][]byte
}

// Components holds the components that can be copied, sorted by name.
type Components []Component

// ReadComponents reads a components directory.
func ReadComponents(tree fs.FS) (Components, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	selector := regexp.MustCompile(`labelSelector: ["']?(\w+\.fluxgate/[\w.-]+)=enabled`)
	components := map[string]*Component{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		dir := path.Dir(name)
		for dir != "." && files[dir+"/kustomization.yaml"] == nil {
			dir = path.Dir(dir)
		}
		if dir == "." {
			continue
		}
		if components[dir] == nil {
			components[dir] = &Component{Name: dir, files: map[string][]byte{}}
		}
		components[dir].files[strings.TrimPrefix(name, dir+"/")] = files[name]
		if match := selector.FindSubmatch(files[name]); match != nil {
			components[dir].Label = string(match[1])
		}
	}
	var sorted Components
	for _, name := range slices.Sorted(maps.Keys(components)) {
		sorted = append(sorted, *components[name])
	}
	return sorted, nil
}

// Find returns the component that a name means: its path, the end of its path, its label or the label's last part.
func (s Components) Find(name string) (Component, error) {
	wanted := strings.TrimPrefix(path.Clean(strings.ToLower(name)), "components/")
	var meant, aliases []string
	var found Component
	for _, component := range s {
		if component.Name == wanted || component.Label == wanted {
			return component, nil
		}
		short := component.shortNames()
		aliases = append(aliases, short...)
		if slices.Contains(short, wanted) {
			meant, found = append(meant, component.Name), component
		}
	}
	if len(meant) == 1 {
		return found, nil
	}
	if len(meant) == 0 {
		for _, component := range s.Below(wanted) {
			meant = append(meant, component.Name)
		}
	}
	if len(meant) > 0 {
		return Component{}, fmt.Errorf("%q could be %s: name the one you mean", name, strings.Join(meant, " or "))
	}
	if nearest := text.Nearest(wanted, aliases); nearest != "" {
		return Component{}, fmt.Errorf("there is no component %q: did you mean %q?", name, nearest)
	}
	return Component{}, fmt.Errorf("there is no component %q: `fluxgate add --list` shows them", name)
}

func (c Component) shortNames() []string {
	var names []string
	for rest, more := c.Name, true; more; _, rest, more = strings.Cut(rest, "/") {
		names = append(names, rest)
	}
	if c.Label != "" {
		names = append(names, path.Base(c.Label))
	}
	return names
}

// Below returns the component with this path and those under it: all that it needs to build.
func (s Components) Below(name string) Components {
	return slices.DeleteFunc(slices.Clone(s), func(c Component) bool { return !strings.HasPrefix(c.Name+"/", name+"/") })
}

// Outermost drops repeats, and each component that a bundle among them lists. Applied twice, it would append twice.
func (s Components) Outermost() Components {
	sorted := slices.SortedFunc(slices.Values(s), func(a, b Component) int { return strings.Compare(a.Name+"/", b.Name+"/") })
	var outermost Components
	for _, component := range sorted {
		if len(outermost) == 0 || !strings.HasPrefix(component.Name+"/", outermost[len(outermost)-1].Name+"/") {
			outermost = append(outermost, component)
		}
	}
	return outermost
}
