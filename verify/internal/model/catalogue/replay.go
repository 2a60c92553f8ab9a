package catalogue

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
)

// Replay returns the status that the operator would give an object: that of the first healthy step of the fixtures,
// or unless healthy that of the step before. An object that asks to rest gets the first step that rests in the same way.
// It is nil where the operator writes none.
func (e *Entry) Replay(object *unstructured.Unstructured, healthy bool, now time.Time) (map[string]any, error) {
	samples, at, err := e.firstHealthy()
	if at < 0 {
		return nil, err
	}
	if resting := e.Contract.Resting(object); resting != "" && healthy {
		if rests := slices.IndexFunc(samples, func(s Sample) bool { return s.State == StatePaused && e.Contract.Resting(s.Object) == resting }); rests >= 0 {
			at = rests
		}
	}
	for !healthy && at > 0 && samples[at].State != StateStarting && samples[at].State != StateFirstStatus && samples[at].State != StateNoStatus {
		at--
	}
	status, _ := runtime.DeepCopyJSONValue(samples[at].Object.Object["status"]).(map[string]any)
	if status == nil {
		// What was written earlier has to go.
		return map[string]any{}, nil
	}
	restamp(status, samples[at].Object.GetGeneration(), object.GetGeneration(), now)
	for _, path := range slices.Sorted(maps.Keys(e.Contract.Status)) {
		if follows := e.Contract.Status[path].Follows; follows != "" && healthy {
			follow(status, path, followed(object, follows))
		}
	}
	return status, nil
}

func (e *Entry) firstHealthy() (samples []Sample, at int, err error) {
	fixtures, err := e.Fixtures()
	if fixtures == nil {
		return nil, -1, err
	}
	return fixtures.Samples, slices.IndexFunc(fixtures.Samples, func(s Sample) bool { return s.State == StateHealthy }), nil
}

// SetDefaults gives an object the counts that its status follows and that it leaves to its CRD's defaults.
func (e *Entry) SetDefaults(object *unstructured.Unstructured) error {
	samples, at, err := e.firstHealthy()
	for _, field := range e.Contract.Status {
		if at < 0 || field.Type != Integer || field.Follows == "" || len(followed(object, field.Follows)) > 0 {
			continue
		}
		for _, value := range followed(samples[at].Object, field.Follows) {
			_ = unstructured.SetNestedField(object.Object, value, strings.Split(field.Follows, ".")...) // A spec of another shape stays as it is.
		}
	}
	return err
}

var (
	pathInText = regexp.MustCompile(`\{[^{}]+\}`)
	followable = regexp.MustCompile(`(^|\{)(spec|metadata)(\.[^.{}]+)*($|\})`)
)

func followed(object *unstructured.Unstructured, follows string) []any {
	if !pathInText.MatchString(follows) {
		return fieldpath.Values(object.Object, follows)
	}
	return []any{pathInText.ReplaceAllStringFunc(follows, func(path string) string {
		return fmt.Sprint(fieldpath.Values(object.Object, strings.Trim(path, "{}"))...)
	})}
}

// follow sets a field. One in a list gives the list an item for each value, modelled on its first.
func follow(status map[string]any, path string, values []any) {
	list, within, inList := strings.Cut(path, fieldpath.Each+".")
	values = runtime.DeepCopyJSONValue(values).([]any)
	if !inList {
		if len(values) > 0 {
			_ = unstructured.SetNestedField(status, values[0], strings.Split(path, ".")...) // The fixtures are checked against the contract.
		}
		return
	}
	var items []any
	if models := fieldpath.Values(status, list+fieldpath.Each); len(models) > 0 {
		for _, value := range values {
			if item, ok := runtime.DeepCopyJSONValue(models[0]).(map[string]any); ok {
				follow(item, within, []any{value})
				items = append(items, item)
			}
		}
	}
	_ = unstructured.SetNestedSlice(status, items, strings.Split(list, ".")...) // As above.
}

// restamp moves each observed generation from the fixture's to the object's, and gives conditions what their schema requires.
func restamp(value any, from, to int64, now time.Time) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			restamp(item, from, to, now)
		}
	case map[string]any:
		for key, below := range value {
			switch {
			case key == "observedGeneration" && below == from:
				value[key] = to
			case key == "observedGeneration" && below == fmt.Sprint(from):
				value[key] = fmt.Sprint(to)
			default:
				restamp(below, from, to, now)
			}
		}
		if condition := ConditionOf(value); condition.Type != "" && condition.Status != "" {
			value["lastTransitionTime"] = now.UTC().Format(time.RFC3339)
		}
	}
}
