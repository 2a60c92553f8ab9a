// Package crdfile reads CustomResourceDefinitions from a directory.
package crdfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// MaxFileSize is the largest file that is read.
const MaxFileSize = 64 << 20

const kind = "CustomResourceDefinition"

// ReadDir returns the CRDs of every YAML and JSON file at or below dir, sorted by name.
// Other objects are passed over. Finding no CRD is an error, and so is finding two that differ under one name.
func ReadDir(dir string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	files, err := listFiles(dir)
	if err != nil {
		return nil, fmt.Errorf("reading CRDs: %w", err)
	}
	var crds []*apiextensionsv1.CustomResourceDefinition
	first := map[string]located{}
	for _, file := range files {
		found, err := readFile(file)
		if err != nil {
			return nil, err
		}
		for _, next := range found {
			earlier, seen := first[next.crd.Name]
			switch {
			case !seen:
				first[next.crd.Name] = next
				crds = append(crds, next.crd)
			case !reflect.DeepEqual(earlier.crd.Spec, next.crd.Spec):
				return nil, fmt.Errorf("%s: the CRD %s differs from its copy at %s; keep one", next.place, next.crd.Name, earlier.place)
			}
		}
	}
	if len(crds) == 0 {
		return nil, fmt.Errorf("%s holds no %s in a .yaml, .yml or .json file", dir, kind)
	}
	slices.SortFunc(crds, func(a, b *apiextensionsv1.CustomResourceDefinition) int { return strings.Compare(a.Name, b.Name) })
	return crds, nil
}

func listFiles(dir string) ([]string, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{dir}, nil
	}
	var files []string
	// The separator makes the walk enter dir when dir itself is a link.
	err = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return filepath.SkipDir
		case slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))):
			if target, err := os.Stat(path); err != nil || target.Mode().IsRegular() {
				files = append(files, path)
			}
		}
		return nil
	})
	return files, err
}

type located struct {
	crd   *apiextensionsv1.CustomResourceDefinition
	place string
}

func readFile(path string) ([]located, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("reading CRDs: %w", err)
	}
	defer func() { _ = file.Close() }()
	data, err := yamlfile.ReadAll(path, file, MaxFileSize)
	if err != nil {
		return nil, err
	}
	// A file that names no CRD need not even be YAML: it may be a chart's template.
	if !bytes.Contains(yamlfile.ToUTF8(data), []byte(kind)) {
		return nil, nil
	}
	documents, err := yamlfile.ParseDocuments(path, data)
	if err != nil {
		return nil, err
	}
	var found []located
	for _, document := range documents {
		for _, object := range document.Objects() {
			if yamlfile.Text(object.Root, "kind") != kind {
				continue
			}
			crd, err := decode(object)
			if err != nil {
				return nil, err
			}
			found = append(found, located{crd, fmt.Sprintf("%s:%d", path, object.Root.Line)})
		}
	}
	return found, nil
}

func decode(object yamlfile.Document) (*apiextensionsv1.CustomResourceDefinition, error) {
	want := apiextensionsv1.SchemeGroupVersion.String()
	if got := yamlfile.Text(object.Root, "apiVersion"); got != want {
		return nil, object.Errorf(object.Root, "the CRD has apiVersion %q, and Kubernetes serves only %s", got, want)
	}
	crd, err := FromObject(yamlfile.Value(object.Root))
	if err != nil {
		return nil, object.Errorf(object.Root, "invalid CRD: %v", err)
	}
	if crd.Name == "" || crd.Spec.Group == "" || crd.Spec.Names.Kind == "" || len(crd.Spec.Versions) == 0 {
		return nil, object.Errorf(object.Root, "the CRD lacks one of metadata.name, spec.group, spec.names.kind and spec.versions")
	}
	return crd, nil
}

// FromObject converts the content of an unstructured object.
func FromObject(content any) (*apiextensionsv1.CustomResourceDefinition, error) {
	encoded, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	crd := new(apiextensionsv1.CustomResourceDefinition)
	return crd, json.Unmarshal(encoded, crd)
}
