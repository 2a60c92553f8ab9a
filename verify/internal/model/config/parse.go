package config

import (
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// Parse reads the content of a configuration file.
func Parse(data []byte) (*Config, error) {
	documents, fault := yamlfile.Parse(data)
	if fault == nil {
		fault = yamlfile.CheckLimits(data)
	}
	switch {
	case fault != nil:
		return nil, errorAt(FileName, fault.Line, "%s", fault.Cause)
	case len(documents) == 0:
		return &Config{}, nil
	case len(documents) > 1:
		return nil, errorAt(FileName, documents[1].Line, "the file holds more than one YAML document")
	}
	p := &parser{variableName: regexp.MustCompile(`^[_a-zA-Z][_a-zA-Z0-9]*$`)}
	if key := yamlfile.RepeatedKey(documents[0]); key != nil {
		p.fail(key, "the key %q stands twice", key.Value)
	}
	p.document(documents[0])
	if p.fault != nil {
		return nil, p.fault
	}
	return &p.config, nil
}

type parser struct {
	decoder
	config       Config
	variableName *regexp.Regexp
}

func (p *parser) document(node *yaml.Node) {
	// The version comes first: a newer file's keys are not misspellings.
	version := yamlfile.Get(node, "version")
	if version != nil {
		if number, err := strconv.Atoi(version.Value); err == nil && number > Version {
			p.fail(version, "version %d is newer than this fluxgate reads (%d): upgrade fluxgate", number, Version)
		} else if number != Version || version.Tag != "!!int" {
			p.fail(version, "version must be the number %d", Version)
		}
	}
	c := &p.config
	p.fields(node, "the configuration", fields{
		"version":     func(*yaml.Node) {},
		"entries":     p.entries,
		"variables":   func(value *yaml.Node) { c.Variables = p.variables(value) },
		"sources":     func(value *yaml.Node) { c.Sources = p.copies(value, "sources") },
		"charts":      func(value *yaml.Node) { c.Charts = p.copies(value, "charts") },
		"crds":        p.crds,
		"fluxVersion": func(value *yaml.Node) { c.FluxVersion = p.release(value, "fluxVersion", "2.7") },
		"kubeVersion": func(value *yaml.Node) { c.KubeVersion = p.release(value, "kubeVersion", "1.35") },
		"baseline":    func(value *yaml.Node) { c.Baseline = p.inRepo(value, "baseline") },
		"severities":  p.severities,
		"ignores":     p.ignores,
	})
	if version == nil {
		p.fail(node, "the version is missing: add the line \"version: %d\"", Version)
	}
}

func (p *parser) entries(list *yaml.Node) {
	names := map[string]bool{}
	for _, node := range p.items(list, "entries") {
		var entry Entry
		readPath := func(value *yaml.Node) {
			entry.Path = p.inRepo(value, "an entry's path")
			p.config.paths = append(p.config.paths, mention{entry.Path, value.Line})
		}
		if yamlfile.Follow(node).Kind == yaml.ScalarNode {
			readPath(node)
		} else {
			p.fields(node, "an entry", fields{
				"path":      readPath,
				"name":      func(value *yaml.Node) { entry.Name = p.nonEmpty(value, "an entry's name") },
				"variables": func(value *yaml.Node) { entry.Variables = p.variables(value) },
			})
		}
		name := "path " + strconv.Quote(entry.Path)
		if entry.Name != "" {
			name = "name " + strconv.Quote(entry.Name)
		}
		if entry.Path == "" {
			p.fail(node, "the entry has no path")
		} else if names[name] {
			p.fail(node, "two entries have the %s: give each a name of its own", name)
		}
		names[name] = true
		p.config.Entries = append(p.config.Entries, entry)
	}
}

func (p *parser) inRepo(node *yaml.Node, what string) string {
	cleaned := path.Clean(p.nonEmpty(node, what))
	if !filepath.IsLocal(cleaned) {
		p.fail(node, "%s must be inside the repo and relative to its root, and %q is not", what, cleaned)
	}
	return cleaned
}

func (p *parser) variables(node *yaml.Node) map[string]string {
	variables := map[string]string{}
	p.pairs(node, "variables", func(key, value *yaml.Node) {
		if !p.variableName.MatchString(key.Value) {
			// NAME=VALUE typed as a key would put the value in the message.
			name, _, _ := strings.Cut(key.Value, "=")
			p.fail(key, "the variable %q needs a name of letters, digits and _, then a colon and its value", name)
		}
		variables[key.Value] = p.text(value, "the variable "+key.Value)
	})
	return variables
}

func (p *parser) copies(node *yaml.Node, what string) map[string]string {
	copies := map[string]string{}
	p.pairs(node, what, func(key, value *yaml.Node) {
		copies[key.Value] = p.nonEmpty(value, "the path of "+strconv.Quote(key.Value))
		p.config.paths = append(p.config.paths, mention{copies[key.Value], value.Line})
	})
	return copies
}

func (p *parser) crds(list *yaml.Node) {
	for _, node := range p.items(list, "crds") {
		dir := p.nonEmpty(node, "an item of crds")
		p.config.CRDs = append(p.config.CRDs, dir)
		p.config.paths = append(p.config.paths, mention{dir, node.Line})
	}
}

func (p *parser) release(node *yaml.Node, what, example string) string {
	text := p.text(node, what)
	if !regexp.MustCompile(`^v?\d+\.\d+(\.\d+)?$`).MatchString(text) {
		p.fail(node, "%s must be a version such as %q", what, example)
	}
	return text
}

func (p *parser) severities(node *yaml.Node) {
	p.config.Severities = map[string]finding.Severity{}
	p.pairs(node, "severities", func(key, value *yaml.Node) {
		severity := finding.Severity(p.text(value, "a severity"))
		if severity != finding.Error && severity != finding.Warning && severity != finding.Note {
			p.fail(value, "a severity is error, warning or note, not %q; to turn a rule off, list it under ignores with a reason", severity)
		}
		p.config.Severities[key.Value] = severity
		p.config.rules = append(p.config.rules, mention{key.Value, key.Line})
	})
}

func (p *parser) ignores(list *yaml.Node) {
	for _, node := range p.items(list, "ignores") {
		ignore := Ignore{Line: node.Line}
		p.fields(node, "an ignore", fields{
			"rule": func(value *yaml.Node) {
				ignore.Rule = p.nonEmpty(value, "rule")
				if !unchecked.Known(ignore.Rule) {
					p.config.rules = append(p.config.rules, mention{ignore.Rule, value.Line})
				}
			},
			"object":  func(value *yaml.Node) { ignore.Object = p.object(value) },
			"file":    func(value *yaml.Node) { ignore.File = p.inRepo(value, "file") },
			"cluster": func(value *yaml.Node) { ignore.Cluster = p.nonEmpty(value, "cluster") },
			"reason":  func(value *yaml.Node) { ignore.Reason = p.nonEmpty(value, "reason") },
		})
		if ignore.Rule+ignore.Object+ignore.File+ignore.Cluster == "" {
			p.fail(node, "the ignore would hide everything: give it a rule, object, file or cluster")
		}
		if ignore.File != "" && unchecked.Known(ignore.Rule) {
			p.fail(node, "an unchecked entry has no file: select those of %s by object or cluster", ignore.Rule)
		}
		if ignore.Reason == "" {
			p.fail(node, "the ignore has no reason: add one that tells the next reader why the finding is acceptable")
		}
		p.config.Ignores = append(p.config.Ignores, ignore)
	}
}

func (p *parser) object(node *yaml.Node) string {
	pattern := p.nonEmpty(node, "object")
	if strings.Count(pattern, "/") < 2 && !strings.Contains(pattern, "*") {
		p.fail(node, "object must be Kind/namespace/name as a finding prints it, or Kind//name without a namespace, not %q", pattern)
	}
	return pattern
}
