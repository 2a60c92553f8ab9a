package status

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/fluxcd/pkg/apis/meta"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// fluxObject holds the fields that a diagnosis reads from any Flux kind. The controllers' own types
// each describe one kind in one version, and a cluster may serve an older one.
type fluxObject struct {
	key fleet.Key
	raw *unstructured.Unstructured
	// members is set once they have been read.
	members *[]fleet.Key

	Spec struct {
		Suspend          bool                          `json:"suspend"`
		Type             string                        `json:"type"`
		Wait             bool                          `json:"wait"`
		DependsOn        []reference                   `json:"dependsOn"`
		HealthChecks     []reference                   `json:"healthChecks"`
		HealthCheckExprs []kustomize.CustomHealthCheck `json:"healthCheckExprs"`
		KubeConfig       *struct{}                     `json:"kubeConfig"`
		SourceRef        *reference                    `json:"sourceRef"`
		ChartRef         *reference                    `json:"chartRef"`
		Chart            json.RawMessage               `json:"chart"`
		ValuesFrom       []reference                   `json:"valuesFrom"`
		PostBuild        struct {
			SubstituteFrom []reference `json:"substituteFrom"`
		} `json:"postBuild"`
		ReleaseName      string `json:"releaseName"`
		TargetNamespace  string `json:"targetNamespace"`
		StorageNamespace string `json:"storageNamespace"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration *int64                    `json:"observedGeneration"`
		Conditions         []metav1.Condition        `json:"conditions"`
		Inventory          *helmv2.ResourceInventory `json:"inventory"`
		Artifact           struct {
			Revision string `json:"revision"`
		} `json:"artifact"`
		LastAttemptedRevision string `json:"lastAttemptedRevision"`
		HelmChart             string `json:"helmChart"`
		StorageNamespace      string `json:"storageNamespace"`
		// History has the shape of a HelmRelease's. A Kustomization's shares no field that is read.
		History         helmv2.Snapshots `json:"history"`
		Failures        int64            `json:"failures"`
		InstallFailures int64            `json:"installFailures"`
		UpgradeFailures int64            `json:"upgradeFailures"`
	} `json:"status"`
}

type reference struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace"`
	Name       string `json:"name"`
}

// from completes a reference with the group, kind and namespace that it leaves out.
func (r reference) from(defaults schema.GroupKind, namespace string) fleet.Key {
	kind := schema.GroupKind{Group: defaults.Group, Kind: cmp.Or(r.Kind, defaults.Kind)}
	if r.APIVersion != "" {
		kind = schema.FromAPIVersionAndKind(r.APIVersion, kind.Kind).GroupKind()
	}
	return fleet.Key{GroupKind: kind, Namespace: cmp.Or(r.Namespace, namespace), Name: r.Name}
}

// readFlux returns the Flux objects in scope, in a fixed order.
func (p *pass) readFlux(ctx context.Context) []*fluxObject {
	var objects []*fluxObject
	for _, kind := range fluxKinds() {
		for _, raw := range p.reads.list(ctx, kind).sorted() {
			if object := p.decodeFlux(raw); object != nil {
				objects = append(objects, object)
			}
			switch {
			case kind == kindKustomization:
				p.summary.Kustomizations++
			case kind == kindRelease:
				p.summary.Releases++
			case kind.Group == fleet.SourceGroup:
				p.summary.Sources++
			}
		}
	}
	return objects
}

func (p *pass) decodeFlux(raw *unstructured.Unstructured) *fluxObject {
	key := fleet.KeyOf(raw)
	if object, known := p.flux[key]; known {
		return object
	}
	object := &fluxObject{key: key, raw: raw}
	encoded, err := json.Marshal(raw.Object)
	if err == nil {
		err = json.Unmarshal(encoded, object)
	}
	if err != nil {
		p.reads.fail(key.GroupKind.String(), fmt.Errorf("%s cannot be decoded: %w", key, err))
		object = nil
	}
	p.flux[key] = object
	return object
}

// condition returns the zero value for a condition that is not set.
func (o *fluxObject) condition(conditionType string) metav1.Condition {
	if condition := apimeta.FindStatusCondition(o.Status.Conditions, conditionType); condition != nil {
		return *condition
	}
	return metav1.Condition{}
}

func (o *fluxObject) stale() bool {
	return o.Status.ObservedGeneration != nil && *o.Status.ObservedGeneration != o.raw.GetGeneration()
}

func (o *fluxObject) ready() bool {
	// No controller reconciles an OCI HelmRepository, so it never has a status.
	static := o.key.GroupKind == kindHelmRepository && o.Spec.Type == "oci"
	return static || o.condition(meta.ReadyCondition).Status == metav1.ConditionTrue && !o.stale()
}

func (o *fluxObject) stalled() bool {
	return o.condition(meta.StalledCondition).Status == metav1.ConditionTrue
}

func (o *fluxObject) suspended() bool {
	return o.Spec.Suspend || o.raw.GetAnnotations()["fluxcd.controlplane.io/reconcile"] == "disabled"
}

// remote reports that its objects are in another cluster.
func (o *fluxObject) remote() bool { return o.Spec.KubeConfig != nil }

// source returns the object whose artifact it uses.
func (o *fluxObject) source() (key fleet.Key, ok bool) {
	ref := cmp.Or(o.Spec.SourceRef, o.Spec.ChartRef)
	if namespace, name, found := strings.Cut(o.Status.HelmChart, "/"); ref == nil && found {
		ref = &reference{Kind: kindHelmChart.Kind, Namespace: namespace, Name: name}
	}
	if ref == nil {
		// Until the HelmChart is recorded, the chart's own source is the nearest thing.
		var template struct {
			Spec struct {
				SourceRef *reference `json:"sourceRef"`
			} `json:"spec"`
		}
		if json.Unmarshal(o.Spec.Chart, &template) != nil || template.Spec.SourceRef == nil {
			return key, false
		}
		ref = template.Spec.SourceRef
	}
	return ref.from(kindGitRepository, o.key.Namespace), true
}

// secrets returns the Secrets from which it takes values.
func (o *fluxObject) secrets() []fleet.Key {
	var keys []fleet.Key
	for _, references := range [][]reference{o.Spec.ValuesFrom, o.Spec.PostBuild.SubstituteFrom} {
		for _, ref := range references {
			if ref.Kind == fleet.KindSecret.Kind {
				keys = append(keys, fleet.Key{GroupKind: fleet.KindSecret, Namespace: o.key.Namespace, Name: ref.Name})
			}
		}
	}
	return keys
}
