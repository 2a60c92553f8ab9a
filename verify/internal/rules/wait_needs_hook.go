package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/readiness"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var waitNeedsHook = Rule{
	ID:       ruleid.WaitNeedsHook,
	Severity: finding.Warning,
	Summary:  "A release waits for an object that needs the work of a post-install hook",
	Explanation: "Helm applies, waits, and only then runs post-install hooks. " +
		"If a gated object or a workload needs a Secret, ConfigMap or issuer that such a hook brings, the wait times out and the hook never runs.\n\n" +
		"Make the hook an ordinary object or a pre-install hook. " +
		"The rule sees objects that are hooks themselves, and hook Jobs whose command creates a Secret or ConfigMap by name or patches the gated object.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		graph := startGraph(pass)
		for _, applier := range pass.Appliers {
			items := contentsOf(pass).Of(applier)
			var hooks []*contents.Item
			for _, item := range items {
				if item.IsHook() && order.IsPostInstall(item.Object) {
					hooks = append(hooks, item)
				}
			}
			if len(hooks) == 0 || !order.WaitsForAll(applier) {
				continue
			}
			for _, item := range items {
				gate := applier.GateFor(item.GroupKind)
				gated := gate != nil && !readiness.IsExemption(gate) && graph.PollsAll(applier)
				if item.IsHook() || !gated && (item.Group != "apps" || gate != nil) {
					continue
				}
				if hook, work := hookBehind(pass, item, hooks, gated); hook != nil {
					findings = append(findings, hook.Object.Finding(
						fmt.Sprintf("%s waits for %s, which needs %s; a post-install hook runs only after that wait", applier.ID(), item, work),
						"Make it an ordinary object or a pre-install hook.", "metadata", "annotations", "helm.sh/hook"))
					break
				}
			}
		}
		return findings
	},
}

// hookBehind returns the hook whose work the item needs, and describes that work.
func hookBehind(pass *Pass, item *contents.Item, hooks []*contents.Item, gated bool) (*contents.Item, string) {
	for _, hook := range hooks {
		for _, reference := range slices.Concat(item.References(), mountedByName(item)) {
			if reference.Optional || reference.Holds == catalogue.HoldsNothing {
				continue
			}
			if hook.GroupKind == reference.Kind && hook.Name == reference.Name {
				return hook, hook.String()
			}
			key := fleet.Key{GroupKind: reference.Kind, Namespace: item.Namespace, Name: reference.Name}
			if len(pass.Copies(key)) == 0 && runsCommand(hook, "create", strings.ToLower(key.Kind), key.Name) {
				return hook, fmt.Sprintf("the %s %s that %s creates", key.Kind, key.Name, hook)
			}
		}
		if gated && runsCommand(hook, "patch", item.Name) {
			return hook, "the patch that " + hook.String() + " makes"
		}
	}
	return nil, ""
}

// mountedByName finds required references to Secrets and ConfigMaps by the names that such fields have in every API.
func mountedByName(item *contents.Item) (references []contents.Reference) {
	mentions := func(key, word string) bool { return strings.Contains(strings.ToLower(key), word) }
	for _, field := range fieldpath.Search(item.Object.Object["spec"], func(key string) bool { return mentions(key, "secret") || mentions(key, "configmap") }) {
		reference := contents.Reference{Kind: fleet.KindConfigMap, Name: field.Text()}
		if key, _ := field.Path[len(field.Path)-1].(string); mentions(key, "secret") {
			reference.Kind = fleet.KindSecret
		}
		if selector, isMap := field.Value.(map[string]any); isMap && selector["optional"] != true {
			reference.Name, _ = selector["name"].(string)
			if name, inVolume := selector["secretName"].(string); inVolume {
				reference.Name = name
			}
		} else if len(field.Path) > 1 && field.Path[len(field.Path)-2] == "secret" {
			continue
		}
		if reference.Name != "" {
			references = append(references, reference)
		}
	}
	return references
}

// runsCommand reports whether one line of a hook Job's command holds all the words.
func runsCommand(hook *contents.Item, words ...string) bool {
	var command strings.Builder
	for _, field := range fieldpath.Search(hook.Object.Object["spec"], func(key string) bool { return key == "containers" }) {
		for _, path := range []string{"all[].command[]", "all[].args[]"} {
			for _, part := range fieldpath.Select(map[string]any{"all": field.Value}, path) {
				command.WriteString(part.Text() + " ")
			}
		}
	}
	for line := range strings.Lines(strings.ReplaceAll(command.String(), "\\\n", " ")) {
		present := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n\"'/;", r) })
		if !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(present, word) }) {
			return true
		}
	}
	return false
}
