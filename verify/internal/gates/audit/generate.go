package audit

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// maxAttempts bounds the search for a status that a gate passes.
const maxAttempts = 256

// slot is a field that an expression reads, with the values worth trying in it.
// In a list of conditions, conditionType says which item.
type slot struct {
	path          gate.Path
	conditionType string
	values        []any
}

// findPassing searches for an object that current holds for, made of nothing but the fields that it reads.
func (a *Auditor) findPassing(current *gate.Expression) *unstructured.Unstructured {
	slots := a.slotsOf(current.Usage())
	for attempt := range maxAttempts {
		var object any = map[string]any{"metadata": map[string]any{"name": "example", "generation": int64(1)}}
		rest := attempt
		for _, s := range slots {
			object = put(object, s.path, s.conditionType, s.values[rest%len(s.values)])
			rest /= len(s.values)
		}
		content, _ := object.(map[string]any)
		holds, err := current.Holds(content)
		switch {
		case holds:
			return &unstructured.Unstructured{Object: content}
		case rest > 0 || errors.Is(err, gate.ErrTooCostly):
			return nil
		}
	}
	return nil
}

func (a *Auditor) slotsOf(usage gate.Usage) (slots []slot) {
	add := func(path gate.Path, conditionType string, value any) {
		at := slices.IndexFunc(slots, func(s slot) bool { return s.conditionType == conditionType && slices.Equal(s.path, path) })
		if at < 0 {
			slots = append(slots, slot{path, conditionType, []any{value}})
		} else if !slices.Contains(slots[at].values, value) {
			slots[at].values = append(slots[at].values, value)
		}
	}
	for _, c := range usage.Comparisons {
		list, key := conditionKey(c.Path)
		types := []string{""}
		if list != nil {
			if types = equalsOn(usage, append(slices.Clone(list), fieldpath.Each, "type"), c.Item); types == nil {
				types = []string{"Ready"}
			}
		}
		for _, conditionType := range types {
			if key == "type" {
				add(append(slices.Clone(list), fieldpath.Each, "type"), conditionType, conditionType)
				continue
			}
			add(c.Path, conditionType, a.satisfying(c))
			if c.Other != nil {
				add(c.Other, conditionType, a.satisfying(c))
			}
		}
	}
	for _, read := range usage.Reads {
		if read.Use == gate.AsBoolean {
			add(read.Path, "", true)
			add(read.Path, "", false)
		}
	}
	return slots
}

// satisfying returns a value for which a comparison holds.
func (a *Auditor) satisfying(c gate.Comparison) any {
	switch literal := c.Literal.(type) {
	case nil:
		if a.typeAt(c.Path) == typeString {
			return "example"
		}
		return int64(1)
	case int64:
		return literal + map[string]int64{">": 1, "<": -1, "!=": 1}[c.Operator]
	case bool:
		return literal == (c.Operator == "==")
	case string:
		if c.Operator == "==" {
			return literal
		}
		others := Enum(a.inCRD(c.Path).Schema)
		if _, key := conditionKey(c.Path); key == "status" {
			others = []string{"True", "False"}
		}
		return append(slices.DeleteFunc(others, func(other string) bool { return other == literal }), "example")[0]
	}
	return c.Literal
}

// put returns a copy of value with a field set. A list gets one item, or for conditions one of each type.
func put(value any, path []string, conditionType string, leaf any) any {
	if len(path) == 0 {
		return leaf
	}
	if path[0] != fieldpath.Each {
		fields, _ := value.(map[string]any)
		object := maps.Collect(maps.All(fields))
		object[path[0]] = put(fields[path[0]], path[1:], conditionType, leaf)
		return object
	}
	items, _ := value.([]any)
	items = slices.Clone(items)
	isCondition := conditionType != "" && len(path) == 2
	at := slices.IndexFunc(items, func(item any) bool { return !isCondition || catalogue.ConditionOf(item).Type == conditionType })
	if at < 0 {
		at, items = len(items), append(items, nil)
		if isCondition {
			items[at] = map[string]any{"type": conditionType, "status": "True", "reason": "Example", "message": "", "observedGeneration": int64(1)}
		}
	}
	items[at] = put(items[at], path[1:], conditionType, leaf)
	return items
}

func with(object *unstructured.Unstructured, path []string, conditionType string, leaf any) *unstructured.Unstructured {
	content, _ := put(object.Object, path, conditionType, leaf).(map[string]any)
	return &unstructured.Unstructured{Object: content}
}

// soundsTransient recognises the words that operators commonly use for work under way.
func soundsTransient(value string) bool {
	return slices.ContainsFunc([]string{"pending", "progress", "creating", "provisioning", "starting", "initializing", "updating", "reconciling", "waiting"},
		func(word string) bool { return strings.Contains(strings.ToLower(value), word) }) && !strings.Contains(strings.ToLower(value), "fail") &&
		!strings.Contains(strings.ToLower(value), "error")
}
