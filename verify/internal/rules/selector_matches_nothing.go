package rules

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var selectorMatchesNothing = Rule{
	ID:       ruleid.SelectorMatchesNothing,
	Severity: finding.Warning,
	Harm:     finding.ReadyLies,
	Summary:  "The selector of a Service, a monitor or a disruption budget selects nothing",
	Explanation: "A Service with no endpoints is Ready, and a monitor with no targets raises no alarm. A ServiceMonitor selects by the labels of the Service, and not by its selector.\n\n" +
		"It is a warning where a label is one slip away, or where the selector is applied together with workloads and everything in its namespace is known. " +
		"Nothing is said where an operator or a chart that is not pulled may run the pods, or where a controller may add the label that is lacking.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		runsPods := appliersWithPods(pass)
		for _, selection := range selections(pass) {
			item, written := selection.From, labels.Set(selection.Labels).String()
			if len(selection.Selected) > 0 || !isSettled(item) || isUnknown(written) || selection.Meant == "" && !selection.Complete {
				continue
			}
			message := fmt.Sprintf("the selector %s of this %s matches no %s in the repo", written, item.Kind, selection.Kind)
			fix, key := fmt.Sprintf("Give the labels that the %s has, or remove the %s.", selection.Kind, item.Kind), slices.Sorted(maps.Keys(selection.Labels))[0]
			if selection.Meant != "" {
				key, fix = selection.Key, fmt.Sprintf("Write %s instead of %s.", selection.Meant, selection.Written)
			}
			path := append(slices.Clone(selection.Path), key)
			found, own := aboutWritten(item.Object, selection.Labels[key], message, fix, path...)
			found = respelt(found, item.Object, selection.Written, selection.Meant, path...)
			found.About = fieldpath.String(selection.Path)
			if selection.Meant == "" && (selection.Narrowed && selection.Kind == "Pod" || !runsPods[item.Applier]) {
				found.Severity, found.Cause = finding.Note, item.Kind
			}
			if own {
				findings = append(findings, found)
			}
		}
		return findings
	},
}

// appliersWithPods holds the appliers that apply a workload, and the parents of releases that do.
func appliersWithPods(pass *Pass) map[*fleet.Applier]bool {
	appliers := map[*fleet.Applier]bool{}
	for _, object := range pass.Objects {
		if applier := object.Applier; contents.PodSpecPath(object.Key().GroupKind) != nil {
			appliers[applier] = true
			appliers[applier.Parent] = appliers[applier.Parent] || applier.Release != nil
		}
	}
	return appliers
}
