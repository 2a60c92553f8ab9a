package rules

import (
	"fmt"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var hookDeletedOnSuccess = Rule{
	ID:       ruleid.HookDeletedOnSuccess,
	Severity: finding.Error,
	Summary:  "A hook that is meant to last is deleted as soon as the hooks have run",
	Explanation: "With `helm.sh/hook-delete-policy: hook-succeeded`, Helm deletes a hook of any kind once the hooks of its event are done. " +
		"An ordinary object that needs it then waits for ever.\n\n" +
		"Remove `hook-succeeded`, or make it an ordinary object. " +
		"A claim or database that nothing names is a warning, and one that only other hooks use is scratch space and not reported.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, applier := range pass.Appliers {
			items := contentsOf(pass).Of(applier)
			for _, hook := range items {
				if !hook.IsHook() || hook.Object.RunsToCompletion() || !hook.Object.IsDeletedAt(fleet.HookSucceeded) ||
					len(pass.Copies(hook.Object.Key())) > 1 {
					continue
				}
				found := hook.Object.Finding("Helm deletes this hook once the hooks have succeeded",
					"Remove `hook-succeeded`, or make it an ordinary object.", "metadata", "annotations", "helm.sh/hook-delete-policy")
				switch user := neediest(hook, items); {
				case user != nil && !user.IsHook():
					found.Message += fmt.Sprintf(", and %s needs it", user)
				case user == nil && failure.HarmOf(hook) == failure.TakesData:
					found.Severity, found.Message = finding.Warning, found.Message+", and its data with it"
				default:
					continue
				}
				findings = append(findings, byLine(found))
			}
		}
		return findings
	},
}

// neediest returns an item that cannot do without the hook, an ordinary one if there is any.
func neediest(hook *contents.Item, items []*contents.Item) (user *contents.Item) {
	for _, item := range items {
		for _, reference := range item.References() {
			named := reference.Kind == hook.GroupKind && reference.Name == hook.Name && reference.Namespace == hook.Namespace
			if named && !reference.Optional && reference.Holds != catalogue.HoldsNothing && (user == nil || user.IsHook()) {
				user = item
			}
		}
	}
	return user
}
