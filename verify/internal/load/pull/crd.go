package pull

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/model/crdfile"
)

// CRDMirrorVariable names a server that has GitHub's files at OWNER/REPOSITORY/TAG/PATH.
const CRDMirrorVariable = "FLUXGATE_CRD_MIRROR"

// fetchCRD takes the file that is locked, or else the one in this version's index.
func fetchCRD(ctx context.Context, entry *lock.Entry, to string) error {
	kind := schema.ParseGroupKind(entry.Defines)
	if entry.Digest == "" {
		*entry, _ = lock.OfCRD(kind)
	}
	host := strings.TrimRight(cmp.Or(os.Getenv(CRDMirrorVariable), "https://raw.githubusercontent.com"), "/")
	address := strings.Join([]string{host, strings.TrimPrefix(entry.URL, lock.CRDHost), entry.Version, entry.File}, "/")
	if err := (&webClient{}).download(ctx, address, to); err != nil {
		return err
	}
	crds, _ := crdfile.ReadDir(to)
	if !slices.ContainsFunc(crds, func(crd *apiextensionsv1.CustomResourceDefinition) bool {
		return crd.Spec.Group == kind.Group && crd.Spec.Names.Kind == kind.Kind
	}) {
		return fmt.Errorf("what the server sent for %s is not the CRD of that kind", entry.File)
	}
	return nil
}

// withoutUnwantedCRDs drops the CRDs that are neither locked nor asked for by the user.
func (r *run) withoutUnwantedCRDs(asked []lock.Address) []lock.Address {
	return slices.DeleteFunc(asked, func(address lock.Address) bool {
		_, locked := r.locked[address]
		return address.Kind == lock.CRD && !locked && !r.OperatorCRDs
	})
}

// crdsLast puts off the CRDs while anything else is wanted, since a chart may bring them.
func crdsLast(wanted []lock.Address) []lock.Address {
	if others := slices.DeleteFunc(slices.Clone(wanted), func(address lock.Address) bool { return address.Kind == lock.CRD }); len(others) > 0 {
		return others
	}
	return wanted
}
