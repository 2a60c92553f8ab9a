package config

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// Filter applies a repo's severities, annotations, ignores and baseline to the findings of one run.
// It travels in a shard's JSON report, so that merge needs no repo.
type Filter struct {
	Severities map[string]finding.Severity `json:"severities,omitempty"`
	Ignores    []Ignore                    `json:"ignores,omitempty"`
	Baseline   *Baseline                   `json:"baseline,omitempty"`
	NotChecked NotChecked                  `json:"blind"`
	// ByCluster holds those of each cluster that was verified, and under "" those of what no cluster uses.
	ByCluster map[string]ClusterIgnores `json:"-"`
	// Rules gives the default severity of every rule.
	Rules map[string]finding.Severity `json:"-"`
}

// NotChecked says what a run did not look at. An ignore whose subject may lie there is not called unused.
type NotChecked struct {
	// Everywhere is set when the run cannot tell what it left out, as with --entry and --shard.
	Everywhere bool `json:"everywhere,omitempty"`
	// Clusters were left out by --cluster. "" stands for what no cluster uses.
	Clusters []string `json:"clusters,omitempty"`
	// Rules did not run.
	Rules []string `json:"rules,omitempty"`
	// Static is set without an API server, when an ignore that names no rule may be meant for a dry-run finding.
	Static bool `json:"static,omitempty"`
}

// Filtered is what is left to report.
type Filtered struct {
	// Findings are merged, and include those about the ignores themselves.
	Findings []finding.Finding
	// Unchecked are merged, and include what stays unseen behind an accepted build failure.
	Unchecked []finding.Unchecked
	// Ignored counts the findings that were hidden in at least one cluster.
	Ignored int
}

// Apply filters merged findings that are not yet folded, and marks the unchecked entries that the repo accepts.
func (f Filter) Apply(findings []finding.Finding, skipped ...finding.Unchecked) Filtered {
	s := newMatcher(f)
	result := Filtered{Unchecked: slices.Clone(skipped)}
	result.Findings, result.Ignored = s.shown(findings)

	failing := map[string]bool{}
	for _, found := range result.Findings {
		for _, cluster := range clustersOr(found.Clusters) {
			failing[cluster] = failing[cluster] || found.Severity == finding.Error
		}
	}
	blind := f.NotChecked
	blind.Clusters = slices.Clone(blind.Clusters)
	for _, cluster := range slices.Sorted(maps.Keys(f.ByCluster)) {
		broken := f.ByCluster[cluster].Broken
		if len(broken) > 0 && failing[cluster] {
			// The failed build is the one cause; the ignores for its content are not a second.
			blind.Clusters = append(blind.Clusters, cluster)
			continue
		}
		for _, applier := range broken {
			result.Unchecked = append(result.Unchecked, finding.Unchecked{
				ID: unchecked.BuildBroken, Object: applier, Clusters: named(cluster),
				Reason: "it fails to build and that error is ignored or lowered, so nothing that it applies was checked",
				Fix:    "Fix the build; run without the ignore, severity or baseline to see the error.",
			})
		}
	}
	result.Unchecked = s.accept(result.Unchecked)
	for _, found := range s.audit(blind) {
		found.Severity = f.Rules[found.Rule]
		result.Findings = append(result.Findings, f.graded(found))
	}
	result.Findings = finding.Merge(result.Findings)
	return result
}

func (f Filter) graded(found finding.Finding) finding.Finding {
	if severity, set := f.Severities[found.Rule]; set {
		found.Severity = severity
	}
	return found
}

// Record returns the baseline of the findings that no annotation or ignore hides.
// Of the present baseline it keeps what lies in the run's blind spots, and all of the clusters that were seen only in part.
func (f Filter) Record(findings []finding.Finding, partlySeen ...string) *Baseline {
	counts, messages := f.Baseline.counts(), f.Baseline.messages()
	maps.DeleteFunc(counts, func(seen occurrence, _ int) bool {
		_, verified := f.ByCluster[seen.cluster]
		looked := !f.NotChecked.hides(seen) || verified && !slices.Contains(f.NotChecked.Rules, seen.Rule)
		return looked && !slices.Contains(partlySeen, seen.cluster)
	})
	f.Baseline = nil
	s := newMatcher(f)
	fresh := map[occurrence]int{}
	// Without its lines, a message does not change in the file at every edit.
	lineNumber := regexp.MustCompile(`(\.(?:ya?ml|json|tpl|txt|env):|\blines? )\d+(:\d+)?`)
	for _, found := range findings {
		id := identityOf(found)
		for _, cluster := range s.keep(found) {
			fresh[occurrence{id, cluster}]++
			messages[id] = lineNumber.ReplaceAllString(strings.ToValidUTF8(found.Message, "?"), "${1}N")
		}
	}
	for seen, count := range fresh {
		counts[seen] = max(counts[seen], count)
	}
	return baselineOf(counts, messages)
}

func (b NotChecked) hides(seen occurrence) bool {
	return b.Everywhere || slices.Contains(b.Rules, seen.Rule) || slices.Contains(b.Clusters, seen.cluster) ||
		seen.cluster == "" && len(b.Clusters) > 0
}

// matcher hides findings, and notes what hid them.
type matcher struct {
	Filter
	annotations map[annotated][]Annotation
	allowance
	usedIgnores     map[int]bool
	usedAnnotations map[written]bool
}

type annotated struct{ cluster, object, rule string }

// written is an annotation as its author sees it: one line, however many objects and clusters it reaches.
type written struct {
	rule string
	at   finding.Position
}

func newMatcher(f Filter) *matcher {
	s := &matcher{
		Filter: f, annotations: map[annotated][]Annotation{}, allowance: f.Baseline.allowance(),
		usedIgnores: map[int]bool{}, usedAnnotations: map[written]bool{},
	}
	for cluster, marks := range f.ByCluster {
		for _, annotation := range marks.Annotations {
			if key := (annotated{cluster, annotation.Object, annotation.Rule}); annotation.HasReason {
				s.annotations[key] = append(s.annotations[key], annotation)
			}
		}
	}
	return s
}

// keep returns the clusters in which nothing hides the finding.
func (s *matcher) keep(found finding.Finding) []string {
	id := identityOf(found)
	var kept []string
	for _, cluster := range clustersOr(found.Clusters) {
		hidden := false
		for _, annotation := range s.annotations[annotated{cluster, found.Object, found.Rule}] {
			hidden, s.usedAnnotations[written{found.Rule, annotation.Position}] = true, true
		}
		for i, ignore := range s.Ignores {
			if ignore.matches(found, cluster) {
				hidden, s.usedIgnores[i] = true, true
			}
		}
		if !hidden && !s.spend(id, cluster) {
			kept = append(kept, cluster)
		}
	}
	return kept
}
