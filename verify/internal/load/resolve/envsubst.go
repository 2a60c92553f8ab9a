package resolve

import (
	"context"
	"encoding/json"
	"fmt"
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

// fluxSubstitute has Flux's own code substitute. That takes an object through YAML five times, so it is first given each
// field that may vary by itself, which many objects share. A value that reaches beyond its field, as an open quote does,
// breaks that part or changes its shape, and then the whole is given.
func (r *Resolver) fluxSubstitute(object *manifest, values map[string]string) ([]byte, error) {
	if whole, fits := r.substituteBelow(object.Object, nil, values); fits {
		return json.Marshal(whole)
	}
	return r.substituteOnce(object.Object, values)
}

// substituteBelow returns a copy of the value at path. In a path, 0 stands for any item of a list.
func (r *Resolver) substituteBelow(value any, path []any, values map[string]string) (changed any, fits bool) {
	switch value := value.(type) {
	case string:
		if mayVary(value) {
			return r.substituteText(value, path, values)
		}
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, field := range value {
			if fields[key], fits = r.substituteBelow(field, append(path, key), values); !fits || mayVary(key) {
				return nil, false
			}
		}
		return fields, true
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			if items[i], fits = r.substituteBelow(item, append(path, 0), values); !fits {
				return nil, false
			}
		}
		return items, true
	}
	return value, true
}

// substituteText keeps the field at its own depth, so that its lines fold alike.
func (r *Resolver) substituteText(text string, path []any, values map[string]string) (changed any, fits bool) {
	var part any = text
	for _, step := range slices.Backward(path) {
		if key, isKey := step.(string); isKey {
			part = map[string]any{key: part}
		} else {
			part = []any{part}
		}
	}
	used := map[string]string{}
	for _, use := range variableUse.FindAllStringSubmatch(text, -1) {
		if value, isSet := values[use[1]]; isSet {
			used[use[1]] = value
		}
	}
	if encoded, err := r.substituteOnce(part.(map[string]any), used); err != nil || kjson.Unmarshal(encoded, &changed) != nil {
		return nil, false
	}
	for _, step := range path {
		fields, _ := changed.(map[string]any)
		items, _ := changed.([]any)
		if key, isKey := step.(string); isKey {
			changed, fits = fields[key]
		} else if fits = len(items) > 0; fits {
			changed = items[0]
		}
		if !fits || len(fields)+len(items) > 1 {
			return nil, false
		}
	}
	return changed, true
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
