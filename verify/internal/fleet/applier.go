package fleet

import (
	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/kustomize"

	"github.com/fluxgate/fluxgate/verify/internal/finding"
)

// State says whether an applier's content is known.
type State int

const (
	// Resolved means that Objects is everything it applies.
	Resolved State = iota
	// Broken means that it failed to build or render. A problem says why, so rules add no noise.
	Broken
	// Unavailable means that its source or chart is not at hand. It is listed as unchecked.
	Unavailable
)

// Applier is a Kustomization or a HelmRelease: exactly one of the two fields is set.
// The output of a ResourceSet is modelled as a Kustomization whose Object is the ResourceSet.
type Applier struct {
	// Kustomization and Release may be shared between clusters. Never modify them.
	Kustomization *kustomizev1.Kustomization
	Release       *helmv2.HelmRelease
	// Object is the manifest that declares it. It is nil for a root that is not in the repo.
	Object *Object
	// Parent applies Object. It is nil for the root, even when the root applies itself.
	Parent *Applier
	// Target names the API server that receives Objects: empty for the cluster itself,
	// else the namespace/name of the kubeConfig reference.
	Target  string
	State   State
	Objects []*Object
	// Chart is set for every release, as far as it is known.
	Chart *Chart
}

// Chart describes a release's chart.
type Chart struct {
	// Name is the chart's own name. For one that is not at hand it is the last element of its address.
	Name    string
	Version string
	// Dir is the chart's directory relative to the root, when the chart lives in this repo.
	Dir string
	// Digest covers the chart's files.
	Digest string
	// Values are the merged values given to the chart. ValuesIncomplete means that some come
	// from an object that is not in the repo.
	Values           map[string]any
	ValuesIncomplete bool
	// Lookups are the lookup calls on which the output depends.
	Lookups []TemplateUse
	// CapabilityTests are the .Capabilities.APIVersions.Has tests on which the output depends.
	CapabilityTests []TemplateUse
}

// TemplateUse is one use of cluster state by a template.
type TemplateUse struct {
	// Subject is what was asked for: an API version, or apiVersion/Kind.
	Subject string
	// Name is the object that a lookup asks for, or empty for a list. Own means that the release renders it itself.
	Name string
	Own  bool
	// Template is the path within the chart. Position is zero when the chart is not in the repo.
	Template string
	Position finding.Position
}

// Kind is Kustomization, HelmRelease or ResourceSet.
func (a *Applier) Kind() string {
	if a.Object != nil {
		return a.Object.GetKind()
	}
	return kustomizev1.KustomizationKind
}

// Name is the applier's metadata.name.
func (a *Applier) Name() string {
	if a.Release != nil {
		return a.Release.Name
	}
	return a.Kustomization.Name
}

// Namespace is the applier's metadata.namespace.
func (a *Applier) Namespace() string {
	if a.Release != nil {
		return a.Release.Namespace
	}
	return a.Kustomization.Namespace
}

// ID is Kind/namespace/name.
func (a *Applier) ID() string { return a.Kind() + "/" + a.Namespace() + "/" + a.Name() }

// Home is the target on which the applier's own object lives, and with it its source, variables, values and dependencies.
func (a *Applier) Home() string {
	if a.Parent == nil {
		return ""
	}
	return a.Parent.Target
}

// Gates returns spec.healthCheckExprs.
func (a *Applier) Gates() []kustomize.CustomHealthCheck {
	if a.Release != nil {
		return a.Release.Spec.HealthCheckExprs
	}
	return a.Kustomization.Spec.HealthCheckExprs
}

// Suspended reports spec.suspend.
func (a *Applier) Suspended() bool {
	if a.Release != nil {
		return a.Release.Spec.Suspend
	}
	return a.Kustomization.Spec.Suspend
}
