package resolve

import (
	"fmt"
	"path"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// sourceRoots lists the directories from which the entry's source may have been made, the repo's root first.
func (c *run) sourceRoots() []string {
	roots := []string{"."}
	for dir := c.entry.Path; dir != "."; dir = path.Dir(dir) {
		roots = append(roots, dir)
	}
	return roots
}

// fitSourceRoot finds the directory that the own source serves, where most of its users' paths are not at the repo's root.
// An artifact may be pushed from any directory. A Git source always serves the whole repo, so there it is one error.
func (c *run) fitSourceRoot(root *fleet.Applier) {
	view := source.NewView(source.Tree{Root: c.Root})
	defer func() { c.reads.Include(view.Reads) }()
	var ref sourceRef
	var astray []*fleet.Applier
	users, best, hits := 0, ".", map[string]int{}
	for _, object := range root.Objects {
		used, dir, ok := sourceAndPath(object.Declares)
		if dir = path.Join("/", dir); !ok || dir == "/" || fleet.HasPlaceholder(dir) || c.mappedDir(used) != "" {
			continue
		}
		declared := c.cluster.Find(used.target, used.key())
		if !c.isOwn(used, declared) || declared != nil && fieldpath.Get(declared.Object, "spec", "include") != nil {
			continue
		}
		users, ref = users+1, used
		if !view.Exists(view.Join(dir)) {
			astray = append(astray, object.Declares)
		}
		for _, candidate := range c.sourceRoots() {
			if view.Exists(view.Join(path.Join(candidate, dir))) {
				if hits[candidate]++; hits[candidate] > hits[best] {
					best = candidate
				}
			}
		}
	}
	c.refuseSubdirectory(astray, users)
	pushed := source.IsPushed(ref.kind)
	if 2*hits[best] <= users || 2*len(astray) <= users || !pushed && c.cluster.Standalone {
		return
	}
	c.own.root = view.Join(best)
	confirm := fmt.Sprintf("--source %s=%s", ref.name, best)
	if pushed {
		if !c.cluster.Standalone {
			c.cluster.AddUnchecked(unchecked.SourceUnknown, ref.key().String(), "the source is taken to be pushed from "+best+", since its users' paths are there",
				"Confirm it with "+confirm+" or under sources in .fluxgate.yaml.")
		}
		return
	}
	_, dir, _ := sourceAndPath(astray[0])
	message, field := fmt.Sprintf("%s does not exist, but does under %s", path.Clean(dir), best), []any{"spec", "path"}
	if len(astray) > 1 {
		message += fmt.Sprintf("; %d of the %d paths of %s are missing, and that root would fit %d", len(astray), users, ref, hits[best])
	}
	if astray[0].Release != nil {
		field = []any{"spec", "chart", "spec", "chart"}
	}
	c.report(ruleid.PathMissing, astray[0].Object.Finding(message,
		fmt.Sprintf("Start each path with ./%s/, since paths begin at the source's root. If the source serves only that directory, pass %s.", best, confirm), field...))
}
