package fleet

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// Object is one manifest as its controller would send it, before Flux normalises it.
type Object struct {
	// Unstructured may be shared between clusters. Copy it before changing it.
	*unstructured.Unstructured
	// Digest identifies the content.
	Digest string
	// Applier applies it.
	Applier *Applier
	// Declares is set when the object is itself a Kustomization, HelmRelease or ResourceSet.
	Declares *Applier
	// Source finds the lines that wrote it.
	Source Locator

	// Hooks lists the Helm hook events. It is empty for an ordinary object.
	Hooks []string
	// FromCRDsDir marks a CRD from a chart's crds directory, which Helm never deletes.
	FromCRDsDir bool
	// Template is the path within the chart that rendered it.
	Template string
	// Step is the step of its ResourceSet that holds it, from 1.
	Step int
	// AppliedFirst means that it is applied before its applier's other objects are tried, as CRDs are.
	AppliedFirst bool
	// Encrypted marks a SOPS object. Its encrypted values are placeholders.
	Encrypted bool
	// CipherDigest identifies the content of an encrypted object as it is in Git, which Digest cannot.
	CipherDigest string
	// Uncertain, when set, says why the real object may differ, such as values that are not in Git.
	// A refusal of such an object is unchecked, not an error.
	Uncertain string
	// DerivedFields narrows the reason ReadsUnknownValue; see MayDifferAt.
	DerivedFields []string
	// Secrets tells what in it came from a secret.
	Secrets *redact.Flow
	// Rejected is set once a problem says that it cannot be applied, so that later stages add no noise.
	Rejected bool
}

// Locator finds the line that last wrote a field: the patch's, when a patch did.
// The path holds map keys (string) and list indexes (int). Where the field is absent,
// the answer is the nearest ancestor that is present.
type Locator interface {
	Locate(path ...any) finding.Position
}

// At is the Locator of an object whose fields all map to one place.
type At finding.Position

// Locate implements Locator.
func (a At) Locate(...any) finding.Position { return finding.Position(a) }

// Key identifies an object within one API server.
type Key struct {
	schema.GroupKind
	Namespace, Name string
}

// KeyOf returns an object's key.
func KeyOf(object *unstructured.Unstructured) Key {
	return Key{GroupKind: object.GroupVersionKind().GroupKind(), Namespace: object.GetNamespace(), Name: object.GetName()}
}

// String is Kind/namespace/name, with an empty namespace for a cluster-scoped object.
func (k Key) String() string { return k.Kind + "/" + k.Namespace + "/" + k.Name }

// Key identifies the object within its API server.
func (o *Object) Key() Key { return KeyOf(o.Unstructured) }

// ID is the key as text, even where the apiVersion does not parse.
func (o *Object) ID() string { return o.GetKind() + "/" + o.GetNamespace() + "/" + o.GetName() }

// Marked reports whether the object has a label or annotation that its controller heeds, such as prune: disabled.
func (o *Object) Marked(setting, value string) bool {
	if o.Applier != nil && o.Applier.IsResourceSet() && setting != "prune" && setting != "force" {
		return false
	}
	return slices.ContainsFunc([]string{"labels", "annotations"}, func(field string) bool {
		return strings.EqualFold(fieldpath.Text(o.Object, "metadata", field, o.Mark(setting)), value)
	})
}

// IsShared reports whether Flux is told to merge into, or to leave alone, a copy that someone else has written.
func (o *Object) IsShared() bool { return o.Marked("ssa", "merge") || o.Marked("ssa", "ifnotpresent") }

// CopyFromAnnotation has Flux Operator fill a ConfigMap or Secret from another.
const CopyFromAnnotation = "fluxcd.controlplane.io/copyFrom"

// IsFilledLater reports whether a Secret or ConfigMap is marked as one to which something else adds keys.
func (o *Object) IsFilledLater() bool {
	for key := range o.GetAnnotations() {
		if key == CopyFromAnnotation && o.Object["data"] == nil && o.Object["stringData"] == nil ||
			slices.ContainsFunc([]string{"generat", "inject", "replicate-from", "reflects", "/patch", "service-account.name"},
				func(word string) bool { return strings.Contains(key, word) }) {
			return true
		}
	}
	return o.IsShared() || o.Marked("ssa", "ignore")
}

// RunsToCompletion reports whether Helm waits for the object to finish when it is a hook.
func (o *Object) RunsToCompletion() bool { return o.GetKind() == "Job" || o.GetKind() == "Pod" }

// IsReplicated reports whether the object asks a controller to copy it into other namespaces.
func (o *Object) IsReplicated() bool {
	for key := range o.GetAnnotations() {
		if AsksForCopies(key) {
			return true
		}
	}
	return false
}

// AsksForCopies reports whether an annotation is one of those by which controllers copy objects into other namespaces.
func AsksForCopies(annotation string) bool {
	return strings.Contains(annotation, "replicat") || strings.Contains(annotation, "reflect") || strings.HasSuffix(annotation, "/sync")
}

// Finding starts a finding about one of the object's fields.
func (o *Object) Finding(message, fix string, path ...any) finding.Finding {
	return finding.Finding{Message: message, Fix: fix, Object: o.ID(), Position: o.Source.Locate(path...), About: fieldpath.Stable(o.Object, path)}
}

// PlaceholderPrefix starts every value that stands in for one that is not in Git.
// It is valid in a DNS label, so that names built from it still pass.
const PlaceholderPrefix = "xunsetx"

// HasPlaceholder reports whether text holds a stand-in. Whatever fails only because of one is unchecked.
func HasPlaceholder(text string) bool { return strings.Contains(text, PlaceholderPrefix) }

// ReadsUnknownValue is the reason why an object is Uncertain whose other fields are as the cluster will get them.
const ReadsUnknownValue = "its template reads a value that is not in Git"

// MayDifferAt reports whether the real object may differ at, above or below a path, other than by a placeholder that shows there.
func (o *Object) MayDifferAt(path ...any) bool {
	if o.Uncertain != ReadsUnknownValue {
		return o.Uncertain != ""
	}
	at := "/"
	for _, step := range path {
		at += fmt.Sprint(step, "/")
	}
	return slices.ContainsFunc(o.DerivedFields, func(field string) bool { return strings.HasPrefix(at, field+"/") || strings.HasPrefix(field, at) })
}
