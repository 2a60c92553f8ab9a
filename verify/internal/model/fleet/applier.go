package fleet

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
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
	// Alone marks a chart that is checked on its own. Its release is a stand-in, of which nothing is to be said.
	Alone bool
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
	// Reads are all that lookup asks for, whatever is done with the answer. One without a name is a list.
	Reads []Key
	// StoredSize is that of Helm's record of the release in bytes, or 0 if it is far below the limit.
	StoredSize int

	Retry Retry
	// Upgrade is set when the release is resolved as an upgrade of an earlier revision, and not as an install.
	Upgrade *Upgrade
	// UpgradeDiffers means that the chart or the release's settings can make an upgrade differ from an install.
	UpgradeDiffers bool
	// FollowsCommits means that each commit to this repo is a new version of the chart.
	FollowsCommits bool
	// PinsCommit means that the chart writes that version into a name, or into a field that may not change.
	PinsCommit bool
	// ComputedValues returns Values with the chart's defaults. It is set for a release that has rendered.
	ComputedValues func() map[string]any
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

// GateKind is the kind that a gate matches. Its Kind is empty for a gate on a whole group.
func GateKind(gate kustomize.CustomHealthCheck) schema.GroupKind {
	return schema.FromAPIVersionAndKind(gate.APIVersion, gate.Kind).GroupKind()
}

// GateFor returns the applier's entry for a kind, or nil. An exact one wins over its group's.
func (a *Applier) GateFor(kind schema.GroupKind) *kustomize.CustomHealthCheck {
	gates := a.Gates()
	for _, wanted := range []schema.GroupKind{kind, {Group: kind.Group}} {
		if i := slices.IndexFunc(gates, func(gate kustomize.CustomHealthCheck) bool { return GateKind(gate) == wanted }); i >= 0 {
			return &gates[i]
		}
	}
	return nil
}

// DependsOn returns spec.dependsOn, with each namespace filled in.
func (a *Applier) DependsOn() []meta.DependencyReference {
	var references []meta.DependencyReference
	if a.Release != nil {
		references = slices.Clone(a.Release.Spec.DependsOn)
	} else {
		references = slices.Clone(a.Kustomization.Spec.DependsOn)
	}
	for i := range references {
		references[i].Namespace = cmp.Or(references[i].Namespace, a.Namespace())
	}
	return references
}

// ReleaseName is the name under which Helm knows a release. helm-controller replaces the tail of a long one with a hash.
func ReleaseName(release *helmv2.HelmRelease) string {
	const limit, kept = 53, 40
	name := release.GetReleaseName()
	if len(name) <= limit {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return (name[:kept] + "-" + hex.EncodeToString(sum[:]))[:limit]
}

// ListsDependency reports whether spec.dependsOn names other.
func (a *Applier) ListsDependency(other *Applier) bool {
	return a.Kind() == other.Kind() && slices.ContainsFunc(a.DependsOn(), func(on meta.DependencyReference) bool {
		return on.Namespace == other.Namespace() && on.Name == other.Name()
	})
}
