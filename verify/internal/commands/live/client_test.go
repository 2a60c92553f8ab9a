package live

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"helm.sh/helm/v4/pkg/release/common"
	helmrelease "helm.sh/helm/v4/pkg/release/v1"
	"helm.sh/helm/v4/pkg/storage/driver"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/rest"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

var widget = schema.GroupKind{Group: "demo.example.com", Kind: "Widget"}

// serve is a server whose group broken.example.com is down, and which leaves all else to handler.
func serve(t *testing.T, timeout time.Duration, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch r.URL.Path {
		case "/apis":
			fmt.Fprint(w, `{"groups": [{"name": "broken.example.com", "preferredVersion": {"version": "v1"}},
				{"name": "demo.example.com", "preferredVersion": {"version": "v2"}, "versions": [{"version": "v2"}, {"version": "v1"}]}]}`)
		case "/api/v1", "/apis/demo.example.com/v2":
			fmt.Fprint(w, `{"resources": []}`)
		case "/apis/demo.example.com/v1":
			fmt.Fprint(w, `{"resources": [{"name": "widgets/status", "kind": "Widget"}, {"name": "widgets", "kind": "Widget", "namespaced": true, "shortNames": ["wg"]}]}`)
		case "/apis/broken.example.com/v1":
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			handler(w, r)
		}
	}))
	t.Cleanup(server.Close)
	client, err := New(&rest.Config{Host: server.URL, Timeout: timeout})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func item(name, version string) string {
	return fmt.Sprintf(`{"apiVersion": "demo.example.com/v1", "kind": "Widget", "metadata": {"name": %q, "resourceVersion": %q, "managedFields": [{}]}}`, name, version)
}

func TestListPagesAndSurvivesCompaction(t *testing.T) {
	client := serve(t, 0, func(w http.ResponseWriter, r *http.Request) {
		page := func(next, name string) {
			fmt.Fprintf(w, `{"apiVersion": "demo.example.com/v1", "kind": "WidgetList", "metadata": {"continue": %q}, "items": [%s]}`, next, item(name, "1"))
		}
		switch r.URL.RawQuery {
		case "limit=500":
			page("old", "a")
		case "continue=old&limit=500":
			w.WriteHeader(http.StatusGone)
			fmt.Fprint(w, `{"apiVersion": "v1", "kind": "Status", "status": "Failure", "reason": "Expired", "code": 410, "metadata": {"continue": "new"}}`)
		case "continue=new&limit=500":
			page("", "b")
		}
	})
	var names []string
	err := client.List(t.Context(), Query{Kind: widget}, func(object *unstructured.Unstructured) {
		names = append(names, object.GetName()+strings.Repeat("+managedFields", len(object.GetManagedFields())))
	})
	if err != nil || !slices.Equal(names, []string{"a", "b"}) {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestBrokenGroupIsNotAnAbsentOne(t *testing.T) {
	client := serve(t, 0, nil)
	if _, err := client.Get(t.Context(), fleet.Key{GroupKind: schema.GroupKind{Group: "broken.example.com", Kind: "X"}, Name: "a"}); err == nil || IsAbsent(err) {
		t.Errorf("broken group: got %v", err)
	}
	if _, err := client.Get(t.Context(), fleet.Key{GroupKind: schema.GroupKind{Group: "absent.example.com", Kind: "X"}, Name: "a"}); !IsNotServed(err) {
		t.Errorf("absent group: got %v", err)
	}
	for _, name := range []string{"Widget", "widgets", "wg", "widget.demo.example.com", "widgets.v1.demo.example.com"} {
		if kinds, err := client.KindsNamed(t.Context(), name); err != nil || !slices.Equal(kinds, []schema.GroupKind{widget}) {
			t.Errorf("%s: got %v, %v", name, kinds, err)
		}
	}
}

func TestSlowServerTimesOut(t *testing.T) {
	client := serve(t, 50*time.Millisecond, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	if err := client.List(t.Context(), Query{Kind: widget}, nil); !IsTimeout(err) || !strings.Contains(err.Error(), "no answer within 50ms") {
		t.Errorf("got %v", err)
	}
}

func TestNothingIsWritten(t *testing.T) {
	client := serve(t, 0, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the server got %s", r.Method) })
	resource, err := client.resource(t.Context(), widget, "default")
	if err != nil {
		t.Fatal(err)
	}
	if err := resource.Delete(t.Context(), "a", metav1.DeleteOptions{}); err == nil || !strings.Contains(err.Error(), "only reads") {
		t.Errorf("got %v", err)
	}
}

func TestLog(t *testing.T) {
	client := serve(t, 0, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.URL.Path, "?", r.URL.RawQuery) })
	got, err := client.Log(t.Context(), fleet.Key{Namespace: "n", Name: "p"}, "c", true)
	if want := "/api/v1/namespaces/n/pods/p/log?container=c&limitBytes=16777216&previous=true&tailLines=5000"; err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWatchResumesWhereItBroke(t *testing.T) {
	client := serve(t, 0, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("resourceVersion") == "" {
			fmt.Fprintf(w, `{"type": "ADDED", "object": %s}`, item("a", "1"))
		} else {
			fmt.Fprintf(w, `{"type": "MODIFIED", "object": %s}{"type": "DELETED", "object": %s}`, item("a", "2"), item("a", "3"))
		}
	})
	var versions []string
	err := client.Watch(t.Context(), fleet.Key{GroupKind: widget, Namespace: "n", Name: "a"}, func(object *unstructured.Unstructured) bool {
		versions = append(versions, object.GetResourceVersion())
		return len(versions) < 5
	})
	if !errors.Is(err, ErrDeleted) || !slices.Equal(versions, []string{"1", "2"}) {
		t.Errorf("got %v, %v", versions, err)
	}
}

func TestWatchStartsFromAListWhereItMust(t *testing.T) {
	client := serve(t, time.Second, func(w http.ResponseWriter, r *http.Request) {
		switch query := r.URL.Query(); {
		case query.Get("watch") == "":
			fmt.Fprintf(w, `{"apiVersion": "demo.example.com/v1", "kind": "WidgetList", "metadata": {"resourceVersion": "7"}, "items": [%s]}`, item("a", "1"))
		case query.Get("resourceVersion") == "7":
			fmt.Fprintf(w, `{"type": "MODIFIED", "object": %s}`, item("a", "8"))
		default:
			fmt.Fprint(w, `{"type": "ERROR", "object": {"apiVersion": "v1", "kind": "Status", "status": "Failure", "reason": "InternalError", "code": 500}}`)
		}
	})
	var versions []string
	err := client.Watch(t.Context(), fleet.Key{GroupKind: widget, Namespace: "n", Name: "a"}, func(object *unstructured.Unstructured) bool {
		versions = append(versions, object.GetResourceVersion())
		return len(versions) < 2
	})
	if err != nil || !slices.Equal(versions, []string{"1", "8"}) {
		t.Errorf("got %v, %v", versions, err)
	}
}

func TestDecodesWhatHelmStores(t *testing.T) {
	secrets := fake.NewClientset().CoreV1().Secrets("n")
	err := driver.NewSecrets(secrets).Create("key", &helmrelease.Release{
		Name: "a", Namespace: "n", Version: 2, Manifest: "kind: A", Config: map[string]any{"k": "v"},
		Info: &helmrelease.Info{Status: common.StatusFailed}, Hooks: []*helmrelease.Hook{{Path: "hook.yaml", Manifest: "kind: B"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	secret, err := secrets.Get(t.Context(), "key", metav1.GetOptions{})
	if err != nil {
		t.Fatal(err)
	}
	release, err := decodeRelease(base64.StdEncoding.EncodeToString(secret.Data["release"]))
	if got, want := fmt.Sprint(release), "&{a n 2 {failed} kind: A [{hook.yaml kind: B}] map[k:v]}"; err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := decodeRelease("bm90IGEgcmVsZWFzZQ=="); err == nil {
		t.Error("other data was taken for a release")
	}
}
