package conformance

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse"
	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse/standin"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// repo writes the files of a scenario that has no record.
func repo(t *testing.T, text string) string {
	return must(readScenario(txtar.Parse([]byte("what: a test\n"+text)), readParts())).checkout(t)
}

func run(t *testing.T, dir string, args ...string) (code int, output string) {
	command := program(t, dir, args...)
	printed, _ := command.CombinedOutput()
	return command.ProcessState.ExitCode(), string(printed)
}

func withControllers(t *testing.T, more ...string) {
	if _, err := (rehearse.Search{}).Find(append(more, fleet.KustomizeController)...); err != nil {
		t.Skipf("skipped: %v", err)
	}
	t.Parallel()
}

func wantNote(t *testing.T, report rehearse.Report, object, words string) {
	t.Helper()
	if !slices.ContainsFunc(report.StandIns, func(note standin.Note) bool { return note.Object == object && strings.Contains(note.Reason, words) }) {
		t.Errorf("no stand-in says %q of %s: %+v", words, object, report.StandIns)
	}
}

func wantPassed(t *testing.T, report rehearse.Report, order ...string) {
	t.Helper()
	var got []string
	for _, outcome := range report.Appliers {
		if name := filepath.Base(outcome.Object); slices.Contains(order, name) {
			got = append(got, name)
		}
	}
	if !report.Passed() || !slices.Equal(got, order) {
		t.Errorf("want everything Ready, with %s in that order, and got %+v", order, report.Appliers)
	}
}

func TestRehearseNamesTheControllersThatAreMissing(t *testing.T) {
	empty := t.TempDir()
	code, output := run(t, repo(t, "-- apps/configmap.yaml+ --\n"), "rehearse", "--controllers="+empty)
	if code != 2 || !strings.Contains(output, "needs kustomize-controller, which is not in "+empty) || !strings.Contains(output, "pull --controllers") {
		t.Errorf("got exit %d and %q", code, output)
	}
	code, output = run(t, repo(t, "-- charts/app/templates/configmap.yaml+ --\n"), "rehearse", "--controllers="+empty)
	if code != 2 || !strings.Contains(output, "kustomize-controller and helm-controller") {
		t.Errorf("with a release, got exit %d and %q", code, output)
	}
}

func TestRehearseGivesACleanEnvironmentAndTheClustersFlags(t *testing.T) {
	controllers := t.TempDir()
	seen := filepath.Join(controllers, "seen")
	script := "#!/bin/sh\n{ export -p; echo \"$@\"; } > " + seen + "\necho giving up\nexit 3\n"
	if err := os.WriteFile(filepath.Join(controllers, fleet.KustomizeController), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CLOUD_TOKEN", "private")
	code, output := run(t, repo(t, `-- apps/configmap.yaml+ --
-- clusters/prod/controller.yaml+ --
spec: {template: {spec: {containers: [{name: manager, image: "ghcr.io/fluxcd/kustomize-controller:v1.9.6",
  args: [--concurrent=7, "--events-addr=http://notification-controller/", "--feature-gates=ExternalArtifact=true,OOMWatch=true,CancelHealthCheckOnNewRevision=true"]}]}}}
`), "rehearse", "--controllers="+controllers)
	if code != 2 || !strings.Contains(output, "kustomize-controller ended (exit status 3): giving up") {
		t.Errorf("got exit %d and %q", code, output)
	}
	given := string(must(os.ReadFile(seen)))
	for words, wanted := range map[string]bool{
		"--concurrent=7": true, "ExternalArtifact=true": true, "--no-remote-bases": true, "HTTPS_PROXY": true,
		"CLOUD_TOKEN": false, "events-addr": false, "OOMWatch": false, "CancelHealthCheck": false,
	} {
		if strings.Contains(given, words) != wanted {
			t.Errorf("want %s given to be %t, in %s", words, wanted, given)
		}
	}
}

// openCRD defines a kind whose contract is built in.
func openCRD(group, kind string) string {
	plural := strings.ToLower(kind) + "s"
	return "-- clusters/prod/crd." + plural + ".yaml+ --\nmetadata: {name: " + plural + "." + group + "}\nspec: {group: " + group +
		", names: {kind: " + kind + ", plural: " + plural + "}, versions: [{name: v1, served: true, storage: true, subresources: {status: {}}," +
		" schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}\n"
}

const database = `{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: db, namespace: shop}, spec: {instances: 5}}
-- clusters/prod/apps.late.yaml+ --
{metadata: {name: late}, spec: {path: ./late, wait: true, dependsOn: [{name: apps}]}}
-- late/consumer.yaml+ --
spec: {template: {spec: {containers: [{name: main, image: api, env: [{name: URI, valueFrom: {secretKeyRef: {name: db-app, key: uri}}}]}]}}}
`

const databaseGate = `[{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, current: "status.?readyInstances == optional.of(spec.instances)"}]`

func TestRehearsePlaysAnOperatorFromItsContract(t *testing.T) {
	withControllers(t)
	files := openCRD("postgresql.cnpg.io", "Cluster") + "-- apps/db.yaml --\n" + database + "-- clusters/prod/apps.yaml+ --\n"
	gated := fluxgate[rehearse.Report](t, repo(t, files+"spec: {wait: true, healthCheckExprs: "+databaseGate+"}\n"), "rehearse", "--fail=apps")
	wantPassed(t, gated, "apps", "late")
	wantNote(t, gated, "Secret/shop/db-app", "placeholders")
	if !gated.Fail.Seen || !gated.Fail.Recovered || !slices.Equal(gated.Fail.Held, []string{"Cluster/shop/db"}) {
		t.Errorf("the gate should have held it until it was healed: %+v", gated.Fail)
	}
	if ungated := fluxgate[rehearse.Report](t, repo(t, files+"spec: {wait: true}\n"), "rehearse", "--fail=apps"); !ungated.Fail.ReadyMeanwhile {
		t.Errorf("with no gate it should have been Ready all the same: %+v", ungated.Fail)
	}
}

func TestRehearseHoldsWhatAChildApplies(t *testing.T) {
	withControllers(t)
	report := fluxgate[rehearse.Report](t, repo(t, `-- clusters/prod/apps.yaml+ --
spec: {wait: true}
-- apps/apps.child.yaml+ --
{metadata: {name: child}, spec: {path: ./child, wait: true}}
-- child/deployment.yaml+ --
`), "rehearse", "--fail=apps")
	if !report.Fail.Seen || !report.Fail.Recovered || !slices.Equal(report.Fail.Held, []string{"Deployment/shop/web"}) {
		t.Errorf("the parent should have failed on its child's Deployment: %+v", report.Fail)
	}
}

func TestRehearseEndsWithTheCauseOfWhatNeverFinishes(t *testing.T) {
	withControllers(t)
	dir := repo(t, "-- apps/consumer.yaml+ --\n-- clusters/prod/apps.yaml+ --\nspec: {wait: true, timeout: 10h}\n")
	code, output := run(t, dir, "rehearse")
	if code != 1 || !strings.Contains(output, "cause Deployment/shop/api") || !strings.Contains(output, "Secret/shop/login, which does not exist") {
		t.Errorf("got exit %d and %s", code, output)
	}
	existing := filepath.Join(t.TempDir(), "secret.yaml")
	if err := os.WriteFile(existing, []byte(readParts()["secret"]), 0o600); err != nil {
		t.Fatal(err)
	}
	wantPassed(t, fluxgate[rehearse.Report](t, dir, "rehearse", "--existing="+existing), "apps")
}

func TestRehearseMasksSecrets(t *testing.T) {
	withControllers(t)
	const password = "Tr0ub4dor&3-horse"
	code, output := run(t, repo(t, `-- clusters/prod/secret.yaml+ --
stringData: {password: "`+password+`"}
-- apps/configmap.yaml+ --
metadata: {labels: {copied: "`+password+`"}}
`), "rehearse")
	if code != 1 || !strings.Contains(output, "Invalid value") || strings.Contains(output, password) {
		t.Errorf("got exit %d and %s", code, output)
	}
}

func TestRehearseFollowsNothingOut(t *testing.T) {
	withControllers(t)
	var asked atomic.Int64
	outside := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { asked.Add(1) }))
	defer outside.Close()
	report := fluxgate[rehearse.Report](t, repo(t, strings.ReplaceAll(`-- clusters/prod/apps.yaml+ --
spec: {wait: true, decryption: {provider: sops, secretRef: {name: absent}}}
-- apps/consumer.yaml+ --
-- apps/secret.yaml+ --
stringData: {user: "ENC[AES256_GCM,data:c2hvcA==,iv:aXY=,tag:dGFn,type:str]"}
sops: {mac: "ENC[AES256_GCM,data:bWFj,iv:aXY=,tag:dGFn,type:str]", hc_vault: [{vault_address: "URL", engine_path: sops, key_name: key, enc: x}]}
-- clusters/prod/apps.based.yaml+ --
{metadata: {name: based}, spec: {path: ./based}}
-- based/kustomization.yaml --
resources: [configmap.yaml, "URL/more.yaml"]
-- based/configmap.yaml+ --
-- clusters/prod/apps.away.yaml+ --
{metadata: {name: away}, spec: {path: ./away, kubeConfig: {secretRef: {name: login}}}}
-- away/widget.yaml+ --
-- clusters/prod/secret.yaml+ --
metadata: {namespace: flux-system}
stringData: {value: '{"clusters": [{"name": "c", "cluster": {"server": "URL"}}], "contexts": [{"name": "c", "context": {"cluster": "c"}}], "current-context": "c"}'}
`, "URL", outside.URL)), "rehearse")
	wantPassed(t, report)
	wantNote(t, report, "Kustomization/flux-system/apps", "SOPS")
	wantNote(t, report, "Kustomization/flux-system/based", "remote bases")
	wantNote(t, report, "Kustomization/flux-system/away", "another cluster")
	if asked.Load() > 0 {
		t.Errorf("%d requests left the rehearsal", asked.Load())
	}
}

func TestRehearseAppliesAResourceSet(t *testing.T) {
	withControllers(t)
	report := fluxgate[rehearse.Report](t, repo(t, `-- child/configmap.yaml+ --
-- apps/set.yaml --
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: set, namespace: flux-system}
spec:
  wait: true
  inputs: [{name: child}]
  resources:
    - apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: << inputs.name >>, namespace: flux-system}
      spec: {interval: 1h, prune: true, path: ./child, sourceRef: {kind: GitRepository, name: flux-system}}
`), "rehearse")
	wantPassed(t, report, "child", "set")
	wantNote(t, report, "ResourceSet/flux-system/set", "Flux Operator does not run")
}

func TestRehearseStandsInForAChartThatIsNotPulled(t *testing.T) {
	withControllers(t, fleet.HelmController)
	report := fluxgate[rehearse.Report](t, repo(t, `-- charts/app/templates/db.yaml --
`+database+`-- apps/release.yaml+ --
spec: {dependsOn: [{name: operator}], healthCheckExprs: `+databaseGate+`}
-- apps/release.operator.yaml+ --
metadata: {name: operator}
spec: {chart: {spec: {chart: cloudnative-pg, reconcileStrategy: null, sourceRef: {kind: HelmRepository, name: charts, namespace: null}}}}
-- apps/repository.yaml --
{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: charts, namespace: shop}, spec: {url: "https://charts.invalid"}}
`), "rehearse")
	wantPassed(t, report, "operator", "app", "late")
	wantNote(t, report, "HelmRelease/shop/operator", "not pulled")
	wantNote(t, report, "CustomResourceDefinition//clusters.postgresql.cnpg.io", "with HelmRelease/shop/operator")
}

// livingIn returns the processes whose working directory is below dir.
func livingIn(dir string) []string {
	return slices.DeleteFunc(must(filepath.Glob("/proc/[0-9]*/cwd")), func(link string) bool {
		target, _ := os.Readlink(link)
		return !strings.HasPrefix(target, dir)
	})
}

func TestRehearseLeavesNothingBehind(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: it reads /proc")
	}
	withControllers(t)
	dir := repo(t, "-- apps/consumer.yaml+ --\n-- clusters/prod/apps.yaml+ --\nspec: {wait: true}\n")
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		scratch := t.TempDir()
		command := program(t, dir, "rehearse", "--no-cache")
		command.Env = append(command.Env, "TMPDIR="+scratch)
		progress := bufio.NewReader(must(command.StderrPipe()))
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		if line := must(progress.ReadString('\n')); len(livingIn(scratch)) == 0 {
			t.Fatalf("no controller runs after %q", line)
		}
		if err := command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		_ = command.Wait()
		// After a kill it is the kernel that ends them, in its own time.
		for deadline := time.Now().Add(time.Minute); signal == os.Kill && len(livingIn(scratch)) > 0 && time.Now().Before(deadline); {
			time.Sleep(20 * time.Millisecond)
		}
		if left := livingIn(scratch); len(left) > 0 {
			t.Errorf("after %s these go on: %s", signal, left)
		}
		if left := must(os.ReadDir(scratch)); signal == os.Interrupt && (len(left) > 0 || command.ProcessState.ExitCode() != 130) {
			t.Errorf("after %s it ended with %s and left %s", signal, command.ProcessState, left)
		}
	}
}
