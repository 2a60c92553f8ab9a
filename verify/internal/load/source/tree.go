// Package source models the artifact that a Flux source hands to a controller.
package source

import (
	"path/filepath"
	"strings"
)

// Tree is an artifact on disk.
type Tree struct {
	// Root is absolute and free of links.
	Root string
	// Ignore is the source's spec.ignore.
	Ignore string
	// Filtered means that Root is an artifact already, to which no ignore rule applies.
	Filtered bool
	// OwnRules means that a .sourceignore somewhere in the tree has a rule.
	OwnRules bool
	// Sparse is the source's sparseCheckout, and Submodules are those that it does not fetch. Each has one path a line.
	Sparse, Submodules string
	// GitIgnored are the paths on disk that no clone has, one a line.
	GitIgnored string
	// Generator names the ArtifactGenerator that made the tree.
	Generator string
}

// Contains reports whether path is dir or lies below it. Both are clean and absolute.
func Contains(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || rest[0] == filepath.Separator || strings.HasSuffix(dir, string(filepath.Separator)))
}

// Join resolves a path from a Flux spec, which cannot climb out of the artifact.
func (t Tree) Join(path string) string {
	return filepath.Join(t.Root, filepath.Join(string(filepath.Separator), filepath.FromSlash(path)))
}

// Rel returns a path below the root as a slash-separated relative one.
func (t Tree) Rel(path string) string {
	relative, err := filepath.Rel(t.Root, path)
	if err != nil {
		return filepath.ToSlash(path)
	}
	return filepath.ToSlash(relative)
}
