package resolve

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/model/crdfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// findOperatorCRDs looks among what is pulled for the CRD of each kind that no file or chart defines.
func (c *run) findOperatorCRDs() {
	if c.cluster.Standalone {
		return
	}
	seen := map[schema.GroupKind]bool{}
	for _, crd := range c.cluster.OfKind(fleet.KindCRD) {
		seen[kindDefinedBy(crd.Object)] = true
	}
	for _, crd := range c.ExtraCRDs {
		seen[schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}] = true
	}
	c.cluster.OperatorCRDs = map[schema.GroupKind]fleet.OperatorCRD{}
	for _, object := range c.cluster.Objects {
		kind := object.Key().GroupKind
		if seen[kind] {
			continue
		}
		seen[kind] = true
		indexed, known := lock.OfCRD(kind)
		if !known {
			continue
		}
		found := c.findPulled(indexed.Address)
		for _, crd := range c.crdsIn(found.Path) {
			if kindDefinedBy(crd.Object) == kind {
				c.cluster.OperatorCRDs[kind] = fleet.OperatorCRD{
					CRD: &fleet.Object{Unstructured: crd.Unstructured, Digest: crd.digest}, Origin: found.URL + " " + found.Version,
				}
			}
		}
	}
}

func kindDefinedBy(crd map[string]any) schema.GroupKind {
	return schema.GroupKind{Group: fieldpath.Text(crd, "spec", "group"), Kind: fieldpath.Text(crd, "spec", "names", "kind")}
}

func (r *Resolver) crdsIn(file string) []*manifest {
	return r.crdFiles.Get(file, func() (manifests []*manifest) {
		// pull has read the same bytes. A file that is not pulled has no name, and gives nothing.
		crds, _ := crdfile.ReadDir(file)
		for _, crd := range crds {
			if content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(crd); err == nil {
				manifests = append(manifests, r.internObject(content))
			}
		}
		return manifests
	})
}
