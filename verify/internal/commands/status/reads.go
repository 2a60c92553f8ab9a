package status

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

var errSkipped = errors.New("skipped on request")

// reads is one pass's view of the cluster. It asks for nothing twice, and remembers what failed.
type reads struct {
	live.Reader
	namespace string
	skip      []string

	lists memo.Map[schema.GroupKind, listing]
	gets  memo.Map[fleet.Key, answer]

	mutex    sync.Mutex
	timedOut map[schema.GroupKind]error
	// failures holds each section's errors, by their text.
	failures map[string]map[string]error
}

// listing holds as much of a list as could be read.
type listing struct {
	objects map[fleet.Key]*unstructured.Unstructured
	err     error
}

func (l listing) sorted() []*unstructured.Unstructured {
	var objects []*unstructured.Unstructured
	for _, key := range sortedKeys(l.objects) {
		objects = append(objects, l.objects[key])
	}
	return objects
}

func newReads(reader live.Reader, options Options) *reads {
	return &reads{
		Reader: reader, namespace: options.Namespace, skip: options.Skip,
		timedOut: map[schema.GroupKind]error{}, failures: map[string]map[string]error{},
	}
}

// attempt runs a read, unless the kind is skipped or has already cost a whole timeout.
func (r *reads) attempt(kind schema.GroupKind, read func() error) error {
	if slices.ContainsFunc(r.skip, func(name string) bool {
		return strings.EqualFold(name, kind.Kind) || strings.EqualFold(name, kind.String())
	}) {
		return errSkipped
	}
	r.mutex.Lock()
	err := r.timedOut[kind]
	r.mutex.Unlock()
	if err != nil {
		return err
	}
	if err = read(); live.IsTimeout(err) {
		r.mutex.Lock()
		r.timedOut[kind] = err
		r.mutex.Unlock()
	}
	return err
}

// stream lists without keeping the objects.
func (r *reads) stream(ctx context.Context, query live.Query, each func(*unstructured.Unstructured)) error {
	query.Namespace = r.namespace
	err := r.attempt(query.Kind, func() error { return r.List(ctx, query, each) })
	r.fail(query.Kind.String(), err)
	return err
}

func (r *reads) list(ctx context.Context, kind schema.GroupKind) listing {
	return r.lists.Get(kind, func() listing {
		objects := map[fleet.Key]*unstructured.Unstructured{}
		err := r.stream(ctx, live.Query{Kind: kind}, func(object *unstructured.Unstructured) { objects[fleet.KeyOf(object)] = object })
		return listing{objects: objects, err: err}
	})
}

type answer struct {
	object *unstructured.Unstructured
	err    error
}

// Get implements live.Reader. It records no failure, so it suits reads that only add detail.
func (r *reads) Get(ctx context.Context, key fleet.Key) (*unstructured.Unstructured, error) {
	got := r.gets.Get(key, func() (got answer) {
		got.err = r.attempt(key.GroupKind, func() (err error) {
			got.object, err = r.Reader.Get(ctx, key)
			return err
		})
		return got
	})
	return got.object, got.err
}

// listed reports whether the list of a key's kind is the cheap way to the object.
func (r *reads) listed(key fleet.Key) bool {
	inScope := r.namespace == "" || key.Namespace == r.namespace
	return inScope && key.GroupKind != kindPod && (!fleet.BuiltIn(key.GroupKind) || slices.Contains(workloadKinds(), key.GroupKind))
}

// lookup finds an object on which the verdict depends.
func (r *reads) lookup(ctx context.Context, key fleet.Key) (*unstructured.Unstructured, error) {
	if r.listed(key) {
		list := r.list(ctx, key.GroupKind)
		// A stored manifest does not say which of its kinds are cluster-scoped.
		for _, namespace := range []string{key.Namespace, ""} {
			if object := list.objects[fleet.Key{GroupKind: key.GroupKind, Namespace: namespace, Name: key.Name}]; object != nil {
				return object, nil
			}
		}
		if list.err != nil {
			return nil, list.err
		}
	}
	// An object may be younger than the list, so only a direct read can say that it is absent.
	object, err := r.Get(ctx, key)
	r.fail(key.GroupKind.String(), err)
	return object, err
}

func (r *reads) fail(section string, err error) {
	if err == nil || live.IsAbsent(err) || errors.Is(err, errSkipped) {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.failures[section] == nil {
		r.failures[section] = map[string]error{}
	}
	r.failures[section][err.Error()] = err
}

func (r *reads) unchecked() []Unchecked {
	unchecked := []Unchecked{}
	for _, section := range slices.Sorted(maps.Keys(r.failures)) {
		texts := slices.Sorted(maps.Keys(r.failures[section]))
		err := r.failures[section][texts[0]]
		fix := live.Advice(err)
		if apierrors.IsForbidden(err) && section == sectionStorage {
			fix = "Grant get on Secrets, as rbac/status-secrets does, or leave these releases' objects out with --skip Secret."
		} else if apierrors.IsForbidden(err) {
			fix += " Or leave the kind out with --skip " + section + "."
		}
		unchecked = append(unchecked, Unchecked{Section: section, Error: redact.NewMasker(nil).Text(texts[0]), More: len(texts) - 1, Fix: fix})
	}
	return unchecked
}
