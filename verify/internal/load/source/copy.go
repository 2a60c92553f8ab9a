package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/fluxcd/pkg/chartutil"
	"github.com/fluxcd/pkg/tar"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// Copy is one copy operation of an ArtifactGenerator. Layout.Copy takes From and To without their aliases.
type Copy struct {
	From     string   `json:"from"`
	To       string   `json:"to"`
	Strategy string   `json:"strategy"`
	Exclude  []string `json:"exclude"`
	Optional bool     `json:"optional"`
}

const (
	mergeStrategy   = "Merge"
	extractStrategy = "Extract"
	globCharacters  = "*?[]"
)

// copier is a Copy under way.
type copier struct {
	Copy
	layout Layout
	view   *View
	// base is the directory from which an exclude pattern may start, as well as from the source's root.
	base string
	// work takes the files that are merged or extracted.
	work string
}

// Copy does what source-watcher does. It writes the files that exist in no source below work.
func (l Layout) Copy(view *View, operation Copy, work string) error {
	for _, pattern := range operation.Exclude {
		if !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("the exclude pattern %q is malformed", pattern)
		}
	}
	c := &copier{Copy: operation, layout: l, view: view, base: ".", work: work}
	perform := c.single
	if strings.ContainsAny(c.From, globCharacters) {
		perform = c.glob
	}
	if err := perform(); !c.Optional || !errors.Is(err, ErrNoFiles) {
		return err
	}
	return nil
}

func (c *copier) single() error {
	from, to := path.Clean(c.From), c.To
	_, info, err := c.view.Stat(c.view.Join(from))
	switch {
	case err != nil:
		return noFiles(c.From, err)
	case !info.IsDir() && c.excludes(from):
		return nil
	case c.Strategy == extractStrategy && (info.IsDir() || !tarball.MatchString(from)):
		return fmt.Errorf("%s is not a .tar.gz or .tgz file, as Extract needs", c.From)
	case c.Strategy == extractStrategy:
		return c.extract(from)
	case info.IsDir():
		c.base, to = from, path.Join(to, path.Base(from))
	case to == "" || strings.HasSuffix(to, "/") || c.layout.holdsDirectory(to):
		to = path.Join(to, path.Base(from))
	}
	return c.place(from, to)
}

func (c *copier) glob() error {
	c.base = path.Dir(c.From[:strings.IndexAny(c.From, globCharacters)] + "x")
	// Only Extract lets ** cross directories. Elsewhere it is *, and a directory that it matches is copied whole.
	match, depth := path.Match, strings.Count(strings.TrimPrefix(c.From, c.base+"/"), "/")+1
	if c.Strategy == extractStrategy {
		match, depth = doublestar.Match, -1
	}
	var matches []string
	c.view.Walk(c.view.Join(c.base), depth, func(file string, _ bool) bool {
		if matched, _ := match(c.From, c.view.Rel(file)); matched {
			matches = append(matches, c.view.Rel(file))
		}
		return true
	})
	if len(matches) == 0 {
		_, _, err := c.view.Stat(c.view.Join(c.base))
		return noFiles(c.From, err)
	}
	if matches = slices.DeleteFunc(matches, c.excludes); len(matches) == 0 {
		return fmt.Errorf("%s %w that is not excluded", c.From, ErrNoFiles)
	}
	for _, from := range matches {
		var err error
		if prefix, whole := strings.CutSuffix(c.From, "/**"); c.Strategy == extractStrategy {
			err = c.extract(from)
		} else if whole {
			err = c.place(from, path.Join(c.To, strings.TrimPrefix(from, prefix+"/")))
		} else {
			err = c.place(from, path.Join(c.To, from))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// excludes tries each pattern on the path from the source's root and from the base, and one with no slash on the name too.
func (c *copier) excludes(name string) bool {
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern, strings.TrimPrefix(name, c.base+"/")) ||
			!strings.Contains(pattern, "/") && doublestar.MatchUnvalidated(pattern, path.Base(name))
	})
}

// place merges only a file that is selected itself. Those within a directory overwrite.
func (c *copier) place(from, to string) error {
	if real, info, err := c.view.Stat(c.view.Join(from)); err == nil && !info.IsDir() && c.Strategy == mergeStrategy && c.layout[clean(to)] != "" {
		return c.merge(from, real, clean(to))
	}
	c.layout.add(c.view, c.view.Join(from), to, func(file string) bool { return c.excludes(c.view.Rel(file)) })
	return nil
}

func (c *copier) merge(from, file, to string) error {
	merged := map[string]any{}
	for _, part := range [][2]string{{"the file at " + to, c.layout[to]}, {from, file}} {
		var err error
		if merged, err = mergeFile(merged, part[1]); err != nil {
			return fmt.Errorf("%s cannot be merged: %w", part[0], err)
		}
	}
	content, err := yaml.Marshal(merged)
	if err != nil {
		return err
	}
	dir, err := c.workDir()
	if err != nil {
		return err
	}
	c.layout[to] = filepath.Join(dir, path.Base(to))
	return os.WriteFile(c.layout[to], content, 0o600)
}

func mergeFile(into map[string]any, file string) (map[string]any, error) {
	content, err := yamlfile.Read(file)
	if err != nil {
		return nil, err
	}
	if fault := yamlfile.CheckLimits(content); fault != nil {
		return nil, fault
	}
	for decoder := utilyaml.NewYAMLToJSONDecoder(bytes.NewReader(content)); ; {
		var document map[string]any
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return into, nil
		} else if err != nil {
			// The parser's own error may quote a secret.
			if _, fault := yamlfile.Parse(content); fault != nil {
				return nil, fmt.Errorf("it is not valid YAML at line %d", fault.Line)
			}
			return nil, errors.New("it is not a YAML mapping")
		}
		into = chartutil.MergeMaps(into, document)
	}
}

var tarball = regexp.MustCompile(`(?i)\.(tar\.gz|tgz)$`)

// extract passes over what is no archive.
func (c *copier) extract(from string) error {
	real, info, err := c.view.Stat(c.view.Join(from))
	if err != nil || !info.Mode().IsRegular() || !tarball.MatchString(from) {
		return err
	}
	dir, err := c.workDir()
	if err != nil {
		return err
	}
	archive, err := os.Open(real)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	if err := tar.Untar(archive, dir); err != nil {
		return fmt.Errorf("%s cannot be extracted: %s", from, strings.ReplaceAll(err.Error(), dir, ""))
	}
	c.layout.add(NewView(Tree{Root: dir, Filtered: true}), dir, c.To, nil)
	return nil
}

func (c *copier) workDir() (string, error) {
	if err := os.MkdirAll(c.work, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(c.work, "")
}
