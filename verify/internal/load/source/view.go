package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/sourceignore"
	"github.com/fluxcd/pkg/sourceignore/gitignore"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
)

// View reads a tree as a controller would see it, and records what it read. It is not safe for concurrent use.
type View struct {
	Tree
	Reads inputs.Set
	Disk  *Disk
	// Mounts are directories outside the root that may be read too: pulled remote bases.
	Mounts []string

	untracked                   map[string]bool
	always, defaults, specified []gitignore.Pattern
	patterns                    map[string][]gitignore.Pattern
}

// NewView starts reading a tree.
func NewView(tree Tree) *View {
	return &View{
		Tree: tree, Reads: inputs.Set{}, Disk: &Disk{}, patterns: map[string][]gitignore.Pattern{},
		always: sourceignore.VCSPatterns(nil), defaults: sourceignore.DefaultPatterns(nil),
		specified: sourceignore.ReadPatterns(strings.NewReader(tree.Ignore), nil),
	}
}

// Stat returns where path really is, after links, if the artifact holds it.
func (v *View) Stat(path string) (real string, info fs.FileInfo, err error) {
	path = filepath.Clean(path)
	if !v.allows(path) {
		return "", nil, v.absent(ErrOutside)
	}
	found := v.look(path)
	switch {
	case found.info == nil:
		return "", nil, v.absent(fs.ErrNotExist)
	case !v.allows(found.real):
		return "", nil, ErrOutside
	}
	if err := v.Omits(path, found.info.IsDir()); err != nil {
		return "", nil, err
	}
	return found.real, found.info, nil
}

func (v *View) look(path string) presence {
	found := v.Disk.look(path)
	v.Reads[path] = found.fingerprint
	return found
}

// Exists reports whether something is at path in the checkout, even if an ignore rule leaves it out.
func (v *View) Exists(path string) bool {
	_, _, err := v.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// Read returns a file of the artifact.
func (v *View) Read(path string) ([]byte, error) {
	if _, _, err := v.Stat(path); err != nil {
		return nil, err
	}
	return v.Disk.Read(filepath.Clean(path))
}

func (v *View) allows(path string) bool {
	return Contains(v.Root, path) || slices.ContainsFunc(v.Mounts, func(mount string) bool { return Contains(mount, path) })
}

// Walk visits what the artifact holds below dir, to a depth or, if that is negative, to any. It enters a directory if visit returns true.
func (v *View) Walk(dir string, depth int, visit func(path string, isDir bool) bool) {
	v.look(dir)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !v.Ignored(path, entry.IsDir()) && visit(path, entry.IsDir()) && entry.IsDir() && depth != 1 {
			v.Walk(path, depth-1, visit)
		}
	}
}

// KustomizationFileNames are the names that make a directory a kustomization, in kustomize's order.
var KustomizationFileNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// KustomizationIn returns the path of dir's kustomization file, or "".
func (v *View) KustomizationIn(dir string) string {
	for _, name := range KustomizationFileNames {
		path := filepath.Join(dir, name)
		if _, info, err := v.Stat(path); err == nil && !info.IsDir() {
			return path
		}
	}
	return ""
}

// IsYAML reports whether Flux takes a file of this name for a manifest.
func IsYAML(name string) bool {
	return strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")
}

// Manifests lists what Flux includes from a directory that has no kustomization file:
// YAML files at any depth, and whole directories that have one.
func (v *View) Manifests(dir string) []string {
	v.look(dir)
	entries, err := os.ReadDir(dir)
	// Listing a directory that cannot be read fails the build, where leaving it out would pass.
	if err != nil {
		return []string{dir}
	}
	var paths []string
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case v.Ignored(path, entry.IsDir()):
		case !entry.IsDir():
			// A dangling link never reaches the artifact.
			if IsYAML(path) && v.Exists(path) {
				paths = append(paths, path)
			}
		case v.KustomizationIn(path) != "":
			paths = append(paths, path)
		default:
			paths = append(paths, v.Manifests(path)...)
		}
	}
	return paths
}
