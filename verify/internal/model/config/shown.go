package config

import (
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// shown returns the findings that nothing hides or explains, with their severities, and counts those that are hidden somewhere.
// A cause explains a finding only while it is itself shown, and is at least as grave.
func (s *matcher) shown(findings []finding.Finding) (shown []finding.Finding, ignored int) {
	kept := make([][]string, len(findings))
	gravest := map[annotated]int{}
	for i, found := range findings {
		kept[i] = s.keep(found)
		for _, cluster := range kept[i] {
			key, rank := annotated{cluster, found.Object, found.Rule}, s.graded(found).Severity.Rank()
			if known, ok := gravest[key]; !ok || rank < known {
				gravest[key] = rank
			}
		}
	}
	for i, found := range findings {
		found = s.graded(found)
		all := len(clustersOr(found.Clusters))
		if len(kept[i]) < all {
			ignored++
		}
		clusters := slices.DeleteFunc(kept[i], func(cluster string) bool {
			return slices.ContainsFunc(found.FollowsFrom, func(cause finding.Ref) bool {
				rank, isShown := gravest[annotated{cluster, cause.Object, cause.Rule}]
				// A baseline of version 1 has no entry for what follows from its findings.
				return isShown && rank <= found.Severity.Rank() || s.broad[occurrence{identity{Rule: cause.Rule, Object: cause.Object}, cluster}]
			})
		})
		if len(clusters) == 0 {
			continue
		}
		if len(clusters) < all {
			found.Clusters = clusters
		}
		found.FollowsFrom = nil
		shown = append(shown, found)
	}
	return shown, ignored
}

// accept gives each unchecked entry the reason of the ignore or annotation that names its id, and merges them.
func (s *matcher) accept(entries []finding.Unchecked) []finding.Unchecked {
	var split []finding.Unchecked
	for _, entry := range entries {
		id := string(entry.ID)
		for _, cluster := range clustersOr(entry.Clusters) {
			one := entry
			one.Clusters = named(cluster)
			for _, annotation := range s.annotations[annotated{cluster, entry.Object, id}] {
				one.Accepted, s.usedAnnotations[written{id, annotation.Position}] = fmt.Sprintf("see the annotation at %s", annotation.Position), true
			}
			for i, ignore := range s.Ignores {
				if ignore.Rule == id && ignore.matches(finding.Finding{Rule: id, Object: entry.Object}, cluster) {
					one.Accepted, s.usedIgnores[i] = ignore.Reason, true
				}
			}
			split = append(split, one)
		}
	}
	return finding.MergeUnchecked(split)
}
