package repotest

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/kubernetes/third_party/forked/golang/expansion"
	podsecurity "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

const (
	monitoringChart = "overlays/charts/monitoring"
	hashAnnotation  = "fluxgate/spec-hash"
	deploymentName  = "grafana-deployment"
	grafanaCRD      = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: grafanas.grafana.integreatly.org}
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names: {kind: Grafana, plural: grafanas}
  versions:
    - {name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`
)

func renderMonitoring(t *testing.T, namespace string, values map[string]any) []*unstructured.Unstructured {
	t.Helper()
	return renderChart(t, monitoringChart, render.Release{Name: "monitoring", Namespace: namespace}, values)
}

func envOf(job *batchv1.Job) map[string]string {
	env := map[string]string{}
	for _, variable := range job.Spec.Template.Spec.Containers[0].Env {
		env[variable.Name] = variable.Value
	}
	return env
}

func TestRolloutJob(t *testing.T) {
	monitoring := releasesOf(t, buildCluster(t, "e2e"))["monitoring"]
	objects := renderRelease(t, monitoring)
	job := only[batchv1.Job](t, objects, "Job")
	pod, env := job.Spec.Template, envOf(job)

	if hooks := job.Annotations["helm.sh/hook"]; hooks != "post-install,post-upgrade" {
		t.Errorf("the Job runs on %q", hooks)
	}
	if image := pod.Spec.Containers[0].Image; !strings.Contains(image, "@sha256:") {
		t.Errorf("the image %s is not pinned", image)
	}
	restricted := podsecurity.LevelVersion{Level: podsecurity.LevelRestricted, Version: podsecurity.LatestVersion()}
	results := must(policy.NewEvaluator(policy.DefaultChecks(), nil)).EvaluatePod(restricted, &pod.ObjectMeta, &pod.Spec)
	if verdict := policy.AggregateCheckResults(results); !verdict.Allowed {
		t.Errorf("the restricted level refuses the pod: %s", verdict.ForbiddenDetail())
	}
	if want := "http://grafana-service.monitoring.svc:3000/api/health"; env["HEALTH_URL"] != want {
		t.Errorf("the health address is %s, want %s", env["HEALTH_URL"], want)
	}

	rules := only[rbacv1.Role](t, objects, "Role").Rules
	for _, rule := range rules {
		if len(rules) != 2 || !slices.Equal(rule.Verbs, []string{"get"}) || len(rule.Resources) != 1 || len(rule.ResourceNames) != 1 {
			t.Errorf("the Role allows more than reading two named objects: %+v", rules)
		}
	}

	seconds := func(name string) time.Duration { return time.Duration(must(strconv.Atoi(env[name]))) * time.Second }
	script := seconds("WAIT_SECONDS") + seconds("POLL_SECONDS") + 3*seconds("CALL_SECONDS")
	killed, waits := time.Duration(*job.Spec.ActiveDeadlineSeconds)*time.Second, waitsOf(monitoring)
	if script >= killed || killed >= slices.Min(waits[:]) {
		t.Errorf("the script may take %v, the Job ends at %v and the release waits %v", script, killed, waits)
	}
}

func TestRolloutHashFollowsTheSpec(t *testing.T) {
	hash := func(section, key, value string) string {
		objects := renderMonitoring(t, "default", map[string]any{section: map[string]any{key: value}})
		return envOf(only[batchv1.Job](t, objects, "Job"))["SPEC_HASH"]
	}
	if hash("grafana", "version", "1.0.0") == hash("grafana", "version", "2.0.0") {
		t.Error("a new Grafana version keeps the hash")
	}
	if hash("telemetry", "retention", "1d") != hash("telemetry", "retention", "2d") {
		t.Error("a change outside the Grafana restarts it")
	}
}

// rollout is one namespace with the rendered objects in it. The test plays the operator and the kubelet.
type rollout struct {
	*testing.T
	admin      client.Client
	account    kubernetes.Interface
	namespace  string
	grafana    *unstructured.Unstructured
	job        *batchv1.Job
	env        map[string]string
	healthCode atomic.Int32
}

func newRollout(t *testing.T, server *apiserver.Server, path string) *rollout {
	t.Helper()
	ctx := t.Context()
	r := &rollout{T: t, admin: newClient(server)}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "rollout-"}}
	check(t, r.admin.Create(ctx, namespace))
	r.namespace = namespace.Name

	objects := renderMonitoring(t, r.namespace, map[string]any{"rollout-gate": map[string]any{"waitSeconds": 0, "pollSeconds": 1}})
	for _, object := range objects {
		if slices.Contains([]string{"ServiceAccount", "Role", "RoleBinding", "Job", "Grafana"}, object.GetKind()) {
			object.SetNamespace(r.namespace)
			check(t, r.admin.Create(ctx, object))
		}
		if object.GetKind() == "Grafana" {
			r.grafana = object
		}
	}
	r.job = only[batchv1.Job](t, objects, "Job")

	token := must(kubernetes.NewForConfigOrDie(server.Config).CoreV1().ServiceAccounts(r.namespace).
		CreateToken(ctx, r.job.Spec.Template.Spec.ServiceAccountName, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})).Status.Token
	config := rest.AnonymousClientConfig(server.Config)
	config.BearerToken = token
	r.account = kubernetes.NewForConfigOrDie(config)
	r.awaitAnswer(apierrors.IsNotFound)

	credentials := t.TempDir()
	check(t, os.WriteFile(filepath.Join(credentials, "token"), []byte(token), 0o600))
	check(t, os.WriteFile(filepath.Join(credentials, "ca.crt"), server.Config.CAData, 0o600))

	r.healthCode.Store(http.StatusOK)
	health := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Authorization") != "" {
			t.Error("the script sent its token to the application")
		}
		w.WriteHeader(int(r.healthCode.Load()))
		_, _ = fmt.Fprint(w, "{\n  \"database\": \"failing\"\n}")
	}))
	t.Cleanup(health.Close)

	r.env = envOf(r.job)
	r.env["PATH"], r.env["HOME"], r.env["CREDENTIALS_DIR"], r.env["HEALTH_URL"] = path, credentials, credentials, health.URL
	r.pointAt(must(url.Parse(server.Config.Host)).Host)
	return r
}

func (r *rollout) pointAt(address string) {
	host, port, err := net.SplitHostPort(address)
	check(r.T, err)
	r.env["KUBERNETES_SERVICE_HOST"], r.env["KUBERNETES_SERVICE_PORT"] = host, port
}

// awaitAnswer waits until the authoriser, which works from a cache, has seen a change of RBAC.
func (r *rollout) awaitAnswer(wanted func(error) bool) {
	check(r.T, wait.PollUntilContextTimeout(r.Context(), 10*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		_, err := r.account.AppsV1().Deployments(r.namespace).Get(ctx, deploymentName, metav1.GetOptions{})
		return wanted(err), nil
	}))
}

// deploy writes a Deployment of two replicas as the operator would, fully rolled out unless change says otherwise.
func (r *rollout) deploy(change func(*appsv1.Deployment)) {
	annotations, _, err := unstructured.NestedStringMap(r.grafana.Object, "spec", "deployment", "spec", "template", "metadata", "annotations")
	check(r.T, err)
	labels := map[string]string{"app": "grafana"}
	deployment := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Name: deploymentName, Namespace: r.namespace,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(r.grafana, r.grafana.GroupVersionKind())},
			// Text that looks like JSON, or like the answer, must not confuse the script's parser.
			Annotations: map[string]string{hashAnnotation: r.env["SPEC_HASH"], "note": `"}],{"status":{"replicas":9}} \`, "empty": ""},
		},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(2)),
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels, Annotations: annotations},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "grafana", Image: "grafana"}}},
			},
		},
		Status: appsv1.DeploymentStatus{ObservedGeneration: 1, Replicas: 2, UpdatedReplicas: 2, ReadyReplicas: 2, AvailableReplicas: 2},
	}
	if change != nil {
		change(deployment)
	}
	status := deployment.Status
	check(r.T, r.admin.Create(r.Context(), deployment))
	deployment.Status = status
	check(r.T, r.admin.Status().Update(r.Context(), deployment))
}

// run executes the Job's command as the kubelet would, and calls onLine with each line of its log.
func (r *rollout) run(onLine func(string)) (log []string, passed bool) {
	var argv []string
	for _, argument := range r.job.Spec.Template.Spec.Containers[0].Command {
		argv = append(argv, expansion.Expand(argument, expansion.MappingFuncFor(r.env)))
	}
	command := exec.CommandContext(r.Context(), argv[0], argv[1:]...)
	for name, value := range r.env {
		command.Env = append(command.Env, name+"="+value)
	}
	output := must(command.StdoutPipe())
	command.Stderr = command.Stdout
	check(r.T, command.Start())
	for lines := bufio.NewScanner(output); lines.Scan(); {
		log = append(log, lines.Text())
		onLine(lines.Text())
	}
	return log, command.Wait() == nil
}

func TestRolloutScript(t *testing.T) {
	server := startServer(t)
	check(t, server.InstallCRDs(t.Context(), only[apiextensionsv1.CustomResourceDefinition](t, manifests(grafanaCRD).objects(), "CustomResourceDefinition")))
	deployed := func(change func(*appsv1.Deployment)) func(*rollout) { return func(r *rollout) { r.deploy(change) } }

	situations := []struct {
		name    string
		arrange func(*rollout)
		// The last line of the log holds both.
		state, detail string
	}{
		{"healthy", deployed(nil), " healthy:", "has rolled out"},
		{"stale hash", deployed(func(d *appsv1.Deployment) { d.Spec.Template.Annotations[hashAnnotation] = "earlier" }), " stale:", "hash earlier"},
		{"old owner", func(r *rollout) {
			r.deploy(nil)
			check(r.T, r.admin.Delete(r.Context(), r.grafana))
			r.grafana.SetResourceVersion("")
			check(r.T, r.admin.Create(r.Context(), r.grafana))
		}, " old owner:", "the current Grafana grafana"},
		{"old pod still serving", deployed(func(d *appsv1.Deployment) { d.Status.Replicas = 3 }), " rolling:", "2 available, 1 old"},
		{"replica not created", deployed(func(d *appsv1.Deployment) { d.Status.UpdatedReplicas = 1 }), " rolling:", "1 of 2 replicas updated"},
		{"new pod unavailable", deployed(func(d *appsv1.Deployment) { d.Status.AvailableReplicas = 0 }), " rolling:", "0 available"},
		{"status of an earlier spec", deployed(func(d *appsv1.Deployment) { d.Status.ObservedGeneration = 0 }), " rolling:", "not yet observed"},
		{"failing health", func(r *rollout) {
			r.deploy(nil)
			r.healthCode.Store(http.StatusServiceUnavailable)
		}, " unhealthy:", `answers 503: { "database": "failing" }`},
		{"no Deployment", func(*rollout) {}, " missing:", `deployments.apps "grafana-deployment" not found`},
		{"no permission", func(r *rollout) {
			r.deploy(nil)
			check(r.T, r.admin.DeleteAllOf(r.Context(), &rbacv1.RoleBinding{}, client.InNamespace(r.namespace)))
			r.awaitAnswer(apierrors.IsForbidden)
		}, " forbidden:", `cannot get resource "grafanas"`},
		{"server down", func(r *rollout) {
			stopped := httptest.NewTLSServer(nil)
			stopped.Close()
			r.pointAt(stopped.Listener.Addr().String())
		}, " unreachable:", "(7)"},
		{"server silent", func(r *rollout) {
			listener := must(net.Listen("tcp", "127.0.0.1:0"))
			r.Cleanup(func() { _ = listener.Close() })
			r.pointAt(listener.Addr().String())
			r.env["CALL_SECONDS"] = "1"
		}, " unreachable:", "(28)"},
	}
	paths := curlPaths(t)
	for tool, path := range paths {
		for _, situation := range situations {
			t.Run(tool+"/"+situation.name, func(t *testing.T) {
				r := newRollout(t, server, path)
				situation.arrange(r)
				log, passed := r.run(func(string) {})
				last := log[len(log)-1]
				if passed != (situation.name == "healthy") || !strings.Contains(last, situation.state) || !strings.Contains(last, situation.detail) {
					t.Errorf("passed: %v; want %q and %q at the end of:\n%s", passed, situation.state, situation.detail, strings.Join(log, "\n"))
				}
			})
		}
	}

	t.Run("logs each change once and then passes", func(t *testing.T) {
		r := newRollout(t, server, paths[standInCurl])
		r.env["WAIT_SECONDS"] = "120"
		var calls atomic.Int32
		health := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if calls.Add(1) <= 2 {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
		}))
		defer health.Close()
		r.env["HEALTH_URL"] = health.URL

		var states []string
		log, passed := r.run(func(line string) {
			state := strings.Fields(line)[1]
			if state == "missing:" {
				r.deploy(nil)
			}
			// The script may or may not catch the Deployment before its status is written.
			if state != "rolling:" {
				states = append(states, state)
			}
		})
		if !passed || !slices.Equal(states, []string{"missing:", "unhealthy:", "healthy:"}) {
			t.Errorf("passed: %v, with the log:\n%s", passed, strings.Join(log, "\n"))
		}
	})
}
