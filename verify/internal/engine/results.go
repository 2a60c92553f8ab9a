package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/model/config"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/report"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

// Results are a run's outcomes before they are joined. Report needs nothing else,
// not even the repo, which is what makes merged shards give exactly the unsharded report.
type Results struct {
	Shard    Shard     `json:"shard"`
	Outcomes []Outcome `json:"outcomes"`
	// Gates is the proof of the gates that have fixtures in the repo.
	Gates Outcome `json:"gates"`
	// Filter hides what the repo has accepted. The caller sets it; its zero value applies only annotations.
	Filter config.Filter `json:"filter"`
}

func (r *Results) used() map[string]bool {
	used := map[string]bool{}
	for _, outcome := range r.Outcomes {
		for _, file := range outcome.Uses {
			used[file] = true
		}
	}
	return used
}

// partial reports whether other shards hold clusters that this one has not seen.
func (r *Results) partial() bool { return r.Shard.Count > 1 }

// Report joins the outcomes: one cause gives one finding, however many clusters share it.
func (r *Results) Report() (*report.Report, error) {
	joined, filter := r.join()
	filtered := filter.Apply(joined.Findings, joined.Unchecked...)
	for i, found := range filtered.Findings {
		// It may have become a note since it was given its edits, and fix leaves notes alone.
		if found.Severity == finding.Note {
			filtered.Findings[i].Edits = nil
		}
	}
	joined.Findings, joined.Summary.Ignored = finding.Fold(finding.Merge(rules.WithSeverities(filtered.Findings))), filtered.Ignored
	joined.Unchecked = filtered.Unchecked
	joined.Tally()
	return joined, r.checkSubstance(joined.Summary)
}

// Baseline returns the baseline that accepts every present finding.
func (r *Results) Baseline() *config.Baseline {
	joined, filter := r.join()
	return filter.Record(joined.Findings, r.PartlySeen()...)
}

// PartlySeen names the clusters in which something did not build, or is locked and not in the cache, so that
// findings may be missing that are not fixed. "" stands for what no cluster uses.
func (r *Results) PartlySeen() (clusters []string) {
	used := r.used()
	for _, outcome := range r.Outcomes {
		lacksPulled := slices.ContainsFunc(outcome.Unchecked, func(skipped finding.Unchecked) bool {
			return (skipped.ID == unchecked.ChartNotPulled || skipped.ID == unchecked.SourceNotPulled) && strings.Contains(skipped.Reason, lock.FileName)
		})
		switch {
		case len(outcome.Ignores.Broken) == 0 && !lacksPulled:
		case outcome.UnusedFile == "":
			clusters = append(clusters, outcome.Entry.Cluster)
		case !used[outcome.UnusedFile] && !slices.Contains(clusters, ""):
			clusters = append(clusters, "")
		}
	}
	return clusters
}

// join returns every finding, merged, and the filter for them.
func (r *Results) join() (*report.Report, config.Filter) {
	filter := r.Filter
	filter.ByCluster, filter.Rules = map[string]config.ClusterIgnores{}, rules.Severities()
	filter.NotChecked.Everywhere = filter.NotChecked.Everywhere || r.partial()
	joined := &report.Report{Version: report.Version, Entries: []report.Entry{}}
	used := r.used()
	var standalone report.Summary
	reported := map[ruleAt]bool{}
	var unusedWarnings []int
	for _, outcome := range slices.Concat(r.Outcomes, []Outcome{r.Gates}) {
		var clusters []string
		switch {
		case outcome.UnusedFile != "" && used[outcome.UnusedFile]:
			continue
		// Only the merge of all shards can tell that no cluster uses a leftover.
		case outcome.UnusedFile != "" && r.partial():
			if len(outcome.Findings) > 0 {
				joined.Unchecked = append(joined.Unchecked, finding.Unchecked{
					ID: unchecked.OtherShard, Object: "Overlay//" + outcome.Entry.Path, Reason: "it has findings on its own, which count only if no other shard's cluster uses it",
					Fix: "Join the shards' JSON reports with `fluxgate merge`.",
				})
			}
			continue
		case outcome.UnusedFile != "":
			addCounts(&standalone, outcome.Counts)
			if len(joined.Entries) > 0 {
				outcome.Findings, outcome.Ignores.Broken = asUnused(outcome.Findings, reported), nil
				if i := slices.IndexFunc(outcome.Findings, func(found finding.Finding) bool { return found.Severity == finding.Warning }); i >= 0 {
					unusedWarnings = append(unusedWarnings, len(joined.Findings)+i)
				}
			}
			filter.ByCluster[""] = filter.ByCluster[""].With(outcome.Ignores)
		case outcome.Entry.Cluster != "":
			clusters = []string{outcome.Entry.Cluster}
			joined.Entries = append(joined.Entries, outcome.Entry)
			filter.ByCluster[outcome.Entry.Cluster] = outcome.Ignores
			if outcome.Plan != nil {
				joined.Plans = append(joined.Plans, outcome.Plan)
			}
			for _, found := range outcome.Findings {
				reported[ruleAt{found.Rule, found.Position}] = true
			}
			addCounts(&joined.Summary, outcome.Counts)
		default:
			addCounts(&joined.Summary, outcome.Counts)
			// A gate's file that a cluster's build could not parse is one fault, and not two.
			outcome.Findings = slices.DeleteFunc(slices.Clone(outcome.Findings), func(found finding.Finding) bool {
				return reported[ruleAt{ruleid.YAMLInvalid, found.Position}]
			})
		}
		for _, found := range outcome.Findings {
			found.Clusters = clusters
			joined.Findings = append(joined.Findings, found)
		}
		for _, skipped := range outcome.Unchecked {
			skipped.Clusters = clusters
			joined.Unchecked = append(joined.Unchecked, skipped)
		}
	}
	joinUnused(joined.Findings, unusedWarnings)
	r.countUnusedGates(&joined.Summary)
	slices.SortFunc(joined.Entries, func(a, b report.Entry) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Cluster, b.Cluster))
	})
	if joined.Summary.Clusters = len(joined.Entries); joined.Summary.Clusters == 0 && !r.partial() {
		addCounts(&joined.Summary, standalone)
		joined.Unchecked = append(joined.Unchecked, finding.Unchecked{
			ID:     unchecked.NotInACluster,
			Reason: "no cluster was found, so each overlay was checked on its own", Fix: "Name the directory that Flux is pointed at with --entry.",
		})
	}

	joined.Findings = finding.Merge(rules.WithSeverities(joined.Findings))
	return joined, filter
}

// countUnusedGates adds the gates that were proved and that no cluster has counted already.
func (r *Results) countUnusedGates(summary *report.Summary) {
	unused := maps.Clone(r.Gates.Proved)
	for _, outcome := range r.Outcomes {
		for _, dir := range outcome.OwnGates {
			if outcome.UnusedFile == "" {
				delete(unused, dir)
			}
		}
	}
	for _, counts := range unused {
		addCounts(summary, counts)
	}
}

// checkSubstance keeps a run that checked nothing from passing.
func (r *Results) checkSubstance(summary report.Summary) error {
	switch {
	case summary.Errors > 0 || r.partial():
		return nil
	case summary.Clusters == 0 && summary.Kustomizations+summary.Releases == 0:
		return errNoEntry("the repo")
	case summary.Objects == 0:
		return fmt.Errorf("%w: the clusters hold no object", ErrNothingToCheck)
	}
	return nil
}

func addCounts(total *report.Summary, part report.Summary) {
	total.Kustomizations += part.Kustomizations
	total.Releases += part.Releases
	total.Objects += part.Objects
	total.DryRun += part.DryRun
	total.Gates += part.Gates
	total.Fixtures += part.Fixtures
}

// Merge joins the results of all the shards of one run, given in any order.
func Merge(shards []*Results) (*Results, error) {
	count := shards[0].Shard.Count
	byIndex := map[int]*Results{}
	for _, shard := range shards {
		switch {
		case shard.Shard.Count != count:
			return nil, fmt.Errorf("the reports are of different runs: one has %d shards and another %d", count, shard.Shard.Count)
		case byIndex[shard.Shard.Index] != nil:
			return nil, fmt.Errorf("shard %d/%d is given twice", shard.Shard.Index, count)
		}
		byIndex[shard.Shard.Index] = shard
	}
	var outcomes []Outcome
	for index := 1; index <= count; index++ {
		if byIndex[index] == nil {
			return nil, fmt.Errorf("shard %d/%d is missing, and its clusters would pass unchecked", index, count)
		}
		outcomes = append(outcomes, byIndex[index].Outcomes...)
	}
	// The first shard carries what belongs to the whole repo.
	merged := *byIndex[1]
	merged.Shard, merged.Outcomes = Shard{}, outcomes
	slices.SortStableFunc(merged.Outcomes, func(a, b Outcome) int {
		return cmp.Or(cmp.Compare(min(len(a.UnusedFile), 1), min(len(b.UnusedFile), 1)), cmp.Compare(a.Entry.Path, b.Entry.Path))
	})
	return &merged, nil
}
