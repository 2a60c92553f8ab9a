package resolve

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// isRemote reports whether a canonical URL is that of one of the checkout's remotes.
func (r *Resolver) isRemote(url string) bool {
	return slices.ContainsFunc(r.Git.Remotes, func(remote string) bool { return source.CanonicalURL(remote) == url })
}

// gitIgnored is what a clone of dir lacks. An entry that Git ignores was generated, and is checked with all that is beside it.
func (c *run) gitIgnored(dir string) string {
	if dir != c.Root || slices.ContainsFunc(c.Git.Ignored, func(name string) bool { return strings.HasPrefix(c.entry.Path+"/", name+"/") }) {
		return ""
	}
	return strings.Join(c.Git.Ignored, "\n")
}

// asServedBy gives an artifact that is pushed the files that Git ignores, since CI may make them first.
func asServedBy(kind string, checkout *artifact) *artifact {
	if source.IsPushed(kind) {
		checkout.tree.GitIgnored = ""
	}
	return checkout
}

// topOfCheckout leads from the root up to the top of its Git checkout.
func (r *Resolver) topOfCheckout() string {
	return filepath.Clean(strings.Repeat("../", strings.Count(r.Git.Prefix, "/")+1))
}

// explainSubdirectory says why a source that is this very checkout has no content here.
func (c *run) explainSubdirectory(lookup *sourceLookup, ref sourceRef) {
	url := source.CanonicalURL(fieldpath.Text(lookup.object.Object, "spec", "url"))
	if c.Git.Prefix != "" && ref.kind == sourcev1.GitRepositoryKind && c.isRemote(url) {
		lookup.id, lookup.reason = unchecked.SourceUnknown, "its source is the Git checkout of which the root is only the subdirectory "+c.Git.Prefix
		lookup.fix = fmt.Sprintf("Run fluxgate on the top of the checkout, or pass --source %s=%s.", ref.name, c.topOfCheckout())
	}
}

// refuseSubdirectory stops a run whose root is not where the paths of its Git source start.
func (c *run) refuseSubdirectory(astray []*fleet.Applier, users int) {
	if c.Git.Prefix == "" || c.cluster.Standalone {
		return
	}
	top, found := filepath.Join(c.Root, c.topOfCheckout()), 0
	for _, applier := range astray {
		ref, dir, _ := sourceAndPath(applier)
		dir = source.Tree{Root: top}.Join(dir)
		if c.reads.Record(dir); ref.kind == sourcev1.GitRepositoryKind && c.reads[dir] != inputs.Absent {
			found++
		}
	}
	if 2*found > users {
		c.err = cmp.Or(c.err, fmt.Errorf("the paths of cluster %s start at the top of the Git checkout, and the root is its subdirectory %s: "+
			"run fluxgate on %s, with `--cluster %[1]s` to check only that one", c.entry.Name, c.Git.Prefix, top))
	}
}

// lacksSubmodule leaves an applier unchecked if it read from a submodule that Flux fetches and this checkout has not.
func (c *run) lacksSubmodule(applier *fleet.Applier, from *artifact, reads inputs.Set) bool {
	if from.tree.Filtered || from.foreign || from.tree.Submodules != "" {
		return false
	}
	root := from.tree.Root
	for _, name := range c.surveys.Get(root, func() *source.Survey { return source.NewSurvey(root) }).Submodules {
		dir := from.tree.Join(name)
		if !revision.IsEmpty(dir) {
			continue
		}
		for path := range reads {
			if source.Contains(dir, path) {
				c.reads.Record(dir)
				applier.State = fleet.Unavailable
				c.cluster.AddUnchecked(unchecked.SubmoduleAbsent, applier.ID(), "it reads the Git submodule "+name+", which is not checked out",
					"Run `git submodule update --init --recursive`.")
				return true
			}
		}
	}
	return false
}
