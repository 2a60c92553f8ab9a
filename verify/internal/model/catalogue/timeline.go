package catalogue

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// Play applies each step in turn and fills Samples. A fault is a *yamlfile.FileError in file.
func (f *Fixtures) Play(file string, contract *Contract) error {
	start := merge(map[string]any{
		"apiVersion": contract.Resource.APIVersion,
		"kind":       contract.Resource.Kind,
		"metadata":   map[string]any{"name": "example", "generation": int64(1)},
	}, f.Object)
	ends := map[string]map[string]any{"": start}
	f.Samples = nil
	for _, timeline := range f.Timelines {
		object := ends[timeline.From]
		for i, step := range timeline.Steps {
			var err error
			if object, err = step.apply(object, contract, i == 0 && timeline.From == ""); err != nil {
				return &yamlfile.FileError{File: file, Line: step.Line, Cause: err.Error()}
			}
			name := fmt.Sprintf("step %d of %s (%s)", i+1, timeline.Name, step.State)
			f.Samples = append(f.Samples, Sample{Step: step, Name: name, Timeline: timeline.Name, Object: &unstructured.Unstructured{Object: object}})
		}
		ends[timeline.Name] = object
	}
	return nil
}

func (s Step) apply(before map[string]any, contract *Contract, creates bool) (map[string]any, error) {
	object := maps.Clone(before)
	patch := func(key string, with map[string]any) {
		if with != nil {
			object = merge(object, map[string]any{key: with})
		}
	}
	generation := func() int64 { return (&unstructured.Unstructured{Object: object}).GetGeneration() }
	if s.Spec != nil && !creates {
		patch("metadata", map[string]any{"generation": generation() + 1})
	}
	patch("metadata", s.Metadata)
	patch("spec", s.Spec)
	patch("status", s.Status)
	if s.Conditions != nil {
		patch("status", map[string]any{"conditions": setConditions(fieldpath.Values(object, "status.conditions[]"), s.Conditions)})
	}
	if object["status"] == nil {
		return object, nil
	}
	var err error
	object["status"], err = expander{contract, generation()}.expand(object["status"], nil)
	return object, err
}

// merge applies a JSON merge patch. It changes neither argument, so steps can share what they leave alone.
func merge(base, patch map[string]any) map[string]any {
	merged := make(map[string]any, len(base))
	maps.Copy(merged, base)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(merged, key)
		case map[string]any:
			below, _ := merged[key].(map[string]any)
			merged[key] = merge(below, value)
		default:
			merged[key] = value
		}
	}
	return merged
}

// setConditions returns nil for an empty list, which operators leave out.
func setConditions(list, changes []any) any {
	for _, change := range changes {
		name, remove := strings.CutPrefix(conditionType(change), "-")
		switch at := slices.IndexFunc(list, func(item any) bool { return conditionType(item) == name }); {
		case remove && at >= 0:
			list = slices.Delete(list, at, at+1)
		case at >= 0:
			list[at] = change
		case !remove:
			list = append(list, change)
		}
	}
	if len(list) == 0 {
		return nil
	}
	return list
}

func conditionType(item any) string {
	if short, ok := item.(string); ok {
		name, _, _ := strings.Cut(short, "=")
		return name
	}
	return ConditionOf(item).Type
}

// expander turns short conditions into maps.
type expander struct {
	contract   *Contract
	generation int64
}

func (e expander) expand(value any, path []string) (expanded any, err error) {
	switch value := value.(type) {
	case map[string]any:
		object := make(map[string]any, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if object[key], err = e.expand(value[key], append(path, key)); err != nil {
				return nil, err
			}
		}
		return object, nil
	case []any:
		field := e.contract.Status[fieldpath.Join(path)]
		list := make([]any, len(value))
		for i, item := range value {
			if short, ok := item.(string); ok && field.Type == Conditions {
				list[i], err = e.condition(short, field.ObservedGeneration)
			} else {
				list[i], err = e.expand(item, append(path, fieldpath.Each))
			}
			if err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return value, nil
}

func (e expander) condition(short string, stamped bool) (map[string]any, error) {
	text, stamp, explicit := strings.Cut(short, "@")
	condition, ok := ParseCondition(text)
	if !ok {
		return nil, fmt.Errorf("the condition %q is not of the form Type=Status/Reason", short)
	}
	item := map[string]any{"type": condition.Type, "status": condition.Status}
	if condition.Reason != "" {
		item["reason"] = condition.Reason
	}
	switch {
	case explicit && stamp != "none":
		generation, err := strconv.ParseInt(stamp, 10, 64)
		if err != nil {
			return nil, fmt.Errorf("in the condition %q, @ takes a generation or none", short)
		}
		item["observedGeneration"] = generation
	case !explicit && stamped:
		item["observedGeneration"] = e.generation
	}
	return item, nil
}
