package text

import (
	"slices"
	"strings"
	"unicode"
)

// OnlyNearest is Nearest for an edit that nobody is asked about. It is "" unless one candidate is a slip
// of at most two letters away, no other is as near, and the two differ in more than a number, as db-1 and db-2 do not.
func OnlyNearest(word string, candidates []string) string {
	const slip = 2
	nearest := Nearest(word, candidates)
	distance := func(other string) int { return editDistance(strings.ToLower(word), strings.ToLower(other)) }
	letters := func(name string) string { return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "") }
	if nearest == "" || letters(word) == letters(nearest) || Misspelt(word, []string{nearest}) == "" && distance(nearest) > min(slip, len(word)/4) ||
		slices.ContainsFunc(candidates, func(other string) bool { return other != nearest && distance(other) <= distance(nearest) }) {
		return ""
	}
	return nearest
}
