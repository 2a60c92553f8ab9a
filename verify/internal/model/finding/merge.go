package finding

import (
	"cmp"
	"slices"
	"strings"
)

// Merge joins findings that differ only in their clusters, and sorts them: gravest first, then by place.
func Merge(findings []Finding) []Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		findings[i].Identify()
	}
	// Of findings that read the same, one fingerprint is kept, and it must not depend on the order of clusters.
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Fingerprint, b.Fingerprint), cmp.Compare(a.Fix, b.Fix), slices.Compare(a.Clusters, b.Clusters))
	})
	return mergeClusters(findings, compareFindings, func(f *Finding) *[]string { return &f.Clusters }, func(same []Finding) {
		if len(same) > 1 {
			same[0].Fix, same[0].Mends, same[0].Edits = joinFixes(same), joinMends(same), joinEdits(same)
		}
	})
}

// joinFixes adds to the first fix the sentences that only others have, such as one that names each cluster's own file.
func joinFixes(same []Finding) string {
	const added = 3
	fix, count := same[0].Fix, 0
	for _, found := range same[1:] {
		for _, sentence := range strings.SplitAfter(found.Fix, ". ") {
			if sentence = strings.TrimSpace(sentence); strings.Contains(fix, sentence) {
				continue
			}
			if count++; count > added {
				return fix + " Do likewise in the other clusters."
			}
			fix += " " + sentence
		}
	}
	return fix
}

// MergeUnchecked joins entries that differ only in their clusters, and sorts them by reason.
func MergeUnchecked(entries []Unchecked) []Unchecked {
	return mergeClusters(entries, compareUnchecked, func(u *Unchecked) *[]string { return &u.Clusters }, func([]Unchecked) {})
}

func compareFindings(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.Severity.Rank(), b.Severity.Rank()), cmp.Compare(a.Harm, b.Harm),
		cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
		cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Object, b.Object),
		cmp.Compare(a.Message, b.Message), cmp.Compare(a.Detail, b.Detail),
		slices.CompareFunc(a.FollowsFrom, b.FollowsFrom, func(a, b Ref) int { return cmp.Compare(a.Rule+a.Object, b.Rule+b.Object) }))
}

func compareUnchecked(a, b Unchecked) int {
	return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Object, b.Object), cmp.Compare(a.Fix, b.Fix), cmp.Compare(a.ID, b.ID),
		cmp.Compare(a.Accepted, b.Accepted))
}

// mergeClusters never returns nil, at either level, so that JSON shows [] and not null.
func mergeClusters[T any](items []T, compare func(a, b T) int, clusters func(*T) *[]string, join func(same []T)) []T {
	sorted := slices.SortedStableFunc(slices.Values(items), compare)
	merged := make([]T, 0)
	for start := 0; start < len(sorted); {
		names := make([]string, 0)
		end := start
		for ; end < len(sorted) && compare(sorted[start], sorted[end]) == 0; end++ {
			names = append(names, *clusters(&sorted[end])...)
		}
		slices.Sort(names)
		*clusters(&sorted[start]) = slices.Compact(names)
		join(sorted[start:end])
		merged = append(merged, sorted[start])
		start = end
	}
	return merged
}
