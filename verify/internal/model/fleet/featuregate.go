package fleet

import (
	"maps"
	"slices"
	"strconv"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
)

// FeatureGate is a switch under a controller's --feature-gates.
type FeatureGate string

// The feature gates that change a verdict.
const (
	AdditiveCELDependencyCheck   FeatureGate = "AdditiveCELDependencyCheck"
	AllowDNSLookups              FeatureGate = "AllowDNSLookups"
	DefaultToRetryOnFailure      FeatureGate = "DefaultToRetryOnFailure"
	DisableChartDigestTracking   FeatureGate = "DisableChartDigestTracking"
	ExternalArtifact             FeatureGate = "ExternalArtifact"
	ObjectLevelWorkloadIdentity  FeatureGate = "ObjectLevelWorkloadIdentity"
	StrictPostBuildSubstitutions FeatureGate = "StrictPostBuildSubstitutions"
	UseHelm3Defaults             FeatureGate = "UseHelm3Defaults"
)

// The release from which a gate is on unless it is switched off, and from which it can no longer be.
var (
	onByDefaultSince = map[FeatureGate]FluxRelease{StrictPostBuildSubstitutions: {9, 0}}
	alwaysOnSince    = map[FeatureGate]FluxRelease{ObjectLevelWorkloadIdentity: {10, 0}}
)

// knownGates holds the release in which each gate came to a controller. It is zero for one that is older than any supported release.
var knownGates = map[string]map[string]FluxRelease{
	HelmController: {
		"AdoptLegacyReleases": {}, "AllowDNSLookups": {}, "CacheSecretsAndConfigMaps": {}, "CorrectDrift": {}, "DetectDrift": {}, "OOMWatch": {},
		"DisableChartDigestTracking": {6, 0}, "AdditiveCELDependencyCheck": {7, 0}, "ExternalArtifact": {7, 0}, "ObjectLevelWorkloadIdentity": {7, 0},
		"DisableConfigWatchers": {7, 4}, "CancelHealthCheckOnNewRevision": {8, 0}, "DirectSourceFetch": {8, 0}, "UseHelm3Defaults": {8, 0},
		"DefaultToRetryOnFailure": {8, 2},
	},
	KustomizeController: {
		"CacheSecretsAndConfigMaps": {}, "DisableFailFastBehavior": {}, "DisableStatusPollerCache": {}, "StrictPostBuildSubstitutions": {},
		"GroupChangeLog": {5, 0}, "ObjectLevelWorkloadIdentity": {6, 0}, "AdditiveCELDependencyCheck": {7, 0}, "CancelHealthCheckOnNewRevision": {7, 0},
		"ExternalArtifact": {7, 0}, "DisableConfigWatchers": {7, 4}, "DirectSourceFetch": {8, 0}, "MigrateAPIVersion": {8, 6},
	},
}

// FeatureGatesOf returns a component's gates, each with its first release. It is nil where they are not known.
func FeatureGatesOf(component string) map[string]FluxRelease { return knownGates[component] }

// FeatureGates lists the gates that the controller is given, on or off.
func (c *Controller) FeatureGates() []string { return slices.Sorted(maps.Keys(c.gates)) }

// Enabled reports whether a feature gate is on in one controller.
func (c *Cluster) Enabled(controller *Controller, gate FeatureGate) bool {
	if since, listed := alwaysOnSince[gate]; listed && c.FluxAtLeast(since) {
		return true
	}
	if enabled, given := controller.gates[string(gate)]; given {
		return enabled
	}
	since, listed := onByDefaultSince[gate]
	return listed && c.FluxAtLeast(since)
}

// FeatureGate reports whether a feature gate is on in the controller that reconciles an applier.
func (c *Cluster) FeatureGate(applier *Applier, gate FeatureGate) bool {
	return c.Enabled(c.ControllerOf(applier), gate)
}

// InstallsServerSide reports whether a release's install uses server-side apply.
func (c *Cluster) InstallsServerSide(release *Applier) bool {
	if !c.FluxAtLeast(SinceHelm4) {
		return false
	}
	if asked := release.Release.GetInstall().ServerSideApply; asked != nil {
		return *asked
	}
	return !c.FeatureGate(release, UseHelm3Defaults)
}

// PostRenderStrategyOf says how a release's hooks meet its post-renderers.
func (c *Cluster) PostRenderStrategyOf(release *Applier) helmv2.PostRenderStrategy {
	hidesHooks := !c.FluxAtLeast(SinceHelm4) || c.FluxAtLeast(sinceHooksKeptFromPostRenderers)
	if c.FluxAtLeast(sincePostRenderStrategy) {
		if asked := release.Release.Spec.PostRenderStrategy; asked != "" {
			return asked
		}
		hidesHooks = c.FeatureGate(release, UseHelm3Defaults)
	}
	if hidesHooks {
		return helmv2.PostRenderStrategyNoHooks
	}
	return helmv2.PostRenderStrategyCombined
}

// Controllers sums up the flags of the controllers that serve objects with no shard label.
type Controllers struct {
	// HelmWorkers and KustomizeWorkers are --concurrent. Zero means that it is not known.
	HelmWorkers, KustomizeWorkers int
	// These are the feature gates DefaultToRetryOnFailure, UseHelm3Defaults and AdditiveCELDependencyCheck.
	RetryByDefault, Helm3Defaults, AdditiveReadyExpr bool
	// Bootstrapped is Flux.Bootstrapped.
	Bootstrapped bool
}

// Controllers returns that summary.
func (c *Cluster) Controllers() Controllers {
	helm := c.controllerWatching(HelmController, "", c.FluxNamespace(), nil)
	kustomize := c.controllerWatching(KustomizeController, "", c.FluxNamespace(), nil)
	return Controllers{
		HelmWorkers: helm.Workers(), KustomizeWorkers: kustomize.Workers(),
		RetryByDefault: c.Enabled(helm, DefaultToRetryOnFailure), Helm3Defaults: c.Enabled(helm, UseHelm3Defaults),
		AdditiveReadyExpr: c.Enabled(helm, AdditiveCELDependencyCheck) || c.Enabled(kustomize, AdditiveCELDependencyCheck),
		Bootstrapped:      c.Flux.Bootstrapped,
	}
}

// Workers is how many objects the controller reconciles at once, or zero if that is not in Git.
func (c *Controller) Workers() int {
	const byDefault = 4
	if c.Flag(Concurrent) == "" {
		return byDefault
	}
	workers, _ := strconv.Atoi(c.Flag(Concurrent))
	return workers
}
