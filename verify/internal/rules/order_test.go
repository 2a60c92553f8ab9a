package rules

import (
	"fmt"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

func TestDependencies(t *testing.T) {
	ks, release := repo.Kustomization, repo.Release
	runScenarios(t,
		given("present", ks("infra", ""), ks("apps", after("infra"))),
		given("the bootstrap Kustomization", ks("apps", after("flux-system"))),
		given("renamed", ks("infrastructure", ""), ks("apps", after("infrastucture"))).finds("error dependency-missing|Write `name: infrastructure`"),
		given("absent", ks("apps", after("ledger"))).finds("error dependency-missing|flux-system/ledger"),
		given("another namespace", repo.Namespace("books"), release("books/ledger", ""), release("shop", after("ledger"))).
			finds("error dependency-missing|`namespace: books`"),
		given("namespace given", repo.Namespace("books"), release("books/ledger", ""), release("shop", "dependsOn: [{name: ledger, namespace: books}]")),
		given("the other kind", ks("ledger", ""), release("shop", after("ledger"))).finds("error dependency-missing|ledger is a Kustomization"),
		given("rendered by a chart", release("parent", "timeout: 1h", release("child", "")), release("shop", after("child"))),
		given("outside a standalone overlay", ks("apps", after("ledger"))).with(standalone),
		given("may come from another source", repo.Foreign("other", ""), ks("apps", after("ledger"))),
		given("a slip beside another source", repo.Foreign("other", ""), ks("ledgers", ""), ks("apps", after("ledger"))).finds("warning dependency-missing"),
		given("the other source is for another namespace", repo.Foreign("other", "targetNamespace: tools"), ks("apps", after("ledger"))).finds("error dependency-missing"),
		given("the other source waits for the dependant", repo.Foreign("other", after("apps")), ks("apps", after("ledger"))).finds("error dependency-missing"),
		given("beside an unrelated remote chart", repo.Remote("other", "other", ""), release("shop", after("ledger"))).finds("error dependency-missing"),
		given("a slip beside a remote chart", repo.Remote("ledgers", "other", ""), release("shop", after("ledger"))).finds("error dependency-missing|ledgers"),
		given("may be an umbrella's child", repo.Remote("ledger", "other", ""), release("shop", after("ledger-1"))).finds("warning dependency-missing"),
		given("may come from a broken build", ks("other", ""), ks("apps", after("ledger"))).with(func(pass *Pass) {
			for _, applier := range pass.Appliers {
				if applier.Name() == "other" {
					applier.State = fleet.Broken
				}
			}
		}),
		given("a remote cluster's Kustomization is out of reach", ks("spoke", "kubeConfig: {secretRef: {name: spoke} }", ks("ledger", "")), ks("apps", after("ledger"))).
			finds("error dependency-missing"),
		given("on a remote cluster", ks("spoke", "kubeConfig: {secretRef: {name: spoke} }", ks("apps", after("ledger")))).finds("warning dependency-missing|remote cluster"),
		given("a missing dependency hides the order", ks("crds", "", repo.WidgetCRD("")), ks("apps", after("crd"), repo.Widget("default/w"))).
			finds("error dependency-missing"),

		given("cycle", ks("a", after("b")), ks("b", after("c")), ks("c", after("a")), ks("d", after("a"))).
			finds("error dependency-cycle|flux-system/a -> flux-system/b -> flux-system/c -> flux-system/a"),
		given("itself", release("a", after("a"))).finds("error dependency-cycle|default/a -> default/a"),
		given("diamond", ks("a", ""), ks("b", after("a")), ks("c", after("a")), ks("d", after("b", "c"))),

		given("suspended", ks("a", "suspend: true"), ks("b", after("a"))).finds("warning dependency-suspended"),
		given("both suspended", ks("a", "suspend: true"), ks("b", both("suspend: true", after("a")))),
		given("readyExpr without status", ks("a", ""), ks("b", `dependsOn: [{name: a, readyExpr: "dep.metadata.name == 'a'"}]`)).finds("warning dependency-skips-ready"),
		given("readyExpr with status", ks("a", ""), ks("b", `dependsOn: [{name: a, readyExpr: "dep.status.observedGeneration > 0"}]`)),
	)
}

func TestADependencyFromAnotherSourceIsUnchecked(t *testing.T) {
	cluster := repo.Cluster(t, repo.Foreign("other", ""), repo.Kustomization("apps", after("ledger")))
	cluster.Unchecked = nil
	dependencyMissing.Check(&Pass{Cluster: cluster})
	if len(cluster.Unchecked) != 1 || cluster.Unchecked[0].Object != "Kustomization/flux-system/apps" {
		t.Errorf("got %+v", cluster.Unchecked)
	}
}

func TestDeadlocks(t *testing.T) {
	ks, release, widget, crd := repo.Kustomization, repo.Release, repo.Widget("default/w"), repo.WidgetCRD("")
	const needsSecret = "valuesFrom: [{kind: Secret, name: db-app}]"
	ownVariables := ks("apps", "postBuild: {substituteFrom: [{kind: ConfigMap, name: settings}]}", repo.ConfigMap("flux-system/settings"))
	checksSecret := ks("first", "healthChecks: [{apiVersion: v1, kind: Secret, name: token, namespace: default}]")
	token := repo.Object("v1", "Secret", "default/token", "")
	runScenarios(t,
		given("a child depends on its waiting parent", ks("parent", waiting, ks("child", after("parent")))).
			finds("error start-deadlock|child depends on Kustomization/flux-system/parent, which waits for"),
		given("a child depends on a parent that does not wait", ks("parent", "", ks("child", after("parent")))),
		given("a parent depends on its child", ks("parent", after("child"), ks("child", ""))).finds("error start-deadlock|is applied by"),
		given("releases against their layers", ks("first", waiting, release("a", after("b"))), ks("second", after("first"), release("b", ""))).
			finds("error start-deadlock|HelmRelease/default/a"),
		given("a health check on a later release",
			ks("first", "healthChecks: [{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, name: b, namespace: default}]"),
			ks("second", after("first"), release("b", ""))).finds("error start-deadlock|health-checks"),
		given("a health check on a later Secret", checksSecret, ks("second", after("first"), token)).finds("error start-deadlock|health-checks"),
		given("a health check on a Secret that is only annotated later", checksSecret, ks("second", after("first"), token.Annotated("kustomize.toolkit.fluxcd.io/ssa: merge"))).
			finds("warning start-deadlock|unless something else makes Secret/default/token"),

		given("operator beside its resource", ks("apps", "", release("operator", "", crd), widget)).finds("error start-deadlock|widgets.demo.example.com"),
		given("CRD beside its resource", ks("apps", "", crd, widget)),
		given("the CRD may be installed beforehand", ks("apps", "", release("operator", "", crd), widget)).with(func(pass *Pass) {
			pass.ExtraCRDs = []*apiextensionsv1.CustomResourceDefinition{{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
				Group: "demo.example.com", Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Widget"},
			}}}
		}).finds("warning start-deadlock"),
		given("another tool installs charts first", repo.Remote("flux", "flux-instance", ""), ks("apps", "", release("operator", "", crd), widget)).
			finds("note start-deadlock"),
		given("the CRD may come from an earlier source", repo.Foreign("other", ""), ks("apps", after("other"), release("operator", "", crd), widget)).
			finds("warning start-deadlock"),
		given("an earlier source of CRDs", repo.Foreign("crds", ""), ks("apps", after("crds"), release("operator", "", crd), widget)),
		given("an earlier layer that holds sources of CRDs", ks("crds", "", repo.Foreign("upstream", "")), ks("apps", after("crds"), release("operator", "", crd), widget)),
		given("the CRDs of another operator", repo.Remote("crds", "prometheus-operator-crds", ""), release("app", after("crds"), widget), release("operator", "", crd)).
			finds("warning crd-not-ordered"),
		given("a namespace that may be made beforehand", ks("a", "", repo.ConfigMap("shop/c")), ks("b", after("a"), repo.Namespace("shop"))).finds("warning start-deadlock"),
		given("a remote operator beside its resource", ks("apps", both(waiting, dbGate), repo.Remote("cnpg", "cloudnative-pg", ""), database("db"))).
			finds("warning start-deadlock|HelmRelease/default/cnpg"),
		given("a templated CRD beside its resource", release("app", "", crd, widget)).finds("error start-deadlock|crds directory"),
		given("a CRD in the crds directory", release("app", "", crd.InCRDsDir(), widget)),
		given("the resource is a later hook", release("app", "", crd, widget.Hook("post-install"))).
			finds("warning hook-runs-too-early|does not see the new kind"),
		given("the provider depends on the consumer", release("app", "", widget), release("operator", after("app"), crd)).finds("error start-deadlock|Reverse the order"),
		given("a release creates a sibling's namespace", ks("apps", "", release("app", "targetNamespace: shop, install: {createNamespace: true}"), repo.ConfigMap("shop/c"))).
			finds("error start-deadlock|the namespace shop|Namespace manifest"),
		given("first stages need no more than each other", ks("a", "", crd, repo.ConfigMap("shop/c")), ks("b", "", repo.Namespace("shop"), widget)).
			finds("warning crd-not-ordered", "warning namespace-not-ordered"),

		given("values from its own database", release("app", both(dbGate, needsSecret), database("db"))).finds("error values-deadlock|this release itself"),
		given("values from a dependant", release("app", needsSecret), release("data", both(dbGate, after("app")), database("db"))).
			finds("error values-deadlock|HelmRelease/default/data"),
		given("variables from its own build", ownVariables).finds("error values-deadlock|this Kustomization itself"),
		given("which a bootstrap directory may bring", ownVariables).with(func(pass *Pass) { pass.Bootstrap = "bootstrap" }).
			finds("warning values-deadlock|unless bootstrap provides it"),
		given("values from a dependency", release("app", both(needsSecret, after("data"))), release("data", dbGate, database("db"))),
		given("optional values", release("app", both(dbGate, "valuesFrom: [{kind: Secret, name: db-app, optional: true}]"), database("db"))),
	)
}

func TestColdStart(t *testing.T) {
	ks, release, widget, crd := repo.Kustomization, repo.Release, repo.Widget("default/w"), repo.WidgetCRD("")
	operator := release("operator", "", crd)
	cnpg, db := repo.Remote("cnpg", "cloudnative-pg", ""), database("db")
	class := repo.Object("storage.k8s.io/v1", "StorageClass", "fast", "provisioner: example.com/fast")
	claim := volumeClaim("data", "storageClassName: fast")
	webhook := func(settings string) repo.Part {
		return repo.Object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "guard",
			"webhooks: [{name: guard.example.com, clientConfig: {service: {name: guard, namespace: default} }, "+
				`rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}], `+settings+" }]")
	}
	config := repo.ConfigMap("default/c")
	const optional = `{{ if .Capabilities.APIVersions.Has "demo.example.com/v1" }}{apiVersion: demo.example.com/v1, kind: Widget, metadata: {name: w} }{{ end }}`
	const spoke = "kubeConfig: {secretRef: {name: spoke} }"
	cdi := repo.Object("cdi.kubevirt.io/v1beta1", "CDI", "cdi", "")
	const cdiGate = "healthCheckExprs: [{apiVersion: cdi.kubevirt.io/v1beta1, kind: CDI, current: status.ready}]"
	const diskExempt = `healthCheckExprs: [{apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, current: "true"}]`
	disk := repo.Object("cdi.kubevirt.io/v1beta1", "DataVolume", "default/disk", "")
	certificate := repo.Object("cert-manager.io/v1", "Certificate", "default/tls", "spec: {secretName: tls, issuerRef: {kind: ClusterIssuer, name: ca} }")
	const certGates = "healthCheckExprs: [{apiVersion: cert-manager.io/v1, current: status.ready}]"
	issuers := ks("issuers", both(waiting, certGates, "targetNamespace: kube-system"), repo.Object("cert-manager.io/v1", "ClusterIssuer", "ca", ""))
	runScenarios(t,
		given("CRD unordered", ks("definitions", "", crd), ks("apps", "", widget)).finds("warning crd-not-ordered|widgets.demo.example.com|`{name: definitions}`"),
		given("CRD ordered", ks("definitions", "", crd), ks("apps", after("definitions"), widget)),
		given("transitively", ks("definitions", "", crd), ks("middle", after("definitions")), ks("apps", after("middle"), widget)),
		given("by a parent", crd, ks("apps", "", widget)),
		given("through a layer that waits", ks("infra", waiting, operator), ks("apps", after("infra"), release("app", "", widget))),
		given("through a layer that does not wait", ks("infra", "", operator), ks("apps", after("infra"), widget)).
			finds("warning crd-not-ordered|Set `wait: true` on Kustomization/flux-system/infra"),
		given("through a health check",
			ks("infra", "healthChecks: [{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, name: operator, namespace: default}]", operator),
			ks("apps", after("infra"), widget)),
		given("through a health check on a remote chart's Deployment",
			ks("infra", "healthChecks: [{apiVersion: apps/v1, kind: Deployment, name: cnpg, namespace: default}]", cnpg),
			ks("apps", both(waiting, dbGate, after("infra")), db)),
		given("the layers need both edits", ks("infra", "", operator), ks("apps", "", widget)).finds("warning crd-not-ordered|`{name: infra}`|`wait: true`"),
		given("one finding for a chain of consumers", operator, release("a", "", widget), release("b", after("a"), repo.Widget("default/other"))).
			finds("warning crd-not-ordered|HelmRelease/default/a"),
		given("an umbrella takes the entry for its child", operator, release("parent", "timeout: 1h", release("child", "", widget))).
			finds("warning crd-not-ordered|dependsOn of HelmRelease/default/parent"),
		given("a CRD on another cluster", ks("definitions", spoke, crd), ks("apps", "", widget)),
		given("a CRD from nowhere", ks("apps", "", widget)),

		given("remote operator", cnpg, release("app", dbGate, db)).finds("warning crd-not-ordered|`{name: cnpg}`"),
		given("a gate label says what a remote chart holds", cnpg, repo.Remote("app", "app", dbGate).Labelled("gate.fluxgate/cnpg-cluster: enabled")).
			finds("warning crd-not-ordered|a Cluster"),
		given("another tool may install the operator first", repo.Remote("flux", "flux-instance", ""), cnpg, release("app", dbGate, db)).finds("note crd-not-ordered"),
		given("remote operator, ordered", cnpg, release("app", both(dbGate, after("cnpg")), db)),
		given("the label is offered where labels are used", cnpg, release("app", dbGate, db),
			release("other", both(dbGate, after("cnpg")), database("other")).Labelled("needs.fluxgate/cloudnative-pg: enabled")).
			finds("warning crd-not-ordered|`needs.fluxgate/cloudnative-pg: enabled`"),
		given("a label without its component is another rule's", cnpg, release("app", dbGate, db).Labelled("needs.fluxgate/cloudnative-pg: enabled")),
		given("and so is one on an umbrella", cnpg, release("parent", "timeout: 1h", release("app", dbGate, db)).Labelled("needs.fluxgate/cloudnative-pg: enabled")),
		given("a label that is turned off asks for nothing", cnpg, release("app", dbGate, db).Labelled("needs.fluxgate/cloudnative-pg: disabled")).finds("warning crd-not-ordered"),
		given("an operator that does not wait", repo.Remote("cnpg", "cloudnative-pg", "install: {disableWait: true}"), release("app", both(dbGate, after("cnpg")), db)).
			finds("warning webhook-not-ordered|Remove `install.disableWait`"),
		given("a CRD made at run time", release("cdi", cdiGate, cdi), release("vm", diskExempt, disk)).finds("warning crd-not-ordered|`{name: cdi}`"),
		given("a CRD made at run time, ordered", release("cdi", cdiGate, cdi), release("vm", both(diskExempt, after("cdi")), disk)),

		given("webhook", release("guard", "", webhook("")), release("app", "", config)).finds("warning webhook-not-ordered|guard.example.com"),
		given("webhook, ordered", release("guard", "", webhook("")), release("app", after("guard"), config)),
		given("webhook that comes afterwards", release("guard", after("app"), webhook("")), release("app", "", config)),
		given("webhook that fails open", release("guard", "", webhook("failurePolicy: Ignore")), release("app", "", config)),
		given("webhook for other objects", release("guard", "", webhook("objectSelector: {matchLabels: {a: b} }")), release("app", "", config)),
		given("webhook for other namespaces", release("guard", "", webhook("namespaceSelector: {matchLabels: {a: b} }")), release("app", "", config)),
		given("webhook and a long retry", ks("infra", waiting, release("guard", "", webhook(""))), ks("apps", after("infra"), config)).finds("note webhook-slow-retry|1h later"),
		given("webhook and a short retry", ks("infra", waiting, release("guard", "", webhook(""))), ks("apps", both(waiting, after("infra")), config)),

		given("namespace", ks("spaces", "", repo.Namespace("shop")), ks("apps", "", repo.ConfigMap("shop/c"))).finds("warning namespace-not-ordered|`{name: spaces}`"),
		given("namespace, ordered", ks("spaces", "", repo.Namespace("shop")), ks("apps", after("spaces"), release("shop/app", "", repo.ConfigMap("shop/c")))),
		given("namespace from nowhere", ks("apps", "", repo.ConfigMap("shop/a"), release("shop/app", ""))).finds("warning namespace-not-created|shop"),
		given("a release cannot create its own", release("shop/app", "targetNamespace: shop, install: {createNamespace: true}")).finds("warning namespace-not-created"),
		given("target namespace from nowhere", repo.Remote("app", "app", "targetNamespace: shop")).finds("warning namespace-not-created"),
		given("target namespace created", repo.Remote("app", "app", "targetNamespace: shop, install: {createNamespace: true}")),
		given("namespaces that are always there", ks("apps", "", config, repo.ConfigMap("kube-system/c"), repo.ConfigMap("flux-system/c"))),
		given("namespace from another source", repo.Foreign("other", ""), ks("apps", "", repo.ConfigMap("shop/c"))),
		given("namespace on a remote cluster", ks("apps", spoke, repo.ConfigMap("shop/c"))),
		given("namespace outside a standalone overlay", ks("apps", "", repo.ConfigMap("shop/c"))).with(standalone),
		given("a chart renders its namespace", release("app", "targetNamespace: shop", repo.Namespace("shop"))).finds("warning chart-owns-namespace|then owns"),
		given("and creates it too", release("app", "targetNamespace: shop, install: {createNamespace: true}", repo.Namespace("shop"))).
			finds("warning chart-owns-namespace|createNamespace"),
		given("a chart renders another namespace", release("app", "", repo.Namespace("shop"), repo.ConfigMap("shop/c"))),

		given("StorageClass", release("storage", "", class), release("app", "", claim)).finds("warning reference-not-ordered|StorageClass fast"),
		given("StorageClass, ordered", release("storage", "", class), release("app", after("storage"), claim)),
		given("StorageClass of the platform", release("app", "", claim)),
		given("StorageClass where nothing waits", release("storage", "", class), ks("apps", "", claim)),
		given("StorageClass that comes afterwards", release("storage", after("app"), class), release("app", "", claim)).finds("error start-deadlock"),
		given("default StorageClass", release("storage", "", class.Annotated(`storageclass.kubernetes.io/is-default-class: "true"`)), release("app", "", volumeClaim("data", ""))).
			finds("warning reference-not-ordered"),
		given("StorageClass in a remote chart's values", release("storage", "", class), repo.Remote("app", "app", "values: {persistence: {storageClass: fast} }")).
			finds("warning reference-not-ordered"),
		given("issuer", issuers, ks("apps", both(waiting, certGates), certificate)).finds("warning reference-not-ordered|ClusterIssuer ca"),
		given("issuer, ordered", issuers, ks("apps", both(waiting, certGates, after("issuers")), certificate)),

		given("capability", operator, release("app", "").WithTemplate(optional)).finds("warning capability-not-ordered|demo.example.com/v1|extra.yaml"),
		given("capability, ordered", operator, release("app", after("operator")).WithTemplate(optional)),
		given("capability that nothing provides", release("app", "").WithTemplate(optional)),

		given("needless label", cnpg, release("app", after("cnpg"), config).Labelled("needs.fluxgate/cloudnative-pg: enabled")).finds("note needs-label-unused"),
		given("label on a remote chart", cnpg, repo.Remote("app", "app", after("cnpg")).Labelled("needs.fluxgate/cloudnative-pg: enabled")),
		given("label for a class", release("linstor", "", class), release("app", after("linstor"), claim).Labelled("needs.fluxgate/linstor: enabled")),
	)
}

func TestTimeoutsAndWorkers(t *testing.T) {
	ks, release := repo.Kustomization, repo.Release
	parents := func(count int, spec func(i int) string, more ...repo.Part) []repo.Part {
		for i := range count {
			more = append(more, release(fmt.Sprint("parent", i), "timeout: 1h, "+spec(i), release(fmt.Sprint("child", i), "")))
		}
		return more
	}
	unordered := func(int) string { return "" }
	controller := repo.Object("apps/v1", "Deployment", "flux-system/helm-controller", "spec: {template: {spec: {containers: [{name: manager, args: [--concurrent=10]}]} } }")
	runScenarios(t,
		given("layer shorter than its release", ks("apps", both(waiting, "timeout: 5m"), release("slow", "install: {timeout: 30m}"), release("quick", ""))).
			finds("warning parent-timeout-short|waits 5m for HelmRelease/default/slow, which may take 30m"),
		given("layer shorter than an upgrade", ks("apps", both(waiting, "timeout: 5m"), release("slow", "upgrade: {timeout: 30m}"))).finds("warning parent-timeout-short"),
		given("layer as long as its release", ks("apps", both(waiting, "timeout: 5m"), release("app", ""))),
		given("layer that does not wait", ks("apps", "timeout: 1m", release("app", ""))),
		given("child layer with no timeout of its own", ks("parent", both(waiting, "timeout: 5m"), ks("child", waiting))),
		given("umbrella as long as its child", release("parent", "", release("child", ""))).finds("warning parent-timeout-short"),
		given("umbrella longer than its child", release("parent", "timeout: 6m", release("child", ""))),
		given("umbrella and the child's hook", release("parent", "timeout: 6m", release("child", "", hookJob("post-install", "")))).
			finds("warning parent-timeout-short|10m (5m of that in hooks)"),
		given("umbrella and a bounded hook", release("parent", "timeout: 6m", release("child", "", hookJob("post-install", "activeDeadlineSeconds: 30")))),
		given("umbrella with the legacy wait", release("parent", "waitStrategy: {name: legacy}", release("child", ""))),

		given("a worker to spare", parents(3, unordered)...),
		given("every worker taken", parents(4, unordered)...).finds("warning workers-exhausted|helm-controller has 4 workers|--concurrent=5"),
		given("more workers", parents(5, unordered, controller)...),
		given("parents in turn", parents(5, func(i int) string {
			if i == 0 {
				return ""
			}
			return after(fmt.Sprint("parent", i-1))
		})...),
	)
}
