package resolve

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const kubeConfigAnnotation = "fluxcd.controlplane.io/convertKubeConfigFrom"

// originalOf returns the ConfigMap or Secret that an object asks to be filled from, if the cluster holds it so far.
func (s *setRun) originalOf(content *manifest) (original *fleet.Object, copies bool) {
	namespace, name, copies := strings.Cut(content.GetAnnotations()[fleet.CopyFromAnnotation], "/")
	key := fleet.Key{GroupKind: content.GroupVersionKind().GroupKind(), Namespace: namespace, Name: name}
	return s.cluster.Find(s.applier.Target, key), copies
}

func (s *setRun) copyData(content *manifest, object *fleet.Object) *manifest {
	original, copies := s.originalOf(content)
	if copies && original == nil || content.GetAnnotations()[kubeConfigAnnotation] != "" {
		object.Uncertain = "its data is copied from an object that is not in Git"
	}
	if !copies || original == nil {
		return content
	}
	object.Encrypted, object.Uncertain = original.Encrypted, original.Uncertain
	return s.edit(content, func(copied *unstructured.Unstructured) {
		for _, field := range []string{"data", "stringData", "type"} {
			if value := original.Object[field]; value != nil && (field != "type" || copied.Object[field] == nil) {
				copied.Object[field] = value
			}
		}
	})
}

// templated locates a field of a ResourceSet's object in the template that made it.
type templated struct {
	owner    *fleet.Object
	template []any
	content  *manifest
}

// Locate implements fleet.Locator.
func (t templated) Locate(path ...any) finding.Position {
	text, isText := fieldpath.Get(t.owner.Object, t.template...).(string)
	if built, isBuilt := t.owner.Source.(*locator); isText && isBuilt {
		if position, isBlock := built.locateBlock(t.template); isBlock {
			position.Line += render.FieldLine(text, t.startIn(text), t.content.Object, path...)
			return position
		}
	}
	return t.owner.Source.Locate(slices.Concat(t.template, path)...)
}

// startIn returns the first line of the document that has the object's kind, and if possible its name.
func (t templated) startIn(text string) int {
	start, line := 0, 1
	for document := range strings.SplitSeq(text, "\n---") {
		if strings.Contains("\n"+document+"\n", "\nkind: "+t.content.GetKind()+"\n") {
			if strings.Contains(document, "name: "+t.content.GetName()+"\n") {
				return line
			}
			if start == 0 {
				start = line
			}
		}
		line += strings.Count(document, "\n") + 1
	}
	return max(start, 1)
}
