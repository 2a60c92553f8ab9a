package dryrun

import (
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// CheckStatic is the part of Check that needs no server: what the cluster's Flux release does not know.
func CheckStatic(cluster *fleet.Cluster) {
	minor := cluster.FluxRelease().Minor
	shipped := map[targetKind]bool{}
	for _, crd := range cluster.OfKind(fleet.KindCRD) {
		shipped[targetKind{crd.Applier.Target, definitionOf(crd).kind}] = true
	}
	for _, kind := range fluxcrds.Kinds() {
		for _, object := range cluster.OfKind(kind.GroupKind) {
			if object.Rejected {
				continue
			}
			var faults []fault
			// A CRD in the repo says for itself which versions it serves.
			if !cluster.Flux.Unsupported && !shipped[targetKind{object.Applier.Target, kind.GroupKind}] {
				faults = fluxVersionFaults(kind, object.GroupVersionKind().Version, minor, cluster.Flux.Assumed || cluster.Flux.Rolling)
				faults = append(faults, assumesNext(cluster, kind, object)...)
			}
			if !slices.ContainsFunc(faults, fault.refuses) {
				faults = slices.Concat(faults, fluxFieldFaults(kind, object, minor), tutorialFaults(object))
			}
			if len(faults) > 0 && isSent(object) {
				record(cluster, object, faults)
			}
		}
	}
}

func fluxVersionFaults(kind fluxcrds.Kind, name string, minor int, assumed bool) []fault {
	index := slices.IndexFunc(kind.Versions, func(version fluxcrds.Version) bool { return version.Name == name })
	if index >= 0 && kind.Versions[index].ServedBy(minor) {
		return nil
	}
	api := fmt.Sprintf("%s %s/%s", kind.Kind, kind.Group, name)
	found := fault{Rule: ruleid.APINotServed, Path: path{"apiVersion"}, Message: "Flux does not serve " + api, Fix: "Upgrade Flux first."}
	if served := kind.Served(minor); len(served) > 0 {
		found.Fix = fmt.Sprintf("Write apiVersion: %s/%s.", kind.Group, served[0])
		found.Write = kind.Group + "/" + served[0]
	}
	if index >= 0 {
		if version := kind.Versions[index]; version.Since > minor {
			found.Rule, found.Message = ruleid.NeedsNewerFlux, fmt.Sprintf("%s needs Flux 2.%d, and this cluster runs 2.%d", api, version.Since, minor)
		} else {
			found.Message = fmt.Sprintf("Flux stopped serving %s in 2.%d", api, version.Until+1)
			if assumed {
				found.Severity = finding.Warning
				found.Fix += " If the cluster runs an older Flux, say so with --flux-version."
			}
		}
	}
	return []fault{found}
}

func fluxFieldFaults(kind fluxcrds.Kind, object *fleet.Object, minor int) []fault {
	var faults []fault
	for _, gap := range kind.Gaps(object.Object, minor) {
		use, undo := path(gap.Path).String(), "remove it"
		if gap.Value != "" {
			use, undo = use+": "+gap.Value, "use another value"
		} else if gap.Omitted {
			use, undo = "leaving out "+use, "set it"
		}
		faults = append(faults, fault{
			Rule: ruleid.NeedsNewerFlux, Path: gap.Path,
			Message: fmt.Sprintf("%s needs Flux 2.%d, and this cluster runs 2.%d, whose CRD refuses it", use, gap.Since, minor),
			Fix:     fmt.Sprintf("Upgrade Flux to 2.%d or later first, or %s.", gap.Since, undo),
		})
	}
	return faults
}

// tutorialFaults finds the keys that tutorials put into health checks, and that Flux has never had.
func tutorialFaults(object *fleet.Object) []fault {
	var faults []fault
	inEntries := func(list, key, message, fix string) {
		entries, _ := path{"spec", list}.in(object.Object).([]any)
		for index, entry := range entries {
			if fieldpath.Get(entry, key) != nil {
				faults = append(faults, fault{Rule: ruleid.UnknownField, Path: path{"spec", list, index, key}, Message: message, Fix: fix})
			}
		}
	}
	const noCELKey = "Flux has no cel key, whatever a tutorial says, so the API server refuses it"
	inEntries("healthCheckExprs", "cel", noCELKey, "Put current, and failed if you need it, directly in the entry, beside apiVersion and kind.")
	inEntries("healthChecks", "cel", noCELKey, "Move the expressions to an entry of spec.healthCheckExprs with apiVersion, kind and current.")
	for _, key := range []string{"name", "namespace"} {
		inEntries("healthCheckExprs", key,
			"an entry of healthCheckExprs has no "+key+": it applies to every object of its kind, so the API server refuses it",
			"Remove "+key+"; a Kustomization picks single objects with spec.healthChecks.")
	}
	return faults
}
