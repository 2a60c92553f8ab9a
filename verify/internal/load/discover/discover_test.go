package discover_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
)

func applier(file, name, path string, extra ...string) string {
	return fmt.Sprintf("-- %s --\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: %s}\n"+
		"spec:\n  interval: 1h\n  path: %s\n  sourceRef: {kind: GitRepository, name: flux-system}\n%s\n", file, name, path, strings.Join(extra, "\n"))
}

func overlay(dir string, resources ...string) string {
	return fmt.Sprintf("-- %s/kustomization.yaml --\nresources: [%s]\n", dir, strings.Join(resources, ", "))
}

func TestFind(t *testing.T) {
	for name, test := range map[string]struct{ repo, clusters, leftovers string }{
		"clusters at any depth, beside their bases": {
			repo: applier("clusters/dev/base/apps.yaml", "apps", "./apps") + overlay("clusters/dev/base", "apps.yaml") +
				overlay("clusters/dev/00", "../base") + overlay("clusters/dev/01", "../base") + applier("clusters/prod/apps.yaml", "apps", "./apps") + overlay("apps"),
			clusters: "dev/00 dev/01 prod",
		},
		"one cluster in several directories": {
			repo:     applier("clusters/prod/infra/a.yaml", "infra", "./infra") + applier("clusters/prod/apps/a.yaml", "apps", "./apps", "  dependsOn: [{name: infra}]"),
			clusters: "prod",
		},
		"a hub, whose clusters directory holds spokes' overlays": {
			repo:     applier("hub/flux-system/gotk-sync.yaml", "flux-system", "./hub") + applier("hub/eu.yaml", "eu", "./clusters/eu/apps") + overlay("clusters/eu/apps"),
			clusters: "hub",
		},
		"a root whose path is patched in from outside": {
			repo: applier("flux/root.yaml", "flux-system", "./clusters/${NAME}") + overlay("flux", "root.yaml") +
				overlay("clusters/a", "../../flux") + overlay("clusters/b", "../../flux"),
			clusters: "a b",
		},
		"an instance in a release's values": {
			repo: "-- apps/flux.yaml --\napiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nspec:\n  values:\n    instance:\n      sync: {path: k8s/main}\n" +
				applier("k8s/main/apps.yaml", "apps", "./apps") + applier("apps/web/ks.yaml", "web", "./apps/web/app"),
			clusters: "main",
		},
		"Kustomizations that nothing applies": {
			repo:     applier("flux/apps.yaml", "apps", "./apps") + applier("apps/web.yaml", "web", "./web") + overlay("web"),
			clusters: "flux",
		},
		"an application beside its own Kustomization is no cluster": {
			repo:     applier("clusters/prod/apps.yaml", "apps", "./apps") + applier("apps/web/ks.yaml", "web", "./apps/web"),
			clusters: "prod",
		},
		"leftovers are the tops of what nothing uses": {
			repo: applier("clusters/prod/apps.yaml", "apps", "./apps/prod") + overlay("apps/prod", "../base") + overlay("apps/base") +
				overlay("apps/old", "../old-base") + overlay("apps/old-base") + applier("disabled/web.yaml", "web", "./web") + overlay("web") +
				"-- extra/kustomization.yaml --\nkind: Component\n" + overlay("charts/a/files") + "-- charts/a/Chart.yaml --\n",
			clusters: "prod", leftovers: "apps/old disabled/web.yaml extra",
		},
		"a cluster whose only file is broken": {repo: "-- clusters/prod/a.yaml --\napiVersion: [\n", clusters: "prod"},
		"nothing":                             {repo: "-- README.md --\n-- clusters/notes/todo.yaml --\n- tidy up\n"},
	} {
		t.Run(name, func(t *testing.T) {
			repo, err := discover.Find(resolvetest.Repo(t, test.repo), nil)
			if got := names(repo.Clusters); got != test.clusters || err != nil {
				t.Errorf("clusters %q, %v; want %q", got, err, test.clusters)
			}
			if got := names(slices.DeleteFunc(repo.Unused, func(entry discover.Entry) bool { return entry.ReferencedByFlux })); got != test.leftovers {
				t.Errorf("leftovers %q, want %q", got, test.leftovers)
			}
		})
	}
}

func names(entries []discover.Entry) string {
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return strings.Join(names, " ")
}

func TestGivenEntries(t *testing.T) {
	root := resolvetest.Repo(t, overlay("eu/prod")+overlay("us/prod"))
	repo, err := discover.Find(root, []discover.Entry{{Path: "./eu/prod/"}, {Path: "us/prod"}})
	if got := names(repo.Clusters); got != "eu/prod us/prod" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, path := range []string{"absent", "..", "eu/prod/kustomization.yaml"} {
		if _, err := discover.Find(root, []discover.Entry{{Path: path}}); err == nil {
			t.Errorf("%s is accepted", path)
		}
	}
}
