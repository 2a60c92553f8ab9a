// Package config reads .fluxgate.yaml, and hides the findings that a repo has accepted:
// by an ignore, by an annotation or by a baseline.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/fluxgate/fluxgate/verify/internal/base/stored"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

const (
	// FileName is the configuration's name in the repo's root.
	FileName = ".fluxgate.yaml"
	// Version is the version of its format.
	Version = 1
)

// Config is .fluxgate.yaml. Its zero value is that of a repo without one. Paths are as written: relative to the root.
type Config struct {
	Version   int               `json:"version"`
	Entries   []Entry           `json:"entries,omitempty"`
	Variables map[string]string `json:"variables,omitempty"`
	// Sources and Charts map a name to a local copy.
	Sources     map[string]string           `json:"sources,omitempty"`
	Charts      map[string]string           `json:"charts,omitempty"`
	CRDs        []string                    `json:"crds,omitempty"`
	FluxVersion string                      `json:"fluxVersion,omitempty"`
	KubeVersion string                      `json:"kubeVersion,omitempty"`
	Baseline    string                      `json:"baseline,omitempty"`
	Severities  map[string]finding.Severity `json:"severities,omitempty"`
	Ignores     []Ignore                    `json:"ignores,omitempty"`

	// rules and paths keep the lines of what is checked after parsing.
	rules, paths []mention
}

// Entry is a directory that Flux is pointed at.
type Entry struct {
	Path      string            `json:"path"`
	Name      string            `json:"name,omitempty"`
	Variables map[string]string `json:"variables,omitempty"`
}

// UnmarshalText reads the short form of an entry, which is its path.
func (e *Entry) UnmarshalText(path []byte) error {
	e.Path = string(path)
	return nil
}

type mention struct {
	text string
	line int
}

func errorAt(file string, line int, format string, args ...any) error {
	return &yamlfile.FileError{File: file, Line: line, Cause: fmt.Sprintf(format, args...)}
}

// Load reads the configuration in root. A repo without one gets the zero Config.
func Load(root string) (*Config, error) {
	path := filepath.Join(root, FileName)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		// Passing over a misnamed file would drop its severities without a word.
		const misnamed = ".fluxgate.yml"
		if _, err := os.Lstat(filepath.Join(root, misnamed)); err == nil {
			return nil, errorAt(misnamed, 1, "rename this file to %s", FileName)
		}
		return &Config{}, nil
	}
	data, err := stored.Read(path, FileName)
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// CheckRules refuses a rule id that is not among the known ones.
func (c *Config) CheckRules(known []string) error {
	for _, rule := range c.rules {
		if unchecked.Known(rule.text) {
			return errorAt(FileName, rule.line, "%s is not a rule and has no severity: pass `--require %[1]s` to fail on it", rule.text)
		}
		if !slices.Contains(known, rule.text) {
			return errorAt(FileName, rule.line, "there is no rule %q: %s", rule.text, ruleHint(rule.text, slices.Concat(known, unchecked.IDs())))
		}
	}
	return nil
}

func ruleHint(id string, known []string) string {
	if nearest := text.Nearest(id, known); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "`fluxgate explain` lists the rules"
}

// CheckPaths refuses an entry, source, chart or CRD directory that is not there.
func (c *Config) CheckPaths(root string) error {
	for _, path := range c.paths {
		if _, err := os.Stat(Under(root, path.text)); errors.Is(err, fs.ErrNotExist) {
			return errorAt(FileName, path.line, "%q does not exist; paths are relative to the repo's root", path.text)
		}
	}
	return nil
}

// Under returns where a path of the configuration is on disk.
func Under(root, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(root, filepath.FromSlash(path))
}
