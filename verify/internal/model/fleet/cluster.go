// Package fleet is the one typed model of a repo: for each cluster, what Flux would apply,
// which controller applies it, and where in the repo it came from.
package fleet

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// Cluster is everything reached from one entry. Clusters are resolved and judged independently.
type Cluster struct {
	Name string
	// Entry is the directory that Flux is pointed at, relative to the root.
	Entry string
	// Bootstrap is a directory that is applied by hand before Flux starts, if the repo has one. It may bring CRDs and namespaces.
	Bootstrap string
	// Standalone marks an overlay that no cluster uses. Its surroundings are unknown,
	// so nothing outside it may be reported as missing or unordered.
	Standalone bool
	Flux       Flux
	// Appliers lists every Kustomization and HelmRelease, parents before children. The first is the root.
	Appliers []*Applier
	// Objects lists every built and rendered object, in the order of Appliers.
	Objects []*Object
	// Problems are the faults met while resolving and dry-running. Rule must be the id of a known rule.
	Problems  []finding.Finding
	Unchecked []finding.Unchecked
	// OperatorCRDs stand in for the CRDs that no file or chart of the cluster has.
	OperatorCRDs map[schema.GroupKind]OperatorCRD
	// SecretValues are the values of Secrets that nothing equals by chance, to be masked in all output. Object.Secrets has the rest.
	SecretValues []string

	byKind map[schema.GroupKind][]*Object
	byKey  map[Key][]*Object
	// customScopes says, for each custom kind, whether it is namespaced.
	customScopes map[schema.GroupKind]bool
}

// OperatorCRD is a CRD from its operator's repository, which Origin names with the release. The cluster may run another.
type OperatorCRD struct {
	CRD    *Object
	Origin string
}

// Add records that applier applies object.
func (c *Cluster) Add(applier *Applier, object *Object) {
	if c.byKind == nil {
		c.byKind = map[schema.GroupKind][]*Object{}
		c.byKey = map[Key][]*Object{}
	}
	object.Applier = applier
	applier.Objects = append(applier.Objects, object)
	c.Objects = append(c.Objects, object)
	key := object.Key()
	c.byKind[key.GroupKind] = append(c.byKind[key.GroupKind], object)
	c.byKey[key] = append(c.byKey[key], object)
	if key.GroupKind == KindCRD {
		c.noteScope(object)
	}
}

// OfKind returns the objects of one kind, on any target.
func (c *Cluster) OfKind(kind schema.GroupKind) []*Object { return c.byKind[kind] }

// Copies returns every copy of an object, on any target.
func (c *Cluster) Copies(key Key) []*Object { return c.byKey[key] }

// Find returns the object with this key on target (see Applier.Target), or nil.
func (c *Cluster) Find(target string, key Key) *Object {
	for _, object := range c.byKey[key] {
		if object.Applier.Target == target {
			return object
		}
	}
	return nil
}

// Unresolved returns the appliers whose content is unknown, and which may therefore provide anything.
func (c *Cluster) Unresolved() []*Applier {
	var opaque []*Applier
	for _, applier := range c.Appliers {
		if applier.State != Resolved {
			opaque = append(opaque, applier)
		}
	}
	return opaque
}

// AddUnchecked records something that could not be judged.
func (c *Cluster) AddUnchecked(id unchecked.ID, object, reason, fix string) {
	c.Unchecked = append(c.Unchecked, finding.Unchecked{ID: id, Object: object, Reason: reason, Fix: fix})
}
