package render_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/rogpeppe/go-internal/txtar"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const chartFile = "-- app/Chart.yaml --\napiVersion: v2\nname: app\nversion: 1.2.3\n"

func writeTree(t testing.TB, root, archive string) {
	t.Helper()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		name := filepath.Join(root, file.Name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, file.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// requestFor writes a chart named app, whose Chart.yaml the archive may replace.
func requestFor(t testing.TB, archive string) render.Request {
	t.Helper()
	root := t.TempDir()
	writeTree(t, root, chartFile+archive)
	return render.Request{
		Chart:   render.Source{Tree: source.Tree{Root: root}, Path: "app"},
		Release: render.Release{Name: "web", Namespace: "shop", OwnerName: "web", OwnerNamespace: "flux-system"},
	}
}

func run(t testing.TB, request render.Request) render.Result {
	t.Helper()
	result, err := render.NewTask().Call(context.Background(), nil, request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func objects(t testing.TB, result render.Result) map[string]*unstructured.Unstructured {
	t.Helper()
	if result.Failure != nil {
		t.Fatalf("failed: %+v", *result.Failure)
	}
	byName := map[string]*unstructured.Unstructured{}
	for _, object := range result.Objects {
		content := &unstructured.Unstructured{}
		if err := content.UnmarshalJSON(object.JSON); err != nil {
			t.Fatal(err)
		}
		byName[content.GetName()] = content
	}
	return byName
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func configMap(file, name, data string) string {
	return fmt.Sprintf("-- %s --\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\ndata:\n  v: %s\n", file, name, data)
}

func valueOf(t testing.TB, result render.Result, name string) any {
	t.Helper()
	object := objects(t, result)[name]
	if object == nil {
		return nil
	}
	return object.Object["data"].(map[string]any)["v"]
}

func TestTemplatesSee(t *testing.T) {
	for expression, want := range map[string]string{
		`.Release.Name .Release.Namespace .Release.IsInstall`: "web shop true",
		`.Chart.Version`: "1.2.3+abc",
		`.Values.float .Values.integer .Values.fallback`:             "1e+06 1000000 default",
		`.Capabilities.KubeVersion.GitVersion`:                       "v1.33.0",
		`(.Capabilities.APIVersions.Has "apps/v1/Deployment")`:       "true",
		`(.Capabilities.APIVersions.Has "autoscaling/v2")`:           "true",
		`(.Capabilities.APIVersions.Has "policy/v1beta1")`:           "false",
		`(.Capabilities.APIVersions.Has "resource.k8s.io/v1")`:       "false",
		`(.Capabilities.APIVersions.Has "demo.example.com/v1")`:      "true",
		`(has "demo.example.com/v1" .Capabilities.APIVersions)`:      "true",
		`(.Capabilities.APIVersions.Has "own.example.com/v1/Thing")`: "true",
		`(getHostByName "localhost" | len)`:                          "0",
		`(keys (dict "b" 1 "c" 2 "a" 3))`:                            "[a b c]",
	} {
		request := requestFor(t, configMap("app/templates/a.yaml", "a", "{{ cat "+expression+" | quote }}")+ownCRD+"-- app/values.yaml --\nfallback: default\n")
		request.Values = render.Values{"float": 1e6, "integer": int64(1e6)}
		request.KubeMinor, request.APIs, request.Chart.VersionMetadata = 33, []string{"demo.example.com/v1"}, "abc"
		equal[any](t, expression, valueOf(t, run(t, request), "a"), want)
	}
}

const ownCRD = `-- app/crds/thing.yaml --
apiVersion: v1
kind: ConfigMap
metadata: {name: not-a-crd}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: things.own.example.com
spec:
  group: own.example.com
  names: {kind: Thing}
  versions: [{name: v1, served: true}]
`

func TestCRDsAndHooks(t *testing.T) {
	request := requestFor(t, ownCRD+`-- app/templates/NOTES.txt --
not: [yaml
-- app/templates/hooks.yaml --
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: "post-install, POST-UPGRADE"}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: dropped
  annotations: {helm.sh/hook: crd-install}
`)
	var got []string
	for _, object := range run(t, request).Objects {
		got = append(got, fmt.Sprint(object.File, ":", object.Line, object.Hooks, object.FromCRDsDir))
	}
	equal(t, "objects", got, []string{"app/crds/thing.yaml:5 [] true", "app/templates/hooks.yaml:1 [post-install post-upgrade] false"})
	request.Release.SkipCRDs = true
	equal(t, "objects without CRDs", len(run(t, request).Objects), 1)
}

func TestPostRendering(t *testing.T) {
	request := requestFor(t, configMap("app/templates/a.yaml", "a", "yes")+`-- app/templates/b.yaml --
apiVersion: v1
kind: Pod
metadata:
  name: hook
  annotations: {helm.sh/hook: test}
spec:
  containers: [{name: main, image: busybox}]
`)
	request.Release.CommonMetadata = &helmv2.CommonMetadata{Labels: map[string]string{"team": "a", "helm.toolkit.fluxcd.io/name": "loses"}}
	request.Release.PostRenderers = []helmv2.PostRenderer{{Kustomize: &helmv2.Kustomize{
		Images: []kustomize.Image{{Name: "busybox", NewTag: "1"}},
		Patches: []kustomize.Patch{
			{Target: &kustomize.Selector{Kind: "ConfigMap"}, Patch: `- {op: add, path: /metadata/annotations/patched, value: x}`},
			{Target: &kustomize.Selector{Kind: "Deployment"}, Patch: `- {op: remove, path: /spec}`},
		},
	}}}
	result := run(t, request)
	got := objects(t, result)
	equal(t, "labels", got["a"].GetLabels(), map[string]string{
		"team": "a", "app.kubernetes.io/managed-by": "Helm",
		"helm.toolkit.fluxcd.io/name": "web", "helm.toolkit.fluxcd.io/namespace": "flux-system",
	})
	equal(t, "annotations", got["a"].GetAnnotations(), map[string]string{
		"patched": "x", "meta.helm.sh/release-name": "web", "meta.helm.sh/release-namespace": "shop",
	})
	equal[any](t, "kustomize reads a bare yes as text", valueOf(t, result, "a"), "yes")
	equal(t, "idle patches", result.IdlePatches, []render.PatchIndex{{Renderer: 0, Patch: 1}})
	equal(t, "origin", result.Objects[1].Template, "templates/b.yaml")
	equal(t, "the hook is patched", strings.Contains(string(result.Objects[1].JSON), "busybox:1"), true)

	request.Release.PostRenderStrategy = helmv2.PostRenderStrategyNoHooks
	equal(t, "labels of a hook under nohooks", len(objects(t, run(t, request))["hook"].GetLabels()), 0)
}

func TestSubcharts(t *testing.T) {
	request := requestFor(t, `-- app/Chart.yaml --
apiVersion: v2
name: app
version: 1.0.0
dependencies:
  - {name: db, alias: primary, version: 1.x, repository: file://../database}
  - {name: db, alias: replica, version: 1.x, repository: file://../database, condition: replica.enabled}
-- database/Chart.yaml --
{apiVersion: v2, name: db, version: 1.5.0}
-- database/values.yaml --
size: small
`+configMap("database/templates/a.yaml", "{{ .Chart.Name }}", "{{ .Values.size }}"))
	task := render.NewTask()
	for _, enabled := range []bool{false, true, false} {
		request.Values = render.Values{"replica": map[string]any{"enabled": enabled, "size": "large"}}
		result := task.Run(request)
		equal[any](t, "primary", valueOf(t, result, "primary"), "small")
		equal(t, "replica", valueOf(t, result, "replica") == "large", enabled)
		equal(t, "place", result.Objects[0].Place, render.Place{Template: "charts/primary/templates/a.yaml", File: "database/templates/a.yaml", Line: 1})
	}
	before := task.Run(request)
	writeTree(t, request.Chart.Root, "-- database/values.yaml --\nsize: edited\n")
	after := task.Run(request)
	equal[any](t, "after an edit", valueOf(t, after, "primary"), "edited")
	equal(t, "the digest changes", before.Digest != after.Digest, true)
}

func TestRemoteDependencyIsAskedFor(t *testing.T) {
	result := run(t, requestFor(t, `-- app/Chart.yaml --
{apiVersion: v2, name: app, version: 1.0.0, dependencies: [{name: db, version: 1.x, repository: "oci://registry.invalid/charts"}]}
`))
	equal(t, "missing", result.Missing, []render.Dependency{{Repository: "oci://registry.invalid/charts", Name: "db", Version: "1.x"}})
}

func TestValuesFilesReplaceTheDefaults(t *testing.T) {
	request := requestFor(t, configMap("app/templates/a.yaml", "a", "{{ toJson .Values | quote }}")+
		"-- app/values.yaml --\nown: 1\n-- app/prod.yaml --\nprod: 2\n")
	request.Chart.ValuesFiles = []string{"./app/prod.yaml", "app/absent.yaml"}
	equal(t, "failure", run(t, request).Failure, &render.Failure{Stage: render.StageValuesFiles, Index: 1, Message: "values file app/absent.yaml: no such file"})
	request.Chart.IgnoreMissingValuesFiles = true
	equal[any](t, "from the root", valueOf(t, run(t, request), "a"), `{"prod":2}`)
	request.Chart.ValuesFiles, request.Chart.ValuesInChart = []string{"values.yaml", "prod.yaml"}, true
	equal[any](t, "from the chart", valueOf(t, run(t, request), "a"), `{"own":1,"prod":2}`)
}

func TestFailures(t *testing.T) {
	const file = "app/templates/a.yaml"
	for name, test := range map[string]struct {
		archive string
		stage   render.Stage
		place   string
		message string
	}{
		"syntax":   {configMap(file, "a", "{{ nope }}"), render.StageParse, file + ":6", `function "nope" not defined`},
		"required": {configMap(file, "a", `{{ required "set x: now" .Values.x }}`), render.StageExecute, file + ":6", "set x: now"},
		"in a helper": {configMap(file, "a", `{{ include "h" . }}`) + "-- app/templates/_h.tpl --\n{{ define \"h\" }}\n{{ .Values.a.b }}{{ end }}\n",
			render.StageExecute, "app/templates/_h.tpl:2", "<.Values.a.b>: nil pointer evaluating interface {}.b"},
		"bad YAML":     {configMap(file, "a", "{{- /* gone\n*/}} b: c: d"), render.StageManifest, file + ":6", "mapping values are not allowed"},
		"repeated key": {configMap(file, "a", "a\n{{- if true }}\n  v: b\n{{- end }}"), render.StageManifest, file + ":8", `mapping key "v" already defined`},
		"repeated object": {configMap(file, "a", "a") + configMap("app/templates/b.yaml", "a", "b"),
			render.StageManifest, "app/templates/b.yaml:1", "ConfigMap a is rendered twice, first by templates/a.yaml"},
		"label":       {configMap(file, "a\n  labels: {on: true}", "a"), render.StageManifest, file + ":1", "metadata.labels.on of ConfigMap a is not a string"},
		"no name":     {configMap(file, "", "hunter2"), render.StageManifest, file + ":1", "missing metadata.name"},
		"values.yaml": {"-- app/values.yaml --\na: 1\nb: c: d\n", render.StageLoad, "app/values.yaml:2", "cannot load values.yaml"},
		"kubeVersion": {chartFile + "kubeVersion: <1.20\n", render.StageKubeVersion, "app/Chart.yaml:4", "needs Kubernetes <1.20"},
		"dependency": {chartFile + "dependencies:\n  - name: db\n    version: 1.x\n    repository: file://../db\n",
			render.StageLoad, "app/Chart.yaml:5", "dependency db: db does not exist"},
		"schema on disk": {"-- app/values.schema.json --\n{\"$ref\": \"other.json\"}\n-- app/other.json --\n{}\n",
			render.StageLoad, "app/values.schema.json:1", "no such file in helm-controller"},
	} {
		t.Run(name, func(t *testing.T) {
			failure := run(t, requestFor(t, test.archive)).Failure
			if failure == nil {
				t.Fatal("it rendered")
			}
			equal(t, "stage", failure.Stage, test.stage)
			equal(t, "place", fmt.Sprint(failure.File, ":", failure.Line), test.place)
			if !strings.Contains(failure.Message, test.message) || strings.Contains(failure.Message, "hunter2") {
				t.Errorf("message %q, want %q", failure.Message, test.message)
			}
		})
	}
}

func TestSchema(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the render fetched a schema") }))
	defer server.Close()
	request := requestFor(t, `-- app/values.schema.json --
{"required": ["name"], "additionalProperties": false, "properties": {
  "name": {}, "port": {"type": "integer"}, "pod": {"$ref": "`+server.URL+`/pod.json#/spec"}}}
`)
	request.Values = render.Values{"port": "http", "typo": true, "pod": 1.0}
	result := run(t, request)
	equal(t, "violations", result.Failure.Violations, []render.Violation{
		{Message: "missing property 'name'", Absent: true},
		{Path: []string{"port"}, Message: "got string, want integer"},
		{Path: []string{"typo"}, Message: "the schema allows no such key", Unknown: true},
	})
	equal(t, "not followed", result.RemoteSchemas, []string{server.URL + "/pod.json"})
	request.Release.SkipSchema = true
	equal(t, "with the schema off", run(t, request).Failure, nil)
}

func TestLinksStayInsideTheSource(t *testing.T) {
	outside := t.TempDir()
	writeTree(t, outside, configMap("a.yaml", "a", "outside"))
	for target, want := range map[string]string{
		"../shared": "",
		outside:     "app/templates is a link that leads outside the source",
		".":         "templates is a link to a directory that contains it",
	} {
		request := requestFor(t, configMap("shared/a.yaml", "a", "inside"))
		if err := os.Symlink(target, filepath.Join(request.Chart.Root, "app/templates")); err != nil {
			t.Fatal(err)
		}
		if err := os.Symlink(outside, filepath.Join(request.Chart.Root, "app/LICENSE")); err != nil {
			t.Fatal(err)
		}
		if result := run(t, request); want == "" {
			equal(t, "links", result.Links, []string{"app/templates"})
			equal[any](t, "value", valueOf(t, result, "a"), "inside")
		} else {
			equal(t, "failure", result.Failure.Message, want)
		}
	}
}

func TestRandomValuesAreStable(t *testing.T) {
	request := requestFor(t, configMap("app/templates/a.yaml", "a-{{ randAlpha 5 | lower }}",
		`{{ $ca := genCA "ca" 1 }}{{ $own := buildCustomCert (b64enc $ca.Cert) (b64enc $ca.Key) }}`+
			`{{ list (genSignedCert "x" nil (list "a") 1 $own).Cert uuidv4 now (htpasswd "a" "b") (randInt 1 9) | toJson | quote }}`)+
		configMap("app/templates/b.yaml", "a-{{ randAlpha 5 | lower }}", "b"))
	first := run(t, request)
	equal(t, "objects with a random name", len(objects(t, first)), 2)
	equal(t, "second render", run(t, request).Objects, first.Objects)
}

func TestOnlyUsesThatMatterAreReported(t *testing.T) {
	result := run(t, requestFor(t, `-- app/templates/idle.yaml --
{{- $unused := lookup "v1" "Node" "" "" }}
{{- $unused = .Capabilities.APIVersions.Has "idle.example.com/v1" }}
{{- if .Values.off }}{{ lookup "v1" "Pod" "" "" }}{{ end }}
-- app/templates/own.yaml --
{{- $old := lookup "v1" "Secret" .Release.Namespace "own" }}
apiVersion: v1
kind: Secret
metadata: {name: own}
data:
  password: {{ dig "data" "password" (randAlphaNum 8 | b64enc) $old }}
`+configMap("app/templates/a.yaml", "a", `{{ (lookup "v1" "ConfigMap" "kube-system" "facts").data | default dict | len | quote }}
  w: {{ .Capabilities.APIVersions.Has "demo.example.com/v1" | quote }}`)))
	at := func(template string, line int) render.Place {
		return render.Place{Template: template, File: "app/" + template, Line: line}
	}
	equal(t, "lookups", result.Lookups, []render.Use{
		{Subject: "v1/Secret", Namespace: "shop", Name: "own", Own: true, Place: at("templates/own.yaml", 1)},
		{Subject: "v1/ConfigMap", Namespace: "kube-system", Name: "facts", Place: at("templates/a.yaml", 6)},
	})
	equal(t, "tests", result.CapabilityTests, []render.Use{{Subject: "demo.example.com/v1", Place: at("templates/a.yaml", 7)}})
	equal(t, "asked", result.AskedAPIs, []string{"demo.example.com/v1", "idle.example.com/v1"})
	equal(t, "uncertain", []bool{result.Objects[0].UsesLookup, result.Objects[1].UsesLookup}, []bool{true, false})
}

func TestPlaceholders(t *testing.T) {
	values := render.Values{"mode": "xunsetxmode"}
	request := requestFor(t, configMap("app/templates/a.yaml", "a", "{{ int .Values.mode | quote }}")+configMap("app/templates/b.yaml", "b", "b"))
	request.Values = values
	result := run(t, request)
	equal(t, "uncertain", []bool{result.Objects[0].UsesPlaceholder, result.Objects[1].UsesPlaceholder}, []bool{true, false})

	for template, want := range map[string]bool{
		`{{ if ne .Values.mode "fast" }}{{ fail "bad mode" }}{{ end }}`: true,
		`{{ required "set other" .Values.other }}`:                      false,
	} {
		request := requestFor(t, configMap("app/templates/a.yaml", "a", template))
		request.Values = values
		equal(t, template, run(t, request).Failure.UsesPlaceholder, want)
	}
}

func TestLongReleaseName(t *testing.T) {
	release := &helmv2.HelmRelease{Spec: helmv2.HelmReleaseSpec{TargetNamespace: strings.Repeat("n", 30)}}
	release.Name = strings.Repeat("a", 30)
	equal(t, "name", fleet.ReleaseName(release), strings.Repeat("n", 30)+"-aaaaaaaaa-d565fe94a777")
}

func TestFieldLine(t *testing.T) {
	const template = `{{- range list "a" }}
apiVersion: v1
kind: Service
metadata: {name: {{ . }}}
{{- end }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ .Release.Name }}-pod
  labels:
    {{- toYaml (dict "a" "b") | nindent 4 }}
spec:
  containers:
  {{- if .Values.sidecar }}
  - name: sidecar
    image: one
  {{- end }}
  - name: main
    image: two
    ports:
      - containerPort: 1
      - containerPort: 2
`
	result := run(t, requestFor(t, "-- app/templates/a.yaml --\n"+template))
	pod := result.Objects[slices.IndexFunc(result.Objects, func(o render.Object) bool { return strings.Contains(string(o.JSON), "Pod") })]
	var content map[string]any
	if err := json.Unmarshal(pod.JSON, &content); err != nil {
		t.Fatal(err)
	}
	for want, path := range map[int][]any{
		7:  nil,
		11: {"metadata", "labels", "a"},
		20: {"spec", "containers", 0, "image"},
		23: {"spec", "containers", 0, "ports", 1, "containerPort"},
		19: {"spec", "containers", 0, "absent"},
	} {
		equal(t, fmt.Sprint(path), render.FieldLine(template, pod.Line, content, path...), want)
	}
}
