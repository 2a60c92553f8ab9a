package catalogue

import (
	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Entry is one directory of the catalogue: a contract, with its gate or exemption if it has one.
type Entry struct {
	// Dir is the directory's path, such as components/gates/cnpg/cluster.
	Dir string
	// Label is the label key that asks for the component. It is empty when Check is nil.
	Label    string
	Check    *kustomize.CustomHealthCheck
	Contract Contract
}

// Contract says what an operator really writes for one kind.
type Contract struct {
	Version int `json:"version"`
	Knowledge
}

// Catalogue is a set of entries, at most one a kind.
type Catalogue struct {
	Entries []*Entry
}

// GroupKind is the kind that the resource names.
func (r Resource) GroupKind() schema.GroupKind {
	return schema.FromAPIVersionAndKind(r.APIVersion, r.Kind).GroupKind()
}

// ForKind returns the entry for a kind, or nil.
func (c *Catalogue) ForKind(kind schema.GroupKind) *Entry {
	for _, entry := range c.Entries {
		if entry.Contract.Resource.Kind == kind.Kind && entry.Contract.Resource.GroupKind() == kind {
			return entry
		}
	}
	return nil
}
