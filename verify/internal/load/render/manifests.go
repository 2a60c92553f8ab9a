package render

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	release "helm.sh/helm/v4/pkg/release/v1"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/yaml"
)

// document is one manifest on its way through the post-renderers.
type document struct {
	*resource.Resource
	template, text string
	line           int
}

// object is an Object with what the later steps need to know of it.
type object struct {
	Object
	template string
	content  *unstructured.Unstructured
}

// objectsOf reads the templates' output as helm-controller does. It always post-renders, to add its labels,
// so the output is read by kustomize, which is stricter than Helm about repeated keys and objects.
func (in *install) objectsOf(run execution) ([]object, *Failure) {
	if run.err != nil {
		return nil, in.templateFailure(run.err)
	}
	strategy := in.Release.PostRenderStrategy
	var objects []object
	var manifests, hooks []document
	factory := provider.NewDefaultDepProvider().GetResourceFactory()
	for _, template := range slices.Sorted(maps.Keys(run.files)) {
		outline := newOutline(in.source(template))
		for _, text := range splitManifests(run.files[template]) {
			if strategy == helmv2.PostRenderStrategyNoHooks {
				if hook := asHook(text); hook != nil {
					plain := document{template: template, text: text, line: outline.start(hook.GetKind(), hook.GetName())}
					var failure *Failure
					if objects, failure = in.appendObject(objects, plain, hook); failure != nil {
						return nil, failure
					}
					continue
				}
			}
			resources, err := factory.SliceFromBytes([]byte(text))
			if err != nil {
				return nil, in.manifestFailure(template, text, err)
			}
			for _, parsed := range resources {
				doc := document{Resource: parsed, template: template, text: text, line: outline.start(parsed.GetKind(), parsed.GetName())}
				if strategy == helmv2.PostRenderStrategySeparate && parsed.GetAnnotations()[release.HookAnnotation] != "" {
					hooks = append(hooks, doc)
				} else {
					manifests = append(manifests, doc)
				}
			}
		}
	}
	for _, stream := range [][]document{hooks, manifests} {
		rendered, failure := in.postRender(stream)
		if failure != nil {
			return nil, failure
		}
		for _, doc := range rendered {
			content, err := decode(doc)
			if err != nil {
				return nil, in.documentFailure(doc, err)
			}
			if common := in.Release.CommonMetadata; common != nil {
				setMetadata(content, "labels", common.Labels)
				setMetadata(content, "annotations", common.Annotations)
			}
			setMetadata(content, "labels", in.Release.originLabels())
			if objects, failure = in.appendObject(objects, doc, content); failure != nil {
				return nil, failure
			}
		}
	}
	return objects, nil
}

func splitManifests(text string) []string {
	split := releaseutil.SplitManifests(text)
	documents := make([]string, len(split))
	for i := range documents {
		documents[i] = split[fmt.Sprintf("manifest-%d", i)]
	}
	return documents
}

// asHook reads a manifest as Helm alone would, and returns nil unless it is a hook.
func asHook(text string) *unstructured.Unstructured {
	content := &unstructured.Unstructured{}
	if !strings.Contains(text, release.HookAnnotation) || yaml.Unmarshal([]byte(text), &content.Object) != nil {
		return nil
	}
	if _, isHook, _ := unstructured.NestedString(content.Object, "metadata", "annotations", release.HookAnnotation); !isHook {
		return nil
	}
	return content
}

func decode(doc document) (*unstructured.Unstructured, error) {
	// RNode.Map would put the whole object, which may be a Secret, into its error.
	content := &unstructured.Unstructured{}
	return content, doc.YNode().Decode(&content.Object)
}

func (in *install) documentFailure(doc document, err error) *Failure {
	failure := in.manifestFailure(doc.template, doc.text, err)
	if failure.Line <= 1 {
		failure.Line = max(doc.line, 1)
	}
	return failure
}

// appendObject does what Helm does between the post-renderers and the API server.
func (in *install) appendObject(objects []object, doc document, content *unstructured.Unstructured) ([]object, *Failure) {
	made := object{template: doc.template, content: content}
	made.Place = in.place(doc.template, "")
	made.Line = max(doc.line, 1)
	metadata, err := checkMetadata(content)
	if err != nil {
		return nil, in.documentFailure(doc, err)
	}
	if events, isHook := metadata.Annotations[release.HookAnnotation]; isHook {
		if made.Hooks = hookEvents(events); made.Hooks == nil {
			return objects, nil
		}
	} else {
		setMetadata(content, "labels", map[string]string{"app.kubernetes.io/managed-by": "Helm"})
		setMetadata(content, "annotations", map[string]string{
			"meta.helm.sh/release-name": in.Release.Name, "meta.helm.sh/release-namespace": in.Release.Namespace,
		})
	}
	if made.JSON, err = json.Marshal(content.Object); err != nil {
		return nil, in.documentFailure(doc, errNotJSON)
	}
	return append(objects, made), nil
}

var errNotJSON = errors.New("a map has a key that is not a string, or a number is not finite; quote it")

// checkMetadata refuses what Helm's client does before it sends anything.
func checkMetadata(content *unstructured.Unstructured) (metadata metav1.ObjectMeta, err error) {
	if content.GetAPIVersion() == "" {
		return metadata, fmt.Errorf("%s %s has no apiVersion", content.GetKind(), content.GetName())
	}
	for _, field := range []string{"labels", "annotations"} {
		entries, _, _ := unstructured.NestedFieldNoCopy(content.Object, "metadata", field)
		values, _ := entries.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(values)) {
			switch values[key].(type) {
			case bool, int, int64, uint64, float64, []any, map[string]any:
				return metadata, fmt.Errorf("metadata.%s.%s of %s %s is not a string; quote it", field, key, content.GetKind(), content.GetName())
			}
		}
	}
	encoded, err := json.Marshal(content.Object["metadata"])
	if err != nil {
		return metadata, errNotJSON
	}
	return metadata, json.Unmarshal(encoded, &metadata)
}

// hookEvents returns nil if Helm does not know one of the events, in which case it drops the object.
func hookEvents(annotation string) (events []string) {
	for event := range strings.SplitSeq(annotation, ",") {
		switch event := release.HookEvent(strings.ToLower(strings.TrimSpace(event))); event {
		case release.HookPreInstall, release.HookPostInstall, release.HookPreUpgrade, release.HookPostUpgrade,
			release.HookPreRollback, release.HookPostRollback, release.HookPreDelete, release.HookPostDelete, release.HookTest:
			events = append(events, event.String())
		case "test-success":
			events = append(events, release.HookTest.String())
		default:
			return nil
		}
	}
	return events
}

// setMetadata adds labels or annotations, and leaves the others as they are even if they are not strings.
func setMetadata(content *unstructured.Unstructured, field string, entries map[string]string) {
	metadata, ok := content.Object["metadata"].(map[string]any)
	if !ok || len(entries) == 0 {
		return
	}
	if metadata[field] == nil {
		metadata[field] = map[string]any{}
	}
	if existing, ok := metadata[field].(map[string]any); ok {
		for key, value := range entries {
			existing[key] = value
		}
	}
}
