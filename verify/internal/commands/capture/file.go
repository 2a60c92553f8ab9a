package capture

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// File is a fixtures file that a timeline is added to. The rest of it stays as it was written.
type File struct {
	name     string
	fixtures *catalogue.Fixtures
	// The timeline goes between head and tail.
	head, tail      string
	indent, newline string
}

// NewFile returns a fixtures file with no timelines.
func NewFile() *File {
	return &File{
		name: catalogue.FixturesFile, fixtures: &catalogue.Fixtures{},
		head: fmt.Sprintf("version: %d\ntimelines:\n", catalogue.FormatVersion), indent: "  ", newline: "\n",
	}
}

// ParseFile finds the end of the timelines in an existing fixtures file.
func ParseFile(name string, data []byte) (*File, error) {
	saved := string(yamlfile.ToUTF8(data))
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(saved)
	if strings.TrimSpace(text) == "" {
		return NewFile(), nil
	}
	fixtures, err := catalogue.ParseFixtures(name, data)
	if err != nil {
		return nil, err
	}
	documents, err := yamlfile.ParseDocuments(name, data)
	if err != nil {
		return nil, err
	}
	root := documents[0].Root
	timelines := yamlfile.Get(root, "timelines")
	if timelines == nil || timelines.Kind != yaml.SequenceNode || timelines.Style&yaml.FlowStyle != 0 {
		return nil, documents[0].Errorf(root, "a timeline can be added only to a block list under timelines")
	}
	lines := slices.Collect(strings.Lines(strings.TrimSuffix(text, "\n") + "\n"))
	end := len(lines)
	for i := 0; i < len(root.Content); i += 2 {
		if key := root.Content[i]; key.Line > timelines.Line {
			end = min(end, key.Line-1)
		}
	}
	// Blank lines and comments at the margin belong to the key that follows.
	for strings.TrimSpace(lines[end-1]) == "" || strings.HasPrefix(lines[end-1], "#") || strings.HasPrefix(lines[end-1], "...") {
		end--
	}
	file := &File{
		name: name, fixtures: fixtures, head: strings.Join(lines[:end], "") + "\n", tail: strings.Join(lines[end:], ""),
		indent: strings.Repeat(" ", timelines.Column-1), newline: "\n",
	}
	if strings.Contains(saved, "\r\n") {
		file.newline = "\r\n"
	}
	return file, nil
}

// FreeName returns name, with a number if a timeline already has it.
func (f *File) FreeName(name string) string {
	free := name
	for number := 2; slices.ContainsFunc(f.fixtures.Timelines, func(t catalogue.Timeline) bool { return t.Name == free }); number++ {
		free = fmt.Sprintf("%s-%d", name, number)
	}
	return free
}

// With returns the file's text with the recording as its last timeline.
func (f *File) With(name string, recorder *Recorder) ([]byte, error) {
	var timeline strings.Builder
	for _, comment := range recorder.comments() {
		timeline.WriteString("# " + comment + "\n")
	}
	fmt.Fprintf(&timeline, "- name: %s\n", inline(name))
	if origin := recorder.Origin; origin.Operator != "" {
		fmt.Fprintf(&timeline, "  recorded: %s\n", inline(map[string]any{"operator": origin.Operator, "standIns": origin.StandIns}))
	}
	timeline.WriteString("  steps:\n")
	for _, step := range recorder.steps(f.fixtures.Object) {
		fmt.Fprintf(&timeline, "    - state: %s\n      verdict: %s\n", step.State, step.Verdict)
		field := func(key string, value any, set bool) {
			if set {
				fmt.Fprintf(&timeline, "      %s: %s\n", key, inline(value))
			}
		}
		field("note", step.Note, step.Note != "")
		field("metadata", step.Metadata, step.Metadata != nil)
		field("spec", step.Spec, step.Spec != nil)
		field("status", step.Status, step.Status != nil)
		field("conditions", step.Conditions, step.Conditions != nil)
	}
	text := f.head
	for line := range strings.Lines(timeline.String()) {
		text += f.indent + line
	}
	data := []byte(strings.ReplaceAll(text+f.tail, "\n", f.newline))
	if _, err := catalogue.ParseFixtures(f.name, data); err != nil {
		return nil, fmt.Errorf("with the timeline added: %w", err)
	}
	return data, nil
}

func (r *Recorder) comments() []string {
	comments := []string{"To confirm: each state is a guess, and each verdict is what the gate says today. Correct those that are wrong."}
	if r.gate == nil {
		comments = []string{"To confirm: this kind has no gate, so each verdict is what Flux says without one, and each state is a guess from that."}
	}
	if dropped := slices.Sorted(maps.Keys(r.stripper.dropped)); len(dropped) > 0 {
		comments = append(comments, "Status fields that neither the contract nor the gate mentions were left out: "+strings.Join(dropped, ", ")+".")
	}
	return comments
}

// inline writes a value as YAML on one line.
func inline(value any) string {
	var node yaml.Node
	// The values come from JSON, so they can be encoded.
	_ = node.Encode(value)
	var flatten func(*yaml.Node)
	flatten = func(node *yaml.Node) {
		switch {
		case node.Kind != yaml.ScalarNode:
			node.Style = yaml.FlowStyle
		case node.Style != 0 || strings.ContainsAny(node.Value, "\n\r:"):
			node.Style = yaml.DoubleQuotedStyle
		}
		for _, child := range node.Content {
			flatten(child)
		}
	}
	flatten(&node)
	text, _ := yaml.Marshal(&node)
	return strings.TrimSpace(string(text))
}
