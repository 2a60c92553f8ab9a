package yamltree

import (
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Objects returns the document, or the items of a List, each with Lists expanded in turn.
func (d Document) Objects() []Document {
	items := Get(d.Root, "items")
	if !strings.HasSuffix(String(d.Root, "kind"), "List") || items == nil || items.Kind != yaml.SequenceNode && !isNull(items) {
		return []Document{d}
	}
	var objects []Document
	for _, item := range Items(items) {
		objects = append(objects, Document{File: d.File, Root: item}.Objects()...)
	}
	return objects
}

// ReadAll reads a stream, and refuses one of more than limit bytes.
func ReadAll(name string, stream io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, limit+1))
	if err == nil && int64(len(data)) > limit {
		return nil, &Error{File: name, Line: 1, Cause: fmt.Sprintf("the file is larger than the limit of %d MiB", limit>>20)}
	}
	return data, err
}
