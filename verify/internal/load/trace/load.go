package trace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	kustypes "sigs.k8s.io/kustomize/api/types"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// kustomization is one kustomization file. The root has no path when Flux generates it.
type kustomization struct {
	path, dir string
	node      *yaml.Node
	root      bool
}

func (k *kustomization) items(field string) []*yaml.Node { return yamlfile.Items(k.node, field) }
func (k *kustomization) at(node *yaml.Node) Place        { return Place{Path: k.path, Line: node.Line} }
func (k *kustomization) isComponent() bool {
	return yamlfile.Text(k.node, "kind") == kustypes.ComponentKind
}

func (t *Trace) fail(rule string, place Place, about, message, fix string) {
	t.faults = append(t.faults, Fault{Rule: rule, Place: place, About: about, Message: message, Fix: fix})
}

// resolve finds what an entry names, and records why if it cannot.
func (t *Trace) resolve(dir, name string, from Place) (path string, isDir, ok bool) {
	if t.budget--; t.budget < 0 || source.IsRemote(name) {
		return "", false, false
	}
	path = filepath.Join(dir, name)
	t.references[path] = from
	real, info, err := t.view.Stat(path)
	switch omission, omitted := errors.AsType[*source.Omission](err); {
	case omitted:
		fix := omission.Fix
		if t.view.Generator != "" && source.Contains(t.view.Root, path) {
			fix = cmp.Or(t.misspeltPathFix(path), fix)
		}
		t.fail(ruleid.PathMissing, from, name, name+" "+omission.Cause, fix)
	case filepath.IsAbs(name) || errors.Is(err, source.ErrOutside):
		t.fail(ruleid.PathMissing, from, name, name+" "+source.ErrOutside.Error(), "Move it into the repo: Flux reads nothing outside its source.")
	case errors.Is(err, source.ErrIgnored):
		t.fail(ruleid.PathMissing, from, name, name+" "+err.Error(),
			fmt.Sprintf("Add !/%s to .sourceignore, or to the source's spec.ignore if it has one.", t.view.Rel(path)))
	case err != nil:
		t.fail(ruleid.PathMissing, from, name, name+" does not exist", t.missingPathFix(path))
		t.faults[len(t.faults)-1].Slip = slipOf(t.missingStep(path))
	default:
		return real, info.IsDir(), true
	}
	return "", false, false
}

func (t *Trace) missingPathFix(path string) string {
	if top := workTreeAbove(t.view.Root); top != "" {
		if _, err := os.Stat(filepath.Join(top, t.view.Rel(path))); err == nil {
			return "It exists in the Git repo above this directory. Run fluxgate at the repo's root, and choose with --cluster or --entry."
		}
	}
	if fix := t.misspeltPathFix(path); fix != "" {
		return fix
	}
	return "Correct the path, or commit what it names."
}

// misspeltPathFix is empty unless something with a like name stands where the path ends.
func (t *Trace) misspeltPathFix(path string) string {
	step, names := t.missingStep(path)
	if nearest := text.Nearest(step, names); nearest != "" {
		return fmt.Sprintf("Write %s instead of %s.", nearest, step)
	}
	return ""
}

// noteSkippedComponent makes only a note, since a component for each of some clusters is what the setting is for.
func (t *Trace) noteSkippedComponent(name, path string, from Place) {
	if !source.Contains(t.view.Root, path) {
		return
	}
	if fix := t.misspeltPathFix(path); fix != "" {
		t.skipped = append(t.skipped, Fault{
			Rule: ruleid.PathMissing, Severity: finding.Note, Place: from, About: name, Fix: fix,
			Message: name + " does not exist, and ignoreMissingComponents skips it without a word",
		})
	}
}

// workTreeAbove returns the top of the Git work tree that holds dir, unless that is dir itself.
func workTreeAbove(dir string) string {
	for top := dir; top != filepath.Dir(top); top = filepath.Dir(top) {
		if _, err := os.Stat(filepath.Join(top, ".git")); err == nil && top == dir {
			break
		} else if err == nil {
			return top
		}
	}
	return ""
}

func (t *Trace) directory(dir, name string, from Place) (string, bool) {
	path, isDir, ok := t.resolve(dir, name, from)
	if ok && !isDir {
		t.fail(ruleid.PathMissing, from, name, name+" is a file, not a directory", "Name the directory that holds it.")
	}
	return path, ok && isDir
}

// open returns the kustomization of a directory that an entry names, or nil.
func (t *Trace) open(dir, name string, from Place, asComponent bool) *kustomization {
	if _, err := os.ReadDir(dir); errors.Is(err, os.ErrPermission) {
		t.fail(ruleid.BuildFailed, from, name, "the directory "+t.view.Rel(dir)+" cannot be read: permission denied", "Make it readable.")
		return nil
	}
	if slices.ContainsFunc(t.entered, func(outer string) bool { return source.Contains(dir, outer) }) {
		t.fail(ruleid.BuildFailed, from, name, name+" leads back to a directory that is being built, which is a cycle",
			"Remove this entry, or name the files themselves.")
		return nil
	}
	file := t.view.KustomizationIn(dir)
	if file == "" {
		t.fail(ruleid.PathMissing, from, name, name+" has no kustomization.yaml, or an ignore rule leaves it out",
			"Add one: only the directory in spec.path may go without.")
		return nil
	}
	k := t.load(file, false)
	if from.Path == "" && len(from.Spec) == 1 {
		from = Place{Path: file, Line: 1}
	}
	switch {
	case k.node == nil:
	case asComponent && !k.isComponent():
		t.fail(ruleid.BuildFailed, from, name, name+" is listed as a component, but is not of kind Component", "List it under resources.")
	case !asComponent && k.isComponent():
		t.fail(ruleid.BuildFailed, from, name, name+" is a Component, but is included as a resource",
			"List it under components, or move it out of the directory that Flux scans.")
	}
	return k
}

func (t *Trace) load(path string, root bool) *kustomization {
	k := &kustomization{path: path, dir: filepath.Dir(path), root: root}
	documents := t.parse(path)
	if len(documents) == 0 {
		t.fail(ruleid.BuildFailed, Place{Path: path, Line: 1}, "", "the kustomization file is empty", "Give it a resources list; resources: [] will do.")
		return k
	}
	if k.node = documents[0]; k.node.Kind != yaml.MappingNode {
		t.fail(ruleid.YAMLInvalid, k.at(k.node), "", "the kustomization file is not a mapping", "Start it with apiVersion, kind and resources.")
		return k
	}
	fields := fieldsOf(reflect.TypeFor[kustypes.Kustomization]())
	for i := 0; i < len(k.node.Content); i += 2 {
		key, value := k.node.Content[i], yamlfile.Follow(k.node.Content[i+1])
		name, of, known := fields.find(key.Value)
		switch {
		case key.Tag == "!!merge":
		case !known:
			t.unknownKey(k, key, "", fields.names())
		case name == "kind" && value.Value != "" && value.Value != kustypes.KustomizationKind && value.Value != kustypes.ComponentKind:
			t.fail(ruleid.BuildFailed, k.at(key), name, "the kind of a kustomization file must be Kustomization or Component, not "+value.Value,
				"Write `kind: Kustomization`. If it is a manifest, give the file another name.")
		case of.Kind() == reflect.Slice && value.Kind != yaml.SequenceNode && value.Tag != "!!null":
			t.fail(ruleid.BuildFailed, k.at(key), name, name+" must be a list", "Start each entry with a dash.")
		default:
			t.checkNestedKeys(k, value, of, name)
		}
	}
	return k
}

// unknownKey takes the dotted path of the field that holds the key, which is empty at the top.
func (t *Trace) unknownKey(k *kustomization, key *yaml.Node, within string, known []string) {
	fix := "Remove it."
	if index := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, "new"+key.Value) }); index >= 0 {
		fix = "Write " + known[index] + "."
	} else if nearest := text.Nearest(key.Value, known); nearest != "" {
		fix = "Write " + nearest + "."
	}
	message, about := key.Value+" is not a kustomization field", key.Value
	if within != "" {
		message, about = key.Value+" is not a field of "+within, within+"."+key.Value
	}
	if k.root {
		t.droppedKeys = append(t.droppedKeys, Fault{
			Rule: ruleid.KustomizationKeyDropped, Place: k.at(key), About: about,
			Message: message + ", and Flux drops it without a word", Fix: fix, Slip: slipOf(key.Value, known),
		})
	} else {
		t.fail(ruleid.BuildFailed, k.at(key), about, message, fix)
		t.faults[len(t.faults)-1].Slip = slipOf(key.Value, known)
	}
}

type fieldTypes map[string]reflect.Type

var typeFields memo.Map[reflect.Type, fieldTypes]

// fieldsOf returns the JSON fields of one of kustomize's types.
func fieldsOf(of reflect.Type) fieldTypes {
	return typeFields.Get(of, func() fieldTypes {
		fields := fieldTypes{}
		for _, field := range reflect.VisibleFields(of) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" && field.IsExported() && (name != "" || !field.Anonymous) {
				fields[cmp.Or(name, field.Name)] = field.Type
			}
		}
		return fields
	})
}

// find ignores case, as the JSON decoder that kustomize uses does.
func (f fieldTypes) find(key string) (string, reflect.Type, bool) {
	for name, of := range f {
		if strings.EqualFold(name, key) {
			return name, of, true
		}
	}
	return "", nil, false
}

func (f fieldTypes) names() []string {
	var names []string
	for name := range f {
		names = append(names, name)
	}
	return names
}

func (t *Trace) parse(path string) []*yaml.Node {
	parsed := t.files.read(path)
	if parsed.denied {
		t.fail(ruleid.BuildFailed, Place{Path: path, Line: 1}, "", "the file cannot be read: permission denied", "Make it readable.")
	}
	if fault := parsed.fault; fault != nil {
		t.fail(ruleid.YAMLInvalid, Place{Path: path, Line: fault.Line}, "", "invalid YAML: "+fault.Cause, "Correct the YAML at or just before this line.")
	}
	return parsed.documents
}

// noteUnreadTail covers text after the end of a document. kustomize decodes once between separators, so it never sees it.
func (t *Trace) noteUnreadTail(path string) {
	if fault := t.files.read(path).fault; fault != nil && strings.Contains(fault.Cause, "expected <document start>") {
		t.skipped = append(t.skipped, Fault{
			Rule: ruleid.YAMLInvalid, Place: Place{Path: path, Line: fault.Line},
			Message: "the document has ended before this line, and Flux drops the rest without a word",
			Fix:     "Put --- before a new object, and indent no line less than the document's first.",
		})
	}
}

// checkManifest reports whether a document is an object that kustomize can identify.
func (t *Trace) checkManifest(path string, node *yaml.Node) bool {
	place, id := Place{Path: path, Line: node.Line}, identityOf(node)
	switch {
	case node.Kind == yaml.MappingNode && len(node.Content) == 0:
		return false
	case id.kind == "":
		t.fail(ruleid.BuildFailed, place, id.String(), "the document has no kind, so it is not a Kubernetes object",
			"Add apiVersion and kind. If it is another sort of YAML, keep it out of the build with a kustomization.yaml or .sourceignore.")
		return false
	case id.name == "":
		t.fail(ruleid.BuildFailed, place, id.String(), "the "+id.kind+" has no metadata.name", "Give it a name.")
	case id.apiVersion == "":
		t.fail(ruleid.BuildFailed, place, id.String(), id.kind+" "+id.name+" has no apiVersion", "Add it.")
	}
	if key := yamlfile.RepeatedKey(node); key != nil {
		t.fail(ruleid.YAMLInvalid, Place{Path: path, Line: key.Line}, id.String()+" "+key.Value, "the key "+key.Value+" appears twice in one mapping",
			"Keep one. If a second object starts here, put --- before it.")
	}
	return true
}

func (t *Trace) noteDuplicate(seen map[identity]*resource, r *resource, entry Place) {
	first := seen[r.current()]
	if first == nil || r.generated || first.generated {
		seen[r.current()] = r
		return
	}
	fault := Fault{Rule: ruleid.BuildFailed, Object: r.current().String(), Place: Place{Path: r.path, Line: r.node.Line}, Fix: "Keep one of them, and make the other a patch."}
	fault.Message = fmt.Sprintf("%s %s is in the build twice: it is also at %s:%d", r.current().kind, r.current().name, t.view.Rel(first.path), first.node.Line)
	// A directory that is included twice repeats all its objects.
	fault.Cause = "twice"
	if first.node == r.node && first.path == r.path && entry.Path != "" {
		fault.Place, fault.Fix = entry, "Remove this entry, or the other one that leads to the file."
	}
	t.faults = append(t.faults, fault)
}
