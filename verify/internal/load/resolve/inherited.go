package resolve

import (
	"github.com/fluxcd/pkg/apis/kustomize"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// specPatch is an entry of a Kustomization's spec.patches.
type specPatch struct {
	applier *fleet.Applier
	index   int
}

func (p specPatch) position() finding.Position {
	return p.applier.Object.Source.Locate("spec", "patches", p.index, "target")
}

// idlePatch is one that matched nothing in its own build.
type idlePatch struct {
	specPatch
	found finding.Finding
}

// reportIdlePatches spares a patch that a parent hands to several children, unless it matches in none of them.
func (c *run) reportIdlePatches() {
	idle, targets := map[specPatch]bool{}, map[kustomize.Selector]bool{}
	for _, patch := range c.idlePatches {
		idle[patch.specPatch], targets[*patch.applier.Kustomization.Spec.Patches[patch.index].Target] = true, true
	}
	type written struct {
		finding.Position
		target kustomize.Selector
	}
	// A child that is broken or not at hand may be the one that it is for.
	mayMatch := map[written]bool{}
	for _, applier := range c.cluster.Appliers {
		if applier.Release != nil || applier.Object == nil {
			continue
		}
		for i, entry := range applier.Kustomization.Spec.Patches {
			if patch := (specPatch{applier, i}); entry.Target != nil && targets[*entry.Target] && !idle[patch] {
				mayMatch[written{patch.position(), *entry.Target}] = true
			}
		}
	}
	for _, patch := range c.idlePatches {
		if !mayMatch[written{patch.position(), *patch.applier.Kustomization.Spec.Patches[patch.index].Target}] {
			c.report(ruleid.PatchMatchesNothing, patch.found)
		}
	}
}
