package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding/findingtest"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// gatedRepo has one Kustomization and one HelmRelease. Their specs stand at lines 9 and 18.
const gatedRepo = `
-- clusters/test/flux.yaml --
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system, labels: {%s}}
spec:
  interval: 5m
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./apps
  %s
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop, namespace: flux-system, labels: {%s}}
spec:
  interval: 5m
  chart:
    spec: {chart: shop, sourceRef: {kind: HelmRepository, name: charts}}
  %s
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: db, namespace: flux-system, labels: {tier: data}}
spec: {interval: 5m, chart: {spec: {chart: db, sourceRef: {kind: HelmRepository, name: charts}}}}
-- apps/objects.yaml --
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.demo.example.com}
spec:
  group: demo.example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}
---
{apiVersion: demo.example.com/v1, kind: Widget, metadata: {name: one}}
`

type gatedCase struct {
	name                         string
	layerLabels, layer           string
	releaseLabels, release, more string
	fluxMinor                    int
	// want is "severity rule file:line" for each finding of the gate rules. Says is in the first one's message or fix.
	want []string
	says string
}

func (c gatedCase) run(t *testing.T) (*Pass, []finding.Finding) {
	t.Helper()
	root := resolvetest.Repo(t, fmt.Sprintf(gatedRepo, c.layerLabels, c.layer, c.releaseLabels, c.release)+c.more)
	known, problems, err := catalogue.Load(root)
	if err != nil || len(problems) > 0 {
		t.Fatal(err, problems)
	}
	pass := &Pass{Cluster: resolvetest.ClusterWith(t, resolve.Options{Root: root, Catalogue: known, FluxRelease: fleet.FluxRelease{Minor: c.fluxMinor}}), Catalogue: known}
	findings := Run(pass)
	findingtest.CheckStyle(t, findings, pass.Unchecked)
	return pass, finding.Merge(slices.DeleteFunc(findings, func(found finding.Finding) bool {
		return !slices.ContainsFunc(slices.Concat(gateRules, []Rule{gateMatchesNothing, dependencySkipsReady}), func(rule Rule) bool { return rule.ID == found.Rule })
	}))
}

func runGatedCases(t *testing.T, cases []gatedCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, findings := c.run(t)
			var got []string
			for _, found := range findings {
				got = append(got, fmt.Sprintf("%s %s %s", found.Severity, found.Rule, strings.TrimPrefix(found.Position.String(), "clusters/test/")))
			}
			if !slices.Equal(got, c.want) || len(findings) > 0 && !strings.Contains(findings[0].Message+"\n"+findings[0].Fix, c.says) {
				t.Errorf("got %q, want %q saying %q\n%+v", got, c.want, c.says, findings)
			}
		})
	}
}

func exprs(entries ...string) string {
	return "healthCheckExprs: [" + strings.Join(entries, ", ") + "]"
}

const (
	widgetGate   = `{apiVersion: demo.example.com/v1, kind: Widget, current: "metadata.generation > 0"}`
	databaseGate = `{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, current: "status.?phase.orValue('') == 'Cluster in healthy state'"}`
	waitsForAll  = "\n  wait: true"
)

func TestGateRules(t *testing.T) {
	runGatedCases(t, []gatedCase{
		{name: "a gate under wait", layer: exprs(widgetGate) + waitsForAll},
		{name: "a gate under healthChecks", layer: exprs(widgetGate) + "\n  healthChecks: [{apiVersion: demo.example.com/v1, kind: Widget, name: one}]"},
		{name: "a gate for a whole group", layer: exprs(widgetGate, `{apiVersion: demo.example.com/v1, current: "true"}`) + waitsForAll},
		{name: "a gate for a core kind", release: exprs(`{apiVersion: v1, kind: ConfigMap, current: "has(data.ready)"}`)},
		{name: "neither wait nor healthChecks", layer: exprs(widgetGate, databaseGate),
			want: []string{"warning gate-never-runs flux.yaml:9"}, says: "Widget.demo.example.com, Cluster.postgresql.cnpg.io never run"},
		{name: "healthChecks of another kind", layer: exprs(widgetGate) + "\n  healthChecks: [{apiVersion: apps/v1, kind: Deployment, name: one}]",
			want: []string{"warning gate-never-runs flux.yaml:9"}, says: "healthChecks lists no object"},
		{name: "an exemption that never runs is harmless", layer: exprs(`{apiVersion: demo.example.com/v1, kind: Widget, current: "true"}`)},
		{name: "legacy wait", release: exprs(widgetGate) + "\n  waitStrategy: {name: legacy}", want: []string{"warning gate-never-runs flux.yaml:19"}, says: "legacy"},
		{name: "disableWait on one action", release: exprs(widgetGate) + "\n  upgrade: {disableWait: true}",
			want: []string{"warning gate-never-runs flux.yaml:19"}, says: "never runs on upgrade"},
		{name: "a labelled gate that never runs", layerLabels: "gate.fluxgate/cnpg-cluster: enabled", layer: exprs(databaseGate),
			want: []string{"error gate-never-runs flux.yaml:9"}},
		{name: "bad syntax stalls even with waiting off", release: exprs(`{apiVersion: a.example.com/v1, kind: A, current: "status.a =="}`) + "\n  waitStrategy: {name: legacy}",
			want: []string{"error gate-invalid flux.yaml:18"}, says: "column 12"},
		{name: "empty current", release: exprs(`{apiVersion: a.example.com/v1, kind: A, current: ""}`), want: []string{"error gate-invalid flux.yaml:18"}, says: "is empty"},
		{name: "a cel key", release: exprs(`{apiVersion: a.example.com/v1, kind: A, cel: "true"}`), want: []string{"error gate-invalid flux.yaml:18"}, says: "directly under current"},
		{name: "a name key", release: exprs(`{apiVersion: a.example.com/v1, kind: A, name: a, current: "true"}`), want: []string{"error gate-invalid flux.yaml:18"}, says: "every object"},
		{name: "two versions of one kind", layer: exprs(widgetGate, strings.Replace(widgetGate, "/v1", "/v2", 1)) + waitsForAll,
			want: []string{"error gate-duplicate flux.yaml:9"}, says: "duplicate"},
		{name: "a duplicate before Flux 2.8", fluxMinor: 7, layer: exprs(widgetGate, widgetGate) + waitsForAll, want: []string{"warning gate-duplicate flux.yaml:9"}},
		{name: "apiVersion without its version", layer: exprs(strings.Replace(widgetGate, "/v1", "", 1)) + waitsForAll,
			want: []string{"warning health-kind-not-served flux.yaml:9"}, says: "apiVersion: demo.example.com/v1"},
		{name: "apiVersion without its group", layer: exprs(strings.Replace(widgetGate, "demo.example.com/", "", 1)) + waitsForAll,
			want: []string{"warning health-kind-not-served flux.yaml:9"}, says: "apiVersion: demo.example.com/v1"},
		{name: "a group that captures the core group", layer: exprs(`{apiVersion: demo.example.com, current: "status.ready"}`) + waitsForAll,
			want: []string{"error health-kind-not-served flux.yaml:9"}, says: "every ConfigMap"},
		{name: "a version that is not served", layer: exprs(strings.Replace(widgetGate, "/v1", "/v2", 1)) + waitsForAll,
			want: []string{"note health-kind-not-served flux.yaml:9"}, says: "serves v1"},
		{name: "a misspelt kind under healthChecks", layer: "healthChecks: [{apiVersion: demo.example.com/v1, kind: Widgets, name: one}]",
			want: []string{"error health-kind-not-served flux.yaml:9"}, says: "kind: Widget`"},
		{name: "the cluster's CRD is used", layer: exprs(`{apiVersion: demo.example.com/v1, kind: Widget, current: "spec.size > 0"}`) + waitsForAll,
			want: []string{"error gate-unknown-field flux.yaml:9"}, says: "spec.size"},
		{name: "a weak gate of the user's own is probed", release: exprs(databaseGate), want: []string{"warning gate-passes-early flux.yaml:18"}, says: "fluxgate explain gates/cnpg/cluster"},
		{name: "a labelled gate is held to the fixtures", releaseLabels: "gate.fluxgate/cnpg-cluster: enabled", release: exprs(databaseGate),
			want: []string{"error gate-fails-fixture flux.yaml:18"}, says: "must be InProgress and is Current"},
	})
}

func TestReadyExprRules(t *testing.T) {
	on := func(expression string) string {
		return fmt.Sprintf("dependsOn: [{name: db, readyExpr: %q}]", expression)
	}
	const ready = "dep.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')"
	runGatedCases(t, []gatedCase{
		{name: "sound", release: on("dep.metadata.labels['tier'] == 'data' && " + ready)},
		{name: "a bare field is not bool", release: on("dep.spec.suspend"), want: []string{"error ready-expr-invalid flux.yaml:18"}, says: "not of type bool"},
		{name: "no variable status", release: on("status.observedGeneration > 0"), want: []string{"error ready-expr-invalid flux.yaml:18"}, says: "undeclared reference"},
		{name: "a misspelt field", release: on(strings.Replace(ready, "conditions", "conditons", 1)), want: []string{"error ready-expr-invalid flux.yaml:18"}, says: "dep.status.conditions."},
		{name: "a status in the wrong case", release: on(strings.Replace(ready, "'True'", "'true'", 1)), want: []string{"error ready-expr-invalid flux.yaml:18"}, says: "only in case"},
		{name: "a status as a boolean", release: on(strings.Replace(ready, "'True'", "true", 1)), want: []string{"error ready-expr-invalid flux.yaml:18"}, says: "never equal"},
		{name: "no status at all", release: on("dep.metadata.labels['tier'] == 'data'"), want: []string{"warning dependency-skips-ready flux.yaml:18"}},
		{name: "only the generation", release: on("dep.status.observedGeneration == dep.metadata.generation"), want: []string{"warning ready-expr-passes-early flux.yaml:18"}},
		{name: "filter and all", release: on("dep.status.conditions.filter(c, c.type == 'Ready').all(c, c.status == 'True')"),
			want: []string{"warning ready-expr-passes-early flux.yaml:18"}, says: "no Ready condition yet"},
	})
}

func TestLabelRules(t *testing.T) {
	const ownComponent = `
-- clusters/test/kustomization.yaml --
resources: [flux.yaml]
patches:
  - target: {name: shop}
    patch: '[{op: add, path: /spec/dependsOn, value: [{name: db}]}]'
`
	invalid, ineffective := []string{"error label-invalid flux.yaml:13"}, []string{"error label-without-effect flux.yaml:13"}
	runGatedCases(t, []gatedCase{
		{name: "a gate that is not listed", releaseLabels: "gate.fluxgate/cnpg-cluster: enabled", want: ineffective, says: "components/gates/cnpg/cluster"},
		{name: "an exemption that is not listed", releaseLabels: "exempt.fluxgate/cdi-datavolume: enabled", want: ineffective, says: "DataVolume"},
		{name: "needs that is not listed", releaseLabels: "needs.fluxgate/keda: enabled", release: "dependsOn: [{name: db}]", want: ineffective, says: "components/needs/keda"},
		{name: "needs that is granted", releaseLabels: "needs.fluxgate/keda: enabled", release: "dependsOn: [{name: keda}]"},
		{name: "needs granted by the user's own patch", releaseLabels: "needs.fluxgate/database: enabled", more: ownComponent},
		{name: "needs on a Kustomization", layerLabels: "needs.fluxgate/keda: enabled", want: []string{"error label-without-effect flux.yaml:3"}, says: "to a HelmRelease"},
		{name: "misspelt name", releaseLabels: "gate.fluxgate/cnpg-clustr: enabled", want: invalid, says: "gate.fluxgate/cnpg-cluster."},
		{name: "misspelt prefix", releaseLabels: "gates.fluxgate/cnpg-cluster: enabled", want: invalid, says: "gate.fluxgate/cnpg-cluster."},
		{name: "misspelt domain", releaseLabels: "gate.fluxgat/cnpg-cluster: enabled", want: invalid, says: "gate.fluxgate/cnpg-cluster."},
		{name: "a gate that is an exemption", releaseLabels: "gate.fluxgate/cdi-datavolume: enabled", want: invalid, says: "exempt.fluxgate/cdi-datavolume."},
		{name: "wrong value", releaseLabels: `gate.fluxgate/cnpg-cluster: "true"`, want: invalid, says: `only "enabled"`},
		{name: "turned off", releaseLabels: "gate.fluxgate/cnpg-cluster: disabled, retry.fluxgate/on-failure: disabled"},
		{name: "wrong value to opt out", releaseLabels: `retry.fluxgate/on-failure: "false"`, want: invalid, says: "disabled"},
		{name: "someone else's label", releaseLabels: "gate.example.com/cnpg-cluster: enabled"},
		{name: "on the object itself", more: "-- apps/map.yaml --\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: a, labels: {gate.fluxgate/cnpg-cluster: enabled}}}\n",
			want: []string{"error label-invalid apps/map.yaml:1"}, says: "does nothing on a ConfigMap"},
	})
}

func TestGatesAreCountedAndWhatIsNotJudgedIsListed(t *testing.T) {
	pass, findings := gatedCase{release: exprs(databaseGate,
		`{apiVersion: a.example.com/v1, kind: A, current: "status.?ready.orValue(false)"}`,
		`{apiVersion: a.example.com/v1, kind: B, current: "status.phase == '`+fleet.PlaceholderPrefix+`'"}`,
		`{apiVersion: a.example.com/v1, kind: C, current: "true`+strings.Repeat(" && true", 3000)+`"}`,
	)}.run(t)
	fixtures, _ := pass.Catalogue.ForLabel("gate.fluxgate/cnpg-cluster").Fixtures()
	if pass.Tally.Gates != 2 || pass.Tally.Fixtures != len(fixtures.Samples) || len(findings) != 1 || findings[0].Rule != ruleid.GatePassesEarly {
		t.Errorf("tally %+v, findings %+v", pass.Tally, findings)
	}
	for _, reason := range []string{"no CRD or fixtures", "not in Git", "over the limit"} {
		if !slices.ContainsFunc(pass.Unchecked, func(entry finding.Unchecked) bool { return strings.Contains(entry.Reason, reason) }) {
			t.Errorf("nothing is unchecked because of %q: %+v", reason, pass.Unchecked)
		}
	}
}
