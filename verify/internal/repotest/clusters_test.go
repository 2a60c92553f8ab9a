package repotest

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
)

const metricsOperator = "victoria-metrics-operator"

func TestGoldenBuilds(t *testing.T) {
	for _, name := range clusterNames() {
		t.Run(name, func(t *testing.T) {
			compareWithFile(t, filepath.Join("testdata", name+".golden"), buildCluster(t, name))
		})
	}
}

// startsAfter returns the releases that must be Ready before the named one starts.
func startsAfter(t *testing.T, releases map[string]*helmv2.HelmRelease, name string) []string {
	t.Helper()
	var before []string
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		release := releases[queue[0]]
		if release == nil {
			t.Fatalf("there is no release %s", queue[0])
		}
		for _, need := range release.Spec.DependsOn {
			if target := releases[need.Name]; target == nil || target.Namespace != cmp.Or(need.Namespace, release.Namespace) {
				t.Fatalf("%s depends on %+v, which does not exist", release.Name, need)
			}
			if !slices.Contains(before, need.Name) {
				before, queue = append(before, need.Name), append(queue, need.Name)
			}
		}
	}
	return before
}

func TestEveryCluster(t *testing.T) {
	for _, name := range clusterNames() {
		t.Run(name, func(t *testing.T) {
			built := buildCluster(t, name)
			levels := map[string]string{}
			for _, namespace := range ofKind[corev1.Namespace](t, built.objects(), "Namespace") {
				levels[namespace.Name] = namespace.Labels["pod-security.kubernetes.io/enforce"]
			}
			alerted := map[string]bool{}
			for _, object := range built.objects() {
				if object.GetKind() == "Alert" {
					alerted[object.GetNamespace()] = true
				}
			}
			releases := releasesOf(t, built)
			for _, release := range releases {
				wantRetryOnFailure(t, release)
				if !alerted[release.Namespace] || !alerted["flux-system"] {
					t.Errorf("%s: no Alert covers its namespace or its Kustomization", release.Name)
				}
				if _, own := ownChart(release); own && release.Spec.Chart.Spec.ReconcileStrategy == "Revision" {
					t.Errorf("%s: every commit upgrades it", release.Name)
				}
				if slices.Contains(startsAfter(t, releases, release.Name), release.Name) {
					t.Errorf("%s waits for itself", release.Name)
				}
				if levels[release.Namespace] == "" || levels[release.GetReleaseNamespace()] == "" || release.GetInstall().CreateNamespace {
					t.Errorf("%s: its namespace must be a manifest with a Pod Security level", release.Name)
				}
			}
			if onLinstor := slices.Contains(startsAfter(t, releases, "etcd"), "linstor"); onLinstor == (name == "e2e") {
				t.Errorf("etcd waits for LINSTOR: %v", onLinstor)
			}
		})
	}
}

func TestStartOrder(t *testing.T) {
	releases := releasesOf(t, buildCluster(t, "production"))
	for _, chain := range [][]string{
		{"cert-manager", "piraeus-operator", "linstor", "seaweedfs", "harbor-data", "harbor-credentials", "harbor"},
		{"cdi-operator", "cdi", "vm-disk"},
		{"seaweedfs", "bucket"},
	} {
		for i, name := range chain[1:] {
			if !slices.Contains(startsAfter(t, releases, name), chain[i]) {
				t.Errorf("%s does not wait for %s", name, chain[i])
			}
		}
	}
}

func TestOnlyItsUsersWaitForTheMetricsOperator(t *testing.T) {
	releases := releasesOf(t, buildCluster(t, "production"))
	maps.Copy(releases, releasesOf(t, build(t, filepath.Join(root, "overlays", "cozystack-example"))))
	for name, uses := range map[string]bool{"etcd": true, "ingress": true, "monitoring": true, "seaweedfs": false, "gateway": false} {
		release := releases[name]
		if waits := slices.Contains(startsAfter(t, releases, name), metricsOperator); waits != uses {
			t.Errorf("%s waits for the operator: %v, want %v", name, waits, uses)
		}
		if _, own := ownChart(release); !own {
			continue
		}
		creates := false
		for _, object := range renderRelease(t, release) {
			creates = creates || object.GroupVersionKind().Group == "operator.victoriametrics.com"
		}
		if creates != uses {
			t.Errorf("%s creates VictoriaMetrics resources: %v, want %v", name, creates, uses)
		}
	}
}

func TestBucketCredentialsReachHarbor(t *testing.T) {
	releases := releasesOf(t, buildCluster(t, "production"))
	credentials := releases["harbor-credentials"]
	want := []helmv2.ValuesReference{{Kind: "Secret", Name: "harbor-bucket", ValuesKey: "BucketInfo"}}
	if !slices.Equal(credentials.Spec.ValuesFrom[:1], want) {
		t.Fatalf("valuesFrom is %+v, want it required and merged at the root", credentials.Spec.ValuesFrom)
	}
	access := only[struct {
		APIVersion string            `json:"apiVersion"`
		Kind       string            `json:"kind"`
		Metadata   map[string]any    `json:"metadata"`
		Spec       map[string]string `json:"spec"`
	}](t, renderRelease(t, releases["harbor-data"]), "BucketAccess")
	if got := access.Spec["credentialsSecretName"]; got != want[0].Name {
		t.Errorf("harbor-data makes the Secret %s", got)
	}

	const awkward = `a,b={c}"\`
	bucketInfo := map[string]any{"secretKey": "generated-apart0", "spec": map[string]any{
		"bucketName": "bucket-1",
		"secretS3":   map[string]any{"endpoint": "http://s3:8333", "accessKeyID": "0123", "accessSecretKey": awkward},
	}}
	secrets := map[string]map[string]string{}
	chart, _ := ownChart(credentials)
	for _, secret := range ofKind[corev1.Secret](t, renderChart(t, chart, render.ReleaseOf(credentials), bucketInfo), "Secret") {
		secrets[secret.Name] = secret.StringData
		if got := string(secret.Data["secretKey"]); secret.Name != "harbor-s3" && (got != bucketInfo["secretKey"] || len(secret.Data)+len(secret.StringData) != 1) {
			t.Errorf("%s must hold the generated key alone, and nothing made from the bucket's", secret.Name)
		}
	}
	for key, want := range map[string]string{"BUCKET": "bucket-1", "REGIONENDPOINT": "http://s3:8333", "ACCESSKEY": "0123", "SECRETKEY": awkward} {
		if got := secrets["harbor-s3"]["REGISTRY_STORAGE_S3_"+key]; got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
}

func TestPostgresAsksForItsInstances(t *testing.T) {
	for _, object := range renderRelease(t, releasesOf(t, buildCluster(t, "production"))["postgres"]) {
		if got := fieldpath.Get(object.Object, "spec", "instances"); object.GetKind() == "Cluster" && got != int64(2) {
			t.Errorf("spec.instances is %v, so the gate passes on fewer than 2", got)
		}
	}
}

func TestProductionBacksUpEveryDatabase(t *testing.T) {
	counts := map[string]int{}
	pending := slices.Collect(maps.Values(releasesOf(t, buildCluster(t, "production"))))
	for ; len(pending) > 0; pending = pending[1:] {
		if _, own := ownChart(pending[0]); own && len(pending[0].Spec.ValuesFrom) == 0 {
			objects := renderRelease(t, pending[0])
			pending = append(pending, ofKind[helmv2.HelmRelease](t, objects, helmv2.HelmReleaseKind)...)
			for _, object := range objects {
				counts[object.GetKind()]++
			}
		}
	}
	if counts["Cluster"] != 4 || counts["ScheduledBackup"] != 4 || counts["EtcdCluster"] != 1 || counts["CronJob"] != 1 {
		t.Errorf("want a schedule for each of four Clusters and one EtcdCluster, got %v", counts)
	}
}

// Renovate reads each pin with the pattern in its configuration, and takes the next version from the cluster before.
func TestVersionsArePromotedInOrder(t *testing.T) {
	quoted := regexp.MustCompile(`"# renovate: .*"`).Find(must(os.ReadFile(filepath.Join(root, "renovate.json5"))))
	pattern := regexp.MustCompile(must(strconv.Unquote(string(quoted))))
	var earlier map[string]string
	order := []string{"e2e", "staging", "production"}
	for i, name := range order {
		file := must(os.ReadFile(filepath.Join(root, "clusters", name, "versions.yaml")))
		pins, sources := variablesOf(t, file), map[string]string{}
		for _, match := range pattern.FindAllStringSubmatch(string(file), -1) {
			pin := match[pattern.SubexpIndex("depName")]
			sources[pin] = match[pattern.SubexpIndex("datasource")]
			if got := match[pattern.SubexpIndex("currentValue")]; got != pins[pin] {
				t.Errorf("%s: Renovate reads %s as %q", name, pin, got)
			}
		}
		for pin := range pins {
			if _, inherited := earlier[pin]; inherited && sources[pin] != "custom."+order[i-1] {
				t.Errorf("%s: %s does not follow %s", name, pin, order[i-1])
			} else if !inherited && strings.HasPrefix(sources[pin], "custom.") {
				t.Errorf("%s: %s follows a cluster that does not pin it", name, pin)
			}
		}
		earlier = pins
	}
}
