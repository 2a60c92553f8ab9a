package plan

import (
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// stuck holds the events that never happen, and the faults at the root of that.
type stuck struct {
	events order.Events
	causes map[*fleet.Applier]string
}

func (m *model) findStuck() stuck {
	causes := map[*fleet.Applier]string{}
	var roots []order.Event
	stop := func(event order.Event, cause string) {
		roots = append(roots, event)
		if causes[event.Applier] == "" {
			causes[event.Applier] = cause
		}
	}
	for _, cycle := range m.graph.Cycles() {
		for _, edge := range cycle {
			if edge.Via != order.ViaSelf {
				stop(edge.To, "it waits for "+m.ids[edge.From.Applier]+", in a cycle")
			}
		}
	}
	complete := !m.Standalone && !slices.ContainsFunc(m.Unresolved(), func(applier *fleet.Applier) bool { return applier.Release == nil })
	for _, applier := range m.Appliers {
		switch {
		case applier.Suspended():
			stop(order.Started.At(applier), "it is suspended")
		case applier.State == fleet.Broken:
			stop(order.Applied.At(applier), "it does not build; `fluxgate verify` says why")
		}
		for _, dependency := range m.graph.Dependencies(applier) {
			if complete && dependency.Target == nil && !dependency.MayBeUnseen {
				stop(order.Started.At(applier), "its dependency "+dependency.Namespace+"/"+dependency.Name+" is not in the repo")
			}
		}
		for _, need := range m.needs[applier] {
			if need.State == prereq.Deadlocked && need.Certain {
				stop(need.Blocks.At(applier), "it needs "+need.Subject+", which can only come after it")
			}
		}
	}
	return stuck{m.graph.After(roots...), causes}
}

func (m *model) whyStuck(s stuck, applier *fleet.Applier) string {
	if cause := s.causes[applier]; cause != "" {
		return cause
	}
	for _, stage := range []order.Stage{order.Started, order.Ready} {
		if edge, found := m.heldBy(s.events, stage.At(applier)); found {
			return "it waits for " + m.ids[edge.From.Applier]
		}
	}
	return ""
}

// heldBy returns the first edge into event from another applier's event that never happens.
func (m *model) heldBy(never order.Events, event order.Event) (order.Edge, bool) {
	for _, edge := range m.graph.Into(event) {
		if edge.From.Applier != event.Applier && never.Has(edge.From) {
			return edge, true
		}
	}
	return order.Edge{}, false
}
