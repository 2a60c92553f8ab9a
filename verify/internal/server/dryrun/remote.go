package dryrun

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	ssaerrors "github.com/fluxcd/pkg/ssa/errors"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

const remoteTimeout = 30 * time.Second

// remote is a real cluster's server.
type remote struct{ client client.Client }

// connect reads the one file it is given: never the environment, the home directory or a pod's credentials.
func connect(kubeconfig string) (*remote, error) {
	apiserver.Silence()
	file, err := (&clientcmd.ClientConfigLoadingRules{ExplicitPath: kubeconfig}).Load()
	if err != nil {
		return nil, fmt.Errorf("--kubeconfig: %w", err)
	}
	if file.CurrentContext == "" {
		return nil, fmt.Errorf("--kubeconfig: %s has no current-context", kubeconfig)
	}
	config, err := clientcmd.NewDefaultClientConfig(*file, &clientcmd.ConfigOverrides{}).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("--kubeconfig: %s: %w", kubeconfig, err)
	}
	config.Timeout, config.QPS, config.Burst, config.WarningHandler = remoteTimeout, 100, 200, rest.NoWarnings{}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return neverWrites{next} })
	server, err := newClient(config, client.Options{})
	return &remote{client: server}, err
}

// neverWrites makes the promise hold whatever the code above it does.
type neverWrites struct{ next http.RoundTripper }

func (n neverWrites) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet && request.URL.Query().Get("dryRun") != "All" {
		return nil, errors.New("refusing to write to the cluster")
	}
	return n.next.RoundTrip(request)
}

// judgeRemotely leaves to the embedded server what the real one cannot answer yet, and says so.
func (r *Runner) judgeRemotely(ctx context.Context, request *request) (*verdict, error) {
	server, err := r.remote()
	if err != nil {
		return nil, err
	}
	mapping, err := server.client.RESTMapper().RESTMapping(request.kind.GroupKind(), request.kind.Version)
	if meta.IsNoMatchError(err) {
		return r.judgeInstead(ctx, request, "it does not serve "+describeKind(request.kind))
	} else if err != nil {
		return nil, err
	}
	attempt := r.newAttempt(request, &endpoint{mapping: mapping})
	if !attempt.prepare() {
		return attempt.verdict(), nil
	}
	stored, err := dryRun(ctx, server.client, request.mode, attempt.outgoing)
	switch {
	case err == nil:
		return attempt.accepted(ctx, stored)
	case apierrors.IsNotFound(err):
		return r.judgeInstead(ctx, request, "the namespace does not exist there yet")
	case apierrors.IsForbidden(err) && (strings.Contains(err.Error(), "cannot ") || strings.Contains(err.Error(), "not currently held")):
		return r.judgeInstead(ctx, request, "its user may not apply this object")
	case strings.Contains(err.Error(), "failed calling webhook"), strings.Contains(err.Error(), "does not support dry run"):
		return r.judgeInstead(ctx, request, "a webhook there gave no answer")
	case request.replaced && ssaerrors.IsImmutableError(err):
		return r.judgeInstead(ctx, request, "the object there would be deleted and made again")
	case isShapeRefusal(err) && request.crd != nil:
		// The known CRD gives exact lines. And where it accepts the object, the change brings a newer one.
		local, failure := r.judgeEmbedded(ctx, request)
		if failure != nil || slices.ContainsFunc(local.Faults, fault.refuses) {
			return local, failure
		}
		if !request.crd.embedded {
			return r.judgeInstead(ctx, request, "its CRD is not the repo's yet")
		}
	}
	return attempt.refused(err)
}

func (r *Runner) judgeInstead(ctx context.Context, request *request, why string) (*verdict, error) {
	result, err := r.judgeEmbedded(ctx, request)
	if err == nil && result.Sent && !slices.ContainsFunc(result.Faults, fault.refuses) {
		result.Faults = append(result.Faults, notJudged(
			unchecked.NeedsLiveCluster, "the embedded server accepts it, but the server of --kubeconfig could not be asked: "+why,
			"Verify again once that has changed, or leave out --kubeconfig."))
	}
	return result, err
}
