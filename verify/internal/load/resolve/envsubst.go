package resolve

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	fluxkustomize "github.com/fluxcd/pkg/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/kustomize/api/provider"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
)

// mayVary reports whether substitution could change text. It leaves $NAME alone.
func mayVary(text string) bool { return strings.Contains(text, "${") || strings.Contains(text, "$$") }

// fluxSubstitute has Flux's own code substitute. That takes an object through YAML five times,
// so it is first given only the fields that may vary, which many objects share. A value that reaches beyond
// its field, as an open quote does, breaks that part or changes its shape, and then the whole is given.
func (r *Resolver) fluxSubstitute(object *manifest, values map[string]string) ([]byte, error) {
	if part, widen := narrow(object.Object); widen != nil {
		var after map[string]any
		if encoded, err := r.substituteOnce(part.(map[string]any), values); err == nil && kjson.Unmarshal(encoded, &after) == nil {
			if whole, fits := widen(after); fits {
				return json.Marshal(whole)
			}
		}
	}
	return r.substituteOnce(object.Object, values)
}

type substituted struct {
	encoded []byte
	err     error
}

func (r *Resolver) substituteOnce(fields map[string]any, values map[string]string) ([]byte, error) {
	content, _ := json.Marshal(fields) // It holds only what JSON decoded to.
	key := "substitution " + digestOf(fmt.Appendf(content, "%q", values))
	result := r.substituted.Get(key, func() (result substituted) {
		result.encoded, result.err = worker.Stored(r.Pool, key, func() ([]byte, error) { return substituteFields(fields, values) })
		return result
	})
	return result.encoded, result.err
}

// narrow returns the part of value that may vary, each field at its own depth so that its lines fold alike.
// widen puts a changed part back into a copy, unless its shape has changed. It is nil if nothing may vary.
func narrow(value any) (part any, widen func(any) (any, bool)) {
	switch value := value.(type) {
	case string:
		if mayVary(value) {
			return value, func(after any) (any, bool) { return after, true }
		}
	case map[string]any:
		fields, wideners := map[string]any{}, map[string]func(any) (any, bool){}
		for key, field := range value {
			if mayVary(key) {
				return value, func(any) (any, bool) { return nil, false }
			}
			if part, widen := narrow(field); widen != nil {
				fields[key], wideners[key] = part, widen
			}
		}
		if len(fields) > 0 {
			return fields, func(after any) (any, bool) { return widenMap(value, after, wideners) }
		}
	case []any:
		var items []any
		wideners := map[int]func(any) (any, bool){}
		for i, item := range value {
			if part, widen := narrow(item); widen != nil {
				items, wideners[i] = append(items, part), widen
			}
		}
		if len(items) > 0 {
			return items, func(after any) (any, bool) { return widenList(value, after, wideners) }
		}
	}
	return nil, nil
}

func widenMap(original map[string]any, after any, wideners map[string]func(any) (any, bool)) (any, bool) {
	changed, _ := after.(map[string]any)
	whole := maps.Clone(original)
	for key, widen := range wideners {
		field, fits := changed[key]
		if fits {
			whole[key], fits = widen(field)
		}
		if !fits {
			return nil, false
		}
	}
	return whole, len(changed) == len(wideners)
}

func widenList(original []any, after any, wideners map[int]func(any) (any, bool)) (any, bool) {
	changed, _ := after.([]any)
	whole, fits := slices.Clone(original), len(changed) == len(wideners)
	for place, i := range slices.Sorted(maps.Keys(wideners)) {
		if fits {
			whole[i], fits = wideners[i](changed[place])
		}
	}
	return whole, fits
}

func substituteFields(fields map[string]any, values map[string]string) (encoded []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	inline := map[string]any{}
	for name, value := range values {
		if variableName.MatchString(name) {
			inline[name] = value
		}
	}
	kustomization := unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"postBuild": map[string]any{"substitute": inline}}}}
	resource, err := provider.NewDefaultDepProvider().GetResourceFactory().FromMap(fields)
	if err != nil {
		return nil, err
	}
	if resource, err = fluxkustomize.SubstituteVariables(context.Background(), nil, kustomization, resource, fluxkustomize.SubstituteWithAlways(true)); err != nil {
		return nil, err
	}
	return resource.MarshalJSON()
}
