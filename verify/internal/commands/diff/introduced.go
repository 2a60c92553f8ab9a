package diff

import (
	"regexp"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/model/config"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// fault is a finding without what an unrelated edit may shift: its lines, its list indexes and the file of its object.
type fault struct {
	rule, subject, message string
	severity               finding.Severity
}

var shifting = regexp.MustCompile(`[\w./-]+\.ya?ml:\d+|\bline \d+|\[\d+\]`)

func (r *run) faultOf(found finding.Finding) fault {
	subject := found.Object
	if subject == "" {
		subject = found.File
	}
	return fault{found.Rule, subject, shifting.ReplaceAllString(r.asInHead(found.Message), ""), found.Severity}
}

// asInHead rewrites the paths in a text about the base.
func (r *run) asInHead(text string) string {
	if r.base == nil {
		return text
	}
	return strings.ReplaceAll(text, r.base.Root(), r.head.Root())
}

// keepIntroduced removes the findings that the base has too. An old unchecked entry stays
// if it is about the whole cluster or a touched object, since it then limits what is known of the change.
func (r *run) keepIntroduced(outcome *engine.Outcome, old engine.Outcome, touched map[string]bool) {
	known := map[fault]int{}
	for _, found := range old.Findings {
		known[r.faultOf(found)]++
	}
	outcome.Findings = slices.DeleteFunc(slices.Clone(outcome.Findings), func(found finding.Finding) bool {
		identity := r.faultOf(found)
		known[identity]--
		return known[identity] >= 0
	})

	skipped := map[[2]string]bool{}
	for _, entry := range old.Unchecked {
		skipped[[2]string{entry.Object, r.asInHead(entry.Reason)}] = true
	}
	outcome.Unchecked = slices.DeleteFunc(slices.Clone(outcome.Unchecked), func(entry finding.Unchecked) bool {
		return skipped[[2]string{entry.Object, entry.Reason}] && !touched[entry.Object] && (entry.Object != "" || len(touched) == 0)
	})
	outcome.Ignores.Broken = slices.DeleteFunc(slices.Clone(outcome.Ignores.Broken), func(id string) bool { return slices.Contains(old.Ignores.Broken, id) })
}

// findingsByCluster lets old findings use up their baseline entries, which would else hide new ones that read the same.
func findingsByCluster(results *engine.Results) map[string][]finding.Finding {
	findings := map[string][]finding.Finding{"": slices.Clone(results.Gates.Findings)}
	for _, outcome := range results.Outcomes {
		findings[outcome.Entry.Cluster] = append(findings[outcome.Entry.Cluster], outcome.Findings...)
	}
	return findings
}

// addTo adds what only the comparison shows.
func (c *comparison) addTo(outcome *engine.Outcome, old engine.Outcome) {
	maskAsBefore, maskAsAfter := c.before.TextMasker(c.masker()), c.after.TextMasker(c.masker())
	for _, found := range c.findings {
		maskAsBefore(found.Object, &found.Message, &found.Fix, &found.Detail, &found.About)
		maskAsAfter(found.Object, &found.Message, &found.Fix, &found.Detail, &found.About)
		found.Object = c.masker().Text(found.Object)
		outcome.Findings = append(outcome.Findings, found)
	}
	outcome.Unchecked = append(outcome.Unchecked, c.unchecked...)
	// An object that is deleted can acknowledge that only in the base.
	for _, annotation := range old.Ignores.Annotations {
		if annotation.HasReason && slices.Contains(deletionRules, annotation.Rule) {
			outcome.Ignores.Annotations = append(slices.Clip(outcome.Ignores.Annotations), annotation)
		}
	}
}

// dropOldAnnotationFaults removes the old findings about malformed ignores, which are made only as a report is joined.
func dropOldAnnotationFaults(joined *report.Report, before *engine.Results) {
	old := map[[2]string]bool{}
	for _, outcome := range before.Outcomes {
		for _, annotation := range outcome.Ignores.Annotations {
			old[[2]string{annotation.Object, annotation.Rule}] = true
		}
	}
	joined.Findings = slices.DeleteFunc(joined.Findings, func(found finding.Finding) bool {
		_, rest, _ := strings.Cut(found.Message, config.AnnotationPrefix)
		rule, _, _ := strings.Cut(rest, " ")
		return found.Rule == ruleid.IgnoreInvalid && old[[2]string{found.Object, rule}]
	})
	joined.Tally()
}
