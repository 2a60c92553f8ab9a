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
		"an app that is commented out, where no directory is named clusters": {
			repo: applier("flux/apps.yaml", "apps", "./apps") + overlay("apps", "on/ks.yaml") + applier("apps/on/ks.yaml", "on", "./apps/on/app") +
				applier("apps/off/ks.yaml", "off", "./charts/off") + applier("attic/ks.yaml", "attic", "./attic/app") +
				applier("later/ks.yaml", "later", "./charts/later", "  dependsOn: [{name: on}]"),
			clusters: "flux", leftovers: "apps/off/ks.yaml attic/ks.yaml later/ks.yaml",
		},
		"the parts of a cluster whose Flux starts in a subdirectory": {
			repo: applier("clusters/home/flux/root.yaml", "root", "./clusters/home/flux") + applier("clusters/home/old/ks.yaml", "old", "./old") +
				"-- clusters/home/talos/patch.yaml --\napiVersion: v1alpha1\nkind: WatchdogTimerConfig\n",
			clusters: "home/flux", leftovers: "clusters/home/old",
		},
		"a cluster that waits for its bootstrap, beside one of its region": {
			repo:     applier("clusters/eu/a/flux-system/gotk-sync.yaml", "flux-system", "./clusters/eu/a") + applier("clusters/eu/b/apps.yaml", "apps", "./apps"),
			clusters: "eu/a eu/b",
		},
		"empty, helper and shelved directories": {
			repo: applier("clusters/prod/apps.yaml", "apps", "./apps") + overlay("clusters/next") + applier("clusters/_skeleton/apps.yaml", "apps", "./apps") +
				"-- clusters/local/kind.yaml --\napiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n" +
				applier("archive/lab/flux-system/gotk-sync.yaml", "flux-system", "./archive/lab"),
			clusters: "prod", leftovers: "archive/lab/flux-system/gotk-sync.yaml clusters/_skeleton",
		},
		"a helper's name on the only cluster": {repo: applier("clusters/base/apps.yaml", "apps", "./apps"), clusters: "base"},
		"a misspelt resources key is no empty directory": {
			repo:     applier("clusters/prod/apps.yaml", "apps", "./apps") + "-- clusters/dev/kustomization.yaml --\nresorces: [../prod]\n",
			clusters: "dev prod",
		},
		"a stub beside a bootstrapped cluster": {
			repo: applier("clusters/prod/flux-system/gotk-sync.yaml", "flux-system", "./clusters/prod") +
				applier("clusters/idea/a.yaml", "a", "./idea/a") + applier("clusters/idea/b.yaml", "b", "./idea/b"),
			clusters: "prod", leftovers: "clusters/idea",
		},
		"an instance that syncs a part of what the root applies": {
			repo: applier("k8s/root.yaml", "root", "./k8s") + applier("k8s/sync/apps.yaml", "apps", "./apps") +
				"-- apps/flux.yaml --\nkind: FluxInstance\nspec:\n  sync: {path: k8s/sync}\n",
			clusters: "k8s",
		},
		"an instance in a values file, for an artifact pushed from a subdirectory": {
			repo: "-- k8s/flux/values.yaml --\ninstance:\n  sync: {kind: OCIRepository, url: 'oci://registry.example.com/k8s', path: sites/one}\n" +
				overlay("k8s/sites/one"),
			clusters: "one",
		},
		"a sync file that the cluster does not list": {
			repo: applier("live/flux-system/gotk-sync.yaml", "flux-system", "./live") + overlay("live", "apps.yaml") + applier("live/apps.yaml", "apps", "./apps") +
				applier("clusters/dev/apps.yaml", "apps", "./apps"),
			clusters: "dev live", leftovers: "live/flux-system/gotk-sync.yaml",
		},
		"a root with no path, which each cluster patches": {
			repo: applier("clusters/base/sync.yaml", "flux-system", "") + overlay("clusters/base", "sync.yaml") +
				overlay("clusters/a", "../base") + overlay("clusters/b", "../base"),
			clusters: "a b",
		},
		"a root that is applied by hand from the directory which it applies, beside a parked app": {
			repo: applier("live/ks.yaml", "cluster", "./live") + overlay("live", "db/ks.yaml") + applier("live/db/ks.yaml", "db", "./live/db/app") + overlay("live/db/app") +
				applier("live/old/ks.yaml", "old", "./live/old/app") + overlay("live/old/app"),
			clusters: "live", leftovers: "live/ks.yaml live/old/ks.yaml",
		},
		"clusters that each name the directory above them, in another repo": {
			repo:     applier("clusters/dev/a/ingress.yaml", "ingress", "./clusters/dev") + applier("clusters/dev/b/ingress.yaml", "ingress", "./clusters/dev"),
			clusters: "dev/a dev/b",
		},
		"a root for the whole repo": {repo: applier("flux-system/gotk-sync.yaml", "flux-system", "./") + overlay("clusters/a"), clusters: "root"},
		"a path of another repo that lies above the root in this one": {
			repo: applier("clusters/home/flux/flux-system/gotk-sync.yaml", "flux-system", "./clusters/home/flux") +
				applier("clusters/home/flux/secrets.yaml", "secrets", "./clusters/home"),
			clusters: "home/flux",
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

func TestBootstrapDirectory(t *testing.T) {
	cluster := applier("k8s/clusters/prod/apps.yaml", "apps", "./apps")
	for repo, want := range map[string]string{
		cluster + "-- k8s/bootstrap/crds.sh --\n":                                                        "k8s/bootstrap",
		cluster + "-- terraform/bootstrap/main.tf --\n":                                                  "",
		cluster + overlay("bootstrap") + applier("k8s/clusters/prod/first.yaml", "first", "./bootstrap"): "",
	} {
		found, err := discover.Find(resolvetest.Repo(t, repo), nil)
		if err != nil || len(found.Clusters) != 1 || found.Clusters[0].Bootstrap != want {
			t.Errorf("got %+v, %v; want %q", found.Clusters, err, want)
		}
	}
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
