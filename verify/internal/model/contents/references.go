package contents

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Reference is a field that names another object.
type Reference struct {
	Kind schema.GroupKind
	// Namespace is where the name is looked up, if the kind has namespaces.
	Namespace, Name string
	Path            []any
	// Keys are the fields that name keys of a Secret or ConfigMap, and Ports those that name a port of a Service.
	Keys, Ports []fieldpath.Field
	Optional    bool
	// CrossesNamespaces means that a field beside the name may give a namespace.
	CrossesNamespaces bool
	Holds             catalogue.Holds
	Report            catalogue.Report
}

// Scalar prints a string, a number or a boolean, and is empty for anything else.
func Scalar(value any) string {
	switch value.(type) {
	case string, bool, int64, float64:
		return fmt.Sprint(value)
	}
	return ""
}

// References returns the objects that the item names.
func (i *Item) References() (references []Reference) {
	if i.Object == nil {
		return nil
	}
	root := fieldpath.Field{Value: i.Object.Object}
	for _, links := range i.Links() {
		references = append(references, readAll(links.References, root, root, i.Namespace)...)
	}
	if strings.HasSuffix(i.Kind, "Policy") {
		references = append(references, readAll(table().Policy, root, root, i.Namespace)...)
	}
	pod, found := i.PodSpec()
	if !found {
		return references
	}
	mounts := map[string][]fieldpath.Field{}
	for _, container := range Containers(pod) {
		references = append(references, readAll(table().Container, root, container, i.Namespace)...)
		for _, mount := range selectBelow(container, "volumeMounts[]") {
			name := fieldpath.Text(mount.Value, "name")
			mounts[name] = append(mounts[name], mount)
		}
	}
	replaced := fieldpath.Values(i.Object.Object, "spec.volumeClaimTemplates[].metadata.name")
	for _, reference := range readAll(table().Pod, root, pod, i.Namespace) {
		if within := reference.Path[len(pod.Path):]; within[0] == "volumes" {
			volume := fieldpath.Text(pod.Value, within[0], within[1], "name")
			if slices.Contains(replaced, any(volume)) {
				continue
			}
			// The kubelet passes over a volume that no container mounts. The scheduler does not pass over its claim.
			if mounts[volume] == nil && reference.Kind != fleet.KindPVC {
				reference.Holds = catalogue.HoldsNothing
			}
			// Without items the volume's files are its keys, and a subPath that is none of them mounts an empty directory.
			if (within[2] == "secret" || within[2] == "configMap") && len(reference.Keys) == 0 {
				for _, mount := range mounts[volume] {
					reference.Keys = append(reference.Keys, selectBelow(mount, "subPath")...)
				}
			}
		}
		references = append(references, reference)
	}
	return references
}

// ValuesReferences returns what a release's values seem to name, outside the blocks that are switched off.
// Paths start at the HelmRelease.
func ValuesReferences(release *fleet.Applier) (references []Reference) {
	root := fieldpath.Field{Value: map[string]any{"spec": map[string]any{"values": release.Chart.Values}}}
	EachEnabled(release.Chart.Values, []any{"spec", "values"}, func(field fieldpath.Field) {
		if _, isMapping := field.Value.(map[string]any); isMapping {
			references = append(references, readAll(table().Values, root, field, release.Release.GetReleaseNamespace())...)
		}
	})
	return references
}

// EachEnabled visits a value and all below it in a fixed order, but for mappings that say enabled: false. The path is reused between calls.
func EachEnabled(value any, path []any, visit func(fieldpath.Field)) {
	if fieldpath.Get(value, "enabled") == false {
		return
	}
	visit(fieldpath.Field{Value: value, Path: path})
	switch value := value.(type) {
	case map[string]any:
		for _, key := range sortedKeys(value) {
			EachEnabled(value[key], append(path, key), visit)
		}
	case []any:
		for index, item := range value {
			EachEnabled(item, append(path, index), visit)
		}
	}
}

func readAll(declared []catalogue.Reference, root, base fieldpath.Field, namespace string) (references []Reference) {
	for _, entry := range declared {
		for _, field := range selectBelow(base, entry.Path) {
			if field.Text() != "" {
				references = append(references, read(entry, root, field, namespace))
			}
		}
	}
	return references
}

func read(declared catalogue.Reference, root, name fieldpath.Field, namespace string) Reference {
	around := name.Path[:len(name.Path)-1]
	beside := fieldpath.Field{Value: fieldpath.Get(root.Value, around...), Path: around}
	fields := func(dotted string) []fieldpath.Field {
		if strings.HasPrefix(dotted, ".") {
			return selectBelow(beside, dotted)
		}
		return selectBelow(root, dotted)
	}
	one := func(dotted string) string {
		if found := fields(dotted); len(found) == 1 {
			return Scalar(found[0].Value)
		}
		return ""
	}
	reference := Reference{
		Kind:      schema.GroupKind{Group: declared.Group, Kind: cmp.Or(one(declared.KindAt), declared.Kind)},
		Namespace: cmp.Or(one(declared.NamespaceAt), namespace), Name: name.Text(), Path: name.Path,
		Keys: fields(declared.KeyAt), Optional: one(declared.OptionalAt) == "true", CrossesNamespaces: declared.NamespaceAt != "",
		Holds: cmp.Or(declared.Holds, catalogue.HoldsReady), Report: cmp.Or(declared.Report, catalogue.ReportMissing),
	}
	if group, _, _ := strings.Cut(one(declared.GroupAt), "/"); group == "core" || group == "v1" {
		reference.Kind.Group = ""
	} else if group != "" {
		reference.Kind.Group = group
	} else if isFluxGroup(declared.Group) {
		reference.Kind.Group = cmp.Or(table().fluxGroups[reference.Kind.Kind], declared.Group)
	}
	for _, dotted := range declared.PortAt {
		reference.Ports = append(reference.Ports, fields(dotted)...)
	}
	return reference
}
