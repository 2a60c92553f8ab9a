package contents

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

//go:embed links.yaml
var linksFile []byte

// linkTable is links.yaml.
type linkTable struct {
	Pod       []catalogue.Reference `json:"pod"`
	Container []catalogue.Reference `json:"container"`
	Values    []catalogue.Reference `json:"values"`
	Policy    []catalogue.Reference `json:"policy"`
	Kinds     []struct {
		Kinds []string `json:"kinds"`
		catalogue.Links
	} `json:"kinds"`
	Given []string `json:"given"`

	byKind map[schema.GroupKind][]*catalogue.Links
	// fluxGroups completes the references among Flux's objects, which give a kind and no group.
	fluxGroups map[string]string
}

var table = sync.OnceValue(func() *linkTable {
	t := &linkTable{byKind: map[schema.GroupKind][]*catalogue.Links{}, fluxGroups: map[string]string{}}
	documents, err := yamlfile.ParseDocuments("links.yaml", linksFile)
	if err == nil {
		err = documents[0].Decode(t)
	}
	if err != nil {
		panic(err) // The file is part of the program.
	}
	for i, entry := range t.Kinds {
		for _, name := range entry.Kinds {
			kind := schema.ParseGroupKind(name)
			t.byKind[kind] = append(t.byKind[kind], &t.Kinds[i].Links)
			if isFluxGroup(kind.Group) {
				t.fluxGroups[kind.Kind] = kind.Group
			}
		}
	}
	return t
})

func isFluxGroup(group string) bool { return strings.HasSuffix(group, ".fluxcd.io") }

// Links returns what the table and the item's contract say of its kind.
func (i *Item) Links() []*catalogue.Links {
	links := table().byKind[i.GroupKind]
	if i.Entry != nil {
		links = append(slices.Clip(links), &i.Entry.Contract.Links)
	}
	return links
}

// IsGiven reports whether Kubernetes or Flux's own installation makes the object.
func IsGiven(key fleet.Key) bool {
	id := key.String()
	return slices.ContainsFunc(table().Given, func(pattern string) bool { return text.Glob(pattern, id) })
}

const annotationsPath = "metadata.annotations."

// selectAt is fieldpath.Select, but takes all that follows metadata.annotations for one key.
func selectAt(root any, dotted string) []fieldpath.Field {
	key, isAnnotation := strings.CutPrefix(dotted, annotationsPath)
	if !isAnnotation {
		return fieldpath.Select(root, dotted)
	}
	path := []any{"metadata", "annotations", key}
	if value := fieldpath.Get(root, path...); value != nil {
		return []fieldpath.Field{{Value: value, Path: path}}
	}
	return nil
}

// selectBelow is selectAt within a field, and gives paths from the root.
func selectBelow(base fieldpath.Field, dotted string) []fieldpath.Field {
	fields := selectAt(base.Value, dotted)
	for i := range fields {
		fields[i].Path = slices.Concat(base.Path, fields[i].Path)
	}
	return fields
}
