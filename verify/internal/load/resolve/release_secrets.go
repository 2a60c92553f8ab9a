package resolve

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// releaseSecrets are the secrets among a release's values, and what its chart gives when they are scrambled.
type releaseSecrets struct {
	flow *redact.Flow
	twin func() *rendered
}

// secrets must first be called while the cluster is being resolved. The twin is rendered only if something needs it.
func (r *release) secrets() *releaseSecrets {
	if r.traced != nil {
		return r.traced
	}
	var substituted []string
	for _, object := range append(r.valuesObjects(r.applier), r.applier.Object) {
		if object != nil && object.Secrets != nil {
			substituted = append(substituted, object.Secrets.Values...)
		}
	}
	values := slices.DeleteFunc(slices.Concat(r.values.fromSecrets, r.values.credentials(), substituted), fleet.HasPlaceholder)
	r.traced = &releaseSecrets{flow: redact.NewFlow(values, nil), twin: sync.OnceValue(func() *rendered {
		request := r.request
		request.Values = r.scrambledValues(redact.NewMasker(substituted))
		request.Release.SkipSchema, request.Release.SkipUpgradeSchema = true, true
		return r.renderOnce(request)
	})}
	return r.traced
}

// scrambledValues goes by where each value stands, so that one which merely equals a secret stays.
func (r *release) scrambledValues(substituted *redact.Masker) map[string]any {
	values := r.values
	scrambled, credentials := render.MapLeaves(values.merged, func(leaf any) any { return leaf }), redact.NewMasker(values.credentials())
	shown := redact.NewMasker(nil).Values(values.merged)
	var inline map[string]any
	if object := r.applier.Object; object.Secrets != nil {
		inline, _ = fieldpath.Get(object.Secrets.Hide(object.Object), "spec", "values").(map[string]any)
	}
	visitLeaves(values.merged, nil, func(path []any, leaf any) {
		text := leafText(leaf)
		changed := text
		switch {
		case text == "":
		case r.isFromSecret(path, text):
			changed = redact.Scramble(text)
		case leafText(fieldpath.Get(shown, path...)) != text:
			changed = credentials.ScrambleIn(substituted.ScrambleIn(text))
		case leafText(fieldpath.Get(inline, path...)) != text:
			changed = substituted.ScrambleIn(text)
		}
		if changed == text {
			return
		}
		switch number, _ := strconv.ParseFloat(changed, 64); leaf.(type) {
		case float64:
			setAt(scrambled, path, number)
		case int64:
			setAt(scrambled, path, int64(number))
		default:
			setAt(scrambled, path, changed)
		}
	})
	return scrambled
}

func (r *release) isFromSecret(path []any, text string) bool {
	for i, reference := range r.applier.Release.Spec.ValuesFrom {
		switch {
		case reference.Kind != fleet.KindSecret.Kind:
		case reference.TargetPath == "":
			if leafText(fieldpath.Get(r.values.documents[i], path...)) == text {
				return true
			}
		case strings.Contains(strings.ReplaceAll(reference.TargetPath, `\`, ""), lastKey(path)):
			if slices.ContainsFunc(r.values.fromSecrets, func(secret string) bool { return strings.Contains(secret, strings.TrimSpace(text)) }) {
				return true
			}
		}
	}
	return false
}

func lastKey(path []any) string {
	for _, step := range slices.Backward(path) {
		if key, ok := step.(string); ok {
			return key
		}
	}
	return ""
}

// leafText is empty for a value that can be no secret: a switch, a count, a stand-in.
func leafText(leaf any) string {
	const leastSecretNumber = 1000
	switch leaf := leaf.(type) {
	case string:
		if !fleet.HasPlaceholder(leaf) {
			return leaf
		}
	case float64:
		if leaf >= leastSecretNumber {
			return strconv.FormatFloat(leaf, 'f', -1, 64)
		}
	case int64:
		if leaf >= leastSecretNumber {
			return fmt.Sprint(leaf)
		}
	}
	return ""
}

func mapTexts(object map[string]any, change func(string) string) map[string]any {
	return render.MapLeaves(object, func(leaf any) any {
		if text, ok := leaf.(string); ok {
			return change(text)
		}
		return leaf
	})
}

// flowInto finds an object's twin by its template, its kind and its place among those of that kind.
func (r *release) flowInto(made renderedObject, content *manifest) *redact.Flow {
	secrets := r.secrets()
	return secrets.flow.WithTwin(func() map[string]any {
		alike := func(objects []renderedObject) []renderedObject {
			return slices.DeleteFunc(slices.Clone(objects), func(other renderedObject) bool {
				return other.Template != made.Template || other.content.GetKind() != made.content.GetKind()
			})
		}
		real, twins := alike(r.rendered.objects), alike(secrets.twin().objects)
		index := slices.IndexFunc(real, func(other renderedObject) bool { return other.content == made.content })
		switch {
		case index < 0 || len(real) != len(twins):
			return nil
		case content.GetNamespace() != made.content.GetNamespace():
			return twins[index].inNamespace().Object
		}
		return twins[index].content.Object
	})
}

// withoutSecrets is for text that a chart wrote, which may quote any value or a piece of one.
func (r *release) withoutSecrets(text string) string {
	secrets, twin := r.secrets(), ""
	if failure := r.rendered.Failure; secrets.flow != nil && failure != nil && failure.Message == text && secrets.twin().Failure != nil {
		twin = secrets.twin().Failure.Message
	}
	return secrets.flow.Message(text, twin)
}
