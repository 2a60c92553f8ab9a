package dryrun

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// kubeRelease holds minor releases of Kubernetes: the one that the user named, or zero, and the nearest that can be emulated.
type kubeRelease struct{ asked, emulated int }

func newKubeRelease(kubeVersion string) (kubeRelease, error) {
	minor, err := apiserver.Minor(kubeVersion)
	release := kubeRelease{emulated: min(max(minor, apiserver.OldestMinor), apiserver.NewestMinor)}
	if kubeVersion != "" {
		release.asked = minor
	}
	return release, err
}

func (k kubeRelease) approximation() string {
	if k.asked == 0 || k.asked == k.emulated {
		return ""
	}
	return fmt.Sprintf("the dry run used Kubernetes 1.%d, the nearest to 1.%d that it can be: where the two differ is not checked", k.emulated, k.asked)
}

// isKubernetesGroup reports whether no CRD can supply the group. A CRD's group must hold a dot.
func isKubernetesGroup(group string) bool {
	return !strings.Contains(group, ".") || scheme.Scheme.IsGroupRegistered(group) || group == fleet.KindCRD.Group || group == "apiregistration.k8s.io"
}

func describeKind(kind schema.GroupVersionKind) string {
	return kind.Kind + " " + kind.GroupVersion().String()
}

// unserved explains why Kubernetes does not serve a kind in one of its own groups.
func (k kubeRelease) unserved(kind schema.GroupVersionKind, served map[schema.GroupVersionKind]*meta.RESTMapping) fault {
	introduced, removed := lifeOf(kind)
	// With no release named, the cluster may run any that is supported.
	oldest, newest := cmp.Or(k.asked, apiserver.OldestMinor), cmp.Or(k.asked, apiserver.NewestMinor)
	if introduced != 0 && introduced <= newest && oldest < removed {
		return notJudged(
			unchecked.KubernetesVersion, fmt.Sprintf("Kubernetes 1.%d does not serve %s by default, but a cluster may", k.emulated, describeKind(kind)),
			"Move to a stable version, or pass --kubeconfig.")
	}

	found := fault{Rule: ruleid.APINotServed, Path: path{"apiVersion"}}
	found.Message = fmt.Sprintf("Kubernetes 1.%d does not serve %s", k.emulated, describeKind(kind))
	kinds := slices.SortedFunc(maps.Keys(served), func(a, b schema.GroupVersionKind) int {
		return cmp.Or(version.CompareKubeAwareVersionStrings(b.Version, a.Version), cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind))
	})
	var siblings []string
	for _, other := range kinds {
		if other.Group == kind.Group {
			siblings = append(siblings, other.Kind)
		}
	}
	sameKind := slices.IndexFunc(kinds, func(other schema.GroupVersionKind) bool { return other.Kind == kind.Kind })
	switch nearest := text.Nearest(kind.Kind, siblings); {
	case introduced > newest:
		found.Fix = fmt.Sprintf("Upgrade the cluster to 1.%d or later first, or correct --kube-version.", introduced)
	case sameKind >= 0:
		found.Write = kinds[sameKind].GroupVersion().String()
		found.Fix = "Write apiVersion: " + found.Write + ", and adapt the fields that differ."
	case nearest != "":
		found.Path, found.Fix, found.Write = path{"kind"}, "Write kind: "+nearest+".", text.OnlyNearest(kind.Kind, siblings)
	default:
		found.Path, found.Fix = path{"kind"}, "Correct the kind and its apiVersion, or remove the object if Kubernetes has dropped the kind."
	}
	return found
}

// lifeOf returns the minor releases in which an API came and went. It came in zero if it is unknown.
func lifeOf(kind schema.GroupVersionKind) (introduced, removed int) {
	const never = 1 << 16
	object, _ := scheme.Scheme.New(kind)
	removed = never
	if typed, known := object.(interface{ APILifecycleRemoved() (int, int) }); known {
		_, removed = typed.APILifecycleRemoved()
	}
	if typed, known := object.(interface{ APILifecycleIntroduced() (int, int) }); known {
		_, introduced = typed.APILifecycleIntroduced()
	} else if object != nil && strings.Contains(kind.Version, "alpha") {
		introduced = 1
	}
	return introduced, removed
}

func versionNotInCRD(request *request) fault {
	served := slices.SortedFunc(slices.Values(request.crd.served), func(a, b string) int { return version.CompareKubeAwareVersionStrings(b, a) })
	if len(served) == 0 {
		return notJudged(unchecked.CRDUnknown, "the CRD of "+request.kind.GroupKind().String()+" serves no version", "Correct the CRD.")
	}
	return fault{
		Rule: ruleid.APINotServed, Path: path{"apiVersion"}, Write: request.kind.Group + "/" + served[0],
		Message: fmt.Sprintf("the CRD of %s does not serve %s, only %s", request.kind.GroupKind(), request.kind.Version, strings.Join(served, ", ")),
		Fix:     fmt.Sprintf("Write apiVersion: %s/%s, and adapt the fields that differ.", request.kind.Group, served[0]),
	}
}

func isFluxGroup(group string) bool {
	return strings.HasSuffix(group, ".toolkit.fluxcd.io") || group == "source.extensions.fluxcd.io"
}

// misspellsFluxGroup asks for a telltale word as well, since other projects have a Bucket or a Provider too.
func misspellsFluxGroup(kind schema.GroupVersionKind) bool {
	return (strings.Contains(kind.Group, "flux") || strings.Contains(kind.Group, "toolkit")) &&
		slices.ContainsFunc(fluxcrds.Kinds(), func(real fluxcrds.Kind) bool {
			return real.Kind == kind.Kind && text.Nearest(kind.Group, []string{real.Group}) != ""
		})
}

// unknownKind is an error only in Flux's groups, whose kinds are all known.
func unknownKind(request *request) fault {
	if !isFluxGroup(request.kind.Group) && !misspellsFluxGroup(request.kind) {
		return notJudged(unchecked.CRDUnknown, "no CRD is known for "+request.kind.GroupKind().String(), unknownKindFix(request.kind.GroupKind()))
	}
	found := fault{Rule: ruleid.APINotServed, Path: path{"kind"}, Message: "Flux does not serve " + describeKind(request.kind), Fix: "Correct the kind and its apiVersion."}
	for _, kind := range fluxcrds.Kinds() {
		if kind.Kind == request.kind.Kind {
			found.Path, found.Fix = path{"apiVersion"}, fmt.Sprintf("Write apiVersion: %s/%s.", kind.Group, kind.Versions[0].Name)
			found.Write = kind.Group + "/" + kind.Versions[0].Name
			break
		}
		if kind.Group == request.kind.Group && text.Nearest(request.kind.Kind, []string{kind.Kind}) != "" {
			found.Fix, found.Write = "Write kind: "+kind.Kind+".", text.OnlyNearest(request.kind.Kind, []string{kind.Kind})
		}
	}
	return found
}
