package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// isConstant reports whether the contract gives a field one value for all of the repo's objects.
func (a *Auditor) isConstant(path []string) bool {
	field, _ := a.field(path)
	return field.Constant != nil && !slices.Contains(a.Varying, fieldpath.Join(path[1:]))
}

// checkConstant reports a comparison that gives the same result for every object.
func (a *Auditor) checkConstant(c gate.Comparison, key string) *Issue {
	if !a.isConstant(c.Path) {
		return nil
	}
	field, _ := a.field(c.Path)
	issue := &Issue{Rule: ruleid.GateUnknownValue, Severity: finding.Note, certain: true, Fix: "Remove the clause, and test a field that changes.",
		Message: fmt.Sprintf("tests %s, which %s always leaves at %s", c.Path, a.operator(), gate.Literal(field.Constant))}
	if len(field.Unless) > 0 {
		issue.Message += " unless the object has " + strings.Join(field.Unless, " or ")
	}
	// In failed the clause hides a kind of failure that its author believes to be covered.
	if key == gate.KeyFailed {
		issue.Rule, issue.Severity = ruleid.GateNeverFails, finding.Warning
	}
	return issue
}

// forAnyObject returns an auditor for a gate that must serve objects with every setting.
func (a *Auditor) forAnyObject() *Auditor {
	general := *a
	general.Varying = nil
	for path, field := range a.Contract.Status {
		if len(field.Unless) > 0 {
			general.Varying = append(general.Varying, path)
		}
	}
	return &general
}
