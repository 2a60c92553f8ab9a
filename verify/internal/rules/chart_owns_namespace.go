package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var chartOwnsNamespace = Rule{
	ID:       ruleid.ChartOwnsNamespace,
	Harm:     finding.LosesData,
	Severity: finding.Warning,
	Summary:  "A chart renders the namespace that its release is installed in",
	Explanation: "Hooks and Helm's own records need the namespace before the chart's objects are applied, so it has to exist already and then has two makers. " +
		"With `createNamespace` and client-side apply the first install fails because the namespace exists. " +
		"Once Helm owns it, an uninstall deletes it with everything inside, whoever put it there.\n\n" +
		"Switch the chart's Namespace off, and declare it as a manifest with its Pod Security labels.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, namespace := range pass.OfKind(fleet.KindNamespace) {
			release := namespace.Applier.Release
			if release == nil || namespace.GetName() != release.GetReleaseNamespace() {
				continue
			}
			message := "the chart renders its own release namespace " + namespace.GetName()
			if release.GetInstall().CreateNamespace && release.Spec.TargetNamespace != "" {
				message += ", which createNamespace makes too, so the two collide on the first install"
			} else {
				message += ", which has to exist before the install and which the release then owns"
			}
			findings = append(findings, byLine(
				namespace.Finding(message, "Remove it from the chart, and declare the Namespace as a manifest beside "+namespace.Applier.ID()+".", "kind")))
		}
		return findings
	},
}
