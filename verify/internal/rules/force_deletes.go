package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var forceDeletes = Rule{
	ID:       ruleid.ForceDeletes,
	Harm:     finding.LosesData,
	Severity: finding.Warning,
	Summary:  "force lets a validation error uninstall a release or delete a volume",
	Explanation: "With `force`, kustomize-controller deletes and recreates an object whose dry run fails as immutable, and it counts every Invalid or Conflict error as that. " +
		"One bad field in a HelmRelease thus deletes the live object, which uninstalls the release. An edit to a volume claim deletes the claim.\n\n" +
		"Remove `spec.force`, and mark only the objects that need it, such as Jobs, with `kustomize.toolkit.fluxcd.io/force: enabled`.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			if applier.Release != nil {
				continue
			}
			var exposed []*contents.Item
			for _, item := range contentsOf(pass).Of(applier) {
				if item.GroupKind != fleet.KindHelmRelease && failure.HarmOf(item) != failure.TakesData {
					continue
				}
				if applier.Kustomization.Spec.Force {
					exposed = append(exposed, item)
				} else if item.Object.Marked("force", "enabled") {
					findings = append(findings, byLine(item.Object.Finding(forceMessage(pass, []*contents.Item{item}),
						"Remove `"+item.Object.Mark("force")+"`.", "metadata", "annotations", item.Object.Mark("force"))))
				}
			}
			if len(exposed) > 0 {
				mark, path := exposed[0].Object.Mark("force"), []any{"spec", "force"}
				if applier.IsResourceSet() {
					path = []any{"metadata", "annotations", mark}
				}
				findings = append(findings, withCause("spec.force", aboutApplier(applier, forceMessage(pass, exposed),
					"Remove `force`, and annotate only the objects that need it with `"+mark+": enabled`.", path...)))
			}
		}
		return findings
	},
}

func forceMessage(pass *Pass, exposed []*contents.Item) string {
	message := "with force, an edit that the API server refuses deletes " + firstFew(exposed)
	var inside []failure.Loss
	hasRelease := false
	for _, item := range exposed {
		if item.GroupKind == fleet.KindHelmRelease {
			hasRelease, inside = true, append(inside, failure.Delete(contentsOf(pass), item).Harmful()...)
		}
	}
	if hasRelease {
		message += "; deleting a HelmRelease uninstalls it"
	}
	if len(inside) > 0 {
		message += ", which takes " + firstFew(inside)
	}
	return message
}
