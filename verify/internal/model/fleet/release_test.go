package fleet

import (
	"fmt"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
)

func TestNewestFluxIn(t *testing.T) {
	for versions, want := range map[string]string{
		"2.8.x": "2.8", "v2.8.6": "2.8.6", "~2.7.1": "2.7", "<2.9": "2.8", "<=2.8.4": "2.8.4", "2.5.x || 2.7.2": "2.7.2", "v2.9.0-rc.1": "2.9.0",
		"2.x": "2.10 rolling", ">=2.6": "2.10 rolling", "*": "2.10 rolling", "2.14.x": "2.14", "0.41.2": "2.0", "3.x": "", "latest": "", "": "",
	} {
		var got string
		if release, rolling, ok := NewestFluxIn(versions); ok && rolling {
			got = fmt.Sprint(release, " rolling")
		} else if ok {
			got = release.String()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", versions, got, want)
		}
	}
}

func TestWhatAReleaseAndItsGatesDoToAHelmRelease(t *testing.T) {
	const helm3 = "--feature-gates=UseHelm3Defaults=true"
	for _, test := range []struct {
		release    FluxRelease
		args       []string
		strategy   helmv2.PostRenderStrategy
		serverSide bool
	}{
		{FluxRelease{7, 5}, nil, "nohooks", false},
		{FluxRelease{8, 5}, []string{helm3}, "combined", false},
		{FluxRelease{8, 6}, nil, "nohooks", true},
		{FluxRelease{9, 0}, nil, "combined", true},
		{FluxRelease{9, 0}, []string{helm3, "--feature-gates", "OOMWatch=true"}, "nohooks", false},
		{FluxRelease{9, 0}, []string{helm3, "--feature-gates=OOMWatch=true,UseHelm3Defaults=false"}, "combined", true},
	} {
		cluster := &Cluster{Flux: Flux{Release: test.release, Controllers: []*Controller{NewController(HelmController, HelmController, "", test.args)}}}
		applier := &Applier{Release: &helmv2.HelmRelease{}}
		if strategy, serverSide := cluster.PostRenderStrategyOf(applier), cluster.InstallsServerSide(applier); strategy != test.strategy || serverSide != test.serverSide {
			t.Errorf("%+v: got %s, %v", test, strategy, serverSide)
		}
	}
}
