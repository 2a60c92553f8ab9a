package resolve

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/meta"
	"github.com/fluxcd/pkg/chartutil"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// targetOf returns the keys and indexes that a targetPath names, as Helm's parser reads it.
func targetOf(reference meta.ValuesReference) (path []any) {
	placed := map[string]any{}
	if chartutil.ReplacePathValue(placed, reference.TargetPath, unknownValue) != nil {
		return nil
	}
	visitLeaves(placed, nil, func(at []any, leaf any) {
		if leaf == unknownValue {
			path = slices.Clone(at)
		}
	})
	return path
}

// checkTargetPath reports whether Helm's --set parser accepts an entry. No message quotes the value, which may be secret.
func (v *mergedValues) checkTargetPath(index int, reference meta.ValuesReference, text string) bool {
	target := targetOf(reference)
	if target == nil {
		v.fail(ruleid.ValuesTargetPath, fmt.Sprintf("Helm cannot read the targetPath %s", reference.TargetPath),
			`Write keys with dots between them, [0] for a list item and \. for a dot within a key.`, index, "targetPath")
		return false
	}
	if reference.Literal {
		return true
	}
	placed := map[string]any{}
	err := chartutil.ReplacePathValue(placed, reference.TargetPath, text)
	strays := false
	visitLeaves(placed, nil, func(at []any, leaf any) {
		strays = strays || leaf != nil && (len(at) < len(target) || !slices.Equal(at[:len(target)], target))
	})
	subject := fmt.Sprintf("the key %s of %s %s goes to the targetPath %s through Helm's --set parser", reference.GetValuesKey(), reference.Kind, reference.Name, reference.TargetPath)
	const fix = "Set literal: true (Flux 2.9), or put the value in a values document and drop targetPath."
	fault := valuesFault{rule: ruleid.ValuesTargetPath, fix: fix, path: []any{"spec", "valuesFrom", index, "targetPath"}}
	switch {
	case err != nil && strings.Contains(text, ","):
		v.fail(ruleid.ValuesTargetPath, subject+", which splits it at its commas and fails", fix, index, "targetPath")
		return false
	case err != nil:
		v.fail(ruleid.ValuesTargetPath, subject+", which takes its braces for a list and fails", fix, index, "targetPath")
		return false
	case strings.HasPrefix(text, `{"`) && json.Valid([]byte(text)):
		fault.message = subject + ", which turns a JSON object into a list of fragments"
	case strays:
		fault.message = subject + ", which splits it at its commas and sets other keys from the rest"
	case strings.Contains(strings.NewReplacer(`\\`, "", `\,`, "", `\{`, "", `\}`, "", `\.`, "", `\[`, "", `\]`, "", `\=`, "").Replace(text), `\`):
		fault.message, fault.severity = subject+", which drops its backslashes", finding.Warning
	default:
		return true
	}
	v.faults = append(v.faults, fault)
	return true
}

// checkOverlap reports inline values that meet a targetPath. Flux documents that the targetPath wins,
// but it merges the inline values again last, and which one survives depends on the entries before it.
func (v *mergedValues) checkOverlap(index int, reference meta.ValuesReference, withoutInline map[string]any) {
	target := targetOf(reference)
	fault := valuesFault{rule: ruleid.ValuesTargetPath, fix: "Remove it from spec.values.", path: slices.Concat([]any{"spec", "values"}, target)}
	subject := fmt.Sprintf("the targetPath %s of valuesFrom[%d]", reference.TargetPath, index)
	switch {
	case !reflect.DeepEqual(fieldpath.Get(v.merged, target...), fieldpath.Get(withoutInline, target...)):
		fault.message = fmt.Sprintf("spec.values overrides %s, so the value from %s %s is never used", subject, reference.Kind, reference.Name)
	case fieldpath.Get(v.inline, target...) != nil:
		fault.message, fault.severity = "spec.values also sets "+subject+", and an entry added before that one can make the inline value win", finding.Note
	default:
		return
	}
	v.faults = append(v.faults, fault)
}
