package apiserver_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

const widgetCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer, maximum: 3}}}}}
    - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t testing.TB, options apiserver.Options) *apiserver.Server {
	t.Helper()
	server, err := apiserver.Start(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Stop)
	return server
}

func decode[T any](text string) *T {
	var value T
	return must(&value, yaml.Unmarshal([]byte(text), &value))
}

func apply(ctx context.Context, config *rest.Config, text string) error {
	object := client.ApplyConfigurationFromUnstructured(decode[unstructured.Unstructured](text))
	return must(client.New(config, client.Options{})).Apply(ctx, object, client.FieldOwner("test"))
}

func eventually(t *testing.T, what string, try func() error) {
	t.Helper()
	var last error
	err := wait.PollUntilContextTimeout(t.Context(), 10*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		last = try()
		return last == nil, nil
	})
	if err != nil {
		t.Fatalf("%s: %v", what, last)
	}
}

func TestServiceAccountIsHeldToItsRole(t *testing.T) {
	server, ctx, create := start(t, apiserver.Options{}), t.Context(), metav1.CreateOptions{}
	admin := kubernetes.NewForConfigOrDie(server.Config)
	name := metav1.ObjectMeta{Name: "reader"}
	must(admin.CoreV1().ConfigMaps("default").Create(ctx, &corev1.ConfigMap{ObjectMeta: name}, create))
	must(admin.CoreV1().ServiceAccounts("default").Create(ctx, &corev1.ServiceAccount{ObjectMeta: name}, create))
	must(admin.RbacV1().Roles("default").Create(ctx, &rbacv1.Role{ObjectMeta: name, Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"configmaps"}, Verbs: []string{"get"}},
	}}, create))
	must(admin.RbacV1().RoleBindings("default").Create(ctx, &rbacv1.RoleBinding{
		ObjectMeta: name,
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: "reader"},
		Subjects:   []rbacv1.Subject{{Kind: "ServiceAccount", Name: "reader", Namespace: "default"}},
	}, create))

	config := rest.AnonymousClientConfig(server.Config)
	if _, err := kubernetes.NewForConfigOrDie(config).Discovery().ServerVersion(); !apierrors.IsUnauthorized(err) {
		t.Errorf("without a credential: got %v, want Unauthorized", err)
	}
	config.BearerToken = must(admin.CoreV1().ServiceAccounts("default").CreateToken(ctx, "reader", &authenticationv1.TokenRequest{}, create)).Status.Token
	reader := kubernetes.NewForConfigOrDie(config)
	eventually(t, "reading what the role allows", func() error {
		_, err := reader.CoreV1().ConfigMaps("default").Get(ctx, "reader", metav1.GetOptions{})
		return err
	})
	eventually(t, "discovery", func() error {
		_, err := reader.Discovery().ServerGroups()
		return err
	})
	if _, err := reader.CoreV1().Secrets("default").List(ctx, metav1.ListOptions{}); !apierrors.IsForbidden(err) {
		t.Errorf("listing Secrets: got %v, want Forbidden", err)
	}
}

func TestInstalledCRDValidates(t *testing.T) {
	server := start(t, apiserver.Options{})
	crd := decode[apiextensionsv1.CustomResourceDefinition](widgetCRD)
	if err := server.InstallCRDs(t.Context(), crd); err != nil {
		t.Fatal(err)
	}
	const widget = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: %s}, size: %d}"
	for _, config := range []*rest.Config{server.Config, server.Direct} {
		if err := apply(t.Context(), config, fmt.Sprintf(widget, "default", 3)); err != nil {
			t.Errorf("a valid object: %v", err)
		}
		if err := apply(t.Context(), config, fmt.Sprintf(widget, "default", 4)); !apierrors.IsInvalid(err) {
			t.Errorf("an invalid object: got %v", err)
		}
		if err := apply(t.Context(), config, fmt.Sprintf(widget, "absent", 3)); !apierrors.IsNotFound(err) {
			t.Errorf("a missing namespace: got %v", err)
		}
	}

	crd.Name, crd.Spec.Names.Plural = "gadgets.example.com", "gadgets"
	if err := server.InstallCRDs(t.Context(), crd); err == nil || !strings.Contains(err.Error(), "already in use") {
		t.Errorf("a second CRD for the kind: got %v", err)
	}
}

func TestWebhooksAreNeverCalled(t *testing.T) {
	var calls atomic.Int32
	hook := httptest.NewUnstartedServer(http.NotFoundHandler())
	hook.Config.ConnState = func(net.Conn, http.ConnState) { calls.Add(1) }
	hook.StartTLS()
	defer hook.Close()

	server, ctx := start(t, apiserver.Options{Bare: true}), t.Context()
	for _, manifest := range []string{
		`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: all}, webhooks: [{name: all.example.com,
		  sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "` + hook.URL + `"},
		  rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"]}]}]}`,
		`{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.example.com},
		  spec: {group: example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {name: s, namespace: ns}}}`,
		widgetCRD + `  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: "` + hook.URL + `"}}}`,
	} {
		if err := apply(ctx, server.Config, strings.ReplaceAll(manifest, "\t", "")); err != nil {
			t.Fatal(err)
		}
	}
	eventually(t, "an object that needs conversion", func() error {
		err := apply(ctx, server.Config, "{apiVersion: example.com/v2, kind: Widget, metadata: {name: w, namespace: ns}}")
		if !apierrors.IsInternalError(err) {
			return fmt.Errorf("want the server to give up, got: %w", err)
		}
		return nil
	})
	if err := apply(ctx, server.Config, "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: ns}}"); err != nil {
		t.Errorf("an object that the webhook matches: %v", err)
	}
	if calls.Load() != 0 {
		t.Error("the server connected to the webhook")
	}
}

func TestEmulatesEarlierReleases(t *testing.T) {
	// MutatingAdmissionPolicy became v1 in 1.36.
	for minor := apiserver.OldestMinor; minor <= apiserver.NewestMinor; minor++ {
		t.Run(fmt.Sprint(minor), func(t *testing.T) {
			server := start(t, apiserver.Options{KubeVersion: fmt.Sprintf("v1.%d.2", minor), Bare: true})
			discovery := kubernetes.NewForConfigOrDie(server.Config).Discovery()
			if got, want := must(discovery.ServerVersion()).GitVersion, fmt.Sprintf("v1.%d.0", minor); got != want {
				t.Errorf("version: got %s, want %s", got, want)
			}
			resources := must(discovery.ServerResourcesForGroupVersion("admissionregistration.k8s.io/v1"))
			if got := strings.Contains(resources.String(), "MutatingAdmissionPolicy"); got != (minor >= 36) {
				t.Errorf("serves MutatingAdmissionPolicy: %t", got)
			}
		})
	}
}

func TestRefusesVersionsItCannotBe(t *testing.T) {
	start(t, apiserver.Options{Bare: true})
	for kubeVersion, want := range map[string]string{"1.20": "emulates Kubernetes 1.34 to 1.37", "new": "not a Kubernetes version", "1.35": "already emulates"} {
		if _, err := apiserver.Start(t.Context(), apiserver.Options{KubeVersion: kubeVersion}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", kubeVersion, err, want)
		}
	}
}

// The libraries write to the process's own streams, so a child process is the only witness.
func TestSilentAndLeavesNothing(t *testing.T) {
	const child = "FLUXGATE_TEST_CHILD"
	if os.Getenv(child) != "" {
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := apiserver.Start(cancelled, apiserver.Options{}); err == nil {
			t.Error("started with a cancelled context")
		}
		server := start(t, apiserver.Options{})
		if err := server.InstallCRDs(t.Context(), decode[apiextensionsv1.CustomResourceDefinition](widgetCRD)); err != nil {
			t.Error(err)
		}
		return
	}
	dir := filepath.Join(t.TempDir(), strings.Repeat("long", 50))
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), must(os.Executable()), "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), child+"=1", "TMPDIR="+dir)
	output, err := command.CombinedOutput()
	// With coverage on, a line of figures follows PASS.
	if err != nil || !strings.HasPrefix(string(output), "PASS\n") {
		t.Errorf("%v, output:\n%s", err, output)
	}
	if left := must(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func BenchmarkStartAndStop(b *testing.B) {
	for name, options := range map[string]apiserver.Options{"bare": {Bare: true}, "defaults": {}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(apiserver.Start(b.Context(), options)).Stop()
			}
		})
	}
}
