package apiserver

import (
	"context"
	"net/http"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/kubernetes/pkg/controller/clusterroleaggregation"
)

// ownAgent is the user agent of the server's requests to itself.
const ownAgent = "fluxgate-embedded"

// Live makes the server one on which controllers can run: it admits objects as a cluster does, aggregates
// roles and answers what Helm asks of OpenAPI. The functions let the caller play the rest of a cluster.
type Live struct {
	// Mutate may change each custom resource that is written.
	Mutate func(*unstructured.Unstructured)
	// Changed hears of each write once it is stored, maybe out of order. It must not call the server.
	Changed func(Stored)
	// React runs after each write that comes over the network, and the client has its answer only when React returns.
	React func()
}

// traffic counts the requests of clients on the network, apart from watches.
type traffic struct{ begun, ended atomic.Int64 }

// Requests returns how many requests have come over the network to a Live server, and whether any is unanswered.
func (s *Server) Requests() (count int64, busy bool) {
	ended := s.traffic.ended.Load()
	count = s.traffic.begun.Load()
	return count, count != ended
}

func (s *Server) observed(next http.Handler, live *Live) http.Handler {
	if live == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		if r.UserAgent() == ownAgent || query.Has("watch") {
			next.ServeHTTP(w, r)
			return
		}
		s.traffic.begun.Add(1)
		defer s.traffic.ended.Add(1)
		next.ServeHTTP(w, r)
		// The body has no stated length, so it ends only when this handler does.
		if r.Method != http.MethodGet && !query.Has("dryRun") {
			live.React()
		}
	})
}

// aggregateRoles fills admin, edit and view, which are empty without it.
func aggregateRoles(ctx context.Context, client kubernetes.Interface, watched informers.SharedInformerFactory) {
	controller := clusterroleaggregation.NewClusterRoleAggregation(watched.Rbac().V1().ClusterRoles(), client.RbacV1())
	go controller.Run(ctx, 1)
}
