package live

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const (
	reconnectAfter = time.Second
	// watchSeconds has the server end a watch now and then, so that a dead one does not pass for a quiet one.
	watchSeconds = 300
)

// ErrDeleted ends a watch whose object was deleted.
var ErrDeleted = errors.New("the object was deleted")

// Watch calls each with every state of one object, from the present one on; the object need not
// exist yet. A broken connection is resumed where it broke. Watch returns nil once each returns
// false, and an error when ctx ends, the object is deleted, or the server refuses or stays away.
func (c *Client) Watch(ctx context.Context, key fleet.Key, each func(*unstructured.Unstructured) bool) error {
	resource, err := c.resource(ctx, key.GroupKind, key.Namespace)
	if err != nil {
		return err
	}
	seconds := int64(watchSeconds)
	options := metav1.ListOptions{
		FieldSelector:       fields.OneTermEqualSelector("metadata.name", key.Name).String(),
		AllowWatchBookmarks: true,
		TimeoutSeconds:      &seconds,
	}
	var failingSince time.Time
	for {
		connection, cancel := context.WithCancel(silent(ctx))
		slow := time.AfterFunc(c.timeout, cancel)
		watcher, err := resource.Watch(connection, options)
		if !slow.Stop() {
			err = context.DeadlineExceeded
		}
		done := false
		if err == nil {
			done, err = follow(watcher, &options.ResourceVersion, each)
			watcher.Stop()
		}
		cancel()
		if apierrors.IsInternalError(err) && options.ResourceVersion == "" {
			// On an older etcd, a server cannot begin a watch with the present state. A list gives both it and a point to watch from.
			if present, listErr := c.present(ctx, resource, options.FieldSelector); listErr == nil && present.GetResourceVersion() != "" {
				if len(present.Items) > 0 && !each(trimmed(&present.Items[0])) {
					return nil
				}
				options.ResourceVersion = present.GetResourceVersion()
				continue
			}
		}
		switch {
		case done:
			return err
		case ctx.Err() != nil:
			return ctx.Err()
		case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err), apierrors.IsNotFound(err):
			return err
		case apierrors.IsResourceExpired(err), apierrors.IsGone(err):
			options.ResourceVersion = ""
		case err == nil:
			failingSince = time.Time{}
		case failingSince.IsZero():
			failingSince = time.Now()
		case time.Since(failingSince) >= c.timeout:
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(reconnectAfter):
		}
	}
}

func (c *Client) present(ctx context.Context, resource dynamic.ResourceInterface, selector string) (*unstructured.UnstructuredList, error) {
	ctx, cancel := context.WithTimeout(silent(ctx), c.timeout)
	defer cancel()
	return resource.List(ctx, metav1.ListOptions{FieldSelector: selector})
}

// follow reads one connection to its end, and keeps version at the point from which to resume.
func follow(watcher watch.Interface, version *string, each func(*unstructured.Unstructured) bool) (done bool, err error) {
	for event := range watcher.ResultChan() {
		object, ok := event.Object.(*unstructured.Unstructured)
		if event.Type == watch.Error || !ok {
			return false, apierrors.FromObject(event.Object)
		}
		*version = object.GetResourceVersion()
		switch event.Type {
		case watch.Deleted:
			return true, ErrDeleted
		case watch.Added, watch.Modified:
			if !each(trimmed(object)) {
				return true, nil
			}
		}
	}
	return false, nil
}
