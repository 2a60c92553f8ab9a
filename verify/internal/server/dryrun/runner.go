// Package dryrun asks an API server whether it would accept each object of a cluster, sent as its
// controller would send it, and turns each refusal into a finding with a line and a fix.
package dryrun

import (
	"context"
	"sync"

	"golang.org/x/sync/singleflight"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// Store keeps verdicts between runs. It must be safe for concurrent use, and may forget anything.
type Store interface {
	Get(key string) ([]byte, bool)
	Put(key string, value []byte)
}

// Options configure a Runner.
type Options struct {
	// KubeVersion is the Kubernetes release that the clusters run. Empty means the newest.
	KubeVersion string
	// ExtraCRDs are present in every cluster. A cluster's own CRD for the same kind wins.
	ExtraCRDs []*apiextensionsv1.CustomResourceDefinition
	// Kubeconfig names a file. Its current context is asked in place of the embedded server, and never written to.
	Kubeconfig string
	// Store may be nil.
	Store Store
}

// Runner judges clusters. It is safe for concurrent use, and judges each distinct input once.
type Runner struct {
	options Options
	release kubeRelease
	// invalid is the fault in options, if any.
	invalid error

	// life ends with Close. Work that several clusters wait for runs under it.
	life context.Context
	end  context.CancelFunc

	embedded func() (*embedded, error)
	remote   func() (*remote, error)
	schemas  func() *apiserver.Schemas
	// given holds Flux's CRDs and ExtraCRDs.
	given func() map[schema.GroupKind][]*definition

	verdicts sync.Map
	flights  singleflight.Group
	policies sync.Map

	mutex   sync.Mutex
	started bool
}

// New starts nothing: the server starts when a verdict is in neither memory nor the store.
func New(options Options) *Runner {
	r := &Runner{options: options, schemas: sync.OnceValue(apiserver.NewSchemas)}
	r.life, r.end = context.WithCancel(context.Background())
	r.release, r.invalid = newKubeRelease(options.KubeVersion)
	r.given = sync.OnceValue(func() map[schema.GroupKind][]*definition { return givenDefinitions(options.ExtraCRDs) })
	r.remote = sync.OnceValues(func() (*remote, error) { return connect(options.Kubeconfig) })
	r.embedded = sync.OnceValues(func() (*embedded, error) {
		r.mutex.Lock()
		r.started = r.life.Err() == nil
		r.mutex.Unlock()
		if err := r.life.Err(); err != nil {
			return nil, err
		}
		return startEmbedded(r.life, r.release.emulated)
	})
	return r
}

// Err returns what is wrong with the options, if anything. Check would fail with it.
func (r *Runner) Err() error {
	if r.invalid == nil && r.options.Kubeconfig != "" {
		_, err := r.remote()
		return err
	}
	return r.invalid
}

// Warm starts the embedded server in the background, for a caller that expects to need it.
func (r *Runner) Warm() {
	if r.invalid == nil && r.options.Kubeconfig == "" {
		go func() { _, _ = r.embedded() }()
	}
}

// Close stops the server, if it was started, and removes its files.
func (r *Runner) Close() {
	r.mutex.Lock()
	r.end()
	started := r.started
	r.mutex.Unlock()
	if !started {
		return
	}
	if server, err := r.embedded(); err == nil {
		server.Stop()
	}
}
