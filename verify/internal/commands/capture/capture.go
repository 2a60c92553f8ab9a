// Package capture turns the states of a live object into a fixture timeline. It keeps what a gate
// or a contract can speak of, and replaces whatever says whose object it was.
package capture

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// MaxSteps ends a recording of an object whose status never rests.
const MaxSteps = 200

// Recorder collects the states of one object.
type Recorder struct {
	// Origin goes into the timeline, if it names an operator.
	Origin catalogue.Recording

	// gate is nil for a kind without one. The contract of an unknown kind is empty.
	gate     *gate.Gate
	contract *catalogue.Contract
	stripper *stripper
	moments  []moment
}

// moment is one state, stripped.
type moment struct {
	object  *unstructured.Unstructured
	verdict gate.Verdict
	state   catalogue.State
	note    string
}

// NewRecorder returns a recorder for the entry's kind, or for a kind that has no entry if it is nil.
// With allFields it keeps the status fields that the contract does not mention.
func NewRecorder(entry *catalogue.Entry, allFields bool) (*Recorder, error) {
	r := &Recorder{contract: &catalogue.Contract{}}
	if entry != nil {
		r.contract = &entry.Contract
	}
	if entry != nil && entry.Check != nil {
		var err error
		if r.gate, err = gate.Compile(*entry.Check); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.File(catalogue.GateFile), err)
		}
	}
	r.stripper = newStripper(r.contract, r.gate, allFields || entry == nil)
	return r, nil
}

// Record adds a state. It reports false if nothing that is kept differs from the last one.
func (r *Recorder) Record(ctx context.Context, object *unstructured.Unstructured) (step catalogue.Step, added bool) {
	now := moment{object: r.stripper.strip(object, false), verdict: r.judge(ctx, object)}
	if r.judge(ctx, now.object) != now.verdict {
		// The gate looks inside a text, so the texts that it reads must stay.
		now.object, now.note = r.stripper.strip(object, true), "holds the operator's own words; read them before you share this"
	}
	if r.judge(ctx, now.object) != now.verdict {
		now.note = "stripping changed the verdict; restore the value that the gate reads"
	}
	if last := len(r.moments) - 1; last >= 0 && reflect.DeepEqual(r.moments[last].object, now.object) && r.moments[last].verdict == now.verdict {
		return step, false
	}
	now.state = r.guessState(now)
	r.moments = append(r.moments, now)
	return catalogue.Step{State: now.state, Verdict: string(now.verdict)}, true
}

// Steps is the number of states recorded.
func (r *Recorder) Steps() int { return len(r.moments) }

func (r *Recorder) judge(ctx context.Context, object *unstructured.Unstructured) gate.Verdict {
	if r.gate == nil {
		verdict, _ := gate.Ungated(object)
		return verdict
	}
	// An interrupt ends a recording, and must not turn its last verdict into Unknown.
	return r.gate.Evaluate(context.WithoutCancel(ctx), object).Verdict
}

// guessState goes by the contract and the object's past before it goes by the verdict,
// so that a gate which disagrees with them shows up in fluxgate test.
func (r *Recorder) guessState(now moment) catalogue.State {
	status := now.object.Object["status"]
	var last, lastHealthy *moment
	for i := range r.moments {
		if last = &r.moments[i]; last.state == catalogue.StateHealthy {
			lastHealthy = last
		}
	}
	generation := now.object.GetGeneration()
	observed, tracked, _ := unstructured.NestedInt64(now.object.Object, "status", "observedGeneration")
	unseen := tracked && observed != generation ||
		last != nil && generation > last.object.GetGeneration() && reflect.DeepEqual(status, last.object.Object["status"])
	classes := r.classes(now.object)
	failed := classes[catalogue.Terminal] || now.verdict == gate.Failed

	switch {
	case now.object.GetDeletionTimestamp() != nil:
		return catalogue.StateDeleting
	case status == nil:
		return catalogue.StateNoStatus
	case classes[catalogue.Paused] || r.contract.Resting(now.object) != "":
		return catalogue.StatePaused
	case failed && unseen:
		return catalogue.StateRecovering
	case failed:
		return catalogue.StateFailed
	case unseen && generation > 1:
		return catalogue.StateEditUnseen
	case now.verdict == gate.Current:
		return catalogue.StateHealthy
	case last != nil && last.state == catalogue.StateNoStatus:
		return catalogue.StateFirstStatus
	case lastHealthy == nil:
		return catalogue.StateStarting
	case generation > lastHealthy.object.GetGeneration():
		return catalogue.StateRolling
	}
	return catalogue.StateDegraded
}

func (r *Recorder) classes(object *unstructured.Unstructured) map[catalogue.Class]bool {
	classes := map[catalogue.Class]bool{}
	for _, path := range slices.Sorted(maps.Keys(r.contract.Status)) {
		field := r.contract.Status[path]
		if field.Type == catalogue.Conditions {
			path += fieldpath.Each
		}
		for _, value := range fieldpath.Values(object.Object["status"], path) {
			if _, class, ok := field.Classify(value); ok {
				classes[class] = true
			}
		}
	}
	return classes
}
