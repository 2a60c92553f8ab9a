package resolve_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding/findingtest"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// helmRelease is a release of ./charts/NAME whose spec goes on with more, from line 8.
func helmRelease(name, more string) string {
	return fmt.Sprintf(`-- clusters/test/%[1]s.yaml --
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: %[1]s, namespace: shop}
spec:
  interval: 1h
  chart:
    spec: {chart: ./charts/%[1]s, sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}}
%[2]s
`, name, more)
}

func chartOf(name, template string) string {
	return fmt.Sprintf("-- charts/%[1]s/Chart.yaml --\n{apiVersion: v2, name: %[1]s, version: 1.0.0}\n-- charts/%[1]s/templates/all.yaml --\n%[2]s\n", name, template)
}

func printing(expression string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: out}\ndata:\n  v: {{ " + expression + " | quote }}"
}

func holder(kind, name, data string) string {
	field := map[string]string{"Secret": "stringData", "ConfigMap": "data"}[kind]
	return fmt.Sprintf("-- clusters/test/%[2]s.yaml --\napiVersion: v1\nkind: %[1]s\nmetadata: {name: %[2]s, namespace: shop}\n%[3]s: %[4]s\n", kind, name, field, data)
}

const unpulledNeighbour = `-- clusters/test/neighbour.yaml --
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: remote, namespace: shop}
spec: {url: "https://charts.example.com"}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: neighbour, namespace: shop}
spec:
  chart: {spec: {chart: cert-manager, version: 1.x, sourceRef: {kind: HelmRepository, name: remote}}}
  values: {replicas: 2}
`

const widgetCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.demo.example.com}
spec: {group: demo.example.com, scope: Cluster, names: {kind: Widget}, versions: [{name: v1, served: true}]}`

const strictSchema = `-- charts/app/values.schema.json --
{"required": ["port"], "properties": {"port": {"type": "integer"}, "size": {"enum": ["small"]}}}
`

func releaseNamed(cluster *fleet.Cluster, name string) *fleet.Applier {
	return cluster.Appliers[slices.IndexFunc(cluster.Appliers, func(a *fleet.Applier) bool { return a.Release != nil && a.Name() == name })]
}

func printedBy(release *fleet.Applier) string {
	for _, object := range release.Objects {
		if data, ok := object.Object["data"].(map[string]any); ok && object.GetName() == "out" {
			return fmt.Sprint(data["v"])
		}
	}
	return ""
}

func TestReleases(t *testing.T) {
	values := chartOf("app", printing("toJson .Values"))
	needsWidget := chartOf("app", `{{ if not (.Capabilities.APIVersions.Has "demo.example.com/v1") }}{{ fail "no CRD" }}{{ end }}`+"\n"+printing(`"ok"`))
	toPath := func(path, text, more string) string {
		return values + holder("Secret", "in", "{k: "+text+"}") + helmRelease("app", "  valuesFrom:\n    - {kind: Secret, name: in, valuesKey: k, targetPath: '"+path+"'"+more)
	}
	from := func(entry string) string { return helmRelease("app", "  valuesFrom:\n    - "+entry) }
	const at = "clusters/test/app.yaml:"

	// problem is a severity where it is not the rule's own, a rule, a place and the start of a message and fix.
	for name, test := range map[string]struct{ repo, printed, problem, unchecked string }{
		"later entries and inline values win": {
			repo: values + holder("ConfigMap", "one", `{values.yaml: "{a: 1, b: 1, c: 1}"}`) + holder("Secret", "two", `{x: "{b: 2, c: 2}"}`) +
				from("{kind: ConfigMap, name: one}\n    - {kind: Secret, name: two, valuesKey: x}\n    - {kind: ConfigMap, name: none, optional: true}\n  values: {c: 3}"),
			printed: `{"a":1,"b":2,"c":3}`,
		},
		"values from a sibling's chart": {
			repo:    values + from("{kind: ConfigMap, name: made}") + helmRelease("maker", "") + chartOf("maker", "{apiVersion: v1, kind: ConfigMap, metadata: {name: made}, data: {values.yaml: 'a: 1'}}"),
			printed: `{"a":1}`,
		},
		"missing key": {
			repo:    values + holder("ConfigMap", "in", "{prod.yaml: '', b: ''}") + from("{kind: ConfigMap, name: in, valuesKey: prod.yml}"),
			printed: "{}", problem: "values-missing " + at + "9 ConfigMap in has no key prod.yml; it has b, prod.yaml | Write prod.yaml, or add the key.",
		},
		"missing ConfigMap hides the render failure": {
			repo:    chartOf("app", printing(".Values.a.b")) + from("{kind: ConfigMap, name: in}"),
			problem: "values-missing " + at + "9 nothing in the repo makes ConfigMap shop/in",
		},
		"missing ConfigMap beside an unpulled chart": {
			repo: values + unpulledNeighbour + from("{kind: ConfigMap, name: in}"), printed: "{}", unchecked: "may come from something unchecked",
		},
		"hashed ConfigMap": {
			repo:    values + unpulledNeighbour + holder("ConfigMap", "in-4f9c2b7dgh", "{}") + from("{kind: ConfigMap, name: in}"),
			printed: "{}", problem: "values-missing " + at + "9 ConfigMap in is generated with a hash",
		},
		"Secret that nothing makes": {
			repo:    chartOf("app", printing(`required "set a" .Values.a`)) + from("{kind: Secret, name: in}"),
			printed: "xunsetxrequired", problem: "warning values-missing " + at + "9 nothing in the repo makes Secret shop/in", unchecked: "not in Git",
		},
		"Secret of an ExternalSecret": {
			repo: chartOf("app", printing(".Values.a.b")) + from("{kind: Secret, name: in}") +
				"-- clusters/test/es.yaml --\n{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: es, namespace: shop}, spec: {target: {name: in}}}\n",
			unchecked: "does not render without the values that are not in Git",
		},
		"Secret of an operator with no contract": {
			repo: values + from("{kind: Secret, name: in, valuesKey: k, targetPath: a.b}") +
				"-- clusters/test/item.yaml --\n{apiVersion: vault.example.com/v1, kind: Item, metadata: {name: in, namespace: shop}}\n",
			printed: `{"a":{"b":"xunsetxvalue"}}`, unchecked: "not in Git",
		},
		"encrypted values": {
			repo:    values + strictSchema + holder("Secret", "in", `{values.yaml: "ENC[AES256_GCM,data:x,type:str]"}`) + from("{kind: Secret, name: in}"),
			printed: "{}", unchecked: "not in Git",
		},
		"an inline value breaks the schema whatever is encrypted": {
			repo:    values + strictSchema + holder("Secret", "in", `{values.yaml: "ENC[AES256_GCM,data:x,type:str]"}`) + from("{kind: Secret, name: in}\n  values:\n    size: huge"),
			problem: "values-break-schema " + at + "11 the values break the schema of the chart app at size: value must be 'small'",
		},
		"a placeholder does not break the schema": {
			repo: values + strictSchema + helmRelease("app", "  values: {port: xunsetxport}"), printed: `{"port":"xunsetxport"}`, unchecked: "not in Git",
		},
		"the schema is broken by a document": {
			repo:    values + strictSchema + holder("ConfigMap", "in", "{values.yaml: 'port: http'}") + from("{kind: ConfigMap, name: in}"),
			problem: "values-break-schema " + at + "9 the values break the schema of the chart app at port: got string, want integer",
		},
		"the schema is switched off": {repo: values + strictSchema + helmRelease("app", "  install: {disableSchemaValidation: true}"), printed: "{}"},
		"document that is not a mapping": {
			repo:    values + holder("Secret", "in", "{values.yaml: hunter2}") + from("{kind: Secret, name: in}"),
			problem: "values-invalid " + at + "9 the key values.yaml of Secret in is not a YAML mapping |",
		},
		"a failure does not quote a Secret": {
			repo:    chartOf("app", "{{ fail (print \"bad \" .Values.user) }}") + holder("Secret", "in", "{values.yaml: 'user: alice'}") + from("{kind: Secret, name: in}"),
			problem: "render-failed charts/app/templates/all.yaml:1 the chart app does not render: bad (redacted)",
		},

		"targetPath":          {repo: toPath(`a\.b.c`, `"1000000"`, "}"), printed: `{"a.b":{"c":1000000}}`},
		"targetPath, a list":  {repo: toPath("a", `"{x,y}"`, "}"), printed: `{"a":["x","y"]}`},
		"targetPath, literal": {repo: toPath("a", `"x,y"`, ", literal: true}"), printed: `{"a":"x,y"}`},
		"targetPath, a comma": {repo: toPath("a", `"x,y"`, "}"), problem: "values-target-path " + at + "9 the key k of Secret in goes to the targetPath a through Helm's --set parser, which splits it at its commas and fails"},
		"targetPath, two assignments": {
			repo: toPath("a", `"cn=x,dc=y"`, "}"), printed: `{"a":"cn=x","dc":"y"}`, problem: "values-target-path " + at + "9 the key k of Secret in goes to the targetPath a through Helm's --set parser, which splits it at its commas and sets",
		},
		"targetPath, JSON":        {repo: toPath("a", `'{"b":1}'`, "}"), printed: `{"a":["\"b\":1"]}`, problem: "values-target-path " + at + "9 the key k"},
		"targetPath, a backslash": {repo: toPath("a", `'x\y'`, "}"), printed: `{"a":"xy"}`, problem: "warning values-target-path " + at + "9 the key k"},
		"targetPath loses": {
			repo: toPath("a", "x", "}\n  values:\n    a: inline"), printed: `{"a":"inline"}`, problem: "values-target-path " + at + "11 spec.values overrides the targetPath a",
		},
		"targetPath happens to win": {
			repo: toPath("a.b", "x", "}\n  values:\n    a: {b: inline}"), printed: `{"a":{"b":"x"}}`, problem: "note values-target-path " + at + "11 spec.values also sets",
		},
		"targetPath beside inline values": {repo: toPath("a.b", "x", "}\n  values: {a: {c: 1}}"), printed: `{"a":{"b":"x","c":1}}`},

		"missing chart": {
			repo: chartOf("apps", "") + helmRelease("app", ""), problem: "chart-missing " + at + "7 there is no chart in GitRepository flux-system/flux-system: charts/app does not exist | Write ./charts/apps.",
		},
		"ignored chart": {
			repo:    values + helmRelease("app", "") + "-- .sourceignore --\n/charts/\n",
			problem: "chart-missing " + at + "7 there is no chart in GitRepository flux-system/flux-system: charts/app is left out",
		},
		"suspended": {repo: helmRelease("app", "  suspend: true"), problem: "warning chart-missing"},
		"template error": {
			repo: chartOf("app", printing(`required "set a" .Values.a`)) + helmRelease("app", ""), problem: "render-failed charts/app/templates/all.yaml:5 the chart app does not render: set a",
		},
		"failure after a lookup": {
			repo: chartOf("app", printing(`(lookup "v1" "ConfigMap" "a" "b").data.region`)) + helmRelease("app", ""), unchecked: "looks up",
		},
		"idle post-renderer": {
			repo:    values + helmRelease("app", "  postRenderers:\n    - kustomize:\n        patches:\n          - target: {kind: Pod}\n            patch: '- {op: remove, path: /spec}'"),
			printed: "{}", problem: "warning patch-matches-nothing " + at + "11 ",
		},
		"failing post-renderer": {
			repo:    values + helmRelease("app", "  postRenderers:\n    - kustomize:\n        patches:\n          - target: {kind: ConfigMap}\n            patch: '- {op: remove, path: /spec}'"),
			problem: "render-failed " + at + "9 the post-renderer fails",
		},
		"kubeVersion that was never stated": {
			repo: values + helmRelease("app", "") + "-- charts/app/Chart.yaml --\n{apiVersion: v2, name: app, version: 1.0.0, kubeVersion: <1.30}\n", unchecked: "only the default",
		},

		"API of a release beside it": {repo: needsWidget + helmRelease("app", "") + helmRelease("operator", "") + chartOf("operator", widgetCRD), printed: "ok"},
		"API of a release that starts later": {
			repo:    needsWidget + helmRelease("app", "") + helmRelease("base", "") + chartOf("base", "") + helmRelease("operator", "  dependsOn: [{name: base}]") + chartOf("operator", widgetCRD),
			printed: "ok",
		},
		"API that nothing provides": {repo: needsWidget + helmRelease("app", ""), unchecked: "without the API demo.example.com/v1"},
		"API of an unpulled operator, and Flux's own": {
			repo: chartOf("app", printing(`and (.Capabilities.APIVersions.Has "cert-manager.io/v1/Certificate") (.Capabilities.APIVersions.Has "helm.toolkit.fluxcd.io/v2")`)) +
				helmRelease("app", "") + unpulledNeighbour,
			printed: "true",
		},
		"its own templated CRD is not served yet": {
			repo: chartOf("app", widgetCRD+"\n---\n"+printing(`.Capabilities.APIVersions.Has "demo.example.com/v1"`)) + helmRelease("app", ""), printed: "false",
		},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := resolvetest.Cluster(t, test.repo)
			var problems, skipped []string
			findingtest.CheckStyle(t, cluster.Problems, cluster.Unchecked)
			for _, found := range cluster.Problems {
				problems = append(problems, strings.TrimSpace(fmt.Sprint(found.Severity, " ", found.Rule, " ", found.Position, " ", found.Message, " | ", found.Fix)))
			}
			for _, entry := range cluster.Unchecked {
				if entry.Object == "HelmRelease/shop/app" {
					skipped = append(skipped, entry.Reason)
				}
			}
			if len(problems) != min(len(test.problem), 1) || !strings.HasPrefix(strings.Join(problems, ""), test.problem) {
				t.Errorf("problems: %q\nwant: %q", problems, test.problem)
			}
			if (len(skipped) == 0) != (test.unchecked == "") || !strings.Contains(strings.Join(skipped, "\n"), test.unchecked) {
				t.Errorf("unchecked: %q\nwant: %q", skipped, test.unchecked)
			}
			if got := printedBy(releaseNamed(cluster, "app")); got != test.printed {
				t.Errorf("the chart printed %s, want %s", got, test.printed)
			}
		})
	}
}

func TestRenderedObjectsJoinTheCluster(t *testing.T) {
	_, child, _ := strings.Cut(helmRelease("child", ""), "--\n")
	cluster := resolvetest.Cluster(t, helmRelease("app", "  targetNamespace: web")+chartOf("child", printing(".Release.Name"))+chartOf("app", `apiVersion: demo.example.com/v1
kind: Widget
metadata: {name: wide, namespace: ignored}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  type: ClusterIP
---
{apiVersion: v1, kind: Pod, metadata: {name: test, annotations: {helm.sh/hook: test}}}
---
`+widgetCRD+"\n---\n"+child))
	app := releaseNamed(cluster, "app")
	var ids []string
	for _, object := range app.Objects {
		ids = append(ids, object.ID())
	}
	if want := []string{"CustomResourceDefinition//widgets.demo.example.com", "Widget//wide", "Service/web/web-app", "HelmRelease/shop/child"}; !slices.Equal(ids, want) {
		t.Fatalf("objects %v, want %v", ids, want)
	}
	if got := app.Objects[2].Source.Locate("spec", "type").String(); got != "charts/app/templates/all.yaml:10" {
		t.Errorf("spec.type is at %s", got)
	}
	if chart := app.Chart; chart.Dir != "charts/app" || chart.Version != "1.0.0" || chart.Digest == "" {
		t.Errorf("chart %+v", chart)
	}
	if nested := releaseNamed(cluster, "child"); nested.Parent != app || printedBy(nested) != "child" {
		t.Errorf("the rendered release was not followed: %+v", nested)
	}
}

func TestChartFlagStandsInForAnUnpulledChart(t *testing.T) {
	root := resolvetest.Repo(t, unpulledNeighbour)
	release := releaseNamed(resolvetest.ClusterWith(t, resolve.Options{Root: root}), "neighbour")
	if release.State != fleet.Unavailable || release.Chart.Name != "cert-manager" || release.Chart.Values["replicas"] != 2.0 {
		t.Errorf("unpulled: state %d, chart %+v", release.State, release.Chart)
	}
	checkout := filepath.Join(resolvetest.Repo(t, chartOf("checkout", printing("cat .Values.replicas .Capabilities.KubeVersion.Minor"))), "charts/checkout")
	release = releaseNamed(resolvetest.ClusterWith(t, resolve.Options{Root: root, KubeVersion: "1.35", Charts: map[string]string{"cert-manager": checkout}}), "neighbour")
	if got := printedBy(release); got != "2 35" || release.Objects[0].Source.Locate("data").String() != "clusters/test/neighbour.yaml:6" {
		t.Errorf("mapped: printed %q at %s", got, release.Objects[0].Source.Locate("data"))
	}
}

func TestHelmChartAndValuesFiles(t *testing.T) {
	root := resolvetest.Repo(t, chartOf("app", printing("cat .Chart.Version (toJson .Values)"))+`-- charts/app/values.yaml --
own: 1
-- prod.yaml --
prod: 1
-- clusters/test/app.yaml --
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: chart, namespace: flux-system}
spec:
  chart: charts/app
  reconcileStrategy: Revision
  sourceRef: {kind: GitRepository, name: flux-system}
  valuesFiles:
    - prod.yaml
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: app, namespace: shop}
spec:
  chartRef: {kind: HelmChart, name: chart, namespace: flux-system}
`)
	if got := printedBy(releaseNamed(resolvetest.ClusterWith(t, resolve.Options{Root: root}), "app")); got != `1.0.0+0a1b2c3d4e5f.1 {"prod":1}` {
		t.Errorf("printed %s", got)
	}
	if err := os.Remove(filepath.Join(root, "prod.yaml")); err != nil {
		t.Fatal(err)
	}
	problems := resolvetest.ClusterWith(t, resolve.Options{Root: root}).Problems
	if len(problems) != 1 || problems[0].Rule != "values-missing" || problems[0].Line != 9 {
		t.Errorf("problems %+v", problems)
	}
}
