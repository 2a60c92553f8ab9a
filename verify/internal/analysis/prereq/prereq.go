// Package prereq works out what each applier needs from the others on a cold start,
// and whether the start order gives it that in time.
package prereq

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
)

// Kind is what is needed. Where one provider is late for several kinds, the lowest is the one to tell.
type Kind int

// The kinds of need.
const (
	CRD Kind = iota
	Capability
	Webhook
	Namespace
	Reference
	Values
	// Source is listed only where it can never come: otherwise Flux just waits for it.
	Source
)

// State says whether the start order meets a need.
type State int

const (
	// Met means that a provider certainly comes first, or that the order does not matter.
	Met State = iota
	// Unordered means that the consumer may start before any provider is done.
	Unordered
	// Deadlocked means that every provider waits for the consumer.
	Deadlocked
	// Unprovided means that nothing in the repo is known to provide it.
	Unprovided
)

// Need is one thing that an applier needs. An applier has one Need for each distinct thing.
type Need struct {
	Kind     Kind
	Consumer *fleet.Applier
	// Item is the first of its objects to need it, and is nil when the applier itself does.
	Item *contents.Item
	// Path leads to the field that needs it, in Item or else in the consumer's own manifest.
	Path []any
	// Subject completes "it needs ...".
	Subject string
	// About identifies the thing needed, whatever the wording. See finding.Finding.
	About string
	// Link is the reference behind a need of that kind. It is nil for a StorageClass that no contract names.
	Link *refs.Link
	// Providers are the events after any one of which it is there.
	Providers []order.Event
	// Label is the name under components/needs that a contract gives for the provider.
	Label string
	State State
	// Certain means that both sides were seen in manifests, and that nothing unseen could meet the need.
	Certain bool
	// Blocks is the consumer's stage that cannot be reached without it.
	Blocks order.Stage
}

// Provider is the applier to name in a finding.
func (n *Need) Provider() *fleet.Applier { return n.Providers[0].Applier }

type finder struct {
	index *contents.Index
	graph *order.Graph
	links *refs.Graph
	// bootstrapped means that another tool installs charts before Flux runs.
	bootstrapped bool
	needs        []*Need
	// preinstalled holds the kinds that may exist before Flux starts.
	preinstalled map[schema.GroupKind]bool
}

// Find returns the needs of every applier, met or not, grouped by kind.
// The kinds in preinstalled may exist before Flux starts, so no deadlock over them is certain.
func Find(links *refs.Graph, graph *order.Graph, preinstalled map[schema.GroupKind]bool) []*Need {
	f := &finder{index: links.Index, graph: graph, links: links, bootstrapped: graph.Controllers.Bootstrapped, preinstalled: preinstalled}
	f.findDefinitions()
	f.findWebhooks()
	f.findNamespaces()
	f.findReferences()
	f.findInputs()
	f.judge()
	return slices.DeleteFunc(f.needs, func(need *Need) bool { return need.Kind == Source && need.State != Deadlocked })
}

func (f *finder) add(need *Need) {
	if need.Item != nil && (need.Item.Object == nil || need.Item.Object.Uncertain != "") {
		need.Certain = false
	}
	f.needs = append(f.needs, need)
}

// on keeps the events of the appliers that write to target.
func on(target string, events []order.Event) []order.Event {
	elsewhere := func(event order.Event) bool { return event.Applier.Target != target }
	if !slices.ContainsFunc(events, elsewhere) {
		return events
	}
	return slices.DeleteFunc(slices.Clone(events), elsewhere)
}

func exists(item *contents.Item) order.Event {
	if item.Object == nil {
		return order.Applied.At(item.Applier)
	}
	return order.Exists(item.Object)
}

func (f *finder) judge() {
	var opaque, opaqueCRDs []order.Event
	for _, applier := range f.index.Unresolved() {
		opaque = append(opaque, order.Started.At(applier))
		for holder := applier; holder.Parent != nil && !f.index.HasContract(applier); holder = holder.Parent {
			if seemsToHoldCRDs(holder) {
				opaqueCRDs = append(opaqueCRDs, order.Started.At(holder))
			}
		}
	}
	afterOpaque, afterCRDs := f.graph.After(opaque...), f.graph.After(opaqueCRDs...)
	var open []*Need
	for _, need := range f.needs {
		start := order.Started.At(need.Consumer)
		switch {
		case len(need.Providers) == 0:
			need.State = Unprovided
		case f.isMet(need), need.Kind <= Capability && afterCRDs.Has(start):
			need.State = Met
		default:
			need.State = Unordered
			// What is not at hand may be a second provider.
			need.Certain = need.Certain && !afterOpaque.Has(start)
			if need.Kind != Webhook && need.Kind != Capability {
				open = append(open, need)
			}
		}
	}
	sure := f.deadlocked(slices.DeleteFunc(slices.Clone(open), func(need *Need) bool { return !need.Certain }))
	for need := range f.deadlocked(open) {
		need.State, need.Certain = Deadlocked, sure[need]
	}
}

// seemsToHoldCRDs goes by the custom of naming a layer or chart of CRDs so.
func seemsToHoldCRDs(applier *fleet.Applier) bool {
	names := applier.Name()
	if applier.Chart != nil {
		names += " " + applier.Chart.Name
	} else if applier.Kustomization != nil {
		names += " " + applier.Kustomization.Spec.Path
	}
	return strings.Contains(strings.ToLower(names), "crd")
}

func (f *finder) isMet(need *Need) bool {
	return slices.ContainsFunc(need.Providers, func(provider order.Event) bool {
		switch {
		case provider.Applier == need.Consumer && need.Kind != CRD && need.Kind != Values:
			return true
		case need.Kind >= Values && provider.Applier == need.Consumer.Parent && provider.Stage <= order.Applied:
			// The commonest case needs no search.
			return true
		case f.graph.Before(provider, order.Started.At(need.Consumer)):
			return true
		case need.Item != nil && order.InEarlierStep(provider.Applier, need.Item.Object):
			return true
		case need.Kind == CRD && need.Item != nil && order.AwaitsCRDs(need.Consumer, need.Item.Group):
			return true
		case need.Kind == Webhook:
			// A webhook that is registered only afterwards refuses nothing.
			return f.graph.Before(order.Applied.At(need.Consumer), order.Started.At(provider.Applier))
		case need.Kind == Reference:
			// The consumer's wait lasts while its own children provide it.
			return order.Within(provider.Applier, need.Consumer)
		}
		return false
	})
}

// deadlocked finds the needs that can never be met, alone or because they wait for each other.
func (f *finder) deadlocked(needs []*Need) map[*Need]bool {
	stuck := map[*Need]bool{}
	var single []*Need
	var edges []order.Edge
	for _, need := range needs {
		blocked := need.Blocks.At(need.Consumer)
		if len(need.Providers) == 1 {
			single = append(single, need)
			edges = append(edges, order.Edge{From: need.Providers[0], To: blocked})
		} else if !slices.ContainsFunc(need.Providers, func(provider order.Event) bool { return !f.graph.Before(blocked, provider) }) {
			stuck[need] = true
		}
	}
	for i, circular := range f.graph.Circular(edges) {
		if circular {
			stuck[single[i]] = true
		}
	}
	return stuck
}
