package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// changeRules are the rules about a change. Package diff makes their findings.
var changeRules = []Rule{
	{
		ID: ruleid.PruneDeletesData, Harm: finding.LosesData, Severity: finding.Error,
		Summary: "The change deletes a Namespace, a CRD, a volume or an object that holds data",
		Explanation: "Flux deletes what leaves a pruning Kustomization or a chart. Renaming a Kustomization or a release, and moving an object to another one, " +
			"count as leaving: the old owner prunes it unless the new owner happens to be quicker. " +
			"An upgrade also deletes its own hooks, and what only an install renders. Removing a release counts by what it holds, and is a warning if its chart is not at hand.\n\n" +
			"Protection has to be in the cluster before the removal, so merge the keep annotation, `prune: false` or `suspend: true` first. " +
			"Acknowledge a deletion that is meant with `--allow-delete`, or with an ignore in `.fluxgate.yaml`.",
	},
	{
		ID: ruleid.PruneRecreates, Harm: finding.LosesData, Severity: finding.Warning,
		Summary: "A rename or a move deletes objects and makes them again",
		Explanation: "No data is lost, but the objects are gone until their new owner next reconciles, and workloads restart. " +
			"First merge the annotation `kustomize.toolkit.fluxcd.io/prune: disabled`, or `prune: false` on the old Kustomization, and move them in a second change.",
	},
	{
		ID: ruleid.ImmutableField, Severity: finding.Error,
		Summary: "The API server refuses to change a field of an existing object",
		Explanation: "The object is valid, and a new cluster would take it, but a Job's template, a selector, a claim's class or a field under a CRD's transition rule cannot change in place. " +
			"The Kustomization or the upgrade then fails at every attempt. Give the object a new name, or let Flux replace it with the force annotation if it holds no data.",
	},
	{
		ID: ruleid.ForceRecreates, Harm: finding.LosesData, Severity: finding.Error,
		Summary: "Force deletes an object that cannot be updated",
		Explanation: "Under `spec.force` or the force annotation, kustomize-controller answers a refused update by deleting the object and creating it again. " +
			"That is an error where data goes with it, and otherwise a note.",
	},
	{
		ID: ruleid.ReleaseReinstalled, Harm: finding.LosesData, Severity: finding.Error,
		Summary: "A changed release name, namespace or chart name uninstalls the release",
		Explanation: "helm-controller cannot move a release. When its Helm name, target namespace, storage namespace or chart name changes, it uninstalls the old one, " +
			"with the volumes that the chart made, and installs a new one. Setting `targetNamespace` also changes the default Helm name. " +
			"Pin the old value, or acknowledge the reinstall with `--allow-delete`.",
	},
	{
		ID: ruleid.ClusterRemoved, Harm: finding.LosesData, Severity: finding.Warning,
		Summary: "The change removes or renames a cluster's directory",
		Explanation: "A Flux that still points at the old path fails to build it. It deletes nothing there, but applies nothing more either. " +
			"Uninstall Flux or change its path first.",
	},
	{
		ID: ruleid.GateLost, Harm: finding.ReadyLies, Severity: finding.Warning,
		Summary: "A release or Kustomization loses a health gate",
		Explanation: "Without the gate it is Ready as soon as the custom resource is applied, and what depends on it starts too early. " +
			"The usual causes are a dropped label or component, and a patch that replaces the whole `healthCheckExprs` list.",
	},
	{
		ID: ruleid.DependencyLost, Harm: finding.SlowDay, Severity: finding.Warning,
		Summary: "A release or Kustomization loses a dependsOn entry",
		Explanation: "A running cluster does not notice, since everything is there already; the next cold start does. " +
			"Nothing is reported if the dependency is itself removed, or still comes first by another path.",
	},
	{
		ID: ruleid.RetryLost, Harm: finding.SlowDay, Severity: finding.Warning,
		Summary: "A release loses RetryOnFailure",
		Explanation: "Failures fall back on remediation, so a slow start ends in a release that is stalled, rolled back or uninstalled. " +
			"Set the strategy on both install and upgrade.",
	},
	{
		ID: ruleid.ChartNotDeployed, Harm: finding.ReadyLies, Severity: finding.Warning,
		Summary: "A chart in Git changes while its version does not",
		Explanation: "With the default `reconcileStrategy: ChartVersion`, source-controller packages a chart again only when its version changes. " +
			"The release stays Ready on the old templates, and a new cluster gets the new ones. Raise the version, or set `reconcileStrategy: Revision`. " +
			"It is only a note when the release renders the same as before.",
	},
	{
		ID: ruleid.GateNotYetRun, Harm: finding.ReadyLies, Severity: finding.Note,
		Summary: "A gate added to a deployed release first runs at its next upgrade",
		Explanation: "helm-controller evaluates gates only during a Helm action, and editing `healthCheckExprs` causes none. " +
			"Force an upgrade with `flux reconcile helmrelease NAME --force` to find out now, and not during the next real change, whether the gate passes.",
	},
}
