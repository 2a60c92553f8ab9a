package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// referenceFindings are those of the rules of this topic, whichever stage makes them.
func referenceFindings(pass *Pass) []finding.Finding {
	return slices.DeleteFunc(Run(pass), func(found finding.Finding) bool {
		return !slices.ContainsFunc(referenceRules, func(rule Rule) bool { return rule.ID == found.Rule }) &&
			found.Rule != ruleid.VariableNotSubstituted && found.Rule != ruleid.KustomizationKeyDropped
	})
}

func runReferenceScenarios(t *testing.T, scenarios ...scenario) {
	t.Helper()
	for i := range scenarios {
		scenarios[i].judge = referenceFindings
	}
	runScenarios(t, scenarios...)
}

// podWith is a Deployment with these fields in its pod's spec and in its container. Its pods have the label app: NAME.
func podWith(name, pod, container string) repo.Part {
	return repo.Object("apps/v1", "Deployment", "default/"+name, fmt.Sprintf(
		"spec: {template: {metadata: {labels: {app: %s} }, spec: {containers: [{name: main, image: app, %s }], %s } } }", name, container, pod))
}

func readsSecret(name string) repo.Part {
	return podWith("ledger", "", "envFrom: [{secretRef: {name: "+name+"} }]")
}

func readsKey(name, key string) repo.Part {
	return podWith("ledger", "", "env: [{name: A, valueFrom: {secretKeyRef: {name: "+name+", key: "+key+"} } }]")
}

func secretNamed(name string) repo.Part {
	return repo.Object("v1", "Secret", name, "stringData: {token: abcdef}")
}

func synced(name, spec string) repo.Part {
	return repo.Object("external-secrets.io/v1", "ExternalSecret", "default/"+name, "spec: { "+spec+" }")
}

func serviceWith(name, spec string) repo.Part {
	return repo.Object("v1", "Service", name, "spec: { "+spec+" }")
}

func routeWith(name, spec string) repo.Part {
	return repo.Object("gateway.networking.k8s.io/v1", "HTTPRoute", name, "spec: { "+spec+" }")
}

func gatewayWith(listener string) repo.Part {
	return repo.Object("gateway.networking.k8s.io/v1", "Gateway", "edge/outer", "spec: {listeners: [{name: https, port: 443, "+listener+" }]}")
}

func addressed(address string) repo.Part {
	return repo.Object("v1", "ConfigMap", "default/settings", "data: {url: '"+address+"'}")
}

func TestMissingNames(t *testing.T) {
	const warning, note = "warning reference-missing|", "note reference-missing|"
	issuer := repo.Object("cert-manager.io/v1", "ClusterIssuer", "acme", "spec: {}")
	certificate := func(ref string) repo.Part {
		return repo.Object("cert-manager.io/v1", "Certificate", "default/site", "spec: {secretName: site, issuerRef: { "+ref+" } }")
	}
	runReferenceScenarios(t,
		given("present", readsSecret("login"), secretNamed("default/login")),
		given("absent", readsSecret("login")).finds(note+"Secret default/login|do not start"),
		given("optional", podWith("ledger", "", "envFrom: [{secretRef: {name: logn, optional: true} }]"), secretNamed("default/login")),
		given("a slip", readsSecret("db-lgoin"), secretNamed("default/db-login")).finds(warning+"Write db-login"),
		given("a sibling", readsSecret("db-2"), secretNamed("default/db-1")).finds(note),
		given("the owner's name for its Secret's", readsSecret("login"), synced("login", "target: {name: login-secret}")).finds(warning+"Write login-secret"),
		given("a longer last word", readsSecret("db-cred"), secretNamed("default/db-credentials")).finds(warning+"Write db-credentials"),
		given("a longer name that is in use", readsSecret("login"), secretNamed("default/login-tls"),
			podWith("other", "", "envFrom: [{secretRef: {name: login-tls} }]")).finds(note),
		given("another namespace", readsSecret("login"), secretNamed("vault/login")).finds(warning+"in the namespace vault"),
		given("copied between namespaces", readsSecret("login"), secretNamed("vault/login").Annotated("reflector.v1.k8s.emberstack.com/reflection-allowed: 'true'")),
		given("the other kind", readsSecret("login"), repo.ConfigMap("default/login")).finds(warning+"login is a ConfigMap"),
		given("a database's Secret", readsSecret("db-app"), database("db")),
		given("named after a custom resource", readsSecret("w-admin"), repo.Widget("default/w")),
		given("named by a kind with no contract", readsSecret("login"), secretNamed("vault/login"),
			repo.Object("demo.example.com/v1", "Mirror", "default/m", "spec: {secretName: login}")),
		given("made by a Job", readsSecret("login"), podWith("setup", "", "command: [kubectl, create, secret, generic, login]")),
		given("named after a chart that is not pulled", readsSecret("cache-auth"), repo.Remote("cache", "redis", "")),
		given("beside a chart that is not pulled", readsSecret("login"), secretNamed("vault/login"), repo.Remote("cache", "redis", "")).finds(note),
		given("beside another source", readsSecret("login"), repo.Foreign("other", "")),
		given("outside a standalone overlay", readsSecret("lgoin"), secretNamed("default/login")).with(standalone),
		given("the default account", podWith("ledger", "serviceAccountName: default", "")),
		given("a pull secret", podWith("ledger", "imagePullSecrets: [{name: registry}]", "")),
		given("in values", repo.Remote("shop", "shop", "values: {auth: {existingSecret: lgoin} }"), secretNamed("default/login")).finds(warning+"values name"),
		given("in values that are off", repo.Remote("shop", "shop", "values: {auth: {enabled: false, existingSecret: lgoin} }"), secretNamed("default/login")),

		given("an issuer", issuer, certificate("kind: ClusterIssuer, name: acme")),
		given("an issuer of the other kind", issuer, certificate("name: acme")).finds(warning+"acme is a ClusterIssuer"),
		given("another issuer", issuer, certificate("kind: ClusterIssuer, name: internal")).finds(warning+"there is acme"),
		given("an issuer that another source may bring", issuer, certificate("kind: ClusterIssuer, name: internal"), repo.Foreign("other", "")).finds(note),
		given("an external issuer", issuer, certificate("kind: ClusterIssuer, group: pki.example.com, name: internal")),
		given("no issuer in the repo", certificate("kind: ClusterIssuer, name: internal")),
		given("a platform's role", repo.Object("rbac.authorization.k8s.io/v1", "RoleBinding", "default/b",
			"roleRef: {kind: ClusterRole, name: cloud-reader}\nsubjects: [{kind: Group, name: staff}]")),

		given("an address", addressed("http://books.default.svc.cluster.local:80/x"), serviceWith("default/books", "ports: [{port: 80}]")),
		given("an address that moved", addressed("books.default.svc"), serviceWith("library/books", "")).finds(warning+"Write books.library.svc"),
		given("an address of a release that moved", addressed("books.default.svc"), repo.Remote("library/books", "books", "")).finds(warning+"books.library.svc"),
		given("an address in another cluster", addressed("books.default.svc.clusterset.local"), serviceWith("library/books", "")),
		given("an address that an operator serves", addressed("w.default.svc"), serviceWith("default/w-cache", ""), repo.Widget("default/w")),
		given("a short address that moved", addressed("http://books.default:80/"), serviceWith("library/books", "")).finds(warning+"books.library"),
		given("a public domain", addressed("https://books.network/"), repo.Namespace("network"), serviceWith("library/books", "")),
		given("an address within a Secret's value", addressed("redis://books.default.svc:6379"), serviceWith("library/books", ""),
			repo.Object("v1", "Secret", "default/s", "stringData: {url: 'redis://books.default.svc:6379'}")),
		given("a policy's target", routeWith("default/shop-app", ""), repo.Object("demo.example.com/v1", "RetryPolicy", "default/p",
			"spec: {targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: shop}]}")).finds(warning+"Write shop-app"),
		given("an account on a remote cluster", repo.Kustomization("spoke", "serviceAccountName: deployer, kubeConfig: {secretRef: {name: spoke} }")),
		given("an account of Flux's", repo.Kustomization("app", "serviceAccountName: deployer")).finds(note+"ServiceAccount flux-system/deployer"),
		given("a database that shares an app's name", addressed("w.default.svc"), database("w"), repo.Widget("default/w")),
		given("a database's own name", addressed("db.default.svc"), database("db")).finds(warning+"there is db-r"),
		given("a database's address", addressed("db-rw.default.svc:5432"), database("db")),
	)
}

func TestAnUnknownVariableHidesNoOtherName(t *testing.T) {
	unknown := releasing("a slip", "zone: '${zone}', settings: legder", `-- chart/Chart.yaml --
{apiVersion: v2, name: shop, version: 1.0.0}
-- chart/templates/all.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: ledger}, data: {zone: "{{ .Values.zone }}"}}
---
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, envFrom: [{configMapRef: {name: "{{ .Values.settings }}"}}]}]}}`)
	unknown.files = strings.Replace(unknown.files, "prune: true,", "prune: true, postBuild: {substituteFrom: [{kind: Secret, name: outside}]},", 1)
	runReferenceScenarios(t, unknown.finds("warning reference-missing|Write ledger"))
}

func TestMissingKeys(t *testing.T) {
	const missing = "warning key-missing|"
	runReferenceScenarios(t,
		given("present", readsKey("login", "token"), secretNamed("default/login")),
		given("a slip", readsKey("login", "tokn"), secretNamed("default/login")).finds(missing+"Write token"),
		given("a subPath", podWith("ledger", "volumes: [{name: v, secret: {secretName: login} }]", "volumeMounts: [{name: v, subPath: key}]"),
			secretNamed("default/login")).finds(missing+"no key key"),
		given("a subPath that items rename", podWith("ledger", "volumes: [{name: v, secret: {secretName: login, items: [{key: token, path: key}]} }]",
			"volumeMounts: [{name: v, subPath: key}]"), secretNamed("default/login")),
		given("a shell", readsKey("login", "token"), repo.Object("v1", "Secret", "default/login", "")),
		given("filled by a controller", readsKey("login", "pass"), secretNamed("default/login").Annotated("secret-generator.v1.mittwald.de/autogenerate: pass")),
		given("a database's", readsKey("db-app", "uri"), database("db")),
		given("not a database's", readsKey("db-app", "url"), database("db")).finds(missing+"Write uri"),
		given("listed", readsKey("login", "b"), synced("login", "data: [{secretKey: a}]")).finds(missing+"it has a"),
		given("extracted", readsKey("login", "b"), synced("login", "dataFrom: [{extract: {key: x} }]")),
		given("replaced by a template", readsKey("login", "a"), synced("login", "data: [{secretKey: a}], target: {template: {data: {b: x} } }")).finds(missing+"it has b"),
		given("merged with a template", readsKey("login", "a"), synced("login", "data: [{secretKey: a}], target: {template: {mergePolicy: Merge, data: {b: x} } }")),
	)
}

func TestPortsAndSelectors(t *testing.T) {
	const port, selector = "warning port-missing|", "warning selector-matches-nothing|"
	pod := podWith("ledger", "", "ports: [{name: http, containerPort: 8080}]")
	service := func(selects, target string) repo.Part {
		return serviceWith("default/ledger", "selector: { "+selects+" }, ports: [{name: web, port: 80, targetPort: "+target+"}]").Labelled("team: books")
	}
	monitor := func(port string) repo.Part {
		return repo.Object("monitoring.coreos.com/v1", "ServiceMonitor", "default/m", "spec: {selector: {matchLabels: {team: books} }, endpoints: [{port: "+port+"}]}")
	}
	runReferenceScenarios(t,
		given("all fits", pod, service("app: ledger", "http"), monitor("web"), routeWith("default/r", "rules: [{backendRefs: [{name: ledger, port: 80}]}]")),
		given("a probe", podWith("ledger", "", "ports: [{name: http}], readinessProbe: {tcpSocket: {port: htp} }")).finds(port+"Write http"),
		given("a target port", pod, service("app: ledger", "web")).finds(port+"no port named web"),
		given("a target port by number", pod, service("app: ledger", "9999")),
		given("the container's port for the Service's", pod, service("app: ledger", "http"), routeWith("default/r", "rules: [{backendRefs: [{name: ledger, port: 8080}]}]")).
			finds(port+"no port 8080"),
		given("an address", pod, service("app: ledger", "http"), addressed("ledger.default.svc:8080")).finds(port+"no port 8080"),
		given("a headless address", serviceWith("default/ledger", "clusterIP: None, ports: [{port: 80}]"), addressed("ledger.default.svc:8080")),
		given("a monitor", pod, service("app: ledger", "http"), monitor("http")).finds(port+"ServiceMonitor"),
		given("a slip in a value", pod, service("app: legder", "http")).finds(selector+"Write ledger"),
		given("a slip in a key", pod, service("apps: ledger", "http")).finds(selector+"Write app"),
		given("another label", pod, service("app: accounts", "http")).finds(selector),
		given("a label that a controller may add", pod, service("app: ledger, role: leader", "http")).finds("note selector-matches-nothing"),
		given("an operator's pods", pod, service("app: accounts", "http"), repo.Widget("default/w")),
		given("a chart's pods", pod, service("app: accounts", "http"), repo.Remote("cache", "redis", "")),
	)
}

func TestRoutes(t *testing.T) {
	const refused, all = "warning route-not-accepted|", "allowedRoutes: {namespaces: {from: All} }"
	route := func(more string) repo.Part {
		return routeWith("default/r", "hostnames: [a.example.com], parentRefs: [{name: outer, namespace: edge, "+more+" }]")
	}
	byLabel := gatewayWith("allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {public: 'true'} } } }")
	across := routeWith("default/r", "rules: [{backendRefs: [{name: books, namespace: library}]}]")
	runReferenceScenarios(t,
		given("admitted", gatewayWith(all+", hostname: '*.example.com'"), route("sectionName: https, port: 443")),
		given("the Gateway's namespace is left out", gatewayWith(all), routeWith("default/r", "parentRefs: [{name: outer}]")).
			finds("warning reference-missing|`namespace: edge`"),
		given("no such listener", gatewayWith(all), route("sectionName: http")).finds(refused+"named http"),
		given("no such port", gatewayWith(all), route("port: 80")).finds(refused+"port 80"),
		given("the default admits one namespace", gatewayWith(""), route("")).finds(refused+"namespace default"),
		given("a labelled namespace", byLabel, route(""), repo.Namespace("default").Labelled("public: 'true'")),
		given("an unlabelled namespace", byLabel, route(""), repo.Namespace("default")).finds(refused+"allowedRoutes"),
		given("a namespace that is made elsewhere", byLabel, route("")),
		given("another domain", gatewayWith(all+", hostname: '*.example.org'"), route("")).finds(refused+"a.example.com"),
		given("in values", gatewayWith(all), repo.Remote("shop", "shop", "values: {route: {parentRefs: [{name: outer, namespace: edge, sectionName: web}]} }")).
			finds(refused+"named web"),
		given("no grant", across, serviceWith("library/books", "")).finds(refused+"ReferenceGrant"),
		given("a grant", across, serviceWith("library/books", ""), repo.Object("gateway.networking.k8s.io/v1", "ReferenceGrant", "library/g",
			"spec: {from: [{kind: HTTPRoute, namespace: default}], to: [{kind: Service}]}")),
	)
}

func TestOrderFollowsReferences(t *testing.T) {
	ks, app := repo.Kustomization, readsSecret("login")
	login := secretNamed("default/login")
	const routeGate = "healthCheckExprs: [{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, current: 'status.parents != []'}]"
	route := routeWith("default/r", "parentRefs: [{name: outer, namespace: edge}]")
	edge := ks("edge", after("app"), repo.Namespace("edge"), gatewayWith(""))
	ownSource := repo.Object("source.toolkit.fluxcd.io/v1", "HelmRepository", "default/own", "spec: {url: 'https://own.example.invalid'}")
	fromOwnSource := repo.Object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "default/shop",
		"spec: {interval: 1h, chart: {spec: {chart: shop, sourceRef: {kind: HelmRepository, name: own} } } }")
	scenarios := []scenario{
		given("ordered", ks("app", both(waiting, after("secrets")), app), ks("secrets", "", login)),
		given("unordered", ks("app", waiting, app), ks("secrets", "", login)).finds("warning reference-not-ordered|Secret login|name: secrets"),
		given("nothing waits", ks("app", "", app), ks("secrets", after("app"), login)),
		given("deadlock", ks("app", waiting, app), ks("secrets", after("app"), login)).finds("error start-deadlock|Let app depend on secrets"),
		given("a volume that nothing mounts", ks("app", waiting, podWith("ledger", "volumes: [{name: v, secret: {secretName: login} }]", "")),
			ks("secrets", after("app"), login)),
		given("only values suggest it", repo.Remote("app", "app", "values: {existingSecret: login}"), ks("secrets", "", login)).finds("note reference-not-ordered"),
		given("values name a database's Secret", repo.Remote("app", "app", "values: {existingSecret: db-app}"), ks("data", "", database("db"))).
			finds("warning reference-not-ordered|db-app"),
		given("a gated route", ks("app", both(waiting, routeGate), route), edge).finds("error start-deadlock|Gateway outer"),
		given("a source that comes after its user", ks("app", waiting, fromOwnSource), ks("sources", after("app"), ownSource)).
			finds("warning start-deadlock|HelmRepository own"),
		given("a source that comes some time", ks("app", waiting, fromOwnSource), ks("sources", "", ownSource)),
		given("an ungated route", ks("app", waiting, route), edge),
	}
	for i := range scenarios {
		scenarios[i].judge = func(pass *Pass) []finding.Finding {
			return slices.DeleteFunc(startFindings(pass), func(found finding.Finding) bool {
				return found.Rule != ruleid.ReferenceNotOrdered && found.Rule != ruleid.StartDeadlock
			})
		}
	}
	runScenarios(t, scenarios...)
}

// BenchmarkReferences puts everything in one namespace, with a slip in every name, which is the most work for near misses.
func BenchmarkReferences(b *testing.B) {
	known, err := catalogue.Builtin()
	if err != nil {
		b.Fatal(err)
	}
	for _, count := range []int{200, 800} {
		var parts []repo.Part
		for i := range count {
			name := fmt.Sprint("app", i)
			parts = append(parts, podWith(name, "", "envFrom: [{secretRef: {name: "+name+"-lgoin} }]"), secretNamed("default/"+name+"-login"),
				serviceWith("default/"+name, "selector: {app: "+name+"}"))
		}
		cluster := repo.Cluster(b, parts...)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				pass := &Pass{Cluster: cluster, Catalogue: known}
				if found := slices.Concat(referenceMissing.Check(pass), selectorMatchesNothing.Check(pass)); len(found) != count {
					b.Fatalf("got %d findings", len(found))
				}
			}
		})
	}
}
