package dryrun_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding/findingtest"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/server/dryrun"
)

// whole is a repo, and the phrases, split by |, of each finding, unchecked entry and refused retry that it gives.
type whole struct {
	parts []repo.Part
	want  []string
}

func of(parts ...repo.Part) whole { return whole{parts: parts} }

func (w whole) gives(want ...string) whole { return whole{w.parts, want} }

func checkWhole(t *testing.T, cases map[string]whole) {
	runner := newRunner(t, dryrun.Options{})
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			cluster := repo.Cluster(t, test.parts...)
			cluster.Unchecked = slices.DeleteFunc(cluster.Unchecked, func(entry finding.Unchecked) bool { return entry.ID != unchecked.CRDUnknown })
			must(runner.Check(t.Context(), cluster))
			findingtest.CheckStyle(t, cluster.Problems, cluster.Unchecked)
			var got []string
			for _, found := range cluster.Problems {
				got = append(got, fmt.Sprint(found.Rule, " ", cmp.Or(found.Severity, finding.Error), " ", found.Object, ": ", found.Message))
			}
			for _, entry := range cluster.Unchecked {
				got = append(got, fmt.Sprint(entry.ID, ": ", entry.Reason))
			}
			for _, applier := range cluster.Appliers {
				if applier.Release != nil {
					for _, found := range applier.Chart.Retry.Refusals {
						got = append(got, fmt.Sprint("retry ", found.Object, ": ", found.Message))
					}
				}
			}
			if !slices.EqualFunc(got, test.want, func(text, want string) bool {
				return !slices.ContainsFunc(strings.Split(want, "|"), func(phrase string) bool { return !strings.Contains(text, phrase) })
			}) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func podOf(container string) string {
	return "metadata: {labels: {a: b} }, spec: {containers: [{name: c, image: i, " + container + " }]"
}

func deployment(name string, replicas int, container string) repo.Part {
	return repo.Object("apps/v1", "Deployment", "default/"+name,
		fmt.Sprintf("spec: {replicas: %d, selector: {matchLabels: {a: b} }, template: { %s } } }", replicas, podOf(container)))
}

func job(container string) repo.Part {
	return repo.Object("batch/v1", "Job", "default/run", "spec: {template: { "+podOf(container)+", restartPolicy: Never} } }")
}

func claim(name, size string) repo.Part {
	return repo.Object("v1", "PersistentVolumeClaim", "default/"+name, "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: "+size+"} } }")
}

func TestRetries(t *testing.T) {
	const revision, twice = `args: ["{{ .Release.Revision }}"]`, "env: [{name: A}, {name: A}]"
	const forced = "install: {serverSideApply: false}, upgrade: {force: true}"
	staying := `helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-delete-policy: hook-failed`
	checkWhole(t, map[string]whole{
		"a Job's template":      of(repo.Release("app", "", job(revision))).gives("retry Job/default/run|spec.template"),
		"a random text":         of(repo.Release("app", "", job("args: [{{ randAlpha 5 }}]"))).gives("retry Job/default/run"),
		"the time":              of(repo.Release("app", "", job("args: [{{ now | unixEpoch | quote }}]"))).gives("retry Job/default/run"),
		"client-side":           of(repo.Release("app", "install: {serverSideApply: false}", job(revision))).gives("retry Job/default/run"),
		"a Deployment's":        of(repo.Release("app", "", deployment("web", 1, revision))),
		"a hook's":              of(repo.Release("app", "", job(revision).Hook("pre-install,pre-upgrade"))),
		"a hook that stays":     of(repo.Release("app", "", job(revision).Annotated(staying))).gives("retry Job/default/run"),
		"invalid as an upgrade": of(repo.Release("app", "", deployment("web", 1, "{{ if .Release.IsUpgrade }}ports: 1{{ end }}"))).gives("retry|ports"),
		"server-side only then": of(repo.Release("app", "install: {serverSideApply: false}, upgrade: {serverSideApply: enabled}", deployment("web", 1, twice))).
			gives("retry|two entries"),
		"replaced":           of(repo.Release("app", forced, claim("data", "1Gi"), deployment("web", 1, ""))).gives("retry PersistentVolumeClaim|upgrade.force"),
		"force is not in it": of(repo.Release("app", "upgrade: {force: true}", claim("data", "1Gi"))),
	})
}

func TestTestFiltersAndLookups(t *testing.T) {
	broken := deployment("probe", -1, "").Hook("test")
	filtered := func(filters string) whole {
		return of(repo.Release("app", "test: {enable: true, filters: ["+filters+"]}", broken))
	}
	looksUp := func(api string, parts ...repo.Part) repo.Part {
		return repo.Release("app", "", parts...).WithTemplate(`{{ $_ := lookup "` + api + `" "Widget" "" "" }}`)
	}
	checkWhole(t, map[string]whole{
		"excluded":         filtered("{name: probe, exclude: true}"),
		"another excluded": filtered("{name: other, exclude: true}").gives("invalid-object"),
		"not included":     filtered("{name: other}"),
		"included":         filtered("{name: probe}").gives("invalid-object"),

		"served":             of(repo.WidgetCRD(""), looksUp("demo.example.com/v1")),
		"from crds":          of(looksUp("demo.example.com/v1", repo.WidgetCRD("").InCRDsDir())),
		"from its templates": of(looksUp("demo.example.com/v1", repo.WidgetCRD(""))).gives("render-failed error|its own templates"),
		"unknown":            of(looksUp("demo.example.com/v1")).gives("crd-unknown|looks up"),
		"removed":            of(looksUp("policy/v1beta1")).gives("render-failed warning|policy/v1beta1"),
	})
}

func TestImpersonation(t *testing.T) {
	const rbac, as = "rbac.authorization.k8s.io/v1", "serviceAccountName: team"
	account := repo.Object("v1", "ServiceAccount", "default/team", "")
	bindingOf := func(name, subject, kind, role string) repo.Part {
		return repo.Object(rbac, "RoleBinding", "default/"+name,
			fmt.Sprintf("subjects: [{ %s }]\nroleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: %s}", subject, kind, role))
	}
	bound := func(kind, role string) repo.Part {
		return bindingOf("team", "kind: ServiceAccount, name: team", kind, role)
	}
	admin, settings := bound("ClusterRole", "admin"), repo.ConfigMap("default/c")
	applies := func(parts ...repo.Part) repo.Part { return repo.Kustomization("default/apps", as, parts...) }
	maps := repo.Object(rbac, "Role", "default/maps", `rules: [{apiGroups: [""], resources: [configmaps], verbs: [get, create, patch]}]`)
	widgets := repo.Object(rbac, "ClusterRole", "widgets", `rules: [{apiGroups: [demo.example.com], resources: [widgets], verbs: ["*"]}]`).
		Labelled(`rbac.authorization.k8s.io/aggregate-to-edit: "true"`)
	checkWhole(t, map[string]whole{
		"in its namespace":     of(account, admin, applies(settings, deployment("web", 1, ""), repo.Release("app", ""))),
		"in another":           of(account, admin, applies(repo.ConfigMap("kube-system/c"))).gives("account-forbidden error|get configmaps in kube-system"),
		"cluster-wide":         of(account, bound("ClusterRole", "cluster-admin"), applies(repo.WidgetCRD(""))).gives("account-forbidden error|customresourcedefinitions"),
		"by its group":         of(account, bindingOf("all", "kind: Group, name: 'system:serviceaccounts:default'", "ClusterRole", "edit"), applies(settings)),
		"by a Role":            of(account, maps, bound("Role", "maps"), applies(settings)),
		"Helm's Secrets":       of(account, maps, bound("Role", "maps"), repo.Release("app", as, settings)).gives("account-forbidden error|list secrets"),
		"an operator's kind":   of(account, admin, repo.WidgetCRD(""), applies(repo.Object("demo.example.com/v1", "Widget", "default/w", ""))).gives("account-forbidden|widgets"),
		"aggregated":           of(account, admin, widgets, repo.WidgetCRD(""), applies(repo.Object("demo.example.com/v1", "Widget", "default/w", ""))),
		"grants what it has":   of(account, admin, applies(maps)),
		"grants more":          of(account, admin, applies(bindingOf("up", "kind: User, name: u", "ClusterRole", "cluster-admin"))).gives("account-forbidden|does not hold"),
		"not bound":            of(account, applies(settings)).gives("account-forbidden warning|every apply"),
		"binds itself":         of(account, applies(admin)).gives("account-forbidden warning"),
		"not in the repo":      of(applies(settings)).gives("rights-unknown|neither"),
		"an unknown role":      of(account, bound("ClusterRole", "tenant"), applies(settings)).gives("rights-unknown|ClusterRole tenant"),
		"another repo":         of(account, admin, repo.Foreign("other", ""), applies(repo.ConfigMap("kube-system/c"))).gives("rights-unknown|not at hand"),
		"the controller's own": of(repo.Kustomization("apps", "serviceAccountName: kustomize-controller", settings)),
	})
}

func TestLimits(t *testing.T) {
	limits := func(entry string) repo.Part {
		return repo.Object("v1", "LimitRange", "default/range", "spec: {limits: [{ "+entry+" }]}")
	}
	quota := func(spec string) repo.Part {
		return repo.Object("v1", "ResourceQuota", "default/share", "spec: { "+spec+" }")
	}
	const gigabyte = "resources: {limits: {memory: 1Gi} }"
	memory := quota("hard: {requests.memory: 3Gi}")
	checkWhole(t, map[string]whole{
		"a claim":          of(limits("type: PersistentVolumeClaim, max: {storage: 2Gi}"), claim("a", "2Gi"), claim("b", "3Gi")).gives("limit-range error PersistentVolumeClaim/default/b"),
		"pods":             of(limits("type: Container, max: {memory: 512Mi}"), deployment("web", 1, gigabyte)).gives("limit-range error|its pods"),
		"by default":       of(limits("type: Container, max: {memory: 512Mi}"), deployment("web", 1, "")),
		"scaled to zero":   of(limits("type: Container, max: {memory: 512Mi}"), deployment("web", 0, gigabyte)),
		"replicas fit":     of(memory, deployment("web", 3, gigabyte), job(gigabyte)),
		"together too big": of(memory, deployment("a", 2, gigabyte), deployment("b", 2, gigabyte)).gives("quota-exceeded error Deployment/default/b|4Gi of 3Gi"),
		"not stated":       of(memory, deployment("web", 1, "")).gives("quota-exceeded|must specify"),
		"but defaulted":    of(memory, limits("type: Container, default: {memory: 1Gi}"), deployment("web", 1, "")),
		"out of scope":     of(quota("hard: {pods: '1'}, scopes: [BestEffort]"), deployment("web", 2, gigabyte)),
		"storage":          of(quota("hard: {requests.storage: 3Gi}"), claim("a", "2Gi"), claim("b", "2Gi")).gives("quota-exceeded|requests.storage"),
		"a count":          of(quota("hard: {configmaps: '1'}"), repo.ConfigMap("default/a"), repo.ConfigMap("default/b"), repo.ConfigMap("kube-system/c")).gives("quota-exceeded|2 of 1"),
	})
}
