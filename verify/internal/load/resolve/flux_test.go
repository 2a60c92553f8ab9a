package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

func fluxInstance(spec string) string {
	return "---\napiVersion: fluxcd.controlplane.io/v1\nkind: FluxInstance\nmetadata: {name: flux, namespace: gitops}\nspec: {" + spec + "}\n"
}

func controllerDeployment(labels, image string) string {
	return "---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {name: kustomize-controller, namespace: gitops, labels: {" + labels + "}}\n" +
		"spec: {template: {spec: {containers: [{name: manager, image: '" + image + "', args: [--concurrent, '7']}]}}}\n"
}

func TestFluxIsReadWhereverItIsStated(t *testing.T) {
	const (
		apps      = "-- apps/a.yaml --\n"
		listed    = "-- clusters/test/kustomization.yaml --\nresources: [flux.yaml]\n"
		sync      = "sync: {kind: GitRepository, url: 'https://git.example.invalid/fleet', path: clusters/test}"
		labels    = "app.kubernetes.io/part-of: flux, app.kubernetes.io/version: v2.8.3"
		nineAtEnd = "'- {op: add, path: /spec/template/spec/containers/0/args/-, value: --concurrent=9}'"
	)
	for name, test := range map[string]struct{ repo, want string }{
		"nowhere":                {apps, "2.10 flux-system 4 assumed"},
		"its Deployments":        {controllerDeployment(labels, "mirror/kc") + apps, "2.8.3 gitops 7 complete"},
		"an image alone":         {controllerDeployment("", "ghcr.io/fluxcd/kustomize-controller:v1.6.1") + apps, "2.6 gitops 7 complete"},
		"a child's instance":     {apps + fluxInstance("distribution: {version: '>=2.5 <2.8.4'}, cluster: {size: medium}"), "2.8.3 gitops 10 complete"},
		"an open range":          {fluxInstance("distribution: {version: 2.x}") + apps, "2.10 gitops 4 rolling complete"},
		"a release yet to come":  {fluxInstance("distribution: {version: 2.31.x}") + apps, "2.10 gitops 4 unsupported complete"},
		"the operator's archive": {fluxInstance("distribution: {version: 2.x, artifact: 'oci://r/flux-operator-manifests:v0.41.1'}") + apps, "2.7 gitops 4 complete"},
		"an instance applied by hand": {
			apps + "-- bootstrap/flux.yaml --\n" + strings.ReplaceAll("\ufeff"+fluxInstance("distribution: {version: ~2.7.0}, "+sync), "\n", "\r\n"), "2.7 gitops 4 complete",
		},
		"an instance of another cluster": {"  kubeConfig: {secretRef: {name: spoke}}\n" + apps + fluxInstance("distribution: {version: 2.5.x}"), "2.10 flux-system 4 assumed"},
		"a directory that is not listed": {
			apps + listed + "-- clusters/test/flux-system/gotk-components.yaml --\n" + controllerDeployment(labels, "mirror/kc"), "2.8.3 gitops 7 complete",
		},
		"a placeholder and its patches": {
			apps + "-- clusters/test/flux-system/gotk-components.yaml --\n# Flux Version: v2.9.1\r\n" +
				"-- clusters/test/flux-system/kustomization.yaml --\nresources: [gotk-components.yaml]\npatches: [{target: {kind: Deployment}, patch: " + nineAtEnd + "}]\n",
			"2.9.1 flux-system 9",
		},
		"an artifact that is not pulled": {
			"---\napiVersion: source.toolkit.fluxcd.io/v1\nkind: OCIRepository\nmetadata: {name: flux, namespace: flux-system}\n" +
				"spec: {url: 'oci://r/fluxcd/flux-manifests', ref: {tag: v2.6.4}}\n" +
				"---\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: flux, namespace: flux-system}\n" +
				"spec: {sourceRef: {kind: OCIRepository, name: flux}, patches: [{target: {name: kustomize-controller}, patch: " + nineAtEnd + "}]}\n" + apps,
			"2.6.4 flux-system 9",
		},
		"a remote file": {
			"-- apps/kustomization.yaml --\nresources: ['https://git.example.invalid/fluxcd/flux2/releases/download/v2.5.1/install.yaml']\n", "2.5.1 flux-system 4",
		},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := resolvetest.Cluster(t, appsCluster+test.repo)
			flux := cluster.Flux
			got := fmt.Sprintf("%s %s %d", flux.Release, cluster.FluxNamespace(), cluster.Controllers().KustomizeWorkers)
			for i, holds := range []bool{flux.Assumed, flux.Rolling, flux.Unsupported, flux.Complete} {
				if holds {
					got += []string{" assumed", " rolling", " unsupported", " complete"}[i]
				}
			}
			if got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestEachShardHasItsOwnFlags(t *testing.T) {
	const patch = "{target: {name: kustomize-controller-b}, patch: '- {op: add, path: /spec/template/spec/containers/0/args/-, value: --default-service-account=b}'}"
	cluster := resolvetest.Cluster(t, strings.Replace(appsCluster, "name: apps,", "name: apps, labels: {sharding.fluxcd.io/key: b},", 1)+
		fluxInstance("cluster: {multitenant: true}, sharding: {shards: [a, b]}, kustomize: {patches: ["+patch+"]}")+"-- apps/a.yaml --\n")
	for applier, want := range map[*fleet.Applier]string{cluster.Appliers[0]: "default", cluster.Appliers[1]: "b"} {
		if _, got, _ := cluster.ServiceAccountOf(applier); got != want {
			t.Errorf("%s applies as %s, want %s", applier.ID(), got, want)
		}
	}
}
