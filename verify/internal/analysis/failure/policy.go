// Package failure says what helm-controller does when a release's wait fails, and what that deletes.
package failure

import (
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
)

// Forever is the number of retries that never runs out.
const Forever = -1

// Action is the failure policy of an install or of an upgrade.
type Action struct {
	// Name is install or upgrade, as under spec.
	Name string
	// Retry means RetryOnFailure. The remediation fields below are then zero, as they are not used.
	Retry         bool
	RetryInterval time.Duration
	// Retries is the number of attempts after the first, or Forever.
	Retries int
	// RemediatesLast means that the last failure is remediated like the others.
	RemediatesLast bool
	remedy         helmv2.RemediationStrategy
}

// Policy is the failure policy of a release.
type Policy struct {
	Install, Upgrade Action
	// CleanupOnFail means that a failed upgrade deletes what it created, under either strategy.
	CleanupOnFail bool
}

// PolicyOf reads a release. retryByDefault is the feature gate DefaultToRetryOnFailure.
func PolicyOf(release *helmv2.HelmRelease, retryByDefault bool) Policy {
	install, upgrade := release.GetInstall(), release.GetUpgrade()
	return Policy{
		Install:       actionOf("install", install.GetRetry(retryByDefault), install.GetRemediation()),
		Upgrade:       actionOf("upgrade", upgrade.GetRetry(retryByDefault), upgrade.GetRemediation()),
		CleanupOnFail: upgrade.CleanupOnFail,
	}
}

func actionOf(name string, retry helmv2.Retry, remediation helmv2.Remediation) Action {
	if retry != nil {
		return Action{Name: name, Retry: true, RetryInterval: retry.GetRetryInterval()}
	}
	return Action{
		Name: name, Retries: max(remediation.GetRetries(), Forever),
		RemediatesLast: remediation.MustRemediateLastFailure(), remedy: remediation.GetStrategy(),
	}
}

func (a Action) remediates() bool { return a.Retries != 0 || a.RemediatesLast }

// Uninstalls reports whether a failure of this action uninstalls the release.
func (a Action) Uninstalls() bool {
	return a.remediates() && a.remedy == helmv2.UninstallRemediationStrategy
}

// RollsBack reports whether a failure of this action rolls back, which deletes what was new in it.
func (a Action) RollsBack() bool {
	return a.remediates() && a.remedy == helmv2.RollbackRemediationStrategy
}
