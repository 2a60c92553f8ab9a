package capture

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// steps returns the recording as changes, the first one to base: the `object` of a fixtures file.
func (r *Recorder) steps(base map[string]any) []catalogue.Step {
	before := map[string]any{"spec": base["spec"], "status": base["status"]}
	metadata := map[string]any{"name": exampleName, "generation": int64(1)}
	maps.Copy(metadata, part(base, "metadata"))
	before["metadata"] = metadata

	var steps []catalogue.Step
	for i, now := range r.moments {
		after := now.object.Object
		step := catalogue.Step{State: now.state, Verdict: string(now.verdict), Note: now.note}
		step.Spec = partPatch(before, after, "spec")
		implied := maps.Clone(part(before, "metadata"))
		if generation, ok := implied["generation"].(int64); ok && step.Spec != nil && i > 0 {
			implied["generation"] = generation + 1
		}
		step.Metadata = mergePatch(implied, part(after, "metadata"))
		step.Status = partPatch(before, after, "status")
		if changes, ok := r.conditionChanges(before, after, now.object.GetGeneration()); ok {
			step.Conditions = changes
			if delete(step.Status, "conditions"); len(step.Status) == 0 {
				step.Status = nil
			}
		}
		steps, before = append(steps, step), after
	}
	return steps
}

func part(object map[string]any, key string) map[string]any {
	fields, _ := object[key].(map[string]any)
	return fields
}

// partPatch is empty, not nil, for a part that appears with nothing in it: to a gate that differs from no part.
func partPatch(before, after map[string]any, key string) map[string]any {
	patch := mergePatch(part(before, key), part(after, key))
	if patch == nil && before[key] == nil && after[key] != nil {
		return map[string]any{}
	}
	return patch
}

// mergePatch returns nil when nothing differs.
func mergePatch(before, after map[string]any) map[string]any {
	patch := map[string]any{}
	for key := range before {
		if _, kept := after[key]; !kept {
			patch[key] = nil
		}
	}
	for key, value := range after {
		was, wasMap := before[key].(map[string]any)
		is, isMap := value.(map[string]any)
		switch {
		case reflect.DeepEqual(before[key], value):
		case wasMap && isMap:
			patch[key] = mergePatch(was, is)
		default:
			patch[key] = value
		}
	}
	if len(patch) == 0 {
		return nil
	}
	return patch
}

// conditionChanges lists the conditions that changed, unless that would not give the same list again.
func (r *Recorder) conditionChanges(before, after map[string]any, generation int64) (changes []any, ok bool) {
	was, is := fieldpath.Values(before, "status.conditions[]"), fieldpath.Values(after, "status.conditions[]")
	types := func(list []any) (names []string) {
		for _, item := range list {
			names = append(names, catalogue.ConditionOf(item).Type)
		}
		return names
	}
	wasTypes, isTypes := types(was), types(is)
	var replayed []string
	for _, name := range wasTypes {
		if slices.Contains(isTypes, name) {
			replayed = append(replayed, name)
		} else {
			changes = append(changes, "-"+name)
		}
	}
	for i, name := range isTypes {
		if !slices.Contains(replayed, name) {
			replayed = append(replayed, name)
		}
		if at := slices.Index(wasTypes, name); at < 0 || !reflect.DeepEqual(was[at], is[i]) {
			changes = append(changes, r.shortCondition(is[i], generation))
		}
	}
	return changes, len(changes) > 0 && len(is) > 0 && slices.Equal(replayed, isTypes) && !slices.Contains(isTypes, "")
}

// shortCondition returns Type=Status/Reason where that says everything, and else the condition itself.
func (r *Recorder) shortCondition(item any, generation int64) any {
	declared := r.contract.Status["conditions"]
	condition := catalogue.ConditionOf(item)
	fields, _ := item.(map[string]any)
	observed, stamped := fields["observedGeneration"].(int64)
	expanded := map[string]any{"type": condition.Type, "status": condition.Status}
	if condition.Reason != "" {
		expanded["reason"] = condition.Reason
	}
	if stamped {
		expanded["observedGeneration"] = observed
	}
	short := condition.String()
	parsed, ok := catalogue.ParseCondition(short)
	switch {
	case declared.Type != catalogue.Conditions, !ok, parsed != condition, strings.Contains(short, "@"), !reflect.DeepEqual(fields, expanded):
		return item
	case !stamped && declared.ObservedGeneration:
		return short + "@none"
	case stamped && (!declared.ObservedGeneration || observed != generation):
		return fmt.Sprintf("%s@%d", short, observed)
	}
	return short
}
