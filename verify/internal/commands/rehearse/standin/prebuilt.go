package standin

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// prebuild writes out what the model says that a Kustomization applies.
func (c *Commit) prebuild(applier *fleet.Applier) (map[string][]byte, error) {
	var manifests []byte
	for _, object := range applier.Objects {
		if applier.Target != "" {
			break
		}
		encoded, err := json.Marshal(c.withGivenValues(object).Object)
		if err != nil {
			return nil, err
		}
		manifests = fmt.Appendf(manifests, "---\n%s\n", encoded)
	}
	if len(manifests) == 0 {
		return nil, nil
	}
	return map[string][]byte{"objects.yaml": manifests}, nil
}

// withGivenValues puts what Flux reads from an encrypted Secret in place of its placeholders.
func (c *Commit) withGivenValues(object *fleet.Object) *unstructured.Unstructured {
	if !object.Encrypted || c.wantedKeys[object.Key()] == nil {
		return object.Unstructured
	}
	filled := object.DeepCopy()
	for _, field := range []string{"data", "stringData"} {
		data, _ := fieldpath.Get(filled.Object, field).(map[string]any)
		for key, value := range c.wantedKeys[object.Key()] {
			if field == "data" && object.Key().GroupKind == fleet.KindSecret {
				value = base64.StdEncoding.EncodeToString([]byte(value))
			}
			if data[key] != nil {
				data[key] = value
			}
		}
	}
	return filled
}

// standInWorkload lets a release whose chart is not at hand be held unhealthy like any other.
const standInWorkload = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-stand-in
  labels: {` + standInName + `: "true"}
spec:
  selector:
    matchLabels: {stand-in-for: {{ .Release.Name | quote }}}
  template:
    metadata:
      labels: {stand-in-for: {{ .Release.Name | quote }}}
    spec:
      containers: [{name: main, image: none}]
`

// standInChart holds what the model says that a release applies, or with no release a lone workload.
func standInChart(release *fleet.Applier) (render.Packaged, error) {
	files := map[string][]byte{"templates/workload.yaml": []byte(standInWorkload)}
	if release != nil {
		// Objects may hold braces, so they are not templates themselves.
		files = map[string][]byte{"templates/objects.yaml": []byte(`{{ .Files.Get "objects" }}`)}
		for _, object := range release.Objects {
			name := "objects"
			if object.FromCRDsDir {
				name = "crds/objects.yaml"
			}
			encoded, err := json.Marshal(object.Object)
			if err != nil {
				return render.Packaged{}, err
			}
			files[name] = fmt.Appendf(files[name], "---\n%s\n", encoded)
		}
	}
	version := "0.0.0+" + digestOf(slices.Concat(files["objects"], files["crds/objects.yaml"]))[:12]
	files["Chart.yaml"] = []byte("{apiVersion: v2, name: " + standInName + ", version: " + version + "}")
	inDirectory := map[string][]byte{}
	for name, content := range files {
		inDirectory[standInName+"/"+name] = content
	}
	archive, err := tarball(inDirectory)
	return render.Packaged{Name: standInName, Version: version, Archive: archive}, err
}
