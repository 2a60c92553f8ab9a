package render

import (
	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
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
	// SkipUpgradeSchema is for the retry.
	SkipUpgradeSchema bool
}

// ReleaseOf takes from a HelmRelease what rendering needs.
func ReleaseOf(release *helmv2.HelmRelease) Release {
	install := release.GetInstall()
	return Release{
		Name:               fleet.ReleaseName(release),
		Namespace:          release.GetReleaseNamespace(),
		OwnerName:          release.Name,
		OwnerNamespace:     release.Namespace,
		PostRenderers:      release.Spec.PostRenderers,
		PostRenderStrategy: release.Spec.PostRenderStrategy,
		CommonMetadata:     release.Spec.CommonMetadata,
		SkipSchema:         install.DisableSchemaValidation,
		SkipUpgradeSchema:  release.GetUpgrade().DisableSchemaValidation,
		SkipCRDs:           install.CRDs == helmv2.Skip,
	}
}

func (r Release) originLabels() map[string]string {
	group := helmv2.GroupVersion.Group
	return map[string]string{group + "/name": r.OwnerName, group + "/namespace": r.OwnerNamespace}
}
