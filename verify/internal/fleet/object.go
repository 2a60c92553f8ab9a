package fleet

import (
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/finding"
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
	// Encrypted marks a SOPS object. Its encrypted values are placeholders.
	Encrypted bool
	// CipherDigest identifies the content of an encrypted object as it is in Git, which Digest cannot.
	CipherDigest string
	// Uncertain, when set, says why the real object may differ, such as values that are not in Git.
	// A refusal of such an object is unchecked, not an error.
	Uncertain string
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

// Key identifies the object within its API server.
func (o *Object) Key() Key {
	return Key{GroupKind: o.GroupVersionKind().GroupKind(), Namespace: o.GetNamespace(), Name: o.GetName()}
}

// ID is Kind/namespace/name, with an empty namespace for a cluster-scoped object.
func (o *Object) ID() string { return o.GetKind() + "/" + o.GetNamespace() + "/" + o.GetName() }

// Finding starts a finding about one of the object's fields.
func (o *Object) Finding(message, fix string, path ...any) finding.Finding {
	return finding.Finding{Message: message, Fix: fix, Object: o.ID(), Position: o.Source.Locate(path...)}
}

// PlaceholderPrefix starts every value that stands in for one that is not in Git.
// It is valid in a DNS label, so that names built from it still pass.
const PlaceholderPrefix = "xunsetx"

// HasPlaceholder reports whether text holds a stand-in. Whatever fails only because of one is unchecked.
func HasPlaceholder(text string) bool { return strings.Contains(text, PlaceholderPrefix) }

// ValueAt returns what a path of map keys and list indexes leads to, or nil.
func ValueAt(value any, path ...any) any {
	for _, step := range path {
		switch step := step.(type) {
		case string:
			fields, _ := value.(map[string]any)
			value = fields[step]
		case int:
			items, _ := value.([]any)
			if step < 0 || step >= len(items) {
				return nil
			}
			value = items[step]
		default:
			return nil
		}
	}
	return value
}
