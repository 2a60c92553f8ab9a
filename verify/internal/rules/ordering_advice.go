package rules

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/meta"

	"github.com/fluxgate/fluxgate"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// orderingAdvice finds the smallest edit that puts the provider first, and places the finding there.
func orderingAdvice(pass *Pass, need *prereq.Need, message string) finding.Finding {
	graph, provided := startGraph(pass), need.Providers[0]
	providers := lineage(provided.Applier)
	for _, provider := range providers {
		if !graph.Before(order.Ready.At(provider), order.Started.At(need.Consumer)) {
			continue
		}
		if waits := waitsToAdd(pass, provided, provider); waits.advice != "" {
			return aboutHolder(need.Consumer, need.Item, message,
				fmt.Sprintf("%s Until then, %s is Ready too early.", waits.advice, provider.Name()), "spec", "dependsOn").
				MendedBy(waits.all).MendedBy(waits.listed)
		}
	}
	for _, consumer := range lineage(need.Consumer) {
		for _, provider := range providers {
			if consumer.Kind() != provider.Kind() || consumer.Object == nil || consumer.Home() != provider.Home() ||
				order.Within(need.Consumer, provider) || graph.Before(order.Started.At(consumer), order.Ready.At(provider)) ||
				order.Within(provider, consumer) {
				continue
			}
			waits := waitsToAdd(pass, provided, provider)
			advice, label := dependsOnToAdd(pass, need, consumer, provider)
			found := aboutApplier(consumer, message, strings.TrimSpace(advice+" "+waits.advice), "spec", "dependsOn")
			if label != "" {
				found = found.MendedBy(labelMend(consumer, needsLabelStart+label, "dependsOn", builtinComponent(pass, "needs/"+label)), waits.all)
			}
			entry := dependsOnMend(consumer, provider)
			return found.MendedBy(entry, waits.all).MendedBy(entry, waits.listed)
		}
	}
	return aboutHolder(need.Consumer, need.Item, message,
		fmt.Sprintf("Move %s to a Kustomization that depends on one that waits for %s.", needer(need), provided.Applier.Name()), "metadata", "name")
}

// lineage lists an applier and its ancestors. One that a chart renders comes last, since overlays cannot edit it.
func lineage(applier *fleet.Applier) []*fleet.Applier {
	var editable, rendered []*fleet.Applier
	for ; applier != nil; applier = applier.Parent {
		if applier.Parent != nil && applier.Parent.Release != nil {
			rendered = append(rendered, applier)
		} else {
			editable = append(editable, applier)
		}
	}
	return append(editable, rendered...)
}

// waits are the edits after which an applier's Ready implies an event below it. In listed, a Kustomization
// gets an entry under healthChecks for the one child that matters, where in all it gets wait: true.
type waits struct {
	advice      string
	all, listed finding.Mend
}

func waitsToAdd(pass *Pass, provided order.Event, top *fleet.Applier) (found waits) {
	graph := startGraph(pass)
	var edits []string
	for event, applier := provided, provided.Applier; applier != top.Parent; applier = applier.Parent {
		if !graph.Before(event, order.Ready.At(applier)) {
			wait := waitMend(pass, applier)
			found.all = finding.Together(found.all, wait)
			if applier.Release == nil && event.Applier != applier && event.Applier.Object != nil {
				wait = watchMend(applier, event.Applier.Object)
			}
			found.listed = finding.Together(found.listed, wait)
			switch {
			case applier.Release == nil:
				edits = append(edits, "Set `wait: true` on "+applier.ID()+".")
			case !order.WaitsForAll(applier):
				edits = append(edits, "Remove `install.disableWait` from "+applier.ID()+".")
			default:
				edits = append(edits, "Set `waitStrategy.name: poller` on "+applier.ID()+".")
			}
		}
		event = order.Ready.At(applier)
	}
	found.advice = strings.Join(edits, " ")
	return found
}

func dependsOnMend(consumer, provider *fleet.Applier) finding.Mend {
	entry := meta.DependencyReference{Name: provider.Name()}
	if provider.Namespace() != consumer.Namespace() {
		entry.Namespace = provider.Namespace()
	}
	return consumer.Object.Alone(consumer.Object.Append(entry, "spec", "dependsOn"), "spec", "dependsOn")
}

// dependsOnToAdd also returns the name of a needs label that does the same, in a repo that uses such labels.
func dependsOnToAdd(pass *Pass, need *prereq.Need, consumer, provider *fleet.Applier) (advice, label string) {
	entry := "name: " + provider.Name()
	if provider.Namespace() != consumer.Namespace() {
		entry += ", namespace: " + provider.Namespace()
	}
	edit := fmt.Sprintf("Add `{%s}` to dependsOn of %s.", entry, consumer.ID())
	inUse := oncePerPass(pass, needsLabelsInUse)
	if consumer.Release == nil || len(inUse) == 0 {
		return edit, ""
	}
	name := need.Label
	if slices.Contains(inUse, provider.Name()) || name == "" && hasNeedsComponent(provider) {
		name = provider.Name()
	}
	if name == "" {
		return edit, ""
	}
	granted := grantOf(consumer.Object, builtinComponent(pass, "needs/"+name))
	switch hasLabel := consumer.Object.GetLabels()[needsLabelStart+name] == catalogue.LabelValue; {
	case granted.where != "" && !hasLabel:
		return fmt.Sprintf("%s Or label it `%s%s: enabled`. For that, list %s.", edit, needsLabelStart, name, granted.where), name
	case granted.Obstacle == "" && !hasLabel:
		return fmt.Sprintf("%s Or label it `%s%s: enabled`.", edit, needsLabelStart, name), name
	case hasLabel:
		return fmt.Sprintf("%s Or, as it has the label, list components/needs/%s and let no later patch replace dependsOn.", edit, name), name
	}
	return fmt.Sprintf("%s Or label it `%s%s: enabled` and list components/needs/%s.", edit, needsLabelStart, name, name), name
}

type needsLabelNames []string

func needsLabelsInUse(pass *Pass) (names needsLabelNames) {
	for _, applier := range pass.Appliers {
		for _, name := range needsLabelsOf(applier) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func needsLabelsOf(applier *fleet.Applier) (names []string) {
	if applier.Release == nil {
		return nil
	}
	for label := range applier.Release.Labels {
		if name, found := strings.CutPrefix(label, needsLabelStart); found {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// hasNeedsComponent reports whether the built-in catalogue has a needs component named after the release.
func hasNeedsComponent(release *fleet.Applier) bool {
	_, err := fs.Stat(fluxgate.Components, "components/needs/"+release.Name())
	return err == nil
}
