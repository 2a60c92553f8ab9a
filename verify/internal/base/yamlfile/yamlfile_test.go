package yamlfile

import (
	"strings"
	"testing"
)

func TestSyntaxErrorsNameTheLineOfTheSlip(t *testing.T) {
	for _, test := range []struct {
		text  string
		line  int
		cause string
	}{
		{"a:\n  b: 1\n  c: 2\n  d: 3\n e: 4\nf: 5\n", 5, "did not find expected key"},
		{"a: 1\n---\nb: 1\nc: d: e\n", 4, "mapping values are not allowed"},
		{"a: 1\nb: \"open\nc: 2\n", 2, "end of stream"},
		{"a:\n\tb: 1\n", 2, "tab"},
		{"a: 1\npassword: *hunter2\n", 2, "names no anchor"},
		{"a: 1\nb: \x01\n", 2, "control character"},
	} {
		_, fault := Parse([]byte(test.text))
		if fault == nil || fault.Line != test.line || !strings.Contains(fault.Cause, test.cause) || strings.Contains(fault.Cause, "hunter2") {
			t.Errorf("%q: got %v, want line %d: %s", test.text, fault, test.line, test.cause)
		}
	}
}

func TestNestingIsLimitedInEveryNotation(t *testing.T) {
	for name, nest := range map[string]func(int) string{
		"flow":   func(depth int) string { return strings.Repeat("[", depth) + "x" + strings.Repeat("]", depth) },
		"dashes": func(depth int) string { return strings.Repeat("- ", depth) + "x" },
		"indent": func(depth int) (text string) {
			for i := range depth {
				text += strings.Repeat(" ", i) + "a:\n"
			}
			return text
		},
	} {
		if fault := CheckLimits([]byte(nest(MaxDepth))); fault != nil {
			t.Errorf("%s at the limit: %v", name, fault)
		}
		if fault := CheckLimits([]byte(nest(MaxDepth + 1))); fault == nil || !fault.OverLimit {
			t.Errorf("%s past the limit: %v", name, fault)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("a: &x {b: 1}\nc: {<<: *x, b: 2}\n---\n- d\n"))
	f.Add([]byte("\xff\xfea\x00:\x00 \x001\x00"))
	f.Add([]byte("a: &x {<<: *x}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if fault := CheckLimits(data); fault != nil {
			return
		}
		documents, fault := Parse(data)
		if fault != nil && (fault.Line < 1 || fault.Cause == "") {
			t.Errorf("the error has no line or cause: %v", fault)
		}
		for _, document := range documents {
			if node := Get(document, "a", "b"); node != nil && node.Line < 1 {
				t.Error("a node has no line")
			}
		}
	})
}
