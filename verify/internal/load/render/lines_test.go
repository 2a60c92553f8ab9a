package render

import (
	"strings"
	"testing"
)

func FuzzLinesStayInTheTemplate(f *testing.F) {
	f.Add("kind: Pod\nspec:\n  list:\n  - name: {{ .a }}\n  -\n---\n{{ end }}kind: {{ .b }}\n", 2)
	f.Fuzz(func(t *testing.T, template string, index int) {
		lines := strings.Split(template, "\n")
		content := map[string]any{"spec": map[string]any{"list": []any{"a", map[string]any{"name": "b"}, nil}}}
		start := newOutline(template).start("Pod", "a")
		for _, line := range []int{start, FieldLine(template, start, content, "spec", "list", index, "name"), sourceLine(template, lines, len(lines))} {
			if line < 1 || line > len(lines) {
				t.Errorf("line %d of %d", line, len(lines))
			}
		}
	})
}
