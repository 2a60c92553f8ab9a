// Package plan models a cluster's cold start: what begins when, what it waits for, and what
// follows if one part never turns healthy.
package plan

import "github.com/fluxgate/fluxgate/verify/internal/model/finding"

// Version is the version of the JSON plan.
const Version = 1

// Plan is the cold start of one cluster.
type Plan struct {
	Version int    `json:"version"`
	Cluster string `json:"cluster"`
	// Steps are sorted by wave, then by id. Those that never start come last.
	Steps []Step `json:"steps"`
	// LongestChain is the sequence of waits whose timeouts add up to the most.
	LongestChain Chain `json:"longestChain"`
	// Failure is set when the plan was asked what happens if one step never turns healthy.
	Failure *Failure `json:"failure,omitempty"`
}

// Step is a Kustomization, a HelmRelease or a ResourceSet.
type Step struct {
	// ID is Kind/namespace/name, as in a finding's Object. It is unique within the plan.
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	finding.Position
	// Wave counts from 1, and is 0 for a step that never starts. Stuck says why a step never turns Ready.
	Wave  int    `json:"wave"`
	Stuck string `json:"stuck,omitempty"`
	// StartsAfter is what it waits for before it applies anything: its parent and its dependencies.
	StartsAfter []Wait `json:"startsAfter"`
	// ReadyAfter lists the steps that its own Ready waits for.
	ReadyAfter []Wait `json:"readyAfter"`
	// Races lists the steps that it needs but does not wait for.
	Races  []Wait `json:"races"`
	Signal Signal `json:"signal"`
	// Gated, Exempt and Ungated list kinds of custom resource by how its Ready treats them.
	Gated   []string `json:"gated"`
	Exempt  []string `json:"exempt"`
	Ungated []string `json:"ungated"`
	// TimeoutSeconds is the longest that one attempt may wait. It is 0 for a step that does not wait.
	TimeoutSeconds int `json:"timeoutSeconds"`
}

// Wait is an edge to another step.
type Wait struct {
	ID  string `json:"id"`
	Via Via    `json:"via,omitempty"`
	// Why lists what the other step provides that this one needs.
	Why []string `json:"why,omitempty"`
}

// Via names the setting that makes one step wait for another.
type Via string

// The settings that order steps.
const (
	ViaParent       Via = "parent"
	ViaDependsOn    Via = "dependsOn"
	ViaWait         Via = "wait"
	ViaHealthChecks Via = "healthChecks"
)

// Signal says what stands behind a step's Ready.
type Signal string

const (
	// SignalGated means that a gate judges each custom resource that needs one.
	SignalGated Signal = "gated"
	// SignalBuiltIn means that Flux's built-in checks cover all that it waits for.
	SignalBuiltIn Signal = "built-in"
	// SignalUngated means that it may be Ready before a custom resource is usable.
	SignalUngated Signal = "ungated"
	// SignalApplied means that it waits for nothing: Ready says only that it was applied.
	SignalApplied Signal = "applied"
	// SignalUnknown means that its source or chart is not at hand.
	SignalUnknown Signal = "unknown"
)

// Chain is a sequence of steps, each of which starts after the one before.
type Chain struct {
	Seconds int      `json:"seconds"`
	Steps   []string `json:"steps"`
}

// Failure is what follows if one step never turns healthy.
type Failure struct {
	Outcome
	// Blocked lists the steps that never start.
	Blocked []Wait `json:"blocked"`
	// TimedOut lists the steps that start, wait for it, and give up.
	TimedOut []Outcome `json:"timedOut"`
	// Unaware lists the steps that start after it although it is not healthy.
	Unaware []string `json:"unaware"`
	// Racing lists the steps that need something of it and do not wait for it. Why says what.
	Racing []Wait `json:"racing"`
}

// Outcome is what one step does when its wait fails.
type Outcome struct {
	ID  string `json:"id"`
	End End    `json:"end"`
	// Events tells the attempts and remediations in order.
	Events []string `json:"events"`
	// Deleted lists the objects that remediation deletes, and LosesData those of them that hold data.
	Deleted   []string `json:"deleted"`
	LosesData []string `json:"losesData"`
	// DeletesUnknown means that it also deletes the objects of a chart or source that is not at hand.
	DeletesUnknown bool `json:"deletesUnknown"`
}

// End is the state in which a failing step stays.
type End string

// The states in which a failing step stays.
const (
	EndRetries    End = "retries"
	EndStalls     End = "stalls"
	EndReinstalls End = "reinstalls"
	// EndUnnoticed means that it does not wait, and so turns Ready all the same.
	EndUnnoticed End = "unnoticed"
)
