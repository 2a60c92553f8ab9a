package repotest

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

func TestEveryLabelIsMissed(t *testing.T) {
	labelLine := regexp.MustCompile(`(?m)^ +((gate|exempt|needs)\.fluxgate/(\S+)): enabled\n`)
	built := buildCluster(t, "production")
	repo := newCheckout(t, engine.Options{Clusters: []string{"production"}, Static: true})
	for _, file := range must(filepath.Glob(filepath.Join(root, "overlays", "base", "*", "*.yaml"))) {
		content := must(os.ReadFile(file))
		matches := labelLine.FindAllStringSubmatch(string(content), -1)
		if len(matches) == 0 {
			continue
		}
		owner, repo := only[helmv2.HelmRelease](t, manifests(content).objects(), helmv2.HelmReleaseKind), repo
		if _, own := ownChart(owner); !own {
			repo = withOutline(t, owner)
		}
		for _, match := range matches {
			line, label, family, subject := match[0], match[1], match[2], match[3]
			t.Run(owner.Name+" without "+label, func(t *testing.T) {
				repo.edit(t, must(filepath.Rel(root, file)), line, "")
				if subject == "grafana-grafana" {
					// The rollout gate is another path to the same guarantee, so it goes too.
					repo.edit(t, monitoringChart+"/templates/grafana.yaml", `{{ include "rollout-gate.job"`, `{{ $_ := include "rollout-gate.job"`)
				}
				got := repo.verify(t)
				if got.Fails(true, false) {
					return
				}
				if family == "needs" && isImplied(t, built, owner.Name, subject) {
					return
				}
				// Nothing waits to use a route, so there it is a note.
				if subject == "gateway-api-httproute" && slices.ContainsFunc(got.Findings, func(found finding.Finding) bool {
					return found.Rule == ruleid.UngatedResource && path.Base(found.Object) == owner.Name
				}) {
					return
				}
				t.Errorf("the verifier still passes:%s", describe(got.Findings))
			})
		}
	}

	t.Run("volumes without needs.fluxgate/linstor", func(t *testing.T) {
		repo.edit(t, "overlays/linstor-volumes/kustomization.yaml", "needs.fluxgate/linstor", "unrelated")
		if !repo.verify(t).Fails(true, false) {
			t.Error("the verifier still passes")
		}
	})
}

// isImplied reports whether a release would wait for need even without depending on it directly.
func isImplied(t *testing.T, built manifests, name, need string) bool {
	t.Helper()
	releases := releasesOf(t, built)
	spec := &releases[name].Spec
	spec.DependsOn = slices.DeleteFunc(spec.DependsOn, func(reference helmv2.DependencyReference) bool { return reference.Name == need })
	return slices.Contains(startsAfter(t, releases, name), need)
}

// withOutline gives a release its remote chart as an outline: only the objects for which the release has its labels.
func withOutline(t *testing.T, release *helmv2.HelmRelease) checkout {
	t.Helper()
	var chart string
	if release.Spec.ChartRef != nil {
		chart = release.Spec.ChartRef.Name
	} else {
		chart = release.Spec.Chart.Spec.Chart
	}
	dir := t.TempDir()
	check(t, os.CopyFS(dir, fstest.MapFS{
		"Chart.yaml":             {Data: []byte("apiVersion: v2\nversion: 1.0.0\nname: " + chart)},
		"templates/outline.yaml": {Data: must(os.ReadFile(filepath.Join("testdata", "outlines", chart+".yaml")))},
	}))
	repo := newCheckout(t, engine.Options{Clusters: []string{"production"}, Static: true, Charts: map[string]string{chart: dir}})
	if got := repo.verify(t); got.Fails(true, false) {
		t.Fatalf("with the outline of %s, the verifier fails before any label is taken off:%s", chart, describe(got.Findings))
	}
	return repo
}
