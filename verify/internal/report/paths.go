package report

import (
	"os"
	"path"
	"path/filepath"
	"strconv"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// pathPrefix turns a path relative to the root into one that the reader of a report can open.
type pathPrefix string

// fromWorkingDir makes paths that a terminal or an editor opens.
func fromWorkingDir(root string) pathPrefix {
	if prefix, ok := below(".", root); ok {
		return prefix
	}
	return pathPrefix(filepath.ToSlash(root))
}

// fromCheckout makes paths relative to the top of the Git checkout, as code hosts want them.
func fromCheckout(root string) pathPrefix {
	dir, err := filepath.Abs(root)
	if root == "" || err != nil {
		return ""
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			prefix, _ := below(dir, root)
			return prefix
		}
	}
	prefix, _ := below(".", root)
	return prefix
}

// below returns the way from base down to dir, if there is one.
func below(base, dir string) (pathPrefix, bool) {
	relative, err := filepath.Rel(realPath(base), realPath(dir))
	if err != nil || !filepath.IsLocal(relative) {
		return "", false
	}
	return pathPrefix(filepath.ToSlash(relative)), true
}

func realPath(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return dir
}

func (p pathPrefix) file(name string) string {
	if name == "" || path.IsAbs(name) {
		return name
	}
	return path.Join(string(p), name)
}

// place is file:line, or as much of it as is known.
func (p pathPrefix) place(at finding.Position) string {
	if at.File == "" || at.Line < 1 {
		return p.file(at.File)
	}
	return p.file(at.File) + ":" + strconv.Itoa(at.Line)
}
