package repotest

import (
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

const generatedHeader = `# Generated from the components that the test TestUmbrellaPolicyHasNotDrifted lists. Do not edit.
# Refresh with: go test ./verify/internal/repotest -update
`

// childAsBuilt is the umbrella's child as it would be if components could reach it.
func childAsBuilt(t *testing.T) manifests {
	t.Helper()
	child := release("child", "gate.fluxgate/cnpg-cluster: enabled, gate.fluxgate/grafana-grafana: enabled", "")
	return buildWith(t, child, "timing/production", "keep-data", "drift-detection", "gates/cnpg", "gates/grafana")
}

func TestUmbrellaPolicyHasNotDrifted(t *testing.T) {
	spec, _, err := unstructured.NestedMap(childAsBuilt(t).objects()[0].Object, "spec")
	check(t, err)
	delete(spec, "chartRef")
	file := filepath.Join(root, "overlays", "charts", "tenant", "child-policy.yaml")
	compareWithFile(t, file, slices.Concat([]byte(generatedHeader), must(yaml.Marshal(spec))))
}

func TestUmbrellaOutwaitsItsGatedChild(t *testing.T) {
	parent := releasesOf(t, buildCluster(t, "production"))["tenant"]
	child := only[helmv2.HelmRelease](t, renderRelease(t, parent), helmv2.HelmReleaseKind)

	wantRetryOnFailure(t, child)
	if want := releasesOf(t, childAsBuilt(t))["child"].Spec.HealthCheckExprs; !reflect.DeepEqual(child.Spec.HealthCheckExprs, want) {
		t.Errorf("the child's gates are %+v, want %+v", child.Spec.HealthCheckExprs, want)
	}

	hooks := ofKind[batchv1.Job](t, renderRelease(t, child), "Job")
	if len(hooks) == 0 {
		t.Fatal("the child has no rollout gate")
	}
	// Helm gives the wait and each hook the whole timeout.
	childWaits := waitsOf(child)
	longest := slices.Max(childWaits[:]) * time.Duration(1+len(hooks))
	for _, wait := range waitsOf(parent) {
		if wait <= longest {
			t.Errorf("the parent gives up after %v, and the child may take %v", wait, longest)
		}
	}
}
