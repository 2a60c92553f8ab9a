package repotest

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/fluxgate/fluxgate/verify/internal/load/render"
)

const (
	metricsOperator = "victoria-metrics-operator"
	shardLabel      = "sharding.fluxcd.io/key"
)

func TestGoldenBuilds(t *testing.T) {
	for _, name := range clusterNames() {
		t.Run(name, func(t *testing.T) {
			compareWithFile(t, filepath.Join("testdata", name+".golden"), buildCluster(t, name))
		})
	}
}

// flux bootstrap writes flux-system/ into the directory, and a kustomization file would leave it out.
func TestClusterDirectoriesSuitBootstrap(t *testing.T) {
	if found := must(filepath.Glob(filepath.Join(root, "clusters", "*", "[Kk]ustomization*"))); len(found) > 0 {
		t.Errorf("remove %v", found)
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
			releases := releasesOf(t, built)
			for _, release := range releases {
				wantRetryOnFailure(t, release)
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
	if shard, sharded := releases[metricsOperator].Labels[shardLabel]; sharded {
		t.Errorf("the operator is in shard %s", shard)
	}
	for name, uses := range map[string]bool{"etcd": true, "ingress": true, "monitoring": true, "seaweedfs": false, "gateway": false} {
		release := releases[name]
		if waits := slices.Contains(startsAfter(t, releases, name), metricsOperator); waits != uses {
			t.Errorf("%s waits for the operator: %v, want %v", name, waits, uses)
		}
		if release.Labels[shardLabel] == "" {
			t.Errorf("%s has no shard label", name)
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
	if !slices.Equal(credentials.Spec.ValuesFrom, want) {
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
	bucketInfo := map[string]any{"spec": map[string]any{
		"bucketName": "bucket-1",
		"secretS3":   map[string]any{"endpoint": "http://s3:8333", "accessKeyID": "0123", "accessSecretKey": awkward},
	}}
	secrets := map[string]map[string]string{}
	chart, _ := ownChart(credentials)
	for _, secret := range ofKind[corev1.Secret](t, renderChart(t, chart, render.ReleaseOf(credentials), bucketInfo), "Secret") {
		secrets[secret.Name] = secret.StringData
	}
	for key, want := range map[string]string{"BUCKET": "bucket-1", "REGIONENDPOINT": "http://s3:8333", "ACCESSKEY": "0123", "SECRETKEY": awkward} {
		if got := secrets["harbor-s3"]["REGISTRY_STORAGE_S3_"+key]; got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
	if key := secrets["harbor-keys"]["secretKey"]; len(key) != 16 {
		t.Errorf("Harbor refuses an encryption key of %d characters", len(key))
	}
}
