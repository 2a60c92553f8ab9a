package catalogue

import (
	"io/fs"
	"path"
	"slices"

	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
)

// The files of an entry's directory.
const (
	ContractFile = "contract.yaml"
	FixturesFile = "fixtures.yaml"
	GateFile     = "gate.yaml"
)

// FillIn marks what `fluxgate new gate` could only guess.
const FillIn = "FILL IN"

// The prefixes of the labels that ask for a component, and the one value that they take.
const (
	GateLabelPrefix   = "gate.fluxgate/"
	ExemptLabelPrefix = "exempt.fluxgate/"
	NeedsLabelPrefix  = "needs.fluxgate/"
	LabelValue        = "enabled"
)

// Entry is one directory of the catalogue: a contract, with its gate or exemption if it has one.
type Entry struct {
	// Dir is the directory's path, such as components/gates/cnpg/cluster.
	Dir string
	// Label is the label key that asks for the component. It is empty when Check is nil,
	// and when gate.yaml is a bare entry of healthCheckExprs.
	Label string
	// Check is the entry as gate.yaml has it. Package proof shows that the component builds to the same.
	Check *kustomize.CustomHealthCheck
	// Appended is every entry of gate.yaml. Only a family has several.
	Appended []kustomize.CustomHealthCheck
	Contract Contract
	// Local marks an entry read from the user's repo. Its Dir is relative to the root.
	Local bool

	files    fs.FS
	source   gateSource
	fixtures func() (*Fixtures, error)
}

// File is the path of one of the entry's files.
func (e *Entry) File(name string) string { return path.Join(e.Dir, name) }

// ReadFile reads one of the entry's files.
func (e *Entry) ReadFile(name string) ([]byte, error) { return readFile(e.files, e.File(name)) }

// Fixtures reads fixtures.yaml once and plays its timelines. It returns nil when there is no such file.
func (e *Entry) Fixtures() (*Fixtures, error) {
	if e.fixtures == nil {
		return nil, nil
	}
	return e.fixtures()
}

// Exempts reports whether the entry is an exemption and not a gate.
func (e *Entry) Exempts() bool { return e.Check != nil && e.Contract.Role == NeverSettles }

// Catalogue is a set of entries, at most one a kind.
type Catalogue struct {
	Entries []*Entry

	// shadowed are the repo's entries for a kind that an earlier one of the repo's has taken.
	shadowed []*Entry
	// members are the entries made from families.
	members memo.Map[schema.GroupVersionKind, *Entry]
}

// GroupKind is the kind that the resource names.
func (r Resource) GroupKind() schema.GroupKind {
	return schema.FromAPIVersionAndKind(r.APIVersion, r.Kind).GroupKind()
}

// ForKind is For at any version.
func (c *Catalogue) ForKind(kind schema.GroupKind) *Entry { return c.For(kind.WithVersion("")) }

func (c *Catalogue) exactly(kind schema.GroupKind) *Entry {
	for _, entry := range c.Entries {
		if entry.Contract.Resource.Kind == kind.Kind && entry.Contract.Resource.GroupKind() == kind {
			return entry
		}
	}
	return nil
}

// Checks returns every gate and exemption.
func (c *Catalogue) Checks() []kustomize.CustomHealthCheck {
	var checks []kustomize.CustomHealthCheck
	for _, entry := range c.Entries {
		if entry.Check != nil {
			checks = append(checks, *entry.Check)
		}
	}
	return checks
}

// Local returns the entries that were read from the user's repo.
func (c *Catalogue) Local() []*Entry {
	var local []*Entry
	for _, entry := range c.Entries {
		if entry.Local {
			local = append(local, entry)
		}
	}
	return append(local, c.shadowed...)
}

// ForLabel returns the entry whose component a label key asks for, or nil.
func (c *Catalogue) ForLabel(key string) *Entry {
	for _, entry := range slices.Concat(c.Local(), c.Entries) {
		if entry.Label == key {
			return entry
		}
	}
	return nil
}
