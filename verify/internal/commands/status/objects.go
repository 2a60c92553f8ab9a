package status

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// mostMessages keeps an operator with a condition for everything from filling the screen.
const mostMessages = 4

// judgeObject returns the node of an unhealthy object, or nil. The applier's own gate comes first,
// because it is what Flux waits for. Ours then finds what that gate, or the lack of one, lets pass.
func (p *pass) judgeObject(ctx context.Context, object *unstructured.Unstructured, applier *fluxObject) *node {
	key := fleet.KeyOf(object)
	if n, judged := p.nodes[key]; judged && (n != nil || applier == nil) {
		return n
	}
	p.nodes[key] = nil
	if object.GetDeletionTimestamp() != nil {
		return p.add(key, object, terminating(object))
	}
	own, ours := p.gatesOf(applier).Judge(ctx, object), p.catalogueGate(object).Judge(ctx, object)
	decided := own
	switch {
	case own.Gate != "" && own.Verdict != gate.Current:
	case own.Gate != "" && strings.TrimSpace(applier.ownCheck(key.GroupKind).Current) == "true":
		// An exemption says that the object may rest in any state.
		return nil
	case ours.Verdict != gate.Current:
		decided = ours
	case own.Verdict == gate.Current:
		return nil
	}

	state := State{Reason: string(decided.Verdict), Gate: decided.Gate}
	if decided.Gate != "" {
		state.Clause = decided.Reason
	} else if fleet.BuiltIn(key.GroupKind) || len(operatorMessages(object)) == 0 {
		state.say(strings.TrimPrefix(decided.Reason, "kstatus says: "))
	}
	if _, hasStatus := object.Object["status"]; !hasStatus {
		state.Clause = ""
		state.say("it has no status: its operator has not seen it")
	}
	for _, message := range operatorMessages(object) {
		state.say(message)
	}
	n := p.add(key, object, state)
	n.unseenByFlux = own.Verdict == gate.Current
	if meaning := p.atRest(object); meaning != "" {
		n.quiet, n.Reason = true, reasonAtRest
		n.say("it is " + meaning)
		p.note("%s is %s", key, meaning)
	} else if own.Gate == "" && ours.Verdict == gate.Current {
		// Only kstatus objects, so this matters only to an applier that waits for it.
		n.quiet = true
		n.Fix = "Flux waits for a state that this kind need not reach; add " + p.options.Catalogue.ForKind(key.GroupKind).Dir
	}
	return n
}

// ownCheck returns the applier's entry for a kind, or nil. One without a kind covers its whole group.
func (o *fluxObject) ownCheck(kind schema.GroupKind) (found *kustomize.CustomHealthCheck) {
	for i, check := range o.Spec.HealthCheckExprs {
		switch fleet.GateKind(check) {
		case kind:
			return &o.Spec.HealthCheckExprs[i]
		case schema.GroupKind{Group: kind.Group}:
			found = &o.Spec.HealthCheckExprs[i]
		}
	}
	return found
}

func (p *pass) gatesOf(applier *fluxObject) *gate.Set {
	if applier == nil || len(applier.Spec.HealthCheckExprs) == 0 {
		return nil
	}
	return p.compile(applier.Spec.HealthCheckExprs...)
}

// catalogueGate returns a set that holds the gate for the object's kind, or for its family.
func (p *pass) catalogueGate(object *unstructured.Unstructured) *gate.Set {
	if entry := p.options.Catalogue.For(object.GroupVersionKind()); entry != nil && entry.Check != nil && entry.Contract.Family != nil {
		return p.compile(*entry.Check)
	}
	return p.gates
}

// compile returns nil for expressions that do not compile: Flux stalls on those and says why.
func (p *pass) compile(checks ...kustomize.CustomHealthCheck) *gate.Set {
	text, _ := json.Marshal(checks)
	set, known := p.compiled[string(text)]
	if !known {
		set, _ = gate.NewSet(checks)
		p.compiled[string(text)] = set
	}
	return set
}

// atRest completes "it is ..." for an object that was asked to rest.
func (p *pass) atRest(object *unstructured.Unstructured) string {
	kind := object.GroupVersionKind().GroupKind()
	if paused, _, _ := unstructured.NestedBool(object.Object, "spec", "paused"); paused && kind == kindDeployment {
		return "paused"
	}
	if entry := p.options.Catalogue.ForKind(kind); entry != nil {
		return entry.Contract.Resting(object)
	}
	return ""
}

func terminating(object *unstructured.Unstructured) State {
	state := State{Reason: string(gate.Terminating)}
	if finalizers := object.GetFinalizers(); len(finalizers) > 0 {
		state.say("it is being deleted, and waits for " + strings.Join(finalizers, ", "))
	}
	return state
}

// operatorMessages returns what a status says in words: its text fields, then its unhappy conditions.
func operatorMessages(object *unstructured.Unstructured) []string {
	status, _ := object.Object["status"].(map[string]any)
	var messages []string
	for _, field := range slices.Sorted(maps.Keys(status)) {
		name := strings.ToLower(field)
		text, _ := status[field].(string)
		if text != "" && (name == "phase" || strings.HasSuffix(name, "message") || strings.HasSuffix(name, "reason") || strings.HasSuffix(name, "error")) {
			messages = append(messages, field+": "+text)
		}
	}
	messages = append(messages, unhappyConditions(status)...)
	// Routes and Gateways keep conditions in each item of a list.
	for _, field := range slices.Sorted(maps.Keys(status)) {
		items, _ := status[field].([]any)
		for _, item := range items {
			nested, _ := item.(map[string]any)
			messages = append(messages, unhappyConditions(nested)...)
		}
	}
	return messages[:min(len(messages), mostMessages)]
}

func unhappyConditions(status map[string]any) []string {
	conditions, _ := status["conditions"].([]any)
	var messages []string
	for _, item := range conditions {
		condition, _ := item.(map[string]any)
		field := func(name string) string { text, _ := condition[name].(string); return text }
		trueIsBad := slices.ContainsFunc([]string{"Fail", "Error", "Degraded", "Stalled", "Not", "Conflict", "Paused", "Reconciling", "Invalid"},
			func(word string) bool { return strings.Contains(field("type"), word) })
		if (field("status") == "True") != trueIsBad || field("reason")+field("message") == "" {
			continue
		}
		message := strings.TrimSuffix(field("type")+"="+field("status")+"/"+field("reason"), "/")
		if field("message") != "" {
			message += ": " + field("message")
		}
		messages = append(messages, message)
	}
	return messages
}

// say adds a message that is neither empty nor said already.
func (s *State) say(message string) {
	if message = strings.TrimSpace(message); message != "" && !slices.Contains(s.Messages, message) {
		s.Messages = append(s.Messages, message)
	}
}
