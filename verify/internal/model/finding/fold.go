package finding

import (
	"fmt"
	"slices"
	"strings"
)

// Place is an object and where to fix it.
type Place struct {
	Object string `json:"object"`
	Position
	// Message and Fix are set where they differ from those of the finding that lists it.
	Message string `json:"message,omitempty"`
	Fix     string `json:"fix,omitempty"`
}

const (
	// foldAbove is how many findings of one cause are still shown one by one.
	foldAbove = 2
	// crowdAbove is how many warnings of one rule are still shown apart, whatever their causes.
	crowdAbove = 8
	// namedInDetail is how many of the folded objects the detail names.
	namedInDetail = 4
)

// Fold joins merged findings that share a Cause into the first of them, when they are many or
// all point at one line. It runs last, so that ignores, baselines and diffs see each object alone.
func Fold(findings []Finding) []Finding {
	folded := foldCauses(findings)
	warnings := map[string]int{}
	for _, found := range folded {
		if found.Severity == Warning {
			warnings[found.Rule]++
		}
	}
	// So many are a habit of the repo that the rule did not foresee, and would bury every other warning.
	findings = slices.Clone(findings)
	for i, found := range findings {
		if found.Severity == Warning && warnings[found.Rule] > crowdAbove {
			findings[i].Cause = "crowd"
		}
	}
	return foldCauses(findings)
}

func foldCauses(findings []Finding) []Finding {
	type key struct {
		rule, cause string
		severity    Severity
	}
	groups := map[key][]Finding{}
	for _, found := range findings {
		if found.Cause != "" {
			id := key{found.Rule, found.Cause, found.Severity}
			groups[id] = append(groups[id], found)
		}
	}
	folded := make([]Finding, 0, len(findings))
	done := map[key]bool{}
	for _, found := range findings {
		id := key{found.Rule, found.Cause, found.Severity}
		switch group := groups[id]; {
		case done[id]:
		case len(group) > foldAbove || len(group) > 1 && group[0].Position == group[len(group)-1].Position:
			done[id] = true
			folded = append(folded, foldGroup(group))
		default:
			folded = append(folded, found)
		}
	}
	return folded
}

func foldGroup(group []Finding) Finding {
	first := group[0]
	seen, listed := map[string]bool{first.Object: true}, map[Place]bool{{Object: first.Object}: true}
	var clusters, names []string
	for _, found := range group {
		clusters = append(clusters, found.Clusters...)
		place := Place{Object: found.Object}
		if found.Message != first.Message || found.Fix != first.Fix {
			place.Message, place.Fix = found.Message, found.Fix
		}
		if !listed[place] {
			listed[place], place.Position = true, found.Position
			first.Also = append(first.Also, place)
		}
		if !seen[found.Object] {
			seen[found.Object] = true
			names = append(names, found.Object)
		}
	}
	first.Edits = joinEdits(group)
	slices.Sort(clusters)
	first.Clusters = append([]string{}, slices.Compact(clusters)...)
	if len(names) > 0 {
		also := fmt.Sprintf("likewise %d more: %s", len(names), strings.Join(names[:min(len(names), namedInDetail)], ", "))
		if len(names) > namedInDetail {
			also += ", ... (--verbose lists all)"
		}
		first.Detail = strings.TrimPrefix(first.Detail+"\n"+also, "\n")
	}
	return first
}
