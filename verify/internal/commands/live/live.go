// Package live reads a running cluster. It can only read, it pages through lists, every request
// has a deadline, and a broken API group costs only the kinds in it.
package live

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Reader is what a diagnosis needs of a cluster. It is safe for concurrent use.
type Reader interface {
	// List calls each for every match, a page at a time, so that a long list is never held whole.
	List(ctx context.Context, query Query, each func(*unstructured.Unstructured)) error
	// Get ignores the key's namespace for a cluster-scoped kind.
	Get(ctx context.Context, key fleet.Key) (*unstructured.Unstructured, error)
	// Log returns the end of a container's log: of its previous run, if previous is set.
	Log(ctx context.Context, pod fleet.Key, container string, previous bool) (string, error)
}

// Query selects objects of one kind, in the version that the server prefers, as Flux's health checks do.
type Query struct {
	Kind schema.GroupKind
	// Namespace is empty for all namespaces. It is ignored for a cluster-scoped kind.
	Namespace     string
	FieldSelector string
}

// NotServedError means that the server has no such kind: its CRD is not installed.
type NotServedError struct{ Kind schema.GroupKind }

func (e *NotServedError) Error() string {
	return fmt.Sprintf("the server has no kind %s", e.Kind)
}

// IsNotServed reports a NotServedError.
func IsNotServed(err error) bool {
	var notServed *NotServedError
	return errors.As(err, &notServed)
}

// IsAbsent reports that the server answered, and has no such object or kind.
func IsAbsent(err error) bool { return apierrors.IsNotFound(err) || IsNotServed(err) }

// IsTimeout reports that the server did not answer in time.
func IsTimeout(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || apierrors.IsTimeout(err) || apierrors.IsServerTimeout(err)
}

// Advice says what would let a failed read succeed. It is empty when there is nothing to add to the error.
func Advice(err error) string {
	switch {
	case apierrors.IsForbidden(err):
		return "Grant get and list on it, as the roles in rbac/status do."
	case IsTimeout(err):
		return "Raise --request-timeout."
	}
	return ""
}
