package rules

import (
	"fmt"
	"strings"
	"testing"
)

func conditionGate(apiVersion, condition string) string {
	return exprs(fmt.Sprintf(`{apiVersion: %s, kind: Cluster, current: "status.?conditions.orValue([]).exists(c, c.type == '%s' && c.status == 'True')"}`,
		apiVersion, condition))
}

// placesOf returns the severity and position of each finding of one rule.
func placesOf(t *testing.T, rule string, c gatedCase) (places []string) {
	t.Helper()
	pass, _ := c.run(t)
	for _, found := range Run(pass) {
		if found.Rule == rule {
			places = append(places, fmt.Sprint(found.Severity, " ", found.Position))
		}
	}
	return places
}

func TestWaitNeedsDependant(t *testing.T) {
	const capi, repo = "cluster.x-k8s.io/v1beta2", `
-- apps/cluster.yaml --
{apiVersion: cluster.x-k8s.io/v1beta2, %s}
-- clusters/test/network.yaml --
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: network, namespace: flux-system}
spec:
  dependsOn: [{name: %s}]
  interval: 5m
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./network
-- network/release.yaml --
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: net, namespace: flux-system}
spec:
  interval: 5m
  kubeConfig: {secretRef: {name: %s}}
  chart: {spec: {chart: %s, sourceRef: {kind: HelmRepository, name: charts}}}
`
	const cluster = "kind: Cluster, metadata: {name: far, namespace: flux-system}"
	for name, c := range map[string]struct{ wait, condition, after, secret, chart, want string }{
		"through a parent":     {"true", "Available", "apps", "far-kubeconfig", "cilium", "[warning clusters/test/network.yaml:5]"},
		"an earlier condition": {"true", "ControlPlaneInitialized", "apps", "far-kubeconfig", "cilium", "[]"},
		"no wait":              {"false", "Available", "apps", "far-kubeconfig", "cilium", "[]"},
		"no dependency":        {"true", "Available", "other", "far-kubeconfig", "cilium", "[]"},
		"another cluster":      {"true", "Available", "apps", "near-kubeconfig", "cilium", "[]"},
		"an application":       {"true", "Available", "apps", "far-kubeconfig", "podinfo", "[]"},
	} {
		given := gatedCase{layer: "wait: " + c.wait + "\n  " + conditionGate(capi, c.condition), more: fmt.Sprintf(repo, cluster, c.after, c.secret, c.chart)}
		if got := fmt.Sprint(placesOf(t, waitNeedsDependant.ID, given)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}

	// Its cluster, which may be in another repo, makes the kubeconfig.
	const workers = "kind: MachineDeployment, metadata: {name: workers, namespace: flux-system}, spec: {clusterName: far}"
	layer := "wait: true\n  " + strings.Replace(conditionGate(capi, "Available"), "kind: Cluster", "kind: MachineDeployment", 1)
	for secret, want := range map[string]string{"far-kubeconfig": "[warning clusters/test/network.yaml:5]", "workers-kubeconfig": "[]"} {
		given := gatedCase{layer: layer, more: fmt.Sprintf(repo, workers, "apps", secret, "cilium")}
		if got := fmt.Sprint(placesOf(t, waitNeedsDependant.ID, given)); got != want {
			t.Errorf("a MachineDeployment, through %s: got %s, want %s", secret, got, want)
		}
	}
}

func TestWaitNeedsPerson(t *testing.T) {
	const cnpg, repo = "postgresql.cnpg.io/v1", `
-- apps/db.yaml --
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: db, namespace: flux-system}
spec:
  instances: 2
  primaryUpdateStrategy: %s
`
	const listed = "healthChecks: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: db, namespace: flux-system}]\n  "
	for name, c := range map[string]struct{ layer, strategy, want string }{
		"gated":          {"wait: true\n  " + conditionGate(cnpg, "Ready"), "supervised", "[warning apps/db.yaml:6]"},
		"health-checked": {listed + conditionGate(cnpg, "Ready"), "supervised", "[warning apps/db.yaml:6]"},
		"ungated":        {"wait: true", "supervised", "[note apps/db.yaml:6]"},
		"unsupervised":   {"wait: true\n  " + conditionGate(cnpg, "Ready"), "unsupervised", "[]"},
		"allowed for":    {"wait: true\n  " + conditionGate(cnpg, "ContinuousArchiving"), "supervised", "[]"},
		"no wait":        {conditionGate(cnpg, "Ready"), "supervised", "[]"},
	} {
		if got := fmt.Sprint(placesOf(t, waitNeedsPerson.ID, gatedCase{layer: c.layer, more: fmt.Sprintf(repo, c.strategy)})); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestOnlyAPauseWithoutEndNeedsAPerson(t *testing.T) {
	const repo = `
-- apps/rollout.yaml --
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: web, namespace: flux-system}
spec:
  strategy:
    canary:
      steps:
        - pause: {duration: 1m}
        - pause: %s
`
	layer := "wait: true\n  " + exprs(`{apiVersion: argoproj.io/v1alpha1, kind: Rollout, current: "status.?phase.orValue('') == 'Healthy'"}`)
	for pause, want := range map[string]string{"{}": "[warning apps/rollout.yaml:9]", "{duration: 5m}": "[]"} {
		if got := fmt.Sprint(placesOf(t, waitNeedsPerson.ID, gatedCase{layer: layer, more: fmt.Sprintf(repo, pause)})); got != want {
			t.Errorf("%s: got %s, want %s", pause, got, want)
		}
	}
}

func TestProducedJSONAtATargetPath(t *testing.T) {
	const access = `
-- apps/access.yaml --
{apiVersion: objectstorage.k8s.io/v1alpha1, kind: BucketAccess, metadata: {name: a, namespace: flux-system}, spec: {credentialsSecretName: s3}}
`
	for entry, want := range map[string]int{
		"name: s3, valuesKey: BucketInfo, targetPath: s3":                1,
		"name: s3, valuesKey: BucketInfo, targetPath: s3, literal: true": 0,
		"name: s3, valuesKey: BucketInfo":                                0,
		"name: other, valuesKey: BucketInfo, targetPath: s3":             0,
	} {
		if got := placesOf(t, valuesTargetPath.ID, gatedCase{release: "valuesFrom: [{kind: Secret, " + entry + "}]", more: access}); len(got) != want {
			t.Errorf("%s: got %s", entry, got)
		}
	}
}
