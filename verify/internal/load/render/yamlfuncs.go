package render

import (
	"encoding/json"
	"strings"

	"sigs.k8s.io/yaml"
)

// maxRememberedYAML bounds the text that one worker keeps, in bytes.
const maxRememberedYAML = 4 << 20

// yamlFuncs are Helm's toYaml and fromYaml with a memory. Library charts hand the same values from helper
// to helper through them, which takes half of a render.
type yamlFuncs struct {
	printed map[string]string
	parsed  map[string]map[string]any
	size    int
}

func (y *yamlFuncs) makeRoom(size int) {
	if y.size += size; y.printed == nil || y.size > maxRememberedYAML {
		*y = yamlFuncs{printed: map[string]string{}, parsed: map[string]map[string]any{}, size: size}
	}
}

func (y *yamlFuncs) toYAML(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		return ""
	}
	text, known := y.printed[string(encoded)]
	if !known {
		// Helm swallows this error too.
		data, _ := yaml.JSONToYAML(encoded)
		text = strings.TrimSuffix(string(data), "\n")
		y.makeRoom(len(encoded) + len(text))
		y.printed[string(encoded)] = text
	}
	return text
}

func (y *yamlFuncs) fromYAML(text string) map[string]any {
	fields, known := y.parsed[text]
	if !known {
		fields = map[string]any{}
		if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
			fields["Error"] = err.Error()
		}
		y.makeRoom(2 * len(text))
		y.parsed[text] = fields
	}
	if fields == nil {
		return nil
	}
	// Templates change what they get.
	return MapLeaves(fields, unchanged)
}
