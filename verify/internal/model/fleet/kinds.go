package fleet

import "k8s.io/apimachinery/pkg/runtime/schema"

// Kinds that more than one stage looks for.
var (
	KindNamespace     = schema.GroupKind{Kind: "Namespace"}
	KindSecret        = schema.GroupKind{Kind: "Secret"}
	KindConfigMap     = schema.GroupKind{Kind: "ConfigMap"}
	KindPVC           = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	KindCRD           = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	KindKustomization = schema.GroupKind{Group: "kustomize.toolkit.fluxcd.io", Kind: "Kustomization"}
	KindHelmRelease   = schema.GroupKind{Group: "helm.toolkit.fluxcd.io", Kind: "HelmRelease"}
	KindResourceSet   = schema.GroupKind{Group: "fluxcd.controlplane.io", Kind: "ResourceSet"}
	KindFluxInstance  = schema.GroupKind{Group: "fluxcd.controlplane.io", Kind: "FluxInstance"}
)

// SourceGroup is the API group of GitRepository, OCIRepository and the other sources.
const SourceGroup = "source.toolkit.fluxcd.io"
