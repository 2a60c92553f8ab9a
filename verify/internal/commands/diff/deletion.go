package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// namedLosses is how many deleted objects a message names, and listedLosses how many more its detail does.
const namedLosses, listedLosses = 5, 40

// deletionSummary is all that is deleted for one cause.
type deletionSummary struct {
	// irreversible lists what applying again does not bring back, the worst first.
	irreversible []loss
	// count includes the irreversible losses, and returning counts those that the working tree still has.
	count, returning int
	// unseen lists the Kustomizations whose objects go too, and are unknown.
	unseen []string
}

type loss struct {
	name string
	rank int
}

// lossOf ranks an item from 1, the worst. Zero is harmless.
func lossOf(item *contents.Item, uninstalled bool) loss {
	found, harm := loss{name: item.String()}, failure.HarmOf(item)
	if uninstalled {
		harm = failure.HarmIfUninstalled(item)
	}
	switch {
	case item.GroupKind == fleet.KindNamespace:
		found.rank = 1
	case harm == failure.TakesData:
		found.rank = 2
	case harm == failure.TakesObjects:
		found.rank = 3
	}
	return found
}

// itemOf is an object of the base, hooks of upgrades included.
func (c *comparison) itemOf(object *fleet.Object) *contents.Item {
	key := c.before.placeOf(object).Key
	return &contents.Item{Key: key, Applier: object.Applier, Object: object, Entry: c.items().Entry(key.GroupKind)}
}

// summaries returns what each cause deletes.
func (c *comparison) summaries() map[*fleet.Object]*deletionSummary {
	summaries := map[*fleet.Object]*deletionSummary{}
	add := func(cause *fleet.Object, item *contents.Item) *deletionSummary {
		total := cmp.Or(summaries[cause], &deletionSummary{})
		summaries[cause] = total
		if item != nil {
			total.count++
			if lost := lossOf(item, cause != item.Object); lost.rank > 0 {
				total.irreversible = append(total.irreversible, lost)
			}
		}
		return total
	}
	for _, object := range c.before.Objects {
		if cause := c.causeOf(object).cause; cause != nil {
			total := add(cause, c.itemOf(object))
			if c.successor(object) != nil {
				total.returning++
			}
		}
	}
	for _, applier := range c.before.Unresolved() {
		cause := c.deletionOfContents(applier).cause
		if cause == nil {
			continue
		}
		total := add(cause, nil)
		total.unseen = append(total.unseen, applier.ID())
		for _, inferred := range c.items().Of(applier) {
			if inferred.Object == nil {
				add(cause, inferred)
			}
		}
	}
	for _, total := range summaries {
		slices.SortStableFunc(total.irreversible, func(a, b loss) int { return a.rank - b.rank })
	}
	return summaries
}

// describe names what goes beside the object that is named already.
func (t *deletionSummary) describe(named *fleet.Object) string {
	var names []string
	for _, lost := range t.irreversible {
		if lost.name != named.ID() && lost.name != named.GetKind()+"/"+named.GetName() {
			names = append(names, lost.name)
		}
	}
	names = names[:min(len(names), namedLosses)]
	switch others := t.count - 1 - len(names); {
	case others > 0 && len(names) > 0:
		names = append(names, text.Count(others, "other object"))
	case others > 0:
		names = append(names, text.Count(others, "object"))
	}
	if len(t.unseen) > 0 {
		names = append(names, "whatever "+t.unseen[0]+" holds, which is not at hand")
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// overflow names the irreversible losses for which the message has no room.
func (t *deletionSummary) overflow() string {
	if len(t.irreversible) <= namedLosses {
		return ""
	}
	rest := t.irreversible[namedLosses:]
	var names []string
	for _, lost := range rest[:min(len(rest), listedLosses)] {
		names = append(names, lost.name)
	}
	if len(rest) > listedLosses {
		names = append(names, fmt.Sprintf("and %d more", len(rest)-listedLosses))
	}
	return "also deleted: " + strings.Join(names, ", ")
}

// checkDeletions makes one finding for each cause of a deletion that does harm.
func (c *comparison) checkDeletions() {
	summaries := c.summaries()
	for _, object := range c.before.Objects {
		total := summaries[object]
		switch {
		case c.reinstalled[object.Declares] && c.causeOf(object).cause == nil:
			c.reportReinstall(object.Declares, cmp.Or(total, &deletionSummary{}))
		case total == nil:
		case c.forced[object].Rule != "":
			c.reportForced(object, total)
		default:
			c.reportPruned(object, total)
		}
	}
}

func (c *comparison) reportPruned(object *fleet.Object, total *deletionSummary) {
	rule, severity := ruleid.PruneDeletesData, finding.Error
	switch {
	case len(total.irreversible) > 0:
	case total.returning > 0:
		rule, severity = ruleid.PruneRecreates, finding.Warning
	case len(total.unseen) > 0:
		severity = finding.Warning
	default:
		return
	}

	owner, successor := object.Applier, c.successor(object)
	deletes := "prunes it"
	if owner.Release != nil {
		deletes = "deletes it at the upgrade"
	}
	found := object.Finding("", "")
	declared := found.Position
	found.Position = c.inWorkingTree(declared)
	keep := "the annotation " + keepAnnotation(object)
	switch heir := c.renamedTo(object); {
	case successor != nil && successor.Applier == c.after.same(owner) && successor.FromCRDsDir:
		found.Position = successor.Source.Locate()
		found.Message = fmt.Sprintf("it moves from the templates to the crds directory, so the upgrade of %s deletes it", owner.ID())
		found.Fix = "First merge " + keep + " on it, then move it in a second change."
	case successor != nil && successor.Applier == c.after.same(owner):
		found.Position = successor.Source.Locate("metadata", "annotations", "helm.sh/hook")
		found.Message = fmt.Sprintf("it is a hook, so the upgrade of %s deletes it", owner.ID())
		found.Fix = "Remove `helm.sh/hook` to have it as an ordinary object."
	case successor == nil && c.fresh != nil && c.fresh.objects[c.before.placeOf(object)] != nil:
		found.Message = fmt.Sprintf("only an install renders it, so the upgrade of %s deletes it, unless an earlier one has", owner.ID())
		found.Fix = "Render it on upgrades too, under the same name."
	case successor != nil:
		found.Position = successor.Source.Locate()
		found.Message = fmt.Sprintf("it moves from %s to %s, and the old owner %s unless the new one is quicker", owner.ID(), successor.Applier.ID(), deletes)
		found.Fix = "First merge " + keep + " on it, then move it in a second change."
	case heir != nil && object.Declares.Release == nil:
		found.Position = heir.Object.Source.Locate("metadata", "name")
		found.Message = fmt.Sprintf("%s takes its place, which to Flux is no rename: %s %s", heir.ID(), owner.ID(), deletes)
		found.Fix = "First merge prune: false, with no deletionPolicy, on the old Kustomization, then rename it in a second change."
	case heir != nil:
		found.Position = heir.Object.Source.Locate("metadata", "name")
		found.Message = fmt.Sprintf("%s takes its place, which to Flux is no rename: %s %s", heir.ID(), owner.ID(), deletes)
		found.Fix = "First merge suspend: true on the old release, then rename it in a second change that keeps its Helm name in spec.releaseName."
	default:
		found.Message = fmt.Sprintf("it is no longer applied, so %s %s", owner.ID(), deletes)
		found.Fix = "To keep it, restore it, or first merge " + keep + " on it."
	}
	found.Message += consequence(object, total)
	if c.causeOf(object).racy {
		severity, found.Message = finding.Warning, found.Message+"; prune: false in the same change may arrive too late"
		found.Fix = "Merge prune: false first, in a change of its own."
	}
	if c.isHeldBack(c.after.same(owner)) {
		severity, found.Message = finding.Warning, found.Message+"; that comes only once the chart's version is raised"
	}
	found.Fix += acknowledgement(object)
	if found.Detail = total.overflow(); declared != found.Position {
		found.Detail = strings.TrimSpace(fmt.Sprintf("in the base it is at %s\n%s", declared, found.Detail))
	}
	if rule == ruleid.PruneRecreates && successor != nil {
		found.Cause = found.Message
	}
	c.report(rule, severity, found)
}

func consequence(object *fleet.Object, total *deletionSummary) string {
	text := ""
	switch kind := object.Key().GroupKind; {
	case kind == fleet.KindNamespace:
		return "; everything in the namespace is deleted with it"
	case kind == fleet.KindCRD:
		return "; every object of its kind is deleted with it"
	case object.Declares == nil && len(total.irreversible) > 0:
		return "; its data is deleted with it"
	case kind == fleet.KindHelmRelease && object.Declares != nil && failure.EmptiesOnDeletion(object.Declares):
		text = "; Helm uninstalls the release"
	}
	if others := total.describe(object); others != "" {
		text += "; that deletes " + others
	}
	return text
}

func keepAnnotation(object *fleet.Object) string {
	if object.Applier.Release != nil {
		return "helm.sh/resource-policy: keep"
	}
	return object.Mark("prune") + ": disabled"
}

func acknowledgement(object *fleet.Object) string {
	return " If the deletion is meant, pass --allow-delete " + shellWord(object.ID()) + "."
}

// renamedTo returns the new Kustomization or release that stands in for a removed one, or nil.
func (c *comparison) renamedTo(object *fleet.Object) *fleet.Applier {
	old := object.Declares
	if old == nil {
		return nil
	}
	isNew := func(applier *fleet.Applier) bool {
		return applier.Object != nil && applier.Kind() == old.Kind() && c.before.same(applier) == nil
	}
	for _, held := range old.Objects {
		if successor := c.successor(held); successor != nil && isNew(successor.Applier) {
			return successor.Applier
		}
	}
	if old.Release != nil {
		for _, sibling := range c.after.same(old.Parent).Objects {
			if now := sibling.Declares; now != nil && isNew(now) && now.Chart.Name == old.Chart.Name && old.Chart.Name != "" {
				return now
			}
		}
	}
	return nil
}
