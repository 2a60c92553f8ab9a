package catalogue

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// MaxSteps is how many steps one fixtures.yaml may hold.
const MaxSteps = 2000

// State says what is really going on at a step, whatever the status shows.
type State string

// The states, in the order of an object's life.
const (
	StateNoStatus    State = "no-status"
	StateFirstStatus State = "first-status"
	StateStarting    State = "starting"
	StateHealthy     State = "healthy"
	StateEditUnseen  State = "edit-unseen"
	StateRolling     State = "rolling"
	StateDegraded    State = "degraded"
	StateRetrying    State = "retrying"
	StateFailed      State = "failed"
	StateRecovering  State = "recovering"
	StatePaused      State = "paused"
	StateDeleting    State = "deleting"
)

// States lists every state.
func States() []State {
	return []State{StateNoStatus, StateFirstStatus, StateStarting, StateHealthy, StateEditUnseen, StateRolling,
		StateDegraded, StateRetrying, StateFailed, StateRecovering, StatePaused, StateDeleting}
}

// Verdicts lists what a step may expect.
func Verdicts() []string {
	return []string{"Current", "InProgress", "Failed", "Unknown", "Terminating"}
}

// Fixtures is a fixtures.yaml.
type Fixtures struct {
	Version int `json:"version"`
	// Object is where each timeline starts. The contract supplies its apiVersion and kind.
	Object    map[string]any `json:"object,omitempty"`
	Timelines []Timeline     `json:"timelines"`
	// Absent gives the reason for each required state that the operator does not have.
	Absent     map[State]string `json:"absent,omitempty"`
	Equivalent []Equivalent     `json:"equivalent,omitempty"`

	// Samples holds the object at every step. Play fills it.
	Samples []Sample `json:"-"`
}

// Timeline is a run of steps, each a change to the one before.
type Timeline struct {
	Name string `json:"name"`
	// From names an earlier timeline, whose last step is the start.
	From string `json:"from,omitempty"`
	// Recorded is nil for a timeline that was written from the operator's source.
	Recorded *Recording `json:"recorded,omitempty"`
	Steps    []Step     `json:"steps"`
	Line     int        `json:"-"`
}

// Recording says where the statuses of a timeline came from.
type Recording struct {
	// Operator is the name and version of the operator that wrote them.
	Operator string `json:"operator"`
	// StandIns lists what was not real, such as the kubelet.
	StandIns []string `json:"standIns,omitempty"`
}

// Step is one state of the object.
type Step struct {
	State   State  `json:"state"`
	Verdict string `json:"verdict"`
	Note    string `json:"note,omitempty"`
	// Limit says why Verdict is not the one that State calls for.
	Limit string `json:"limit,omitempty"`
	// Metadata, Spec and Status are merge patches. Spec also raises the generation.
	Metadata map[string]any `json:"metadata,omitempty"`
	Spec     map[string]any `json:"spec,omitempty"`
	Status   map[string]any `json:"status,omitempty"`
	// Conditions sets entries of status.conditions by type. Each is a map, Type=Status/Reason or -Type.
	Conditions []any `json:"conditions,omitempty"`
	Line       int   `json:"-"`
}

// Equivalent names a mutant that cannot change any verdict.
type Equivalent struct {
	Mutant string `json:"mutant"`
	Reason string `json:"reason"`
	Line   int    `json:"-"`
}

// Sample is a step with the whole object as it then stands.
type Sample struct {
	Step
	// Name is such as "step 3 of create (starting)".
	Name     string
	Timeline string
	// Object is shared. Copy it before changing it.
	Object *unstructured.Unstructured
}

// ParseFixtures reads a fixtures.yaml without playing it. A fault is a *yamlfile.FileError.
func ParseFixtures(file string, data []byte) (*Fixtures, error) {
	fixtures := new(Fixtures)
	document, err := decodeVersioned(file, data, fixtures)
	if err != nil {
		return nil, err
	}
	for _, state := range slices.Sorted(maps.Keys(fixtures.Absent)) {
		node := yamlfile.Get(yamlfile.Get(document.Root, "absent"), string(state))
		if !slices.Contains(States(), state) {
			return nil, document.Errorf(node, "%s", notOneOf("state", state, States()))
		}
		if fixtures.Absent[state] == "" {
			return nil, document.Errorf(node, "say why the state %s is absent", state)
		}
	}
	if line, cause := fixtures.fault(); cause != "" {
		return nil, &yamlfile.FileError{File: file, Line: line, Cause: cause}
	}
	return fixtures, nil
}

func (f *Fixtures) fault() (line int, cause string) {
	earlier, steps := map[string]bool{}, 0
	for _, timeline := range f.Timelines {
		switch steps += len(timeline.Steps); {
		case steps > MaxSteps:
			return timeline.Line, fmt.Sprintf("the file holds more than the limit of %d steps", MaxSteps)
		case earlier[timeline.Name]:
			return timeline.Line, fmt.Sprintf("two timelines are named %q", timeline.Name)
		case timeline.From != "" && !earlier[timeline.From]:
			return timeline.Line, fmt.Sprintf("from names %q, which is not an earlier timeline", timeline.From)
		case len(timeline.Steps) == 0:
			return timeline.Line, fmt.Sprintf("the timeline %q has no steps", timeline.Name)
		}
		earlier[timeline.Name] = true
		for _, step := range timeline.Steps {
			if !slices.Contains(States(), step.State) {
				return step.Line, notOneOf("state", step.State, States())
			}
			if !slices.Contains(Verdicts(), step.Verdict) {
				return step.Line, notOneOf("verdict", step.Verdict, Verdicts())
			}
		}
	}
	for _, equivalent := range f.Equivalent {
		if equivalent.Reason == "" {
			return equivalent.Line, "say why the mutant is equivalent"
		}
	}
	return 0, ""
}
