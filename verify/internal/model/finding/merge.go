package finding

import (
	"cmp"
	"slices"
)

// Merge joins findings that differ only in their clusters, and sorts them: gravest first, then by place.
func Merge(findings []Finding) []Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		findings[i].Identify()
	}
	// Of findings that read the same, one fingerprint is kept, and it must not depend on the order of clusters.
	slices.SortFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Fingerprint, b.Fingerprint) })
	return mergeClusters(findings, compareFindings, func(f *Finding) *[]string { return &f.Clusters },
		func(same []Finding) { same[0].Edits = joinEdits(same) })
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
		cmp.Compare(a.Message, b.Message), cmp.Compare(a.Fix, b.Fix), cmp.Compare(a.Detail, b.Detail),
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
