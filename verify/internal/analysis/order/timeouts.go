package order

import (
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// actionSettings holds what a release's install and upgrade have in common.
type actionSettings struct {
	timeout      time.Duration
	waits, hooks bool
}

func settingsOf(release *helmv2.HelmRelease, action string) actionSettings {
	if action == "upgrade" {
		upgrade := release.GetUpgrade()
		return actionSettings{upgrade.GetTimeout(release.GetTimeout()).Duration, !upgrade.DisableWait, !upgrade.DisableHooks}
	}
	install := release.GetInstall()
	return actionSettings{install.GetTimeout(release.GetTimeout()).Duration, !install.DisableWait, !install.DisableHooks}
}

// Timeout is how long the applier's wait may last, and is zero if it does not wait.
// The action, install or upgrade, matters only for a release.
func Timeout(applier *fleet.Applier, action string) time.Duration {
	if applier.Release == nil && Waits(applier) {
		return applier.Kustomization.GetTimeout()
	}
	if applier.Release != nil {
		if settings := settingsOf(applier.Release, action); settings.waits {
			return settings.timeout
		}
	}
	return 0
}

// HookTime is how long a release's hooks may run in an install or upgrade. Helm gives each the whole timeout.
func HookTime(applier *fleet.Applier, action string) time.Duration {
	if applier.Release == nil {
		return 0
	}
	settings := settingsOf(applier.Release, action)
	var total time.Duration
	for _, object := range applier.Objects {
		for _, event := range []string{"pre-", "post-"} {
			if !settings.hooks || len(object.Hooks) == 0 || !slices.Contains(object.Hooks, event+action) || !object.RunsToCompletion() {
				continue
			}
			limit := settings.timeout
			if seconds, found, _ := unstructured.NestedInt64(object.Object, "spec", "activeDeadlineSeconds"); found && seconds < int64(limit/time.Second) {
				limit = time.Duration(max(seconds, 0)) * time.Second
			}
			total += limit
		}
	}
	return total
}
