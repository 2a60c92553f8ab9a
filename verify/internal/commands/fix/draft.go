package fix

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/stored"
	"github.com/fluxgate/fluxgate/verify/internal/commands/add"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// draft is a copy of the repo, on which edits are tried.
type draft struct {
	root string
	// originals holds what each file held before its first edit. A file that is new has no entry.
	originals map[string]string
	// texts holds the files that have been written.
	texts map[string]string
}

// newDraft copies a repo without its history. What cannot be read is left out, and so fails a build there as it does here.
func newDraft(from, to string) (*draft, error) {
	err := filepath.WalkDir(from, func(name string, entry fs.DirEntry, err error) error {
		relative, _ := filepath.Rel(from, name)
		target := filepath.Join(to, relative)
		switch {
		case errors.Is(err, fs.ErrPermission):
			return nil
		case err != nil:
			return err
		case entry.IsDir() && (name == to || entry.Name() == "node_modules" || filepath.Base(filepath.Dir(relative)) == ".git"):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(target, 0o700)
		case entry.Type()&fs.ModeSymlink != 0:
			return copyLink(name, target, from, to)
		case entry.Type().IsRegular():
			return copyFile(name, target)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("copying the repo to try the edits: %w", err)
	}
	return &draft{root: to, originals: map[string]string{}, texts: map[string]string{}}, nil
}

// copyLink keeps a link into the repo within the copy, and one out of it leading where it did.
func copyLink(name, target, from, to string) error {
	leads, err := os.Readlink(name)
	if err != nil {
		return err
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil && !source.Contains(from, resolved) {
		leads = resolved
	} else if err == nil && filepath.IsAbs(leads) {
		leads = to + strings.TrimPrefix(resolved, from)
	}
	return os.Symlink(leads, target)
}

func copyFile(name, target string) error {
	in, err := os.Open(name)
	if errors.Is(err, fs.ErrPermission) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	info, err := in.Stat()
	if err != nil {
		return err
	}
	out, err := os.OpenFile(target, os.O_CREATE|os.O_WRONLY, info.Mode().Perm()|0o400)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}

func (d *draft) path(file string) string { return filepath.Join(d.root, filepath.FromSlash(file)) }

// remember notes a file's content before it first changes.
func (d *draft) remember(file string) {
	_, written := d.texts[file]
	if content, err := os.ReadFile(d.path(file)); err == nil && !written {
		d.originals[file] = string(content)
	}
}

func (d *draft) write(file, text string) error {
	d.remember(file)
	d.texts[file] = text
	if err := os.MkdirAll(filepath.Dir(d.path(file)), 0o700); err != nil {
		return err
	}
	return os.WriteFile(d.path(file), []byte(text), 0o600)
}

// copyIn runs add on the draft, and takes note of what that wrote.
func (d *draft) copyIn(builtin add.Components, component finding.Component) error {
	wanted, err := builtin.Find(component.Name)
	if err != nil {
		return err
	}
	d.remember(add.RecordName)
	if _, err := builtin.Add(add.Components{wanted}, add.Options{Root: d.root, Dir: strings.TrimSuffix(component.Dir, "/"+component.Name)}); err != nil {
		return err
	}
	for _, top := range []string{add.RecordName, component.Dir} {
		err = errors.Join(err, fs.WalkDir(os.DirFS(d.root), top, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := os.ReadFile(d.path(file))
			d.texts[file] = string(content)
			return err
		}))
	}
	return err
}

// restore goes back to an earlier value of texts.
func (d *draft) restore(texts map[string]string) (err error) {
	for file, now := range maps.Clone(d.texts) {
		was, known := texts[file]
		if !known {
			was, known = d.originals[file]
		}
		if !known {
			err = errors.Join(err, remove(d.root, file))
		} else if was != now {
			err = errors.Join(err, d.write(file, was))
		}
	}
	d.texts = maps.Clone(texts)
	return err
}

// remove deletes a file, and the directories that it leaves empty.
func remove(root, file string) error {
	err := os.Remove(filepath.Join(root, file))
	for dir := path.Dir(file); dir != "." && os.Remove(filepath.Join(root, dir)) == nil; {
		dir = path.Dir(dir)
	}
	return err
}

// File is a file that fix changes or creates.
type File struct {
	Path    string `json:"path"`
	Created bool   `json:"created,omitempty"`

	before, after string
}

func (d *draft) files() []File {
	files := []File{}
	for _, name := range slices.Sorted(maps.Keys(d.texts)) {
		if before, existed := d.originals[name]; !existed || before != d.texts[name] {
			files = append(files, File{Path: name, Created: !existed, before: before, after: d.texts[name]})
		}
	}
	return files
}

// Patch returns the change of the files as a unified diff, which is not exact if a secret had to be masked.
func Patch(files []File) (patch string, exact bool) {
	var out strings.Builder
	exact = true
	for _, file := range files {
		part, whole := report.Patch(file.Path, file.before, file.after, file.Created)
		out.WriteString(part)
		exact = exact && whole
	}
	return out.String(), exact
}

// Write puts the files into the repo: all of them, or none.
func Write(dir string, files []File) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for _, file := range files {
		if now, err := root.ReadFile(file.Path); string(now) != file.before || (err != nil) != file.Created {
			return fmt.Errorf("%s changed while the edits were tried, so nothing was written: run again", file.Path)
		}
	}
	for i, file := range files {
		err := root.MkdirAll(path.Dir(file.Path), 0o755)
		if err == nil {
			err = stored.WriteIn(root, file.Path, []byte(file.after), 0o644)
		}
		if err != nil {
			if failed := undo(root, files[:i]); failed != nil {
				return fmt.Errorf("%w; and earlier edits could not be undone: %w", err, failed)
			}
			return fmt.Errorf("no file was changed: %w", err)
		}
	}
	return nil
}

func undo(root *os.Root, files []File) (err error) {
	for _, file := range files {
		if file.Created {
			err = errors.Join(err, remove(root.Name(), file.Path))
		} else {
			err = errors.Join(err, stored.WriteIn(root, file.Path, []byte(file.before), 0o644))
		}
	}
	return err
}
