// Package yamltree reads YAML and JSON so that every complaint has a line, and so that
// whole numbers are int64, as in an object from the API server.
package yamltree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxDepth is how deeply a document may nest.
	MaxDepth = 200
	// MaxAliased is how many values the aliases of one document may expand to.
	MaxAliased = 200_000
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

// Text returns data as UTF-8 without a byte-order mark.
func Text(data []byte) []byte {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return data
	}
	return text
}

// Parse returns the documents of a file that are not empty.
func Parse(file string, data []byte) ([]Document, error) {
	text := Text(data)
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, &Error{File: file, Line: 1, Cause: "the file is binary, or UTF-16 without a byte-order mark; save it as UTF-8"}
	}
	if documents, ok := parseJSON(file, text); ok {
		return documents, nil
	}
	var documents []Document
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, syntaxError(file, err)
		}
		if len(node.Content) == 0 || isNull(node.Content[0]) {
			continue
		}
		document := Document{File: file, Root: node.Content[0]}
		if err := document.check(document.Root, 0, false, new(int)); err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

func syntaxError(file string, err error) error {
	parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`).FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	return &Error{File: file, Line: max(line, 1), Cause: "invalid YAML: " + parts[2]}
}

// check enforces the limits once, so that no later walk of the tree needs to.
func (d Document) check(node *yaml.Node, depth int, viaAlias bool, aliased *int) error {
	if depth > MaxDepth {
		return d.Errorf(node, "the document nests more than %d levels deep", MaxDepth)
	}
	if viaAlias {
		if *aliased++; *aliased > MaxAliased {
			return d.Errorf(node, "aliases expand to more than %d values", MaxAliased)
		}
	}
	if node.Kind == yaml.AliasNode {
		return d.check(node.Alias, depth+1, true, aliased)
	}
	if node.Kind == yaml.MappingNode && !viaAlias {
		seen := make(map[string]bool, len(node.Content)/2)
		for i := 0; i < len(node.Content); i += 2 {
			key := node.Content[i]
			if seen[key.Value] && key.Tag != mergeTag {
				return d.Errorf(key, "the key %q appears twice", key.Value)
			}
			seen[key.Value] = true
		}
	}
	for _, child := range node.Content {
		if err := d.check(child, depth+1, viaAlias, aliased); err != nil {
			return err
		}
	}
	return nil
}
