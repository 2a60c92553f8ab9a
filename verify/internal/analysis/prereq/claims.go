package prereq

import (
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
)

// DefaultClass returns the name of the default StorageClass, if the repo holds that.
func DefaultClass(index *contents.Index) (name string) {
	for _, class := range index.Items(contents.KindStorageClass) {
		if class.Object != nil && class.Object.GetAnnotations()[defaultClassAnnotation] == "true" {
			name = class.Name
		}
	}
	return name
}

// UnboundClaims returns the claims that are waited for, that bind only once a pod uses them, and that no pod uses during that wait.
func UnboundClaims(graph *order.Graph, links *refs.Graph) (unbound []*contents.Item) {
	index, defaultClass := links.Index, DefaultClass(links.Index)
	for _, claim := range index.Items(fleet.KindPVC) {
		applier := claim.Applier
		waited := order.WaitsForAll(applier) || graph.Awaits(applier, claim.Key)
		if claim.Object == nil || claim.IsHook() || !waited || applier.GateFor(fleet.KindPVC) != nil {
			continue
		}
		late := slices.ContainsFunc(storageClasses(claim, defaultClass), func(reference contents.Reference) bool {
			class := index.Find(applier.Target, fleet.Key{GroupKind: reference.Kind, Name: reference.Name})
			return class != nil && fieldpath.Text(class.Object, "volumeBindingMode") == "WaitForFirstConsumer"
		})
		if !late || links.Doubt(applier.Target, claim.Key) != refs.NoDoubt {
			continue
		}
		if !slices.ContainsFunc(links.Users(claim), func(user *refs.Link) bool {
			return user.From.Kind != "CronJob" && !graph.Before(order.Ready.At(applier), order.Started.At(user.Applier))
		}) {
			unbound = append(unbound, claim)
		}
	}
	return unbound
}
