package rules

import (
	"strings"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
)

func resourceSet(name, spec string) repo.Part {
	return repo.Object("fluxcd.controlplane.io/v1", "ResourceSet", "flux-system/"+name, "spec: { "+spec+" }")
}

func TestResourceSetOrder(t *testing.T) {
	ks, release := repo.Kustomization, repo.Release
	const (
		widget   = "{apiVersion: demo.example.com/v1, kind: Widget, metadata: {name: w, namespace: default}, spec: {} }"
		layer    = "apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization"
		operator = "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: operator, namespace: default}, spec: {interval: 1h, " +
			"chart: {spec: {chart: ./charts/default/operator, reconcileStrategy: Revision, sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system} } } } }"
	)
	on := func(entry string) repo.Part { return resourceSet("set", "dependsOn: [{ "+entry+" }], resources: []") }
	crds, chart := ks("crds", "", repo.WidgetCRD("")), release("operator", "", repo.WidgetCRD("")).FilesOnly()
	runScenarios(t,
		given("a dependency", ks("infra", ""), on(layer+", name: infra, namespace: flux-system, ready: true")),
		given("the root", on(layer+", name: flux-system, namespace: flux-system")),
		given("a slip", ks("infra", ""), on(layer+", name: infro, namespace: flux-system")).finds("error dependency-missing|`name: infra`"),
		given("no namespace", ks("infra", ""), on(layer+", name: infra")).finds("error dependency-missing|supplies none"),
		given("from another source", repo.Foreign("other", ""), on(layer+", name: infra, namespace: flux-system")),
		given("made outside Flux", on("apiVersion: v1, kind: Secret, name: token, namespace: flux-system")),

		given("a CRD that nothing orders", crds, resourceSet("set", "resources: ["+widget+"]")).finds("warning crd-not-ordered"),
		given("a CRD that it depends on", crds, resourceSet("set",
			"resources: ["+widget+"], dependsOn: [{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: widgets.demo.example.com}]")),
		given("an operator beside its resource", chart, resourceSet("set", "resources: ["+operator+", "+widget+"]")).finds("error start-deadlock"),
		given("an operator in an earlier step", chart, resourceSet("set", "steps: [{name: a, resources: ["+operator+"]}, {name: b, resources: ["+widget+"]}]")),
		given("an operator in a later step", chart, resourceSet("set", "steps: [{name: a, resources: ["+widget+"]}, {name: b, resources: ["+operator+"]}]")).
			finds("error start-deadlock"),
	)
}

func TestAResourceSetsReadyExpr(t *testing.T) {
	for entry, want := range map[string]string{
		"ready: true, readyExpr: status.ok": "", "ready: true, readyExpr: 'status.'": "readyExpr ", "readyExpr: status.ok": "readyExpr is not evaluated",
	} {
		set := resourceSet("set", "dependsOn: [{apiVersion: v1, kind: Secret, name: a, namespace: default, "+entry+"}]")
		got := readyExprInvalid.Check(&Pass{Cluster: repo.Cluster(t, set)})
		if len(got) != min(1, len(want)) || want != "" && !strings.HasPrefix(got[0].Message, want) {
			t.Errorf("%s gives %+v", entry, got)
		}
	}
}

func TestVariablesThatNeverArrive(t *testing.T) {
	ks := repo.Kustomization
	vars, user := repo.Object("v1", "ConfigMap", "flux-system/vars", "data: {A: b}"), repo.Object("v1", "ConfigMap", "default/user", "data: {a: '${A}'}")
	const (
		required = "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}"
		optional = "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars, optional: true}]"
	)
	runScenarios(t,
		given("from the parent", vars, ks("apps", required, user)),
		given("from a sibling", ks("vars", "", vars), ks("apps", required, user)),
		given("from itself", ks("apps", required, vars, user)).finds("error values-deadlock|this Kustomization itself"),
		given("from a child", ks("apps", required, ks("child", "", vars))).finds("error values-deadlock|flux-system/child"),
		given("from a dependant", ks("apps", required, user), ks("later", after("apps"), vars)).finds("error values-deadlock|flux-system/later"),
		given("a Secret may be applied by hand", ks("apps", "postBuild: {substituteFrom: [{kind: Secret, name: vars}]}", repo.Object("v1", "Secret", "flux-system/vars", ""))).
			finds("warning values-deadlock"),
	)
	// With no other variable the first build substitutes nothing, and succeeds.
	for spec, want := range map[string]int{optional + "}": 0, optional + ", substitute: {B: c} }": 1} {
		if got := repo.Cluster(t, ks("apps", spec, vars, user)).Problems; len(got) != want || want > 0 && got[0].Rule != valuesDeadlock.ID {
			t.Errorf("%s gives %+v", spec, got)
		}
	}
}
