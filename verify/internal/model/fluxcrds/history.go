package fluxcrds

import "k8s.io/apimachinery/pkg/runtime/schema"

// Both tables come from comparing the CRDs that Flux 2.3 to 2.9 released.

const (
	helmGroup         = "helm.toolkit.fluxcd.io"
	kustomizeGroup    = "kustomize.toolkit.fluxcd.io"
	sourceGroup       = "source.toolkit.fluxcd.io"
	notificationGroup = "notification.toolkit.fluxcd.io"
	imageGroup        = "image.toolkit.fluxcd.io"
	extensionsGroup   = "source.extensions.fluxcd.io"
)

var kinds = []Kind{
	kind(helmGroup, "HelmRelease", "helmreleases", since("v2", 0), until("v2beta2", 7), until("v2beta1", 6)),
	kind(kustomizeGroup, "Kustomization", "kustomizations", since("v1", 0), until("v1beta2", 7), until("v1beta1", 6)),
	kind(sourceGroup, "Bucket", "buckets", since("v1", 4), until("v1beta2", 7), until("v1beta1", 6)),
	kind(sourceGroup, "ExternalArtifact", "externalartifacts", since("v1", 7)),
	kind(sourceGroup, "GitRepository", "gitrepositories", since("v1", 0), until("v1beta2", 7), until("v1beta1", 6)),
	kind(sourceGroup, "HelmChart", "helmcharts", since("v1", 0), until("v1beta2", 7), until("v1beta1", 6)),
	kind(sourceGroup, "HelmRepository", "helmrepositories", since("v1", 0), until("v1beta2", 7), until("v1beta1", 6)),
	kind(sourceGroup, "OCIRepository", "ocirepositories", since("v1", 6), until("v1beta2", 7)),
	kind(notificationGroup, "Alert", "alerts", since("v1beta3", 0), since("v1", 10), until("v1beta2", 8), until("v1beta1", 6)),
	kind(notificationGroup, "Provider", "providers", since("v1beta3", 0), since("v1", 10), until("v1beta2", 8), until("v1beta1", 6)),
	kind(notificationGroup, "Receiver", "receivers", since("v1", 0), until("v1beta2", 8), until("v1beta1", 6)),
	kind(imageGroup, "ImagePolicy", "imagepolicies", since("v1", 7), until("v1beta2", 8), until("v1beta1", 6)),
	kind(imageGroup, "ImageRepository", "imagerepositories", since("v1", 7), until("v1beta2", 8), until("v1beta1", 6)),
	kind(imageGroup, "ImageUpdateAutomation", "imageupdateautomations", since("v1", 7), until("v1beta2", 8), until("v1beta1", 6)),
	kind(extensionsGroup, "ArtifactGenerator", "artifactgenerators", since("v1beta1", 7)),
}

func kind(group, name, plural string, versions ...Version) Kind {
	return Kind{GroupKind: schema.GroupKind{Group: group, Kind: name}, Plural: plural, Versions: versions}
}

func since(name string, minor int) Version { return Version{Name: name, Since: minor} }

func until(name string, minor int) Version { return Version{Name: name, Until: minor} }

// change is what one release began to accept: a field, some values of a field, or a field's absence.
type change struct {
	since    int
	path     string
	values   []string
	optional bool
	// with is a field whose own gap makes this one needless.
	with string
}

var changes = map[string][]change{
	"HelmRelease": {
		{since: 4, path: "spec.install.disableSchemaValidation"},
		{since: 4, path: "spec.upgrade.disableSchemaValidation"},
		{since: 5, path: "spec.install.disableTakeOwnership"},
		{since: 5, path: "spec.upgrade.disableTakeOwnership"},
		{since: 7, path: "spec.chartRef.kind", values: []string{"ExternalArtifact"}},
		{since: 7, path: "spec.commonMetadata"},
		{since: 7, path: "spec.dependsOn.*.readyExpr"},
		{since: 7, path: "spec.install.strategy"},
		{since: 7, path: "spec.upgrade.strategy"},
		{since: 7, path: "spec.kubeConfig.configMapRef"},
		{since: 8, path: "spec.healthCheckExprs"},
		{since: 8, path: "spec.waitStrategy"},
		{since: 8, path: "spec.install.serverSideApply"},
		{since: 8, path: "spec.upgrade.serverSideApply"},
		{since: 8, path: "spec.rollback.serverSideApply"},
		{since: 9, path: "spec.healthCheckExprs.*.kind", optional: true},
		{since: 9, path: "spec.postRenderStrategy"},
		{since: 9, path: "spec.upgrade.chartNameChangeStrategy"},
		{since: 9, path: "spec.valuesFrom.*.literal"},
	},
	"Kustomization": {
		{since: 5, path: "spec.deletionPolicy"},
		{since: 5, path: "spec.healthCheckExprs"},
		{since: 6, path: "spec.decryption.serviceAccountName"},
		{since: 6, path: "spec.deletionPolicy", values: []string{"WaitForTermination"}},
		{since: 7, path: "spec.dependsOn.*.readyExpr"},
		{since: 7, path: "spec.ignoreMissingComponents"},
		{since: 7, path: "spec.kubeConfig.configMapRef"},
		{since: 7, path: "spec.sourceRef.kind", values: []string{"ExternalArtifact"}},
		{since: 9, path: "spec.buildMetadata"},
		{since: 9, path: "spec.healthCheckExprs.*.kind", optional: true},
		{since: 9, path: "spec.ignore"},
		{since: 9, path: "spec.postBuild.substituteStrategy"},
	},
	"Bucket": {
		{since: 4, path: "spec.certSecretRef"},
		{since: 4, path: "spec.proxySecretRef"},
		{since: 4, path: "spec.sts"},
		{since: 7, path: "spec.serviceAccountName"},
	},
	"GitRepository": {
		{since: 4, path: "spec.provider"},
		{since: 5, path: "spec.provider", values: []string{"github"}},
		{since: 6, path: "spec.sparseCheckout"},
		{since: 7, path: "spec.serviceAccountName"},
		{since: 9, path: "spec.provider", values: []string{"aws"}},
	},
	"OCIRepository": {
		{since: 4, path: "spec.proxySecretRef"},
		{since: 9, path: "spec.verify.trustedRootSecretRef"},
	},
	"Alert": {
		{since: 8, path: "spec.eventSources.*.kind", values: []string{"ArtifactGenerator", "ExternalArtifact"}},
	},
	"Provider": {
		{since: 6, path: "spec.commitStatusExpr"},
		{since: 6, path: "spec.serviceAccountName"},
		{since: 7, path: "spec.proxySecretRef"},
		{since: 7, path: "spec.type", values: []string{"otel", "zulip"}},
		{since: 8, path: "spec.type", values: []string{"giteapullrequestcomment", "githubpullrequestcomment", "gitlabmergerequestcomment"}},
	},
	"Receiver": {
		{since: 5, path: "spec.resourceFilter"},
		{since: 8, path: "spec.resources.*.kind", values: []string{"ArtifactGenerator", "ExternalArtifact"}},
		{since: 9, path: "spec.oidcProviders"},
		{since: 9, path: "spec.resources.*.filter"},
		{since: 9, path: "spec.type", values: []string{"generic-oidc"}},
	},
	"ImagePolicy": {
		{since: 6, path: "spec.digestReflectionPolicy"},
		{since: 6, path: "spec.interval"},
		{since: 7, path: "spec.suspend"},
	},
	"ImageRepository": {
		{since: 4, path: "spec.proxySecretRef"},
	},
	"ImageUpdateAutomation": {
		{since: 5, path: "spec.git.commit.messageTemplateValues"},
		{since: 9, path: "spec.git.commit.signingKey.type"},
	},
	"ArtifactGenerator": {
		{since: 8, path: "spec.artifacts.*.copy.*.strategy", values: []string{"Extract"}},
		{since: 8, path: "spec.sources.*.kind", values: []string{"ExternalArtifact", "HelmChart"}},
		{since: 9, path: "spec.commonMetadata"},
		{since: 9, path: "spec.pathPattern"},
	},
}
