package render_test

import (
	"bytes"
	"log/slog"
	"path/filepath"
	"testing"

	"helm.sh/helm/v4/pkg/action"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	release "helm.sh/helm/v4/pkg/release/v1"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/yaml"
)

// throughKustomize is the round trip that helm-controller's labelling gives every release.
type throughKustomize struct{}

func (throughKustomize) Run(manifests *bytes.Buffer) (*bytes.Buffer, error) {
	parsed, err := resmap.NewFactory(provider.NewDefaultDepProvider().GetResourceFactory()).NewResMapFromBytes(manifests.Bytes())
	if err != nil {
		return nil, err
	}
	text, err := parsed.AsYaml()
	return bytes.NewBuffer(text), err
}

// The render takes the install action's steps itself, so this holds it to the action across Helm upgrades.
func TestAgreesWithHelmsInstallAction(t *testing.T) {
	const head = "apiVersion: v1\nkind: Thing\nmetadata: {name: a}\n"
	for name, template := range map[string]string{
		"scalars":        head + "spec: {a: yes, b: 0755, c: 1e3, d: 2026-01-01, e: 1.0, f: ~, g: 0x1f, h: 1_000, i: 9007199254740993}",
		"anchors":        head + "spec:\n  a: &a {x: 1, z: 1}\n  b: {<<: *a, z: 2}",
		"block scalars":  head + "spec:\n  kept: |+\n    a\n\n  last: |\n    b\n{{- /* no final newline */ -}}",
		"separators":     "---\n# only a comment\n---\n" + head + "--- \n\n---apiVersion: v1\nkind: Thing\nmetadata: {name: b}",
		"CRLF":           "apiVersion: v1\r\nkind: Thing\r\nmetadata: {name: a}\r\nspec:\r\n  a: |\r\n    b\r\n---\r\n",
		"list":           "apiVersion: v1\nkind: List\nitems:\n  - {apiVersion: v1, kind: Thing, metadata: {name: a}}",
		"subchart":       head + "spec: {{ toJson .Values }}",
		"repeated key":   head + "spec: {a: 1, a: 2}",
		"repeated":       head + "---\n" + head,
		"integer key":    head + "spec: {80: http}",
		"empty item":     head + "spec:\n  items:\n    -\n",
		"no kind":        "apiVersion: v1\nmetadata: {name: a}",
		"generated name": "apiVersion: v1\nkind: Thing\nmetadata: {generateName: a-}",
		"plain text":     "just words",
	} {
		t.Run(name, func(t *testing.T) {
			request := requestFor(t, chartFile+`dependencies:
  - {name: sub, version: 1.0.0, alias: other, import-values: [{child: shared, parent: taken}]}
-- app/values.yaml --
{global: {g: 1}, removed: 1}
-- app/charts/sub/Chart.yaml --
{apiVersion: v2, name: sub, version: 1.0.0}
-- app/charts/sub/values.yaml --
{shared: {a: 1}, own: 2}
-- app/templates/a.yaml --
`+template)
			request.Values = map[string]any{"removed": nil, "other": map[string]any{"own": 3.0}}
			result := run(t, request)

			chart, err := loader.Load(filepath.Join(request.Chart.Root, "app"))
			if err != nil {
				t.Fatal(err)
			}
			install := action.NewInstall(action.NewConfiguration(action.ConfigurationSetLogger(slog.DiscardHandler)))
			install.ReleaseName, install.Namespace, install.DryRunStrategy, install.PostRenderer = "web", "shop", action.DryRunClient, throughKustomize{}
			installed, err := install.Run(chart, request.Values)
			if (err != nil) != (result.Failure != nil) {
				t.Fatalf("Helm's error is %v, and the render's is %v", err, result.Failure)
			} else if err != nil {
				return
			}
			want, got := map[string]any{}, map[string]any{}
			for _, text := range releaseutil.SplitManifests(installed.(*release.Release).Manifest) {
				object := &unstructured.Unstructured{}
				if err := yaml.Unmarshal([]byte(text), object); err != nil {
					t.Fatal(err)
				}
				want[object.GetName()] = object.Object["spec"]
			}
			for name, object := range objects(t, result) {
				got[name] = object.Object["spec"]
			}
			equal(t, "specs", got, want)
		})
	}
}
