package rules

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
)

// aboutWritten starts a finding about a field that holds written. Where a chart copied that from its release's values, the finding goes there.
// own is false for what a chart from elsewhere wrote by itself, which is seldom the user's to mend.
func aboutWritten(object *fleet.Object, written, message, fix string, path ...any) (found finding.Finding, own bool) {
	found = object.Finding(message, fix, path...).Concerning(written)
	holder, at := writtenAt(object, written, path)
	if holder != object {
		found.Position = holder.Source.Locate(at...)
	}
	return found, holder != object || object.Applier.Release == nil || object.Applier.Chart.Dir != ""
}

// writtenAt returns the HelmRelease and the value from which a chart took a field, or else the object and the field themselves.
func writtenAt(object *fleet.Object, written string, path []any) (holder *fleet.Object, at []any) {
	release := object.Applier
	if release.Release == nil || written == "" {
		return object, path
	}
	expand := strings.NewReplacer("{{ .Release.Name }}", fleet.ReleaseName(release.Release), "{{ .Release.Namespace }}", release.Release.GetReleaseNamespace())
	contents.EachEnabled(release.Chart.Values, []any{"spec", "values"}, func(field fieldpath.Field) {
		if expand.Replace(contents.Scalar(field.Value)) == written && (at == nil || likeness(field.Path, path) > likeness(at, path)) {
			at = slices.Clone(field.Path)
		}
	})
	if at == nil {
		return object, path
	}
	return release.Object, at
}

// respelt gives a finding the mend that puts meant in the place of written, unless meant is empty.
// In values, only one whose path resembles the field's is taken to be its source.
func respelt(found finding.Finding, object *fleet.Object, written, meant string, path ...any) finding.Finding {
	holder, at := writtenAt(object, written, path)
	if meant == "" || fieldpath.Text(holder.Object, at...) != written || holder != object && likeness(at, path) == 0 {
		return found
	}
	return found.MendedBy(holder.Set(meant, at...))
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

// isSecretAddress reports whether a link was read from within the value of a Secret, of which a finding would show a part.
func isSecretAddress(pass *Pass, link *refs.Link) bool {
	if !link.Address || len(pass.SecretValues) == 0 {
		return false
	}
	masker := oncePerPass(pass, func(pass *Pass) *redact.Masker { return redact.NewMasker(pass.SecretValues) })
	return !strings.Contains(masker.Text(link.Setting), link.Name+"."+link.Namespace)
}

// isSettled reports whether an object is applied as the model has it.
func isSettled(item *contents.Item) bool {
	return item.HasKnownShape() && !item.Object.Rejected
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
