// Package resolvetest turns a small inline repo into a model, for tests that need no API server.
package resolvetest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Repo writes a txtar archive into a new directory, and returns its path free of links.
func Repo(t testing.TB, archive string) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(root, file.Name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, file.Data, 0o644))
	}
	return root
}

// Cluster resolves the first cluster of a txtar archive, such as the one under clusters/test.
func Cluster(t testing.TB, archive string) *fleet.Cluster {
	t.Helper()
	return ClusterWith(t, resolve.Options{Root: Repo(t, archive)})
}

// ClusterWith resolves the first cluster at options.Root.
func ClusterWith(t testing.TB, options resolve.Options) *fleet.Cluster {
	t.Helper()
	repo, err := discover.Find(options.Root, nil)
	check(t, err)
	if len(repo.Clusters) == 0 {
		t.Fatal("the repo has no cluster")
	}
	options.Scratch = Repo(t, "")
	if options.Catalogue == nil {
		options.Catalogue, err = catalogue.Builtin()
		check(t, err)
	}
	cluster, _, err := resolve.New(options).Resolve(t.Context(), repo.Clusters[0])
	check(t, err)
	return cluster
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
