// Package yamltree turns YAML and JSON into Go values so that every complaint has a file and a line,
// and so that whole numbers are int64, as in an object from the API server.
package yamltree

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/yamlfile"
)

// Error is a fault at a line of a file.
type Error struct {
	File  string
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause) }

// Document is one document of a file, known to be within the limits.
type Document struct {
	File string
	Root *yaml.Node
}

// Errorf blames a node of the document.
func (d Document) Errorf(node *yaml.Node, format string, args ...any) error {
	return &Error{File: d.File, Line: node.Line, Cause: fmt.Sprintf(format, args...)}
}

// Parse returns the documents of a file that are not empty.
func Parse(file string, data []byte) ([]Document, error) {
	text := yamlfile.ToUTF8(data)
	roots, isJSON := parseJSON(text)
	if !isJSON {
		fault := yamlfile.CheckLimits(text)
		if fault == nil {
			roots, fault = yamlfile.Parse(text)
		}
		if fault != nil {
			return nil, &Error{File: file, Line: max(fault.Line, 1), Cause: "invalid YAML: " + fault.Cause}
		}
	}
	documents := make([]Document, len(roots))
	for i, root := range roots {
		documents[i] = Document{File: file, Root: root}
		if key := yamlfile.RepeatedKey(root); key != nil {
			return nil, documents[i].Errorf(key, "the key %q appears twice in one map", key.Value)
		}
	}
	return documents, nil
}
