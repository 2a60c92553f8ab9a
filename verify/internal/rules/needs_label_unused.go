package rules

import (
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var needsLabelUnused = Rule{
	ID:       ruleid.NeedsLabelUnused,
	Harm:     finding.Untidy,
	Severity: finding.Note,
	Summary:  "A needs label makes a release wait for something that it does not use",
	Explanation: "An unready dependency blocks a release's upgrades and retries as well as its install, so a needless one widens an outage. " +
		"Nothing that this release renders uses a CRD, webhook, class, issuer or Secret of the dependency.\n\n" +
		"Remove the label, unless the release uses the dependency at run time in a way that manifests do not show.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		graph := startGraph(pass)
		needs := map[*fleet.Applier][]*prereq.Need{}
		for _, need := range startNeeds(pass) {
			needs[need.Consumer] = append(needs[need.Consumer], need)
		}
		for _, applier := range pass.Appliers {
			for _, name := range needsLabelsOf(applier) {
				provider := labelledDependency(pass, applier, name)
				if provider != nil && !slices.ContainsFunc(graph.Family(applier), func(member *fleet.Applier) bool {
					return isNotAtHand(member) || needsAnyOf(needs[member], provider)
				}) {
					findings = append(findings, aboutApplier(applier, "it waits for "+provider.ID()+", but nothing that it renders needs that",
						"Remove the label "+needsLabelStart+name+".", "metadata", "labels", needsLabelStart+name))
				}
			}
		}
		return findings
	},
}

// labelledDependency returns the dependency that a needs label stands for. It is nil if there is
// none, or if neither manifests nor contracts say all that the dependency provides.
func labelledDependency(pass *Pass, applier *fleet.Applier, name string) *fleet.Applier {
	graph := startGraph(pass)
	for _, dependency := range graph.Dependencies(applier) {
		switch target := dependency.Target; {
		case target == nil:
		case pass.Catalogue != nil && target.Chart != nil && slices.ContainsFunc(pass.Catalogue.Entries, func(entry *catalogue.Entry) bool {
			return entry.Contract.Needs == name && slices.Contains(entry.Contract.Charts, target.Chart.Name)
		}):
			return target
		case target.Name() == name && !slices.ContainsFunc(graph.Family(target), isNotAtHand):
			return target
		}
	}
	return nil
}

func isNotAtHand(applier *fleet.Applier) bool { return applier.State != fleet.Resolved }

func needsAnyOf(needs []*prereq.Need, provider *fleet.Applier) bool {
	return slices.ContainsFunc(needs, func(need *prereq.Need) bool {
		return slices.ContainsFunc(need.Providers, func(event order.Event) bool { return order.Within(event.Applier, provider) })
	})
}
