package resolve

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// faults finds what Flux Operator refuses or passes over. failed holds the errors of the instance's patches.
func (i *fluxInstance) faults(failed map[int]string) (faults []finding.Finding) {
	if i.object == nil || i.partial {
		return nil
	}
	refuse := func(message, fix string, path ...any) {
		faults = append(faults, i.object.Finding(message+", so Flux Operator installs nothing", fix, path...))
	}
	version := i.Distribution.Version
	release, _, known := fleet.NewestFluxIn(version)
	if !known && version != "" && !isUnknown(version) {
		refuse(fmt.Sprintf("no release of Flux matches %q", version), "Write a release or a semver range, such as 2.x.", "spec", "distribution", "version")
	}
	for index, component := range i.Components {
		if !slices.Contains(fleet.Components, component) && text.Nearest(component, fleet.Components) != "" {
			refuse("Flux has no component "+component, "Write "+text.Nearest(component, fleet.Components)+".", "spec", "components", index)
		} else if component == fleet.SourceWatcher && known && release.Minor < 7 {
			refuse("source-watcher came with Flux 2.7", "Raise distribution.version, or remove the component.", "spec", "components", index)
		}
	}
	for index, patch := range i.Kustomize.Patches {
		if patch.Target == nil || isUnknown(patch.Target.Name) {
			continue
		}
		var names []string
		switch kind := patch.Target.Kind; {
		case kind == kindDeployment.Kind:
			names = i.deploymentNames()
		case kind != "" && i.Sync.URL != "" && (kind == fleet.KindKustomization.Kind || kind == i.Sync.Kind):
			// Unlike the Deployments, these two are known in full.
			if names = []string{i.syncName()}; failed[index] != "" {
				refuse("the patch fails: "+failed[index], "Correct the patch.", "spec", "kustomize", "patches", index, "patch")
			}
		}
		if idle := unmatchedPart(patch.Target.Name, names); idle != "" && names != nil {
			found := i.object.Finding(fmt.Sprintf("the instance has no %s %s, so the patch passes over it without a word", patch.Target.Kind, idle),
				"Name one of "+strings.Join(names, ", ")+".", "spec", "kustomize", "patches", index, "target", "name")
			if nearest := text.Nearest(idle, names); nearest != "" {
				found.Fix = "Write " + nearest + "."
			}
			found.Rule, found.Severity = ruleid.PatchMatchesNothing, finding.Warning
			faults = append(faults, found)
		}
	}
	return faults
}

// deploymentNames includes the components that are not installed, since a patch may well be ready for them.
func (i *fluxInstance) deploymentNames() []string {
	names := slices.Clone(fleet.Components)
	for _, shard := range i.Sharding.Shards {
		for _, component := range fleet.Components {
			names = append(names, component+"-"+shard)
		}
	}
	return names
}

var plainChoices = regexp.MustCompile(`^\(?([a-z0-9|-]+)\)?$`)

// unmatchedPart returns a target's pattern, or one of the names in a list such as (a|b), if it selects none of names.
func unmatchedPart(pattern string, names []string) string {
	parts := []string{pattern}
	if list := plainChoices.FindStringSubmatch(pattern); list != nil {
		parts = strings.Split(list[1], "|")
	}
	for _, part := range parts {
		if matcher, err := regexp.Compile("^(?:" + part + ")$"); err == nil && !slices.ContainsFunc(names, matcher.MatchString) {
			return part
		}
	}
	return ""
}
