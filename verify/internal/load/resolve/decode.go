package resolve

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// decodedApplier is a manifest in Flux's own types. What does not fit them is left out.
type decodedApplier struct {
	kustomization *kustomizev1.Kustomization
	release       *helmv2.HelmRelease
	set           *resourceSet
	// invalidAt is the first field that does not fit, unless a placeholder is to blame.
	invalidAt []any
	cause     string
}

func (m *manifest) applier() decodedApplier {
	m.decodeOnce.Do(func() {
		switch m.GetKind() {
		case helmv2.HelmReleaseKind:
			m.decoded.release = decodeLeniently[helmv2.HelmRelease](m.Object, &m.decoded)
			m.decoded.release.Name, m.decoded.release.Namespace = m.GetName(), m.GetNamespace()
			return
		case kustomizev1.KustomizationKind:
			m.decoded.kustomization = decodeLeniently[kustomizev1.Kustomization](m.Object, &m.decoded)
		default:
			decodeResourceSet(m.Unstructured, &m.decoded)
		}
		m.decoded.kustomization.Name, m.decoded.kustomization.Namespace = m.GetName(), m.GetNamespace()
	})
	return m.decoded
}

func decodeInto[Typed any](object any) (*Typed, error) {
	typed := new(Typed)
	encoded, err := json.Marshal(object)
	if err == nil {
		err = kjson.Unmarshal(encoded, typed)
	}
	return typed, err
}

// maxUndecodable bounds the fields that are taken out of one object.
const maxUndecodable = 50

func decodeLeniently[Typed any](object map[string]any, result *decodedApplier) *Typed {
	for attempt := range maxUndecodable {
		typed, err := decodeInto[Typed](object)
		if err == nil {
			return typed
		}
		if attempt == 0 {
			object = runtime.DeepCopyJSON(object)
		}
		path, err := findUndecodableField[Typed](object, nil, func(value any) any { return value })
		if len(path) == 0 {
			break
		}
		value := fieldpath.Get(object, path...)
		// The metadata has checks of its own.
		if result.invalidAt == nil && path[0] == "spec" && !fleet.HasPlaceholder(fmt.Sprint(value)) {
			result.invalidAt, result.cause = path, undecodableCause(value, err)
		}
		setAt(object, path, nil)
	}
	return new(Typed)
}

// findUndecodableField narrows a decoding error down to one field, by decoding each field alone in its place.
func findUndecodableField[Typed any](value any, path []any, inPlace func(any) any) ([]any, error) {
	fails := func(candidate any) error {
		_, err := decodeInto[Typed](inPlace(candidate))
		return err
	}
	switch container := value.(type) {
	case map[string]any:
		for _, key := range sortedKeys(container) {
			wrap := func(inner any) any { return map[string]any{key: inner} }
			if fails(wrap(container[key])) != nil && fails(map[string]any{}) == nil {
				return findUndecodableField[Typed](container[key], append(slices.Clip(path), key), func(inner any) any { return inPlace(wrap(inner)) })
			}
		}
	case []any:
		for i, item := range container {
			if fails([]any{item}) != nil && fails([]any{}) == nil {
				return findUndecodableField[Typed](item, append(slices.Clip(path), i), func(inner any) any { return inPlace([]any{inner}) })
			}
		}
	}
	return path, fails(value)
}

var goType = regexp.MustCompile(`of type (\S+)$`)

func undecodableCause(value any, err error) string {
	wanted := goType.FindStringSubmatch(fmt.Sprint(err))
	if wanted == nil {
		if strings.Contains(fmt.Sprint(err), "duration") {
			return "is not a duration such as 30s, 10m or 1h30m"
		}
		return "has a value that Flux cannot read"
	}
	expected := "a mapping"
	switch name := wanted[1]; {
	case strings.HasPrefix(name, "[]"):
		expected = "a list"
	case name == "bool":
		expected = "a boolean"
	case strings.HasPrefix(name, "int"):
		expected = "a whole number"
	case name == "string" || strings.HasSuffix(name, "Policy") || strings.HasSuffix(name, "Name") || strings.HasSuffix(name, "Mode"):
		expected = "a string"
	}
	return fmt.Sprintf("is %s, but must be %s", typeName(value), expected)
}
