package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

const afterSlowInstall = "if the install fails or is slow, %s retries it as an upgrade, which "

var retryDeletes = Rule{
	ID:       ruleid.RetryDeletes,
	Harm:     finding.LosesData,
	Severity: finding.Error,
	Summary:  "The retry of a failed install deletes what the install made",
	Explanation: "RetryOnFailure retries a failed install as an upgrade. An upgrade deletes each object that its chart no longer renders, " +
		"such as one behind `.Release.IsInstall` or a `lookup`, or one whose name holds the revision or a random text. " +
		"It also deletes each of its hooks before it makes it again, even one marked `helm.sh/resource-policy: keep`. " +
		"One slow start is enough, and any later upgrade does the same.\n\n" +
		"Make a volume claim or a database an ordinary object that every action renders under one name. " +
		"For a chart that is not yours, patch the annotations with a post-renderer.\n\n" +
		"This is a warning where a CRD, a Namespace, a Secret or something still in use goes, and a note for any other object.",
	Check: eachRetry(func(_ *Pass, applier *fleet.Applier, retry failure.Retry) (findings []finding.Finding) {
		for _, deletion := range retry.Deletes {
			findings = append(findings, retryDeletion(applier, deletion))
		}
		return findings
	}),
}

func retryDeletion(applier *fleet.Applier, deletion failure.RetryDeletion) finding.Finding {
	message := fmt.Sprintf(afterSlowInstall, applier.ID())
	found := deletion.Object.Finding(message+"deletes this "+deletion.Kind+", since only an install renders it",
		"Render it on upgrades too, under the same name, or annotate it with `helm.sh/resource-policy: keep`.", "metadata", "name")
	if deletion.AsHook {
		found = deletion.Object.Finding(message+"deletes this hook and makes a new "+deletion.Kind,
			"Remove `helm.sh/hook` to make it an ordinary object, or make it a hook of the install alone.", "metadata", "annotations", "helm.sh/hook")
	}
	hasData := slices.ContainsFunc(deletion.Losses, func(loss failure.Loss) bool { return loss.Harm == failure.TakesData })
	switch {
	case len(deletion.Losses) > 0 && deletion.Losses[0].Item != deletion.Item:
		found.Message += "; that deletes " + firstFew(deletion.Losses)
	case hasData:
		found.Message += "; its data is deleted with it"
	case len(deletion.Losses) > 0:
		found.Message += "; all of its objects are deleted with it"
	}
	if !deletion.Harms() {
		found.Severity = finding.Note
	} else if !hasData || deletion.Object.Uncertain != "" {
		found.Severity = finding.Warning
	}
	return byLine(found)
}

var retryFails = Rule{
	ID:       ruleid.RetryFails,
	Harm:     finding.SlowDay,
	Severity: finding.Warning,
	Summary:  "The install works, but its retry never can",
	Explanation: "RetryOnFailure retries a failed install as an upgrade. If the chart does not render as an upgrade, or the API server " +
		"refuses what it changes, " +
		"one slow start leaves the release failing for ever, although its objects turn healthy. Later upgrades fail in the same way.\n\n" +
		"The usual causes are `fail` or `required` under `.Release.IsUpgrade`, a Job whose pod template holds `.Release.Revision` or a random text, " +
		"and a setting such as `disableSchemaValidation` or `serverSideApply` that differs between `install` and `upgrade`.",
	Check: eachRetry(func(pass *Pass, applier *fleet.Applier, retry failure.Retry) (findings []finding.Finding) {
		if retry.Unknown != "" && applier.State == fleet.Resolved {
			pass.AddUnchecked(unchecked.RetryUnknown, applier.ID(), retry.Unknown, "Try an upgrade once on a test cluster.")
		}
		for _, found := range retry.Failures {
			found.Message = fmt.Sprintf(afterSlowInstall, applier.ID()) + "always fails: " + found.Message
			if found.Rule == ruleid.ImmutableField && !pass.UpgradesByReplacing(applier) {
				found.Fix = "Render the same value on every action. If a Job is to run each time, make it a hook, or put the revision in its name."
			}
			found.Severity = ""
			findings = append(findings, byLine(found))
		}
		return findings
	}),
}

var hookSkippedOnRetry = Rule{
	ID:       ruleid.HookSkippedOnRetry,
	Harm:     finding.ReadyLies,
	Severity: finding.Warning,
	Summary:  "A hook of the install alone never runs if the first attempt fails under RetryOnFailure",
	Explanation: "RetryOnFailure retries a failed install as an upgrade. A `post-install` hook had not run when the wait failed, " +
		"a `pre-install` Job may be the very thing that failed, and no upgrade runs either. A Job that only an install renders is deleted, " +
		"finished or not. " +
		"The release turns Ready without that work.\n\n" +
		"Add `pre-upgrade` or `post-upgrade` to the hook, and make it safe to repeat. " +
		"For a chart that is not yours, patch the annotation with a post-renderer or switch the hook off in the values.",
	Check: eachRetry(func(_ *Pass, applier *fleet.Applier, retry failure.Retry) (findings []finding.Finding) {
		for _, event := range []string{"pre-install", "post-install", ""} {
			skipped := slices.DeleteFunc(slices.Clone(retry.Skips), func(item *contents.Item) bool { return installEvent(item.Object) != event })
			if len(skipped) > 0 {
				// The Job says more than the ServiceAccount beside it.
				first := max(0, slices.IndexFunc(skipped, func(item *contents.Item) bool { return item.Object.RunsToCompletion() }))
				findings = append(findings, byLine(skippedWork(applier, skipped[first], event)))
			}
		}
		return findings
	}),
}

// installEvent is when an install first makes a hook, and is empty for an ordinary object.
func installEvent(object *fleet.Object) string {
	for _, event := range []string{"pre-install", "post-install"} {
		if slices.Contains(object.Hooks, event) {
			return event
		}
	}
	return ""
}

func skippedWork(applier *fleet.Applier, item *contents.Item, event string) finding.Finding {
	skips := fmt.Sprintf(", and %s retries a failed install as an upgrade, which ", applier.ID())
	switch {
	case event == "":
		return item.Object.Finding("only an install renders "+item.String()+skips+"deletes it, finished or not",
			"Render it on upgrades too, and make it safe to repeat.", "metadata", "name")
	case applier.Release.GetUpgrade().DisableHooks:
		return item.Object.Finding(item.String()+" is a hook"+skips+"runs none under upgrade.disableHooks",
			"Remove `upgrade.disableHooks`, and make sure that the hook runs on upgrades too.", "metadata", "annotations", "helm.sh/hook")
	case item.Object.IsHookOf("upgrade"):
		return item.Object.Finding("only an install renders the hook "+item.String()+skips+"skips it",
			"Render it on upgrades too, and make it safe to repeat.", "metadata", "annotations", "helm.sh/hook")
	}
	found := item.Object.Finding(item.String()+" is only a "+event+" hook"+skips+"skips it",
		fmt.Sprintf("Set `helm.sh/hook: %s,%s` and make it safe to repeat, or switch the hook off.", event, strings.Replace(event,
			"install", "upgrade", 1)),
		"metadata", "annotations", "helm.sh/hook")
	// A hook such as cert-manager's startupapicheck leaves no work undone.
	if strings.HasSuffix(item.Name, "check") {
		found.Severity = finding.Note
	}
	return found
}

// eachRetry collects the findings of a rule about the releases that retry a failed install.
func eachRetry(check func(*Pass, *fleet.Applier, failure.Retry) []finding.Finding) func(*Pass) []finding.Finding {
	return eachRelease(func(pass *Pass, applier *fleet.Applier, policy failure.Policy) []finding.Finding {
		if !policy.Install.Retry {
			return nil
		}
		return check(pass, applier, failure.RetryOf(contentsOf(pass), applier))
	})
}

// leadToRetry are the rules whose fix gives a release RetryOnFailure: by name, or through a gate or an exemption.
var leadToRetry = []string{
	ruleid.UninstallDeletesData, ruleid.RollbackDeletesData, ruleid.EndlessReinstall, ruleid.RetriesRunOut, ruleid.RetryOneAction,
	ruleid.UngatedResource, ruleid.NeverSettles, ruleid.LabelWithoutEffect, ruleid.LabelInvalid,
}

// warnOfRetries adds to such advice what a retry would do to that release.
func warnOfRetries(pass *Pass, findings []finding.Finding) {
	caveats := map[string]string{}
	for _, applier := range pass.Appliers {
		if applier.Release == nil || applier.State != fleet.Resolved || !hasRetryStrategy(pass) ||
			failure.PolicyOf(applier.Release, pass.FeatureGate(applier, fleet.DefaultToRetryOnFailure)).Install.Retry {
			continue
		}
		if retry := failure.RetryOf(contentsOf(pass), applier); retry.Harm() != "" {
			caveats[applier.ID()] = failure.RetryCaveat(retry.Harm())
		} else if retry.Unknown != "" {
			caveats[applier.ID()] = "Try an upgrade first, since RetryOnFailure retries a failed install as one: " + retry.Unknown + "."
		}
	}
	for i, found := range findings {
		if caveat := caveats[found.Object]; caveat != "" && slices.Contains(leadToRetry, found.Rule) {
			findings[i].Fix, findings[i].Cause = found.Fix+" "+caveat, ""
		}
	}
}
