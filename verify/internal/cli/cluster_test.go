package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	authenticationv1 "k8s.io/api/authentication/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/commands/live/livetest"
	"github.com/fluxgate/fluxgate/verify/internal/commands/status"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// testCluster is an embedded API server. It has no controllers, so tests write each status themselves.
type testCluster struct {
	*testing.T
	server *apiserver.Server
	admin  string
}

func startCluster(t *testing.T) *testCluster {
	server, err := apiserver.Start(t.Context(), apiserver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Stop)
	c := &testCluster{T: t, server: server}
	c.admin = c.kubeconfig(server.Config.BearerToken)
	c.apply("{apiVersion: v1, kind: Namespace, metadata: {name: flux-system}}")
	return c
}

func (c *testCluster) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *testCluster) read(file string) string {
	c.Helper()
	data, err := os.ReadFile(file)
	c.check(err)
	return string(data)
}

func (c *testCluster) kubeconfig(token string) string {
	config := clientcmdapi.NewConfig()
	config.Clusters["test"] = &clientcmdapi.Cluster{Server: c.server.Config.Host, CertificateAuthorityData: c.server.Config.CAData, TLSServerName: c.server.Config.ServerName}
	config.AuthInfos["test"] = &clientcmdapi.AuthInfo{Token: token}
	config.Contexts["test"] = &clientcmdapi.Context{Cluster: "test", AuthInfo: "test"}
	config.CurrentContext = "test"
	file := filepath.Join(c.TempDir(), "kubeconfig")
	c.check(clientcmd.WriteToFile(*config, file))
	return file
}

func resourceOf(kind string) string {
	name := strings.ToLower(kind)
	switch {
	case strings.HasSuffix(name, "s"), strings.HasSuffix(name, "ch"):
		return name + "es"
	case strings.HasSuffix(name, "y") && !strings.HasSuffix(name, "ay"):
		return strings.TrimSuffix(name, "y") + "ies"
	}
	return name + "s"
}

func (c *testCluster) installCRDs() {
	keep := true
	database := &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: "clusters.postgresql.cnpg.io"},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: "postgresql.cnpg.io", Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Cluster", Plural: "clusters"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true,
				Subresources: &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}},
				Schema:       &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: &keep}},
			}},
		},
	}
	c.check(c.server.InstallCRDs(c.Context(), append(fluxcrds.CRDs(), database)...))
}

func (c *testCluster) resource(object *unstructured.Unstructured) dynamic.ResourceInterface {
	config := *c.server.Config
	config.QPS = -1
	client, err := dynamic.NewForConfig(&config)
	c.check(err)
	return client.Resource(object.GroupVersionKind().GroupVersion().WithResource(resourceOf(object.GetKind()))).Namespace(object.GetNamespace())
}

func (c *testCluster) apply(stream string) {
	c.Helper()
	options := metav1.ApplyOptions{FieldManager: "test", Force: true}
	for _, object := range livetest.New(c.T, stream).Objects {
		_, err := c.resource(object).Apply(c.Context(), object.GetName(), object, options)
		if c.check(err); object.Object["status"] != nil {
			_, err = c.resource(object).ApplyStatus(c.Context(), object.GetName(), object, options)
			c.check(err)
		}
	}
}

func databaseWith(status string) string {
	return "\n---\n{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {namespace: default, name: orders}, spec: {instances: 1}, status: {" + status + "}}\n"
}

func runCommand(ctx context.Context, args ...string) (stdout string, err error) {
	var out bytes.Buffer
	root := newRootCommand()
	root.SetOut(&out)
	root.SetArgs(args)
	err = root.ExecuteContext(ctx)
	return out.String(), err
}

// status also checks that only a healthy cluster gives exit code 0.
func (c *testCluster) status(kubeconfig string, args ...string) (report status.Report) {
	c.Helper()
	out, err := runCommand(c.Context(), append([]string{"status", "--format", "json", "--kubeconfig", kubeconfig}, args...)...)
	if json.Unmarshal([]byte(out), &report) != nil || (err == nil) != (report.Health == status.Healthy) {
		c.Errorf("%v:\n%s", err, out)
	}
	return report
}

// eventually waits for RBAC, which the server learns of a moment after it is stored.
func (c *testCluster) eventually(kubeconfig string, holds func(status.Report) bool, args ...string) (report status.Report) {
	c.Helper()
	for range 100 {
		if report = c.status(kubeconfig, args...); holds(report) {
			return report
		}
		time.Sleep(50 * time.Millisecond)
	}
	c.Fatalf("got %+v", report)
	return report
}

const rbacDir = "../../../rbac/"

func TestStatusUnderTheShippedRoles(t *testing.T) {
	c := startCluster(t)
	c.installCRDs()
	role := c.read(rbacDir + "status/cluster-role.yaml")
	c.apply(strings.Join([]string{c.read("testdata/cluster/healthy.yaml"), c.read(rbacDir + "status/service-account.yaml"), c.read(rbacDir + "status/logs.yaml"), role}, "---\n"))
	token, err := kubernetes.NewForConfigOrDie(c.server.Config).CoreV1().ServiceAccounts("flux-system").
		CreateToken(t.Context(), "fluxgate-status", &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	c.check(err)
	limited := c.kubeconfig(token.Status.Token)
	healthy := func(r status.Report) bool { return r.Health == status.Healthy }
	if got, want := c.eventually(limited, healthy).Summary, (status.Summary{Kustomizations: 1, Releases: 1, Sources: 1, Objects: 2, Pods: 1}); got != want {
		t.Errorf("got %+v", got)
	}

	for resource, section := range map[string]string{"[helmreleases]": "HelmRelease.helm.toolkit.fluxcd.io", "clusters, databaseroles": "Cluster.postgresql.cnpg.io", ", pods": "Pod", ", nodes": "Node"} {
		without := strings.NewReplacer("helmreleases", "x", "clusters", "x", "pods", "x", "nodes", "x").Replace(resource)
		if !strings.Contains(role, resource) {
			t.Fatalf("the role has no %q", resource)
		}
		c.apply(strings.Replace(role, resource, without, 1))
		report := c.eventually(limited, func(r status.Report) bool { return len(r.Unchecked) == 1 && r.Unchecked[0].Section == section })
		if report.Health != status.Incomplete || report.Summary.Kustomizations != 1 || !strings.Contains(report.Unchecked[0].Error, `"system:serviceaccount:flux-system:fluxgate-status" cannot list`) {
			t.Errorf("without %s: got %+v", section, report)
		}
	}

	c.apply(role + databaseWith("phase: Not enough disk space, phaseReason: hush-inline was refused") + livetest.StoredRelease("default", live.StoredRelease{
		Name: "db", Namespace: "default", Version: 1, Manifest: "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hush-stored}}",
	}) + "---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: default, name: data}, spec: {storageClassName: absent, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}")
	report := c.eventually(limited, func(r status.Report) bool { return len(r.Unchecked) == 0 })
	if len(report.Causes) != 2 || !strings.Contains(report.Causes[0].Clause, "Not enough disk space") || !slices.Equal(report.Causes[0].FalselyReady, []string{"HelmRelease/default/db"}) {
		t.Errorf("got %+v", report)
	}

	dir := t.TempDir()
	lacks := func(r status.Report) string {
		return strings.Join(slices.DeleteFunc(r.Notes, func(note string) bool { return !strings.Contains(note, "the bundle lacks") }), "\n")
	}
	if got := lacks(c.status(limited, "--bundle", dir+"/a.tgz")); strings.Contains(got, "\n") || !strings.Contains(got, `cannot get resource "secrets"`) {
		t.Errorf("without Secrets the bundle should lack just the manifest: %s", got)
	}
	c.apply(c.read(rbacDir + "status-secrets/cluster-role.yaml"))
	c.eventually(limited, func(r status.Report) bool { return lacks(r) == "" }, "--bundle", dir+"/a.tgz")
	c.status(limited, "--bundle", dir+"/b")
	for _, file := range []string{"summary.txt", "releases/default/db/manifest.yaml", "unhealthy/Cluster.postgresql.cnpg.io/default/orders.yaml", "flux/HelmRelease.helm.toolkit.fluxcd.io/default/db.yaml"} {
		if text := c.read(dir + "/b/" + file); strings.Contains(text, "hush") || !strings.Contains(text, "(redacted)") {
			t.Errorf("%s:\n%s", file, text)
		}
	}
}

func TestStatusRoleOnlyReadsAndCoversTheCatalogue(t *testing.T) {
	c := &testCluster{T: t}
	var role rbacv1.ClusterRole
	c.check(runtime.DefaultUnstructuredConverter.FromUnstructured(livetest.New(t, c.read(rbacDir+"status/cluster-role.yaml")).Objects[0].Object, &role))
	granted := map[schema.GroupResource]bool{}
	for _, rule := range role.Rules {
		for _, resource := range rule.Resources {
			granted[schema.GroupResource{Group: rule.APIGroups[0], Resource: resource}] = len(rule.Verbs) == 2
			if resource == "secrets" || resource == "*" || slices.ContainsFunc(rule.Verbs, func(verb string) bool { return verb != "get" && verb != "list" }) {
				t.Errorf("the role grants %v on %s", rule.Verbs, resource)
			}
		}
	}
	gates, err := catalogue.Builtin()
	c.check(err)
	for _, entry := range gates.Entries {
		if entry.Contract.Role == catalogue.Configuration || entry.Contract.Family != nil {
			continue
		}
		kind := entry.Contract.Resource.GroupKind()
		if resource := (schema.GroupResource{Group: kind.Group, Resource: resourceOf(kind.Kind)}); !granted[resource] {
			t.Errorf("add get and list on %s to rbac/status/cluster-role.yaml", resource)
		}
	}
}

func TestStatusWaitsForWhatAppearsLater(t *testing.T) {
	c := startCluster(t)
	if _, err := runCommand(t.Context(), "status", "--kubeconfig", c.admin); err == nil || errors.Is(err, errFindings) {
		t.Errorf("a cluster without Flux: got %v", err)
	}
	waited := make(chan status.Report, 1)
	go func() { waited <- c.status(c.admin, "--wait", "1m", "--settle", "0s") }()
	c.installCRDs()
	c.apply(c.read("testdata/cluster/healthy.yaml"))
	if report := <-waited; report.Health != status.Healthy || report.Summary.Objects != 2 {
		t.Errorf("got %+v", report)
	}

	// More pods than one page holds, of which the last is broken.
	var pods strings.Builder
	for i := range 510 {
		fmt.Fprintf(&pods, "\n---\n{apiVersion: v1, kind: Pod, metadata: {namespace: default, name: p%d}, spec: {containers: [{name: a, image: a}]}}", i)
	}
	c.apply(pods.String() + "\n---\n{apiVersion: v1, kind: Pod, metadata: {namespace: default, name: z}, spec: {containers: [{name: a, image: a}]}, status: {containerStatuses: [{name: a, image: a, state: {waiting: {reason: ErrImagePull}}}]}}")
	out, err := runCommand(t.Context(), "status", "--kubeconfig", c.admin, "--wait", "10ms")
	if !errors.Is(err, errFindings) || !strings.HasPrefix(out, "cause Pod/default/z: ErrImagePull") || !strings.Contains(out, "Timed out. Unhealthy: 1 cause.") || !strings.Contains(out, "512 pods") {
		t.Errorf("%v:\n%s", err, out)
	}
	if _, err := runCommand(t.Context(), "status", "--kubeconfig", c.kubeconfig("wrong"), "--wait", "1h"); err == nil || !strings.Contains(err.Error(), "cannot read the cluster") {
		t.Errorf("a wrong token: got %v", err)
	}
}

func TestCaptureThenTest(t *testing.T) {
	c := startCluster(t)
	c.installCRDs()
	dir := filepath.Join(t.TempDir(), "cluster")
	c.check(os.CopyFS(dir, os.DirFS("../../../components/gates/cnpg/cluster")))
	fixtures := filepath.Join(dir, "fixtures.yaml")
	capture := func(args ...string) (string, error) {
		return runCommand(t.Context(), append([]string{"capture", "cluster/orders", "--kubeconfig", c.admin}, args...)...)
	}
	if _, err := capture("--once"); err == nil || !strings.Contains(err.Error(), "not found") {
		t.Errorf("an absent object: got %v", err)
	}

	done := make(chan error, 1)
	go func() {
		_, err := capture("--until", "current", "--for", "1m", "--output", fixtures)
		done <- err
	}()
	c.apply(databaseWith("phase: Setting up primary, instances: 1, targetPrimary: orders-1, systemID: orders7") +
		databaseWith("phase: Cluster in healthy state, instances: 1, readyInstances: 1, currentPrimary: orders-1, targetPrimary: orders-1"))
	c.check(<-done)
	if _, added, _ := strings.Cut(c.read(fixtures), "name: captured"); !strings.Contains(added, "state: healthy") || strings.Contains(added, "orders") {
		t.Errorf("got\n%s", added)
	}
	if out, err := runCommand(t.Context(), "test", dir); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}

	// A new version of the operator has a phase that the contract does not know.
	c.apply(databaseWith("phase: Warming the cache, instances: 1"))
	_, err := capture("--once", "--output", fixtures)
	c.check(err)
	if out, err := runCommand(t.Context(), "test", dir); !errors.Is(err, errFindings) || !strings.Contains(out, "Warming the cache") {
		t.Errorf("%v:\n%s", err, out)
	}
}

// Making a client sends nothing, so this reaches no server even when it fails.
func TestStatusHasNoDefaultServer(t *testing.T) {
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	flags := addClusterFlags(&cobra.Command{})
	*flags.KubeConfig = filepath.Join(t.TempDir(), "empty")
	if err := os.WriteFile(*flags.KubeConfig, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := flags.client(); err == nil || !strings.Contains(err.Error(), "no cluster to read") {
		t.Errorf("got %v", err)
	}
}
