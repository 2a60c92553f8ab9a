package repotest

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/kustomize"
)

// release returns a valid HelmRelease. labels and spec are YAML flow mappings without their braces.
func release(name, labels, spec string) string {
	return fmt.Sprintf(`---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: %s, namespace: default, labels: {%s}}
spec: {interval: 1h, chartRef: {kind: OCIRepository, name: app}, %s}
`, name, labels, spec)
}

func kustomization(name, labels, spec string) string {
	return fmt.Sprintf(`---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: %s, namespace: default, labels: {%s}}
spec: {interval: 1h, prune: true, wait: true, sourceRef: {kind: GitRepository, name: app}, %s}
`, name, labels, spec)
}

// bystanders carry labels but are not Flux's releases or Kustomizations.
func bystanders(labels string) string {
	return fmt.Sprintf(`---
{apiVersion: v1, kind: Namespace, metadata: {name: untouched, labels: {%[1]s}}}
---
{apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: untouched, labels: {%[1]s}}, spec: {interval: 1h}}
---
{apiVersion: example.com/v1, kind: HelmRelease, metadata: {name: untouched-lookalike, labels: {%[1]s}}, spec: {}}
`, labels)
}

const (
	// ownGate's kind contains "Cluster", which a careless selector would overwrite.
	ownGate     = "healthCheckExprs: [{apiVersion: example.com/v1, kind: OwnCluster, current: 'true'}], "
	ownNeed     = "dependsOn: [{name: own}], "
	destructive = `install: {timeout: 30m, remediation: {retries: -1}},
  upgrade: {timeout: 30m, cleanupOnFail: true, remediation: {retries: 3, strategy: uninstall}}, `
)

var labelPrefixes = map[string]string{"gates": "gate.fluxgate/", "exemptions": "exempt.fluxgate/"}

// split builds resources, requires the objects whose names start with "untouched" to be unchanged, and returns the others.
func split(t *testing.T, resources string, components ...string) (changed manifests) {
	t.Helper()
	before := manifests(resources).objects()
	for i, object := range buildWith(t, resources, components...).objects() {
		if !strings.HasPrefix(object.GetName(), "untouched") {
			changed = slices.Concat(changed, []byte("---\n"), must(object.MarshalJSON()))
		} else if !reflect.DeepEqual(object.Object, before[i].Object) {
			t.Errorf("%s %s was changed to %v", object.GetKind(), object.GetName(), object.Object)
		}
	}
	return changed
}

// labelled returns the components below dir that hold file, each with the label that its path implies.
func labelled(t testing.TB, dir, file, prefix string) map[string]string {
	t.Helper()
	labels := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(filepath.Join(root, "components")), dir, func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Base(name) == file {
			component := path.Dir(name)
			labels[component] = prefix + strings.ReplaceAll(strings.TrimPrefix(component, dir+"/"), "/", "-") + ": enabled"
		}
		return err
	}))
	if len(labels) == 0 {
		t.Fatalf("no %s under components/%s", file, dir)
	}
	return labels
}

func wantRetryOnFailure(t *testing.T, release *helmv2.HelmRelease) {
	t.Helper()
	install, upgrade := release.GetInstall(), release.GetUpgrade()
	for action, retry := range map[string]helmv2.Retry{"install": install.GetRetry(false), "upgrade": upgrade.GetRetry(false)} {
		if retry == nil || retry.GetRetryInterval() != 30*time.Second {
			t.Errorf("%s: %s is not retried every 30s", release.Name, action)
		}
	}
	if install.Remediation != nil || upgrade.Remediation != nil || upgrade.CleanupOnFail {
		t.Errorf("%s: a failure can still delete: %+v, %+v", release.Name, install, upgrade)
	}
}

func kindsOf(checks []kustomize.CustomHealthCheck) []string {
	var kinds []string
	for _, check := range checks {
		kinds = append(kinds, check.Kind)
	}
	return kinds
}

func TestGatesAndExemptions(t *testing.T) {
	for dir, prefix := range labelPrefixes {
		for component, label := range labelled(t, dir, "gate.yaml", prefix) {
			t.Run(component, func(t *testing.T) {
				changed := split(t, release("bare", label, "")+
					release("own", label, ownGate+destructive+"waitStrategy: {name: legacy}")+
					kustomization("own", label, ownGate)+
					release("untouched", "", ownGate+destructive)+
					release("untouched-off", strings.Replace(label, "enabled", "disabled", 1), "")+
					kustomization("untouched", "", "")+bystanders(label), component)

				releases := releasesOf(t, changed)
				added := releases["bare"].Spec.HealthCheckExprs
				if len(added) != 1 || added[0].Current == "" {
					t.Fatalf("the release has %+v, want one gate", added)
				}
				for _, release := range releases {
					wantRetryOnFailure(t, release)
					if release.GetWaitStrategy() != helmv2.WaitStrategyPoller {
						t.Errorf("%s waits with %q, which ignores gates", release.Name, release.GetWaitStrategy())
					}
				}
				// Strict decoding also shows that the Kustomization gained no field of a release.
				layer := only[kustomizev1.Kustomization](t, changed.objects(), kustomizev1.KustomizationKind)
				for _, checks := range [][]kustomize.CustomHealthCheck{releases["own"].Spec.HealthCheckExprs, layer.Spec.HealthCheckExprs} {
					if len(checks) != 2 || checks[0].Kind != "OwnCluster" || checks[0].Current != "true" || checks[1] != added[0] {
						t.Errorf("got gates for %v, want its own and then %s", kindsOf(checks), added[0].Kind)
					}
				}
			})
		}
	}
}

func TestNeeds(t *testing.T) {
	for component, label := range labelled(t, "needs", "needs.yaml", "needs.fluxgate/") {
		t.Run(component, func(t *testing.T) {
			releases := releasesOf(t, split(t, release("bare", label, "")+release("own", label, ownNeed)+
				release("untouched", "", ownNeed)+kustomization("untouched", label, "")+bystanders(label), component))
			added := releases["bare"].Spec.DependsOn
			if len(added) != 1 || added[0].Name != path.Base(component) || added[0].Namespace == "" {
				t.Fatalf("the release depends on %+v", added)
			}
			if got := releases["own"].Spec.DependsOn; len(got) != 2 || got[0].Name != "own" || got[1] != added[0] {
				t.Errorf("got %+v, want its own dependency and then %+v", got, added[0])
			}
		})
	}
}

func TestRetryOnFailure(t *testing.T) {
	const optOut = "retry.fluxgate/on-failure: disabled"
	changed := split(t, release("bare", "", "")+release("destructive", "", destructive)+
		release("remediating", "", "install: {strategy: {name: RemediateOnFailure}}")+
		release("untouched", optOut, destructive)+kustomization("untouched", "", "")+bystanders("app: any"), "retry-on-failure")
	releases := releasesOf(t, changed)
	for _, name := range []string{"bare", "destructive", "remediating"} {
		wantRetryOnFailure(t, releases[name])
	}
	if strings.Contains(string(changed), "remediation") {
		t.Errorf("a remediation key is left:\n%s", changed)
	}
	if own := releases["destructive"].Spec; own.Install.Timeout == nil || own.Upgrade.Timeout == nil {
		t.Error("the release lost its own timeouts")
	}

	t.Run("a gate outranks the label", func(t *testing.T) {
		gated := release("app", optOut+", gate.fluxgate/cnpg-cluster: enabled", destructive)
		wantRetryOnFailure(t, releasesOf(t, buildWith(t, gated, "retry-on-failure", "gates/cnpg/cluster"))["app"])
	})
}

func TestTiming(t *testing.T) {
	for profile, interval := range map[string]time.Duration{"production": 5 * time.Minute, "e2e": 30 * time.Second} {
		releases := releasesOf(t, split(t, release("usual", "", "")+release("slow", "", destructive)+
			kustomization("untouched", "", "")+bystanders("app: any"), "timing/"+profile))
		for name, wait := range map[string]time.Duration{"usual": 10 * time.Minute, "slow": 30 * time.Minute} {
			got := releases[name]
			if got.Spec.Interval.Duration != interval || got.GetTimeout().Duration != 10*time.Minute || *got.Spec.MaxHistory != 5 {
				t.Errorf("%s, %s: interval %v, timeout %v, maxHistory %d", profile, name, got.Spec.Interval, got.GetTimeout(), *got.Spec.MaxHistory)
			}
			if waits := waitsOf(got); waits != [2]time.Duration{wait, wait} {
				t.Errorf("%s, %s: install and upgrade wait %v, want %v", profile, name, waits, wait)
			}
		}
	}
}

// waitsOf returns the timeouts of install and of upgrade.
func waitsOf(release *helmv2.HelmRelease) [2]time.Duration {
	return [2]time.Duration{
		release.GetInstall().GetTimeout(release.GetTimeout()).Duration,
		release.GetUpgrade().GetTimeout(release.GetTimeout()).Duration,
	}
}
