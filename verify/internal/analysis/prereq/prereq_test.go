package prereq_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	ot "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
)

// verdict is what a test says of the one need of its kind that the applier "app" has.
type verdict struct {
	subject  string
	state    prereq.State
	provider string
}

type needCase struct {
	name  string
	parts []ot.Part
	// want is the zero value where app must have no such need.
	want verdict
}

func needOfApp(t *testing.T, kind prereq.Kind, preinstalled map[schema.GroupKind]bool, parts ...ot.Part) (found *prereq.Need) {
	t.Helper()
	known, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	cluster := ot.Cluster(t, parts...)
	for _, need := range prereq.Find(refs.New(contents.New(cluster, known)), order.New(cluster), preinstalled) {
		if need.Kind != kind || need.Consumer.Name() != "app" {
			continue
		}
		if found != nil {
			t.Fatalf("app needs both %s and %s", found.Subject, need.Subject)
		}
		found = need
	}
	return found
}

func runCases(t *testing.T, kind prereq.Kind, cases []needCase) {
	t.Helper()
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			var got verdict
			if need := needOfApp(t, kind, nil, test.parts...); need != nil {
				got = verdict{subject: need.Subject, state: need.State}
				if len(need.Providers) > 0 {
					got.provider = need.Provider().Name()
				}
			}
			if got != test.want {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
		})
	}
}

func after(name string) string { return "dependsOn: [{name: " + name + "}]" }

func TestCRDs(t *testing.T) {
	const subject = "the CRD widgets.demo.example.com"
	app := func(spec string) ot.Part {
		return ot.Kustomization("app", spec, ot.Widget("default/a"), ot.Widget("default/b"))
	}
	base := func(spec string) ot.Part { return ot.Kustomization("base", spec, ot.WidgetCRD("")) }
	runCases(t, prereq.CRD, []needCase{
		{"ordered", []ot.Part{app(after("base")), base("")}, verdict{subject, prereq.Met, "base"}},
		{"ordered through a third", []ot.Part{app(after("mid")), ot.Kustomization("mid", after("base")), base("")},
			verdict{subject, prereq.Met, "base"}},
		{"side by side", []ot.Part{app(""), base("")}, verdict{subject, prereq.Unordered, "base"}},
		{"the wrong way round", []ot.Part{app(""), base(after("app"))}, verdict{subject, prereq.Deadlocked, "base"}},
		{"nowhere", []ot.Part{app("")}, verdict{"the CRD of Widget", prereq.Unprovided, ""}},
		{"in the chart's crds directory", []ot.Part{ot.Release("app", "", ot.Widget("a"), ot.WidgetCRD("").InCRDsDir())},
			verdict{subject, prereq.Met, "app"}},
		{"among the chart's templates", []ot.Part{ot.Release("app", "", ot.Widget("a"), ot.WidgetCRD(""))},
			verdict{subject, prereq.Deadlocked, "app"}},
		{"built-in kinds need none", []ot.Part{ot.Kustomization("app", "", ot.ConfigMap("default/a"))}, verdict{}},
	})
}

func TestAPreinstalledKindMakesADeadlockUncertain(t *testing.T) {
	parts := []ot.Part{ot.Kustomization("app", "", ot.Widget("default/a")), ot.Kustomization("base", after("app"), ot.WidgetCRD(""))}
	for _, preinstalled := range []bool{false, true} {
		need := needOfApp(t, prereq.CRD, map[schema.GroupKind]bool{{Group: "demo.example.com", Kind: "Widget"}: preinstalled}, parts...)
		if need.State != prereq.Deadlocked || need.Certain == preinstalled {
			t.Errorf("preinstalled %v gives state %d, certain %v", preinstalled, need.State, need.Certain)
		}
	}
}

func TestCapabilities(t *testing.T) {
	app := ot.Release("app", "", ot.ConfigMap("a")).WithTemplate(
		`{{ if .Capabilities.APIVersions.Has "demo.example.com/v1" }}{apiVersion: v1, kind: ConfigMap, metadata: {name: b} }{{ end }}`)
	need := needOfApp(t, prereq.Capability, nil, app, ot.Release("base", "", ot.WidgetCRD("")))
	if need == nil || need.State != prereq.Unordered || need.Provider().Name() != "base" {
		t.Errorf("got %+v", need)
	}
}

func TestNamespaces(t *testing.T) {
	const subject = "the namespace shop"
	app := func(spec string) ot.Part { return ot.Kustomization("app", spec, ot.ConfigMap("shop/a")) }
	base := ot.Kustomization("base", "", ot.Namespace("shop"))
	runCases(t, prereq.Namespace, []needCase{
		{"ordered", []ot.Part{app(after("base")), base}, verdict{subject, prereq.Met, "base"}},
		{"side by side", []ot.Part{app(""), base}, verdict{subject, prereq.Unordered, "base"}},
		{"nowhere", []ot.Part{app("")}, verdict{subject, prereq.Unprovided, ""}},
		{"made by the release", []ot.Part{ot.Release("app", "targetNamespace: shop, install: {createNamespace: true}", ot.ConfigMap("a"))},
			verdict{subject, prereq.Met, "app"}},
		{"always there", []ot.Part{ot.Kustomization("app", "", ot.ConfigMap("kube-system/a"))}, verdict{}},
	})
}

func TestWebhooks(t *testing.T) {
	const subject = "the webhook widgets.example.com"
	app := func(spec string) ot.Part { return ot.Kustomization("app", spec, ot.Widget("default/a")) }
	base := func(spec, policy string) ot.Part {
		return ot.Kustomization("base", spec, ot.Object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "widgets",
			"webhooks: [{name: widgets.example.com, failurePolicy: "+policy+", clientConfig: {service: {name: hook, namespace: default} }, "+
				"rules: [{operations: [CREATE], apiGroups: [demo.example.com], resources: [widgets]}]}]"))
	}
	runCases(t, prereq.Webhook, []needCase{
		{"after a wait", []ot.Part{app(after("base")), base("wait: true", "Fail")}, verdict{subject, prereq.Met, "base"}},
		{"after no wait", []ot.Part{app(after("base")), base("", "Fail")}, verdict{subject, prereq.Unordered, "base"}},
		{"registered afterwards", []ot.Part{app(""), base(after("app"), "Fail")}, verdict{subject, prereq.Met, "base"}},
		{"fails open", []ot.Part{app(""), base("", "Ignore")}, verdict{}},
	})
}

func TestStorageClasses(t *testing.T) {
	const subject = "the StorageClass fast"
	app := func(spec string) ot.Part {
		return ot.Kustomization("app", spec, ot.Object("v1", "PersistentVolumeClaim", "default/data", "spec: {storageClassName: fast}"))
	}
	base := func(spec string) ot.Part {
		return ot.Kustomization("base", spec, ot.Object("storage.k8s.io/v1", "StorageClass", "fast", "provisioner: example.com/disk"))
	}
	runCases(t, prereq.Reference, []needCase{
		{"ordered", []ot.Part{app("wait: true, " + after("base")), base("")}, verdict{subject, prereq.Met, "base"}},
		{"side by side", []ot.Part{app("wait: true"), base("")}, verdict{subject, prereq.Unordered, "base"}},
		{"the wrong way round", []ot.Part{app("wait: true"), base(after("app"))}, verdict{subject, prereq.Deadlocked, "base"}},
		{"nothing waits for the claim", []ot.Part{app(""), base(after("app"))}, verdict{}},
	})
}

func TestValues(t *testing.T) {
	const subject = "the ConfigMap settings"
	app := func(more string) ot.Part {
		return ot.Release("app", "valuesFrom: [{kind: ConfigMap, name: settings, "+more+"}]", ot.ConfigMap("a"))
	}
	settings := ot.Object("v1", "ConfigMap", "default/settings", "data: {values.yaml: 'a: 1'}")
	runCases(t, prereq.Values, []needCase{
		{"from the parent", []ot.Part{ot.Kustomization("base", "", app(""), settings)}, verdict{subject, prereq.Met, "base"}},
		{"from what waits for it", []ot.Part{ot.Kustomization("first", "wait: true", app("")), ot.Kustomization("base", after("first"), settings)},
			verdict{subject, prereq.Deadlocked, "base"}},
		{"optional", []ot.Part{app("optional: true")}, verdict{}},
	})
}
