package rules

import (
	"encoding/base64"
	"math/rand/v2"
	"strings"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
)

func TestTakenTwice(t *testing.T) {
	service := func(name, spec string) repo.Part { return repo.Object("v1", "Service", name, "spec: { "+spec+" }") }
	const port = "type: NodePort, ports: [{port: 80, nodePort: 31000}]"
	spaces := []repo.Part{repo.Namespace("a"), repo.Namespace("a-b")}
	runScenarios(t,
		given("a node port", service("default/a", port), repo.Release("app", "", service("kube-system/b", port))).finds("error address-taken|node port 31000"),
		given("a health check's port", service("default/a", port), service("default/b", "healthCheckNodePort: 31000")).finds("error address-taken"),
		given("two protocols of one Service", service("default/a", "ports: [{nodePort: 31000}, {nodePort: 31000, protocol: UDP}]")),
		given("a cluster IP", service("default/a", "clusterIP: 10.0.0.9"), service("default/b", "clusterIP: 10.0.0.9")).finds("error address-taken|10.0.0.9"),
		given("headless", service("default/a", "clusterIP: None"), service("default/b", "clusterIP: None")),

		given("a HelmChart", append(spaces, repo.Remote("a/b-c", "one", ""), repo.Remote("a-b/c", "two", ""))...).finds("error helmchart-shared|flux-system/a-b-c"),
		given("of the same chart", append(spaces, repo.Remote("a/b-c", "one", ""), repo.Remote("a-b/c", "one", ""))...).finds("warning helmchart-shared"),
		given("two HelmCharts", append(spaces, repo.Remote("a/c", "one", ""), repo.Remote("a-b/c", "two", ""))...),
	)
}

func TestHookRunsTooEarly(t *testing.T) {
	const early = "error hook-runs-too-early"
	release, account := repo.Release, repo.Object("v1", "ServiceAccount", "default/runner", "")
	job := func(events string) repo.Part {
		return hookJob(events, "template: {spec: {serviceAccountName: runner} }")
	}
	weighed := func(weight string) repo.Part {
		return account.Annotated(`helm.sh/hook: pre-install, helm.sh/hook-weight: "` + weight + `"`)
	}
	passing := func(part repo.Part) repo.Part {
		return part.Annotated("helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded")
	}
	widget, crd := repo.Widget("default/w"), repo.WidgetCRD("")
	runScenarios(t,
		given("its account", release("app", "", account, job("pre-install"))).finds(early+"|ServiceAccount/default/runner"),
		given("after the install", release("app", "", account, job("post-install"))),
		given("only before upgrades", release("app", "", account, job("pre-upgrade"))),
		given("an earlier hook", release("app", "", weighed("-1"), job("pre-install"))),
		given("a later hook", release("app", "", weighed("1"), job("pre-install"))).finds(early),
		given("from elsewhere", account, release("app", "", job("pre-install"))),
		given("deleted, and still needed", release("app", "", passing(account),
			repo.Object("apps/v1", "Deployment", "default/web", "spec: {template: {spec: {serviceAccountName: runner} } }"))).
			finds("error hook-deleted-on-success|Deployment/default/web"),
		given("deleted after its Job", release("app", "", passing(account), job("pre-install"))),
		given("its namespace", release("app", "", repo.Namespace("x"), repo.ConfigMap("x/c").Hook("pre-install"))).finds(early+"|Namespace/x"),
		given("its CRD", release("app", "", crd, widget.Hook("pre-install"))).finds(early+"|crds directory"),
		given("its CRD, afterwards", release("app", "", crd, widget.Hook("post-install"))).finds("warning hook-runs-too-early"),
		given("from the crds directory", release("app", "", crd.InCRDsDir(), widget.Hook("pre-install"))),
	)
}

func TestApplierLimits(t *testing.T) {
	ks, release, settings := repo.Kustomization, repo.Release, repo.ConfigMap("default/c")
	noise := make([]byte, 900_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	comment := func(content []byte) string { return "{{/* " + base64.StdEncoding.EncodeToString(content) + " */}}" }
	ignoring := func(mode, target string) string {
		return "driftDetection: {mode: " + mode + ", ignore: [{paths: [/a], target: { " + target + " } }]}"
	}
	runScenarios(t,
		given("63 characters", ks(strings.Repeat("a", 63), "", settings)),
		given("64", ks(strings.Repeat("a", 64), "", settings)).finds("error name-too-long"),
		given("64 in a release", repo.Remote(strings.Repeat("a", 64), "app", "")).finds("error name-too-long"),

		given("too large", release("app", "", settings).WithTemplate(comment(noise))).finds("error release-too-large"),
		given("as large, but compressible", release("app", "", settings).WithTemplate(comment(make([]byte, len(noise))))),

		given("a glob", release("app", ignoring("warn", "kind: '*Set'"))).finds("error selector-invalid"),
		given("a label selector", release("app", ignoring("enabled", "labelSelector: 'a in b'"))).finds("error selector-invalid"),
		given("a pattern", release("app", ignoring("enabled", "kind: '.*Set'"))),
		given("never compiled", release("app", ignoring("disabled", "kind: '*Set'"))),
		given("in a Kustomization", ks("apps", "ignore: [{paths: [/a], target: {name: '(' } }]", settings)).finds("error selector-invalid"),

		given("no time", release("app", "timeout: 0s", settings)).finds("error timeout-zero|install"),
		given("none to upgrade", release("app", "upgrade: {timeout: 0m}", settings)).finds("error timeout-zero|upgrade"),
		given("the legacy wait", release("app", "timeout: 0s, waitStrategy: {name: legacy}", settings)),
		given("overridden", release("app", "timeout: 0s, install: {timeout: 1m}, upgrade: {timeout: 1m}", settings)),
		given("no wait", release("app", "timeout: 0s, install: {disableWait: true}, upgrade: {disableWait: true}", settings)),
	)
}

func TestReadyExprFalse(t *testing.T) {
	const isReady = " && dep.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')"
	asking := func(expression string) []repo.Part {
		return []repo.Part{
			repo.Release("db", "").Labelled("schema: v1"),
			repo.Release("api", `dependsOn: [{name: db, readyExpr: "`+expression+isReady+`"}]`).Labelled("schema: v2"),
		}
	}
	runScenarios(t,
		given("labels differ", asking("dep.metadata.labels['schema'] == self.metadata.labels['schema']")...).finds("error ready-expr-false"),
		given("labels agree", asking("dep.metadata.labels.schema == 'v1'")...),
		given("no such label", asking("dep.metadata.labels.tier == 'a'")...).finds("warning ready-expr-false"),
		given("one of Flux's labels", asking("dep.metadata.labels['kustomize.toolkit.fluxcd.io/name'] == 'a'")...),
		given("a spec differs", asking("dep.spec.interval == '5m'")...).finds("error ready-expr-false"),
		given("a default", asking("dep.spec.chart.spec.version == '*'")...),
		given("the status may decide", asking("(dep.metadata.labels.schema == 'v2' || dep.status.observedGeneration > 0)")...),
	)
}
