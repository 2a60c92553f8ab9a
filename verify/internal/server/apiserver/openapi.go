package apiserver

import (
	"encoding/json"
	"net/http"
	"path"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/server/mux"
	"k8s.io/client-go/discovery"
	"k8s.io/kube-openapi/pkg/handler"
	"k8s.io/kube-openapi/pkg/handler3"
	"k8s.io/kube-openapi/pkg/spec3"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

const openAPIRoot = "/openapi/v3"

// publishOpenAPI answers the one question that Helm puts to OpenAPI: whether the server validates a kind's fields itself.
// Whole documents would say the same, and Helm would parse megabytes of them for every release.
func publishOpenAPI(routes *mux.PathRecorderMux, explorer discovery.DiscoveryInterface) {
	info := &spec.Info{InfoProps: spec.InfoProps{Title: "Kubernetes", Version: "embedded"}}
	empty := &spec.Swagger{SwaggerProps: spec.SwaggerProps{Swagger: "2.0", Info: info, Paths: &spec.Paths{}}}
	handler.NewOpenAPIService(empty).RegisterOpenAPIVersionedService("/openapi/v2", routes)

	routes.Handle(openAPIRoot, answering(func(*http.Request) (any, error) {
		groups, err := explorer.ServerGroups()
		if err != nil {
			return nil, err
		}
		index := handler3.OpenAPIV3Discovery{Paths: map[string]handler3.OpenAPIV3DiscoveryGroupVersion{}}
		for _, version := range metav1.ExtractGroupVersions(groups) {
			name := path.Join("apis", version)
			if version == "v1" {
				name = "api/v1"
			}
			index.Paths[name] = handler3.OpenAPIV3DiscoveryGroupVersion{ServerRelativeURL: path.Join(openAPIRoot, name)}
		}
		return index, nil
	}))
	routes.HandlePrefix(openAPIRoot+"/", answering(func(r *http.Request) (any, error) {
		_, version, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, openAPIRoot+"/"), "/")
		list, err := explorer.ServerResourcesForGroupVersion(version)
		if err != nil {
			return nil, err
		}
		document := &spec3.OpenAPI{Version: "3.0.0", Info: info, Paths: &spec3.Paths{Paths: map[string]*spec3.Path{}}}
		for _, resource := range list.APIResources {
			document.Paths.Paths["/"+resource.Name] = validatesFields(schema.FromAPIVersionAndKind(version, resource.Kind))
		}
		return document, nil
	}))
}

func validatesFields(kind schema.GroupVersionKind) *spec3.Path {
	patch := &spec3.Operation{}
	patch.Parameters = []*spec3.Parameter{{ParameterProps: spec3.ParameterProps{Name: "fieldValidation", In: "query"}}}
	patch.AddExtension("x-kubernetes-group-version-kind", map[string]string{"group": kind.Group, "version": kind.Version, "kind": kind.Kind})
	return &spec3.Path{PathProps: spec3.PathProps{Patch: patch}}
}

func answering(answer func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		document, err := answer(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(document) // It fails only if the client has gone.
	}
}
