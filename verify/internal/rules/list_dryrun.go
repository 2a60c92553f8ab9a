package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// dryRunRules are the rules about the dry run. Package dryrun makes their findings.
var dryRunRules = []Rule{
	{
		ID: ruleid.InvalidObject, Severity: finding.Error, Explains: []string{ruleid.RetryOneAction},
		Summary: "The API server refuses an object",
		Explanation: "A value has the wrong type, a required field is missing, or a rule of the kind or of its CRD is broken. " +
			"Flux dry-runs a whole stage before it applies any of it, so one such object holds up all the others in its Kustomization; " +
			"in a chart it fails the release. The message is the server's own reason: change the field that it names.",
	},
	{
		ID: ruleid.UnknownField, Severity: finding.Error,
		Summary: "An object has a field that its kind does not, and server-side apply refuses it",
		Explanation: "Server-side apply refuses a field that is not in the schema of a custom resource, and Helm 4 does so for built-in kinds too. " +
			"The usual causes are a misspelling, wrong indentation, or a field from another release of the operator. " +
			"Rename, move or remove the field.",
	},
	{
		ID: ruleid.DroppedField, Harm: finding.ReadyLies, Severity: finding.Warning,
		Summary: "An object has a field that its kind does not, and it is dropped without a word",
		Explanation: "kustomize-controller passes built-in kinds through their Go types, and Helm 3 lets the server discard what it does not know. " +
			"Everything turns Ready, but the setting has no effect: a misspelt limit or probe is simply absent. Rename, move or remove the field.",
	},
	{
		ID: ruleid.DuplicateEntry, Severity: finding.Error,
		Summary: "A list has two entries with the same key",
		Explanation: "Server-side apply merges lists such as env and ports by key, and refuses an object in which a key repeats. " +
			"Helm 3 let the last entry win, so this often appears on moving to Flux 2.8, where two values of a chart set the same variable. Keep one entry.",
	},
	{
		ID: ruleid.APINotServed, Severity: finding.Error,
		Summary: "Kubernetes, Flux or a CRD does not serve an object's kind at that version",
		Explanation: "The apiVersion has been removed, has not arrived yet or is misspelt, or the kind is misspelt. Flux cannot apply the object, nor the others in its stage. " +
			"Use a version that is served. If the cluster runs other releases than the verifier assumes, name them with --kube-version and --flux-version.",
	},
	{
		ID: ruleid.NeedsNewerFlux, Severity: finding.Error,
		Summary: "A Flux object uses a field or an API that the cluster's Flux release lacks",
		Explanation: "An older CRD does not ignore a newer field: server-side apply refuses the object and holds up its Kustomization. " +
			"Health expressions on a HelmRelease need Flux 2.8, for example. Upgrade Flux first, in a change of its own. " +
			"The release is read from the repo, or given with --flux-version.",
	},
	{
		ID: ruleid.PodSecurity, Severity: finding.Error,
		Summary: "A namespace's Pod Security level refuses an object's pods",
		Explanation: "The API server accepts a Deployment, Job or other template with only a warning, and then refuses each pod made from it, " +
			"so Flux waits until its timeout for pods that never appear. Give the pods the security context that the level asks for, " +
			"or lower the namespace's pod-security.kubernetes.io/enforce label.",
	},
	{
		ID: ruleid.AdmissionPolicy, Severity: finding.Error,
		Summary: "One of the cluster's ValidatingAdmissionPolicies denies an object",
		Explanation: "The policies and bindings that the repo applies to a cluster are evaluated against every object of that cluster, as a creation by Flux's ServiceAccount. " +
			"A binding that only warns gives a warning. Change the object, or exclude it in the binding.",
	},
}
