package status

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const imageGroup = "image.toolkit.fluxcd.io"

var (
	kindKustomization  = fleet.KindKustomization
	kindRelease        = fleet.KindHelmRelease
	kindClaim          = fleet.KindPVC
	kindGitRepository  = schema.GroupKind{Group: fleet.SourceGroup, Kind: "GitRepository"}
	kindHelmRepository = schema.GroupKind{Group: fleet.SourceGroup, Kind: "HelmRepository"}
	kindHelmChart      = schema.GroupKind{Group: fleet.SourceGroup, Kind: "HelmChart"}
	kindCertificate    = schema.GroupKind{Group: "cert-manager.io", Kind: "Certificate"}
	kindStorageClass   = schema.GroupKind{Group: "storage.k8s.io", Kind: "StorageClass"}
	kindDeployment     = schema.GroupKind{Group: "apps", Kind: "Deployment"}
	kindJob            = schema.GroupKind{Group: "batch", Kind: "Job"}
	kindPod            = schema.GroupKind{Kind: "Pod"}
	kindNode           = schema.GroupKind{Kind: "Node"}
	kindEvent          = schema.GroupKind{Kind: "Event"}
)

// fluxKinds are the kinds that follow Flux's conventions for Ready, Stalled and suspend.
func fluxKinds() []schema.GroupKind {
	return []schema.GroupKind{
		kindKustomization, kindRelease, fleet.KindResourceSet, fleet.KindFluxInstance,
		kindGitRepository, kindHelmRepository, kindHelmChart,
		{Group: fleet.SourceGroup, Kind: "OCIRepository"},
		{Group: fleet.SourceGroup, Kind: "Bucket"},
		{Group: fleet.SourceGroup, Kind: "ExternalArtifact"},
		{Group: imageGroup, Kind: "ImageRepository"},
		{Group: imageGroup, Kind: "ImagePolicy"},
		{Group: imageGroup, Kind: "ImageUpdateAutomation"},
	}
}

func isFlux(kind schema.GroupKind) bool { return slices.Contains(fluxKinds(), kind) }

// workloadKinds are the built-in kinds that can be applied and yet not work.
func workloadKinds() []schema.GroupKind {
	return []schema.GroupKind{
		kindDeployment, kindJob, kindPod, kindClaim,
		{Group: "apps", Kind: "StatefulSet"}, {Group: "apps", Kind: "DaemonSet"}, {Group: "apps", Kind: "ReplicaSet"},
	}
}
