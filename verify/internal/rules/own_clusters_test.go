package rules

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/fluxcd/pkg/apis/meta"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/readiness"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Taking a label off one of our own releases must show, unless something else gives the same guarantee.
func TestEveryLabelInProductionIsMissed(t *testing.T) {
	known, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	root, _ := filepath.Abs("../../..")
	root, _ = filepath.EvalSymlinks(root)
	found, err := discover.Find(root, []discover.Entry{{Path: "clusters/production"}})
	if err != nil {
		t.Fatal(err)
	}
	cluster, _, err := resolve.New(resolve.Options{Root: root, Scratch: resolvetest.Repo(t, ""), Catalogue: known}).Resolve(t.Context(), found.Clusters[0])
	if err != nil {
		t.Fatal(err)
	}
	if findings := startFindings(&Pass{Cluster: cluster, Catalogue: known}); len(findings) > 0 {
		t.Fatalf("production starts with findings: %#v", findings)
	}
	missed := 0
	for _, applier := range cluster.Appliers {
		// What a chart that is not pulled renders cannot be missed.
		if applier.Release == nil || applier.State != fleet.Resolved {
			continue
		}
		release, manifest := applier.Release, applier.Object.Unstructured
		for _, label := range slices.Sorted(maps.Keys(release.Labels)) {
			applier.Release, applier.Object.Unstructured = release.DeepCopy(), manifest.DeepCopy()
			if takeOffLabel(&Pass{Cluster: cluster, Catalogue: known}, applier, label) {
				missed++
				if !slices.ContainsFunc(startFindings(&Pass{Cluster: cluster, Catalogue: known}), func(f finding.Finding) bool { return f.Severity != finding.Note }) {
					t.Errorf("%s: nothing misses %s", applier.ID(), label)
				}
			}
			applier.Release, applier.Object.Unstructured = release, manifest
		}
	}
	if missed < 20 {
		t.Errorf("only %d labels were tried", missed)
	}
}

// takeOffLabel undoes a label and its component's edit, and reports whether a guarantee went with them.
func takeOffLabel(pass *Pass, applier *fleet.Applier, label string) bool {
	spec := &applier.Release.Spec
	delete(applier.Release.Labels, label)
	applier.Object.SetLabels(applier.Release.Labels)
	if name, isNeed := strings.CutPrefix(label, needsLabelStart); isNeed {
		i := slices.IndexFunc(spec.DependsOn, func(entry meta.DependencyReference) bool { return entry.Name == name })
		provider := startGraph(pass).Dependencies(applier)[i].Target
		spec.DependsOn = slices.Delete(spec.DependsOn, i, i+1)
		return !order.New(pass.Cluster).Before(order.Ready.At(provider), order.Started.At(applier))
	}
	i := slices.IndexFunc(pass.Catalogue.Entries, func(entry *catalogue.Entry) bool { return entry.Label == label })
	if i < 0 {
		return false
	}
	kind := pass.Catalogue.Entries[i].Contract.Resource.GroupKind()
	spec.HealthCheckExprs = slices.DeleteFunc(spec.HealthCheckExprs, func(gate kustomize.CustomHealthCheck) bool { return fleet.GateKind(gate) == kind })
	return !slices.ContainsFunc(customResources(pass), func(resource readiness.Resource) bool {
		return resource.Applier == applier && resource.GroupKind == kind && resource.Coverage == readiness.Gated
	})
}
