package prereq

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/readiness"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
)

const defaultClassAnnotation = "storageclass.kubernetes.io/is-default-class"

// findReferences covers StorageClasses, and whatever else an object names and cannot be healthy without.
// Only an applier that waits is held up by them; for any other the object just settles later.
func (f *finder) findReferences() {
	classes, defaultClass := f.index.Items(contents.KindStorageClass), DefaultClass(f.index)
	for _, applier := range f.index.Appliers {
		done := map[fleet.Key]bool{}
		add := func(item *contents.Item, link *refs.Link, key fleet.Key, path []any, certain bool) {
			if key.Name == "" || done[key] {
				return
			}
			providers := f.links.Providers(applier.Target, key)
			done[key] = true
			f.add(&Need{
				Kind: Reference, Consumer: applier, Item: item, Link: link, Path: path, Blocks: order.Running,
				Subject: "the " + key.Kind + " " + key.Name, About: key.String(), Providers: eventsOf(providers),
				Certain: certain && !slices.ContainsFunc(providers, mayExistAlready),
			})
		}
		addClasses := func(item *contents.Item, references []contents.Reference) {
			for _, reference := range references {
				// A custom resource may pass its wait without what it names, and a platform may bring its own default class.
				certain := item != nil && !contents.IsCustom(item.GroupKind) && reference.Name != defaultClass
				add(item, nil, fleet.Key{GroupKind: reference.Kind, Name: reference.Name}, reference.Path, certain)
			}
		}
		if applier.State == fleet.Unavailable && applier.Chart != nil && len(classes) > 0 && order.WaitsForAll(applier) {
			addClasses(nil, namedClasses(applier.Chart.Values, "spec", "values"))
		}
		for _, item := range f.index.Of(applier) {
			if item.Object != nil && len(classes) > 0 && f.waitsFor(item) {
				addClasses(item, storageClasses(item, defaultClass))
			}
		}
		for _, link := range f.links.Of(applier) {
			if held, certain := f.holdsUp(link); held && link.Guessed {
				add(nil, link, link.To, link.Path, false)
			} else if held {
				add(link.From, link, link.To, link.Path, certain && !f.bootstrapped)
			}
		}
	}
}

// mayExistAlready recognises what is only inferred, and what Flux is told to take over from whoever made it first.
func mayExistAlready(provider refs.Provider) bool {
	return provider.Object == nil || provider.Object.IsShared()
}

func (f *finder) waitsFor(item *contents.Item) bool {
	return order.WaitsForAll(item.Applier) || f.graph.Awaits(item.Applier, item.Key)
}

// holdsUp reports whether the wait of a link's applier lasts until what it names exists, and whether that is beyond doubt.
func (f *finder) holdsUp(link *refs.Link) (held, certain bool) {
	switch {
	case link.Optional || link.Holds != catalogue.HoldsReady && link.Holds != catalogue.HoldsGate:
		return false, false
	case link.Guessed:
		return order.WaitsForAll(link.Applier), false
	case !f.waitsFor(link.From):
		return false, false
	}
	item, gate := link.From, link.Applier.GateFor(link.From.GroupKind)
	if link.Holds == catalogue.HoldsGate {
		held = gate != nil && !readiness.IsExemption(gate) && f.graph.Awaits(link.Applier, item.Key)
		// Any gate on a route waits for its Gateway, since nothing else writes its status.
		return held, link.To.Kind == "Gateway" || link.To.Group == item.Group
	}
	if _, isWorkload := item.PodSpec(); !isWorkload {
		return true, false
	}
	spec := item.Object.Object["spec"]
	idle := item.Kind == "CronJob" || contents.Scalar(fieldpath.Get(spec, "replicas")) == "0" || fieldpath.Get(spec, "suspend") == true
	if release := link.Applier.Release; release != nil && item.Kind == "Job" && !item.IsHook() {
		idle = idle || release.GetInstall().DisableWaitForJobs
	}
	// Helm passes over a paused Deployment.
	idle = idle || link.Applier.Release != nil && fieldpath.Get(spec, "paused") == true
	// A DaemonSet may have no node to run on.
	return !idle && gate == nil, item.Kind != "DaemonSet"
}

func storageClasses(item *contents.Item, defaultClass string) []contents.Reference {
	var claims []fieldpath.Field
	switch {
	case item.GroupKind == fleet.KindPVC:
		claims = fieldpath.Select(item.Object.Object, "spec")
	case item.GroupKind == contents.KindStatefulSet:
		claims = fieldpath.Select(item.Object.Object, "spec.volumeClaimTemplates[].spec")
	case item.Entry == nil && contents.IsCustom(item.GroupKind):
		return namedClasses(item.Object.Object["spec"], "spec")
	}
	var references []contents.Reference
	for _, claim := range claims {
		spec, _ := claim.Value.(map[string]any)
		name := defaultClass
		if spec["storageClassName"] != nil {
			name, _ = spec["storageClassName"].(string)
		}
		if spec["volumeName"] == nil {
			references = append(references, contents.Reference{Kind: contents.KindStorageClass, Name: name, Path: append(claim.Path, "storageClassName")})
		}
	}
	return references
}

// namedClasses reads values and specs of unknown shape by the two key names that all of them use.
func namedClasses(root any, prefix ...any) []contents.Reference {
	var references []contents.Reference
	for _, field := range fieldpath.Search(root, func(key string) bool { return strings.TrimSuffix(key, "Name") == "storageClass" }) {
		references = append(references, contents.Reference{Kind: contents.KindStorageClass, Name: field.Text(), Path: slices.Concat(prefix, field.Path)})
	}
	return references
}
