package yamlfile

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// FileError is a fault at a line of a file.
type FileError struct {
	File  string
	Line  int
	Cause string
}

func (e *FileError) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause) }

// Document is one document of a file, known to be within the limits.
type Document struct {
	File string
	Root *yaml.Node
}

// Errorf blames a node of the document.
func (d Document) Errorf(node *yaml.Node, format string, args ...any) error {
	return &FileError{File: d.File, Line: node.Line, Cause: fmt.Sprintf(format, args...)}
}

// ParseDocuments returns the documents of a file that are not empty.
func ParseDocuments(file string, data []byte) ([]Document, error) {
	text := ToUTF8(data)
	roots, isJSON := parseJSON(text)
	if !isJSON {
		var fault *Error
		if roots, fault = ParseWithinLimits(text); fault != nil {
			return nil, &FileError{File: file, Line: max(fault.Line, 1), Cause: "invalid YAML: " + fault.Cause}
		}
	}
	documents := make([]Document, len(roots))
	for i, root := range roots {
		documents[i] = Document{File: file, Root: root}
		if key := RepeatedKey(root); key != nil {
			return nil, documents[i].Errorf(key, "the key %q appears twice in one map", key.Value)
		}
	}
	return documents, nil
}
