package rules

import (
	"fmt"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
)

// onlyIf is a template of one object, under a condition.
func onlyIf(condition, kind, metadata, rest string) string {
	apiVersion := map[string]string{"Job": "batch/v1"}[kind]
	if apiVersion == "" {
		apiVersion = "v1"
	}
	return "{{- if " + condition + " }}\napiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata: { " + metadata + " }\n" + rest + "\n{{- end }}"
}

func TestRetryDeletes(t *testing.T) {
	const claim, lost = "PersistentVolumeClaim", "error retry-deletes"
	retried := func(template string, parts ...repo.Part) repo.Part {
		return repo.Release("app", retryBoth, parts...).WithTemplate(template)
	}
	hooked := func(annotations string) repo.Part {
		return repo.Release("app", retryBoth, volumeClaim("data", "").Annotated(annotations))
	}
	const both = `helm.sh/hook: "pre-install,pre-upgrade"`
	user := repo.Object("apps/v1", "Deployment", "default/web", "spec: {template: {spec: {serviceAccountName: runner} } }")
	runScenarios(t,
		given("only on install", retried(onlyIf(".Release.IsInstall", claim, "name: data", ""))).finds(lost+"|only an install renders|its data"),
		given("not on upgrade", retried(onlyIf("not .Release.IsUpgrade", claim, "name: data", ""))).finds(lost),
		given("in the first revision", retried(onlyIf("eq .Release.Revision 1", claim, "name: data", ""))).finds(lost),
		given("unless it is found", retried(onlyIf(`not (lookup "v1" "PersistentVolumeClaim" "default" "data")`, claim, "name: data", ""))).finds(lost),
		given("named by revision", retried(onlyIf("true", claim, "name: data-{{ .Release.Revision }}", ""))).finds(lost+"|data-1"),
		given("named at random", retried(onlyIf("true", claim, "name: data-{{ randNumeric 5 }}", ""))).finds(lost),
		given("decided in the values", repo.Release("app", retryBoth+", values: {when: '{{ .Release.IsInstall }}'}").
			WithTemplate(onlyIf(`eq (tpl .Values.when .) "true"`, claim, "name: data", ""))).finds(lost),
		given("kept", retried(onlyIf(".Release.IsInstall", claim, "name: data, annotations: {helm.sh/resource-policy: keep}", ""))),
		given("only on upgrade", retried(onlyIf(".Release.IsUpgrade", claim, "name: data", ""))),
		given("no retry", repo.Release("app", "").WithTemplate(onlyIf(".Release.IsInstall", claim, "name: data", ""))),

		given("a Secret", retried(onlyIf(".Release.IsInstall", "Secret", "name: key", ""))).finds("warning retry-deletes"),
		given("still in use", retried(onlyIf(".Release.IsInstall", "ServiceAccount", "name: runner", ""), user)).finds("warning retry-deletes"),
		given("not in use", retried(onlyIf(".Release.IsInstall", "ConfigMap", "name: welcome", ""))).finds("note retry-deletes"),
		given("a Job by revision", retried(onlyIf("true", "Job", "name: run-{{ .Release.Revision }}", ""))),

		given("a hook", hooked(both)).finds(lost+"|this hook"),
		given("a kept hook", hooked(both+", helm.sh/resource-policy: keep")).finds(lost),
		given("a hook that stays", hooked(both+", helm.sh/hook-delete-policy: hook-failed")),
		given("a hook that never lasts", hooked(both+`, helm.sh/hook-delete-policy: "before-hook-creation, hook-succeeded"`)).finds("warning hook-deleted-on-success"),
		given("a hook of the install", hooked("helm.sh/hook: pre-install")),
	)
}

func TestRetryFails(t *testing.T) {
	const fails = "warning retry-fails"
	const clientSide = "install: {serverSideApply: false, strategy: {name: RetryOnFailure} }, upgrade: {strategy: {name: RetryOnFailure} }"
	keepsPassword := `{{- $found := lookup "v1" "Secret" .Release.Namespace "%s" }}
{{- if and .Release.IsUpgrade (not $found) }}{{ fail "give the password" }}{{ end }}
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {password: {{ if $found }}{{ $found.data.password | b64dec }}{{ else }}{{ randAlpha 9 }}{{ end }} }`
	job := repo.Object("batch/v1", "Job", "default/setup", "").Annotated(`helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-delete-policy: hook-succeeded`)
	runScenarios(t,
		given("fail", repo.Release("app", retryBoth).WithTemplate(`{{ if .Release.IsUpgrade }}{{ fail "no upgrades" }}{{ end }}`)).finds(fails+"|no upgrades"),
		given("finds its own Secret", repo.Release("app", retryBoth).WithTemplate(fmt.Sprintf(keepsPassword, "login"))),
		given("may find another", repo.Release("app", retryBoth).WithTemplate(fmt.Sprintf(keepsPassword, "other"))),
		given("a hook is left behind", repo.Release("app", clientSide, job)).finds(fails+"|before-hook-creation"),
		given("and applied over", repo.Release("app", retryBoth, job)),
	)
	cluster := repo.Cluster(t, repo.Release("app", retryBoth).WithTemplate(fmt.Sprintf(keepsPassword, "other")))
	if cluster.Appliers[1].Chart.Retry.Unknown == "" {
		t.Error("a retry that depends on the cluster passes for harmless")
	}
}

func TestRetrySkips(t *testing.T) {
	const skipped = "warning hook-skipped-on-retry"
	weighed := func(weight string) repo.Part {
		return repo.ConfigMap("default/seed").Annotated(`helm.sh/hook: pre-install, helm.sh/hook-weight: "` + weight + `"`)
	}
	everyTime := hookJob("pre-install,pre-upgrade", "")
	runScenarios(t,
		given("a Job before the install", repo.Release("app", retryBoth, hookJob("pre-install", ""))).finds(skipped+"|pre-install,pre-upgrade"),
		given("before a Job", repo.Release("app", retryBoth, weighed("-1"), everyTime)),
		given("behind a Job", repo.Release("app", retryBoth, weighed("1"), everyTime)).finds(skipped+"|ConfigMap/default/seed"),
		given("hooks are off", repo.Release("app", "install: {strategy: {name: RetryOnFailure} }, upgrade: {disableHooks: true, strategy: {name: RetryOnFailure} }", everyTime)).
			finds(skipped+"|disableHooks"),
		given("an ordinary Job", repo.Release("app", retryBoth).WithTemplate(onlyIf(".Release.IsInstall", "Job", "name: seed", ""))).finds(skipped+"|finished or not"),
		given("a hook by revision", repo.Release("app", retryBoth).WithTemplate(onlyIf("true", "Job",
			`name: run-{{ .Release.Revision }}, annotations: {helm.sh/hook: {{ ternary "pre-install" "pre-upgrade" .Release.IsInstall }} }`, ""))),
	)
}

func TestAdviceTellsOfTheRetry(t *testing.T) {
	hook := volumeClaim("data", "").Hook("pre-install,pre-upgrade")
	runScenarios(t,
		given("the strategy", repo.Release("app", "upgrade: {remediation: {retries: 2} }", hook)).finds("note retries-run-out|deletes PersistentVolumeClaim/default/data"),
		given("a gate", repo.Release("app", "", database("db"), hookJob("pre-install", ""))).finds("warning ungated-resource|skips Job/default/setup"),
		given("the line that undoes it", repo.Release("app", "install: {strategy: {name: RetryOnFailure} }, upgrade: {strategy: {name: RemediateOnFailure} }")).
			finds("warning retry-one-action|Change this `upgrade.strategy.name`"),
	)
}
