package trace

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// imagesEntry is an entry of images, in a kustomization file or in the Flux Kustomization.
type imagesEntry struct {
	name, newName string
	place         Place
	scope         []*resource
}

func (t *Trace) gatherImages(k *kustomization, scope []*resource) {
	for _, entry := range k.items("images") {
		if name := yamlfile.Get(entry, "name"); name != nil && !k.isComponent() {
			t.images = append(t.images, imagesEntry{name.Value, yamlfile.Text(entry, "newName"), k.at(name), slices.Clip(scope)})
		}
	}
	for i, entry := range t.request.Spec.Images {
		if k.root {
			t.images = append(t.images, imagesEntry{entry.Name, entry.NewName, Place{Spec: []any{"images", i, "name"}}, slices.Clip(scope)})
		}
	}
}

// unusedImages takes any string for an image, since a configuration may point kustomize at any field.
func (t *Trace) unusedImages(built []*unstructured.Unstructured) (faults []Fault) {
	if len(t.images) == 0 {
		return nil
	}
	present, images := map[string]bool{}, map[string]bool{}
	for _, object := range built {
		for _, field := range fieldpath.Search(object.Object, func(string) bool { return true }) {
			name := contents.ImageName(field.Text())
			if present[name] = true; field.Path[len(field.Path)-1] == "image" && name != "" {
				images[name] = true
			}
		}
	}
	// An entry further out may rename the image again, and a patch may delete what held it.
	written, renamed := map[string]bool{}, map[string]bool{}
	for _, entry := range t.images {
		renamed[entry.newName] = true
		written[entry.name] = written[entry.name] || len(entry.scope) == 0
	}
	seen := map[*resource]bool{}
	for _, entry := range t.images {
		for _, r := range entry.scope {
			if !seen[r] {
				seen[r] = true
				eachScalar(r.node, func(value string) { written[contents.ImageName(value)] = true })
			}
		}
	}
	for _, p := range t.patches {
		eachScalar(p.body, func(value string) { written[contents.ImageName(value)] = true })
	}
	for _, entry := range t.images {
		delete(images, entry.name)
		delete(images, entry.newName)
	}
	names := slices.Sorted(maps.Keys(images))
	for _, entry := range t.images {
		name := contents.ImageName(entry.name)
		if present[name] || written[name] || renamed[name] || entry.newName != "" && present[entry.newName] || strings.ContainsAny(name, `*+?|[(\$`) {
			continue
		}
		fault := Fault{
			Rule: ruleid.ImagesEntryUnused, Place: entry.place, About: entry.name, Severity: finding.Note,
			Message: fmt.Sprintf("no image in the build is named %s, so this entry of images changes nothing", entry.name),
			Fix:     "Give the image's name as the manifest writes it, or remove the entry.",
		}
		if meant := contents.LikeImage(name, names); meant != "" {
			fault.Severity, fault.Fix = "", "Write name: "+meant+"."
		}
		faults = append(faults, fault)
	}
	return faults
}

// eachScalar does not follow aliases: it meets what they stand for at the anchor.
func eachScalar(node *yaml.Node, visit func(string)) {
	if node.Kind == yaml.ScalarNode {
		visit(node.Value)
	}
	for _, child := range node.Content {
		eachScalar(child, visit)
	}
}
