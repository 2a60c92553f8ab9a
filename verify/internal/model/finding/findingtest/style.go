// Package findingtest holds findings and unchecked entries to one style, for the tests that make them.
package findingtest

import (
	"regexp"
	"slices"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

var (
	// A message may start with a name, so only the words that are never one are refused.
	capitalised = regexp.MustCompile(`^(A|An|The|It|Its|This|There|No|Nothing|With|In|On) `)
	stopped     = regexp.MustCompile(`[^.]\.$`)
	sentences   = regexp.MustCompile(`(?s)^[A-Z].*\.$`)
	privateWord = regexp.MustCompile(`(?i)\b(applier|leftover)s?\b`)
	bareCommand = regexp.MustCompile("(^|[^`])(fluxgate (add|build|diff|explain|fix|merge|pull|test|verify)|flux reconcile)\\b")
)

// CheckStyle fails the test for each message or fix out of style, and for each unchecked entry without a known id.
func CheckStyle(t testing.TB, findings []finding.Finding, entries []finding.Unchecked) {
	t.Helper()
	for _, found := range findings {
		for _, fault := range faults(found.Message, found.Fix) {
			t.Errorf("%s: %s: %s => %s", found.Rule, fault, found.Message, found.Fix)
		}
	}
	for _, entry := range entries {
		if !slices.ContainsFunc(unchecked.All(), func(reason unchecked.Reason) bool { return reason.ID == entry.ID }) {
			t.Errorf("the unchecked entry %q has the unknown id %q", entry.Reason, entry.ID)
		}
		for _, fault := range faults(entry.Reason, entry.Fix) {
			t.Errorf("%s: %s: %s => %s", entry.ID, fault, entry.Reason, entry.Fix)
		}
	}
}

func faults(message, fix string) (found []string) {
	if message == "" || capitalised.MatchString(message) || stopped.MatchString(message) {
		found = append(found, "a message starts in lower case or with a name, and has no final stop")
	}
	if !sentences.MatchString(fix) {
		found = append(found, "a fix is whole sentences, with a capital and a final stop")
	}
	if privateWord.MatchString(message + " " + fix) {
		found = append(found, "use the words that a Flux user knows")
	}
	if bareCommand.MatchString(message + " " + fix) {
		found = append(found, "a command stands in backticks")
	}
	return found
}
