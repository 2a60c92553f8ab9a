package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/load/trace"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// refusesRemotes reports the remote bases of a build whose controller may not clone. A single file is still fetched.
func (o *output) refusesRemotes() bool {
	remotes := slices.Concat(o.built.Remotes, o.built.pulled)
	if o.remotes = append(o.remotes, remotes...); len(remotes) == 0 || !o.cluster.ControllerOf(o.applier).Has(fleet.NoRemoteBases) {
		return false
	}
	var faults []trace.Fault
	for _, reference := range remotes {
		if address, _, ok := lock.OfRemoteBase(reference); ok && address.Kind == lock.Git {
			faults = append(faults, trace.Fault{
				Rule: ruleid.ReferenceRefused, Place: o.placeOfRemote(reference), About: address.URL,
				Message: "kustomize-controller runs with `--no-remote-bases`, so it cannot build the base from " + address.URL,
				Fix:     "Copy the base into the repo, or give it a GitRepository and a Kustomization of its own.",
			})
		}
	}
	if len(faults) > 0 {
		o.applier.State = fleet.Broken
		o.reportFaults(faults)
	}
	return len(faults) > 0
}

func (o *output) placeOfRemote(reference string) trace.Place {
	for _, file := range sortedKeys(o.built.Reads) {
		if slices.Contains(source.KustomizationFileNames, filepath.Base(file)) {
			if content, _ := yamlfile.Read(file); strings.Contains(string(content), reference) {
				return trace.Place{Path: file, Line: lineOf(string(content), reference)}
			}
		}
	}
	return o.built.trace().Fallback()
}

// appliedFirst reports whether the controller applies an object in a stage of its own, beyond those that every release has.
func (c *run) appliedFirst(applier *fleet.Applier, object *fleet.Object) bool {
	if applier.Release != nil {
		return false
	}
	kind := object.GroupVersionKind()
	return object.InEarlyStep() || kind.Kind == "CSIDriver" && c.cluster.FluxAtLeast(fleet.SinceCSIDriversFirst) ||
		slices.Contains(strings.Split(c.cluster.ControllerOf(applier).Flag(fleet.CustomApplyStageKinds), ","), kind.Group+"/"+kind.Kind)
}
