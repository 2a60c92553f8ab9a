package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/finding"
	"github.com/fluxgate/fluxgate/verify/internal/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/order"
)

var dependencyMissing = Rule{
	ID:       "dependency-missing",
	Severity: finding.Error,
	Summary:  "A dependsOn entry names something that Flux will not find",
	Explanation: `Flux looks a dependency up among objects of the dependant's own kind, and in the dependant's own namespace unless the entry gives another. ` +
		"`targetNamespace`" + ` plays no part. If nothing is there the dependant waits for ever, and never turns Stalled.

Correct the name or add the namespace. A HelmRelease cannot depend on a Kustomization: put the release in a Kustomization that does.

Where a source or chart that is not at hand could hold the dependency, this is a warning or is listed as unchecked.`,
	Check: checkDependenciesExist,
}

func checkDependenciesExist(pass *Pass) (findings []finding.Finding) {
	if pass.Standalone {
		return nil
	}
	graph := startGraph(pass)
	for _, applier := range pass.Appliers {
		for _, dependency := range graph.Dependencies(applier) {
			if dependency.Target != nil || existsUnseen(pass, applier, dependency) {
				continue
			}
			message, fix, isSlip := explainMissingDependency(pass, applier, dependency)
			var severity finding.Severity
			switch holder := possibleHolder(pass, applier, dependency.Name); {
			case holder == nil:
			case holder.State == fleet.Broken:
				continue
			case holder.Release == nil && !isSlip:
				pass.Skip(applier.ID(), "a dependency is not in the repo, and may come from a source that is not at hand",
					"give the source with --source, or run fluxgate pull")
				continue
			case holder.Release == nil || !isSlip || isNamedAfter(dependency.Name, holder):
				severity, message = finding.Warning, message+"; only a source or chart that is not at hand could still hold it"
			}
			found := aboutApplier(applier, message, fix, "spec", "dependsOn", dependency.Index, "name")
			found.Severity = severity
			findings = append(findings, sharing(dependency.Namespace+"/"+dependency.Name, found))
		}
	}
	return findings
}

// existsUnseen covers the bootstrap Kustomization, names that are not in Git, and manifests that another finding rejects.
func existsUnseen(pass *Pass, applier *fleet.Applier, dependency order.Dependency) bool {
	key := fleet.Key{GroupKind: fleet.KindKustomization, Namespace: dependency.Namespace, Name: dependency.Name}
	if applier.Release != nil {
		key.GroupKind = fleet.KindHelmRelease
	}
	return key.Name == "" || dependency.MayBeUnseen || pass.Find(order.Home(applier), key) != nil ||
		slices.ContainsFunc(pass.OfKind(key.GroupKind), func(object *fleet.Object) bool {
			return object.GetName() == key.Name && (object.GetNamespace() == "" || fleet.HasPlaceholder(object.GetNamespace())) ||
				matchesPlaceholder(object.GetName(), key.Name)
		})
}

func matchesPlaceholder(pattern, name string) bool {
	prefix, _, found := strings.Cut(pattern, fleet.PlaceholderPrefix)
	return found && strings.HasPrefix(name, prefix)
}

// possibleHolder returns the likeliest applier of unknown content that does not itself wait for the dependant.
func possibleHolder(pass *Pass, dependant *fleet.Applier, name string) *fleet.Applier {
	var likeliest *fleet.Applier
	best := 0
	for _, applier := range pass.Opaque() {
		if applier.Target != order.Home(dependant) || startGraph(pass).Before(order.Started.At(dependant), order.Started.At(applier)) {
			continue
		}
		rank := 1
		switch {
		case applier.State == fleet.Broken:
			rank = 4
		case applier.Release == nil:
			rank = 3
		case isNamedAfter(name, applier):
			rank = 2
		}
		if rank > best {
			likeliest, best = applier, rank
		}
	}
	return likeliest
}

// isNamedAfter recognises the name that an umbrella chart would give its child.
func isNamedAfter(name string, release *fleet.Applier) bool {
	return strings.HasPrefix(name, release.Name()+"-")
}

// explainMissingDependency also reports whether the repo holds what was probably meant.
func explainMissingDependency(pass *Pass, applier *fleet.Applier, dependency order.Dependency) (message, fix string, isSlip bool) {
	message = fmt.Sprintf("dependsOn names %s %s/%s, which does not exist", applier.Kind(), dependency.Namespace, dependency.Name)
	var names []string
	var elsewhere, otherKind *fleet.Applier
	for _, other := range pass.Appliers {
		switch sameKind := other.Kind() == applier.Kind(); {
		case other == applier || order.Home(other) != order.Home(applier):
		case other.Name() == dependency.Name && sameKind && elsewhere == nil:
			elsewhere = other
		case other.Name() == dependency.Name && !sameKind && otherKind == nil && !order.Within(other, applier):
			otherKind = other
		case sameKind && other.Namespace() == dependency.Namespace:
			names = append(names, other.Name())
		}
	}
	switch nearest := finding.Nearest(dependency.Name, names); {
	case elsewhere != nil:
		return fmt.Sprintf("%s; %s is in namespace %s", message, dependency.Name, elsewhere.Namespace()),
			fmt.Sprintf("set `namespace: %s` on this entry", elsewhere.Namespace()), true
	case otherKind != nil:
		fix = "depend on the Kustomization that applies it, and set `wait: true` there"
		if applier.Release != nil {
			fix = "depend on a release, or move the entry to the Kustomization that applies this release"
		}
		return fmt.Sprintf("%s; %s is a %s, and dependsOn stays within one kind", message, dependency.Name, otherKind.Kind()), fix, true
	case nearest != "":
		return fmt.Sprintf("%s; the nearest name is %s", message, nearest), fmt.Sprintf("write `name: %s`", nearest), true
	}
	return message, "add it to the cluster, or remove the entry", false
}
