package plan

import (
	"slices"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// attemptTime is the longest that a first attempt may take and still succeed.
func attemptTime(applier *fleet.Applier) time.Duration {
	return order.Timeout(applier, "install") + order.HookTime(applier, "install")
}

func (m *model) longestChain(never order.Events) Chain {
	weigh := func(edge order.Edge) int64 {
		if applier := edge.To.Applier; edge.Via == order.ViaSelf && edge.From.Stage == order.Applied && m.waitsOnItsOwn(applier) {
			return int64(attemptTime(applier).Seconds())
		}
		return 0
	}
	paths := m.graph.Longest(weigh)
	chain := Chain{Steps: []string{}}
	var last order.Event
	for _, applier := range m.Appliers {
		if ready := order.Ready.At(applier); !never.Has(ready) && paths.Weight(ready) > int64(chain.Seconds) {
			last, chain.Seconds = ready, int(paths.Weight(ready))
		}
	}
	if chain.Seconds == 0 {
		return chain
	}
	for _, edge := range slices.Backward(paths.Back(last)) {
		if weigh(edge) > 0 {
			chain.Steps = append(chain.Steps, m.ids[edge.To.Applier])
		}
	}
	return chain
}

// waitsOnItsOwn is false for a Kustomization with nothing slow but its children: it is done when they are.
func (m *model) waitsOnItsOwn(applier *fleet.Applier) bool {
	return applier.Release != nil || applier.State != fleet.Resolved ||
		slices.ContainsFunc(order.Checks(applier), func(key fleet.Key) bool {
			return key.GroupKind != fleet.KindHelmRelease && key.GroupKind != fleet.KindKustomization
		}) ||
		order.WaitsForAll(applier) && slices.ContainsFunc(m.Of(applier), func(item *contents.Item) bool {
			return item.Group == "apps" || item.Kind == "Job" || item.GroupKind == fleet.KindPVC ||
				contents.IsCustom(item.GroupKind) && (item.Entry == nil || item.Entry.Contract.Role != catalogue.Configuration)
		})
}
