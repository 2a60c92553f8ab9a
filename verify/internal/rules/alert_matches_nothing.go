package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var alertMatchesNothing = Rule{
	ID:       ruleid.AlertMatchesNothing,
	Severity: finding.Warning,
	Harm:     finding.ReadyLies,
	Summary:  "An Alert watches for releases or Kustomizations where there are none",
	Explanation: "An event source with the name `*` and no `namespace` covers only the Alert's own namespace, so failures elsewhere are never told. " +
		"List the source once for each namespace, or put the Alert in each.\n\n" +
		"The rule is silent where an Alert of the same name covers that kind in another namespace, as when one component serves them all. " +
		"A source with a wrong name is reported as `reference-missing`.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		alerts := pass.OfKind(schema.GroupKind{Group: "notification.toolkit.fluxcd.io", Kind: "Alert"})
		if len(alerts) == 0 {
			return nil
		}
		for _, kind := range []schema.GroupKind{fleet.KindHelmRelease, fleet.KindKustomization} {
			findings = append(findings, idleEventSources(pass, alerts, kind)...)
		}
		return findings
	},
}

func idleEventSources(pass *Pass, alerts []*fleet.Object, kind schema.GroupKind) (findings []finding.Finding) {
	watchable := map[string][]labels.Set{}
	for _, applier := range pass.Appliers {
		if applier.Kind() == kind.Kind {
			var own labels.Set
			if applier.Object != nil {
				own = applier.Object.GetLabels()
			}
			watchable[applier.Namespace()] = append(watchable[applier.Namespace()], own)
		}
	}
	effective, namespaces := map[string]bool{}, text.FirstFew(slices.Sorted(maps.Keys(watchable)), 3)
	for _, alert := range alerts {
		for index, source := range fieldpath.List(alert.Object, "spec", "eventSources") {
			if fieldpath.Text(source, "kind") != kind.Kind || alert.Applier.Target != "" || fieldpath.Get(alert.Object, "spec", "suspend") == true {
				continue
			}
			namespace, wanted := cmp.Or(fieldpath.Text(source, "namespace"), alert.GetNamespace()), labels.Set{}
			matchLabels, _ := fieldpath.Get(source, "matchLabels").(map[string]any)
			for key, value := range matchLabels {
				wanted[key] = contents.Scalar(value)
			}
			selector := wanted.AsSelector()
			if fieldpath.Text(source, "name") != "*" || isUnknown(wanted.String()) ||
				referencesOf(pass).Doubt("", fleet.Key{GroupKind: kind, Namespace: namespace, Name: "*"}) >= refs.Foreign ||
				slices.ContainsFunc(watchable[namespace], func(own labels.Set) bool { return selector.Matches(own) }) {
				effective[alert.GetName()] = true
				continue
			}
			where, fix := "in "+namespace, fmt.Sprintf("Add this event source once for each namespace that has %ss: %s.", kind.Kind, namespaces)
			if len(watchable[namespace]) > 0 {
				where, fix = where+" with the labels "+wanted.String(), "Correct matchLabels, or give the labels to what is to be watched."
			}
			found := alert.Finding(fmt.Sprintf("the Alert %s watches every %s %s, and there is none", alert.GetName(), kind.Kind, where), fix, "spec", "eventSources", index)
			findings = append(findings, withCause(alert.GetName(), found.Concerning(namespace)))
		}
	}
	return slices.DeleteFunc(findings, func(found finding.Finding) bool { return effective[found.Cause] || len(watchable) == 0 })
}
