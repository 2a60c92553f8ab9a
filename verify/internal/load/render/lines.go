package render

import (
	"regexp"
	"slices"
	"strings"
)

// A template is not YAML until it has run, and marking its lines would change the checksums that charts
// take of their own output. So lines are found by reading the template's literal keys and indentation.

// entry is a line of a template that starts a key, a list item or both.
type entry struct {
	line int
	// dash is the column of the list item's dash, or -1. column is where the key starts.
	dash, column int
	key, value   string
}

var (
	leadingActions = regexp.MustCompile(`^(\{\{.*?\}\})+`)
	entrySyntax    = regexp.MustCompile(`^( *)(- +|-$)?(?:["']?([\w./-]+)["']?:(?:\s+|$))?(.*)$`)
	action         = regexp.MustCompile(`\{\{.*?\}\}`)
)

// documentsOf returns the entries of each YAML document in a template.
func documentsOf(template string) [][]entry {
	documents := [][]entry{nil}
	number := 0
	for line := range strings.Lines(template) {
		number++
		line = leadingActions.ReplaceAllString(strings.TrimRight(line, " \r\n"), "")
		if strings.HasPrefix(line, "---") {
			documents = append(documents, nil)
			continue
		}
		match := entrySyntax.FindStringSubmatch(line)
		if match == nil || match[2] == "" && match[3] == "" {
			continue
		}
		found := entry{line: number, dash: -1, column: len(match[1]) + len(match[2]), key: match[3], value: match[4]}
		if match[2] != "" {
			found.dash = len(match[1])
		}
		documents[len(documents)-1] = append(documents[len(documents)-1], found)
	}
	return documents
}

// outline finds where in one template each of its objects starts.
type outline struct {
	template  string
	documents [][]entry
	// next is the document after the one last found, as objects come out in the template's order.
	next int
}

func newOutline(template string) *outline { return &outline{template: template} }

func (o *outline) start(kind, name string) int {
	// A template of one document, which CRDs make very long, needs no search.
	if !strings.Contains(strings.TrimPrefix(o.template, "---"), "\n---") {
		if before, _, found := strings.Cut("\n"+o.template, "\napiVersion:"); found {
			return strings.Count(before, "\n") + 1
		}
	}
	if o.documents == nil {
		o.documents = documentsOf(o.template)
	}
	best, bestScore := -1, 0
	for step := range o.documents {
		i := (o.next + step) % len(o.documents)
		kindEntry, _, hasKind := child(o.documents[i], "kind")
		if !hasKind || fit(kindEntry.value, kind) == 0 {
			continue
		}
		_, metadata, _ := child(o.documents[i], "metadata")
		nameEntry, _, _ := child(metadata, "name")
		if score := fit(kindEntry.value, kind) + fit(nameEntry.value, name); score > bestScore {
			best, bestScore = i, score
		}
		if bestScore == len(kind)+len(name)+4 {
			break
		}
	}
	if best < 0 {
		return 1
	}
	o.next = best + 1
	return o.documents[best][0].line
}

// fit scores how well a template's scalar explains a value: 0 if it cannot, else more the more of it is literal.
func fit(scalar, value string) int {
	scalar, _, _ = strings.Cut(scalar, " #")
	parts := action.Split(strings.Trim(scalar, `"' `), -1)
	if len(parts) == 1 {
		if parts[0] == value {
			return len(value) + 2
		}
		return 0
	}
	if !strings.HasPrefix(value, parts[0]) || !strings.HasSuffix(value, parts[len(parts)-1]) {
		return 0
	}
	score := 1
	for _, part := range parts {
		var found bool
		if _, value, found = strings.Cut(value, part); !found {
			return 0
		}
		score += len(part)
	}
	return score
}

// child returns the entry for a key of the map that block holds, and the block below it.
func child(block []entry, key string) (found entry, below []entry, ok bool) {
	for i, candidate := range block {
		if candidate.key != key || candidate.column != block[0].column {
			continue
		}
		below = block[i+1:]
		if end := slices.IndexFunc(below, func(e entry) bool { return e.column <= candidate.column }); end >= 0 {
			below = below[:end]
		}
		return candidate, below, true
	}
	return entry{}, nil, false
}

// item returns the entries of the list item that wrote list[index].
func item(block []entry, list []any, index int) []entry {
	var items [][]entry
	for _, e := range block {
		if e.dash >= 0 && e.dash == block[0].dash {
			items = append(items, nil)
		}
		if len(items) > 0 {
			items[len(items)-1] = append(items[len(items)-1], e)
		}
	}
	if len(items) == len(list) {
		return items[index]
	}
	// Conditions and loops have changed the count, so go by the name.
	wanted, _ := list[index].(map[string]any)
	name, _ := wanted["name"].(string)
	var best []entry
	bestScore := 0
	for _, candidate := range items {
		score := 1
		if named, _, ok := child(candidate, "name"); ok {
			score = fit(named.value, name)
		}
		if score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

// FieldLine returns the line of a template that writes a field of the object that starts at line start.
// The path holds keys and indexes. Where the template does not spell the field out, it is the nearest ancestor's line.
func FieldLine(template string, start int, content map[string]any, path ...any) int {
	var block []entry
	for _, document := range documentsOf(template) {
		if len(document) > 0 && document[len(document)-1].line >= start {
			block = document[slices.IndexFunc(document, func(e entry) bool { return e.line >= start }):]
			break
		}
	}
	line, value := start, any(content)
	for _, step := range path {
		switch step := step.(type) {
		case string:
			found, below, ok := child(block, step)
			if !ok {
				return line
			}
			fields, _ := value.(map[string]any)
			line, block, value = found.line, below, fields[step]
		case int:
			list, _ := value.([]any)
			if step < 0 || step >= len(list) {
				return line
			}
			if block = item(block, list, step); len(block) == 0 {
				return line
			}
			line, value = block[0].line, list[step]
		}
	}
	return line
}

// sourceLine returns the template line that most likely wrote line number of the output, by following
// the output's keys through the template in order.
func sourceLine(template string, output []string, number int) int {
	entries := slices.Concat(documentsOf(template)...)
	written := slices.Concat(documentsOf(strings.Join(output[:number], "\n"))...)
	if kind, _, ok := child(written, "kind"); ok {
		start := newOutline(template).start(kind.value, "")
		entries = slices.DeleteFunc(entries, func(e entry) bool { return e.line < start })
	}
	line := 1
	for _, wrote := range written {
		if i := slices.IndexFunc(entries, func(e entry) bool { return e.key == wrote.key && e.column == wrote.column }); i >= 0 {
			line, entries = entries[i].line, entries[i+1:]
		}
	}
	return line
}
