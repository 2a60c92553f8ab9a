package engine

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

type ruleAt struct {
	rule string
	finding.Position
}

// buildFailures are the rules whose errors mean that a directory does not build.
var buildFailures = []string{ruleid.YAMLInvalid, ruleid.FileEncoding, ruleid.PathMissing, ruleid.BuildFailed, ruleid.LimitExceeded}

// unusedCause joins the findings of one rule about what no cluster uses.
const unusedCause = "unused"

// asUnused lowers the findings of a leftover beside real clusters, since no Flux meets them: one warning if it does not
// build, and otherwise notes. Its own notes, and what a cluster has reported, are left out.
func asUnused(findings Findings, reported map[ruleAt]bool) Findings {
	var kept Findings
	warned := false
	for _, found := range findings {
		if found.Severity == finding.Note || reported[ruleAt{found.Rule, found.Position}] {
			continue
		}
		if !warned && found.Severity == finding.Error && slices.Contains(buildFailures, found.Rule) {
			found.Severity, warned = finding.Warning, true
		} else {
			found.Severity, found.Cause = finding.Note, unusedCause
		}
		found.Detail = strings.TrimPrefix(found.Detail+"\nNo cluster uses this, so it was checked on its own.", "\n")
		kept = append(kept, found)
	}
	return kept
}

// joinUnused makes one cause of the warnings about leftovers when they are many: the remedy is then one clear-out.
func joinUnused(findings []finding.Finding, indexes []int) {
	const few = 3
	if len(indexes) > few {
		for _, i := range indexes {
			findings[i].Cause = unusedCause
		}
	}
}
