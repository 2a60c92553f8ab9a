package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// groupBy splits items by key, keeping the order in which keys and items first appear.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := index[k]; !seen {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}

// byRule groups findings by severity and rule, the gravest first.
func byRule(findings []finding.Finding) [][]finding.Finding {
	groups := groupBy(findings, func(f finding.Finding) [2]string { return [2]string{string(f.Severity), f.Rule} })
	slices.SortStableFunc(groups, func(a, b []finding.Finding) int {
		return cmp.Or(cmp.Compare(a[0].Severity.Rank(), b[0].Severity.Rank()), cmp.Compare(a[0].Harm, b[0].Harm), cmp.Compare(a[0].Rule, b[0].Rule))
	})
	return groups
}

// byReason groups unchecked entries by reason and fix, the largest group first.
func byReason(entries []finding.Unchecked) [][]finding.Unchecked {
	return largestFirst(groupBy(entries, func(u finding.Unchecked) [2]string { return [2]string{u.Reason, u.Fix} }))
}

// byLikeReason also joins entries whose fixes differ, or whose reasons differ only in the name that ends them,
// so that twenty kinds without a CRD do not crowd out every other reason.
func byLikeReason(entries []finding.Unchecked) [][]finding.Unchecked {
	return largestFirst(groupBy(entries, func(u finding.Unchecked) string {
		stem, _ := splitReason(u.Reason)
		return stem
	}))
}

// splitReason cuts off a last word that is a name, such as Cluster.postgresql.cnpg.io.
func splitReason(reason string) (stem, name string) {
	at := strings.LastIndex(reason, " ") + 1
	if at == 0 || !strings.ContainsAny(strings.TrimRight(reason[at:], "."), "./") {
		return reason, ""
	}
	return reason[:at], reason[at:]
}

// reasonOf says the reasons of one group as one.
func reasonOf(group []finding.Unchecked) string {
	var names []string
	for _, same := range largestFirst(groupBy(group, func(u finding.Unchecked) string { return u.Reason })) {
		_, name := splitReason(same[0].Reason)
		names = append(names, name)
	}
	stem, _ := splitReason(group[0].Reason)
	return stem + text.Abridged(names, 2)
}

func largestFirst(groups [][]finding.Unchecked) [][]finding.Unchecked {
	slices.SortStableFunc(groups, func(a, b []finding.Unchecked) int { return cmp.Compare(len(b), len(a)) })
	return groups
}

// objectsOf returns the objects that the entries name.
func objectsOf(entries []finding.Unchecked) []string {
	var objects []string
	for _, entry := range entries {
		if entry.Object != "" {
			objects = append(objects, entry.Object)
		}
	}
	return objects
}

// fixesOf returns the entries' commonest fixes, one a line.
func fixesOf(entries []finding.Unchecked) string {
	const shown = 2
	var lines []string
	groups := largestFirst(groupBy(entries, func(u finding.Unchecked) string { return u.Fix }))
	for _, group := range groups[:min(len(groups), shown)] {
		lines = append(lines, group[0].Fix)
	}
	if len(groups) > shown {
		lines = append(lines, fmt.Sprintf("(and %d more like these)", len(groups)-shown))
	}
	return strings.Join(lines, "\n")
}

// partition splits findings into those that fail the run and the rest.
func partition(findings []finding.Finding, strict bool) (failing, rest []finding.Finding) {
	for _, found := range findings {
		if fails(found.Severity, strict) {
			failing = append(failing, found)
		} else {
			rest = append(rest, found)
		}
	}
	return failing, rest
}
