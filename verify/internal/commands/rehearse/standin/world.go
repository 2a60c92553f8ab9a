// Package standin plays all of a cluster that is neither the API server nor Flux's two applying controllers:
// sources, workloads, operators, garbage collection and the passing of time.
//
// It acts before the server answers the write that prompted it. So no controller's poll races with it,
// and what happens does not depend on how fast anything runs.
package standin

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// Options describe the cluster before Flux has done anything.
type Options struct {
	KubeVersion string
	// CRDs are the real definitions of kinds that the repo does not define.
	CRDs []*apiextensionsv1.CustomResourceDefinition
	// Existing are objects that are made outside Git.
	Existing []*unstructured.Unstructured
	// Turned, if set, hears of each applier that turns Ready, or fails in a new way.
	Turned func(Applier)
}

// World is a running cluster without Flux's controllers.
type World struct {
	*apiserver.Server
	options   Options
	ctx       context.Context
	client    client.Client
	artifacts *artifacts
	began     time.Time
	// policy is read by the server's requests, which must not wait for the stand-ins.
	policy atomic.Pointer[policy]

	inboxMutex sync.Mutex
	inbox      []apiserver.Stored

	// mutex is held while the stand-ins act. It guards all below.
	mutex sync.Mutex
	*Commit
	objects   map[fleet.Key]apiserver.Stored
	revisions map[fleet.Key]int64
	contained index[string]
	owned     index[types.UID]
	waiters   index[fleet.Key]
	queue     []fleet.Key
	queued    map[fleet.Key]bool
	// blocked says why an object's stand-in keeps it unhealthy.
	blocked map[fleet.Key]string
	// marks are facts that are not objects, such as that an operator runs.
	marks map[fleet.Key]bool
	// done holds the generation that a stand-in has finished with.
	done      map[types.UID]int64
	kinds     map[schema.GroupKind]*apiextensionsv1.CustomResourceDefinition
	inventory map[fleet.Key][]*fleet.Object
	hold      *hold
	// refusedRoot is what the server has against the root Kustomization.
	refusedRoot string
	clock
	journal
	// err is the first failure of the rehearsal itself.
	err error
}

type index[K comparable] map[K]map[fleet.Key]bool

func (x index[K]) add(under K, key fleet.Key) {
	if x[under] == nil {
		x[under] = map[fleet.Key]bool{}
	}
	x[under][key] = true
}

func (x index[K]) sorted(under K) []fleet.Key { return sortedKeys(x[under]) }

func sortedKeys[V any](byKey map[fleet.Key]V) []fleet.Key {
	return slices.SortedFunc(maps.Keys(byKey), func(a, b fleet.Key) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Group, b.Group))
	})
}

// Start returns an empty cluster, which lives until ctx ends or Stop is called.
func Start(ctx context.Context, options Options) (*World, error) {
	w := &World{
		options: options, ctx: ctx, began: time.Now(),
		objects: map[fleet.Key]apiserver.Stored{}, revisions: map[fleet.Key]int64{},
		contained: index[string]{}, owned: index[types.UID]{}, waiters: index[fleet.Key]{}, queued: map[fleet.Key]bool{},
		blocked: map[fleet.Key]string{}, marks: map[fleet.Key]bool{}, done: map[types.UID]int64{},
		kinds: map[schema.GroupKind]*apiextensionsv1.CustomResourceDefinition{}, inventory: map[fleet.Key][]*fleet.Object{},
		clock:   clock{seen: map[event]bool{}, appliers: map[fleet.Key]*history{}},
		journal: journal{notes: map[Note]bool{}, causes: map[fleet.Key]cause{}},
	}
	var err error
	if w.artifacts, err = serveArtifacts(); err != nil {
		return nil, err
	}
	live := &apiserver.Live{Mutate: func(object *unstructured.Unstructured) { w.policy.Load().apply(object) }, Changed: w.hear}
	live.React = func() { _ = w.act(func() {}) } // The error stays, for whoever drives.
	if w.Server, err = apiserver.Start(ctx, apiserver.Options{KubeVersion: options.KubeVersion, Live: live}); err != nil {
		w.artifacts.close()
		return nil, err
	}
	if w.client, err = client.New(w.Direct, client.Options{}); err != nil {
		w.Stop()
		return nil, err
	}
	return w, nil
}

// Stop ends the cluster and removes its files.
func (w *World) Stop() {
	w.artifacts.close()
	w.Server.Stop()
}

// Proxy is the address of an HTTP proxy that refuses everything.
func (w *World) Proxy() string { return w.artifacts.base }

func (w *World) hear(stored apiserver.Stored) {
	w.inboxMutex.Lock()
	defer w.inboxMutex.Unlock()
	w.inbox = append(w.inbox, stored)
}

// act runs do on the present state, and then lets the stand-ins act until none has more to do.
func (w *World) act(do func()) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.drain()
	do()
	w.drain()
	return cmp.Or(w.ctx.Err(), w.err)
}

func (w *World) drain() {
	for w.Commit != nil && w.err == nil {
		w.catchUp()
		if len(w.queue) == 0 {
			return
		}
		key := w.queue[0]
		w.queue = w.queue[1:]
		delete(w.queued, key)
		if stored, exists := w.objects[key]; exists {
			w.play(key, stored)
		}
	}
}

// catchUp takes in what has been written.
func (w *World) catchUp() {
	w.inboxMutex.Lock()
	heard := w.inbox
	w.inbox = nil
	w.inboxMutex.Unlock()
	slices.SortStableFunc(heard, func(a, b apiserver.Stored) int { return cmp.Compare(a.Revision, b.Revision) })
	for _, stored := range heard {
		key := fleet.KeyOf(stored.Unstructured)
		if stored.Deleted {
			w.recordDeletion(key, stored)
		}
		if stored.Revision <= w.revisions[key] {
			continue
		}
		w.revisions[key] = stored.Revision
		if stored.Deleted {
			w.forget(key, stored)
		} else {
			w.objects[key] = stored
			w.contained.add(key.Namespace, key)
			for _, owner := range stored.GetOwnerReferences() {
				w.owned.add(owner.UID, key)
			}
			w.enqueue(key)
		}
		w.tick(key, stored)
		w.wake(key)
	}
}

func (w *World) enqueue(key fleet.Key) {
	if !w.queued[key] {
		w.queue, w.queued[key] = append(w.queue, key), true
	}
}

func (w *World) wake(key fleet.Key) {
	for _, waiter := range w.waiters.sorted(key) {
		w.enqueue(waiter)
	}
	delete(w.waiters, key)
}

// watch returns an object, and has the waiter played again when that changes.
func (w *World) watch(waiter, key fleet.Key) (apiserver.Stored, bool) {
	w.waiters.add(key, waiter)
	stored, exists := w.objects[key]
	return stored, exists
}

func (w *World) mark(key fleet.Key) {
	if !w.marks[key] {
		w.marks[key] = true
		w.wake(key)
	}
}

func (w *World) marked(waiter, key fleet.Key) bool {
	w.waiters.add(key, waiter)
	return w.marks[key]
}

func (w *World) play(key fleet.Key, stored apiserver.Stored) {
	switch kind := key.GroupKind; {
	case kind == fleet.KindNamespace:
		w.playNamespace(key, stored)
	case stored.GetDeletionTimestamp() != nil:
		w.dropFinalizers(key, stored)
	case kind == fleet.KindCRD:
		w.playCRD(stored)
	case isApplier(kind):
		w.playApplier(key, stored)
	case kind == fleet.KindResourceSet:
		w.playResourceSet(key, stored)
	case kind.Group == fleet.SourceGroup:
		w.playSource(key, stored)
	default:
		w.playObject(key, stored)
	}
}
