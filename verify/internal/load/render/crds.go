package render

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path/filepath"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// readCRDs reads the crds directories of the enabled charts. No post-renderer sees these files.
func (in *install) readCRDs() *Failure {
	if in.Release.SkipCRDs {
		return nil
	}
	seen := map[fleet.Key]bool{}
	for _, file := range in.chart.CRDObjects() {
		_, name, _ := strings.Cut(filepath.ToSlash(file.Filename), "/")
		place := in.loaded.placeOf(file.File, name, "")
		contents, err := in.loaded.decoded(file.File)
		if err != nil {
			failure := asFailure(StageLoad, err)
			failure.Place = place
			return failure
		}
		var lines *outline
		if place.File != "" && len(contents) > 1 {
			lines = newOutline(string(file.File.Data))
		}
		for _, content := range contents {
			key := fleet.KeyOf(content)
			if key.GroupKind != fleet.KindCRD && !in.AnyKindInCRDsDir || seen[key] {
				continue
			}
			seen[key] = true
			content = withOwnMetadata(content)
			setMetadata(content, "labels", in.Release.originLabels())
			crd := object{Object: Object{Place: place, FromCRDsDir: true}, content: content}
			if lines != nil {
				crd.Line = lines.start(content.GetKind(), content.GetName())
			}
			if crd.JSON, err = json.Marshal(content.Object); err != nil {
				return asFailure(StageLoad, err)
			}
			in.crds = append(in.crds, crd)
		}
	}
	return nil
}

// decoded keeps what it parses: CRDs are most of an operator's chart, and no value changes them.
func (l *loadedChart) decoded(file *common.File) (contents []*unstructured.Unstructured, err error) {
	if contents, known := l.crds[file]; known {
		return contents, nil
	}
	if contents, err = decodeStream(file.Data); err == nil {
		l.crds[file] = contents
	}
	return contents, err
}

func withOwnMetadata(shared *unstructured.Unstructured) *unstructured.Unstructured {
	own := maps.Clone(shared.Object)
	own["metadata"] = mapValue(own["metadata"], unchanged)
	return &unstructured.Unstructured{Object: own}
}

func decodeStream(data []byte) (contents []*unstructured.Unstructured, err error) {
	decoder := utilyaml.NewYAMLOrJSONDecoder(bytes.NewReader(data), 4096)
	for {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return contents, nil
		} else if err != nil {
			return nil, err
		}
		if len(raw) == 0 || string(raw) == "null" {
			continue
		}
		content := &unstructured.Unstructured{}
		if err := utiljson.Unmarshal(raw, &content.Object); err != nil {
			return nil, err
		}
		if !content.IsList() {
			contents = append(contents, content)
			continue
		}
		if err := content.EachListItem(func(item runtime.Object) error {
			contents = append(contents, item.(*unstructured.Unstructured))
			return nil
		}); err != nil {
			return nil, err
		}
	}
}

// ServedBy returns the entries that a CRD adds to .Capabilities.APIVersions.
func ServedBy(crd *unstructured.Unstructured) (apis []string) {
	group, _, _ := unstructured.NestedString(crd.Object, "spec", "group")
	kind, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "kind")
	field, _, _ := unstructured.NestedFieldNoCopy(crd.Object, "spec", "versions")
	versions, _ := field.([]any)
	for _, entry := range versions {
		version, _ := entry.(map[string]any)
		if name, ok := version["name"].(string); ok && version["served"] == true {
			apis = append(apis, group+"/"+name, group+"/"+name+"/"+kind)
		}
	}
	return apis
}
