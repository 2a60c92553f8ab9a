package prereq

import (
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
)

// findInputs covers the values and the source without which a release or a Kustomization does not start.
func (f *finder) findInputs() {
	for _, link := range f.links.Links {
		consumer := link.From.Object.Declares
		if link.Holds != catalogue.HoldsStart || link.Optional || consumer == nil || consumer.Object != link.From.Object || consumer.Parent == nil {
			continue
		}
		need := &Need{
			Kind: Values, Consumer: consumer, Path: link.Path[:len(link.Path)-1], Blocks: order.Started,
			Subject: "the " + link.To.Kind + " " + link.Name, About: link.To.String(), Providers: eventsOf(link.Providers), Certain: true,
		}
		if consumer.Release == nil {
			// A bootstrap script often applies the first Secrets by hand, and Flux takes them over.
			need.Certain = link.To.GroupKind == fleet.KindConfigMap && !f.bootstrapped && !slices.ContainsFunc(link.Providers, mayExistAlready)
		}
		if link.To.Group == fleet.SourceGroup {
			if f.links.IsRootSource(link.To) {
				continue
			}
			// What bootstraps a cluster often makes the sources of its first Kustomizations, but never a generated one.
			need.Kind, need.Certain = Source, link.To.Kind == "ExternalArtifact" || consumer.Release != nil && !f.bootstrapped
		}
		f.add(need)
	}
}

func eventsOf(providers []refs.Provider) (events []order.Event) {
	for _, provider := range providers {
		events = append(events, exists(provider.Item))
	}
	return events
}
