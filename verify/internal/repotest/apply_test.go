package repotest

import (
	"reflect"
	"slices"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/ssa"
	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

func startServer(t *testing.T) *apiserver.Server {
	t.Helper()
	server, err := apiserver.Start(t.Context(), apiserver.Options{})
	check(t, err)
	t.Cleanup(server.Stop)
	return server
}

func newClient(server *apiserver.Server) client.Client {
	return must(client.New(server.Config, client.Options{Log: logr.New(log.NullLogSink{})}))
}

func TestLiveReleaseFollowsItsLabels(t *testing.T) {
	server := startServer(t)
	check(t, server.InstallCRDs(t.Context(), fluxcrds.CRDs(helmv2.HelmReleaseKind)...))
	cluster := newClient(server)
	flux := ssa.NewResourceManager(cluster, nil, ssa.Owner{Field: "kustomize-controller", Group: "kustomize.toolkit.fluxcd.io"})

	apply := func(labels string, wantAction ssa.Action) *helmv2.HelmRelease {
		t.Helper()
		object := buildWith(t, release("app", labels, ownGate+destructive), "gates/cnpg/cluster", "needs/cloudnative-pg").objects()[0]
		change, err := flux.Apply(t.Context(), object, ssa.DefaultApplyOptions())
		check(t, err)
		if change.Action != wantAction {
			t.Errorf("with the labels {%s} the release was %s, want %s", labels, change.Action, wantAction)
		}
		check(t, cluster.Get(t.Context(), client.ObjectKeyFromObject(object), object))
		return only[helmv2.HelmRelease](t, []*unstructured.Unstructured{object}, helmv2.HelmReleaseKind)
	}

	const labels = "gate.fluxgate/cnpg-cluster: enabled, needs.fluxgate/cloudnative-pg: enabled"
	ungated := apply("", ssa.CreatedAction)
	if ungated.Spec.WaitStrategy != nil || ungated.Spec.Install.Remediation == nil || len(ungated.Spec.HealthCheckExprs) != 1 {
		t.Fatalf("the ungated release is %+v", ungated.Spec)
	}

	gated := apply(labels, ssa.ConfiguredAction)
	wantRetryOnFailure(t, gated)
	if kinds := kindsOf(gated.Spec.HealthCheckExprs); !slices.Equal(kinds, []string{"OwnCluster", "Cluster"}) ||
		gated.GetWaitStrategy() != helmv2.WaitStrategyPoller || len(gated.Spec.DependsOn) != 1 {
		t.Errorf("the gated release is %+v", gated.Spec)
	}
	apply(labels, ssa.UnchangedAction)

	again := apply("", ssa.ConfiguredAction)
	if !reflect.DeepEqual(again.Spec, ungated.Spec) {
		t.Errorf("the gate left something behind:\n got %+v\nwant %+v", again.Spec, ungated.Spec)
	}
	if again.UID != ungated.UID || again.Generation != 3 {
		t.Errorf("want the same object at generation 3, got generation %d", again.Generation)
	}
}
