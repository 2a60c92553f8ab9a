package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// upgradeRules are the rules about retries and upgrades.
var upgradeRules = []Rule{
	retryDeletes, retryFails,
	{
		ID: ruleid.CRDNotUpgraded, Severity: finding.Error,
		Summary: "An upgrade does not apply what its chart changes in the crds directory",
		Explanation: "With `upgrade.crds: Skip` an upgrade neither creates nor changes those CRDs. With the default, `Create`, it changes " +
			"them only under server-side apply. " +
			"A new cluster gets the new ones, so only `diff` shows this.\n\n" +
			"Set `upgrade.crds: CreateReplace`. This is a note unless the change brings an object whose CRD is then missing.",
	},
	{
		ID: ruleid.RemovedValueStays, Harm: finding.ReadyLies, Severity: finding.Warning,
		Summary: "The change removes a value from a release that has preserveValues",
		Explanation: "Under `upgrade.preserveValues` Helm keeps each value of the last release that the new one does not set. " +
			"The stored values then never equal those in Git, so helm-controller finds the release out of date after each upgrade and upgrades " +
			"it again.\n\n" +
			"Set the value to what it should be in place of removing it, or remove `preserveValues`.",
	},
	{
		ID: ruleid.OwnershipRefused, Severity: finding.Error,
		Summary: "A release is to adopt an object, and has disableTakeOwnership",
		Explanation: "The change moves an object into a release while the old one stays in the cluster. " +
			"With `disableTakeOwnership`, Helm refuses to go on when an object exists and lacks the release's own label and annotations.\n\n" +
			"Take the setting off for this change, and put it back in the next.",
	},
}
