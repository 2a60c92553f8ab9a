package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Failing is Of, with what follows if the named step never turns healthy.
// The name may be preceded by its namespace, its kind, or both.
func Failing(cluster *fleet.Cluster, known *catalogue.Catalogue, name string) (*Plan, error) {
	m := newModel(cluster, known)
	failing, err := m.named(name)
	if err != nil {
		return nil, err
	}
	plan := m.plan()
	plan.Failure = m.failure(failing)
	return m.mask(plan), nil
}

func (m *model) named(name string) (*fleet.Applier, error) {
	var matches []*fleet.Applier
	var names, ids []string
	for _, applier := range m.Appliers {
		if strings.EqualFold(m.ids[applier], name) {
			return applier, nil
		}
		names = append(names, m.masker.Text(applier.Name()))
		if slices.ContainsFunc([]string{"", applier.Namespace() + "/", applier.Kind() + "/"}, func(prefix string) bool {
			return strings.EqualFold(prefix+applier.Name(), name)
		}) {
			matches, ids = append(matches, applier), append(ids, m.ids[applier])
		}
	}
	switch nearest := text.Nearest(name[strings.LastIndex(name, "/")+1:], names); {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return nil, fmt.Errorf("%q names more than one step; give one of %q", name, ids)
	case nearest != "":
		return nil, fmt.Errorf("cluster %s has no Kustomization or release %q; did you mean %q?", m.Name, name, nearest)
	}
	return nil, fmt.Errorf("cluster %s has no Kustomization or release %q; run without --fail to list them", m.Name, name)
}

func (m *model) failure(failing *fleet.Applier) *Failure {
	roots := []order.Event{order.Running.At(failing)}
	if order.Waits(failing) {
		roots = append(roots, order.Ready.At(failing))
	}
	never := m.graph.After(roots...)
	// A parent that does not wait turns Ready too, and its dependants start.
	var careless []order.Event
	for applier := failing; applier != nil; applier = applier.Parent {
		if !never.Has(order.Ready.At(applier)) {
			careless = append(careless, order.Ready.At(applier))
		}
	}
	later := m.graph.After(careless...)
	result := &Failure{Outcome: m.outcome(failing, nil), Blocked: []Wait{}, TimedOut: []Outcome{}, Unaware: []string{}, Racing: []Wait{}}
	for _, applier := range m.Appliers {
		start := order.Started.At(applier)
		if needed := m.racedFor(applier, failing); len(needed) > 0 && !never.Has(start) {
			result.Racing = append(result.Racing, Wait{ID: m.ids[applier], Why: needed})
		}
		switch {
		case applier == failing:
		case never.Has(start):
			edge, _ := m.heldBy(never, start)
			result.Blocked = append(result.Blocked, Wait{ID: m.ids[applier], Via: viaOf(edge), Why: []string{m.ids[edge.From.Applier]}})
		case never.Has(order.Ready.At(applier)):
			edge, _ := m.heldBy(never, order.Ready.At(applier))
			result.TimedOut = append(result.TimedOut, m.outcome(applier, edge.From.Applier))
		case later.Has(start):
			result.Unaware = append(result.Unaware, m.ids[applier])
		}
	}
	return result
}

// racedFor lists what an applier needs of another, or of its descendants, and does not wait for.
func (m *model) racedFor(applier, provider *fleet.Applier) (subjects []string) {
	for _, need := range m.needs[applier] {
		if need.State == prereq.Unordered && order.Within(need.Provider(), provider) && !order.Within(applier, provider) {
			subjects = append(subjects, m.masker.Text(need.Subject))
		}
	}
	return subjects
}
