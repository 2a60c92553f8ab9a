package gate

import (
	"context"
	"fmt"

	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Set is a list of healthCheckExprs. A nil Set has no gates. It is safe for concurrent use.
type Set struct {
	gates map[schema.GroupKind]*Gate
}

// NewSet refuses what the controllers refuse: an entry that does not compile, and two entries for one kind.
func NewSet(checks []kustomize.CustomHealthCheck) (*Set, error) {
	set := &Set{gates: make(map[schema.GroupKind]*Gate, len(checks))}
	for _, check := range checks {
		if set.gates[fleet.GateKind(check)] != nil {
			return nil, fmt.Errorf("two entries match %s", Name(check))
		}
		gate, err := Compile(check)
		if err != nil {
			return nil, fmt.Errorf("the gate for %s: %w", Name(check), err)
		}
		set.gates[fleet.GateKind(check)] = gate
	}
	return set, nil
}

// For returns the gate that Flux would use for a kind, or nil. An entry for the kind wins over one for its group.
func (s *Set) For(kind schema.GroupKind) *Gate {
	if s == nil {
		return nil
	}
	if gate := s.gates[kind]; gate != nil {
		return gate
	}
	return s.gates[schema.GroupKind{Group: kind.Group}]
}

// Result is what Flux makes of one object.
type Result struct {
	// Gate is Kind.group, or empty where no gate matches.
	Gate    string  `json:"gate"`
	Verdict Verdict `json:"verdict"`
	// Ungated is the verdict without a gate.
	Ungated Verdict `json:"ungated"`
	// Reason names the clause that decided and the values that it read.
	Reason string `json:"reason"`
}

// Judge returns Flux's verdict on an object.
func (s *Set) Judge(ctx context.Context, object *unstructured.Unstructured) Result {
	ungated, reason := Ungated(object)
	gate := s.For(object.GroupVersionKind().GroupKind())
	if gate == nil {
		return Result{Verdict: ungated, Ungated: ungated, Reason: reason}
	}
	outcome := gate.Evaluate(ctx, object)
	return Result{Gate: Name(gate.Check), Verdict: outcome.Verdict, Ungated: ungated, Reason: outcome.Explain(object)}
}
