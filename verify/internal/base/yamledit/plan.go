package yamledit

import (
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// slot is an entry of a mapping or an item of a list. Value is as written, so it may be an alias.
type slot struct{ parent, key, value *yaml.Node }

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

// plan returns the splices, in order, that make one change of a text.
func plan(text string, change Change) ([]Splice, error) {
	roots, fault := yamlfile.Parse([]byte(text))
	index, found := indexIn(change.Address[0], len(roots))
	if fault != nil || !found || len(change.Address) < 2 {
		return nil, ErrLayout
	}
	s := source{text: text, lines: lineStarts(text, 0)}
	s.style = s.styleOf(roots[index])
	var trail []slot
	node, rest := roots[index], change.Address[1:]
	for ; len(rest) > 0; rest = rest[1:] {
		if node.Kind == yaml.ScalarNode && node.Tag == "!!str" && len(trail) > 0 {
			change.Address = rest
			return s.planInBlock(trail[len(trail)-1], change)
		}
		next, found := slotIn(node, rest[0])
		// An entry of the mapping's own overrides one from a merge key, and leaves the anchor's other users alone.
		if !found || next.parent != node && len(rest) == 1 && change.Op == Set {
			break
		}
		trail, node = append(trail, next), yamlfile.Follow(next.value)
	}
	switch {
	case change.Op == Set || change.Op == Append:
		return s.planWrite(trail, node, rest, change)
	case len(rest) > 0:
		return nil, nil
	case change.Op == Remove:
		return s.remove(trail)
	}
	key := trail[len(trail)-1].key
	if key == nil {
		return nil, ErrLayout
	}
	return []Splice{{s.content(key), s.keyEnd(key), scalarLike(key, valueOf(change))}}, nil
}

func slotIn(node *yaml.Node, step string) (slot, bool) {
	if i, found := indexIn(step, len(node.Content)); found && node.Kind == yaml.SequenceNode {
		return slot{parent: node, value: node.Content[i]}, true
	}
	key, value := yamlfile.Entry(node, step)
	if i := slices.Index(node.Content, key); i >= 0 {
		return slot{node, key, node.Content[i+1]}, true
	}
	// The parent of a merged entry is elsewhere, and only its style matters.
	return slot{&yaml.Node{Kind: yaml.MappingNode, Style: node.Style}, key, value}, key != nil
}

// planInBlock goes on in the YAML that a literal block holds. That parses with its indentation on, so offsets carry over.
func (s source) planInBlock(at slot, change Change) ([]Splice, error) {
	if at.value.Style&yaml.LiteralStyle == 0 {
		return nil, ErrLayout
	}
	start := s.nextLine(s.start(at.value))
	inner := s.text[start:max(start, s.blockEnd(s.slotStart(at)))]
	content := len(inner) - len(strings.TrimLeft(inner, " \r\n"))
	margin := strings.Repeat(" ", s.column(start+content))
	splices, err := plan(strings.ReplaceAll("\n"+inner, "\n"+margin+"---", "\n---"+margin)[1:], change)
	for i := range splices {
		splices[i].Start, splices[i].End = splices[i].Start+start, splices[i].End+start
	}
	return splices, err
}

func (s source) slotStart(at slot) int {
	switch {
	case at.key != nil:
		return s.start(at.key)
	case isFlow(at.parent):
		return s.start(at.value)
	}
	return s.dash(at.value)
}

// planWrite is given the deepest node that exists, and the steps that are missing below it.
func (s source) planWrite(trail []slot, node *yaml.Node, missing []string, change Change) ([]Splice, error) {
	value := valueOf(change)
	equals := func(other *yaml.Node) bool { return reflect.DeepEqual(dataOf(other), dataOf(value)) }
	switch {
	case len(missing) > 0:
	case change.Op == Set && equals(node), change.Op == Append && slices.ContainsFunc(yamlfile.Items(node), equals):
		return nil, nil
	case change.Op == Append && len(yamlfile.Items(node)) > 0:
		return s.insert(node, listOf(value)), nil
	}
	if change.Op == Append {
		value = listOf(value)
	}
	for _, key := range slices.Backward(missing) {
		value = mappingOf(key, value)
	}
	switch {
	case len(missing) > 0 && node.Kind == yaml.MappingNode && len(node.Content) > 0:
		return s.insert(node, value), nil
	case len(trail) == 0 || len(node.Content) > 0:
		return nil, ErrLayout
	case strings.Contains(node.Value, "${"):
		return nil, ErrVariable
	}
	return s.replace(trail[len(trail)-1], value), nil
}

// insert adds the one entry or item of addition to a collection that is not empty.
func (s source) insert(into, addition *yaml.Node) []Splice {
	if isFlow(into) {
		end, text := s.flowEnd(s.start(into.Content[len(into.Content)-1])), s.style.flow(addition)
		return []Splice{{end, end, ", " + text[1:len(text)-1]}}
	}
	after := s.dash(into.Content[len(into.Content)-1])
	if into.Kind == yaml.MappingNode {
		place, first := placeOf(addition.Content[0].Value, into), s.start(into.Content[0])
		// Before the first key there may be a dash, a comment that belongs to it, or no line at all.
		if start := s.lineStart(first); place == 0 && start > 0 && strings.HasSuffix(strings.TrimSpace(s.text[:first]), ":") {
			return []Splice{{start, start, s.style.block(addition, s.column(first))}}
		}
		after = s.start(into.Content[2*max(place-1, 0)])
	}
	end := s.blockEnd(after)
	return []Splice{s.linesAt(end, end, s.style.block(addition, s.column(after)))}
}

// placeOf returns how many entries come before a new one: those that sort before it in a mapping that is kept sorted,
// and otherwise all but values, which tend to be long and last. The top of a manifest is sorted only by chance.
func placeOf(name string, mapping *yaml.Node) int {
	const tellsOrder = 3
	var names []string
	for i := 0; i < len(mapping.Content); i += 2 {
		names = append(names, mapping.Content[i].Value)
	}
	if i, _ := slices.BinarySearch(names, name); len(names) >= tellsOrder && slices.IsSorted(names) && names[0] != "apiVersion" {
		return i
	}
	if i := slices.IndexFunc(names, func(other string) bool { return strings.HasPrefix(other, "values") }); i > 0 {
		return i
	}
	return len(names)
}

// linesAt replaces whole lines. A text that ends without a line end still does so afterwards.
func (s source) linesAt(start, end int, lines string) Splice {
	if end < len(s.text) || strings.HasSuffix(s.text, "\n") {
		return Splice{start, end, lines}
	}
	if start < end {
		start = len(strings.TrimSuffix(strings.TrimSuffix(s.text[:start], "\n"), "\r"))
	}
	return Splice{start, end, strings.TrimSuffix("\n"+lines, "\n")}
}

// replace gives a new value to a slot that holds a scalar, an alias or an empty collection.
func (s source) replace(at slot, value *yaml.Node) []Splice {
	start := s.content(at.value)
	if isFlow(at.parent) {
		text := s.style.flow(value)
		if at.value.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && value.Tag == "!!str" {
			text = scalarLike(at.value, value)
		}
		return []Splice{{start, s.flowEnd(start), text}}
	}
	entry := s.slotStart(at)
	head, tail, _ := strings.Cut(s.style.value(value, s.column(entry)), "\n")
	if value.Kind == yaml.ScalarNode && tail == "" {
		head = " " + scalarLike(at.value, value)
	}
	if s.lineStart(start) != s.lineStart(entry) || at.value.Tag == "!!null" && at.value.Value == "" {
		start = entry + 1
		if at.key != nil {
			start = s.keyEnd(at.key) + strings.IndexByte(s.text[s.keyEnd(at.key):], ':') + 1
		}
		return s.withLines(Splice{start, start, head}, entry, at.value, tail)
	}
	first := Splice{start, s.tokenEnd(start), strings.TrimPrefix(head, " ")}
	if head == "" {
		first.Start = len(strings.TrimRight(s.text[:start], " \t"))
	}
	return s.withLines(first, entry, at.value, tail)
}

// withLines adds to the splice of an entry's first line that of the lines below it.
func (s source) withLines(first Splice, entry int, old *yaml.Node, lines string) []Splice {
	start, end := s.nextLine(entry), s.blockEnd(entry)
	if old.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0 && start < end {
		lines += s.commentsIn(start, end)
	}
	return []Splice{first, s.linesAt(start, end, lines)}
}

// remove takes out the last slot of the trail, or the highest one that holds nothing else. Comments stay.
func (s source) remove(trail []slot) ([]Splice, error) {
	for _, at := range slices.Backward(trail) {
		width, first := 1, at.value
		if at.key != nil {
			width, first = 2, at.key
		}
		index := slices.Index(at.parent.Content, first)
		switch {
		case index < 0:
			return nil, ErrLayout
		case len(at.parent.Content) == width:
			continue
		case isFlow(at.parent) && index > 0:
			return []Splice{{s.flowEnd(s.start(at.parent.Content[index-1])), s.flowEnd(s.start(at.value)), ""}}, nil
		}
		start := s.slotStart(at)
		if isFlow(at.parent) || index == 0 && strings.TrimSpace(s.text[s.lineStart(start):start]) != "" {
			// The next entry moves up beside the bracket or the dash.
			return []Splice{{start, s.start(at.parent.Content[width]), ""}}, nil
		}
		end, comments := s.blockEnd(start), ""
		if at.value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0 {
			comments = s.commentsIn(start, end)
		}
		return []Splice{s.linesAt(s.lineStart(start), end, comments)}, nil
	}
	return nil, ErrLayout
}
