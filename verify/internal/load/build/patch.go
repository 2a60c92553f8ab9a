package build

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/fluxcd/pkg/apis/kustomize"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
)

// Patching applies patches to objects that only outline the real ones, so a patch that does not fit is passed over.
type Patching struct {
	Bases   []Base
	Patches []kustomize.Patch
}

// Base is some objects, which patches may also name as they were before the suffix.
type Base struct {
	Objects    []json.RawMessage
	NameSuffix string
}

// Patched is what a Patching gave.
type Patched struct {
	Objects []json.RawMessage
	// Failed holds kustomize's error for each patch that did not apply in full.
	Failed map[int]string
}

// PatchTask runs a Patching in a worker.
var PatchTask = worker.Task[Patching, Patched]{Name: "patching", Run: patch}

func patch(request Patching) Patched {
	schemaLock.Lock()
	defer schemaLock.Unlock()
	if objects, err := withPatches(request.Bases, request.Patches); err == nil {
		return Patched{Objects: objects}
	}
	result := Patched{Failed: map[int]string{}}
	result.Objects, _ = withPatches(request.Bases, nil)
	var parts, fitting []kustomize.Patch
	var partOf []int
	for i, whole := range request.Patches {
		for _, part := range operationsOf(whole) {
			parts, partOf = append(parts, part), append(partOf, i)
		}
	}
	// Few fail, so halving finds them in fewer builds than trying each would.
	var add func(from, to int)
	add = func(from, to int) {
		tried := slices.Concat(fitting, parts[from:to])
		switch objects, err := withPatches(request.Bases, tried); {
		case err == nil:
			result.Objects, fitting = objects, tried
		case to-from == 1:
			result.Failed[partOf[from]] = err.Error()
		case to-from > 1:
			add(from, (from+to)/2)
			add((from+to)/2, to)
		}
	}
	add(0, len(parts))
	return result
}

// operationsOf splits a JSON patch into one for each operation.
func operationsOf(whole kustomize.Patch) (parts []kustomize.Patch) {
	var operations []json.RawMessage
	if yaml.Unmarshal([]byte(whole.Patch), &operations) != nil {
		return []kustomize.Patch{whole}
	}
	for _, operation := range operations {
		parts = append(parts, kustomize.Patch{Patch: "[" + string(operation) + "]", Target: whole.Target})
	}
	return parts
}

func withPatches(bases []Base, patches []kustomize.Patch) (objects []json.RawMessage, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize crashed: %v", cause)
		}
	}()
	type kustomization struct {
		Resources  []string          `json:"resources"`
		NameSuffix string            `json:"nameSuffix,omitempty"`
		Patches    []kustomize.Patch `json:"patches,omitempty"`
	}
	files := filesys.MakeFsInMemory()
	write := func(name string, content any) {
		encoded, failure := yaml.Marshal(content)
		err = errors.Join(err, failure, files.WriteFile(path.Join("/", name), encoded))
	}
	top := kustomization{Patches: patches}
	for i, base := range bases {
		dir, listing := fmt.Sprint("base", i), kustomization{NameSuffix: base.NameSuffix}
		for j, object := range base.Objects {
			listing.Resources = append(listing.Resources, fmt.Sprint(j, ".yaml"))
			write(path.Join(dir, listing.Resources[j]), object)
		}
		write(path.Join(dir, "kustomization.yaml"), listing)
		top.Resources = append(top.Resources, "../"+dir)
	}
	if write("top/kustomization.yaml", top); err != nil {
		return nil, err
	}
	resources, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, "/top")
	if err != nil {
		return nil, err
	}
	for _, resource := range resources.Resources() {
		encoded, err := resource.MarshalJSON()
		if err != nil {
			return nil, err
		}
		objects = append(objects, encoded)
	}
	return objects, nil
}
