package resolve

import (
	"cmp"
	"path"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// instanceInFile reads the file that points Flux Operator at the entry: a FluxInstance, a release of one, or that release's values.
func (c *run) instanceInFile() (found *fluxInstance) {
	file := c.entry.InstanceFile
	if file == "" {
		return nil
	}
	view := source.NewView(source.Tree{Root: c.Root, Filtered: true})
	content, _ := view.Read(view.Join(file))
	// What builds the file may patch it.
	mayBePatched := view.KustomizationIn(view.Join(path.Dir(file))) != ""
	c.reads.Include(view.Reads)
	documents, _ := yamlfile.Parse(yamlfile.ToUTF8(content))
	for _, document := range documents {
		for _, item := range (yamlfile.Document{Root: document}).Objects() {
			fields, _ := yamlfile.Value(item.Root).(map[string]any)
			object := &fleet.Object{Unstructured: &unstructured.Unstructured{Object: fields}, Source: nodeLocator{file, item.Root}}
			var instance *fluxInstance
			switch spec := fields["spec"]; object.GetKind() {
			case fleet.KindFluxInstance.Kind:
				instance = newInstance(spec, object.GetNamespace(), mayBePatched)
				instance.object = object
			case fleet.KindHelmRelease.Kind:
				instance = newInstance(fieldpath.Get(spec, "values", "instance"), cmp.Or(fieldpath.Text(spec, "targetNamespace"), object.GetNamespace()), true)
			default:
				instance = newInstance(fields["instance"], "", true)
			}
			if instance.Sync.Path != "" && (found == nil || c.isEntry(instance.Sync.Path)) {
				found = instance
			}
		}
	}
	return found
}

func (c *run) reportUnreadInstances() {
	view := source.NewView(source.Tree{Root: c.Root})
	for _, file := range c.entry.UnreadInstances {
		content, _ := view.Read(view.Join(file))
		if _, err := yamlfile.ParseDocuments(file, content); err != nil {
			c.cluster.AddUnchecked(unchecked.FluxVersion, "FluxInstance//"+file, "it cannot be read, so the newest Flux with default flags was assumed: "+err.Error(), "Correct that file.")
		}
	}
	c.reads.Include(view.Reads)
}

// nodeLocator finds the lines of an object that is read straight from a file.
type nodeLocator struct {
	file string
	root *yaml.Node
}

// Locate implements fleet.Locator.
func (l nodeLocator) Locate(path ...any) finding.Position {
	node, line := l.root, l.root.Line
	for _, step := range path {
		var at *yaml.Node
		switch step := step.(type) {
		case string:
			at, node = yamlfile.Entry(node, step)
		case int:
			if items := yamlfile.Items(node); step < len(items) {
				at, node = items[step], items[step]
			}
		}
		if at == nil {
			break
		}
		line = at.Line
	}
	return finding.Position{File: l.file, Line: line}
}
