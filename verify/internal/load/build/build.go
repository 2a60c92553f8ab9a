// Package build runs kustomize as kustomize-controller does. A build is a plain function of its
// request and the files that it reads: it writes nothing into the repo and never uses the network.
package build

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	fluxkustomize "github.com/fluxcd/pkg/kustomize"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	kustypes "sigs.k8s.io/kustomize/api/types"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

// MaxObjects bounds the manifests that one build reads, and so its output.
const MaxObjects = 10_000

// Request is one build.
type Request struct {
	Tree source.Tree
	// Path is a directory of the tree. It may also be one manifest or a Component, with Wrap.
	Path string
	// Wrap builds Path through an otherwise empty kustomization that lists it under this field.
	Wrap Wrapping
	Spec Spec
	// ReplacesImages has an entry of Spec.Images replace the kustomization file's own, as older releases do.
	ReplacesImages bool
	// Files stand in for files of the tree, by absolute path.
	Files map[string][]byte
	// Remotes maps the remote bases that are at hand to their place on disk. Others are left out.
	Remotes map[string]Remote
}

// Wrapping is a list field of a kustomization.
type Wrapping string

// The ways to wrap a path.
const (
	AsResource  Wrapping = "resources"
	AsComponent Wrapping = "components"
)

// Remote is a pulled remote base: Path lies within Root.
type Remote struct{ Root, Path string }

// Result is what a build gave. Error is kustomize's own text, which may quote the files.
type Result struct {
	Objects []json.RawMessage
	Error   string
	Reads   inputs.Set
	// Remotes are the remote bases that were left out.
	Remotes []string
	// Links are the symbolic links that the build read through.
	Links []string
	// UTF16 lists the manifests in that encoding.
	UTF16 []string
	// BareCR lists the manifests in which a document separator follows a lone carriage return, where kustomize does not see it.
	BareCR []string
	// Refusal is set when a file is past a limit, whatever kustomize made of that.
	Refusal *Refusal
}

// Refusal is a file that was not handed to kustomize.
type Refusal struct {
	Path, Cause string
	Line        int
	OverLimit   bool
}

// Task runs a build in a worker.
var Task = worker.Task[Request, Result]{Name: "build", Run: Run}

// kustomize keeps its OpenAPI schema in a global.
var schemaLock sync.Mutex

// Run builds in this process.
func Run(request Request) Result {
	schemaLock.Lock()
	defer schemaLock.Unlock()
	files := newFileSystem(request)
	files.crds = newSetAside()
	objects, err := run(files, request)
	if !files.crds.isEmpty() && (err != nil || !files.crds.isSettled()) {
		files = newFileSystem(request)
		objects, err = run(files, request)
	}
	result := files.result
	result.Objects, result.Reads = objects, files.view.Reads
	if err != nil {
		result.Error = err.Error()
	}
	return result
}

func run(files *fileSystem, request Request) (objects []json.RawMessage, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize crashed: %v", cause)
		}
	}()
	dir, err := generate(files, request)
	if err != nil {
		return nil, err
	}
	resources, err := runKustomize(files, dir)
	if err != nil {
		return nil, err
	}
	if resources.Size() > MaxObjects {
		return nil, errTooManyObjects
	}
	for _, resource := range resources.Resources() {
		if resource.GetApiVersion() == "" {
			return nil, fmt.Errorf("%s %s has no apiVersion", resource.GetKind(), resource.GetName())
		}
		encoded, err := encode(resource)
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", resource.GetKind(), resource.GetName(), err)
		}
		objects = append(objects, files.crds.restore(resource, encoded))
	}
	return objects, nil
}

var errTooManyObjects = fmt.Errorf("the build has more than the limit of %d objects", MaxObjects)

// runKustomize has the options of Flux's Build. That function also reloads the OpenAPI schema on each call,
// which takes longer than most builds, so it is kept for the kustomizations that change the schema.
func runKustomize(files *fileSystem, dir string) (resmap.ResMap, error) {
	resources, err := krusty.MakeKustomizer(&krusty.Options{
		LoadRestrictions: kustypes.LoadRestrictionsNone,
		PluginConfig:     kustypes.DisabledPluginConfig(),
	}).Run(files, dir)
	if files.customSchema {
		resources, err = fluxkustomize.Build(files, dir)
	}
	if files.result.Refusal != nil {
		return nil, errors.New(files.result.Refusal.Cause)
	}
	return resources, err
}
