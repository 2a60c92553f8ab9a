package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/readiness"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
)

// model is a cluster with all that a plan is read from.
type model struct {
	*contents.Index
	graph  *order.Graph
	judge  *readiness.Classifier
	needs  map[*fleet.Applier][]*prereq.Need
	ids    map[*fleet.Applier]string
	masker *redact.Masker
}

func newModel(cluster *fleet.Cluster, known *catalogue.Catalogue) *model {
	index := contents.New(cluster, known)
	m := &model{
		Index: index, graph: order.New(cluster), judge: readiness.New(index), masker: redact.NewMasker(cluster.SecretValues),
		needs: map[*fleet.Applier][]*prereq.Need{}, ids: map[*fleet.Applier]string{},
	}
	for _, need := range prereq.Find(refs.New(index), m.graph, nil) {
		m.needs[need.Consumer] = append(m.needs[need.Consumer], need)
	}
	// Remote clusters may repeat a name.
	seen := map[string]int{}
	for _, applier := range cluster.Appliers {
		id := m.masker.Text(applier.ID())
		if seen[id]++; seen[id] > 1 {
			id = fmt.Sprintf("%s#%d", id, seen[id])
		}
		m.ids[applier] = id
	}
	return m
}

// Of returns the cold start of a cluster.
func Of(cluster *fleet.Cluster, known *catalogue.Catalogue) *Plan {
	m := newModel(cluster, known)
	return m.mask(m.plan())
}

func (m *model) plan() *Plan {
	waves := m.graph.Longest(func(edge order.Edge) int64 {
		if edge.To.Stage == order.Started {
			return 1
		}
		return 0
	})
	stuck := m.findStuck()
	plan := &Plan{Version: Version, Cluster: m.Name, Steps: []Step{}, LongestChain: m.longestChain(stuck.events)}
	for _, applier := range m.Appliers {
		step := m.step(applier)
		if step.Stuck = m.whyStuck(stuck, applier); !stuck.events.Has(order.Started.At(applier)) {
			step.Wave = int(waves.Weight(order.Started.At(applier))) + 1
		}
		plan.Steps = append(plan.Steps, step)
	}
	slices.SortFunc(plan.Steps, func(a, b Step) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Wave, math.MaxInt), cmp.Or(b.Wave, math.MaxInt)), cmp.Compare(a.ID, b.ID))
	})
	return plan
}

func (m *model) step(applier *fleet.Applier) Step {
	step := Step{
		ID: m.ids[applier], Kind: applier.Kind(), Namespace: applier.Namespace(), Name: applier.Name(),
		Position:       finding.Position{File: m.Cluster.Entry},
		StartsAfter:    m.waits(order.Started.At(applier)),
		ReadyAfter:     m.waits(order.Ready.At(applier)),
		Races:          m.races(applier),
		TimeoutSeconds: int(attemptTime(applier).Seconds()),
	}
	if applier.Object != nil {
		step.Position = applier.Object.Source.Locate("metadata", "name")
	}
	m.readSignal(applier, &step)
	return step
}

func viaOf(edge order.Edge) Via {
	switch edge.Via {
	case order.ViaParent:
		return ViaParent
	case order.ViaDependsOn:
		return ViaDependsOn
	case order.ViaWait:
		return ViaWait
	default:
		return ViaHealthChecks
	}
}

func (m *model) waits(event order.Event) []Wait {
	waits := []Wait{}
	seen := map[*fleet.Applier]bool{event.Applier: true}
	for _, edge := range m.graph.Into(event) {
		if other := edge.From.Applier; !seen[other] {
			seen[other] = true
			wait := Wait{ID: m.ids[other], Via: viaOf(edge)}
			if edge.Via == order.ViaDependsOn {
				wait.Why = m.reasons(event.Applier, other)
			}
			waits = append(waits, wait)
		}
	}
	return waits
}

// reasons lists what the dependant's family needs from the dependency's, an operator's CRD and webhook counted once.
func (m *model) reasons(dependant, dependency *fleet.Applier) (subjects []string) {
	seen := map[string]bool{}
	for _, member := range m.graph.Family(dependant) {
		hasCRD := false
		for _, need := range m.needs[member] {
			if !slices.ContainsFunc(need.Providers, func(event order.Event) bool { return order.Within(event.Applier, dependency) }) {
				continue
			}
			if hasCRD = hasCRD || need.Kind == prereq.CRD; !seen[need.Subject] && (need.Kind != prereq.Webhook || !hasCRD) {
				seen[need.Subject], subjects = true, append(subjects, need.Subject)
			}
		}
	}
	return subjects
}

func (m *model) races(applier *fleet.Applier) []Wait {
	races := []Wait{}
	for _, need := range m.needs[applier] {
		if need.State != prereq.Unordered && need.State != prereq.Deadlocked || need.Provider() == applier {
			continue
		}
		id := m.ids[need.Provider()]
		i := slices.IndexFunc(races, func(race Wait) bool { return race.ID == id })
		if i < 0 {
			i, races = len(races), append(races, Wait{ID: id})
		}
		races[i].Why = append(races[i].Why, need.Subject)
	}
	return races
}

func (m *model) readSignal(applier *fleet.Applier, step *Step) {
	step.Gated, step.Exempt, step.Ungated = []string{}, []string{}, []string{}
	for _, resource := range m.judge.Resources(applier) {
		// A gate that never runs backs nothing.
		idle := resource.Coverage == readiness.Gated && !m.graph.Awaits(applier, resource.Key) && applier.GateFor(resource.GroupKind) != nil
		switch {
		case idle, resource.Coverage == readiness.Ungated, resource.Coverage == readiness.Undescribed:
			step.Ungated = append(step.Ungated, resource.Kind)
		case resource.Coverage == readiness.Gated:
			step.Gated = append(step.Gated, resource.Kind)
		case resource.Coverage == readiness.Exempt:
			step.Exempt = append(step.Exempt, resource.Kind)
		}
	}
	if applier.State != fleet.Resolved && m.graph.PollsAll(applier) {
		for _, gate := range applier.Gates() {
			if kind := cmp.Or(gate.Kind, fleet.GateKind(gate).Group); readiness.IsExemption(&gate) {
				step.Exempt = append(step.Exempt, kind)
			} else {
				step.Gated = append(step.Gated, kind)
			}
		}
	}
	for _, kinds := range []*[]string{&step.Gated, &step.Exempt, &step.Ungated} {
		slices.Sort(*kinds)
		*kinds = slices.Compact(*kinds)
	}
	switch {
	case !order.Waits(applier):
		step.Signal = SignalApplied
	case len(step.Ungated) > 0:
		step.Signal = SignalUngated
	case len(step.Gated) > 0:
		step.Signal = SignalGated
	case applier.State != fleet.Resolved:
		step.Signal = SignalUnknown
	default:
		step.Signal = SignalBuiltIn
	}
}
