package trace

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamledit"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// Slip is a misspelt name, and the only one that it can stand for. Meant is empty where that is not sure.
type Slip struct {
	Written, Meant string
	// Key is the field below the fault's place that holds the name, if that is not the place itself.
	Key string
}

func slipOf(written string, candidates []string) Slip {
	return Slip{Written: written, Meant: text.OnlyNearest(written, candidates)}
}

// In corrects a name, or a path of which it is one step. It returns "" if the text does not hold it.
func (s Slip) In(written string) string {
	steps := strings.Split(written, "/")
	index := slices.Index(steps, s.Written)
	if index < 0 || s.Meant == "" {
		return ""
	}
	steps[index] = s.Meant
	return strings.Join(steps, "/")
}

// missingStep returns the first step of a path that does not exist, and the names that stand in its place.
func (t *Trace) missingStep(path string) (step string, names []string) {
	for !t.view.Exists(filepath.Dir(path)) {
		path = filepath.Dir(path)
	}
	t.view.Reads.Record(filepath.Dir(path))
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return filepath.Base(path), names
}

// targetSlip is empty for a target that is a pattern, or has more wrong with it than its name.
func (p *patch) targetSlip() Slip {
	others := *p.target
	others.Name = ""
	var names []string
	for matches, i := matcher(others), 0; i < len(p.scope) && len(p.selected) == 0; i++ {
		if slices.ContainsFunc(p.scope[i].history, matches) {
			names = append(names, p.scope[i].history[0].name)
		}
	}
	slip := slipOf(p.target.Name, names)
	slip.Key = "name"
	return slip
}

// Correction returns the change that undoes the slip of a fault in a file.
func (t *Trace) Correction(fault Fault) (change yamledit.Change, found bool) {
	if fault.Slip.Meant == "" {
		return change, false
	}
	documents := &yaml.Node{Kind: yaml.SequenceNode, Content: t.files.read(fault.Place.Path).documents}
	var below []string
	address := search(documents, func(node *yaml.Node) bool {
		if key, _ := yamlfile.Entry(node, fault.Slip.Written); key != nil && key.Line == fault.Place.Line {
			change.Op, change.Value, below = yamledit.Rename, strconv.Quote(fault.Slip.Meant), []string{key.Value}
			return yamlfile.Get(node, fault.Slip.Meant) == nil
		}
		holds := node.Line == fault.Place.Line
		if below = nil; fault.Slip.Key != "" {
			target, _ := yamlfile.Entry(node, "target")
			holds, below = target != nil && target.Line == fault.Place.Line, []string{"target", fault.Slip.Key}
		}
		corrected := fault.Slip.In(yamlfile.Text(node, below...))
		change.Op, change.Value = yamledit.Set, strconv.Quote(corrected)
		return holds && corrected != ""
	})
	change.Address = slices.Concat(address, below)
	return change, address != nil
}
