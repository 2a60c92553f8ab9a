package yamlfile

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// The limits on one file.
const (
	MaxFileSize = 32 << 20
	MaxDepth    = 200
	// MaxAliasNodes bounds the nodes that aliases may add to a file.
	MaxAliasNodes = 1_000_000
)

var tooDeep = fmt.Sprintf("the nesting is deeper than the limit of %d levels", MaxDepth)

// CheckLimits refuses a file that nests too deeply, or whose aliases expand too far or for ever.
// It parses only the files that could. Other faults are left to the reader.
func CheckLimits(data []byte) *Error {
	if !mayExceedLimits(data) {
		return nil
	}
	return overLimit(Parse(data))
}

// ParseWithinLimits is Parse, and gives no documents for what CheckLimits refuses.
func ParseWithinLimits(data []byte) ([]*yaml.Node, *Error) {
	documents, fault := Parse(data)
	if mayExceedLimits(data) {
		if excess := overLimit(documents, fault); excess != nil {
			return nil, excess
		}
	}
	return documents, fault
}

func overLimit(documents []*yaml.Node, fault *Error) *Error {
	if fault != nil && fault.OverLimit {
		return fault
	}
	meter := meter{anchors: map[*yaml.Node]extent{}}
	for _, document := range documents {
		if _, fault := meter.measure(document, 0); fault != nil {
			return fault
		}
	}
	return nil
}

// mayExceedLimits relies on each level of nesting costing a bracket, or half a column of a line.
func mayExceedLimits(data []byte) bool {
	if mayHaveAlias(data) || IsUTF16(data) {
		return true
	}
	brackets, indent, indenting := 0, 0, true
	for _, b := range data {
		switch {
		case b == '\n':
			indent, indenting = 0, true
		case b == '[' || b == '{':
			brackets++
		case b == ']' || b == '}':
			brackets = max(brackets-1, 0)
		case indenting && (b == ' ' || b == '-' || b == '?'):
			indent++
		default:
			indenting = false
		}
		if 2*indent+brackets > MaxDepth-2 {
			return true
		}
	}
	return false
}

// mayHaveAlias looks for an anchor and an alias whose names start alike. Prose has both signs, but seldom so.
func mayHaveAlias(data []byte) bool {
	var afterAnchor, afterAlias [256]bool
	for i := 0; i+1 < len(data); i++ {
		switch next := data[i+1]; {
		case next == ' ' || next == '\n':
		case data[i] == '&':
			afterAnchor[next] = true
		case data[i] == '*':
			afterAlias[next] = true
		}
	}
	for start := range afterAnchor {
		if afterAnchor[start] && afterAlias[start] {
			return true
		}
	}
	return false
}

type extent struct{ nodes, depth int }

type meter struct {
	anchors    map[*yaml.Node]extent
	aliasNodes int
}

func (m *meter) measure(node *yaml.Node, depth int) (extent, *Error) {
	size := extent{nodes: 1 + len(node.Value)/64}
	if node.Kind == yaml.AliasNode {
		var finished bool
		if size, finished = m.anchors[node.Alias]; !finished {
			return size, &Error{Line: node.Line, Cause: "an alias refers to a value that contains it"}
		}
		if m.aliasNodes += size.nodes; m.aliasNodes > MaxAliasNodes {
			return size, &Error{Line: node.Line, OverLimit: true, Cause: fmt.Sprintf("aliases expand past the limit of %d values", MaxAliasNodes)}
		}
	}
	if depth+size.depth > MaxDepth {
		return size, &Error{Line: node.Line, OverLimit: true, Cause: tooDeep}
	}
	for _, child := range node.Content {
		inner, fault := m.measure(child, depth+1)
		if fault != nil {
			return size, fault
		}
		size = extent{nodes: size.nodes + inner.nodes, depth: max(size.depth, inner.depth+1)}
	}
	if node.Anchor != "" {
		m.anchors[node] = size
	}
	return size, nil
}
