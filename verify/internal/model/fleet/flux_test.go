package fleet_test

import (
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

func TestControllers(t *testing.T) {
	patch := func(target, flag string) string {
		return `kustomize: {patches: [{target: {name: "` + target + `"}, patch: '- {op: add, path: /spec/template/spec/containers/0/args/-, value: "` + flag + `"}'}]}`
	}
	instance := func(spec string) repo.Part {
		return repo.Object("fluxcd.controlplane.io/v1", "FluxInstance", "flux-system/flux", "spec: { "+spec+" }")
	}
	tests := []struct {
		name string
		part repo.Part
		want fleet.Controllers
	}{
		{"defaults", repo.ConfigMap("default/c"), fleet.Controllers{HelmWorkers: 4, KustomizeWorkers: 4}},
		{"one controller", instance(patch("helm-controller", "--concurrent=9")), fleet.Controllers{HelmWorkers: 9, KustomizeWorkers: 4}},
		{"both", instance(patch("(kustomize|helm)-controller", "--concurrent=9")), fleet.Controllers{HelmWorkers: 9, KustomizeWorkers: 9}},
		{"a size", instance("cluster: {size: large}"), fleet.Controllers{HelmWorkers: 20, KustomizeWorkers: 20}},
		{
			"in a release's values", repo.Remote("flux", "flux-instance", "values: {instance: { "+patch("helm-controller", "--feature-gates=A=false,UseHelm3Defaults=true")+" } }"),
			fleet.Controllers{HelmWorkers: 4, KustomizeWorkers: 4, Helm3Defaults: true, Bootstrapped: true},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := repo.Cluster(t, test.part).Controllers(); got != test.want {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
		})
	}
}
