package add

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Options says where to copy.
type Options struct {
	Root string
	// Dir is relative to Root. When empty it is that of the earlier copies, or DefaultDir.
	Dir string
	// Force overwrites edited files. DryRun writes nothing.
	Force, DryRun bool
	// Usage is called when a family is copied. Without it the copy has the one entry that is built in.
	Usage func() (Usage, error)
}

// Outcome is what became of one component.
type Outcome string

// The outcomes.
const (
	Added   Outcome = "added"
	Updated Outcome = "updated"
	Current Outcome = "current"
	// Conflict means that the copy is left as it was, because an update would overwrite an edit.
	Conflict Outcome = "conflict"
	// Retired means that this version no longer has the component. The copy stays.
	Retired Outcome = "retired"
)

// Copy is one component in the repo.
type Copy struct {
	// Path is the copy's directory. It and Edited are relative to the root.
	Path    string
	Outcome Outcome
	// Edited lists the files that hold the user's edits and were left alone.
	Edited []string
	// Note is for the user, and may be empty.
	Note string
}

// Result is what Add did.
type Result struct {
	Dir    string
	Copies []Copy
}

// Add copies the wanted components and those that they list. With none wanted, it updates the earlier copies.
func (s Components) Add(wanted Components, opts Options) (*Result, error) {
	root, err := os.OpenRoot(opts.Root)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	copied, err := readRecord(root)
	if err != nil {
		return nil, err
	}
	if copied.Dir, err = destination(root, copied.Dir, opts.Dir); err != nil {
		return nil, err
	}
	result := &Result{Dir: copied.Dir}
	if len(wanted) == 0 {
		if len(copied.Components) == 0 {
			return nil, errors.New("there are no copies to update: name a component, or see them with --list")
		}
		for _, name := range slices.Sorted(maps.Keys(copied.Components)) {
			if i := slices.IndexFunc(s, func(c Component) bool { return c.Name == name }); i >= 0 {
				wanted = append(wanted, s[i])
			} else {
				result.Copies = append(result.Copies, Copy{Path: path.Join(copied.Dir, name), Outcome: Retired})
			}
		}
	}

	// Everything is read before anything is written, so that an obstacle leaves the repo as it was.
	var updates []update
	for _, outer := range wanted.Outermost() {
		for _, component := range s.Below(outer.Name) {
			component, note, err := component.tailored(root, opts.Usage)
			if err != nil {
				return nil, fmt.Errorf("nothing was copied: %w", err)
			}
			planned, err := planUpdate(root, copied, component, opts.Force)
			if err != nil {
				return nil, fmt.Errorf("nothing was copied: %w", err)
			}
			planned.Note = note
			updates = append(updates, planned)
		}
	}
	holdBundles(updates)
	for _, planned := range updates {
		result.Copies = append(result.Copies, planned.Copy)
		if planned.Outcome != Conflict {
			copied.Components[planned.name] = planned.digests
		}
	}
	updates = slices.DeleteFunc(updates, func(u update) bool { return u.Outcome == Conflict })
	if opts.DryRun || len(updates) == 0 {
		return result, nil
	}
	for _, planned := range updates {
		if err := planned.apply(root); err != nil {
			return nil, err
		}
	}
	return result, copied.write(root)
}

// holdBundles leaves a bundle as it is while a copy directly below it is in conflict, since it reads that copy's files.
func holdBundles(updates []update) {
	held := map[string]bool{}
	for _, u := range updates {
		if u.Outcome == Conflict {
			held[path.Dir(u.name)] = true
		}
	}
	for i, u := range updates {
		if held[u.name] && u.Outcome == Updated {
			updates[i].Outcome, updates[i].Note = Conflict, "left as it is, because it lists a copy that is in conflict"
		}
	}
}

func destination(root *os.Root, recorded, asked string) (string, error) {
	dir := path.Clean(filepath.ToSlash(cmp.Or(asked, recorded, DefaultDir)))
	if !filepath.IsLocal(dir) {
		return "", fmt.Errorf("--dir %s must be inside the repo, and relative to its root", asked)
	}
	if _, err := root.Stat(recorded); err == nil && dir != recorded {
		return "", fmt.Errorf("the earlier copies are in %s: leave out --dir, or move them to %s first", recorded, dir)
	}
	return dir, nil
}

// update is what makes one copy current.
type update struct {
	Copy
	name    string
	write   map[string][]byte
	remove  []string
	digests map[string]string
}

// planUpdate compares each file three ways: as it is, as it was copied, and as this version has it.
// A component changes as a whole or not at all, since a gate and its fixtures must agree.
func planUpdate(root *os.Root, copied *record, component Component, force bool) (update, error) {
	u := update{Copy: Copy{Path: path.Join(copied.Dir, component.Name)}, name: component.Name, write: map[string][]byte{}, digests: map[string]string{}}
	recorded := copied.Components[component.Name]
	for name, content := range component.files {
		u.digests[name] = digest(content)
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(u.digests)), maps.Keys(recorded))
	slices.Sort(names)
	conflict, exists := false, false
	for _, name := range slices.Compact(names) {
		file, present := path.Join(u.Path, name), ""
		if content, err := readFile(root, file); err == nil {
			present, exists = digest(content), true
		} else if !errors.Is(err, fs.ErrNotExist) {
			return u, err
		}
		switch latest := u.digests[name]; {
		case present == latest:
		case present != "" && present != recorded[name] && !force:
			u.Edited = append(u.Edited, file)
			conflict = conflict || latest != recorded[name]
		case latest == "":
			u.remove = append(u.remove, file)
		default:
			u.write[file] = component.files[name]
		}
	}
	switch {
	case conflict:
		u.Outcome = Conflict
	case !exists:
		u.Outcome = Added
	case len(u.write)+len(u.remove) > 0:
		u.Outcome = Updated
	default:
		u.Outcome = Current
	}
	return u, nil
}

func (u update) apply(root *os.Root) error {
	for file, content := range u.write {
		if err := writeFile(root, file, content); err != nil {
			return err
		}
	}
	for _, file := range u.remove {
		if err := root.Remove(file); err != nil {
			return err
		}
	}
	return nil
}
