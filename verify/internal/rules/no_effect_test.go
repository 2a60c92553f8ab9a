package rules

import (
	"fmt"
	"strings"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
)

// applying is a repo whose Kustomization, with these fields in its spec, applies the directory app.
func applying(name, spec, files string) scenario {
	return scenario{name: name, files: `-- clusters/test/flux.yaml --
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: app, namespace: flux-system}
spec: {interval: 1h, prune: true, path: ./app, targetNamespace: default, sourceRef: {kind: GitRepository, name: flux-system}, ` + spec + " }\n" + files + "\n"}
}

func settingsFile(path, metadata, data string) string {
	return fmt.Sprintf("-- %s --\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s, %s }\ndata:\n  %s\n", path, path[4:5], metadata, data)
}

func releasing(name, values, chart string) scenario {
	return applying(name, "", `-- app/release.yaml --
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop}
spec:
  interval: 1h
  chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system} } }
  values: { `+values+" }\n"+chart)
}

func TestUnreadValues(t *testing.T) {
	const warning = "warning values-unread|"
	const chart = `-- chart/Chart.yaml --
apiVersion: v2
name: shop
version: 1.0.0
dependencies: [{name: cache, alias: store, version: 1.0.0, condition: store.enabled}, {name: queue, version: 1.0.0, condition: queue.enabled}]
-- chart/values.yaml --
server: {replicas: 1, limits: {}}
limits: {worker: {}}
worker: {threads: 1}
config: {level: info}
metrics: {enabled: false, rules: {base: 1}}
queue: {enabled: false}
note: ""
-- chart/templates/all.yaml --
apiVersion: v1
kind: ConfigMap
metadata: {name: shop}
data:
  server: "{{ .Values.server.replicas }} {{ .Values.server.limits }} {{ .Values.limits.worker }} {{ .Values.worker.threads }}"
  config: {{ toJson .Values.config | quote }}
  note: {{ tpl .Values.note . | quote }}
  {{- if .Values.metrics.enabled }}
  metrics: "{{ .Values.metrics.interval }} {{ toYaml .Values.metrics.rules }}"
  {{- end }}
-- chart/charts/cache/Chart.yaml --
{apiVersion: v2, name: cache, version: 1.0.0}
-- chart/charts/cache/templates/all.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: cache}, data: {size: "{{ .Values.memory }}"}}
-- chart/charts/queue/Chart.yaml --
{apiVersion: v2, name: queue, version: 1.0.0}`
	runReferenceScenarios(t,
		releasing("read", "server: {replicas: 2, limits: {cpu: 1} }", chart),
		releasing("a slip", "server: {replcias: 2}", chart).finds(warning+"as server.replicas"),
		releasing("too high", "replicas: 2", chart).finds(warning+"as server.replicas"),
		releasing("too low", "server: {note: x}", chart).finds(warning+"as note"),
		releasing("swapped", "worker: {limits: {cpu: 1} }", chart).finds(warning+"as limits.worker"),
		releasing("wrapped", "shop: {server: {}, note: x}", chart).finds(warning+"up one level"),
		releasing("given at both levels", "replicas: 2, server: {replicas: 2}", chart).finds("note values-unread"),
		releasing("unknown", "colour: blue", chart).finds("note values-unread|colour"),
		releasing("passed through", "config: {levels: x, other: y}", chart),
		releasing("switched off", "metrics: {interval: 1m, rules: {extra: 1} }", chart),
		releasing("read by tpl", "note: '{{ .Values.colour }}', colour: blue", chart),
		releasing("a subchart's", "store: {enabled: true, memory: 1}, queue: {anything: 1}, global: {anything: 1}", chart),
		releasing("a subchart's at the top", "memory: 1", chart).finds(warning+"as store.memory"),
		releasing("a slip in a subchart", "store: {memroy: 1}", chart).finds(warning+"as store.memory"),
		releasing("anchors", "x-common: {a: 1}", chart),
		releasing("no templates", "a: 1", "-- chart/Chart.yaml --\n{apiVersion: v2, name: shop, version: 1.0.0}\n-- chart/manifests/a.yaml --\napiVersion: v1").
			finds("warning chart-empty|directory manifests"),
	)
}

func TestIdleFilesAndEntries(t *testing.T) {
	kustomization := func(more string) string {
		return "-- app/kustomization.yaml --\nresources:\n  - a.yaml\n" + more + "\n" + settingsFile("app/a.yaml", "", "image: registry.example.com/ledger:1")
	}
	other := settingsFile("app/b.yaml", "", "a: b")
	windows := applying("saved on Windows", "", kustomization("  - b.yaml")+other)
	windows.files = strings.ReplaceAll(strings.ReplaceAll(windows.files, "\n", "\r\n"), "--\r\n", "--\n")
	runReferenceScenarios(t,
		applying("listed", "", kustomization("  - b.yaml")+other), windows,
		applying("not listed", "", kustomization("")+other).finds("warning file-not-listed|ConfigMap/b"),
		applying("commented out", "", kustomization("  # - ./b.yaml")+other),
		applying("listed from elsewhere", "", kustomization("")+other+"-- other/kustomization.yaml --\nresources: [../app/b.yaml]"),
		applying("a directory", "", kustomization("")+"-- app/more/kustomization.yaml --\nresources: []").finds("note file-not-listed|directory more"),
		applying("a directory that is commented out", "", kustomization("  # - ./more")+"-- app/more/kustomization.yaml --\nresources: []"),
		applying("no manifest", "", kustomization("")+"-- app/values.yaml --\nkind: small"),
		applying("a spare copy", "", kustomization("")+settingsFile("app/a2.yaml", "", "a: b")).finds("note file-not-listed"),

		applying("an image", "", kustomization("images: [{name: registry.example.com/ledger, newTag: '2'}]")),
		applying("an image without its registry", "", kustomization("images: [{name: ledger, newTag: '2'}]")).
			finds("warning images-entry-unused|name: registry.example.com/ledger"),
		applying("an image of another overlay", "images: [{name: mailer, newTag: '2'}]", kustomization("")).finds("note images-entry-unused"),
		applying("a nested key", "", kustomization("labels: [{pairs: {a: b}, includeSelector: true}]")).finds("warning kustomization-key-dropped|includeSelectors"),
		applying("nested keys that exist", "", kustomization("configMapGenerator: [{name: c, literals: [a=b], options: {immutable: true} }]\n"+
			"patches: [{target: {kind: ConfigMap, name: a, labelSelector: ''}, patch: '[{op: add, path: /data/z, value: z}]'}]")),
	)
}

func TestIdleVariables(t *testing.T) {
	const vars, off = `postBuild: {substitute: {zone: east, port: '"80"'} }`, "annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}"
	check := func(name string) string {
		return vars + ", healthChecks: [{apiVersion: v1, kind: ConfigMap, namespace: default, name: '" + name + "'}]"
	}
	runReferenceScenarios(t,
		applying("substituted", check("a"), settingsFile("app/a.yaml", "", "zone: ${zone}\n  port: ${port}")),
		applying("in its own spec", check("a-${zone}"), settingsFile("app/a.yaml", "", "a: b")).finds("warning variable-not-substituted|healthChecks"),
		applying("switched off", vars, settingsFile("app/a.yaml", off, "zone: ${zone}")).finds("warning variable-not-substituted|switches substitution off"),
		applying("another program's", vars, settingsFile("app/a.yaml", off, "source: ${datasource}")),
		applying("escaped quotes", vars, settingsFile("app/a.yaml", "", `zone: "\"${zone}\""`)).finds("warning variable-keeps-quotes|data.zone"),
		applying("quotes in an address", vars, settingsFile("app/a.yaml", "", "url: db:${port}")).finds("warning variable-keeps-quotes|without quotes"),
	)
}

func TestImageMarkers(t *testing.T) {
	const unreached = "warning image-marker-unreached|"
	marked := func(name, marker, path string) scenario {
		return applying(name, "", settingsFile("app/a.yaml", "", `image: app:1 # {"$imagepolicy": "`+marker+`"}`)+`-- app/updates.yaml --
{apiVersion: image.toolkit.fluxcd.io/v1, kind: ImagePolicy, metadata: {name: ledger}}
---
{apiVersion: image.toolkit.fluxcd.io/v1, kind: ImageUpdateAutomation, metadata: {name: all}, spec: {update: {path: `+path+`}}}`)
	}
	runReferenceScenarios(t,
		marked("reached", "default:ledger:tag", "./app"),
		marked("another cluster's", "default:mailer", "./app"),
		marked("a slip", "default:legder", "./").finds(unreached+"default:ledger"),
		marked("the wrong namespace", "flux-system:ledger", "./").finds(unreached+"default:ledger"),
		marked("no namespace", "ledger", "./").finds(unreached+"NAMESPACE:POLICY"),
		marked("outside the path", "default:ledger", "./apps").finds(unreached+"update.path"),
	)
}

func TestAlertsAndAnnotations(t *testing.T) {
	alert := func(namespace, source string) repo.Part {
		return repo.Object("notification.toolkit.fluxcd.io/v1beta3", "Alert", namespace+"/errors", "spec: {eventSources: [{kind: HelmRelease, "+source+" }]}")
	}
	release, marked := repo.Release("ledger", "", repo.ConfigMap("a")), repo.ConfigMap("default/b").Annotated
	runReferenceScenarios(t,
		given("watched", release, alert("default", "name: '*'")),
		given("the wrong namespace", release, alert("flux-system", "name: '*'")).finds("warning alert-matches-nothing|HelmReleases: default"),
		given("one in each namespace", release, alert("flux-system", "name: '*'"), alert("default", "name: '*'")),
		given("the wrong labels", release, alert("default", "name: '*', matchLabels: {team: a}")).finds("warning alert-matches-nothing|team=a"),
		given("the wrong name", release, alert("default", "name: legder")).finds("warning reference-missing|Write ledger"),

		given("right", marked("kustomize.toolkit.fluxcd.io/prune: Disabled, helm.sh/hook-weight: '1', fluxcd.controlplane.io/prune: disabled")),
		given("a word is lacking", marked("kustomize.fluxcd.io/prune: disabled")).finds("warning annotation-misspelt|kustomize.toolkit.fluxcd.io/prune"),
		given("a slip", marked("helm.sh/resource-polcy: keep")).finds("warning annotation-misspelt|helm.sh/resource-policy"),
		given("a boolean", marked("kustomize.toolkit.fluxcd.io/force: 'true'")).finds("warning annotation-misspelt|Write enabled"),
		given("a boolean that asks for the default", marked("kustomize.toolkit.fluxcd.io/prune: 'true'")),
	)
}

func TestAcceptedAndBroken(t *testing.T) {
	job := func(container string) repo.Part {
		return repo.Object("v1", "Pod", "default/p", "spec: {containers: [{name: main, "+container+" }]}")
	}
	rule := func(expression string) repo.Part {
		return repo.Object("monitoring.coreos.com/v1", "PrometheusRule", "default/r", "spec: {groups: [{rules: [{alert: A, expr: '"+expression+"'}]}]}")
	}
	json := func(text string) repo.Part {
		return repo.Object("v1", "ConfigMap", "default/c", "data: {a.json: '"+text+"'}")
	}
	tags := func(semver string) repo.Part {
		return repo.Object("source.toolkit.fluxcd.io/v1", "OCIRepository", "default/o", "spec: {ref: {semver: '"+semver+"'} }")
	}
	scaler := repo.Object("autoscaling/v2", "HorizontalPodAutoscaler", "default/h", "spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: d} }")
	fixed := repo.Object("apps/v1", "Deployment", "default/d", "spec: {replicas: 2}")
	runReferenceScenarios(t,
		given("an image", job("image: 'registry.example.com:5000/app:1.0'")),
		given("an empty tag", job("image: 'app:'")).finds("warning image-invalid"),
		given("a post-renderer's image", repo.Release("r", "postRenderers: [{kustomize: {images: [{name: ghcr.io/a/app, newName: mirror/app}]} }]", job("image: ghcr.io/a/app"))),
		given("without its registry", repo.Release("r", "postRenderers: [{kustomize: {images: [{name: app, newTag: v2}]} }]", job("image: ghcr.io/a/app"))).
			finds("warning images-entry-unused|name: ghcr.io/a/app"),
		given("kubectl", job("image: bitnami/kubectl, args: [get, pods, --request-timeout, 5s]")).finds("warning kubectl-loses-credentials"),
		given("kubectl with a kubeconfig", job("image: a, command: [kubectl, --request-timeout=5s], env: [{name: KUBECONFIG, value: /k}]")),
		given("another program's flag", job("image: a, command: [sh, -c, 'kubectl get pods; etcd --request-timeout=5s']")),
		given("a range", tags(">=1.0.0 <2.0.0-0")),
		given("no range", tags("latest")).finds("error version-range-invalid|latest"),
		given("PromQL", rule(`sum by (job) (rate(up{a="b"}[5m])) > 0`)),
		given("bad PromQL", rule("rate(up) > 0")).finds("warning embedded-invalid|range vector"),
		given("LogQL", rule(`count_over_time({app="a"} |= "error" [5m]) > 0`)),
		given("MetricsQL", rule("rate(up) > 0"), repo.Remote("vm", "victoria-metrics-k8s-stack", "")),
		given("JSON", json(`{"a": [1]}`)),
		given("bad JSON", json(`{"a": [1],}`)).finds("warning embedded-invalid|data.a.json"),
		given("a template of JSON", json(`{"a": {{ .port }} }`)),
		given("scaled", scaler, repo.Object("apps/v1", "Deployment", "default/d", "spec: {}")),
		given("scaled and fixed", scaler, fixed).finds("warning replicas-fight-autoscaler"),
		given("scaled and fixed by a chart", repo.Release("r", "", scaler, fixed)).finds("note replicas-fight-autoscaler"),
		given("with drift detection", repo.Release("r", "driftDetection: {mode: enabled}", scaler, fixed)).finds("warning replicas-fight-autoscaler"),
		given("ignored by it", repo.Release("r", "driftDetection: {mode: enabled, ignore: [{paths: [/spec/replicas]}]}", scaler, fixed)),
	)
}
