// Package ordertest writes a Flux repo from a tree of its Kustomizations and releases, and resolves it.
// Specs are YAML in flow style, without the outer braces.
package ordertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Part is one manifest, with the files that it points at.
type Part struct {
	apiVersion, kind, name string
	metadata, body, files  string
	inCRDsDir              bool
}

// Object is any manifest. Its name is "name" or "namespace/name".
func Object(apiVersion, kind, name, body string) Part {
	return Part{apiVersion: apiVersion, kind: kind, name: name, body: body}
}

// Labelled adds labels.
func (p Part) Labelled(labels string) Part {
	p.metadata += ", labels: { " + labels + " }"
	return p
}

// Annotated adds annotations.
func (p Part) Annotated(annotations string) Part {
	p.metadata += ", annotations: { " + annotations + " }"
	return p
}

// Hook makes the object a Helm hook.
func (p Part) Hook(events string) Part { return p.Annotated(`helm.sh/hook: "` + events + `"`) }

// InCRDsDir puts the object in its chart's crds directory.
func (p Part) InCRDsDir() Part {
	p.inCRDsDir = true
	return p
}

// FilesOnly keeps the files that a part points at, and leaves out its manifest.
func (p Part) FilesOnly() Part { return Part{files: p.files} }

func (p Part) manifest() string {
	if p.kind == "" {
		return ""
	}
	identity := "name: " + p.name
	if namespace, name, found := strings.Cut(p.name, "/"); found {
		identity = "namespace: " + namespace + ", name: " + name
	}
	return fmt.Sprintf("---\napiVersion: %s\nkind: %s\nmetadata: { %s%s }\n%s\n", p.apiVersion, p.kind, identity, p.metadata, p.body)
}

// Namespace is a Namespace manifest.
func Namespace(name string) Part { return Object("v1", "Namespace", name, "") }

// ConfigMap is an object that needs nothing but its namespace.
func ConfigMap(name string) Part { return Object("v1", "ConfigMap", name, "") }

// Widget is an object of a kind with no contract.
func Widget(name string) Part { return Object("demo.example.com/v1", "Widget", name, "spec: {}") }

// WidgetCRD defines Widget, with these properties beside spec.
func WidgetCRD(properties string) Part {
	return Object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.demo.example.com",
		"spec: {group: demo.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, "+
			"schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}, "+properties+"} } } }]}")
}

const ownSource = "sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}"

func inNamespace(name, namespace string) string {
	if strings.Contains(name, "/") {
		return name
	}
	return namespace + "/" + name
}

// Kustomization applies the parts. Its namespace is flux-system unless its name gives one.
func Kustomization(name, spec string, parts ...Part) Part {
	name = inNamespace(name, "flux-system")
	p := Object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name,
		fmt.Sprintf("spec: {interval: 1h, prune: true, path: ./layers/%s, %s, %s }", name, ownSource, spec))
	p.files = file("layers/"+name+"/objects.yaml", parts)
	return p
}

// Foreign is a Kustomization whose source is not at hand.
func Foreign(name, spec string) Part {
	return Object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/"+name,
		"spec: {interval: 1h, prune: true, path: ./, sourceRef: {kind: OCIRepository, name: foreign}, "+spec+" }")
}

// Release has a chart in the repo that renders the parts. Its namespace is default unless its name gives one.
func Release(name, spec string, parts ...Part) Part {
	name = inNamespace(name, "default")
	p := Object("helm.toolkit.fluxcd.io/v2", "HelmRelease", name,
		fmt.Sprintf("spec: {interval: 1h, chart: {spec: {chart: ./charts/%s, reconcileStrategy: Revision, %s } }, %s }", name, ownSource, spec))
	var templates, crds []Part
	for _, part := range parts {
		if part.inCRDsDir {
			crds = append(crds, part)
		} else {
			templates = append(templates, part)
		}
	}
	p.files = fmt.Sprintf("-- charts/%s/Chart.yaml --\napiVersion: v2\nname: local\nversion: 1.0.0\n", name) +
		file("charts/"+name+"/templates/objects.yaml", templates)
	if len(crds) > 0 {
		p.files += file("charts/"+name+"/crds/crds.yaml", crds)
	}
	return p
}

// WithTemplate adds a template of its own to a Release's chart.
func (p Part) WithTemplate(text string) Part {
	p.files += "-- charts/" + p.name + "/templates/extra.yaml --\n" + text + "\n"
	return p
}

// Remote is a release of a chart that is not pulled.
func Remote(name, chart, spec string) Part {
	return Object("helm.toolkit.fluxcd.io/v2", "HelmRelease", inNamespace(name, "default"), fmt.Sprintf(
		"spec: {interval: 1h, chart: {spec: {chart: %s, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts, namespace: flux-system} } }, %s }", chart, spec))
}

func file(path string, parts []Part) string {
	var manifests, files strings.Builder
	for _, part := range parts {
		manifests.WriteString(part.manifest())
		files.WriteString(part.files)
	}
	return "-- " + path + " --\n" + manifests.String() + files.String()
}

// Cluster resolves the cluster whose entry holds the parts. Any fault in them fails the test.
func Cluster(t testing.TB, parts ...Part) *fleet.Cluster {
	t.Helper()
	sources := []Part{
		Object("source.toolkit.fluxcd.io/v1", "GitRepository", "flux-system/flux-system", "spec: {interval: 1m, url: 'https://git.example.invalid/fleet'}"),
		Object("source.toolkit.fluxcd.io/v1", "HelmRepository", "flux-system/charts", "spec: {interval: 1h, url: 'https://charts.example.invalid'}"),
		Object("source.toolkit.fluxcd.io/v1", "OCIRepository", "flux-system/foreign", "spec: {interval: 1h, url: 'oci://oci.example.invalid/foreign'}"),
	}
	cluster := resolvetest.Cluster(t, file("clusters/test/flux.yaml", append(sources, parts...)))
	for _, applier := range cluster.Appliers {
		if applier.State == fleet.Broken {
			t.Fatalf("%s does not build: %#v", applier.ID(), cluster.Problems)
		}
	}
	return cluster
}
