package rules

import (
	"fmt"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var healthChecksIgnored = Rule{
	ID:       ruleid.HealthChecksIgnored,
	Harm:     finding.ReadyLies,
	Severity: finding.Warning,
	Summary:  "healthChecks lists an object that wait: true does not cover",
	Explanation: "With `wait: true` a Kustomization checks all that it applies, and ignores `healthChecks`. " +
		"An entry for an object from elsewhere is then never checked.\n\n" +
		"Remove `wait: true` and list all that matters, or remove the entry. " +
		"Entries that the wait covers anyway, such as a Deployment of one of its releases, are passed over.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			if applier.Release != nil || !applier.Kustomization.Spec.Wait || applier.State != fleet.Resolved {
				continue
			}
			for i, key := range order.ListedChecks(applier) {
				// With a gate for the kind, gate-matches-nothing tells the same cause.
				if applier.GateFor(key.GroupKind) != nil || isCoveredByWait(pass, applier, key) {
					continue
				}
				fix, removal := ignoredCheckAdvice(pass, applier, i)
				found := byLine(aboutApplier(applier,
					fmt.Sprintf("healthChecks is ignored beside `wait: true`, so %s is never checked", &contents.Item{Key: key}), fix, "spec", "healthChecks", i))
				if removal != nil {
					found = found.MendedBy(*removal)
				}
				findings = append(findings, found)
				break
			}
		}
		return findings
	},
}

// ignoredCheckAdvice has a mend where switching the check on would be a deadlock, which leaves only taking it out.
func ignoredCheckAdvice(pass *Pass, applier *fleet.Applier, index int) (fix string, removal *finding.Mend) {
	for _, provider := range referencesOf(pass).Providers(applier.Target, order.ListedChecks(applier)[index]) {
		if startGraph(pass).Before(order.Ready.At(applier), order.Started.At(provider.Applier)) {
			at := []any{"spec", "healthChecks", index}
			return fmt.Sprintf("Take it out of healthChecks: %s applies it, and starts only after %s.", provider.Applier.ID(), applier.Name()),
				new(applier.Object.Alone(applier.Object.Remove(at...), at...))
		}
	}
	return "Remove `wait: true`, and list all that matters under healthChecks.", nil
}

func isCoveredByWait(pass *Pass, applier *fleet.Applier, key fleet.Key) bool {
	graph := startGraph(pass)
	if object := pass.Find(applier.Target, key); object != nil {
		return graph.Before(order.Running.At(object.Applier), order.Ready.At(applier))
	}
	for _, member := range graph.Family(applier) {
		if member.State != fleet.Resolved && !contents.IsCustom(key.GroupKind) {
			return true
		}
		// The entry may give a namespace to an object that has none, or the reverse.
		for _, item := range contentsOf(pass).Of(member) {
			if item.GroupKind == key.GroupKind && item.Name == key.Name {
				return true
			}
		}
	}
	return fleet.HasPlaceholder(key.Namespace + key.Name)
}
