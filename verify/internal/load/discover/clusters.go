package discover

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// bootstrapName is the directory and the Kustomization that flux bootstrap makes.
const bootstrapName = "flux-system"

// The reasons that later steps tell apart.
const (
	reasonInstance = "FluxInstance"
	reasonUnder    = "directory under clusters"
)

// bootstrapped returns the directories that bring along the Kustomization which applies them.
func (x *index) bootstrapped(refs references) []Entry {
	var entries []Entry
	// certain holds the paths of the Kustomizations named flux-system, and of the instances.
	certain := pathsOf(x.instances())
	for _, a := range x.appliers {
		certain[a.path] = certain[a.path] || a.name == bootstrapName
	}
	// What such a root applies is no second root, though it may name a directory above it in another repo.
	isApplied := func(a applier) bool {
		for above := range ancestors(path.Dir(a.file)) {
			if certain[above] && above != a.path && within(cmp.Or(a.path, "."), above) && x.reaches(above, a.file) {
				return true
			}
		}
		return false
	}
	for _, a := range x.appliers {
		dir := a.path
		if dir == "" && a.complete {
			dir = "."
		}
		if !x.reaches(dir, a.file) {
			// flux bootstrap applies its own directory once, whether or not the cluster's kustomization lists it.
			// A root may also be applied once by hand, and from then on by one of its own descendants.
			if a.complete && a.name == bootstrapName && (path.Dir(a.file) == path.Join(dir, bootstrapName) || x.leadsTo(dir, a.file, map[string]bool{})) {
				entries = append(entries, Entry{Path: dir, Reason: "bootstrap Kustomization", SyncFile: a.file})
			}
			continue
		}
		// Under another name it may be an application that happens to sit beside its own manifests.
		isRoot := a.name == bootstrapName
		if !isRoot && dir != "." {
			isRoot = a.complete && !isApplied(a) && !x.isRepeatedIn(dir, a) && !refs.usedFromOutside(dir) && !x.scanned(refs, nil, dir) &&
				!slices.ContainsFunc(refs.included[a.file], func(includer string) bool { return !within(dir, includer) }) &&
				!strings.Contains("/"+path.Dir(path.Dir(dir)), "/clusters/")
		}
		if isRoot {
			entries = append(entries, Entry{Path: dir, Reason: "bootstrap Kustomization"})
		}
	}
	return entries
}

// leadsTo reports whether file is read by the build of dir, or of a Kustomization at any depth below it.
func (x *index) leadsTo(dir, file string, seen map[string]bool) bool {
	if seen[dir] || x.dirs[dir] == nil {
		return false
	}
	seen[dir] = true
	return x.reaches(dir, file) || slices.ContainsFunc(x.appliersOf(dir), func(a applier) bool { return x.leadsTo(a.path, file, seen) })
}

// isRepeatedIn reports whether a scan of dir would meet the Kustomization twice, as in a directory of several clusters.
func (x *index) isRepeatedIn(dir string, a applier) bool {
	return x.dirs[dir].kustomization == "" && slices.ContainsFunc(x.appliers, func(other applier) bool {
		return other.complete && other.name == a.name && other.path == a.path && other.file != a.file && x.reaches(dir, other.file)
	})
}

// awaitingBootstrap returns the directories whose flux-system holds the sync file, even an empty one.
func (x *index) awaitingBootstrap() []Entry {
	var entries []Entry
	for _, dir := range x.order {
		if path.Base(dir) == bootstrapName && x.view.Exists(x.view.Join(path.Join(dir, "gotk-sync.yaml"))) && x.dirs[dir].kustomization != "" &&
			!slices.ContainsFunc(x.appliers, func(a applier) bool { return a.complete && path.Dir(a.file) == dir }) {
			entries = append(entries, Entry{Path: path.Dir(dir), Reason: "bootstrap directory"})
		}
	}
	return entries
}

func (x *index) instances() []Entry {
	var entries []Entry
	for _, s := range x.syncs {
		if x.dirs[s.path] != nil {
			entries = append(entries, Entry{Path: s.path, Reason: reasonInstance})
		}
	}
	return entries
}

// underClusters returns the clusters below each directory of that name, leaving out bases and spokes' overlays.
func (x *index) underClusters(refs references, known map[string]bool) []Entry {
	var entries []Entry
	var visit func(dir string)
	visit = func(dir string) {
		switch {
		case known[dir] || x.dirs[dir] == nil || x.dirs[dir].component || refs.usedFromOutside(dir):
		case x.isCluster(dir, known):
			if !x.isSharedByFile(refs, dir) && x.holdsObjects(dir) {
				entries = append(entries, Entry{Path: dir, Reason: reasonUnder})
			}
		default:
			for _, child := range x.dirs[dir].children {
				visit(child)
			}
		}
	}
	for _, dir := range x.order {
		if path.Base(dir) != "clusters" || x.dirs[dir].kustomization != "" || insideAny(known, dir) || dir != "clusters" && !x.holdsApplier(dir) {
			continue
		}
		for _, child := range x.dirs[dir].children {
			visit(child)
		}
	}
	return entries
}

func insideAny(dirs map[string]bool, name string) bool {
	for above := range ancestors(name) {
		if dirs[above] {
			return true
		}
	}
	return dirs["."]
}

func (x *index) holdsApplier(dir string) bool {
	return slices.ContainsFunc(x.appliers, func(a applier) bool { return within(dir, a.file) })
}

// isSharedByFile reports whether dir is only a store of files that kustomizations elsewhere pick from.
func (x *index) isSharedByFile(refs references, dir string) bool {
	if x.dirs[dir].kustomization != "" {
		return false
	}
	for target, users := range refs.included {
		if path.Dir(target) == dir && strings.Contains(path.Base(target), ".y") && slices.ContainsFunc(users, func(user string) bool { return !within(dir, user) }) {
			return true
		}
	}
	return false
}

// isCluster tells a cluster from a group of them, such as a region.
func (x *index) isCluster(dir string, known map[string]bool) bool {
	d := x.dirs[dir]
	switch {
	case slices.ContainsFunc(d.children, func(child string) bool { return known[child] }):
		return false
	case d.kustomization != "" || len(d.manifests) > 0 || slices.Contains(d.children, path.Join(dir, bootstrapName)):
		return true
	}
	// Subdirectories are parts of one cluster if one depends on a Kustomization that only another has.
	declared := map[string]map[string]bool{}
	part := func(a applier) string {
		first, _, _ := strings.Cut(strings.TrimPrefix(a.file, dir+"/"), "/")
		return first
	}
	inside := slices.DeleteFunc(slices.Clone(x.appliers), func(a applier) bool { return !a.complete || !within(dir, a.file) })
	for _, a := range inside {
		if declared[a.name] == nil {
			declared[a.name] = map[string]bool{}
		}
		if declared[a.name][part(a)] = true; len(declared[a.name]) > 1 {
			return false
		}
	}
	return slices.ContainsFunc(inside, func(a applier) bool {
		return slices.ContainsFunc(a.dependsOn, func(name string) bool { return declared[name] != nil && !declared[name][part(a)] })
	})
}
