package discover

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// references says what includes or applies what, as far as files show before patches and variables.
type references struct {
	// included holds each path that a kustomization file lists, with the directories of those files.
	included map[string][]string
	// applied holds each directory that a Flux Kustomization points at, with the files of those Kustomizations.
	applied map[string][]string
}

var variable = regexp.MustCompile(`\$\{[^}]*\}`)

func (x *index) references() references {
	refs := references{included: map[string][]string{}, applied: map[string][]string{}}
	for _, dir := range x.order {
		for _, target := range x.dirs[dir].references {
			refs.included[target] = append(refs.included[target], dir)
		}
	}
	expanded := map[string][]string{}
	for _, a := range x.appliers {
		// A Kustomization of a whole source is, as a rule, of another repo.
		if a.path == "" || a.path == "." {
			continue
		}
		key := a.sourceKind + " " + a.path
		if _, done := expanded[key]; !done {
			expanded[key] = x.expand(a)
		}
		// A Kustomization that a directory brings along does not make that directory a dependant.
		if slices.ContainsFunc(expanded[key], func(dir string) bool { return x.reaches(dir, a.file) }) {
			continue
		}
		for _, dir := range expanded[key] {
			refs.applied[dir] = append(refs.applied[dir], a.file)
		}
	}
	return refs
}

// expand returns the directories that a spec.path may mean: variables match anything,
// and a generated artifact may be rooted anywhere.
func (x *index) expand(a applier) []string {
	if !variable.MatchString(a.path) && (a.sourceKind != "ExternalArtifact" || x.dirs[a.path] != nil) {
		return []string{a.path}
	}
	literals := variable.Split(a.path, -1)
	for i := range literals {
		literals[i] = regexp.QuoteMeta(literals[i])
	}
	start := "^"
	if a.sourceKind == "ExternalArtifact" {
		start = "(^|/)"
	}
	pattern, err := regexp.Compile(start + strings.Join(literals, "[^/]*") + "$")
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(x.order), func(dir string) bool {
		return !pattern.MatchString(dir) || a.sourceKind == "ExternalArtifact" && within(dir, a.file)
	})
}

// usedFromOutside reports whether something that is not in dir includes it, or applies it or a directory above it.
func (r references) usedFromOutside(dir string) bool {
	outside := func(name string) bool { return !within(dir, name) }
	if slices.ContainsFunc(r.included[dir], outside) {
		return true
	}
	for above := range ancestors(dir) {
		if slices.ContainsFunc(r.applied[above], func(file string) bool { return !within(above, file) }) {
			return true
		}
	}
	return false
}

// scanned reports whether Flux's scan of an applied directory with no kustomization file reaches name.
func (x *index) scanned(refs references, roots map[string]bool, name string) bool {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		switch {
		case x.dirs[dir].kustomization != "":
			return false
		case roots[dir] || len(refs.applied[dir]) > 0:
			return true
		case dir == ".":
			return false
		}
	}
}

// reaches reports whether building dir reads file.
func (x *index) reaches(dir, file string) bool {
	return x.dirs[dir] != nil && x.closure(dir)[file]
}

// closure returns every path that building dir reads, itself included.
func (x *index) closure(dir string) map[string]bool {
	if x.closures[dir] == nil {
		x.closures[dir] = map[string]bool{}
		x.gather(dir, x.closures[dir])
	}
	return x.closures[dir]
}

func (x *index) gather(name string, seen map[string]bool) {
	if seen[name] {
		return
	}
	seen[name] = true
	d := x.dirs[name]
	if d == nil {
		return
	}
	parts := d.references
	if d.kustomization == "" {
		parts = slices.Concat(d.manifests, d.children)
	}
	for _, part := range parts {
		x.gather(part, seen)
	}
}
