package live

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const (
	// DefaultTimeout bounds each request, unless the configuration has a timeout of its own.
	DefaultTimeout = 30 * time.Second

	pageSize = 500
	logLines = 5000
	logBytes = 16 << 20
)

// Client is a Reader for a real API server.
type Client struct {
	config  *rest.Config
	rest    *rest.RESTClient
	dynamic *dynamic.DynamicClient
	timeout time.Duration
	kinds   *kinds
}

// New returns a client. It sends nothing yet.
func New(config *rest.Config) (*Client, error) {
	config = dynamic.ConfigFor(config)
	client := &Client{config: config, timeout: config.Timeout, kinds: new(kinds)}
	if client.timeout <= 0 {
		client.timeout = DefaultTimeout
	}
	// The deadline is set on each request, because a timeout of the HTTP client would also end watches.
	config.Timeout = 0
	// Callers bound how many requests are in flight; client-side throttling would only eat into deadlines.
	config.QPS = -1
	config.UserAgent = "fluxgate"
	config.WarningHandler = rest.NoWarnings{}
	config.ContentType, config.AcceptContentTypes = "application/json", "application/json"
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return readOnly{next} })
	var err error
	if client.rest, err = rest.UnversionedRESTClientFor(config); err != nil {
		return nil, err
	}
	client.dynamic = dynamic.New(client.rest)
	return client, nil
}

// readOnly keeps the promise that nothing is written, whatever code above it does.
type readOnly struct{ next http.RoundTripper }

func (r readOnly) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		return nil, fmt.Errorf("refusing to send %s: this client only reads", request.Method)
	}
	return r.next.RoundTrip(request)
}

// Host is the server's address.
func (c *Client) Host() string { return c.config.Host }

// Timeout is the deadline of each request.
func (c *Client) Timeout() time.Duration { return c.timeout }

// Connect checks that the server answers and accepts the credentials. The Reader that it returns
// has forgotten which kinds exist, so it sees CRDs that were installed since the last call.
func (c *Client) Connect(ctx context.Context) (Reader, error) {
	fresh := *c
	fresh.kinds = new(kinds)
	if _, err := fresh.groups(ctx); err != nil {
		return nil, err
	}
	return &fresh, nil
}

// silent keeps client-go from logging the errors that it also returns.
func silent(ctx context.Context) context.Context { return logr.NewContext(ctx, logr.Discard()) }

func bounded[T any](ctx context.Context, timeout time.Duration, request func(context.Context) (T, error)) (T, error) {
	limited, cancel := context.WithTimeout(silent(ctx), timeout)
	defer cancel()
	result, err := request(limited)
	if err != nil && ctx.Err() == nil && errors.Is(limited.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("no answer within %s: %w", timeout, err)
	}
	return result, err
}

// List implements Reader.
func (c *Client) List(ctx context.Context, query Query, each func(*unstructured.Unstructured)) error {
	resource, err := c.resource(ctx, query.Kind, query.Namespace)
	if err != nil {
		return err
	}
	options := metav1.ListOptions{Limit: pageSize, FieldSelector: query.FieldSelector}
	for {
		page, err := bounded(ctx, c.timeout, func(ctx context.Context) (*unstructured.UnstructuredList, error) {
			return resource.List(ctx, options)
		})
		var next string
		var expired *apierrors.StatusError
		switch {
		case err == nil:
			for i := range page.Items {
				// A pointer into the page would keep the whole page alive.
				each(trimmed(&unstructured.Unstructured{Object: page.Items[i].Object}))
			}
			if next = page.GetContinue(); next == "" {
				return nil
			}
		case apierrors.IsResourceExpired(err) && errors.As(err, &expired) && expired.ErrStatus.Continue != "":
			// The snapshot was compacted away, and the server offers the rest from a newer one.
			next = expired.ErrStatus.Continue
		default:
			return err
		}
		if next == options.Continue {
			return fmt.Errorf("the server keeps sending the same page of %s", query.Kind)
		}
		options.Continue = next
	}
}

// Get implements Reader.
func (c *Client) Get(ctx context.Context, key fleet.Key) (*unstructured.Unstructured, error) {
	resource, err := c.resource(ctx, key.GroupKind, key.Namespace)
	if err != nil {
		return nil, err
	}
	object, err := bounded(ctx, c.timeout, func(ctx context.Context) (*unstructured.Unstructured, error) {
		return resource.Get(ctx, key.Name, metav1.GetOptions{})
	})
	if err != nil {
		return nil, err
	}
	return trimmed(object), nil
}

// Log implements Reader.
func (c *Client) Log(ctx context.Context, pod fleet.Key, container string, previous bool) (string, error) {
	body, err := c.read(ctx, c.rest.Get().AbsPath("/api/v1").Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("log").
		Param("container", container).Param("previous", strconv.FormatBool(previous)).
		Param("tailLines", strconv.Itoa(logLines)).Param("limitBytes", strconv.Itoa(logBytes)))
	return string(body), err
}

func (c *Client) read(ctx context.Context, request *rest.Request) ([]byte, error) {
	return bounded(ctx, c.timeout, func(ctx context.Context) ([]byte, error) {
		result := request.Do(ctx)
		body, _ := result.Raw()
		// Unlike Raw, Error decodes the server's own message.
		return body, result.Error()
	})
}

func trimmed(object *unstructured.Unstructured) *unstructured.Unstructured {
	unstructured.RemoveNestedField(object.Object, "metadata", "managedFields")
	return object
}
