package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// applyRules are the rules about applying as Flux does, into a cluster that holds everything else too.
var applyRules = []Rule{
	addressTaken, helmChartShared, hookDeletedOnSuccess, hookRunsTooEarly,
	nameTooLong, readyExprFalse, releaseTooLarge, selectorInvalid, timeoutZero,
	{
		ID: ruleid.AccountForbidden, Severity: finding.Error,
		Summary: "The ServiceAccount that Flux impersonates may not apply what it is given",
		Explanation: "With `serviceAccountName`, or a controller's `--default-service-account`, Flux has only the rights of that account. " +
			"They are worked out from the repo's bindings and roles, and from Kubernetes' and Flux's own. " +
			"A release also needs Secrets in its storage namespace, and nobody may grant a right that they do not hold.\n\n" +
			"Bind the account to a role that covers the objects, from a Kustomization that comes before.\n\n" +
			"This is a warning where the repo binds the account to nothing, or has charts that are not at hand. " +
			"It is unchecked where the rights may well come from elsewhere: another repo, an operator, or a role that the repo does not hold.",
	},
	{
		ID: ruleid.LimitRange, Severity: finding.Error,
		Summary: "A LimitRange in the repo forbids a claim or a workload's pods",
		Explanation: "The API server refuses a claim or pod outside the range, after filling in the range's defaults. " +
			"A workload is accepted, and then never gets a pod.\n\n" +
			"Change the request, or the LimitRange. For pods this is a warning where a mutating webhook may change them first.",
	},
	{
		ID: ruleid.QuotaExceeded, Severity: finding.Error,
		Summary: "What the repo puts in a namespace does not fit its ResourceQuota",
		Explanation: "Claims, Services, object counts and the pods of all workloads are added up, with one pod for a DaemonSet. " +
			"Jobs and hooks must each fit alone. A quota on CPU or memory also refuses each pod that does not state them, unless a LimitRange " +
			"gives a default. " +
			"What operators create and what a rollout adds are not counted, so the real use is higher.\n\n" +
			"Raise the quota, or ask for less. For pods this is a warning where a mutating webhook may change them first.",
	},
}
