package rules

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
)

func TestReadyLies(t *testing.T) {
	ks, release, widget, db := repo.Kustomization, repo.Release, repo.Widget("default/w"), database("db")
	dependant := ks("later", after("apps"))
	const checksDB = "healthChecks: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: db, namespace: default}]"
	role := repo.Object("rbac.authorization.k8s.io/v1", "Role", "default/watch", "rules: [{apiGroups: [postgresql.cnpg.io], resources: [clusters], resourceNames: [db], verbs: [get]}]")
	scaled := repo.Object("keda.sh/v1alpha1", "ScaledObject", "default/s", "")
	hibernated := db.Annotated(`cnpg.io/hibernation: "on"`)
	checksRelease := func(name string) string {
		return "healthChecks: [{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, " + name + "}]"
	}
	runScenarios(t,
		given("known kind", release("app", "", db, database("second"))).finds("warning ungated-resource|`gate.fluxgate/cnpg-cluster: enabled`|components/gates/cnpg/cluster"),
		given("two kinds, one finding", release("app", "", db, repo.Object("cert-manager.io/v1", "Certificate", "default/tls", ""))).
			finds("warning ungated-resource|Cluster/default/db|Certificate/default/tls"),
		given("gated", release("app", dbGate, db)),
		given("gated by group", release("app", "healthCheckExprs: [{apiVersion: postgresql.cnpg.io/v1, current: status.ready}]", db)),
		given("a label without its component is another rule's", release("app", "", db).Labelled("gate.fluxgate/cnpg-cluster: enabled")),
		given("known from the contract alone", repo.Remote("app", "cluster", "")).finds("warning ungated-resource|a Cluster"),
		given("in a child release", release("parent", "timeout: 1h", release("child", "", db))).finds("warning ungated-resource|components cannot reach"),
		given("before releases took gates", release("app", "", db)).with(func(pass *Pass) { pass.Flux.Release.Minor = 7 }).finds("warning ungated-resource|from Flux 2.8"),
		given("gated by the layer's health check", ks("apps", both(checksDB, dbGate), release("app", "", db))),
		given("health-checked in a remote chart", ks("apps", both(checksDB, dbGate), repo.Remote("app", "cluster", ""))),
		given("health-checked without a gate", ks("apps", checksDB, repo.Remote("app", "app", ""))).finds("warning ungated-resource"),
		given("watched by a hook", release("app", "", db, role, hookJob("post-install", ""))),
		given("a hook that watches nothing", release("app", "", db, hookJob("post-install", ""))).finds("warning ungated-resource"),
		given("a layer that waits", ks("apps", waiting, db)).finds("warning ungated-resource"),
		given("a layer that claims nothing", ks("apps", "", db)).finds("note ungated-resource|`wait: true`"),
		given("and is depended on", ks("apps", "", db), dependant).finds("warning ungated-resource"),
		given("unknown kind", ks("apps", waiting, repo.WidgetCRD(withStatus), widget)).finds("note ungated-resource"),
		given("unknown kind, depended on", ks("apps", waiting, repo.WidgetCRD(withStatus), widget), dependant).finds("warning ungated-resource|empty status"),
		given("unknown kind, depended on through a layer", repo.WidgetCRD(withStatus), ks("apps", waiting, release("app", "", widget)), dependant).finds("warning ungated-resource"),
		given("kind with no status", ks("apps", waiting, repo.WidgetCRD(""), widget), dependant),
		given("kind whose default status waits", ks("apps", waiting, repo.WidgetCRD("status: {type: object, default: {observedGeneration: -1}, properties: {a: {type: string} } }"), widget), dependant),
		given("kind with no CRD, depended on", ks("apps", waiting, widget), dependant).finds("note ungated-resource"),
		given("configuration", release("app", "", repo.Object("operator.victoriametrics.com/v1beta1", "VMRule", "default/r", ""))),

		given("gate without an object", release("app", gateOnWidget)).finds("warning gate-matches-nothing"),
		given("gate by label without an object", release("app", dbGate).Labelled("gate.fluxgate/cnpg-cluster: enabled")).finds("warning gate-matches-nothing|Remove the label"),
		given("gate with the wrong group", release("app", "healthCheckExprs: [{apiVersion: cnpg.io/v1, kind: Cluster, current: status.ready}]", db)).
			finds("warning gate-matches-nothing|`apiVersion: postgresql.cnpg.io/v1`"),
		given("gate a level too high", ks("apps", both(waiting, dbGate), release("app", "", db))).finds("warning gate-matches-nothing|Move the gate to HelmRelease/default/app"),
		given("gate beside wait and healthChecks", ks("apps", both(waiting, dbGate, checksDB), repo.Remote("app", "app", ""))).
			finds("warning gate-matches-nothing|healthChecks is ignored"),
		given("gate on a remote chart", repo.Remote("app", "app", gateOnWidget)),
		given("one patch gates every release", ks("apps",
			`patches: [{target: {kind: HelmRelease}, patch: '- {op: add, path: /spec/healthCheckExprs, value: [{apiVersion: demo.example.com/v1, kind: Widget, current: status.ready}]}'}]`,
			release("with", "", widget), release("without", ""))),
		given("exemption without an object", release("app", `healthCheckExprs: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, current: "true"}]`)).finds("note gate-matches-nothing"),

		given("healthChecks beside wait", ks("apps", both(waiting, checksDB))).finds("warning health-checks-ignored|Cluster/default/db"),
		given("healthChecks beside wait, of what a dependant applies", ks("apps", both(waiting, checksDB)), ks("later", after("apps"), db)).
			finds("warning health-checks-ignored|Take it out of healthChecks: Kustomization/flux-system/later", "note ungated-resource"),
		given("a gate for that too", ks("apps", both(waiting, dbGate, checksDB)), ks("later", after("apps"), db)).
			finds("warning gate-matches-nothing|Take it out of healthChecks|Remove this gate too", "note ungated-resource"),
		given("healthChecks that the wait covers", ks("apps", both(waiting, "healthChecks: [{apiVersion: apps/v1, kind: Deployment, name: app, namespace: default}]"), repo.Remote("app", "app", ""))),

		given("health check that is found", ks("apps", checksRelease("name: app, namespace: default"), release("app", ""))),
		given("health check without a namespace", ks("apps", checksRelease("name: app"), release("app", ""))).finds("error health-check-missing|`namespace: default`"),
		given("health check in the wrong namespace", ks("apps", checksRelease("name: app, namespace: flux-system"), release("app", ""))).
			finds("warning health-check-missing|`namespace: default`"),
		given("health check with a misspelt name", ks("apps", checksRelease("name: apps, namespace: default"), repo.Remote("app", "app", ""))).
			finds("warning health-check-missing|`name: app`"),
		given("health check on what another source may hold", ks("apps", checksRelease("name: app, namespace: default")), repo.Foreign("other", "")),
		given("health check on what an operator may make", ks("apps", "healthChecks: [{apiVersion: apps/v1, kind: Deployment, name: made, namespace: default}]")),

		given("never settles", release("app", "", scaled)).finds("warning never-settles|exempt.fluxgate/keda-scaledobject"),
		given("exempt", release("app", `healthCheckExprs: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, current: "true"}]`, scaled)),
		given("never settles, never polled", release("app", "waitStrategy: {name: legacy}", scaled), ks("apps", "", repo.Object("keda.sh/v1alpha1", "ScaledObject", "default/t", ""))),

		given("at rest under an own gate", release("app", dbGate, hibernated)).finds("warning gated-at-rest|hibernated"),
		given("at rest under the catalogue's gate", release("app", dbGate, hibernated)).with(func(pass *Pass) {
			pass.Appliers[1].Release.Spec.HealthCheckExprs[0] = *pass.Catalogue.ForKind(schema.GroupKind{Group: "postgresql.cnpg.io", Kind: "Cluster"}).Check
		}).finds("error gated-at-rest"),
		given("scaled to zero", release("app", "healthCheckExprs: [{apiVersion: etcd-operator.cozystack.io/v1alpha2, kind: EtcdCluster, current: status.ready}]",
			repo.Object("etcd-operator.cozystack.io/v1alpha2", "EtcdCluster", "default/e", "spec: {replicas: 0}"))).finds("warning gated-at-rest"),
		given("at rest and exempt", release("app", `healthCheckExprs: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, current: "true"}]`, hibernated)),
	)
}

func TestHooks(t *testing.T) {
	release := repo.Release
	secret := repo.Object("v1", "Secret", "default/token", "")
	gated := repo.Object("demo.example.com/v1", "Widget", "default/w", "spec: {authSecretRef: {name: token} }")
	mounting := func(settings string) repo.Part {
		return repo.Object("apps/v1", "Deployment", "default/app", "spec: {template: {spec: {volumes: [{name: v, secret: {secretName: token, "+settings+"} }]} } }")
	}
	running := func(command string) repo.Part {
		return hookJob("post-install,post-upgrade", "template: {spec: {containers: [{name: c, command: [sh, -c], args: ['"+command+"']}]} }")
	}
	runScenarios(t,
		given("gated object needs a hook's Secret", release("app", gateOnWidget, gated, secret.Hook("post-install"))).finds("warning wait-needs-hook|Secret/default/token"),
		given("the hook comes first", release("app", gateOnWidget, gated, secret.Hook("pre-install"))),
		given("a Job creates the Secret", release("app", gateOnWidget, gated, running("kubectl create secret generic token"))).finds("warning wait-needs-hook|Job/default/setup creates"),
		given("a Job patches the object", release("app", gateOnWidget, gated, running("kubectl patch widget/w"))).finds("warning wait-needs-hook|patch"),
		given("a Job only reads", release("app", gateOnWidget, gated, running("kubectl get secret token"))),
		given("a workload mounts it", release("app", "", mounting(""), secret.Hook("post-install"))).finds("warning wait-needs-hook"),
		given("a workload can do without", release("app", "", mounting("optional: true"), secret.Hook("post-install"))),
		given("no wait", release("app", "install: {disableWait: true}", mounting(""), secret.Hook("post-install"))),

		given("skipped by the retry", release("app", retryBoth, hookJob("post-install", ""))).finds("warning hook-skipped-on-retry|Job/default/setup"),
		given("also after upgrades", release("app", retryBoth, hookJob("post-install,post-upgrade", ""))),
		given("no retry", release("app", "", hookJob("post-install", ""))),
	)
}

func TestFailureTable(t *testing.T) {
	const retry, uninstall, rollback = "strategy: {name: RetryOnFailure}", "error uninstall-deletes-data", "warning rollback-deletes-data"
	rows := []struct {
		install, upgrade string
		want             []string
	}{
		{"", "", nil},
		{"remediation: {remediateLastFailure: true}", "", []string{uninstall + "|PersistentVolumeClaim/default/data"}},
		{"remediation: {retries: 3}", "", []string{uninstall + "|install uninstalls"}},
		{"remediation: {retries: 3}", retry, []string{uninstall}},
		{"remediation: {retries: -1}", "", []string{uninstall + "|after every attempt"}},
		{retry, retry, nil},
		{retry + ", remediation: {retries: 3}", retry, []string{"note remediation-ignored|install.remediation"}},
		{retry, retry + ", remediation: {retries: 3, strategy: uninstall}", []string{"note remediation-ignored|upgrade.remediation"}},
		{"", "remediation: {strategy: uninstall}", nil},
		{"", "remediation: {strategy: uninstall, retries: 1}", []string{uninstall + "|upgrade uninstalls"}},
		{"", "remediation: {strategy: uninstall, remediateLastFailure: true}", []string{uninstall}},
		{"", "remediation: {retries: 2}", []string{rollback + "|the rollback", "note retries-run-out|3 failed upgrades"}},
		{"", "remediation: {retries: -1}", []string{rollback}},
		{"", "remediation: {remediateLastFailure: true}", []string{rollback}},
		{retry, retry + ", cleanupOnFail: true", []string{rollback + "|cleanupOnFail"}},
		{retry, "", []string{"warning retry-one-action|install only|stalls"}},
		{"", retry, []string{"warning retry-one-action|upgrade only"}},
	}
	var scenarios []scenario
	for _, row := range rows {
		spec := fmt.Sprintf("install: { %s }, upgrade: { %s }", row.install, row.upgrade)
		scenarios = append(scenarios, given(spec, repo.Release("app", spec, volumeClaim("data", ""))).finds(row.want...))
	}
	runScenarios(t, scenarios...)
}

func TestWhatGoes(t *testing.T) {
	ks, release, claim, crd := repo.Kustomization, repo.Release, volumeClaim("data", ""), repo.WidgetCRD("")
	const retries, forever, stalls = "install: {remediation: {retries: 1} }", "install: {remediation: {retries: -1} }", "note retries-run-out"
	kept := claim.Annotated("helm.sh/resource-policy: keep")
	stateful := func(settings string) repo.Part {
		return repo.Object("apps/v1", "StatefulSet", "default/s", "spec: {volumeClaimTemplates: [{spec: {} }], "+settings+" }")
	}
	sweeper := repo.Object("rbac.authorization.k8s.io/v1", "Role", "default/sweep", `rules: [{apiGroups: [""], resources: [persistentvolumeclaims], verbs: [delete]}]`)
	controller := repo.Object("apps/v1", "Deployment", "flux-system/helm-controller",
		`spec: {template: {spec: {containers: [{name: manager, args: ["--feature-gates=A=true,DefaultToRetryOnFailure=true"]}]} } }`)
	runScenarios(t,
		given("nothing", release("app", retries, repo.ConfigMap("default/c"))).finds(stalls),
		given("a database", release("app", both(retries, dbGate), database("db"))).finds("error uninstall-deletes-data|Cluster/default/db"),
		given("a database known from the contract", repo.Remote("app", "cluster", both(retries, dbGate))).finds("warning uninstall-deletes-data"),
		given("kept", release("app", retries, kept)).finds(stalls),
		given("cleanupOnFail ignores keep", release("app", "upgrade: {cleanupOnFail: true}", kept)).finds("warning rollback-deletes-data"),
		given("a templated CRD", release("app", retries, crd)).finds("warning uninstall-deletes-data|widgets.demo.example.com"),
		given("a templated CRD in use", release("app", "upgrade: {remediation: {strategy: uninstall, retries: 1} }", crd)).finds("error uninstall-deletes-data"),
		given("the crds directory", release("app", retries, crd.InCRDsDir())).finds(stalls),
		given("a child's volume", release("parent", both(retries, "timeout: 1h"), release("child", "", claim))).finds("error uninstall-deletes-data|PersistentVolumeClaim"),
		given("a StatefulSet keeps its claims", release("app", retries, stateful(""))).finds(stalls),
		given("unless told not to", release("app", retries, stateful("persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}"))).finds("error uninstall-deletes-data"),
		given("or a hook removes them", release("app", retries, stateful(""), sweeper, hookJob("post-delete", ""))).finds("error uninstall-deletes-data|delete hook"),
		given("the controller retries by default", controller, release("app", retries, claim)).finds("note remediation-ignored"),
		given("before RetryOnFailure", release("app", retries, claim)).with(func(pass *Pass) { pass.Flux.Release.Minor = 6 }).finds("error uninstall-deletes-data|from Flux 2.7"),
		given("for ever, content unknown", repo.Remote("app", "app", forever)).finds("warning endless-reinstall"),
		given("for ever, no data", release("app", forever)).finds("note endless-reinstall"),

		given("force on releases", ks("apps", "force: true", release("app", "", claim))).finds("warning force-deletes|HelmRelease/default/app|PersistentVolumeClaim/default/data"),
		given("force on one release", ks("apps", "", release("app", "").Annotated("kustomize.toolkit.fluxcd.io/force: Enabled"))).finds("warning force-deletes"),
		given("force on a volume", ks("apps", "force: true", claim)).finds("warning force-deletes"),
		given("force on nothing that lasts", ks("apps", "force: true", repo.ConfigMap("default/c"))),
	)
}
