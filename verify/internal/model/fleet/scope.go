package fleet

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
)

var clusterScopedKinds = []string{
	"APIService", "CSIDriver", "CSINode", "CertificateSigningRequest", "ClusterRole", "ClusterRoleBinding",
	"ClusterTrustBundle", "ComponentStatus", "CustomResourceDefinition", "DeviceClass", "DeviceTaintRule",
	"FlowSchema", "IPAddress", "IngressClass", "MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding",
	"MutatingWebhookConfiguration", "Namespace", "Node", "PersistentVolume", "PriorityClass",
	"PriorityLevelConfiguration", "ResourcePoolStatusRequest", "ResourceSlice", "RuntimeClass", "ServiceCIDR", "StorageClass",
	"StorageVersion", "StorageVersionMigration", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
	"ValidatingWebhookConfiguration", "VolumeAttachment", "VolumeAttributesClass",
}

// BuiltIn reports whether Kubernetes itself serves the kind.
func BuiltIn(kind schema.GroupKind) bool {
	if kind == KindCRD || kind == (schema.GroupKind{Group: "apiregistration.k8s.io", Kind: "APIService"}) {
		return true
	}
	return slices.ContainsFunc([]string{"v1", "v2", "v1beta1"}, func(version string) bool {
		return scheme.Scheme.Recognizes(kind.WithVersion(version))
	})
}

// Scope reports whether a kind is namespaced. It is known for Kubernetes' and Flux's kinds,
// and for those whose CRD the cluster holds so far.
func (c *Cluster) Scope(kind schema.GroupKind) (namespaced, known bool) {
	switch {
	case strings.HasSuffix(kind.Group, ".fluxcd.io"), kind == KindResourceSet, kind == KindFluxInstance:
		return true, true
	case BuiltIn(kind):
		return !slices.Contains(clusterScopedKinds, kind.Kind), true
	}
	namespaced, known = c.customScopes[kind]
	return namespaced, known
}

// GuessNamespaced is Scope, and goes by Kubernetes' naming conventions for a kind whose CRD is not known.
func (c *Cluster) GuessNamespaced(kind schema.GroupKind) bool {
	if namespaced, known := c.Scope(kind); known {
		return namespaced
	}
	return kind.Kind == "Cluster" || !strings.HasPrefix(kind.Kind, "Cluster") && !strings.HasSuffix(kind.Kind, "Class")
}

func (c *Cluster) noteScope(crd *Object) {
	group, _, _ := unstructured.NestedString(crd.Object, "spec", "group")
	kind, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "kind")
	scope, _, _ := unstructured.NestedString(crd.Object, "spec", "scope")
	c.DeclareScope(schema.GroupKind{Group: group, Kind: kind}, scope != "Cluster")
}

// DeclareScope records the scope of a custom kind.
func (c *Cluster) DeclareScope(kind schema.GroupKind, namespaced bool) {
	if c.customScopes == nil {
		c.customScopes = map[schema.GroupKind]bool{}
	}
	c.customScopes[kind] = namespaced
}
