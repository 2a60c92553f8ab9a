package dryrun

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
)

// path names a field by map keys (string) and list indexes (int).
type path []any

func (p path) with(step any) path { return append(slices.Clip(p), step) }

func (p path) String() string {
	var text strings.Builder
	for _, step := range p {
		key, isKey := step.(string)
		switch {
		case !isKey:
			fmt.Fprintf(&text, "[%d]", step)
		case key == "" || strings.ContainsAny(key, "./ "):
			fmt.Fprintf(&text, "[%q]", key)
		default:
			text.WriteString("." + key)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// UnmarshalJSON restores the indexes, which JSON would make floats.
func (p *path) UnmarshalJSON(encoded []byte) error {
	var steps []any
	err := json.Unmarshal(encoded, &steps)
	for i, step := range steps {
		if index, isIndex := step.(float64); isIndex {
			steps[i] = int(index)
		}
	}
	*p = steps
	return err
}

func (p path) hasPrefix(prefix path) bool {
	return len(prefix) <= len(p) && slices.Equal(p[:len(prefix)], prefix)
}

// in returns the value at the path, or nil.
func (p path) in(value any) any { return fieldpath.Get(value, p...) }

// remove deletes the field. A list item takes its whole list along, so that no index shifts.
func (p path) remove(object map[string]any) {
	for last := len(p) - 1; last >= 0; last-- {
		if key, isKey := p[last].(string); isKey {
			parent, _ := p[:last].in(object).(map[string]any)
			delete(parent, key)
			return
		}
	}
}

// parsePath reads a server's field path, such as spec.ports[0].name or data[tls.crt].
// The object settles where a key that holds dots ends.
func parsePath(text string, object any) path {
	var parsed path
	for value := object; text != "" && text != "<nil>"; value = fieldpath.Get(value, parsed[len(parsed)-1]) {
		text = strings.TrimPrefix(text, ".")
		if inner, bracketed := strings.CutPrefix(text, "["); bracketed {
			inner, text, _ = strings.Cut(inner, "]")
			_, isMap := value.(map[string]any)
			if index, err := strconv.Atoi(inner); err == nil && !isMap {
				parsed = append(parsed, index)
			} else {
				parsed = append(parsed, inner)
			}
			continue
		}
		key := text[:strings.IndexAny(text+".", ".[")]
		fields, _ := value.(map[string]any)
		for name := range fields {
			if rest, found := strings.CutPrefix(text, name); found && len(name) > len(key) && (rest == "" || rest[0] == '.' || rest[0] == '[') {
				key = name
			}
		}
		parsed, text = append(parsed, key), text[len(key):]
	}
	return parsed
}
