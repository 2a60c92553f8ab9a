package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
)

// BenchmarkUnpulledReleases resolves a cluster of 100 releases and 100 sources whose build is already known.
func BenchmarkUnpulledReleases(b *testing.B) {
	var archive strings.Builder
	for i := range 100 {
		archive.WriteString(strings.NewReplacer("neighbour", fmt.Sprint("app", i), "remote", fmt.Sprint("source", i)).Replace(unpulledNeighbour))
	}
	root := resolvetest.Repo(b, archive.String())
	resolver := resolve.New(resolve.Options{Root: root, Pulled: lock.NewIndex(nil, lock.Store{})})
	resolveOnce := func() {
		if cluster, _, err := resolver.Resolve(b.Context(), discover.Entry{Name: "test", Path: "clusters/test"}); err != nil || len(cluster.Unchecked) != 100 {
			b.Fatal(cluster, err)
		}
	}
	resolveOnce()
	for b.Loop() {
		resolveOnce()
	}
}
