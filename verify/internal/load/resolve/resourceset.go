package resolve

import (
	"cmp"
	"errors"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	ssautils "github.com/fluxcd/pkg/ssa/utils"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

const copyFromAnnotation = "fluxcd.controlplane.io/copyFrom"

type resourceSet struct {
	Spec struct {
		build.ResourceSet
		InputsFrom    []any `json:"inputsFrom"`
		InputStrategy struct {
			Name string `json:"name"`
		} `json:"inputStrategy"`
		CommonMetadata *kustomizev1.CommonMetadata `json:"commonMetadata"`
		Wait           bool                        `json:"wait"`
	} `json:"spec"`
}

func resourceSetAsKustomization(object *unstructured.Unstructured) *kustomizev1.Kustomization {
	set, _ := decodeInto[resourceSet](object.Object) // prepareResourceSet reports what does not fit.
	return &kustomizev1.Kustomization{Spec: kustomizev1.KustomizationSpec{Prune: true, Wait: set.Spec.Wait, CommonMetadata: set.Spec.CommonMetadata}}
}

func (c *run) prepareResourceSet(applier *fleet.Applier) job {
	set, err := decodeInto[resourceSet](applier.Object.Object)
	switch {
	case err != nil:
		return c.unavailable(applier, unchecked.ResourceSetDynamic, "its spec is not that of a ResourceSet with static inputs", "Check it against the ResourceSet CRD with --crds.")
	case len(set.Spec.InputsFrom) > 0 || set.Spec.InputStrategy.Name == "Permute" || len(set.Spec.Resources) == 0 && set.Spec.ResourcesTemplate == "":
		return c.unavailable(applier, unchecked.ResourceSetDynamic, "its objects depend on input providers or steps, which are known only at run time", "Put static inputs in spec.inputs to have it checked.")
	}
	return func() func() {
		expansion, err := build.ExpandTask.Call(c.ctx, c.Pool, set.Spec.ResourceSet)
		return func() { c.commitResourceSet(applier, expansion, err) }
	}
}

func (c *run) commitResourceSet(applier *fleet.Applier, expansion build.Expansion, err error) {
	owner := applier.Object
	if failure, overLimit := errors.AsType[*worker.Failure](err); overLimit {
		applier.State = fleet.Broken
		c.reads.Spoil()
		c.report(ruleid.LimitExceeded, owner.Finding(failure.Reason, "Simplify the templates."))
		return
	}
	c.err = cmp.Or(c.err, err)
	switch {
	case expansion.Error == "":
	case strings.Contains(expansion.Error, "not defined") || strings.Contains(expansion.Error, `key "id"`) || strings.Contains(expansion.Error, `key "provider"`):
		c.unavailable(applier, unchecked.ResourceSetDynamic, "its templates use a function or input that only Flux Operator has", "Check it with flux-operator build resourceset.")()()
	default:
		applier.State = fleet.Broken
		c.report(ruleid.BuildFailed, owner.Finding("the template fails: "+expansion.Error, "Correct the template, or add the input.", templatePath(expansion.FailedTemplate)...))
	}
	for i, encoded := range expansion.Objects {
		content := c.edit(c.intern(encoded), func(object *unstructured.Unstructured) {
			if common := applier.Kustomization.Spec.CommonMetadata; common != nil {
				ssautils.SetCommonMetadata([]*unstructured.Unstructured{object}, common.Labels, common.Annotations)
			}
		})
		object := &fleet.Object{Source: templated{owner: owner, template: templatePath(expansion.Templates[i])}}
		c.add(applier, c.copyData(applier, content, object), object)
	}
}

// copyData fills a ConfigMap or a Secret from the one that its annotation names.
func (c *run) copyData(applier *fleet.Applier, content *manifest, object *fleet.Object) *manifest {
	namespace, name, copies := strings.Cut(content.GetAnnotations()[copyFromAnnotation], "/")
	if !copies {
		return content
	}
	original := c.cluster.Find(applier.Target, fleet.Key{GroupKind: content.GroupVersionKind().GroupKind(), Namespace: namespace, Name: name})
	if original == nil {
		object.Uncertain = "its data is copied from an object that is not in Git"
		return content
	}
	object.Encrypted = original.Encrypted
	return c.edit(content, func(copied *unstructured.Unstructured) {
		for _, field := range []string{"data", "stringData"} {
			if data := original.Object[field]; data != nil {
				copied.Object[field] = data
			}
		}
	})
}

func templatePath(index int) []any {
	if index < 0 {
		return []any{"spec", "resourcesTemplate"}
	}
	return []any{"spec", "resources", index}
}

// templated locates a field of a ResourceSet's object in the template that made it.
type templated struct {
	owner    *fleet.Object
	template []any
}

// Locate implements fleet.Locator.
func (t templated) Locate(path ...any) finding.Position {
	return t.owner.Source.Locate(append(t.template[:len(t.template):len(t.template)], path...)...)
}
