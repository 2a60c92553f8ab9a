package catalogue

import (
	_ "embed"
	"strings"
)

// wiring is all of a gate.yaml but its label and its entry. Each directory holds a copy, since `add` copies one alone.
//
//go:embed wiring.yaml
var wiring string

// Wire returns the gate.yaml that appends entry, a YAML mapping, to the healthCheckExprs of whatever has the label.
func Wire(label, entry string) []byte {
	const indent = "      "
	indented := indent + strings.ReplaceAll(strings.TrimSpace(entry), "\n", "\n"+indent)
	return []byte(strings.NewReplacer("LABEL", label, "ENTRY", indented).Replace(wiring))
}
