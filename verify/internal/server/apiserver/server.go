// Package apiserver runs a real kube-apiserver and etcd inside this process.
// It listens on loopback behind a random credential, prints nothing, never dials out and leaves nothing behind.
// Unless it is Live, objects are validated and stored, and nothing acts on them.
package apiserver

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"k8s.io/apiserver/pkg/endpoints/discovery"
	clientdiscovery "k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

const startTimeout = 2 * time.Minute

// Options configure a Server. The zero value is the newest Kubernetes.
type Options struct {
	// KubeVersion is the release to emulate, such as 1.35 or v1.35.2.
	KubeVersion string
	// Bare leaves out the default namespaces and roles, and accepts objects in namespaces that do not exist.
	// A dry run then depends on nothing but the object and its CRD. The names of CRDs in one group must not clash.
	Bare bool
	Live *Live
}

// Server is a running API server.
type Server struct {
	// Config is an administrator's. Copy it with rest.AnonymousClientConfig to act as someone else.
	Config *rest.Config
	// Direct is Config without the network: faster, but it cannot watch or leave this process.
	Direct *rest.Config

	store    *etcd
	traffic  traffic
	groups   discovery.GroupManager
	cleanups []func()
	stop     sync.Once
}

// Start returns a server that is ready for requests. The context bounds the start only: call Stop to end it.
// Servers may run side by side if they emulate the same release.
func Start(ctx context.Context, options Options) (*Server, error) {
	server := &Server{}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err := server.start(ctx, options); err != nil {
		server.Stop()
		return nil, fmt.Errorf("starting the embedded API server: %w", err)
	}
	return server, nil
}

// Stop ends the server without waiting for requests, and removes its files. It may be called twice.
func (s *Server) Stop() {
	s.stop.Do(func() {
		for _, cleanup := range slices.Backward(s.cleanups) {
			cleanup()
		}
	})
}

func (s *Server) onStop(cleanup func()) { s.cleanups = append(s.cleanups, cleanup) }

func (s *Server) start(ctx context.Context, options Options) error {
	minor, err := Minor(options.KubeVersion)
	if err != nil {
		return err
	}
	release, err := claimProcess(minor)
	if err != nil {
		return err
	}
	s.onStop(release)

	store, err := startEtcd(ctx)
	if err != nil {
		return fmt.Errorf("etcd: %w", err)
	}
	s.onStop(store.stop)
	if s.store, store.bare = store, options.Bare; options.Live != nil {
		store.changed = options.Live.Changed
	}
	if err := store.openNodePorts(ctx); err != nil {
		return err
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	s.onStop(func() { _ = listener.Close() })
	credentials, err := newCredentials(listener)
	if err != nil {
		return err
	}
	s.Config = credentials.clientConfig()

	running, stopRunning := context.WithCancel(context.Background())
	s.onStop(stopRunning)
	generic, err := assemble(running, options, credentials, store)
	if err != nil {
		return err
	}
	s.onStop(generic.Destroy)
	s.groups = generic.DiscoveryGroupManager
	s.Direct = directConfig(generic.Handler, credentials.token)
	if options.Live != nil {
		explorer, err := clientdiscovery.NewDiscoveryClientForConfig(s.Direct)
		if err != nil {
			return err
		}
		publishOpenAPI(generic.Handler.NonGoRestfulMux, explorer)
	}

	// Serving the handler here, and not through the server's own Run, skips its graceful shutdown.
	web := &http.Server{
		Handler:           s.observed(generic.Handler, options.Live),
		TLSConfig:         &tls.Config{Certificates: []tls.Certificate{credentials.certificate}, MinVersion: tls.VersionTLS12},
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	go func() { _ = web.ServeTLS(listener, "", "") }()
	s.onStop(func() {
		stopRunning()
		_ = web.Close()
	})
	generic.RunPostStartHooks(running)
	return s.bootstrap(ctx, options)
}
