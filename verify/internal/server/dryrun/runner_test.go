package dryrun_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/crdfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
	"github.com/fluxgate/fluxgate/verify/internal/server/dryrun"
)

// clusterOf returns a cluster in which one Kustomization applies the manifests.
func clusterOf(manifests ...string) *fleet.Cluster {
	applier := &fleet.Applier{Kustomization: &kustomizev1.Kustomization{}}
	cluster := &fleet.Cluster{Appliers: []*fleet.Applier{applier}}
	for _, manifest := range manifests {
		content := &unstructured.Unstructured{}
		must(0, yaml.Unmarshal([]byte(manifest), content))
		cluster.Add(applier, &fleet.Object{Unstructured: content, Digest: manifest, Source: fleet.At{}})
	}
	return cluster
}

func configMap(name string) string {
	return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + ", namespace: default}}"
}

// summary returns the rule of each finding, then "unchecked" for each unchecked entry.
func summary(cluster *fleet.Cluster) string {
	var words []string
	for _, found := range cluster.Problems {
		words = append(words, found.Rule)
	}
	return strings.Join(append(words, slices.Repeat([]string{"unchecked"}, len(cluster.Unchecked))...), " ")
}

type memoryStore struct {
	sync.Mutex
	values map[string][]byte
	puts   int
}

func (m *memoryStore) Get(key string) ([]byte, bool) {
	m.Lock()
	defer m.Unlock()
	value, found := m.values[key]
	return value, found
}

func (m *memoryStore) Put(key string, value []byte) {
	m.Lock()
	defer m.Unlock()
	m.values[key] = value
	m.puts++
}

func TestEachInputIsJudgedOnceAndThenNeedsNoServer(t *testing.T) {
	const repo = `-- clusters/test/a.yaml --
apiVersion: v1
kind: Pod
metadata: {name: a, namespace: shop}
spec:
  containers:
    - {name: a, image: a}
    - {name: b, image: b, arg: [x]}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}
`
	store := &memoryStore{values: map[string][]byte{}}
	runner := newRunner(t, dryrun.Options{Store: store})
	var clusters []*fleet.Cluster
	var running sync.WaitGroup
	for range 4 {
		clusters = append(clusters, resolvetest.Cluster(t, repo))
	}
	for _, cluster := range clusters {
		running.Go(func() { must(runner.Check(t.Context(), cluster)) })
	}
	running.Wait()
	if store.puts != 2 || summary(clusters[0]) != "dropped-field" {
		t.Fatalf("%d verdicts were stored, and the findings are %q", store.puts, summary(clusters[0]))
	}

	again, broken := resolvetest.Cluster(t, repo), clusterOf(configMap("new"))
	// No server can start without a place for its files.
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	runner = newRunner(t, dryrun.Options{Store: store})
	if count := must(runner.Check(t.Context(), again)); count != 2 || !reflect.DeepEqual(again.Problems, clusters[0].Problems) {
		t.Errorf("from the store: %d objects and %#v, want %#v", count, again.Problems, clusters[0].Problems)
	}
	if _, err := runner.Check(t.Context(), broken); err == nil {
		t.Error("a new object passed without a server")
	}
}

// announcingStore tells of each verdict that is put.
type announcingStore chan struct{}

func (announcingStore) Get(string) ([]byte, bool) { return nil, false }

func (a announcingStore) Put(string, []byte) { a <- struct{}{} }

func TestAnticipatingChangesNoVerdict(t *testing.T) {
	const (
		pod        = "{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: shop}, spec: {hostPID: true, containers: [{name: a, image: a}]}}"
		restricted = "{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: baseline}}}"
	)
	store := make(announcingStore, 10)
	runner := newRunner(t, dryrun.Options{Store: store})
	early := clusterOf(pod, configMap("a"))
	runner.Anticipate(early)
	<-store
	<-store
	if count := must(runner.Check(t.Context(), early)); count != 2 || summary(early) != "" || len(store) > 0 {
		t.Errorf("%d objects gave %q, and %d were judged again", count, summary(early), len(store))
	}
	whole := clusterOf(pod, configMap("a"), restricted)
	if must(runner.Check(t.Context(), whole)); summary(whole) != "pod-security" {
		t.Errorf("with a Namespace that came later, the findings are %q", summary(whole))
	}
}

func TestDamagedVerdictsAreJudgedAgain(t *testing.T) {
	store := &memoryStore{values: map[string][]byte{}}
	const manifest = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: a}, dat: {a: b}}"
	for _, damage := range []string{"", "{", "{}"} {
		for key := range maps.Keys(store.values) {
			store.values[key] = []byte(damage)
		}
		cluster := clusterOf(manifest)
		must(newRunner(t, dryrun.Options{Store: store}).Check(t.Context(), cluster))
		if got := summary(cluster); got != "dropped-field" {
			t.Errorf("after %q: got %q", damage, got)
		}
	}
}

func TestSecretValuesReachNeitherFindingsNorStore(t *testing.T) {
	store := &memoryStore{values: map[string][]byte{}}
	const secret = "{apiVersion: v1, kind: Secret, metadata: {name: %s, namespace: a}, %s}"
	cluster := clusterOf(
		fmt.Sprintf(secret, "a", "stringData: {pin: 73915824}"),
		fmt.Sprintf(secret, "b", "data: {password: 73915824!}"),
		fmt.Sprintf(secret, "c", "type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: x73915824}"),
		fmt.Sprintf(secret, "d", "stringData: [x73915824]"),
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: e, namespace: a, labels: {a: substituted!}}}",
	)
	must(newRunner(t, dryrun.Options{Store: store}).Check(t.Context(), cluster))
	if len(cluster.Problems) != 5 || strings.Contains(fmt.Sprintf("%#v", cluster.Problems), "73915824") {
		t.Errorf("findings: %#v", cluster.Problems)
	}
	if stored := fmt.Sprintf("%s", store.values); strings.Contains(stored, "73915824") || strings.Contains(stored, "substituted") {
		t.Errorf("stored: %s", stored)
	}
}

func TestRefusalOfAnUncertainObjectIsUnchecked(t *testing.T) {
	cluster := clusterOf(configMap("Bad"), configMap("Bad"), configMap("Skipped"), configMap("good"))
	cluster.Objects[1].Uncertain, cluster.Objects[2].Rejected, cluster.Objects[3].Uncertain = "a lookup", true, "a lookup"
	count := must(newRunner(t, dryrun.Options{}).Check(t.Context(), cluster))
	if got := summary(cluster); got != "invalid-object unchecked" || count != 2 || !cluster.Objects[0].Rejected || cluster.Objects[1].Rejected {
		t.Errorf("got %q from %d objects", got, count)
	}
}

func TestUnusedOverlayMayLeaveFieldsToACluster(t *testing.T) {
	cluster := clusterOf("{apiVersion: v1, kind: Pod, metadata: {name: Bad, namespace: a}, spec: {containers: [{name: a}]}}")
	cluster.Standalone = true
	must(newRunner(t, dryrun.Options{}).Check(t.Context(), cluster))
	if got := summary(cluster); got != "invalid-object unchecked" {
		t.Errorf("got %q", got)
	}
}

// Whatever is put wherever, the answer is a verdict, and the same one each time.
func TestMangledObjectsGetStableVerdicts(t *testing.T) {
	seeds := []string{
		release(0),
		`{apiVersion: v1, kind: Service, metadata: {name: a, namespace: a, labels: {a: b}}, spec: {clusterIP: 10.0.0.1, clusterIPs: [10.0.0.1], ports: [{port: 80}]}}`,
		`{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: a}, type: Opaque, data: {a: YQ==}, stringData: {b: c}}`,
		`{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: a}, spec: {containers: [{name: a, image: a, env: [{name: A}], resources: {limits: {cpu: 1}}}]}}`,
		`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.a.io}, spec: {group: a.io, scope: Cluster, names: {kind: A, plural: as},
versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: array, items: {type: string}}}}}}]}}`,
	}
	junk := []any{nil, "", "A b", "xunsetx", -1, 1.5, 1 << 40, true, []any{}, []any{nil}, []any{1, 1}, map[string]any{}, map[string]any{"a": 1, "b": 2}}
	random := rand.New(rand.NewPCG(1, 2))
	var mangle func(value any) any
	mangle = func(value any) any {
		if fields, isMap := value.(map[string]any); isMap && len(fields) > 0 && random.IntN(6) > 0 {
			key := slices.Sorted(maps.Keys(fields))[random.IntN(len(fields))]
			fields[key] = mangle(fields[key])
			return fields
		}
		if items, isList := value.([]any); isList && len(items) > 0 && random.IntN(6) > 0 {
			return []any{mangle(items[0])}
		}
		return junk[random.IntN(len(junk))]
	}
	runners := []*dryrun.Runner{newRunner(t, dryrun.Options{}), newRunner(t, dryrun.Options{})}
	for round := range 400 {
		var content map[string]any
		must(0, yaml.Unmarshal([]byte(seeds[round%len(seeds)]), &content))
		parts := slices.DeleteFunc(slices.Sorted(maps.Keys(content)), func(key string) bool { return key == "apiVersion" || key == "kind" })
		part := parts[random.IntN(len(parts))]
		content[part] = mangle(content[part])
		manifest := string(must(yaml.Marshal(content)))
		var answers []string
		for _, runner := range runners {
			cluster := clusterOf(manifest, "{apiVersion: a.io/v1, kind: A, metadata: {name: a}}")
			if _, err := runner.Check(t.Context(), cluster); err != nil {
				t.Errorf("%v, for:\n%s", err, manifest)
			}
			answers = append(answers, fmt.Sprintf("%#v %v", cluster.Problems, cluster.Unchecked))
		}
		if answers[0] != answers[1] {
			t.Errorf("two answers:\n%s\n%s\nfor:\n%s", answers[0], answers[1], manifest)
		}
	}
}

func TestKubeVersion(t *testing.T) {
	const policy = `{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicyBinding, metadata: {name: a}, spec: {policyName: a}}`
	const novelty = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: a}, novelty: 1}`
	const cronJob = `{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a, namespace: a}}`
	for _, test := range []struct{ version, manifest, want string }{
		{"1.36", policy, ""},
		{"1.35", policy, "api-not-served"},
		{"1.24", cronJob, "unchecked unchecked"},
		{"1.30", cronJob, "api-not-served unchecked"},
		{"1.99", novelty, "unchecked unchecked"},
	} {
		t.Run(test.version, func(t *testing.T) {
			cluster := clusterOf(test.manifest)
			must(newRunner(t, dryrun.Options{KubeVersion: test.version}).Check(t.Context(), cluster))
			if got := summary(cluster); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
	if err := newRunner(t, dryrun.Options{KubeVersion: "latest"}).Err(); err == nil {
		t.Error("latest was taken for a version")
	}
}

func TestCancelledCheckLeavesTheRunnerUsable(t *testing.T) {
	runner := newRunner(t, dryrun.Options{})
	runner.Warm()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := runner.Check(cancelled, clusterOf(configMap("a"))); err == nil {
		t.Error("a cancelled check passed")
	}
	if count := must(runner.Check(t.Context(), clusterOf(configMap("a")))); count != 1 {
		t.Errorf("%d objects were judged", count)
	}
}

func TestKubeconfigServerDecidesAndIsNeverWritten(t *testing.T) {
	server := must(apiserver.Start(t.Context(), apiserver.Options{}))
	defer server.Stop()
	configMaps := kubernetes.NewForConfigOrDie(server.Config).CoreV1().ConfigMaps("")
	frozen := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "frozen"}, Immutable: new(true)}
	must(kubernetes.NewForConfigOrDie(server.Config).CoreV1().ConfigMaps("default").Create(t.Context(), frozen, metav1.CreateOptions{}))
	file := filepath.Join(t.TempDir(), "kubeconfig")
	write := func(token string) {
		must(0, clientcmd.WriteToFile(clientcmdapi.Config{
			Clusters:       map[string]*clientcmdapi.Cluster{"test": {Server: server.Config.Host, CertificateAuthorityData: server.Config.CAData}},
			AuthInfos:      map[string]*clientcmdapi.AuthInfo{"test": {Token: token}},
			Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: "test"}},
			CurrentContext: "test",
		}, file))
	}
	write(server.Config.BearerToken)
	store := &memoryStore{values: map[string][]byte{}}
	runner := newRunner(t, dryrun.Options{Kubeconfig: file, Store: store})
	const thaw = "{apiVersion: v1, kind: ConfigMap, metadata: {name: frozen, namespace: default%s}, data: {a: b}}"
	for manifest, want := range map[string]string{
		configMap("new"):      "",
		fmt.Sprintf(thaw, ""): "invalid-object",
		fmt.Sprintf(thaw, ", annotations: {kustomize.toolkit.fluxcd.io/force: enabled}"):                               "unchecked",
		"{apiVersion: v1, kind: Namespace, metadata: {name: new}}":                                                     "",
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: new}}":                                       "unchecked",
		"{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: a, namespace: a}, spec: {}}": "invalid-object",
	} {
		cluster := clusterOf(manifest)
		must(runner.Check(t.Context(), cluster))
		if got := summary(cluster); got != want {
			t.Errorf("%s: got %q, want %q", manifest, got, want)
		}
	}
	if held := must(configMaps.List(t.Context(), metav1.ListOptions{})).Items; len(held) != 1 || held[0].Data != nil || store.puts != 0 {
		t.Errorf("the server holds %v, and %d verdicts were stored", held, store.puts)
	}

	write("wrong")
	if _, err := newRunner(t, dryrun.Options{Kubeconfig: file}).Check(t.Context(), clusterOf(configMap("a"))); err == nil {
		t.Error("a check passed without a valid credential")
	}
}

func TestSharedOperatorCRDsAreAccepted(t *testing.T) {
	shared := os.Getenv("FLUXGATE_SHARED")
	if shared == "" {
		t.Skip("FLUXGATE_SHARED is not set")
	}
	crds := must(crdfile.ReadDir(filepath.Join(shared, "crds")))
	var manifests []string
	for _, crd := range crds {
		crd.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
		// COSI adds this only in its kustomization.
		metav1.SetMetaDataAnnotation(&crd.ObjectMeta, "api-approved.kubernetes.io", "unapproved")
		manifests = append(manifests, string(must(yaml.Marshal(crd))))
	}
	cluster := clusterOf(manifests...)
	if count := must(newRunner(t, dryrun.Options{}).Check(t.Context(), cluster)); count != len(crds) || summary(cluster) != "" {
		t.Errorf("%d of %d were judged: %#v", count, len(crds), cluster.Problems)
	}
}

func release(index int) string {
	return fmt.Sprintf(`{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: app-%d, namespace: shop},
spec: {interval: 5m, chart: {spec: {chart: app, sourceRef: {kind: HelmRepository, name: charts}}}, values: {replicas: 2}}}`, index)
}

// BenchmarkFirstVerdict includes the server's start, one CRD's installation and the stop.
func BenchmarkFirstVerdict(b *testing.B) {
	for b.Loop() {
		runner := dryrun.New(dryrun.Options{})
		must(runner.Check(b.Context(), clusterOf(release(0))))
		runner.Close()
	}
}

func BenchmarkThroughput(b *testing.B) {
	const batch = 500
	for name, stride := range map[string]int{"distinct": batch, "repeated": 0} {
		b.Run(name, func(b *testing.B) {
			runner := newRunner(b, dryrun.Options{})
			next := func(round int) *fleet.Cluster {
				var manifests []string
				for i := range batch {
					manifests = append(manifests, release(round*stride+i))
				}
				return clusterOf(manifests...)
			}
			must(runner.Check(b.Context(), next(0)))
			b.ResetTimer()
			for round := range b.N {
				b.StopTimer()
				cluster := next(round + 1)
				b.StartTimer()
				must(runner.Check(b.Context(), cluster))
			}
			b.ReportMetric(float64(b.N*batch)/b.Elapsed().Seconds(), "objects/s")
		})
	}
}
