package yamlfile

import (
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Objects returns the document, or the items of a List, each with Lists expanded in turn.
func (d Document) Objects() []Document {
	items := Get(d.Root, "items")
	isList := strings.HasSuffix(Text(d.Root, "kind"), "List") || Text(d.Root, "metadata", "name") == ""
	if !isList || items == nil || items.Kind != yaml.SequenceNode && !isNull(items) {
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
		return nil, &FileError{File: name, Line: 1, Cause: fmt.Sprintf("the file is larger than the limit of %d MiB", limit>>20)}
	}
	return data, err
}

// ReadObjects returns the Kubernetes objects of a file, in order. Anything else in it is an error.
func ReadObjects(file string, data []byte) ([]*unstructured.Unstructured, error) {
	documents, err := ParseDocuments(file, data)
	if err != nil {
		return nil, err
	}
	var objects []*unstructured.Unstructured
	for _, document := range documents {
		for _, object := range document.Objects() {
			content, _ := Value(object.Root).(map[string]any)
			read := &unstructured.Unstructured{Object: content}
			if read.GetAPIVersion() == "" || read.GroupVersionKind().Kind == "" {
				return nil, object.Errorf(object.Root, "not a Kubernetes object: it needs a valid apiVersion and kind, as from kubectl get -o yaml")
			}
			objects = append(objects, read)
		}
	}
	return objects, nil
}
