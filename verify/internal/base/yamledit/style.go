package yamledit

import (
	"encoding/json"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// style is how a document is laid out, so that what is added looks like the rest.
type style struct {
	// indent is that of a mapping below its key, and dash that of a list.
	indent, dash int
	json         bool
}

// foldAbove is the length above which an expression is written a clause a line.
const foldAbove = 80

// Format returns a JSON mapping or list as block YAML.
func Format(value string) string {
	return style{indent: 2, dash: 2}.block(valueOf(Change{Value: value}), 0)
}

func (s source) styleOf(root *yaml.Node) style {
	found := style{dash: -1, json: isFlow(root) && json.Valid([]byte(s.text))}
	var visit func(node *yaml.Node)
	visit = func(node *yaml.Node) {
		for i, child := range node.Content {
			if node.Kind == yaml.MappingNode && i%2 == 1 && len(child.Content) > 0 && !isFlow(child) {
				keyColumn := s.column(s.start(node.Content[i-1]))
				if child.Kind == yaml.MappingNode && found.indent == 0 {
					found.indent = s.column(s.start(child.Content[0])) - keyColumn
				} else if child.Kind == yaml.SequenceNode && found.dash < 0 {
					found.dash = s.column(s.dash(child.Content[0])) - keyColumn
				}
			}
			visit(child)
		}
	}
	if visit(root); found.indent <= 0 {
		found.indent = 2
	}
	if found.dash < 0 {
		found.dash = found.indent
	}
	return found
}

func listOf(item *yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{item}}
}

func mappingOf(key string, value *yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Tag: "!!str", Value: key}, value}}
}

// block returns the lines of a collection at a column.
func (st style) block(node *yaml.Node, column int) string {
	var out strings.Builder
	margin := strings.Repeat(" ", column)
	for i, child := range node.Content {
		switch {
		case node.Kind == yaml.MappingNode && i%2 == 0:
			out.WriteString(margin + scalar(child) + ":")
		case node.Kind == yaml.MappingNode:
			out.WriteString(st.value(child, column))
		case len(child.Content) > 0:
			out.WriteString(margin + "- " + st.block(child, column+2)[column+2:])
		default:
			out.WriteString(margin + "-" + st.value(child, column))
		}
	}
	return out.String()
}

// byClause breaks the line after each && and || that is outside all brackets.
func byClause(expression string) string {
	text, depth := []byte(expression), 0
	for i, c := range text {
		switch {
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == ' ' && depth == 0 && (strings.HasSuffix(expression[:i], " &&") || strings.HasSuffix(expression[:i], " ||")) && text[i+1] != ' ':
			text[i] = '\n'
		}
	}
	return string(text)
}

// value returns what follows the colon of a key at a column.
func (st style) value(node *yaml.Node, column int) string {
	text, header := node.Value, "|-"
	switch {
	case len(node.Content) > 0 && node.Kind == yaml.MappingNode:
		return "\n" + st.block(node, column+st.indent)
	case len(node.Content) > 0:
		return "\n" + st.block(node, column+st.dash)
	case node.Kind != yaml.ScalarNode:
		return " " + st.flow(node) + "\n"
	case strings.TrimSpace(text) != strings.TrimSuffix(text, "\n"), len(text) <= foldAbove && !strings.Contains(text, "\n"):
		return " " + scalar(node) + "\n"
	case strings.HasSuffix(text, "\n"):
		header = "|"
	case !strings.Contains(text, "\n"):
		text, header = byClause(text), ">-"
	}
	lines := " " + header + "\n"
	for line := range strings.Lines(text) {
		lines += strings.TrimRight(strings.Repeat(" ", column+st.indent)+line, " \n") + "\n"
	}
	return lines
}

func (st style) flow(node *yaml.Node) string {
	var parts []string
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 1 {
			parts[len(parts)-1] += ": " + st.flow(child)
		} else {
			parts = append(parts, st.flow(child))
		}
	}
	switch {
	case node.Kind == yaml.MappingNode:
		return "{" + strings.Join(parts, ", ") + "}"
	case node.Kind == yaml.SequenceNode:
		return "[" + strings.Join(parts, ", ") + "]"
	case node.Tag == "!!str" && (st.json || strings.ContainsAny(node.Value, ",[]{}?:")):
		return strconv.Quote(node.Value)
	}
	return scalar(node)
}

// scalar writes a value on one line, in quotes only where it needs them.
func scalar(node *yaml.Node) string {
	if node.Tag != "!!str" {
		return node.Value
	}
	if plain, err := yaml.Marshal(node.Value); err == nil && string(plain) == node.Value+"\n" {
		return node.Value
	}
	return strconv.Quote(node.Value)
}

// scalarLike writes a value with the quotes of the one that it replaces.
func scalarLike(old, value *yaml.Node) string {
	switch {
	case value.Tag != "!!str":
	case old.Style&yaml.DoubleQuotedStyle != 0:
		return strconv.Quote(value.Value)
	case old.Style&yaml.SingleQuotedStyle != 0 && !strings.Contains(value.Value, "\n"):
		return "'" + strings.ReplaceAll(value.Value, "'", "''") + "'"
	}
	return scalar(value)
}
