package rules

import (
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var namespaceNotCreated = Rule{
	ID:       ruleid.NamespaceNotCreated,
	Severity: finding.Warning,
	Summary:  "Nothing in the repo creates a namespace that objects live in",
	Explanation: "Unless something outside Flux creates the namespace, a new cluster refuses these objects and all that are applied with them. " +
		"`install.createNamespace` does not help the HelmRelease object itself, nor its siblings, and acts only beside `targetNamespace`.\n\n" +
		"Add a Namespace manifest. The rule passes over `default`, `flux-system`, `kube-*` and remote clusters, and says nothing while a Kustomization's content is unknown.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		if pass.Standalone || slices.ContainsFunc(pass.Unresolved(), func(applier *fleet.Applier) bool {
			return applier.Release == nil || applier.State == fleet.Broken
		}) || slices.ContainsFunc(pass.OfKind(fleet.KindNamespace), func(namespace *fleet.Object) bool { return fleet.HasPlaceholder(namespace.GetName()) }) {
			return nil
		}
		told := map[string]bool{}
		for _, need := range startNeeds(pass) {
			if need.Kind != prereq.Namespace || need.State != prereq.Unprovided || need.Consumer.Target != "" || told[need.Subject] {
				continue
			}
			told[need.Subject] = true
			message := fmt.Sprintf("nothing applied earlier creates %s, so a new cluster refuses %s", need.Subject, needer(need))
			const fix = "Add a Namespace manifest, or ignore this rule if the namespace is made outside Flux."
			if need.Item == nil {
				findings = append(findings, aboutApplier(need.Consumer, message, fix, need.Path...).Concerning(need.About))
			} else {
				findings = append(findings, need.Item.Object.Finding(message, fix, need.Path...).Concerning(need.About))
			}
		}
		for i := range findings {
			findings[i].Cause = "made outside Flux"
		}
		return findings
	},
}
