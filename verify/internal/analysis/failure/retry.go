package failure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Retry is what follows a failed install under RetryOnFailure, where the next attempt is an upgrade.
type Retry struct {
	Deletes []RetryDeletion
	// Skips are the hooks and Jobs whose work may never be done.
	Skips []*contents.Item
	// Failures make every retry fail. Each says where and why.
	Failures []finding.Finding
	// Unknown says why there may be more.
	Unknown string
}

// RetryDeletion is an object of the install that the retry deletes.
type RetryDeletion struct {
	*contents.Item
	// Losses is what applying it again does not restore: the object, or what it holds.
	Losses []Loss
	// AsHook means that it is deleted to be made afresh. Otherwise the retry does not render it.
	AsHook bool
	// Needed means that it is a Secret, or that an object which stays names it.
	Needed bool
}

// Harms reports whether anything is worse for the deletion.
func (d RetryDeletion) Harms() bool { return len(d.Losses) > 0 || d.Needed }

// HarmsAnyUpgrade reports whether the harm is not the retry's alone, and comes even when the install has gone well.
func (r Retry) HarmsAnyUpgrade() bool {
	return len(r.Failures) > 0 || slices.ContainsFunc(r.Deletes, func(deletion RetryDeletion) bool { return len(deletion.Losses) > 0 })
}

// Harm completes "a retry ...", and is empty for one that is not known to do any.
func (r Retry) Harm() string {
	var deleted, skipped, harms []string
	for _, deletion := range r.Deletes {
		if deletion.Harms() {
			deleted = append(deleted, deletion.String())
		}
	}
	for _, item := range r.Skips {
		skipped = append(skipped, item.String())
	}
	if len(deleted) > 0 {
		harms = append(harms, "deletes "+text.FirstFew(deleted, 3))
	}
	if len(r.Failures) > 0 {
		harms = append(harms, "fails on "+r.Failures[0].Object+" ("+r.Failures[0].Message+")")
	}
	if len(skipped) > 0 {
		harms = append(harms, "skips "+text.FirstFew(skipped, 3))
	}
	return strings.Join(harms, " and ")
}

// RetryOf says what a retry would do to a release, whichever strategy it has. The dry run adds what the API server refuses.
func RetryOf(index *contents.Index, release *fleet.Applier) Retry {
	rendered := release.Chart.Retry
	retry := Retry{Failures: slices.Clone(rendered.Refusals), Unknown: rendered.Unknown}
	switch {
	case release.State != fleet.Resolved:
		return Retry{Unknown: "its chart is not at hand"}
	case rendered.Failure != nil:
		return Retry{Failures: []finding.Finding{*rendered.Failure}}
	case !rendered.Differs && !slices.ContainsFunc(index.Of(release), (*contents.Item).IsHook):
		return retry
	}
	later := newLaterObjects(release)
	for _, item := range index.Of(release) {
		if item.Object == nil || item.Object.FromCRDsDir {
			continue
		}
		next := later.byKey[item.Object.Key()]
		retry.addDeletion(index, item, next, later)
		if !item.IsHook() {
			continue
		}
		if next != nil && next.IsHookOf("upgrade") {
			if !index.UpgradesServerSide(release) && isLeftBehind(item.Object) && !next.IsDeletedAt(fleet.BeforeHookCreation) {
				retry.Failures = append(retry.Failures, item.Object.Finding("the hook is still there, and without server-side apply Helm cannot create it again",
					"Add `before-hook-creation` to its `helm.sh/hook-delete-policy`.", "metadata", "annotations", "helm.sh/hook-delete-policy"))
			}
		} else if (next == nil || len(next.Hooks) > 0) && !later.renames(item.Object) && mayBeUnfinished(item.Object) {
			retry.Skips = append(retry.Skips, item)
		}
	}
	return retry
}

func (r *Retry) addDeletion(index *contents.Index, item *contents.Item, next *fleet.Object, later *laterObjects) {
	object := item.Object
	rerun := next != nil && next.IsHookOf("upgrade")
	deletion := RetryDeletion{Item: item, AsHook: next != nil && IsRecreatedAsHook(object, next)}
	if dropped := !item.IsHook() && !IsKept(object) && (next == nil || len(next.Hooks) > 0); !dropped && !deletion.AsHook {
		return
	}
	switch deletion.Losses = Delete(index, item).Harmful(); {
	case len(deletion.Losses) > 0:
	case rerun, later.renames(object):
		return
	case object.RunsToCompletion():
		r.Skips = append(r.Skips, item)
		return
	default:
		deletion.Needed = item.GroupKind == fleet.KindSecret || later.names(item.Name)
	}
	r.Deletes = append(r.Deletes, deletion)
}

// IsRecreatedAsHook reports whether an upgrade deletes an object that is meant to last, because it is among its hooks.
func IsRecreatedAsHook(old, next *fleet.Object) bool {
	lasts := len(old.Hooks) == 0 || old.IsHookOf("install") && !old.IsDeletedAt(fleet.HookSucceeded)
	return lasts && next.IsHookOf("upgrade") && (next.IsDeletedAt(fleet.BeforeHookCreation) || next.IsDeletedAt(fleet.HookSucceeded))
}

// isLeftBehind reports whether a slow install can end with the hook in the cluster.
func isLeftBehind(hook *fleet.Object) bool {
	if hook.RunsToCompletion() && !hook.IsDeletedAt(fleet.HookFailed) {
		return true
	}
	return slices.Contains(hook.Hooks, "pre-install") && !hook.IsDeletedAt(fleet.HookSucceeded) && hook.Key().GroupKind != fleet.KindCRD
}

// mayBeUnfinished reports whether an install can time out before a hook's work is done.
// Before the install, Helm waits only for Jobs, Pods and what has a gate.
func mayBeUnfinished(hook *fleet.Object) bool {
	if !slices.Contains(hook.Hooks, "pre-install") {
		return true
	}
	awaited := func(object *fleet.Object) bool {
		return object.RunsToCompletion() || object.Applier.GateFor(object.Key().GroupKind) != nil
	}
	if hook.RunsToCompletion() {
		return true
	}
	// One that is deleted at once only serves other hooks.
	return !hook.IsDeletedAt(fleet.HookSucceeded) && slices.ContainsFunc(hook.Applier.Objects, func(other *fleet.Object) bool {
		return slices.Contains(other.Hooks, "pre-install") && other.RunsBefore(hook) && awaited(other)
	})
}

// laterObjects indexes what the retry renders.
type laterObjects struct {
	all   []*fleet.Object
	byKey map[fleet.Key]*fleet.Object
	// fresh holds the template and kind of each object that the retry applies under a name that the install does not have.
	fresh map[[2]string]bool
	named map[string]bool
}

func newLaterObjects(release *fleet.Applier) *laterObjects {
	later := &laterObjects{all: release.RetryObjects(), byKey: map[fleet.Key]*fleet.Object{}, fresh: map[[2]string]bool{}}
	installed := map[fleet.Key]bool{}
	for _, object := range release.Objects {
		installed[object.Key()] = true
	}
	for _, object := range later.all {
		applied := len(object.Hooks) == 0 || object.IsHookOf("upgrade")
		// A chart may hold one name twice, as a hook and as an ordinary object. The latter is what stays.
		if held := later.byKey[object.Key()]; held == nil || applied && len(held.Hooks) > 0 {
			later.byKey[object.Key()] = object
		}
		if applied && !installed[object.Key()] {
			later.fresh[[2]string{object.Template, object.GetKind()}] = true
		}
	}
	return later
}

// renames reports whether the retry has the object under another name, as it does a Job that is named by revision.
func (l *laterObjects) renames(object *fleet.Object) bool {
	return l.fresh[[2]string{object.Template, object.GetKind()}]
}

// names reports whether the spec of an object that stays refers to something of that name.
func (l *laterObjects) names(name string) bool {
	if l.named == nil {
		l.named = map[string]bool{}
		for _, object := range l.all {
			for _, field := range fieldpath.Search(object.Object["spec"], func(key string) bool { return key == "name" || strings.HasSuffix(key, "Name") }) {
				l.named[fmt.Sprint(field.Value)] = true
			}
		}
	}
	return l.named[name]
}

// RetryCaveat is the sentence that follows any advice which leads to RetryOnFailure, given the result of Harm.
func RetryCaveat(harm string) string {
	return "Mend the chart first: RetryOnFailure, which every gate brings, retries a failed install as an upgrade, and here that " + harm + "."
}
