package rules

import (
	"fmt"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var kindDefinedTwice = Rule{
	ID:       ruleid.KindDefinedTwice,
	Severity: finding.Error,
	Summary:  "Two CRDs of different names define the same kind in one group",
	Explanation: "The API server stores both, and never serves the one that comes second. Flux waits for that one to be established, and fails.\n\n" +
		"Remove one of them, or give it another kind.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		firsts := map[[3]string]*fleet.Object{}
		for _, crd := range pass.OfKind(fleet.KindCRD) {
			kind := [3]string{crd.Applier.Target, fieldpath.Text(crd.Object, "spec", "group"), fieldpath.Text(crd.Object, "spec", "names", "kind")}
			switch first := firsts[kind]; {
			case crd.Rejected || kind[2] == "" || fleet.HasPlaceholder(crd.GetName()):
			case first == nil:
				firsts[kind] = crd
			case first.GetName() != crd.GetName():
				findings = append(findings, crd.Finding(
					fmt.Sprintf("the CRD %s also defines %s, so one of the two is never served", first.GetName(), kind[2]),
					"Remove one of them, or give it another kind.", "spec", "names", "kind"))
			}
		}
		return findings
	},
}
