package rules

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/readiness"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
)

// The models that the order and release rules share, each built once a pass.

// Prepare builds the models that read nothing which the dry run writes, so it may run beside that.
func (pass *Pass) Prepare() {
	startGraph(pass)
	referencesOf(pass).Prepare()
}

func startGraph(pass *Pass) *order.Graph {
	return oncePerPass(pass, func(pass *Pass) *order.Graph { return order.New(pass.Cluster) })
}

func contentsOf(pass *Pass) *contents.Index {
	return oncePerPass(pass, func(pass *Pass) *contents.Index { return contents.New(pass.Cluster, pass.Catalogue) })
}

func referencesOf(pass *Pass) *refs.Graph {
	return oncePerPass(pass, func(pass *Pass) *refs.Graph { return refs.New(contentsOf(pass)) })
}

func startNeeds(pass *Pass) []*prereq.Need {
	return oncePerPass(pass, func(pass *Pass) []*prereq.Need {
		given := map[schema.GroupKind]bool{}
		for _, crd := range pass.ExtraCRDs {
			given[schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}] = true
		}
		return prereq.Find(referencesOf(pass), startGraph(pass), given)
	})
}

func customResources(pass *Pass) []readiness.Resource {
	return oncePerPass(pass, func(pass *Pass) (all []readiness.Resource) {
		judge := readiness.New(contentsOf(pass))
		for _, applier := range pass.Appliers {
			all = append(all, judge.Resources(applier)...)
		}
		return all
	})
}

// eachRelease collects the findings of a rule about a release's failure policy.
func eachRelease(check func(*Pass, *fleet.Applier, failure.Policy) []finding.Finding) func(*Pass) []finding.Finding {
	return func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			if applier.Release != nil {
				findings = append(findings, check(pass, applier, policyOf(pass, applier))...)
			}
		}
		return findings
	}
}

// aboutApplier starts a finding about a field of an applier's manifest.
// A root that is not in the repo has none, so the finding goes to the first object that it applies.
func aboutApplier(applier *fleet.Applier, message, fix string, path ...any) finding.Finding {
	switch {
	case applier.Object != nil:
		return applier.Object.Finding(message, fix, path...)
	case len(applier.Objects) > 0:
		return applier.Objects[0].Finding(message, fix)
	}
	return finding.Finding{Message: message, Fix: fix, Object: applier.ID()}
}

// aboutHolder is aboutApplier for a finding that one of the applier's objects gives rise to.
func aboutHolder(applier *fleet.Applier, item *contents.Item, message, fix string, path ...any) finding.Finding {
	if applier.Object == nil && item != nil && item.Object != nil {
		return item.Object.Finding(message, fix, "kind")
	}
	return aboutApplier(applier, message, fix, path...)
}

// withCause marks a finding as one of those that may be shown together.
func withCause(cause string, found finding.Finding) finding.Finding {
	found.Cause = cause
	return found
}

// byLine joins only the findings that one line is behind, such as a patch of every release.
func byLine(found finding.Finding) finding.Finding { return withCause(found.Position.String(), found) }

func carriesLabel(applier *fleet.Applier, label string) bool {
	if label == "" || applier.Object == nil {
		return false
	}
	_, found := applier.Object.GetLabels()[label]
	return found
}

// firstFew lists the first few items and counts the rest.
func firstFew[T fmt.Stringer](items []T) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return text.FirstFew(names, 3)
}
