package apiserver_test

import (
	"sync"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/resource"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"

	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

func TestALiveServerReactsBeforeItAnswers(t *testing.T) {
	var heard sync.Map
	var server *apiserver.Server
	live := &apiserver.Live{
		Mutate:  func(*unstructured.Unstructured) {},
		Changed: func(stored apiserver.Stored) { heard.Store(stored.GetKind()+"/"+stored.GetName(), stored) },
		React: func() {
			stored, _ := heard.Load("ConfigMap/settings")
			err := server.Amend(t.Context(), stored.(apiserver.Stored), func(object *unstructured.Unstructured) {
				object.Object["data"] = map[string]string{"seen": "yes"}
			})
			if err != nil {
				t.Error(err)
			}
		},
	}
	server, err := apiserver.Start(t.Context(), apiserver.Options{Live: live})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Stop()
	client := kubernetes.NewForConfigOrDie(server.Config)
	maps := client.CoreV1().ConfigMaps("default")
	if _, err := maps.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "settings"}}, metav1.CreateOptions{}); err != nil {
		t.Fatal(err)
	}
	if got, err := maps.Get(t.Context(), "settings", metav1.GetOptions{}); err != nil || got.Data["seen"] != "yes" {
		t.Errorf("the first read gave %v, %v", got, err)
	}
	if err := maps.Delete(t.Context(), "settings", metav1.DeleteOptions{}); err != nil {
		t.Fatal(err)
	}
	if stored, _ := heard.Load("ConfigMap/settings"); !stored.(apiserver.Stored).Deleted {
		t.Error("the deletion was not heard")
	}

	asHelm := resource.NewQueryParamVerifierV3(dynamic.NewForConfigOrDie(server.Config), client.OpenAPIV3(), resource.QueryParamFieldValidation)
	if err := asHelm.HasSupport(appsv1.SchemeGroupVersion.WithKind("Deployment")); err != nil {
		t.Errorf("OpenAPI does not say that the server validates fields: %v", err)
	}
}
