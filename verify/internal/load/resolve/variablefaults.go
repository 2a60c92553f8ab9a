package resolve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

func (o *output) reportSubstitution(object *fleet.Object, s substitution) {
	if o.vars.assumed && len(s.faults) > 0 {
		object.Rejected, object.Uncertain = false, "the repo does not show whether its variables are substituted"
		s.faults = nil
	}
	faulted := false
	for _, fault := range s.faults {
		found := object.Finding(fault.message, fault.fix, fault.path...)
		if _, isBlock := object.Source.(*locator).locateBlock(fault.path); isBlock {
			found.Line += fault.line
		}
		found.Severity, found.Cause = fault.severity, fault.message
		faulted = faulted || fault.rule == ruleid.VariableUnset
		o.report(fault.rule, found)
	}
	if len(s.guessed) > 0 && !faulted {
		o.guessed = append(o.guessed, s.guessed...)
		o.guessedIn = append(o.guessedIn, object)
	}
}

// reportGuesses gives every object with a placeholder the same fix, so that the report shows it once.
func (c *run) reportGuesses() {
	slices.Sort(c.guessed)
	c.guessed = slices.Compact(c.guessed)
	fix := "Give " + strings.Join(c.guessed, ", ") + " with --var NAME=VALUE, or under variables in .fluxgate.yaml."
	for _, object := range c.guessedIn {
		c.cluster.AddUnchecked(unchecked.VariableNotInGit, object.ID(), "it is checked with a placeholder for a variable that is not in Git", fix)
	}
}

// reportUnsubstituted reports a variable under a Kustomization that substitutes nothing. Many programs
// expand ${...} themselves, so it counts only in an image, or if another Kustomization defines it.
func (c *run) reportUnsubstituted() {
	for _, object := range c.unsubstituted {
		// A child substitutes its own patches, and a root that is not in the repo may have variables.
		if optsOut(object.Unstructured) || object.Applier.Object == nil || object.Declares != nil && object.Declares.Release == nil {
			continue
		}
		reported := false
		visitLeaves(object.Object, nil, func(path []any, leaf any) {
			text, _ := leaf.(string)
			use := unescapedUses(text)
			if reported || use == nil || strings.Contains(text, "\n") || slices.Contains(path, any("args")) || slices.Contains(path, any("command")) {
				return
			}
			if reported = c.defined[use[0]] || slices.Contains(c.guessed, use[0]) || path[len(path)-1] == "image"; reported {
				found := object.Finding(
					fmt.Sprintf("${%s} is applied as it is written, since %s has no variables", use[0], object.Applier.ID()),
					"Give that Kustomization a postBuild: variables are not inherited. If it is meant literally, annotate the object with "+substituteSwitch+": disabled.", path...)
				found.Cause = use[0]
				c.report(ruleid.VariableNotSubstituted, found)
			}
		})
	}
}
