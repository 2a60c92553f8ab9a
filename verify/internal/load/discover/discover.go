// Package discover finds where Flux starts in a repo, and what no start reaches.
package discover

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

// Entry is a place to start from.
type Entry struct {
	Name string
	// Path is relative to the root. It is a directory, unless Wrap says otherwise.
	Path   string
	Reason string
	// Variables are given for this entry alone.
	Variables map[string]string
	// InstanceFile holds the FluxInstance, or the release of one, whose sync.path is the entry.
	InstanceFile string
	// UnreadInstances are the repo's files with a FluxInstance that does not parse, and so may be this cluster's.
	UnreadInstances []string
	// Bootstrap is a directory of that name beside the entry or above it, which Flux does not apply. Someone does, before Flux starts.
	Bootstrap string
	// SyncFile holds the Kustomization that applies the entry, where the entry's own build leaves it out.
	SyncFile string

	// Chart is set when the root is a chart that is checked on its own.
	Chart *Chart

	// HasSiblings means that the repo has other clusters.
	HasSiblings bool
	// Unlisted are the whole repo's. A cluster reports those beside the kustomization files that it reads.
	Unlisted []Unlisted
	// UnusedFile is set for an overlay, component or manifest that nothing refers to.
	// It is checked standing alone, unless a cluster turns out to read this file.
	UnusedFile string
	Wrap       build.Wrapping
	// ReferencedByFlux marks a leftover that a Flux Kustomization points at, perhaps in another source.
	// Alone it may lack what that one supplies, so it is listed as unchecked instead of being built.
	ReferencedByFlux bool
}

// Standalone reports whether the entry is no cluster.
func (e Entry) Standalone() bool { return e.UnusedFile != "" }

// Repo is what was found.
type Repo struct {
	Clusters, Unused []Entry
	Reads            inputs.Set
	// Disk holds the files as they were read.
	Disk *source.Disk
}

// Find returns the repo's clusters and leftovers. Given entries replace the search, and have no leftovers.
// The search passes over gitIgnored.
func Find(root string, given []Entry, gitIgnored ...string) (Repo, error) {
	view := source.NewView(source.Tree{Root: root})
	if len(given) == 0 {
		view.GitIgnored = strings.Join(gitIgnored, "\n")
	}
	x := scan(view)
	repo := Repo{Reads: view.Reads, Disk: view.Disk}
	if len(given) > 0 {
		for _, entry := range given {
			entry.Path, entry.Reason = path.Clean(entry.Path), cmp.Or(entry.Reason, "given")
			if _, info, err := view.Stat(view.Join(entry.Path)); err != nil || !info.IsDir() || !filepath.IsLocal(entry.Path) {
				return repo, fmt.Errorf("entry %s is not a directory in %s", entry.Path, root)
			}
			repo.Clusters = append(repo.Clusters, entry)
		}
	} else {
		repo.Clusters, repo.Unused = x.search()
	}
	repo.Clusters = distinct(repo.Clusters)
	x.describe(repo.Clusters)
	x.findBootstrap(repo.Clusters)
	unlisted := x.unlisted()
	for i := range repo.Clusters {
		repo.Clusters[i].Unlisted, repo.Clusters[i].HasSiblings = unlisted, len(repo.Clusters) > 1
		repo.Clusters[i].UnreadInstances = x.unreadInstances
	}
	return repo, nameEntries(repo.Clusters)
}

func (x *index) search() (clusters, leftovers []Entry) {
	refs := x.references()
	clusters = slices.Concat(x.bootstrapped(refs), x.instances(), x.awaitingBootstrap())
	// The root directory hides everything under clusters, so it is settled first.
	others := slices.DeleteFunc(slices.Clone(clusters), func(entry Entry) bool { return entry.Path == "." })
	if len(others) < len(clusters) && x.isTemplateRoot(Entry{Path: "."}, append(x.underClusters(refs, pathsOf(others)), others...)) {
		clusters = others
	}
	candidates := x.underClusters(refs, pathsOf(clusters))
	clusters = append(x.joinRoots(slices.Clone(clusters)), x.withoutParts(candidates, clusters)...)
	if len(clusters) == 0 {
		clusters = x.withoutParked(x.unapplied(refs), refs)
	}
	clusters = preferring(clusters, func(entry Entry) bool { return shelved.MatchString(entry.Path) })
	clusters = preferring(clusters, func(entry Entry) bool { return entry.Reason == reasonUnder && helperName.MatchString(entry.Path) })
	clusters = preferring(clusters, func(entry Entry) bool { return x.isTemplateRoot(entry, clusters) })
	clusters = preferring(clusters, x.isLoneApp)
	if slices.ContainsFunc(clusters, func(entry Entry) bool { return entry.Reason != reasonUnder }) {
		clusters = slices.DeleteFunc(clusters, x.isStub)
	}
	strays := x.strays(candidates, pathsOf(clusters))
	return clusters, distinct(append(strays, x.leftovers(refs, pathsOf(slices.Concat(clusters, strays)))...))
}

func pathsOf(entries []Entry) map[string]bool {
	paths := map[string]bool{}
	for _, entry := range entries {
		paths[entry.Path] = true
	}
	return paths
}

// unapplied returns the directories at the top of the Flux Kustomizations that nothing else applies.
func (x *index) unapplied(refs references) []Entry {
	var entries []Entry
	visited := map[string]bool{}
	var climb func(name string, isFile bool)
	climb = func(name string, isFile bool) {
		if visited[name] {
			return
		}
		visited[name] = true
		switch includers := refs.included[name]; {
		case !isFile && len(refs.applied[name]) > 0:
		case len(includers) > 0:
			for _, dir := range includers {
				climb(dir, false)
			}
		case name != "." && x.scanned(refs, nil, name):
		case !isFile:
			if !x.dirs[name].component {
				entries = append(entries, Entry{Path: name, Reason: "Kustomizations that nothing else applies"})
			}
		case path.Dir(name) == ".":
			// The whole repo is seldom what Flux is pointed at.
			entries = append(entries, Entry{Path: name, Wrap: build.AsResource, Reason: "Kustomizations that nothing else applies"})
		case x.dirs[path.Dir(name)].kustomization == "":
			climb(path.Dir(name), false)
		}
	}
	for _, a := range x.appliers {
		if a.complete {
			climb(a.file, true)
		}
		// One that stands in the directory which it applies, unlisted, is applied by hand.
		if dir := path.Dir(a.file); a.complete && a.path == dir && len(refs.included[a.file]) == 0 && !x.reaches(dir, a.file) && len(x.appliersOf(dir)) > 0 {
			entries = append(entries, Entry{Path: dir, Reason: "Kustomizations that nothing else applies", SyncFile: a.file})
		}
	}
	all := pathsOf(entries)
	return slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Path != "." && x.scanned(references{}, all, entry.Path) })
}

func (x *index) leftovers(refs references, roots map[string]bool) []Entry {
	unreferenced := func(name string) bool {
		return !roots[name] && len(refs.included[name]) == 0 && (name == "." || !x.scanned(refs, roots, name))
	}
	named, followed := map[string]bool{}, map[string]bool{}
	for _, a := range x.appliers {
		named[a.path] = true
		followed[a.path] = followed[a.path] || a.complete && unreferenced(a.file)
	}
	var entries []Entry
	for _, dir := range x.order {
		d := x.dirs[dir]
		// The path of a Kustomization that is itself a leftover is checked, or listed, with it.
		if d.kustomization == "" || !unreferenced(dir) || followed[dir] || d.component && dir == "." || !d.component && !d.opaque && len(d.references) == 0 {
			continue
		}
		entry := Entry{Name: dir, Path: dir, Reason: "overlay that no cluster uses", UnusedFile: d.kustomization, ReferencedByFlux: named[dir]}
		if d.component {
			entry.Reason, entry.Wrap = "component that no cluster uses", build.AsComponent
		}
		entries = append(entries, entry)
	}
	for _, a := range x.appliers {
		if a.complete && unreferenced(a.file) {
			entries = append(entries, Entry{Name: a.file, Path: a.file, Reason: "Kustomization that nothing applies", UnusedFile: a.file, Wrap: build.AsResource})
		}
	}
	return entries
}

func distinct(entries []Entry) []Entry {
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Path == b.Path && a.Name == b.Name })
}

func (x *index) describe(entries []Entry) {
	byPath := map[string]sync{}
	for _, s := range x.syncs {
		byPath[s.path] = s
	}
	for i := range entries {
		entries[i].InstanceFile = byPath[entries[i].Path].file
		// An instance may sync a part of what the root applies.
		for _, s := range x.syncs {
			if entries[i].InstanceFile == "" && within(entries[i].Path, s.path) && x.reaches(entries[i].Path, s.path) {
				entries[i].InstanceFile = s.file
			}
		}
	}
}

// nameEntries names a cluster by its path below clusters, else by its directory, else, where that is ambiguous, by its path.
func nameEntries(entries []Entry) error {
	short := func(entry Entry) string {
		if entry.Name != "" {
			return entry.Name
		}
		if _, below, ok := strings.Cut("/"+entry.Path, "/clusters/"); ok {
			return below
		}
		if entry.Path == "." {
			return "root"
		}
		return path.Base(entry.Path)
	}
	uses := map[string]int{}
	for _, entry := range entries {
		uses[short(entry)]++
	}
	taken := map[string]bool{}
	for i, entry := range entries {
		name := short(entry)
		if uses[name] > 1 && entry.Name == "" {
			name = entry.Path
		}
		if taken[name] {
			return fmt.Errorf("two entries are named %s", name)
		}
		entries[i].Name, taken[name] = name, true
	}
	return nil
}
