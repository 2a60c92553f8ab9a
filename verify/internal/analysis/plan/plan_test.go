package plan_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const (
	retry  = "strategy: {name: RetryOnFailure}"
	dbGate = "healthCheckExprs: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, current: status.ready}]"
)

func builtin(t *testing.T) *catalogue.Catalogue {
	t.Helper()
	known, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	return known
}

func database(name string) repo.Part {
	return repo.Object("postgresql.cnpg.io/v1", "Cluster", "default/"+name, "")
}

func shop(t *testing.T) *fleet.Cluster {
	return repo.Cluster(t,
		repo.Kustomization("platform", "wait: true, timeout: 2h",
			repo.Remote("operator", "cloudnative-pg", "timeout: 10m"),
			repo.Release("data", dbGate+", timeout: 20m, dependsOn: [{name: operator}]", database("data")),
			repo.Release("careless", "", database("careless"))),
		repo.Kustomization("apps", "dependsOn: [{name: platform}]", repo.Release("shop", "timeout: 1m")),
		repo.Kustomization("reports", "dependsOn: [{name: apps}]"))
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s:\n got %s\nwant %s", what, text, want)
	}
}

func summary(p *plan.Plan) (lines []string) {
	for _, step := range p.Steps {
		lines = append(lines, fmt.Sprintf("%d:%s:%s", step.Wave, step.Name, step.Signal))
	}
	return lines
}

func TestWaves(t *testing.T) {
	p := plan.Of(shop(t), builtin(t))
	expect(t, "steps", summary(p), "[1:flux-system:applied 2:platform:built-in 3:careless:ungated 3:operator:unknown 4:data:gated 5:apps:applied 6:shop:built-in 6:reports:applied]")
	expect(t, "why", p.Steps[4].StartsAfter, "[{Kustomization/flux-system/platform parent []} {HelmRelease/default/operator dependsOn [the CRD of Cluster]}]")
	expect(t, "races", p.Steps[2].Races, "[{HelmRelease/default/operator  [the CRD of Cluster the webhook that guards Cluster]}]")
	expect(t, "chain", p.LongestChain, "{1860 [HelmRelease/default/operator HelmRelease/default/data HelmRelease/default/shop]}")
}

func TestAGateThatNeverRunsBacksNothing(t *testing.T) {
	p := plan.Of(repo.Cluster(t, repo.Release("data", dbGate+", waitStrategy: {name: legacy}", database("data"))), builtin(t))
	expect(t, "steps", summary(p), "[1:flux-system:applied 2:data:ungated]")
}

func TestStuck(t *testing.T) {
	ks := repo.Kustomization
	p := plan.Of(repo.Cluster(t,
		ks("a", "dependsOn: [{name: b}]"), ks("b", "dependsOn: [{name: a}]"), ks("c", "dependsOn: [{name: a}]"),
		ks("d", "dependsOn: [{name: gone}]"), ks("e", "suspend: true"),
		ks("f", "", repo.Release("operator", "", repo.WidgetCRD("")), repo.Widget("default/w"))), builtin(t))
	want := map[string]string{
		"a": "0 it waits for Kustomization/flux-system/b, in a cycle", "b": "0 it waits for Kustomization/flux-system/a, in a cycle",
		"c": "0 it waits for Kustomization/flux-system/a", "d": "0 its dependency flux-system/gone is not in the repo", "e": "0 it is suspended",
		"f":        "2 it needs the CRD widgets.demo.example.com, which can only come after it",
		"operator": "0 it waits for Kustomization/flux-system/f", "flux-system": "1 ",
	}
	expect(t, "steps", len(p.Steps), "8")
	for _, step := range p.Steps {
		expect(t, step.Name, fmt.Sprint(step.Wave, " ", step.Stuck), want[step.Name])
	}
}

func failing(t *testing.T, cluster *fleet.Cluster, name string) *plan.Failure {
	t.Helper()
	p, err := plan.Failing(cluster, builtin(t), name)
	if err != nil {
		t.Fatal(err)
	}
	return p.Failure
}

func TestWhoSuffers(t *testing.T) {
	cluster := shop(t)
	failure := failing(t, cluster, "operator")
	var blocked []string
	for _, wait := range failure.Blocked {
		blocked = append(blocked, wait.ID[strings.LastIndex(wait.ID, "/")+1:])
	}
	expect(t, "blocked", blocked, "[apps reports data shop]")
	expect(t, "timed out", fmt.Sprint(len(failure.TimedOut), failure.TimedOut[0].ID, " ", failure.TimedOut[0].End), "1Kustomization/flux-system/platform retries")

	failure = failing(t, cluster, "default/shop")
	expect(t, "behind a layer that does not wait", fmt.Sprint(failure.Blocked, failure.TimedOut, failure.Unaware), "[] [] [Kustomization/flux-system/reports]")
	expect(t, "a layer that does not wait", failing(t, cluster, "kustomization/apps").End, "unnoticed")
}

func TestOutcomes(t *testing.T) {
	const lost = " [PersistentVolumeClaim/default/data]"
	tests := []struct{ install, upgrade, want, event string }{
		{"", "", "stalls []", "objects in place"},
		{"remediation: {remediateLastFailure: true}", "", "stalls" + lost, "nothing installed"},
		{"remediation: {retries: 2}", "", "stalls" + lost, "3 attempts"},
		{"remediation: {retries: -1}", "", "reinstalls" + lost, "after every attempt"},
		{retry + ", remediation: {retries: 2}", retry, "retries []", "never turns Stalled"},
		{retry, "", "stalls []", "RetriesExceeded"},
		{retry, "remediation: {retries: 2}", "stalls []", "MissingRollbackTarget"},
		{retry, "remediation: {retries: 2, strategy: uninstall}", "stalls" + lost, "nothing installed"},
		{retry, retry + ", cleanupOnFail: true", "retries []", "cleanupOnFail"},
	}
	claim := func(name string) repo.Part { return repo.Object("v1", "PersistentVolumeClaim", "default/"+name, "") }
	for _, test := range tests {
		spec := fmt.Sprintf("install: { %s }, upgrade: { %s }", test.install, test.upgrade)
		failure := failing(t, repo.Cluster(t, repo.Release("app", spec, claim("data"), claim("kept").Annotated("helm.sh/resource-policy: keep"))), "app")
		expect(t, spec, fmt.Sprint(failure.End, " ", failure.LosesData), test.want)
		if !strings.Contains(strings.Join(failure.Events, " "), test.event) {
			t.Errorf("%s: %q lacks %q", spec, failure.Events, test.event)
		}
	}
}

func TestAParentUninstallsItsChild(t *testing.T) {
	failure := failing(t, repo.Cluster(t, repo.Release("parent", "install: {remediation: {retries: 1} }", repo.Release("child", dbGate, database("db")))), "child")
	expect(t, "the child itself", failure.Deleted, "[]")
	expect(t, "its parent", failure.TimedOut[0].Deleted, "[HelmRelease/default/child Cluster/default/db]")
}

func TestNames(t *testing.T) {
	cluster := repo.Cluster(t, repo.Kustomization("ledger", "", repo.Release("ledger", "")))
	for name, want := range map[string]string{"ledger": "more than one", "ledgr": `did you mean "ledger"`, "": "run without --fail"} {
		if _, err := plan.Failing(cluster, nil, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}

func TestSecretsInNamesAreMasked(t *testing.T) {
	const secret = "tenant-4f9a1c"
	cluster := repo.Cluster(t, repo.Release(secret, "install: {remediation: {retries: 1} }", repo.ConfigMap("default/"+secret)),
		repo.Release("other", "dependsOn: [{name: "+secret+"}, {name: "+secret+"-gone}]"))
	cluster.SecretValues = []string{secret}
	p, err := plan.Failing(cluster, nil, secret)
	if err != nil {
		t.Fatal(err)
	}
	if encoded, _ := json.Marshal(p); strings.Contains(string(encoded), secret) {
		t.Errorf("the plan shows a secret: %s", encoded)
	}
}
