package config

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// audit reports the ignores, annotations and baseline entries that hid nothing.
func (s *matcher) audit(blind NotChecked) []finding.Finding {
	return slices.Concat(s.auditIgnores(blind), s.auditAnnotations(blind), s.auditBaseline(blind))
}

func (s *matcher) auditIgnores(blind NotChecked) []finding.Finding {
	var findings []finding.Finding
	for i, ignore := range s.Ignores {
		unseen := blind.Everywhere || slices.Contains(blind.Rules, ignore.Rule) || blind.Static && (ignore.Rule == "" || unchecked.Known(ignore.Rule)) ||
			slices.ContainsFunc(blind.Clusters, func(cluster string) bool { return matches(ignore.Cluster, cluster) })
		if !s.usedIgnores[i] && !unseen {
			findings = append(findings, finding.Finding{
				Rule: ruleid.IgnoreUnused, Position: finding.Position{File: FileName, Line: ignore.Line}, About: ignore.subject(),
				Message: fmt.Sprintf("the ignore for %s matches no finding", ignore.subject()),
				Fix:     "Remove it, or correct it to match the finding as it is printed.",
			})
		}
	}
	return findings
}

func (s *matcher) auditAnnotations(blind NotChecked) []finding.Finding {
	var findings []finding.Finding
	known := slices.Sorted(maps.Keys(s.Rules))
	// One line may annotate many objects; the first stands for them.
	objects := map[written]string{}
	for _, cluster := range slices.Sorted(maps.Keys(s.ByCluster)) {
		for _, annotation := range s.ByCluster[cluster].Annotations {
			line, key := written{annotation.Rule, annotation.Position}, AnnotationPrefix+annotation.Rule
			if _, seen := objects[line]; !seen {
				objects[line] = annotation.Object
			}
			found := finding.Finding{Rule: ruleid.IgnoreInvalid, Object: objects[line], Position: annotation.Position, About: annotation.Rule, Clusters: named(cluster)}
			// A cluster that was left out may build the same line, and need it.
			unseen := blind.Everywhere || len(blind.Clusters) > 0 || slices.Contains(blind.Rules, annotation.Rule) ||
				blind.Static && unchecked.Known(annotation.Rule)
			switch _, exists := s.Rules[annotation.Rule]; {
			case !exists && !unchecked.Known(annotation.Rule):
				found.Message = fmt.Sprintf("the annotation %s names no rule", key)
				found.Fix = "Correct the rule's id (" + ruleHint(annotation.Rule, known) + ")."
			case !annotation.HasReason:
				found.Message = fmt.Sprintf("the annotation %s gives no reason, so it hides nothing", key)
				found.Fix = "Set its value to a sentence that says why the finding is acceptable."
			case !s.usedAnnotations[line] && !unseen:
				found.Rule, found.Message = ruleid.IgnoreUnused, fmt.Sprintf("the annotation %s matches no finding", key)
				found.Fix = "Remove it, or move it to the object that the finding names."
			default:
				continue
			}
			findings = append(findings, found)
		}
	}
	return findings
}

func (s *matcher) auditBaseline(blind NotChecked) []finding.Finding {
	if s.Baseline == nil {
		return nil
	}
	var findings []finding.Finding
	for _, entry := range s.Baseline.Findings {
		var stale []string
		for _, cluster := range clustersOr(entry.Clusters) {
			if seen := (occurrence{entry.identity, cluster}); s.unspent[seen] > 0 && !blind.hides(seen) {
				s.unspent[seen]--
				stale = append(stale, cluster)
			}
		}
		if len(stale) > 0 {
			findings = append(findings, finding.Finding{
				Rule: ruleid.BaselineUnused, Object: entry.Object, Position: finding.Position{File: s.Baseline.File, Line: entry.Line},
				Clusters: named(stale...), About: entry.Rule + entry.File + entry.Fingerprint,
				Message: fmt.Sprintf("the baseline's %s entry matches no finding any more", entry.Rule),
				Fix:     "Run with --write-baseline to drop it, so that the fault cannot come back unseen.",
			})
		}
	}
	return findings
}
