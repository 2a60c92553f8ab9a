package rules

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
)

// aboutWritten starts a finding about a field that holds written. Where a chart copied that from its release's values, the finding goes there.
// own is false for what a chart from elsewhere wrote by itself, which is seldom the user's to mend.
func aboutWritten(object *fleet.Object, written, message, fix string, path ...any) (found finding.Finding, own bool) {
	found = object.Finding(message, fix, path...).Concerning(written)
	release := object.Applier
	if release.Release == nil {
		return found, true
	}
	var best []any
	expand := strings.NewReplacer("{{ .Release.Name }}", fleet.ReleaseName(release.Release), "{{ .Release.Namespace }}", release.Release.GetReleaseNamespace())
	contents.EachEnabled(release.Chart.Values, []any{"spec", "values"}, func(field fieldpath.Field) {
		if expand.Replace(contents.Scalar(field.Value)) == written && (best == nil || likeness(field.Path, path) > likeness(best, path)) {
			best = slices.Clone(field.Path)
		}
	})
	if best != nil && written != "" {
		found.Position = release.Object.Source.Locate(best...)
		return found, true
	}
	return found, release.Chart.Dir != ""
}

// likeness counts the keys of a field's path that occur in the path of a value, the last key twice.
func likeness(value, field []any) (score int) {
	printed := strings.ToLower(fieldpath.String(value[2:]))
	for _, step := range append(slices.Clone(field), refs.Last(field)) {
		if key, isKey := step.(string); isKey && strings.Contains(printed, strings.TrimSuffix(strings.ToLower(key), "name")) {
			score++
		}
	}
	return score
}

// aboutLink is aboutWritten for a field of a link.
func aboutLink(link *refs.Link, written, message, fix string, path ...any) (found finding.Finding, own bool) {
	if link.Guessed || link.Address {
		return link.From.Object.Finding(message, fix, path...).Concerning(written), true
	}
	return aboutWritten(link.From.Object, written, message, fix, path...)
}

// isSettled reports whether an object is applied as the model has it.
func isSettled(item *contents.Item) bool {
	return item.Object != nil && !item.Object.Rejected && item.Object.Uncertain == ""
}

// eachSettled collects the findings of a rule about single objects.
func eachSettled(check func(*Pass, *contents.Item) []finding.Finding) func(*Pass) []finding.Finding {
	return func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			for _, item := range contentsOf(pass).Of(applier) {
				if isSettled(item) {
					findings = append(findings, check(pass, item)...)
				}
			}
		}
		return findings
	}
}

// isUnknown reports whether text holds a stand-in, or a variable or template that something later fills in.
func isUnknown(text string) bool {
	return fleet.HasPlaceholder(text) || strings.Contains(text, "${") || strings.Contains(text, "{{")
}

// nameOf is "Secret shop/login", or "ClusterIssuer acme".
func nameOf(key fleet.Key) string {
	return key.Kind + " " + strings.TrimPrefix(key.Namespace+"/"+key.Name, "/")
}
