package standin

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

const (
	// maxFailures is how often a release is remediated before it is taken to fail for ever.
	maxFailures = 5
	// maxRetries is how often an applier is retried while no applier turns Ready, since a chart may make new names each time.
	maxRetries = 4
)

// clock stands in for Flux's intervals. A retry comes when something new has happened that could change its outcome.
type clock struct {
	seen map[event]bool
	// progress counts the events in seen. activity also counts what a wait might notice.
	progress, activity int
	appliers           map[fleet.Key]*history
	turned, requests   int
	looping            bool
}

// event is something that counts as progress the first time that it happens.
type event struct {
	key  fleet.Key
	what string
}

type history struct {
	ready bool
	order int
	after time.Duration
	// changes counts the turns of ready.
	changes int
	failure string
	lacked  string
	// These are the progress and the count of turned appliers at its last retry, and the retries since the latter grew.
	retriedAt, turnedAt, retries int
	// waiting is its last state, and read the revision of the cluster at which it last began to work.
	waiting bool
	read    int64
	// rereads counts how often it was told of changed variables or values, which may be its own doing.
	rereads int
	// dependencies is their state when it was last told to look at them.
	dependencies string
}

func (c *clock) advance(e event) {
	if !c.seen[e] {
		c.seen[e] = true
		c.progress++
		c.activity++
	}
}

// restart lets everything count as new once more.
func (c *clock) restart() {
	clear(c.seen)
	c.progress++
	c.activity++
	c.turned++
}

func (w *World) tick(key fleet.Key, stored apiserver.Stored) {
	if !isApplier(key.GroupKind) && key.GroupKind != fleet.KindResourceSet {
		if !isHelmStorage(stored.Unstructured) {
			w.advance(event{key, fmt.Sprint(stored.Deleted)})
		}
		if !w.looping {
			w.activity++
		}
		return
	}
	if w.appliers[key] == nil {
		w.appliers[key] = &history{}
	}
	a, past := w.state(key), w.appliers[key]
	w.advance(event{key, fmt.Sprint(stored.Deleted, stored.GetGeneration(), a.Ready)})
	// A remediation that has retries left comes by itself, but must be waited for.
	attempts := count(stored, "installFailures") + count(stored, "upgradeFailures")
	if !a.Waiting && w.remediates(key) {
		w.advance(event{key, fmt.Sprint("attempt ", min(attempts, maxFailures))})
	}
	w.looping = w.looping || attempts > maxFailures
	if step := (event{key, fmt.Sprint(a.Reason, a.Waiting, a.Stalled, a.Unseen, stored.GetAnnotations()[meta.ReconcileRequestAnnotation])}); !w.seen[step] {
		w.seen[step] = true
		w.activity++
	}

	if a.Waiting && !past.waiting {
		past.read = stored.Revision
	}
	past.waiting = a.Waiting
	if a.Ready != past.ready {
		past.ready = a.Ready
		past.changes++
		w.activity++
		if a.Ready {
			w.turned++
			past.order, past.after, past.failure, past.lacked = w.turned, time.Since(w.began), "", ""
			a.After = past.after
			w.tell(a)
		}
	}
	failed := conditionOf(stored, meta.ReadyCondition).status == "False" && !a.Terminating && !stored.Deleted
	// These come and go on the way, while a controller's cache catches up.
	passing := []string{past.failure, meta.DependencyNotReadyReason, meta.ArtifactFailedReason, "SourceNotReady"}
	if failed && !slices.Contains(passing, a.Reason) {
		past.failure, a.After = a.Reason, time.Since(w.began)
		w.tell(a)
	}
}

func (w *World) remediates(key fleet.Key) bool {
	declared := w.declared[key]
	if declared == nil || declared.Release == nil {
		return false
	}
	policy := failure.PolicyOf(declared.Release, w.FeatureGate(declared, fleet.DefaultToRetryOnFailure))
	return policy.Install.Retries != 0 || policy.Upgrade.Retries != 0
}

func (w *World) tell(a Applier) {
	if w.options.Turned != nil {
		w.options.Turned(a)
	}
}

// request has an applier reconciled now, as flux reconcile does.
func (w *World) request(stored apiserver.Stored) {
	w.requests++
	w.amend(stored, func(object *unstructured.Unstructured) {
		_ = unstructured.SetNestedField(object.Object, strconv.Itoa(w.requests), "metadata", "annotations", meta.ReconcileRequestAnnotation)
	})
}

// followDependencies stands in for the controllers' recheck, which comes every 30 seconds.
func (w *World) followDependencies(key fleet.Key, stored apiserver.Stored) {
	var states strings.Builder
	for _, reference := range fieldpath.List(stored.Object, "spec", "dependsOn") {
		on := fleet.Key{GroupKind: key.GroupKind, Namespace: cmp.Or(fieldpath.Text(reference, "namespace"), key.Namespace), Name: fieldpath.Text(reference, "name")}
		dependency, exists := w.watch(key, on)
		if !exists || !w.state(on).Ready && fieldpath.Text(reference, "readyExpr") == "" {
			return
		}
		fmt.Fprintln(&states, dependency.GetUID(), dependency.GetGeneration(), dependency.GetLabels(), w.appliers[on].changes)
	}
	if past := w.appliers[key]; past.dependencies != states.String() {
		past.dependencies = states.String()
		w.request(stored)
	}
}

// inputsChanged is the revision at which an applier's variables or values last changed.
func (w *World) inputsChanged(applier fleet.Key) (revision int64) {
	for _, key := range w.inputs[applier] {
		revision = max(revision, w.revisions[key])
	}
	return revision
}

// Retry lets the retry interval pass for each applier that has failed, if anything new has happened since its last try,
// and the interval for each whose variables or values have changed.
func (w *World) Retry() (retried bool, err error) {
	err = w.act(func() {
		for _, key := range sortedKeys(w.appliers) {
			stored, exists := w.objects[key]
			if !exists {
				continue
			}
			a, past := w.state(key), w.appliers[key]
			if changed := w.inputsChanged(key); a.Ready && !a.Suspended && changed > past.read && past.rereads < maxRetries {
				retried, past.read = true, changed
				past.rereads++
				w.request(stored)
			}
			if past.turnedAt != w.turned {
				past.turnedAt, past.retries = w.turned, 0
			}
			followed := a.Reason == meta.DependencyNotReadyReason && len(fieldpath.Select(stored.Object, "spec.dependsOn[].readyExpr")) == 0
			if a.Ready || a.Waiting || a.Unseen || a.Stalled || a.Suspended || followed || past.retriedAt == w.progress || past.retries == maxRetries {
				continue
			}
			retried, past.retriedAt = true, w.progress
			if past.retries++; isApplier(key.GroupKind) {
				w.request(stored)
			} else {
				w.enqueue(key)
			}
		}
	})
	return retried, err
}

// Moment is the state of the cluster at one time.
type Moment struct {
	Appliers []Applier
	// Activity grows with everything that a wait might notice.
	Activity int
	// Expiring means that a wait with a short timeout is under way.
	Expiring bool
	// Unhealthy counts the objects that a stand-in keeps so.
	Unhealthy int
}

// Now returns the state of the cluster.
func (w *World) Now() (now Moment, err error) {
	err = w.act(func() {
		now = Moment{Appliers: w.states(), Activity: w.activity, Unhealthy: len(w.blocked)}
		policy := w.policy.Load()
		for _, a := range now.Appliers {
			now.Expiring = now.Expiring || a.Waiting && (policy.expiring[a.Key] || a.Key == policy.failing) && a.Failures <= maxFailures
		}
	})
	return now, err
}
