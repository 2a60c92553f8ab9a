// Package render turns one HelmRelease into the objects that helm-controller would apply on an install or an upgrade.
//
// It is a plain function of its request and of the files that it reports: it reaches no network and no
// cluster, and reads nothing outside the chart's source. Template functions that are random or read the
// clock give fixed stand-ins, so two renders differ only where their inputs do.
package render

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

// DefaultKubeMinor is the Kubernetes 1.x release that charts see unless the request names another.
const DefaultKubeMinor = 37

// Request is everything that decides a release's objects, apart from the chart's files.
type Request struct {
	Chart   Source
	Release Release
	Values  Values
	// KubeMinor is the Kubernetes 1.x release. Zero means DefaultKubeMinor.
	KubeMinor int
	// APIs are what the cluster serves beyond Kubernetes' own, each as group/version or group/version/Kind.
	APIs []string
	// Helm3 selects the behaviour of Flux before 2.8.
	Helm3 bool
	// AnyKindInCRDsDir applies whatever a chart's crds directory holds, as older releases do.
	AnyKindInCRDsDir bool
	// ValuesIncomplete makes the required function give a placeholder instead of failing.
	ValuesIncomplete bool
	// Upgrade is nil for an install.
	Upgrade *Upgrade
	// OnlyValues asks for Result.Computed in place of the objects.
	OnlyValues bool
}

// Source says where a chart is and how source-controller packages it.
type Source struct {
	// Tree is the artifact, outside whose root nothing is read.
	source.Tree
	// Path is the chart's directory or archive, relative to Root.
	Path string
	// ValuesFiles replace the chart's values.yaml. They are relative to Root, or to the chart with ValuesInChart.
	ValuesFiles              []string
	ValuesInChart            bool
	IgnoreMissingValuesFiles bool
	// VersionMetadata replaces the part of the chart's version after the plus sign.
	VersionMetadata string
	// Archives supply the remote dependencies of a chart directory.
	Archives []Archive
}

// Dependency is a subchart that a chart directory takes from a repository.
type Dependency struct{ Repository, Name, Version string }

// Archive is a packaged dependency on disk.
type Archive struct {
	Dependency
	File string
}

// Result is a rendered release. At most one of Objects, Failure and Missing is set.
type Result struct {
	Name, Version string
	// Digest covers the chart's files and those of its dependencies.
	Digest  string
	Objects []Object
	Failure *Failure
	// Missing lists the dependencies for which the request has no archive.
	Missing []Dependency

	// Retry is set where the upgrade that follows a failed install gives anything else than the install.
	Retry *Retry
	// ReadsAction means that an upgrade may, because the chart asks which action runs or what the cluster holds.
	ReadsAction bool
	// Computed are the values with the chart's defaults.
	Computed Values
	// StoredSize is that of Helm's record of the release in bytes, or 0 if it is far below the limit.
	StoredSize int

	LookedUp []LookedUp
	// Lookups and CapabilityTests are the uses of cluster state that change the outcome.
	Lookups, CapabilityTests []Use
	// AskedAPIs are the APIs beyond Kubernetes' own that the templates tested for. Unless ListsAPIs
	// is set, no other entry of Request.APIs can change the result.
	AskedAPIs []string
	ListsAPIs bool

	// RemoteSchemas are the addresses in values.schema.json that were not followed.
	RemoteSchemas []string
	// Unread are the given values that the chart never reads. Empty is set for a chart with nothing in it.
	Unread []Unread
	Empty  *Empty
	// IdlePatches are the post-renderer patches whose target selects nothing.
	IdlePatches []PatchIndex
	// Links are the symbolic links that were followed, relative to the root.
	Links  []string
	Inputs inputs.Set
}

// Place is a line of one of the chart's files.
type Place struct {
	// Template is the path within the chart.
	Template string
	// File is the path relative to Source.Root. It is empty for a file inside an archive.
	File string
	Line int
}

// Object is one manifest. Its namespace is as the template wrote it.
type Object struct {
	JSON json.RawMessage
	Place
	// Hooks lists the hook events, and is empty for an ordinary object.
	Hooks       []string
	FromCRDsDir bool
	// UsesLookup means that its template reads an object that the release does not make.
	UsesLookup bool
	// UsesPlaceholder means that it depends on a value that stands in for an unknown one. DerivedFields are the paths,
	// as /spec/ports/0, that do so without showing the stand-in.
	UsesPlaceholder bool
	DerivedFields   []string
}

// Use is a question that a template puts to the cluster.
type Use struct {
	// Subject is the API tested for, or the apiVersion/Kind looked up.
	Subject string
	// Namespace and Name say what a lookup asks for. Own means that the release renders that object itself.
	Namespace, Name string
	Own             bool
	// Present is the answer that a capability test was given.
	Present bool
	Place
}

// PatchIndex points into spec.postRenderers.
type PatchIndex struct{ Renderer, Patch int }

// Stage is the step at which a release failed.
type Stage string

// The stages, in the order in which they run.
const (
	StageFind        Stage = "find"
	StageLoad        Stage = "load"
	StageValuesFiles Stage = "valuesFiles"
	StageName        Stage = "name"
	StageSchema      Stage = "schema"
	StageKubeVersion Stage = "kubeVersion"
	StageParse       Stage = "parse"
	StageExecute     Stage = "execute"
	StageManifest    Stage = "manifest"
	StagePostRender  Stage = "postRender"
)

// Failure is why the release cannot be installed.
type Failure struct {
	Stage   Stage
	Message string
	// Place is zero when no file of the chart is to blame.
	Place
	// Index is the entry of valuesFiles or postRenderers that failed.
	Index int
	// Violations are set at StageSchema.
	Violations []Violation
	// UsesPlaceholder means that the real value behind a placeholder might not fail.
	UsesPlaceholder bool
}

func (f *Failure) Error() string { return f.Message }

func failf(stage Stage, format string, args ...any) *Failure {
	return &Failure{Stage: stage, Message: fmt.Sprintf(format, args...)}
}

// asFailure gives a stage to an error that has none.
func asFailure(stage Stage, err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	return failf(stage, "%s", oneLine(err.Error()))
}

// NewTask returns the render task. It keeps the charts that it loads, and is safe for concurrent use.
func NewTask() worker.Task[Request, Result] {
	return worker.Task[Request, Result]{Name: "render", Run: new(renderer).render}
}

type renderer struct {
	// mutex matters only without workers: kustomize keeps its schema in globals.
	mutex    sync.Mutex
	charts   chartCache
	builtins builtinCache
	yaml     yamlFuncs
}

func (r *renderer) render(request Request) Result {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	loaded := r.charts.load(request.Chart)
	result := Result{Digest: loaded.digest, Failure: loaded.failure, Missing: loaded.missing, Links: loaded.links, Inputs: loaded.inputs}
	if loaded.chart != nil {
		result.Name, result.Version = loaded.chart.Name(), loaded.chart.Metadata.Version
	}
	if result.Failure != nil || len(result.Missing) > 0 {
		return result
	}
	if request.KubeMinor == 0 {
		request.KubeMinor = DefaultKubeMinor
	}
	job := &install{Request: request, loaded: loaded, builtin: r.builtins.at(request.KubeMinor), yaml: &r.yaml, result: &result}
	if result.Failure = job.prepare(); request.OnlyValues {
		result.Computed = job.values
	} else if result.Failure == nil {
		job.run()
	}
	return result
}
