package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

var dependencyMissing = Rule{
	ID:       ruleid.DependencyMissing,
	Severity: finding.Error,
	Summary:  "A dependsOn entry names something that Flux will not find",
	Explanation: `Flux looks a dependency up among objects of the dependant's own kind, and in the dependant's own namespace unless the entry gives another. ` +
		"`targetNamespace`" + ` plays no part. If nothing is there the dependant waits for ever, and never turns Stalled.

Correct the name or add the namespace. A HelmRelease cannot depend on a Kustomization: put the release in a Kustomization that does.

Where a source that is not at hand could hold the dependency, or it is named after a release whose chart is not pulled, or the dependant is applied to a remote cluster, this is a warning or is listed as unchecked.`,
	Check: checkDependenciesExist,
}

// missingTarget is a name that some dependsOn entries give in vain. A rename leaves many with the same.
type missingTarget struct {
	fleet.Key
	home string
}

type danglingEntry struct {
	dependant *fleet.Applier
	index     int
}

func checkDependenciesExist(pass *Pass) (findings []finding.Finding) {
	if pass.Standalone {
		return nil
	}
	var targets []missingTarget
	entries := map[missingTarget][]danglingEntry{}
	for _, applier := range pass.Appliers {
		for _, dependency := range startGraph(pass).Dependencies(applier) {
			if dependency.Target != nil || dependency.MayBeUnseen || dependency.Name == "" {
				continue
			}
			target := missingTarget{fleet.Key{GroupKind: fleet.KindKustomization, Namespace: dependency.Namespace, Name: dependency.Name}, applier.Home()}
			if applier.Release != nil {
				target.GroupKind = fleet.KindHelmRelease
			}
			if entries[target] == nil {
				targets = append(targets, target)
			}
			entries[target] = append(entries[target], danglingEntry{applier, dependency.Index})
		}
	}
	findings = missingSetDependencies(pass)
	for _, target := range targets {
		if !target.hasManifest(pass) {
			findings = append(findings, target.findings(pass, entries[target])...)
		}
	}
	return findings
}

func (t missingTarget) findings(pass *Pass, entries []danglingEntry) (findings []finding.Finding) {
	dependants := map[*fleet.Applier]bool{}
	var starts []order.Event
	for _, entry := range entries {
		dependants[entry.dependant], starts = true, append(starts, order.Started.At(entry.dependant))
	}
	message, fix, isSlip := t.explain(pass, dependants)
	field, meant := t.meant(pass, dependants)
	var severity finding.Severity
	switch holder := t.possibleHolder(pass, starts); {
	case holder == nil && t.home != "" && !isSlip:
		severity, message = finding.Warning, message+" in this repo; the remote cluster may have it from elsewhere"
	case holder == nil:
	case holder.State == fleet.Broken:
		return nil
	case holder.Release == nil && !isSlip:
		for _, entry := range entries {
			pass.AddUnchecked(unchecked.SourceNotPulled, entry.dependant.ID(), "a dependency is not in the repo, and may come from a source that is not at hand",
				"Run `fluxgate pull`, or give a checkout with --source NAME=DIR.")
		}
		return nil
	default:
		severity, message = finding.Warning, message+"; only a source or chart that is not at hand could still hold it"
	}
	for _, entry := range entries {
		found := aboutApplier(entry.dependant, message, fix, "spec", "dependsOn", entry.index, "name")
		if meant != "" {
			found = found.MendedBy(entry.dependant.Object.Set(meant, "spec", "dependsOn", entry.index, field))
		}
		found.Severity = severity
		findings = append(findings, withCause(message, found))
	}
	return findings
}

// hasManifest covers manifests that another finding rejects, and those whose name is not in Git.
func (t missingTarget) hasManifest(pass *Pass) bool {
	return pass.Find(t.home, t.Key) != nil || slices.ContainsFunc(oncePerPass(pass, indexApplierNames).vague, func(object *fleet.Object) bool {
		if object.GetKind() != t.Kind {
			return false
		}
		if prefix, _, unset := strings.Cut(object.GetName(), fleet.PlaceholderPrefix); unset {
			return strings.HasPrefix(t.Name, prefix)
		}
		return object.GetName() == t.Name && (object.GetNamespace() == "" || fleet.HasPlaceholder(object.GetNamespace()))
	})
}

// possibleHolder returns the likeliest applier of unknown content that does not itself wait for the target.
func (t missingTarget) possibleHolder(pass *Pass, starts []order.Event) *fleet.Applier {
	names := oncePerPass(pass, indexApplierNames)
	waiting := sync.OnceValue(func() order.Events { return startGraph(pass).After(starts...) })
	var likeliest *fleet.Applier
	best := 0
	for _, applier := range slices.Concat(names.unseen, names.namesakes(t.Name)) {
		if applier.State == fleet.Resolved || applier.Target != t.home {
			continue
		}
		// Published charts all but never hold Flux objects, and a targetNamespace keeps a source's objects elsewhere.
		rank := 0
		switch {
		case applier.State == fleet.Broken:
			rank = 4
		case applier.Release == nil && cmp.Or(applier.Kustomization.Spec.TargetNamespace, t.Namespace) == t.Namespace:
			rank = 3
		case applier.Release != nil && t.isNamedAfter(applier):
			rank = 2
		}
		if rank > best && !waiting().Has(order.Started.At(applier)) {
			likeliest, best = applier, rank
		}
	}
	return likeliest
}

// isNamedAfter recognises the name that an umbrella chart would give its child.
func (t missingTarget) isNamedAfter(release *fleet.Applier) bool {
	return strings.HasPrefix(t.Name, release.Name()+"-")
}

// meant returns the field of the entry that is wrong and its one right value, if there is one.
func (t missingTarget) meant(pass *Pass, dependants map[*fleet.Applier]bool) (field, value string) {
	var namespaces []string
	for _, other := range oncePerPass(pass, indexApplierNames).byName[t.Name] {
		if !dependants[other] && other.Home() == t.home && other.Kind() == t.Kind {
			namespaces = append(namespaces, other.Namespace())
		}
	}
	switch len(namespaces) {
	case 0:
		return "name", text.OnlyNearest(t.Name, t.likeNames(pass, dependants))
	case 1:
		return "namespace", namespaces[0]
	}
	return "", ""
}

// likeNames returns the names beside the target that it may be a misspelling of, other than the dependants' own.
func (t missingTarget) likeNames(pass *Pass, dependants map[*fleet.Applier]bool) []string {
	index := oncePerPass(pass, indexApplierNames)
	speller := index.spellers[[3]string{t.home, t.Kind, t.Namespace}]
	if speller == nil {
		return nil
	}
	return slices.DeleteFunc(speller.Candidates(t.Name), func(name string) bool {
		return slices.ContainsFunc(index.byName[name], func(other *fleet.Applier) bool { return dependants[other] && other.Namespace() == t.Namespace })
	})
}

// explain also reports whether the repo holds what was probably meant.
func (t missingTarget) explain(pass *Pass, dependants map[*fleet.Applier]bool) (message, fix string, isSlip bool) {
	message = fmt.Sprintf("dependsOn names %s %s/%s, which does not exist", t.Kind, t.Namespace, t.Name)
	index := oncePerPass(pass, indexApplierNames)
	var elsewhere, otherKind *fleet.Applier
	for _, other := range index.byName[t.Name] {
		switch {
		case dependants[other] || other.Home() != t.home:
		case other.Kind() == t.Kind:
			elsewhere = cmp.Or(elsewhere, other)
		default:
			otherKind = cmp.Or(otherKind, other)
		}
	}
	switch nearest := text.Nearest(t.Name, t.likeNames(pass, dependants)); {
	case elsewhere != nil:
		return fmt.Sprintf("%s; %s is in namespace %s", message, t.Name, elsewhere.Namespace()),
			fmt.Sprintf("Set `namespace: %s` on this entry.", elsewhere.Namespace()), true
	case otherKind != nil:
		fix = "Depend on the Kustomization that applies it, and set `wait: true` there."
		if t.GroupKind == fleet.KindHelmRelease {
			fix = "Depend on a release, or move the entry to the Kustomization that applies this release."
		}
		return fmt.Sprintf("%s; %s is a %s, and dependsOn stays within one kind", message, t.Name, otherKind.Kind()), fix, true
	case nearest != "":
		return fmt.Sprintf("%s; the nearest name is %s", message, nearest), fmt.Sprintf("Write `name: %s`.", nearest), true
	}
	return message, "Add it to the cluster, or remove the entry.", false
}
