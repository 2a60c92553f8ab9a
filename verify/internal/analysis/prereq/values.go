package prereq

import (
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// findValues covers the Secrets and ConfigMaps without which a release does not start.
func (f *finder) findValues() {
	produced := sync.OnceValue(f.producedSecrets)
	for _, applier := range f.index.Appliers {
		if applier.Release == nil {
			continue
		}
		for index, reference := range applier.Release.Spec.ValuesFrom {
			if reference.Optional {
				continue
			}
			key := fleet.Key{GroupKind: schema.GroupKind{Kind: reference.Kind}, Namespace: applier.Namespace(), Name: reference.Name}
			var providers []order.Event
			for _, object := range f.index.Copies(key) {
				providers = append(providers, order.Exists(object))
			}
			providers = append(providers, produced()[key]...)
			f.add(&Need{
				Kind: Values, Consumer: applier, Path: []any{"spec", "valuesFrom", index}, Blocks: order.Started,
				Subject: "the " + reference.Kind + " " + reference.Name, Providers: on(applier.Home(), providers), Certain: true,
			})
		}
	}
}

func (f *finder) producedSecrets() map[fleet.Key][]order.Event {
	produced := map[fleet.Key][]order.Event{}
	for _, applier := range f.index.Appliers {
		for _, item := range f.index.Of(applier) {
			for _, name := range item.Secrets() {
				key := fleet.Key{GroupKind: fleet.KindSecret, Namespace: item.Namespace, Name: name}
				produced[key] = append(produced[key], exists(item))
			}
		}
	}
	return produced
}
