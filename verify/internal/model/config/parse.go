package config

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/stored"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// Parse reads the content of a configuration file. Config's tags give its keys and their shapes.
func Parse(data []byte) (*Config, error) {
	documents, err := yamlfile.ParseDocuments(FileName, data)
	switch {
	case err != nil:
		return nil, err
	case len(documents) == 0:
		return &Config{}, nil
	case len(documents) > 1:
		return nil, documents[1].Errorf(documents[1].Root, "the file holds more than one YAML document")
	}
	c := &checker{Config: &Config{}, document: documents[0]}
	if err := cmp.Or(stored.CheckVersion(c.document, Version), c.document.Decode(c.Config)); err != nil {
		return nil, err
	}
	if c.check(c.document.Root); c.fault != nil {
		return nil, c.fault
	}
	return c.Config, nil
}

// checker judges the values of a decoded configuration, cleans its paths, and keeps the first fault.
type checker struct {
	*Config
	document yamlfile.Document
	fault    error
}

func (c *checker) fail(node *yaml.Node, format string, args ...any) {
	c.fault = cmp.Or(c.fault, c.document.Errorf(node, format, args...))
}

func (c *checker) check(root *yaml.Node) {
	for _, pair := range yamlfile.Pairs(root) {
		switch key, node := pair.Key.Value, pair.Value; key {
		case "entries":
			c.checkEntries(node)
		case "variables":
			c.checkVariables(node)
		case "sources", "charts":
			for _, copied := range yamlfile.Pairs(node) {
				c.paths = append(c.paths, mention{c.nonEmpty(copied.Value, "the path of "+strconv.Quote(copied.Key.Value)), copied.Value.Line})
			}
		case "crds":
			for _, dir := range yamlfile.Items(node) {
				c.paths = append(c.paths, mention{c.nonEmpty(dir, "an item of crds"), dir.Line})
			}
		case "fluxVersion":
			c.checkRelease(node, key, "2.7")
		case "kubeVersion":
			c.checkRelease(node, key, "1.35")
		case "baseline":
			c.Baseline = c.inRepo(node, key)
		case "severities":
			c.checkSeverities(node)
		case "ignores":
			for i, item := range yamlfile.Items(node) {
				c.checkIgnore(item, &c.Ignores[i])
			}
		}
	}
}

func (c *checker) nonEmpty(node *yaml.Node, what string) string {
	text := yamlfile.Text(node)
	if strings.TrimSpace(text) == "" {
		c.fail(node, "%s is empty", what)
	}
	return text
}

func (c *checker) inRepo(node *yaml.Node, what string) string {
	cleaned := path.Clean(c.nonEmpty(node, what))
	if !filepath.IsLocal(cleaned) {
		c.fail(node, "%s must be inside the repo and relative to its root, and %q is not", what, cleaned)
	}
	return cleaned
}

func (c *checker) checkEntries(list *yaml.Node) {
	names := map[string]bool{}
	for i, node := range yamlfile.Items(list) {
		entry, written := &c.Entries[i], cmp.Or(yamlfile.Get(node, "path"), node)
		entry.Path = c.inRepo(written, "an entry's path")
		c.paths = append(c.paths, mention{entry.Path, written.Line})
		c.checkVariables(yamlfile.Get(node, "variables"))
		name := "path " + strconv.Quote(entry.Path)
		if given := yamlfile.Get(node, "name"); given != nil {
			name = "name " + strconv.Quote(c.nonEmpty(given, "an entry's name"))
		}
		if names[name] {
			c.fail(node, "two entries have the %s: give each a name of its own", name)
		}
		names[name] = true
	}
}

var (
	variableName  = regexp.MustCompile(`^[_a-zA-Z][_a-zA-Z0-9]*$`)
	releaseNumber = regexp.MustCompile(`^v?\d+\.\d+(\.\d+)?$`)
)

func (c *checker) checkVariables(node *yaml.Node) {
	for _, pair := range yamlfile.Pairs(node) {
		if !variableName.MatchString(pair.Key.Value) {
			// NAME=VALUE typed as a key would put the value in the message.
			name, _, _ := strings.Cut(pair.Key.Value, "=")
			c.fail(pair.Key, "the variable %q needs a name of letters, digits and _, then a colon and its value", name)
		}
	}
}

func (c *checker) checkRelease(node *yaml.Node, what, example string) {
	if !releaseNumber.MatchString(node.Value) {
		c.fail(node, "%s must be a version such as %q", what, example)
	}
}

func (c *checker) checkSeverities(node *yaml.Node) {
	for _, pair := range yamlfile.Pairs(node) {
		if severity := c.Severities[pair.Key.Value]; severity != finding.Error && severity != finding.Warning && severity != finding.Note {
			c.fail(pair.Value, "a severity is error, warning or note, not %q; to turn a rule off, list it under ignores with a reason", severity)
		}
		c.rules = append(c.rules, mention{pair.Key.Value, pair.Key.Line})
	}
}

func (c *checker) checkIgnore(node *yaml.Node, ignore *Ignore) {
	for _, pair := range yamlfile.Pairs(node) {
		// A field left empty would widen the ignore.
		switch value := c.nonEmpty(pair.Value, pair.Key.Value); pair.Key.Value {
		case "rule":
			if !unchecked.Known(value) {
				c.rules = append(c.rules, mention{value, pair.Value.Line})
			}
		case "file":
			ignore.File = c.inRepo(pair.Value, "file")
		case "object":
			if strings.Count(value, "/") < 2 && !strings.Contains(value, "*") {
				c.fail(pair.Value, "object must be Kind/namespace/name as a finding prints it, or Kind//name without a namespace, not %q", value)
			}
		}
	}
	if ignore.Rule+ignore.Object+ignore.File+ignore.Cluster == "" {
		c.fail(node, "the ignore would hide everything: give it a rule, object, file or cluster")
	}
	if ignore.File != "" && unchecked.Known(ignore.Rule) {
		c.fail(node, "an unchecked entry has no file: select those of %s by object or cluster", ignore.Rule)
	}
	if ignore.Reason == "" {
		c.fail(node, "the ignore has no reason: add one that tells the next reader why the finding is acceptable")
	}
}
