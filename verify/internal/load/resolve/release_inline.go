package resolve

import (
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// inlineRepository returns the OCIRepository that a release describes under spec.chart, or nil.
// Flux's Go types for that form need a newer Go, so it is read from the manifest.
func inlineRepository(release *fleet.Object) *fleet.Object {
	if fieldpath.Text(release.Object, "spec", "chart", "kind") != sourcev1.OCIRepositoryKind {
		return nil
	}
	content := map[string]any{"spec": fieldpath.Get(release.Object, "spec", "chart", "spec")}
	return &fleet.Object{Unstructured: &unstructured.Unstructured{Object: content}, Digest: release.Digest}
}
