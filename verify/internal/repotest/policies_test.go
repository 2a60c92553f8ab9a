package repotest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

func TestKeepDataFollowsTheContracts(t *testing.T) {
	groups := []string{"", "apiextensions.k8s.io"}
	kinds := []string{"CustomResourceDefinition", "Namespace", "PersistentVolume", "PersistentVolumeClaim"}
	for _, entry := range must(catalogue.Builtin()).Entries {
		if kind := entry.Contract.Resource.GroupKind(); entry.Contract.DeletionLosesData && kind.Kind != "" {
			groups, kinds = append(groups, kind.Group), append(kinds, kind.Kind)
		}
	}
	file := filepath.Join(root, "components", "keep-data", "keep.yaml")
	content := must(os.ReadFile(file))
	for key, names := range map[string][]string{"group": groups, "kind": kinds} {
		slices.Sort(names)
		content = regexp.MustCompile(key+`: \(.*\)`).ReplaceAllLiteral(content, []byte(key+": ("+strings.Join(slices.Compact(names), "|")+")"))
	}
	compareWithFile(t, file, content)
}

func TestKeepData(t *testing.T) {
	const (
		optOut = "keep.fluxgate/data: disabled"
		own    = "postRenderers: [{kustomize: {images: [{name: a, newTag: b}]}}], "
		others = `---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}
---
{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: data}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: untouched, labels: {` + optOut + `}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: untouched}}
`
	)
	built := split(t, others+release("plain", "", "")+release("own", "", own)+release("untouched", optOut, own), "keep-data")
	for _, object := range built.objects() {
		kept := object.GetAnnotations()["kustomize.toolkit.fluxcd.io/prune"] == "disabled"
		if kept == (object.GetKind() == helmv2.HelmReleaseKind) {
			t.Errorf("%s %s is protected from pruning: %v", object.GetKind(), object.GetName(), kept)
		}
	}
	releases := releasesOf(t, built)
	if got := releases["own"].Spec.PostRenderers; len(got) != 2 || len(got[0].Kustomize.Images) != 1 {
		t.Errorf("the release's own post-renderer is gone: %+v", got)
	}
	var kept []string
	for _, object := range renderChart(t, "overlays/charts/harbor-data", render.ReleaseOf(releases["plain"]), nil) {
		if object.GetAnnotations()["helm.sh/resource-policy"] == "keep" {
			kept = append(kept, object.GetKind())
		}
	}
	if slices.Sort(kept); !slices.Equal(kept, []string{"BucketClaim", "Cluster"}) {
		t.Errorf("an uninstall keeps %v", kept)
	}
}

func TestDriftDetection(t *testing.T) {
	resources := release("app", "", "driftDetection: {ignore: [{paths: [/spec/replicas]}]}, ") +
		release("untouched", "drift.fluxgate/detection: disabled", "") + bystanders("app: any")
	got := releasesOf(t, split(t, resources, "drift-detection"))["app"].GetDriftDetection()
	if got.Mode != helmv2.DriftDetectionEnabled || len(got.Ignore) != 1 {
		t.Errorf("got %+v", got)
	}
}
