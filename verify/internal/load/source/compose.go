package source

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/sourceignore/gitignore"
)

// Layout maps each slash-separated path of an artifact that is put together from other sources to the file behind it.
type Layout map[string]string

// ErrNoFiles means that a copy selects nothing, which fails the artifact.
var ErrNoFiles = errors.New("matches no file")

// Include adds everything at from, a file or a directory of the view, at to: a GitRepository include.
func (l Layout) Include(view *View, from, to string) error {
	before := len(l)
	l.add(view, view.Join(from), to, nil)
	if _, _, err := view.Stat(view.Join(from)); err != nil && len(l) == before {
		return fmt.Errorf("%s %w", from, ErrNoFiles)
	}
	return nil
}

// Copy performs one copy operation of an ArtifactGenerator.
func (l Layout) Copy(view *View, pattern, to string, exclude []string) error {
	if !strings.ContainsAny(pattern, "*?[]") {
		from := view.Join(pattern)
		_, info, err := view.Stat(from)
		if err != nil {
			return fmt.Errorf("%s %w", pattern, ErrNoFiles)
		}
		if from != view.Root && (info.IsDir() || to == "" || strings.HasSuffix(to, "/") || l.holdsDirectory(to)) {
			to = path.Join(to, filepath.Base(from))
		}
		l.add(view, from, to, excluder(view, from, exclude))
		return nil
	}

	base := view.Join(path.Dir(pattern[:strings.IndexAny(pattern, "*?[]")] + "x"))
	view.Reads.RecordTree(base)
	matches, err := fs.Glob(os.DirFS(view.Root), pattern)
	if err != nil || len(matches) == 0 {
		return fmt.Errorf("%s %w", pattern, ErrNoFiles)
	}
	excluded := excluder(view, base, exclude)
	for _, match := range matches {
		target := match
		if prefix, ok := strings.CutSuffix(pattern, "/**"); ok {
			target = strings.TrimPrefix(match, prefix+"/")
		}
		l.add(view, view.Join(match), path.Join(to, target), excluded)
	}
	return nil
}

func (l Layout) holdsDirectory(dir string) bool {
	for name := range l {
		if strings.HasPrefix(name, path.Clean(dir)+"/") {
			return true
		}
	}
	return false
}

// excluder matches patterns against the path from the source's root, and from the copy's base.
func excluder(view *View, base string, exclude []string) func(string) bool {
	var patterns []gitignore.Pattern
	for _, pattern := range exclude {
		patterns = append(patterns, gitignore.ParsePattern(pattern, nil))
	}
	matcher := gitignore.NewMatcher(patterns)
	return func(file string) bool {
		return matcher.Match(strings.Split(view.Rel(file), "/"), false) ||
			matcher.Match(strings.Split(Tree{Root: base}.Rel(file), "/"), false)
	}
}

func (l Layout) add(view *View, from, to string, excluded func(string) bool) {
	real, info, err := view.Stat(from)
	switch {
	case err != nil:
	case !info.IsDir():
		if info.Mode().IsRegular() && (excluded == nil || !excluded(from)) {
			l[path.Join("/", to)[1:]] = real
		}
	case real == from: // A link to a directory could lead in a circle.
		entries, err := os.ReadDir(from)
		if err != nil {
			// Write then fails on it, instead of leaving its files out.
			l[path.Join("/", to)[1:]] = real
		}
		for _, entry := range entries {
			l.add(view, filepath.Join(from, entry.Name()), path.Join(to, entry.Name()), excluded)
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
