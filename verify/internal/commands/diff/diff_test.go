package diff

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding/findingtest"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

func TestMain(m *testing.M) {
	engine.ServeIfWorker()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type edit func(root string)

func replace(file, old, now string) edit {
	return func(root string) {
		content := string(must(os.ReadFile(filepath.Join(root, file))))
		if !strings.Contains(content, old) {
			panic(file + " does not hold " + old)
		}
		write(file, strings.Replace(content, old, now, 1))(root)
	}
}

func write(file, content string) edit {
	return func(root string) {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(root, file)), 0o755))
		must(0, os.WriteFile(filepath.Join(root, file), []byte(content), 0o644))
	}
}

func remove(file string) edit {
	return func(root string) { must(0, os.RemoveAll(filepath.Join(root, file))) }
}

func move(from, to string) edit {
	return func(root string) { must(0, os.Rename(filepath.Join(root, from), filepath.Join(root, to))) }
}

func copyDir(from, to string) edit {
	return func(root string) { must(0, os.CopyFS(filepath.Join(root, to), os.DirFS(filepath.Join(root, from)))) }
}

func annotate(file, name, annotation string) edit {
	return replace(file, "  name: "+name+"\n", "  name: "+name+"\n  annotations: {"+annotation+"}\n")
}

// scenario is a change to testdata/repo.txtar. A want is "severity rule object" for a finding, or
// "action object" for a change. Findings must match exactly, and changes too unless none is given.
type scenario struct {
	base, head        []edit
	allowDelete       []string
	findings, changes []string
	// mentions are parts of the text report.
	mentions []string
}

func (s scenario) run(t *testing.T) *Result {
	t.Helper()
	root := resolvetest.Repo(t, string(must(os.ReadFile("testdata/repo.txtar"))))
	for _, apply := range s.base {
		apply(root)
	}
	for _, args := range []string{"init -q", "add -A", "-c user.name=test -c user.email=test@example.com -c commit.gpgSign=false commit -qm base"} {
		must(exec.CommandContext(t.Context(), "git", append([]string{"-C", root}, strings.Fields(args)...)...).Output())
	}
	for _, apply := range s.head {
		apply(root)
	}
	head := must(engine.New(engine.Options{Root: root, NoCache: true, CacheDir: t.TempDir(), Jobs: 1, KeepReads: true}))
	defer head.Close()
	result, err := Run(t.Context(), head, Options{Base: must(revision.Find(t.Context(), root, "HEAD", false)), AllowDelete: s.allowDelete})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func printed(result *Result, format string) string {
	var out strings.Builder
	must(0, result.Write(&out, format, report.Options{Verbose: true}))
	return out.String()
}

const (
	apps, infra, release = "clusters/prod/apps.yaml", "clusters/prod/infra.yaml", "apps/release.yaml"
	uploads, store       = "PersistentVolumeClaim/shop/uploads", "HelmRelease/shop/store"
	gate                 = `  healthCheckExprs: [{apiVersion: example.com/v1, kind: Widget, current: "has(status.ready) && status.ready"}]` + "\n"
)

var (
	noPruning = replace(apps, "prune: true", "prune: false")
	renamed   = replace(apps, "name: apps,", "name: shop,")
	forced    = replace(apps, "prune: true", "prune: true\n  force: true")
	newImage  = replace("apps/job.yaml", "migrate:1", "migrate:2")
)

var scenarios = map[string]scenario{
	"nothing": {changes: []string{}, mentions: []string{"No object changes in 1 cluster"}},
	"harmless, and shown once for two clusters": {
		base:     []edit{copyDir("clusters/prod", "clusters/staging")},
		head:     []edit{replace("infra/settings.yaml", ": red", ": blue"), replace(release, "size: 2", "size: 3"), replace("apps/claim.yaml", "2Gi", "3Gi"), remove("apps/job.yaml")},
		changes:  []string{"deleted Job/shop/migrate", "changed Widget/shop/store", "changed " + store, "changed " + uploads, "changed ConfigMap/shop/shared"},
		mentions: []string{"In prod, staging", "- data.colour: red", "+ data.colour: blue", "+ spec.size: 3"},
	},
	"one cluster of two": {
		base:    []edit{copyDir("clusters/prod", "clusters/staging"), replace("infra/settings.yaml", " data:", " dta:")},
		head:    []edit{replace("clusters/staging/apps.yaml", "10m", "20m")},
		changes: []string{"changed Kustomization/flux-system/apps"}, mentions: []string{"In staging\n", "in 1 of 2 clusters"},
	},
	"old findings stay out, though they move": {
		base:     []edit{replace("apps/job.yaml", "restartPolicy: Never", "restartPolicy: Never\n      hostnames: [a]")},
		head:     []edit{replace("apps/job.yaml", "apiVersion", "# moved\napiVersion"), move("apps/job.yaml", "apps/moved.yaml"), replace("infra/settings.yaml", " data:", " dta:")},
		findings: []string{"warning dropped-field ConfigMap/shop/shared"},
	},
	"a broken build deletes nothing": {
		head: []edit{write("apps/job.yaml", "a: [")}, changes: []string{}, findings: []string{"error yaml-invalid Kustomization/flux-system/apps"},
		mentions: []string{"what changes in it is unknown"},
	},
	"a mended build creates nothing": {
		base: []edit{write("apps/bad.yaml", "a: [")}, head: []edit{remove("apps/bad.yaml")}, changes: []string{}, mentions: []string{"fails to build in the base"},
	},
	"the first cluster": {
		base: []edit{move("clusters", ".later"), move("apps", ".apps"), move("infra", ".infra")},
		head: []edit{move(".later", "clusters"), move(".apps", "apps"), move(".infra", "infra")}, mentions: []string{"created Namespace//shop", "+ spec:"},
	},
	"a removed cluster": {
		base: []edit{copyDir("clusters/prod", "clusters/staging")}, head: []edit{remove("clusters/staging")},
		findings: []string{"warning cluster-removed Cluster//staging"}, changes: []string{},
	},

	"a pruned claim":  {head: []edit{remove("apps/claim.yaml")}, findings: []string{"error prune-deletes-data " + uploads}, mentions: []string{"apps/claim.yaml:1"}},
	"pruning off":     {base: []edit{noPruning}, head: []edit{remove("apps/claim.yaml")}, changes: []string{"orphaned " + uploads}},
	"pruning off now": {head: []edit{noPruning, remove("apps/claim.yaml")}, findings: []string{"warning prune-deletes-data " + uploads}},
	"a kept claim": {
		base: []edit{annotate("apps/claim.yaml", "uploads", "kustomize.toolkit.fluxcd.io/prune: disabled")},
		head: []edit{remove("apps/claim.yaml")}, changes: []string{"orphaned " + uploads},
	},
	"acknowledged by flag": {head: []edit{remove("apps/claim.yaml")}, allowDelete: []string{"*/shop/uploads"}, changes: []string{"deleted " + uploads}},
	"acknowledged in the base": {
		base: []edit{annotate("apps/claim.yaml", "uploads", "ignore.fluxgate/prune-deletes-data: moved to a bucket")},
		head: []edit{remove("apps/claim.yaml")}, changes: []string{"deleted " + uploads},
	},
	"a removed release": {
		head: []edit{remove(release)}, findings: []string{"error prune-deletes-data " + store},
		mentions: []string{"Helm uninstalls the release; that deletes PersistentVolumeClaim/shop/store and 2 other objects"},
	},
	"a claim leaves the chart": {
		head: []edit{replace(release, "claim: true", "claim: false")}, findings: []string{"error prune-deletes-data PersistentVolumeClaim/shop/store"},
	},
	"a kept claim leaves the chart": {
		base: []edit{annotate("chart/templates/objects.yaml", "store", "helm.sh/resource-policy: keep")},
		head: []edit{replace(release, "claim: true", "claim: false")}, changes: []string{"orphaned PersistentVolumeClaim/shop/store", "changed " + store},
	},
	"a renamed Kustomization": {
		head: []edit{renamed}, findings: []string{"error prune-deletes-data Kustomization/flux-system/apps"},
		mentions: []string{"Kustomization/flux-system/shop takes its place", uploads + ", PersistentVolumeClaim/shop/store and 7 other", "recreated Widget/shop/store"},
	},
	"more losses than a message names": {
		base: []edit{func(root string) {
			for i := range 6 {
				write(fmt.Sprintf("apps/ns%d.yaml", i), fmt.Sprintf("{apiVersion: v1, kind: Namespace, metadata: {name: ns%d}}", i))(root)
			}
		}},
		head: []edit{remove(apps)}, findings: []string{"error prune-deletes-data Kustomization/flux-system/apps"},
		mentions: []string{"that deletes Namespace/ns0, ", "also deleted: Namespace/ns5, " + uploads},
	},
	"a renamed Kustomization that orphans": {
		base: []edit{replace(apps, "prune: true", "prune: true\n  deletionPolicy: Orphan")}, head: []edit{renamed}, mentions: []string{"moves from Kustomization/flux-system/apps"},
	},
	"a renamed Kustomization that deletes without pruning": {
		base: []edit{replace(apps, "prune: true", "prune: false\n  deletionPolicy: Delete")}, head: []edit{renamed},
		findings: []string{"error prune-deletes-data Kustomization/flux-system/apps"},
	},
	"a moved namespace": {
		head: []edit{move("infra/namespace.yaml", "apps/namespace.yaml"), remove("infra/settings.yaml")}, findings: []string{"error prune-deletes-data Namespace//shop"},
		mentions: []string{"moves from Kustomization/flux-system/infra to Kustomization/flux-system/apps"},
	},
	"a moved ConfigMap":      {head: []edit{move("infra/settings.yaml", "apps/settings.yaml")}, findings: []string{"warning prune-recreates ConfigMap/shop/shared"}},
	"a move to a dependency": {head: []edit{move("apps/claim.yaml", "infra/claim.yaml")}, changes: []string{"changed " + uploads}},

	"an immutable template": {head: []edit{newImage}, findings: []string{"error immutable-field Job/shop/migrate"}, mentions: []string{"containers[migrate].image: migrate:2"}},
	"an immutable template under force": {
		base: []edit{forced}, head: []edit{newImage}, findings: []string{"note force-recreates Job/shop/migrate"}, changes: []string{"recreated Job/shop/migrate"},
	},
	"a claim under force": {base: []edit{forced}, head: []edit{replace("apps/claim.yaml", "fast", "slow")}, findings: []string{"error force-recreates " + uploads}},
	"a shrinking claim":   {head: []edit{replace("apps/claim.yaml", "2Gi", "1Gi")}, findings: []string{"error immutable-field " + uploads}, mentions: []string{"A rename deletes the data"}},
	"a Service's class":   {head: []edit{replace("apps/service.yaml", "com/a", "com/b")}, findings: []string{"error immutable-field Service/shop/web"}},
	"a transition rule": {
		head: []edit{replace(release, "size: 2", "size: 1")}, findings: []string{"error immutable-field Widget/shop/store"}, mentions: []string{"a widget cannot shrink"},
	},
	"a CRD's scope": {
		base: []edit{remove(release)}, head: []edit{replace("infra/crd.yaml", "Namespaced", "Cluster")},
		findings: []string{"error immutable-field CustomResourceDefinition//widgets.example.com"}, mentions: []string{"to replace a CRD deletes"},
	},

	"a new release name": {
		head: []edit{replace(release, "  interval", "  releaseName: other\n  interval")}, findings: []string{"error release-reinstalled " + store},
		mentions: []string{"from store to other", "PersistentVolumeClaim/shop/store and 2 other objects", "apps/release.yaml:5"},
	},
	"the same release name spelt out": {head: []edit{replace(release, "  interval", "  releaseName: store\n  interval")}, changes: []string{"changed " + store}},
	"a new storage namespace":         {head: []edit{replace(release, "  interval", "  storageNamespace: flux-system\n  interval")}, findings: []string{"error release-reinstalled " + store}},
	"a new chart name":                {head: []edit{replace("chart/Chart.yaml", "store", "other")}, findings: []string{"error release-reinstalled " + store}},
	"a new chart name in place": {head: []edit{
		replace("chart/Chart.yaml", "store\nversion: 1.0.0", "other\nversion: 2.0.0"), replace(release, "upgrade: {", "upgrade: {chartNameChangeStrategy: InPlaceUpdate, "),
	}},
	"a chart edited without a version": {
		head: []edit{replace("chart/templates/objects.yaml", "1Gi", "2Gi")}, findings: []string{"warning chart-not-deployed " + store}, mentions: []string{"chart/Chart.yaml:3"},
	},
	"new values for a chart edited without a version": {
		head:     []edit{replace("chart/templates/objects.yaml", "1Gi", "2Gi"), replace(release, "size: 2", "size: 1")},
		findings: []string{"error immutable-field Widget/shop/store", "warning chart-not-deployed " + store}, mentions: []string{"what comes from the chart's edits waits"},
	},
	"a chart edited with a version": {
		head:    []edit{replace("chart/templates/objects.yaml", "1Gi", "2Gi"), replace("chart/Chart.yaml", "1.0.0", "1.0.1")},
		changes: []string{"changed PersistentVolumeClaim/shop/store"},
	},
	"a chart that follows revisions": {
		base: []edit{replace(release, "chart: ./chart,", "chart: ./chart, reconcileStrategy: Revision,")}, head: []edit{replace("chart/templates/objects.yaml", "1Gi", "2Gi")},
	},

	"a lost gate": {head: []edit{replace(release, gate, "")}, findings: []string{"warning gate-lost " + store, "note ungated-resource " + store}},
	"a new gate": {
		base: []edit{replace(release, gate, "")}, head: []edit{replace(release, "  values", gate+"  values")},
		findings: []string{"note gate-not-yet-run " + store}, mentions: []string{"flux reconcile helmrelease store --namespace shop --force"},
	},
	"a new gate with an upgrade": {base: []edit{replace(release, gate, "")}, head: []edit{replace(release, "  values: {size: 2", gate+"  values: {size: 3")}},
	"a lost strategy": {
		base: []edit{replace(release, gate, "")},
		head: []edit{replace(release, "  install: {strategy: {name: RetryOnFailure}}\n  upgrade: {strategy: {name: RetryOnFailure}}\n", "")}, findings: []string{"warning retry-lost " + store},
	},
	"a lost dependency": {
		base:     []edit{move("infra/namespace.yaml", "apps/namespace.yaml"), move("infra/crd.yaml", "apps/crd.yaml"), replace("infra/settings.yaml", "shop", "default")},
		head:     []edit{replace(apps, "  dependsOn: [{name: infra}]\n", "")},
		findings: []string{"warning dependency-lost Kustomization/flux-system/apps"},
	},
	"a dependency that another implies": {head: []edit{
		write("middle/a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}"), replace(apps, "name: infra", "name: middle"),
		write("clusters/prod/middle.yaml", `{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: middle, namespace: flux-system},
  spec: {interval: 10m, prune: true, path: ./middle, sourceRef: {kind: GitRepository, name: flux-system}, dependsOn: [{name: infra}]}}`),
	}},
}

func TestScenarios(t *testing.T) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := s.run(t)
			var findings, changes []string
			findingtest.CheckStyle(t, result.Findings, result.Unchecked)
			for _, found := range result.Findings {
				// The repo has no Alert, which is beside the point of any change.
				if found.Rule != ruleid.FailureUnheard {
					findings = append(findings, fmt.Sprint(found.Severity, " ", found.Rule, " ", found.Object))
				}
			}
			for _, change := range result.Changes {
				changes = append(changes, fmt.Sprint(change.Action, " ", change.Object))
			}
			text := printed(result, "text")
			missing := slices.IndexFunc(s.mentions, func(part string) bool { return !strings.Contains(text, part) })
			if !slices.Equal(findings, s.findings) || s.changes != nil && !slices.Equal(changes, s.changes) || missing >= 0 {
				t.Errorf("want findings %q, changes %q and the words %q in:\n%s", s.findings, s.changes, s.mentions[max(missing, 0):], text)
			}
		})
	}
}

func TestNewObjectShowsItsContentFirst(t *testing.T) {
	result := scenario{
		base: []edit{annotate("chart/templates/objects.yaml", "store", "team: shop"), replace(release, "claim: true", "claim: false")},
		head: []edit{replace(release, "claim: false", "claim: true")},
	}.run(t)
	var paths []string
	for _, field := range result.Changes[len(result.Changes)-1].Fields {
		paths = append(paths, field.Path)
	}
	if want := []string{"spec", "metadata.annotations.team"}; !slices.Equal(paths, want) {
		t.Errorf("got %q, want %q", paths, want)
	}
}

func TestSecretsChangeUnseen(t *testing.T) {
	result := scenario{head: []edit{
		replace("apps/secrets.yaml", "old-s3cr3t", "new-s3cr3t"), replace("apps/secrets.yaml", "b2xk", "bmV3"),
		replace("infra/settings.yaml", ": red", ": 'mysql://app:new-s3cr3t-value@db'"), replace(release, "size: 2", "size: 2, adminPassword: inline-s3cr3t"),
	}}.run(t)
	for _, format := range report.Formats {
		if text := printed(result, format); strings.Contains(text, "s3cr3t") {
			t.Errorf("%s shows a secret:\n%s", format, text)
		}
	}
	text := printed(result, "text")
	for _, want := range []string{"+ stringData.password: (redacted)", "its encrypted content changes", "+ spec.values.adminPassword: (redacted)"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func TestMarkdownFitsOneComment(t *testing.T) {
	for _, objects := range []int{0, 3, 300, 5000} {
		result := &Result{Report: &report.Report{Summary: report.Summary{Clusters: 40}}}
		for i := range objects {
			result.Changes = append(result.Changes, Change{
				Action: Changed, Object: fmt.Sprintf("ConfigMap/a/b%d", i), Clusters: []string{fmt.Sprint("c", i/100)},
				Fields: []Field{{Path: "data.a", Lines: slices.Repeat([]string{"+ ``` </details> " + strings.Repeat("é", 30)}, 20)}},
			})
		}
		text := printed(result, "markdown")
		shortened := strings.Contains(text, "did not fit")
		if len(text) > report.CommentLimit || shortened != (objects > 3) || strings.Count(text, "\n</details>") != strings.Count(text, "<details>") {
			t.Errorf("%d objects: %d bytes, shortened: %t", objects, len(text), shortened)
		}
		if last := fmt.Sprintf("ConfigMap/a/b%d", cmp.Or(objects, 1)-1); objects > 0 && objects <= 300 && !strings.Contains(text, last) {
			t.Errorf("%d objects: fields crowd out the name of %s", objects, last)
		}
	}
}
