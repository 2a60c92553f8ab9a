package catalogue

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/fluxcd/pkg/apis/kustomize"
	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// Written is an entry of healthCheckExprs as a file has it.
type Written struct {
	Check kustomize.CustomHealthCheck
	// Lines gives the line of each key's value.
	Lines map[string]int
}

// FindChecks returns the health checks anywhere in a file: in a HelmRelease, a Kustomization,
// a bare list, or the text of a patch. It builds nothing.
func FindChecks(file string, data []byte) ([]Written, error) {
	documents, err := yamlfile.ParseDocuments(file, data)
	var found []Written
	for _, document := range documents {
		found = append(found, findChecks(document.Root, 0)...)
	}
	return found, err
}

func findChecks(node *yaml.Node, lineOffset int) (found []Written) {
	if yamlfile.Get(node, "current") != nil && yamlfile.Get(node, "apiVersion") != nil {
		text := func(key string) string { return yamlfile.Text(node, key) }
		written := Written{Lines: map[string]int{}, Check: kustomize.CustomHealthCheck{
			APIVersion: text("apiVersion"), Kind: text("kind"),
			HealthCheckExpressions: kustomize.HealthCheckExpressions{Current: text("current"), Failed: text("failed"), InProgress: text("inProgress")},
		}}
		for _, pair := range yamlfile.Pairs(node) {
			written.Lines[pair.Key.Value] = lineOffset + pair.Value.Line
		}
		return []Written{written}
	}
	for _, item := range yamlfile.Items(node) {
		found = append(found, findChecks(item, lineOffset)...)
	}
	for _, pair := range yamlfile.Pairs(node) {
		if pair.Key.Value != "patch" || pair.Value.Kind != yaml.ScalarNode {
			found = append(found, findChecks(pair.Value, lineOffset)...)
			continue
		}
		if !strings.Contains(pair.Value.Value, "current") {
			continue
		}
		// A patch that is not YAML holds no check, and the build says why.
		documents, _ := yamlfile.ParseDocuments("", []byte(pair.Value.Value))
		for _, document := range documents {
			found = append(found, findChecks(document.Root, lineOffset+pair.Value.Line)...)
		}
	}
	return found
}

var labelSelector = regexp.MustCompile(`labelSelector["']?:\s*["']?([\w./-]+)\s*=`)

// gateSource remembers where the expressions stand.
type gateSource struct {
	file  string
	text  string
	lines map[string]int
}

// readGate fills Check and Label from the first file that holds an entry.
func (e *Entry) readGate() error {
	for _, name := range []string{GateFile, "kustomization.yaml"} {
		data, err := e.ReadFile(name)
		if isAbsent(err) {
			continue
		} else if err != nil {
			return err
		}
		found, err := FindChecks(e.File(name), data)
		switch {
		case err != nil:
			return err
		case len(found) > 0:
			if stray := e.stray(found); stray != nil {
				cause := "a gate's directory holds one entry of healthCheckExprs, and this is a second"
				if e.Contract.Family != nil {
					cause = "the entries of a family share their expressions, and this one has others"
				}
				return &yamlfile.FileError{File: e.File(name), Line: stray.Lines["current"], Cause: cause}
			}
			for _, written := range found {
				e.Appended = append(e.Appended, written.Check)
			}
			if e.Check = &found[0].Check; e.Contract.Family != nil {
				e.Check = e.Contract.Resource.check(e.Check.HealthCheckExpressions)
			}
			e.source = gateSource{file: e.File(name), text: string(yamlfile.ToUTF8(data)), lines: found[0].Lines}
			if match := labelSelector.FindStringSubmatch(e.source.text); match != nil {
				e.Label = match[1]
			}
			return nil
		case name == GateFile:
			return &yamlfile.FileError{File: e.File(name), Line: 1, Cause: "the file holds no entry of healthCheckExprs, with apiVersion and current, or its patch is not valid YAML"}
		}
	}
	return nil
}

// IsComponent reports whether kustomize can build the entry's directory.
func (e *Entry) IsComponent() bool {
	return slices.ContainsFunc([]string{"kustomization.yaml", "kustomization.yml", "Kustomization"}, e.has)
}

func (e *Entry) has(name string) bool {
	_, err := fs.Stat(e.files, e.File(name))
	return err == nil
}

// ComponentFiles returns the content of the files in the entry's directory that a build may read, by name.
func (e *Entry) ComponentFiles() (map[string][]byte, error) {
	listing, err := fs.ReadDir(e.files, e.Dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, item := range listing {
		name := item.Name()
		if item.IsDir() || name != "Kustomization" && !slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)) {
			continue
		}
		if files[name], err = e.ReadFile(name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Locate returns the line of a key of the gate. For an expression, before is the text that precedes the place wanted.
func (e *Entry) Locate(key, before string) finding.Position {
	line, ok := e.source.lines[key]
	if !ok {
		return finding.Position{File: e.source.file, Line: max(e.source.lines["current"], 1)}
	}
	lines := strings.Split(e.source.text, "\n")
	if line > len(lines) || !regexp.MustCompile(`:\s*(&\w+\s+)?[>|][-+0-9]*\s*(#.*)?$`).MatchString(lines[line-1]) {
		return finding.Position{File: e.source.file, Line: line}
	}
	// Folding a block changes only its white space.
	for remaining := countVisible(before); remaining >= 0 && line < len(lines); line++ {
		remaining -= countVisible(lines[line])
	}
	return finding.Position{File: e.source.file, Line: line}
}

func countVisible(text string) (count int) {
	for _, r := range text {
		if !unicode.IsSpace(r) {
			count++
		}
	}
	return count
}
