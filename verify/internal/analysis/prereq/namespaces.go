package prereq

import (
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

func (f *finder) findNamespaces() {
	creators := map[string][]order.Event{}
	for _, item := range f.index.Items(fleet.KindNamespace) {
		creators[item.Name] = append(creators[item.Name], exists(item))
	}
	for _, applier := range f.index.Appliers {
		if release := applier.Release; release != nil && release.GetInstall().CreateNamespace && release.Spec.TargetNamespace != "" {
			creators[release.Spec.TargetNamespace] = append(creators[release.Spec.TargetNamespace], order.Applied.At(applier))
		}
	}
	for _, applier := range f.index.Appliers {
		done := map[string]bool{"": true}
		add := func(namespace string, item *contents.Item, path ...any) {
			if done[namespace] {
				return
			}
			done[namespace] = true
			if isGiven(namespace, applier) {
				return
			}
			var providers []order.Event
			for _, creator := range on(applier.Target, creators[namespace]) {
				// A release cannot create the namespace that it lives in.
				if !livesIn(creator.Applier, namespace) && (creator.Applier != applier || !storesFirstIn(applier, namespace)) {
					providers = append(providers, creator)
				}
			}
			f.add(&Need{
				Kind: Namespace, Consumer: applier, Item: item, Path: path, Blocks: order.Applied,
				Subject: "the namespace " + namespace, About: namespace, Providers: providers,
				// Bootstrap scripts often create a namespace that Flux later adopts, but hardly one that is left to a release.
				Certain: len(providers) > 0 && providers[0].Applier.Release != nil && !f.graph.Controllers.Bootstrapped,
			})
		}
		if release := applier.Release; release != nil {
			add(release.GetReleaseNamespace(), nil, "spec", "targetNamespace")
			add(release.GetStorageNamespace(), nil, "spec", "storageNamespace")
		}
		for _, item := range f.index.Of(applier) {
			if item.Object != nil && !item.Object.Rejected {
				add(item.Namespace, item, "metadata", "namespace")
			}
		}
	}
}

// isGiven reports whether a namespace exists by the time that the applier runs, whoever made it.
func isGiven(namespace string, applier *fleet.Applier) bool {
	if namespace == "default" || namespace == "flux-system" || strings.HasPrefix(namespace, "kube-") || fleet.HasPlaceholder(namespace) {
		return true
	}
	for holder := applier; holder != nil; holder = holder.Parent {
		if holder.Namespace() == namespace && holder.Home() == applier.Target {
			return true
		}
	}
	return false
}

func livesIn(applier *fleet.Applier, namespace string) bool {
	return applier.Parent != nil && applier.Namespace() == namespace && applier.Home() == applier.Target
}

// storesFirstIn reports whether Helm writes the release's record to the namespace before the chart could make that.
func storesFirstIn(applier *fleet.Applier, namespace string) bool {
	release := applier.Release
	return release != nil && release.GetStorageNamespace() == namespace &&
		(!release.GetInstall().CreateNamespace || release.Spec.TargetNamespace != namespace)
}
