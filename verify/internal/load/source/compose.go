package source

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Layout maps each slash-separated path of an artifact that is put together from other sources to the file behind it.
type Layout map[string]string

// The ways in which a step fails its artifact.
var (
	ErrNoFiles = errors.New("matches no file")
	ErrTaken   = errors.New("exists already, and an include cannot be merged into it")
)

// noFiles adds the cause, where the files are on disk.
func noFiles(pattern string, cause error) error {
	if omission, ok := errors.AsType[*Omission](cause); ok {
		return fmt.Errorf("%s %w: it %s", pattern, ErrNoFiles, omission.Cause)
	}
	return fmt.Errorf("%s %w", pattern, ErrNoFiles)
}

func clean(name string) string { return path.Join("/", name)[1:] }

// Include adds everything at from, a file or a directory of the view, at to: a GitRepository include.
func (l Layout) Include(view *View, from, to string) error {
	_, info, err := view.Stat(view.Join(from))
	if err != nil {
		return noFiles(from, err)
	}
	// source-controller renames it into place.
	if l.holdsDirectory(to) || info.IsDir() && l[clean(to)] != "" {
		return fmt.Errorf("toPath %s %w", to, ErrTaken)
	}
	l.add(view, view.Join(from), to, nil)
	return nil
}

func (l Layout) holdsDirectory(dir string) bool {
	for name := range l {
		if clean(dir) == "" || strings.HasPrefix(name, clean(dir)+"/") {
			return true
		}
	}
	return false
}

func (l Layout) add(view *View, from, to string, excluded func(string) bool) {
	real, info, err := view.Stat(from)
	switch {
	case err != nil:
	case !info.IsDir():
		if info.Mode().IsRegular() {
			l[clean(to)] = real
		}
	case real == from: // A link to a directory could lead in a circle.
		entries, err := os.ReadDir(from)
		if err != nil {
			// Write then fails on it, instead of leaving its files out.
			l[clean(to)] = real
		}
		for _, entry := range entries {
			if child := filepath.Join(from, entry.Name()); excluded == nil || !excluded(child) {
				l.add(view, child, path.Join(to, entry.Name()), excluded)
			}
		}
	}
}

// Write makes the artifact in dir.
func (l Layout) Write(dir string) error {
	for _, name := range slices.Sorted(maps.Keys(l)) {
		target := filepath.Join(dir, filepath.FromSlash(name))
		content, err := os.ReadFile(l[name])
		if err == nil {
			err = os.MkdirAll(filepath.Dir(target), 0o700)
		}
		if err == nil {
			err = os.WriteFile(target, content, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
