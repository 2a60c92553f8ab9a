package resolve

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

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
		candidates := c.sourceRoots()
		if !view.Exists(view.Join(dir)) {
			astray = append(astray, object.Declares)
			// A Kustomization often lies in the directory that is pushed.
			for above := path.Dir(object.Source.Locate().File); filepath.IsLocal(above) && !slices.Contains(candidates, above); above = path.Dir(above) {
				candidates = append(candidates, above)
			}
		}
		for _, candidate := range candidates {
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
		if own := root.Kustomization.Spec.Path; root.Object != nil && !source.Contains(c.own.root, view.Join(c.entry.Path)) && !view.Exists(view.Join(path.Join(best, own))) {
			c.report(ruleid.PathMissing, root.Object.Finding(fmt.Sprintf("the other paths of %s fit the directory %s, which has no %s", ref, best, path.Clean(own)),
				"Give this Kustomization a source that holds its path. A patch that is meant for the others may have changed it.", "spec", "sourceRef", "name"))
		}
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
