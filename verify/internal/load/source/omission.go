package source

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/sourceignore"
	"github.com/fluxcd/pkg/sourceignore/gitignore"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// The reasons for which a path on disk is not in the artifact.
var (
	ErrOutside = errors.New("is outside the repo")
	ErrIgnored = errors.New("is left out of the source artifact by an ignore rule")
)

// Omission is any other reason. It counts as fs.ErrNotExist.
type Omission struct{ Cause, Fix string }

func (o *Omission) Error() string { return o.Cause }

// Is implements errors.Is.
func (o *Omission) Is(target error) bool { return target == fs.ErrNotExist }

// Omits says why the artifact lacks a path below its root, or returns nil.
func (v *View) Omits(path string, isDir bool) error {
	if path == v.Root || !Contains(v.Root, path) {
		return nil
	}
	name := v.Rel(path)
	if err := cmp.Or(v.notCheckedOut(name, isDir), v.notInGit(name)); err != nil {
		return err
	}
	switch {
	case isDir && filepath.Base(path) == ".git":
		return ErrIgnored
	case isDir || v.Filtered || !v.ignores(path):
		return nil
	case v.Generator != "":
		return &Omission{
			"is left out of the artifact of " + v.Generator + " by the default exclusions, which no .sourceignore lifts there",
			"Give the file a name or an extension that is not excluded.",
		}
	}
	return ErrIgnored
}

// Ignored reports whether the artifact lacks a path that is on disk.
func (v *View) Ignored(path string, isDir bool) bool { return v.Omits(path, isDir) != nil }

// absent is the error for a path that is not on disk, or lies outside.
func (t Tree) absent(err error) error {
	if t.Generator == "" {
		return err
	}
	return &Omission{"is not in the artifact of " + t.Generator, "Add a copy of it to that generator, or correct the path."}
}

func (t Tree) notCheckedOut(name string, isDir bool) error {
	for submodule := range strings.Lines(t.Submodules) {
		if submodule = strings.TrimSpace(submodule); strings.HasPrefix(name+"/", submodule+"/") {
			return &Omission{"is in the Git submodule " + submodule + ", which the source does not fetch", "Set recurseSubmodules: true on the GitRepository."}
		}
	}
	if isDir {
		name += "/"
	}
	// go-git takes each entry as a prefix, so apps also brings apps-old.
	for listed := range strings.Lines(t.Sparse) {
		if listed = strings.TrimPrefix(strings.TrimSpace(listed), "./"); strings.HasPrefix(name, listed) || isDir && strings.HasPrefix(listed, name) {
			return nil
		}
	}
	if t.Sparse == "" {
		return nil
	}
	return &Omission{"is outside the source's sparseCheckout", "Add its directory to spec.sparseCheckout of the GitRepository."}
}

// excludedNames says which names the default exclusions match, a directory's with a slash at its end.
var excludedNames memo.Map[string, bool]

// excludedByDefault relies on each default exclusion being about one name, at any depth. A repo has few distinct names.
func (v *View) excludedByDefault(path string) bool {
	return slices.ContainsFunc(strings.SplitAfter(v.Rel(path), "/"), func(step string) bool {
		return excludedNames.Get(step, func() bool {
			name, isDir := strings.CutSuffix(step, "/")
			return gitignore.NewMatcher(slices.Concat(v.always, v.defaults)).Match([]string{name}, isDir)
		})
	})
}

// ignores goes file by file, as source-controller does, since a rule can bring back a file from an ignored directory.
func (v *View) ignores(path string) bool {
	var patterns []gitignore.Pattern
	if v.Generator == "" {
		patterns = slices.Concat(v.patternsFor(filepath.Dir(path)), v.specified)
	}
	// Any rule of the repo's own switches the default exclusions off.
	if len(patterns) == 0 && !v.OwnRules {
		return v.excludedByDefault(path)
	}
	return gitignore.NewMatcher(slices.Concat(v.always, patterns)).Match(strings.Split(v.Rel(path), "/"), false)
}

func (v *View) patternsFor(dir string) []gitignore.Pattern {
	if patterns, ok := v.patterns[dir]; ok {
		return patterns
	}
	var inherited []gitignore.Pattern
	var domain []string
	if dir != v.Root {
		inherited, domain = v.patternsFor(filepath.Dir(dir)), strings.Split(v.Rel(dir), "/")
	}
	file := filepath.Join(dir, sourceignore.IgnoreFile)
	if v.look(file).info != nil && v.notCheckedOut(v.Rel(file), false) == nil {
		inherited = slices.Concat(inherited, patternsIn(file, domain))
	}
	v.patterns[dir] = inherited
	return inherited
}

func patternsIn(file string, domain []string) []gitignore.Pattern {
	content, _ := yamlfile.Read(file) // One that cannot be read ignores nothing.
	return sourceignore.ReadPatterns(bytes.NewReader(content), domain)
}

// Survey is what has to be known of a whole checkout before any file of it can be judged.
type Survey struct {
	// Submodules are the paths in .gitmodules.
	Submodules []string
	Reads      inputs.Set

	root string
	// ruleFiles are the .sourceignore files that have a rule.
	ruleFiles []string
}

var submodulePath = regexp.MustCompile(`(?im)^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n;#]+)`)

// NewSurvey walks the checkout, so make one for each and keep it.
func NewSurvey(root string) *Survey {
	s := &Survey{root: root, Reads: inputs.Set{}}
	for _, file := range s.Reads.RecordNamed(root, sourceignore.IgnoreFile) {
		if len(patternsIn(file, nil)) > 0 {
			s.ruleFiles = append(s.ruleFiles, file)
		}
	}
	modules := filepath.Join(root, ".gitmodules")
	s.Reads.Record(modules)
	content, _ := yamlfile.Read(modules)
	for _, match := range submodulePath.FindAllSubmatch(yamlfile.ToUTF8(content), -1) {
		s.Submodules = append(s.Submodules, clean(strings.TrimSpace(string(match[1]))))
	}
	return s
}

// Tree returns the artifact that a source with these fields makes of the checkout.
func (s *Survey) Tree(ignore string, sparse []string, recurseSubmodules bool) Tree {
	tree := Tree{Root: s.root, Ignore: ignore, Sparse: strings.Join(sparse, "\n")}
	if !recurseSubmodules {
		tree.Submodules = strings.Join(s.Submodules, "\n")
	}
	tree.OwnRules = slices.ContainsFunc(s.ruleFiles, func(file string) bool { return tree.notCheckedOut(tree.Rel(file), false) == nil })
	return tree
}
