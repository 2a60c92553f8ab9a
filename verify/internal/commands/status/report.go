package status

import (
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Version is the version of the JSON report.
const Version = 1

// Health is the verdict on the whole cluster.
type Health string

const (
	// Healthy means that everything was read and nothing is wrong.
	Healthy Health = "healthy"
	// Unhealthy means that there is at least one cause.
	Unhealthy Health = "unhealthy"
	// Incomplete means that nothing wrong was seen, but something could not be read.
	Incomplete Health = "incomplete"
	// Empty means that nothing wrong was seen, but there is no Kustomization or HelmRelease to judge.
	Empty Health = "empty"
)

// Report is one diagnosis. Its texts are already redacted.
type Report struct {
	Version int    `json:"version"`
	Health  Health `json:"health"`
	// TimedOut is set when a wait ended before the cluster was healthy.
	TimedOut  bool        `json:"timedOut,omitempty"`
	Time      time.Time   `json:"time"`
	Summary   Summary     `json:"summary"`
	Causes    []Cause     `json:"causes"`
	Unchecked []Unchecked `json:"unchecked"`
	Notes     []string    `json:"notes"`
	Evidence  Evidence    `json:"-"`

	// fingerprint changes when a Flux object comes, goes, is edited or moves to another revision.
	fingerprint string
}

// Summary holds counts. Each object counts once, however many causes hold it up.
type Summary struct {
	Kustomizations int `json:"kustomizations"`
	Releases       int `json:"releases"`
	Sources        int `json:"sources"`
	// Objects counts the applied objects whose health was judged.
	Objects      int `json:"objects"`
	Pods         int `json:"pods"`
	Causes       int `json:"causes"`
	Blocked      int `json:"blocked"`
	FalselyReady int `json:"falselyReady"`
	LongRetrying int `json:"longRetrying"`
	Unchecked    int `json:"unchecked"`
}

// State is what is wrong with one object.
type State struct {
	// Object is Kind/namespace/name.
	Object string `json:"object"`
	// Reason is one word: a condition's reason, a container's, or the verdict.
	Reason string `json:"reason"`
	// Gate and Clause are set when a gate decided: its kind, and the clause with the values that it read.
	Gate   string `json:"gate,omitempty"`
	Clause string `json:"clause,omitempty"`
	// Messages are what the object's controller says.
	Messages []string `json:"messages,omitempty"`
	// Event is the latest warning about the object.
	Event     string    `json:"event,omitempty"`
	AppliedBy string    `json:"appliedBy,omitempty"`
	Retrying  *Retrying `json:"retrying,omitempty"`
	Fix       string    `json:"fix,omitempty"`
}

// Retrying describes a release that keeps failing. Flux forgets older attempts, so it began at Since or earlier.
type Retrying struct {
	Since    time.Time `json:"since"`
	Failures int64     `json:"failures"`
	Long     bool      `json:"long"`
}

// Cause is an object whose trouble is its own.
type Cause struct {
	State
	// Alike lists the other pods of the same owner that fail in the same way.
	Alike []string `json:"alike,omitempty"`
	// Blocked lists what waits for it, nearest first.
	Blocked []Blocked `json:"blocked"`
	// FalselyReady lists the releases and Kustomizations that are Ready although it is, or holds up, a part of them.
	FalselyReady []string `json:"falselyReady"`
}

// Blocked is an object that waits for another.
type Blocked struct {
	State
	WaitsFor string `json:"waitsFor"`
}

// Unchecked is a read that failed, with the server's own error.
type Unchecked struct {
	Section string `json:"section"`
	Error   string `json:"error"`
	// More counts further reads of the section that failed.
	More int    `json:"more,omitempty"`
	Fix  string `json:"fix,omitempty"`
}

// Evidence is what a diagnosis read, for a bundle. It is not redacted.
type Evidence struct {
	Flux      []*unstructured.Unstructured
	Unhealthy []*unstructured.Unstructured
	// Controllers are the pods of Flux's controllers.
	Controllers []*unstructured.Unstructured
	// Failing lists the releases that are not Ready, or falsely so.
	Failing []Release
	// Secrets are the Secrets from which any release or Kustomization takes values.
	Secrets []fleet.Key
}

// Release says where a HelmRelease's record is in Helm's storage.
type Release struct {
	Key fleet.Key
	// Secrets are the Secrets from which it takes values.
	Secrets []fleet.Key

	storageNamespace, name string
	// revisions are tried in order.
	revisions []int
}
