package rules

import (
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var healthCheckMissing = Rule{
	ID:       ruleid.HealthCheckMissing,
	Severity: finding.Warning,
	Summary:  "healthChecks lists an object that Flux will not find",
	Explanation: "The Kustomization waits for it until the timeout at every reconcile, never turns Ready, and holds up its dependants. " +
		"An entry gets no default namespace, not even from `targetNamespace`, so leaving it out for a namespaced kind is an error.\n\n" +
		"Give the name and namespace that the object has once it is built. An operator or a chart that is not at hand may make the object, " +
		"so this is reported only for a HelmRelease or Kustomization, or where the repo holds a near miss.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		if pass.Standalone {
			return nil
		}
		for _, applier := range pass.Appliers {
			if applier.State == fleet.Broken {
				continue
			}
			for index, key := range order.Checks(applier) {
				if key.Name == "" || fleet.HasPlaceholder(key.Namespace+key.Name) || pass.Find(applier.Target, key) != nil {
					continue
				}
				findings = append(findings, missingCheck(pass, applier, index, key)...)
			}
		}
		return findings
	},
}

func missingCheck(pass *Pass, applier *fleet.Applier, index int, key fleet.Key) []finding.Finding {
	namespaced, known := pass.Scope(key.GroupKind)
	if !known || !namespaced {
		return nil
	}
	var names []string
	elsewhere, namesakes := "", 0
	for _, object := range pass.OfKind(key.GroupKind) {
		switch {
		case object.Applier.Target != applier.Target:
		case object.GetNamespace() == "" || fleet.HasPlaceholder(object.ID()):
			// It may be the one that is meant.
			return nil
		case object.GetName() == key.Name:
			elsewhere, namesakes = object.GetNamespace(), namesakes+1
		case object.GetNamespace() == key.Namespace:
			names = append(names, object.GetName())
		}
	}
	message := fmt.Sprintf("healthChecks waits for %s, which nothing in the repo makes", &contents.Item{Key: key})
	fix, field, severity := "Add it to the cluster, or remove the entry.", "name", finding.Warning
	var meant string
	renamed := applier.Kustomization.Spec.NamePrefix + key.Name + applier.Kustomization.Spec.NameSuffix
	isFlux := key.GroupKind == fleet.KindHelmRelease || key.GroupKind == fleet.KindKustomization
	switch nearest := text.Nearest(key.Name, names); {
	case key.Namespace == "":
		message = fmt.Sprintf("healthChecks gives no namespace for %s %s, and Flux supplies none, so it is never found", key.Kind, key.Name)
		fix, severity = "Set `namespace` on this entry.", finding.Error
		if elsewhere != "" {
			fix = fmt.Sprintf("Set `namespace: %s` on this entry.", elsewhere)
			meant = elsewhere
		}
	case slices.ContainsFunc(pass.Unresolved(), func(other *fleet.Applier) bool { return mayMake(other, applier.Target, key, isFlux) }):
		return nil
	case elsewhere != "":
		message += fmt.Sprintf("; %s is in namespace %s", key.Name, elsewhere)
		fix, field = fmt.Sprintf("Write `namespace: %s`.", elsewhere), "namespace"
		meant = elsewhere
	case slices.Contains(names, renamed):
		message += "; namePrefix and nameSuffix do not apply to this entry"
		fix, meant = fmt.Sprintf("Write `name: %s`.", renamed), renamed
	case nearest != "":
		message += "; the nearest name is " + nearest
		fix = fmt.Sprintf("Write `name: %s`.", nearest)
		meant = text.OnlyNearest(key.Name, names)
	case !isFlux:
		return nil
	}
	found := aboutApplier(applier, message, fix, "spec", "healthChecks", index, field)
	found.Severity = severity
	if elsewhere != "" {
		field = "namespace"
	}
	if meant != "" && namesakes <= 1 {
		found = found.MendedBy(applier.Object.Set(meant, "spec", "healthChecks", index, field))
	}
	return []finding.Finding{byLine(found)}
}

// mayMake reports whether an applier of unknown content could hold the object. Published charts all but never hold Flux objects.
func mayMake(opaque *fleet.Applier, target string, key fleet.Key, isFlux bool) bool {
	if opaque.Target != target {
		return false
	}
	return opaque.Release == nil || opaque.State == fleet.Broken || !isFlux && opaque.Release.GetReleaseNamespace() == key.Namespace ||
		isFlux && (missingTarget{Key: key}).isNamedAfter(opaque)
}
