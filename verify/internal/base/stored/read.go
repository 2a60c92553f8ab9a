package stored

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// Format is a kind of JSON file with a version.
type Format struct {
	// Version is the newest that this binary reads.
	Version int
	// Remedy says what to do about a damaged file.
	Remedy string
}

// Read returns the content of a file within the size limit. Errors call it shown.
func Read(path, shown string) ([]byte, error) {
	data, err := yamlfile.Read(path)
	if fault, ok := errors.AsType[*yamlfile.Error](err); ok {
		return nil, &yamlfile.FileError{File: shown, Line: fault.Line, Cause: fault.Cause}
	}
	return data, err
}

// Parse fills a struct as yamlfile.Document.Decode does. The document has the lines, for the caller's own checks.
func (f Format) Parse(file string, data []byte, into any) (document yamlfile.Document, err error) {
	data = yamlfile.ToUTF8(data)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		offset, cause := int(syntax.Offset), syntax.Error()
		if marker := bytes.Index(data, []byte("\n<<<<<<< ")); marker >= 0 {
			offset, cause = marker+1, "an unresolved merge conflict"
		}
		return document, f.Damaged(&yamlfile.FileError{File: file, Line: 1 + bytes.Count(data[:offset], []byte("\n")), Cause: cause})
	}
	documents, err := yamlfile.ParseDocuments(file, data)
	if err == nil && len(documents) == 0 {
		err = &yamlfile.FileError{File: file, Line: 1, Cause: "the file is empty"}
	}
	if err != nil {
		return document, f.Damaged(err)
	}
	document = documents[0]
	if err := CheckVersion(document, f.Version); err != nil {
		return document, err
	}
	return document, f.Damaged(document.Decode(into))
}

// Damaged adds the remedy to an error, if there is one.
func (f Format) Damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; %s", err, f.Remedy)
}

// CheckVersion comes before decoding, since a newer file's keys are not misspellings.
func CheckVersion(document yamlfile.Document, newest int) error {
	node := yamlfile.Get(document.Root, "version")
	switch {
	case document.Root.Kind != yaml.MappingNode:
		return document.Errorf(document.Root, "the document must be a map")
	case node == nil:
		return document.Errorf(document.Root, "the version is missing: add \"version\": %d", newest)
	}
	switch version, _ := yamlfile.Value(node).(int64); {
	case version > int64(newest):
		return document.Errorf(node, "version %d is newer than this fluxgate reads (%d): upgrade fluxgate", version, newest)
	case version < 1:
		return document.Errorf(node, "version must be the number %d", newest)
	}
	return nil
}
