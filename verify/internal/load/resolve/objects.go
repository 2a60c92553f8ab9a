package resolve

import (
	"cmp"
	"fmt"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// The limits on one cluster.
const (
	MaxNesting  = 32
	MaxAppliers = 10_000
)

// declaration identifies an applier across the API servers of a cluster.
type declaration struct {
	target string
	key    fleet.Key
}

// add records that applier applies content. The caller fills in the rest of object, its Source at least.
// A Kustomization, HelmRelease or ResourceSet joins the worklist.
func (c *run) add(applier *fleet.Applier, content *manifest, object *fleet.Object) {
	content = c.withEffectiveNamespace(content)
	object.Unstructured, object.Digest = content.Unstructured, content.digest
	c.cluster.Add(applier, object)
	object.AppliedFirst = c.appliedFirst(applier, object)
	c.cluster.SecretValues = append(c.cluster.SecretValues, content.secretValues...)
	if content.badLabel && !object.Rejected {
		c.reportLabels(object)
	}
	if kind := object.Key().GroupKind; kind == fleet.KindKustomization || kind == fleet.KindHelmRelease || kind == fleet.KindResourceSet {
		c.declare(object, content)
	}
}

// withEffectiveNamespace drops the namespace of a cluster-scoped object, as the API server does.
// An overlay that stands alone would get its namespace from whatever includes it.
func (c *run) withEffectiveNamespace(content *manifest) *manifest {
	namespace := content.GetNamespace()
	switch namespaced, known := c.cluster.Scope(content.GroupVersionKind().GroupKind()); {
	case known && !namespaced && namespace != "":
		namespace = ""
	case namespaced && namespace == "" && c.cluster.Standalone:
		namespace = metav1.NamespaceDefault
	default:
		return content
	}
	return c.edit(content, func(object *unstructured.Unstructured) { object.SetNamespace(namespace) })
}

func (c *run) declare(object *fleet.Object, content *manifest) {
	parent := object.Applier
	key := declaration{target: parent.Target, key: object.Key()}
	if first := c.declared[key]; first != nil {
		if object.Declares = first; first.Object == nil {
			first.Object = object
		}
		return
	}
	decoded := content.applier()
	applier := &fleet.Applier{Kustomization: decoded.kustomization, Release: decoded.release, Object: object, Parent: parent, Target: parent.Target}
	if applier.Release != nil {
		applier.Chart = &fleet.Chart{}
	}
	if decoded.set != nil {
		c.sets[applier] = &setRun{run: c, applier: applier, spec: decoded.set}
	}
	if remote := kubeConfigOf(applier); remote != "" {
		applier.Target = applier.Namespace() + "/" + remote
	}
	object.Declares, c.declared[key] = applier, applier
	c.cluster.Appliers = append(c.cluster.Appliers, applier)

	switch {
	case decoded.invalidAt != nil:
		applier.State, object.Rejected = fleet.Broken, true
		c.report(ruleid.FluxObjectInvalid, object.Finding(
			fmt.Sprintf("%s %s", fieldpath.String(decoded.invalidAt), decoded.cause), "Correct the value: the API server refuses it, and Flux then applies nothing of this Kustomization.", decoded.invalidAt...))
	case depthOf(applier) > MaxNesting || len(c.cluster.Appliers) > MaxAppliers:
		applier.State = fleet.Broken
		found := object.Finding(
			fmt.Sprintf("Kustomizations and releases nest more than %d deep or number more than %d, so they may create each other for ever", MaxNesting, MaxAppliers),
			"Make sure that no path or chart includes the object that points at it.")
		found.Cause = "endless nesting"
		c.report(ruleid.LimitExceeded, found)
	case object.GetNamespace() == "":
		// checkNamespaces says why.
		applier.State = fleet.Broken
	default:
		c.schedule(applier)
	}
}

func depthOf(applier *fleet.Applier) int {
	depth := 0
	for ; applier != nil; applier = applier.Parent {
		depth++
	}
	return depth
}

func kubeConfigOf(applier *fleet.Applier) string {
	var reference *meta.KubeConfigReference
	if applier.Release != nil {
		reference = applier.Release.Spec.KubeConfig
	} else {
		reference = applier.Kustomization.Spec.KubeConfig
	}
	switch {
	case reference != nil && reference.SecretRef != nil:
		// Each key of a Secret is a kubeconfig of its own. With none given, Flux reads one of these two.
		if key := reference.SecretRef.Key; key != "" && key != "value" && key != "value.yaml" {
			return reference.SecretRef.Name + "/" + key
		}
		return reference.SecretRef.Name
	case reference != nil && reference.ConfigMapRef != nil:
		return reference.ConfigMapRef.Name
	}
	return ""
}

func (c *run) report(rule string, found finding.Finding) {
	found.Rule = cmp.Or(found.Rule, rule)
	c.cluster.Problems = append(c.cluster.Problems, found)
}

func nonStringLabels(object map[string]any) []string {
	labels, _ := fieldpath.Get(object, "metadata", "labels").(map[string]any)
	return slices.DeleteFunc(sortedKeys(labels), func(key string) bool {
		_, isString := labels[key].(string)
		return isString || labels[key] == nil
	})
}

func (c *run) reportLabels(object *fleet.Object) {
	if _, isText := fieldpath.Get(object.Object, "metadata", "labels").(string); isText && object.Applier.Release != nil {
		// Helm sends it as it is, and the dry run has the answer.
		return
	} else if isText {
		found := object.Finding("the labels are one text and not a mapping, so Flux replaces them with its own",
			"Write each label as `key: value`.", "metadata", "labels")
		found.Severity, found.Cause = finding.Warning, "text"
		c.report(ruleid.LabelNotString, found)
	}
	object.Rejected = true
	for _, key := range nonStringLabels(object.Object) {
		path := []any{"metadata", "labels", key}
		found := object.Finding(
			fmt.Sprintf("the label %s is %s, not a string, so Flux loses every label of the object when it adds its own", key, typeName(fieldpath.Get(object.Object, path...))),
			"Put the value in quotes.", path...)
		// These labels serve the patches of the build, which has seen them.
		if kind := object.Key().GroupKind; kind == fleet.KindKustomization || kind == fleet.KindHelmRelease {
			found.Severity = finding.Warning
		}
		c.report(ruleid.LabelNotString, found)
	}
}

func typeName(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case bool:
		return "a boolean"
	case string:
		return "a string"
	case map[string]any:
		return "a mapping"
	case []any:
		return "a list"
	}
	return "a number"
}

// checkNamespaces runs last, when every CRD that can tell a kind's scope is known.
func (c *run) checkNamespaces() {
	for _, object := range c.cluster.Objects {
		if object.GetNamespace() != "" || object.Applier.Release != nil {
			continue
		}
		if namespaced, _ := c.cluster.Scope(object.Key().GroupKind); !namespaced {
			continue
		}
		if object.Rejected = true; c.cluster.Standalone {
			c.cluster.AddUnchecked(unchecked.NotInACluster, object.ID(), "it has no namespace until a cluster uses it", "Use the overlay from a cluster.")
			continue
		}
		found := object.Finding(
			fmt.Sprintf("the %s has no namespace, and its %s supplies none, so the apply is refused", object.GetKind(), kustomizev1.KustomizationKind),
			"Set metadata.namespace, namespace in kustomization.yaml, or targetNamespace on the Flux Kustomization.", "metadata")
		found.Cause = object.Applier.ID()
		c.report(ruleid.NamespaceNotSet, found)
	}
}
