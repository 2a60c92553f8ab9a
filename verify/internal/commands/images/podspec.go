package images

import (
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// use is one place where an object names an image.
type use struct {
	reference string
	path      []any
	volume    bool
}

// usesIn finds pod specs by their shape, so that it needs no list of kinds and sees those in custom resources too.
func usesIn(object *fleet.Object) []use {
	switch object.Key().GroupKind {
	// What these hold is a schema or a template, and the objects made from it are in the fleet themselves.
	case fleet.KindCRD, fleet.KindHelmRelease, fleet.KindKustomization, fleet.KindResourceSet:
		return nil
	}
	if isIdleTest(object) {
		return nil
	}
	var uses []use
	walk(object.Object, nil, &uses)
	return uses
}

// isIdleTest reports a Helm test that Flux will not run.
func isIdleTest(object *fleet.Object) bool {
	otherHook := func(hook string) bool { return !strings.HasPrefix(hook, "test") }
	return len(object.Hooks) > 0 && !slices.ContainsFunc(object.Hooks, otherHook) && !object.Applier.Release.GetTest().Enable
}

func walk(node any, path []any, uses *[]use) {
	switch node := node.(type) {
	case map[string]any:
		if len(path) >= 2 {
			switch path[len(path)-2] {
			case "containers", "initContainers", "ephemeralContainers":
				if image, _ := node["image"].(string); image != "" {
					*uses = append(*uses, use{reference: image, path: append(slices.Clone(path), "image")})
				}
			case "volumes":
				source, _ := node["image"].(map[string]any)
				if image, _ := source["reference"].(string); image != "" {
					*uses = append(*uses, use{reference: image, path: append(slices.Clone(path), "image", "reference"), volume: true})
				}
			}
		}
		for key, child := range node {
			walk(child, append(path, key), uses)
		}
	case []any:
		for i, child := range node {
			walk(child, append(path, i), uses)
		}
	}
}

func isReference(text string) bool { return contents.CheckImage(text) == nil }

func isPattern(text string) bool {
	return strings.ContainsAny(text, "*?!|") || strings.Contains(text, "{{")
}
