package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var readyExprFalse = Rule{
	ID:       ruleid.ReadyExprFalse,
	Severity: finding.Error,
	Summary:  "A readyExpr is false for the two objects as they are in Git",
	Explanation: "Part of the expression reads only names, labels, annotations or fields of the spec, and does not hold for what the repo has. " +
		"No status can make up for it, so the dependant stays at DependencyNotReady until Git changes.\n\n" +
		"Change both objects in one commit, or correct the expression. " +
		"A label or annotation that is absent gives a warning, since something in the cluster may add it.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			for _, dependency := range startGraph(pass).Dependencies(applier) {
				if dependency.ReadyExpr == "" || applier.Object == nil || dependency.Target == nil || dependency.Target.Object == nil {
					continue
				}
				if found, isFalse := falseInGit(pass, applier, dependency); isFalse {
					findings = append(findings, found)
				}
			}
		}
		return findings
	},
}

func falseInGit(pass *Pass, applier *fleet.Applier, dependency order.Dependency) (found finding.Finding, isFalse bool) {
	self, dep := applier.Object, dependency.Target.Object
	expression, fault := auditsOf(pass).CompileReady(dependency.ReadyExpr)
	if fault != nil || self.Uncertain+dep.Uncertain != "" || fleet.HasPlaceholder(dependency.ReadyExpr) ||
		audit.ReadyFields(expression, audit.SchemaOf(auditsOf(pass).FluxCRD(applier.Kind()), self.GroupVersionKind().Version)) != nil {
		return found, false
	}
	variables := map[string]any{"self": self.Object, "dep": dep.Object}
	for _, part := range expression.Conjuncts() {
		decided, absent := isDecidedByGit(part, variables)
		if !decided {
			continue
		}
		if holds, err := part.Holds(variables); holds || errors.Is(err, gate.ErrTooCostly) {
			continue
		}
		found = aboutApplier(applier,
			fmt.Sprintf("its readyExpr is never true of %s as the two are in Git, so it stays at DependencyNotReady", dependency.Target.ID()),
			"Make the two objects agree, or correct the expression.", "spec", "dependsOn", dependency.Index, gate.KeyReadyExpr)
		if found.Detail = "does not hold: " + strings.TrimSpace(part.Text); absent {
			found.Severity = finding.Warning
		}
		return found, true
	}
	return found, false
}

// isDecidedByGit reports whether the cluster holds all that the expression reads as Git does, and whether any of it is absent.
func isDecidedByGit(part *gate.Expression, variables map[string]any) (decided, absent bool) {
	reads := part.Usage().Reads
	for _, read := range reads {
		path := read.Path
		value, found, _ := unstructured.NestedFieldNoCopy(variables, path...)
		_, isMapping := value.(map[string]any)
		_, isList := value.([]any)
		switch {
		case len(path) < 3, isMapping, isList, fleet.HasPlaceholder(fmt.Sprint(value)):
			// Flux adds labels, and the API server defaults, to anything that has parts.
			return false, false
		case path[1] == "spec" && found:
		case path[1] == "metadata" && slices.Contains([]string{"name", "namespace"}, path[2]):
		case path[1] == "metadata" && len(path) == 4 && slices.Contains([]string{"labels", "annotations"}, path[2]) &&
			!strings.Contains(path[3], "fluxcd."):
			absent = absent || !found
		default:
			return false, false
		}
	}
	return len(reads) > 0, absent
}
