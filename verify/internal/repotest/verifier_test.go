package repotest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// checkout is a copy of the Flux repo that a test may edit, with a verifier kept warm on it.
type checkout struct {
	dir      string
	verifier *engine.Engine
}

func newCheckout(t *testing.T, options engine.Options) checkout {
	t.Helper()
	options.Root, options.CacheDir = t.TempDir(), t.TempDir()
	for _, dir := range []string{"clusters", "components", "overlays"} {
		check(t, os.CopyFS(filepath.Join(options.Root, dir), os.DirFS(filepath.Join(root, dir))))
	}
	verifier, err := engine.New(options)
	check(t, err)
	t.Cleanup(verifier.Close)
	return checkout{dir: options.Root, verifier: verifier}
}

// edit replaces the first occurrence of old until the test ends.
func (c checkout) edit(t *testing.T, file, old, replacement string) {
	t.Helper()
	file = filepath.Join(c.dir, file)
	original := must(os.ReadFile(file))
	if !strings.Contains(string(original), old) {
		t.Fatalf("%s does not hold %q", file, old)
	}
	check(t, os.WriteFile(file, []byte(strings.Replace(string(original), old, replacement, 1)), 0o600))
	t.Cleanup(func() { check(t, os.WriteFile(file, original, 0o600)) })
}

func (c checkout) verify(t *testing.T) *report.Report {
	t.Helper()
	check(t, c.verifier.Reload())
	results, _, err := c.verifier.Verify(t.Context())
	check(t, err)
	return must(results.Report())
}

func describe(findings []finding.Finding) string {
	var text strings.Builder
	for _, found := range findings {
		fmt.Fprintf(&text, "\n%s: %s %s: %s: %s", found.Position, found.Severity, found.Rule, found.Object, found.Message)
	}
	return text.String()
}

func wantClean(t *testing.T, options engine.Options) {
	t.Helper()
	got := newCheckout(t, options).verify(t)
	if len(got.Findings) > 0 {
		t.Errorf("want no finding, not even a note:%s", describe(got.Findings))
	}
	if summary := got.Summary; summary.Clusters != len(clusterNames()) || summary.DryRun == 0 || summary.Fixtures == 0 || summary.Ignored > 0 {
		t.Errorf("the verifier looked at too little: %+v", summary)
	}
}

func TestOurClustersAreClean(t *testing.T) { wantClean(t, engine.Options{}) }

func TestBootstrappedClusterIsClean(t *testing.T) {
	const sync = `
apiVersion: v1
kind: Namespace
metadata: {name: flux-system}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 1m, url: "ssh://git@git.example.com/fleet", ref: {branch: main}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 10m, path: ./clusters/e2e, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
`
	repo := newCheckout(t, engine.Options{Clusters: []string{"e2e"}, Static: true})
	before := repo.verify(t).Summary
	check(t, os.WriteFile(filepath.Join(repo.dir, "clusters", "e2e", "flux-system", "gotk-sync.yaml"), []byte(sync), 0o600))
	if got := repo.verify(t); len(got.Findings) > 0 || got.Summary.Objects != before.Objects+3 {
		t.Errorf("got %d objects, want bootstrap's three beside %d:%s", got.Summary.Objects, before.Objects, describe(got.Findings))
	}
}

func TestSharedCRDsAcceptOurResources(t *testing.T) {
	shared := os.Getenv("FLUXGATE_SHARED")
	if shared == "" {
		t.Skip("FLUXGATE_SHARED is not set")
	}
	wantClean(t, engine.Options{CRDs: []string{filepath.Join(shared, "crds")}})
}

func TestVerifierGoesRed(t *testing.T) {
	const (
		gate   = "components/gates/cnpg/cluster/gate.yaml"
		values = "overlays/e2e/values.yaml"
		// The last release in that file. Its patch comes after the components, so it can undo them.
		postgres = "  namespace: postgres\nspec:\n"
	)
	repo := newCheckout(t, engine.Options{Clusters: []string{"e2e"}})
	for _, fault := range []struct{ name, file, old, replacement, rule string }{
		{"gate with bad syntax", gate, "'Cluster in healthy state'", "'Cluster in healthy state' &&", "gate-invalid"},
		{"gate that never passes", gate, "'Cluster in healthy state'", "'cluster in healthy state'", "gate-unknown-value"},
		{"gate that passes too soon", gate, "'Cluster in healthy state'", "'Cluster in healthy state' || true", "gate-fails-fixture"},
		{"gate that is never run", values, postgres, postgres + "  waitStrategy: {name: legacy}\n", "gate-never-runs"},
		{"gate applied twice", "overlays/e2e/kustomization.yaml", "components:\n", "components:\n  - ../../components/gates/cnpg/cluster\n", "gate-duplicate"},
		{"gate not granted", "overlays/e2e/kustomization.yaml", "  - ../../components/gates/etcd\n", "", "label-without-effect"},
		{"needs undone by a patch", values, postgres, postgres + "  dependsOn: [{name: cert-manager, namespace: cert-manager}]\n", "crd-not-ordered"},
		{"strategy on install only", values, postgres, postgres + "  upgrade: {strategy: null}\n", "retry-one-action"},
		{"strategy that uninstalls", values, postgres, postgres + "  postRenderers: null\n  install: {strategy: null, remediation: {retries: -1}}\n  upgrade: {strategy: null}\n", "uninstall-deletes-data"},
		{"misspelt strategy", values, postgres, postgres + "  install: {strategy: {name: RetryOnFail}}\n", "invalid-object"},
		{"misspelt field", "components/timing/e2e/kustomization.yaml", "maxHistory", "maxHistroy", "unknown-field"},
		{"misspelt field in a chart", "overlays/charts/rollout-gate/templates/_gate.tpl", "backoffLimit", "backofLimit", "unknown-field"},
		{"dependency in the wrong namespace", "components/needs/keda/needs.yaml", "namespace: keda", "namespace: default", "dependency-missing"},
	} {
		t.Run(fault.name, func(t *testing.T) {
			repo.edit(t, fault.file, fault.old, fault.replacement)
			got := repo.verify(t)
			if !got.Fails(true, false) || !slices.ContainsFunc(got.Findings, func(found finding.Finding) bool { return found.Rule == fault.rule }) {
				t.Errorf("want a finding of %s, got:%s", fault.rule, describe(got.Findings))
			}
		})
	}
}
