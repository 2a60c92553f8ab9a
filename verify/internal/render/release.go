package render

import (
	"crypto/sha256"
	"encoding/hex"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
)

// Release holds the settings of a HelmRelease that change its objects, and no others,
// so that releases which differ only in timing or gates share one render.
type Release struct {
	// Name and Namespace are Helm's. OwnerName and OwnerNamespace are the HelmRelease's.
	Name, Namespace           string
	OwnerName, OwnerNamespace string
	PostRenderers             []helmv2.PostRenderer
	PostRenderStrategy        helmv2.PostRenderStrategy
	CommonMetadata            *helmv2.CommonMetadata
	SkipSchema, SkipCRDs      bool
}

// ReleaseOf takes from a HelmRelease what rendering needs.
func ReleaseOf(release *helmv2.HelmRelease) Release {
	install := release.GetInstall()
	return Release{
		Name:               ReleaseName(release),
		Namespace:          release.GetReleaseNamespace(),
		OwnerName:          release.Name,
		OwnerNamespace:     release.Namespace,
		PostRenderers:      release.Spec.PostRenderers,
		PostRenderStrategy: release.Spec.PostRenderStrategy,
		CommonMetadata:     release.Spec.CommonMetadata,
		SkipSchema:         install.DisableSchemaValidation,
		SkipCRDs:           install.CRDs == helmv2.Skip,
	}
}

// ReleaseName is the name under which Helm knows a release. helm-controller replaces the tail of a long one with a hash.
func ReleaseName(release *helmv2.HelmRelease) string {
	const limit, kept = 53, 40
	name := release.GetReleaseName()
	if len(name) <= limit {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return (name[:kept] + "-" + hex.EncodeToString(sum[:]))[:limit]
}

func (r Release) originLabels() map[string]string {
	group := helmv2.GroupVersion.Group
	return map[string]string{group + "/name": r.OwnerName, group + "/namespace": r.OwnerNamespace}
}
