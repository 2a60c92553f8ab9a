package dryrun

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fluxcd/pkg/ssa"
	ssaerrors "github.com/fluxcd/pkg/ssa/errors"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// Update is one object in two revisions of a cluster.
type Update struct{ Before, After *fleet.Object }

// Refusal is the server's answer to an Update that it will not make in place.
type Refusal struct {
	Update
	// Findings name the fields.
	Findings []finding.Finding
}

// Replaces reports whether the object's controller deletes and recreates it when an update is refused.
func Replaces(object *fleet.Object) bool {
	if object.Applier.Release != nil {
		return object.IsDeletedAt(fleet.BeforeHookCreation) || object.IsDeletedAt(fleet.HookSucceeded)
	}
	return object.Applier.Kustomization.Spec.Force || object.Marked("force", "enabled")
}

// CheckUpdates really applies each earlier object to the embedded server, and dry-runs the later one on top of it.
// Both clusters must have been through Check. What cannot be judged is appended to after.Unchecked.
func (r *Runner) CheckUpdates(ctx context.Context, before, after *fleet.Cluster, updates []Update) ([]Refusal, error) {
	earlier, later := r.surroundingsOf(before), r.surroundingsOf(after)
	var requests []*request
	var tried []Update
	for _, update := range updates {
		if !isUpdatedInPlace(update) {
			continue
		}
		request := later.requestFor(update.After).onTopOf(earlier.requestFor(update.Before), isForcedUpgrade(after, update.After.Applier))
		requests, tried = append(requests, request), append(tried, update)
	}
	verdicts, err := r.judgeAll(ctx, requests, r.judgeUpdate)
	if err != nil {
		return nil, err
	}
	var refusals []Refusal
	for i, update := range tried {
		refusal := Refusal{Update: update}
		for _, fault := range verdicts[i].Faults {
			if fault.Rule == "" {
				after.AddUnchecked(fault.Unchecked, update.After.ID(), fault.Message, fault.Fix)
			} else {
				refusal.Findings = append(refusal.Findings, fault.findingFor(update.After))
			}
		}
		if len(refusal.Findings) > 0 {
			refusals = append(refusals, refusal)
		}
	}
	return refusals, nil
}

// onTopOf returns the request as a change of an object that the server holds.
func (r request) onTopOf(previous *request, forced bool) *request {
	r.previous, r.forced = previous, forced
	r.before = fmt.Sprint(previous.input.object, previous.uncertain, previous.definition, previous.mode)
	return &r
}

func isUpdatedInPlace(update Update) bool {
	object := update.After
	switch {
	case update.Before.Rejected, object.Rejected, !isSent(update.Before), !isSent(object), object.FromCRDsDir:
		return false
	case len(object.Hooks) > 0:
		// Server-side apply changes a hook that is never deleted, as it does any object.
		return object.IsHookOf("upgrade") && !Replaces(object)
	case object.Key().GroupKind == fleet.KindNamespace:
		// It has nothing immutable, and could not be deleted again without a controller.
		return false
	}
	return object.Applier.Release != nil || !object.Marked("ssa", "IfNotPresent")
}

func (r *Runner) judgeUpdate(ctx context.Context, request *request) (*verdict, error) {
	// The stored object meets the new CRD, which is applied first.
	previous := *request.previous
	previous.crd, previous.kind = request.crd, request.kind
	held, err := r.embeddedAttempt(ctx, &previous)
	if err != nil {
		return nil, err
	}
	attempt, err := r.embeddedAttempt(ctx, request)
	if err != nil {
		return nil, err
	}
	// Check has said all there is to say about either object by itself.
	if attempt.faults = nil; held.outgoing == nil || attempt.outgoing == nil {
		return &verdict{Sent: true}, nil
	}
	refusal, err := r.tryUpdate(ctx, held, attempt)
	switch {
	case errors.Is(err, errNotHeld):
		return &verdict{Faults: []fault{notJudged(unchecked.NeedsLiveCluster, "whether it can be changed in place is unknown: the embedded server would not hold its earlier form", "Pass --kubeconfig to ask the real cluster.")}}, nil
	case err != nil:
		return nil, err
	case refusal == nil || !ssaerrors.IsImmutableError(refusal):
		return &verdict{Sent: true}, nil
	}
	result, err := attempt.refused(refusal)
	if err != nil {
		return nil, err
	}
	for i, found := range result.Faults {
		result.Faults[i] = asImmutable(found, request)
	}
	return result, nil
}

var errNotHeld = errors.New("the earlier object is refused")

// tryUpdate returns the server's refusal, if any, and leaves the server as empty as it was.
func (r *Runner) tryUpdate(ctx context.Context, held, next *attempt) (refusal, err error) {
	server, err := r.embedded()
	if err != nil {
		return nil, err
	}
	held.outgoing.SetFinalizers(nil)
	if next.request.kind.GroupKind() == fleet.KindCRD {
		// A CRD under its own name would be served, and takes a controller's time to delete.
		group := aliasGroup(next.request.before + next.request.input.object)
		renameCRD(held.outgoing, group)
		renameCRD(next.outgoing, group)
	}
	server.occupied.Lock()
	defer server.occupied.Unlock()
	if _, err := dryRun(ctx, server.client, next.how, next.outgoing); err != nil {
		return nil, ctx.Err()
	}
	if next.isClientSide() && next.how == plainCreate {
		err = server.client.Create(ctx, held.outgoing.DeepCopy())
	} else {
		_, err = ssa.NewResourceManager(server.client, nil, next.how.owner()).Apply(ctx, held.outgoing, ssa.DefaultApplyOptions())
	}
	if err != nil {
		return nil, errors.Join(errNotHeld, ctx.Err())
	}
	switch next.request.kind.GroupKind() {
	case fleet.KindPVC:
		err = markBound(ctx, server.client, held.outgoing)
	case fleet.KindCRD:
		err = awaitEstablished(ctx, server.client, held.outgoing.GetName())
	}
	if err == nil && next.isClientSide() {
		refusal = updateClientSide(ctx, server.client, held.outgoing, next)
	} else if err == nil {
		_, refusal = dryRun(ctx, server.client, min(next.how, strictApply), next.outgoing)
	}
	return refusal, errors.Join(err, server.client.Delete(ctx, held.outgoing, client.GracePeriodSeconds(0)))
}

func renameCRD(crd *unstructured.Unstructured, group string) {
	plural, _, _ := strings.Cut(crd.GetName(), ".")
	crd.SetName(plural + "." + group)
	_ = unstructured.SetNestedField(crd.Object, group, "spec", "group")
	unstructured.RemoveNestedField(crd.Object, "spec", "conversion")
}

// awaitEstablished waits for the moment from which a CRD's scope and kind are fixed.
func awaitEstablished(ctx context.Context, server client.Client, name string) error {
	return wait.PollUntilContextTimeout(ctx, 10*time.Millisecond, time.Minute, false, func(ctx context.Context) (bool, error) {
		crd := &unstructured.Unstructured{}
		crd.SetGroupVersionKind(fleet.KindCRD.WithVersion("v1"))
		err := server.Get(ctx, client.ObjectKey{Name: name}, crd)
		conditions, _ := path{"status", "conditions"}.in(crd.Object).([]any)
		return slices.ContainsFunc(conditions, func(c any) bool {
			return fieldpath.Get(c, "type") == "Established" && fieldpath.Get(c, "status") == "True"
		}), err
	})
}

// markBound does what a cluster would have done to a claim by now. Only a bound claim may grow.
func markBound(ctx context.Context, server client.Client, claim *unstructured.Unstructured) error {
	var live corev1.PersistentVolumeClaim
	if err := server.Get(ctx, client.ObjectKeyFromObject(claim), &live); err != nil {
		return err
	}
	live.Status.Phase, live.Status.Capacity = corev1.ClaimBound, live.Spec.Resources.Requests
	return server.Status().Update(ctx, &live)
}

// asImmutable rewords a refusal that only the update meets.
func asImmutable(found fault, request *request) fault {
	previous := request.previous
	if found.Rule == "" {
		return found
	}
	if previous.uncertain != "" || holdsStandIn(found.Path.in(previous.object.Object)) {
		return notJudged(unchecked.VariableNotInGit, found.Path.String()+" cannot change, and its earlier value is not in Git", "Give the variable with --var NAME=VALUE.")
	}
	_, reason, _ := strings.Cut(found.Message, ": ")
	reason, _, _ = strings.Cut(reason, "\n")
	found.Rule, found.Message = ruleid.ImmutableField, strings.TrimSuffix(found.Path.String()+" cannot be changed on the existing object: "+reason, ": ")
	found.Fix = "Give the object a new name, or undo this change."
	wasOmitted := len(found.Path) > 0 && found.Path.in(previous.object.Object) == nil && found.Path.in(request.object.Object) == nil
	switch {
	case request.forced && isFilledIn(request.object):
		found.Message = "upgrade.force replaces it whole, without the fields that the cluster has filled in, and those cannot change"
		found.Fix = "Remove `upgrade.force` from the release."
	case wasOmitted && !strings.Contains(reason, "immutable"):
		found.Message = fmt.Sprintf("the API server filled in %s by default, and the apply keeps it: %s", found.Path, reason)
		found.Fix = fmt.Sprintf("Do it in two changes. First write out %s with its present values, so that Flux owns it. "+
			"Then remove it again, together with this change.", found.Path)
	}
	return found
}
