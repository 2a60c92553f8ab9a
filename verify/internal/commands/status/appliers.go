package status

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// The reasons that are ours and not a controller's.
const (
	reasonNotFound      = "NotFound"
	reasonNotReconciled = "NotReconciled"
	reasonBehind        = "RevisionNotApplied"
	reasonSuspended     = "Suspended"
	reasonAtRest        = "AtRest"
	reasonCycle         = "DependencyCycle"
)

// judgeFlux returns the node of a Flux object that is missing or not ready, and nil otherwise.
func (p *pass) judgeFlux(ctx context.Context, key fleet.Key) *node {
	if n, judged := p.nodes[key]; judged {
		return n
	}
	p.nodes[key] = nil
	raw, err := p.reads.lookup(ctx, key)
	if err != nil {
		return p.judgeAbsent(key, err)
	}
	object := p.decodeFlux(raw)
	if object == nil {
		return nil
	}
	if object.suspended() {
		p.note("%s is suspended", key)
	}
	if object.remote() {
		p.note("%s applies to another cluster, so only its own conditions were read", key)
	}

	var n *node
	if state, unready := p.fluxState(object); unready {
		// The node is recorded before its edges are followed, because they may lead back here.
		n = p.add(key, raw, state)
		n.quiet = object.suspended() && raw.GetDeletionTimestamp() == nil
		p.linkPrerequisites(ctx, object, n)
	}
	p.judgeMembers(ctx, object, n)
	return n
}

func (p *pass) fluxState(object *fluxObject) (state State, unready bool) {
	ready := object.condition(meta.ReadyCondition)
	state = State{Reason: cmp.Or(ready.Reason, string(gate.InProgress))}
	switch {
	case object.raw.GetDeletionTimestamp() != nil:
		state = terminating(object.raw)
	case object.ready():
		return p.behindSource(object)
	case object.suspended():
		state.Reason, state.Fix = reasonSuspended, "Resume it: nothing changes while it is suspended."
	case ready.Status == "", ready.Status == metav1.ConditionTrue:
		state.Reason = reasonNotReconciled
		state.say(fmt.Sprintf("its controller has not finished with generation %d", object.raw.GetGeneration()))
	}
	// After a remediation, and during the next attempt, only Released still says what went wrong.
	if released := object.condition(helmv2.ReleasedCondition); released.Status == metav1.ConditionFalse {
		state.say(released.Message)
		if ready.Reason == helmv2.UninstallSucceededReason || ready.Reason == helmv2.RollbackSucceededReason {
			state.Reason = cmp.Or(released.Reason, state.Reason)
		}
	}
	if ready.Status != metav1.ConditionTrue {
		state.say(ready.Message)
	}
	if reconciling := object.condition(meta.ReconcilingCondition); ready.Status != metav1.ConditionFalse {
		state.say(reconciling.Message)
	}
	if object.stalled() {
		stalled := object.condition(meta.StalledCondition)
		state.say(stalled.Message)
		if object.key.GroupKind == kindRelease && (stalled.Reason == "RetriesExceeded" || stalled.Reason == "MissingRollbackTarget") {
			state.Fix = fmt.Sprintf("Flux has given up. Once the cause is gone, run `flux reconcile helmrelease %s -n %s --reset`.", object.key.Name, object.key.Namespace)
		}
	}
	state.Retrying = object.retrying(p.now)
	return state, true
}

// behindSource catches a Kustomization that is Ready only because it has not seen the new revision.
func (p *pass) behindSource(object *fluxObject) (state State, behind bool) {
	key, _ := object.source()
	source, applied := p.flux[key], object.Status.LastAttemptedRevision
	if object.key.GroupKind != kindKustomization || object.suspended() || source == nil || applied == "" {
		return state, false
	}
	if revision := source.Status.Artifact.Revision; revision != "" && revision != applied {
		return State{Reason: reasonBehind, Messages: []string{fmt.Sprintf("it is Ready at %s, and %s is at %s", applied, key, revision)}}, true
	}
	return state, false
}

// linkPrerequisites follows only what the object says that it waits for: a release whose chart
// does not render is not explained by a dependency that happens to be down too.
func (p *pass) linkPrerequisites(ctx context.Context, object *fluxObject, n *node) {
	reason := object.condition(meta.ReadyCondition).Reason
	if object.suspended() || object.ready() {
		return
	}
	if reason == meta.DependencyNotReadyReason {
		for _, dependency := range object.Spec.DependsOn {
			key := dependency.from(object.key.GroupKind, object.key.Namespace)
			if isFlux(key.GroupKind) {
				n.waitFor(p.judgeFlux(ctx, key))
			} else if raw, err := p.reads.lookup(ctx, key); err != nil {
				n.waitFor(p.judgeAbsent(key, err))
			} else {
				n.waitFor(p.judgeObject(ctx, raw, nil))
			}
		}
	}
	aboutSource := []string{"", meta.ArtifactFailedReason, "SourceNotReady", "SourceUnavailable", "NoSourceArtifact"}
	if key, ok := object.source(); ok && slices.Contains(aboutSource, reason) && isFlux(key.GroupKind) {
		n.waitFor(p.judgeFlux(ctx, key))
	}
}

// waitsForHealth reports that it is unready because of the health of what it applied.
func (o *fluxObject) waitsForHealth() bool {
	ready := o.condition(meta.ReadyCondition)
	switch {
	case ready.Reason == meta.DependencyNotReadyReason, o.ready(), o.suspended():
		return false
	case ready.Reason == meta.HealthCheckFailedReason, ready.Reason == meta.HealthCheckCanceledReason, ready.Status == metav1.ConditionUnknown:
		return true
	}
	// Flux's poller, Helm's own and Helm 3's each word a failed wait differently.
	phrases := []string{"timeout waiting for", "failed early due to stalled resources", "not ready. status:", "context deadline exceeded", "timed out waiting for"}
	messages := o.failureMessages()
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(messages, phrase) })
}

func (o *fluxObject) failureMessages() string {
	var messages strings.Builder
	for _, conditionType := range []string{meta.ReadyCondition, helmv2.ReleasedCondition} {
		if condition := o.condition(conditionType); condition.Status == metav1.ConditionFalse {
			messages.WriteString(condition.Message + "\n")
		}
	}
	return messages.String()
}

// judgeAbsent returns a node if the server says that the object does not exist, and nil if it could not be asked.
func (p *pass) judgeAbsent(key fleet.Key, err error) *node {
	if !live.IsAbsent(err) {
		return nil
	}
	if n := p.nodes[key]; n != nil {
		return n
	}
	state := State{Reason: reasonNotFound, Messages: []string{"it does not exist"}}
	if live.IsNotServed(err) {
		state.Messages = []string{err.Error() + ": its CRD is not installed"}
	}
	n := p.add(key, nil, state)
	n.quiet = true
	return n
}
