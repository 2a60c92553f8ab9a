package discover

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

var (
	// shelved matches a path that is kept for the record or for copying.
	shelved = regexp.MustCompile(`(?i)(^|/)(_*(archived?|deprecated|disabled|graveyard|unused|examples|docs|templates?)|[^/]+\.(bak|old|orig|disabled))(/|$)`)
	// helperName matches a directory that clusters draw on.
	helperName = regexp.MustCompile(`(^|/)(bases?|common|components|_[^/]*)$`)
	// partName matches the directories that hold the Flux wiring of the cluster above them.
	partName = regexp.MustCompile(`(/(base|bootstrap|cluster|config|flux|flux-system|gotk))+$`)
	// toolAPI matches the apiVersion of files that describe a cluster to Talos, kind, eksctl and the like.
	toolAPI = regexp.MustCompile(`^(v1alpha1$|(kind\.x-k8s\.io|eksctl\.io|k3d\.io|k0sctl\.k0sproject\.io|kubeadm\.k8s\.io|ksail\.[a-z]+)/)`)
)

// preferring leaves out the doubtful entries, unless all are.
func preferring(entries []Entry, doubtful func(Entry) bool) []Entry {
	if kept := slices.DeleteFunc(slices.Clone(entries), doubtful); len(kept) > 0 {
		return kept
	}
	return entries
}

// appliersOf returns the complete Flux Kustomizations that building a path gives.
func (x *index) appliersOf(name string) []applier {
	var found []applier
	for file := range x.closure(name) {
		found = append(found, x.completeIn[file]...)
	}
	return found
}

// joinRoots leaves out an entry that lies in another one and is built as part of it: both start the same cluster.
func (x *index) joinRoots(entries []Entry) []Entry {
	all := pathsOf(entries)
	return slices.DeleteFunc(entries, func(inner Entry) bool {
		// Each directory that flux bootstrap wrote is a cluster of its own.
		if inner.Reason != reasonInstance && x.dirs[path.Join(inner.Path, bootstrapName)] != nil {
			return false
		}
		for above := range ancestors(path.Dir(inner.Path)) {
			if all[above] && x.reaches(above, inner.Path) {
				return true
			}
		}
		return false
	})
}

// withoutParts leaves out the candidates under clusters that belong to a cluster beside them, such as its retired apps.
func (x *index) withoutParts(candidates, known []Entry) []Entry {
	// homes holds the directories that are one cluster, with its entry, and wired those with Flux Kustomizations below them.
	homes, wired := map[string]string{}, map[string]bool{}
	for _, entry := range known {
		if home := partName.ReplaceAllString(entry.Path, ""); home != entry.Path && isBelowClusters(home) {
			homes[home] = entry.Path
		}
	}
	for _, entry := range slices.Concat(known, candidates) {
		if len(x.appliersOf(entry.Path)) > 0 {
			for above := range ancestors(path.Dir(entry.Path)) {
				wired[above] = isBelowClusters(above)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(entry Entry) bool {
		for above := range ancestors(entry.Path) {
			if root, ok := homes[above]; ok && !x.reaches(entry.Path, root) {
				return true
			}
		}
		return wired[path.Dir(entry.Path)] && len(x.appliersOf(entry.Path)) == 0 && x.dirs[path.Join(entry.Path, bootstrapName)] == nil
	})
}

func isBelowClusters(dir string) bool { return strings.Contains("/"+dir, "/clusters/") }

// holdsObjects is false for a directory that is empty, or has only Flux's own manifests or the files of other tools.
func (x *index) holdsObjects(dir string) bool {
	if len(x.appliersOf(dir)) > 0 {
		return true
	}
	for name := range x.closure(dir) {
		switch d := x.dirs[name]; {
		case d == nil:
			if path.Base(name) != "gotk-components.yaml" && x.mayHoldObject(name) {
				return true
			}
		case d.opaque, len(d.references) == 0 && d.kustomization != "" && len(d.manifests) > 0:
			return true
		}
	}
	return false
}

// mayHoldObject is true of a file that cannot be read or parsed, so that it cannot hide its cluster.
func (x *index) mayHoldObject(file string) bool {
	content, err := x.view.Read(x.view.Join(file))
	if err != nil || yamlfile.CheckLimits(content) != nil {
		return true
	}
	documents, fault := yamlfile.Parse(content)
	return fault != nil || slices.ContainsFunc(documents, func(document *yaml.Node) bool {
		version := yamlfile.Text(document, "apiVersion")
		return (version != "" || yamlfile.Get(document, "metadata") != nil) && !toolAPI.MatchString(version)
	})
}

// isTemplateRoot reports whether other clusters build an entry's root Kustomization, and so patch its path.
func (x *index) isTemplateRoot(entry Entry, clusters []Entry) bool {
	if entry.Path != "." && !helperName.MatchString(entry.Path) {
		return false
	}
	roots := slices.DeleteFunc(x.appliersOf(entry.Path), func(a applier) bool { return a.name != bootstrapName || cmp.Or(a.path, ".") != entry.Path })
	return len(roots) > 0 && !slices.ContainsFunc(roots, func(root applier) bool {
		return !slices.ContainsFunc(clusters, func(other Entry) bool { return other.Path != entry.Path && x.reaches(other.Path, root.file) })
	})
}

// isLoneApp reports whether an entry's Kustomizations point only into its own directory, as those of one application do.
func (x *index) isLoneApp(entry Entry) bool {
	if entry.Reason == reasonInstance || isBelowClusters(entry.Path) {
		return false
	}
	appliers := x.appliersOf(entry.Path)
	for file := range x.closure(entry.Path) {
		if x.declaresRepository[file] {
			return false
		}
	}
	return len(appliers) > 0 && !slices.ContainsFunc(appliers, func(a applier) bool { return a.name == bootstrapName || !within(entry.Path, a.path) })
}

// isStub reports whether a directory under clusters was never bootstrapped, and has several Kustomizations that all point at nothing.
func (x *index) isStub(entry Entry) bool {
	appliers := x.appliersOf(entry.Path)
	return entry.Reason == reasonUnder && len(appliers) > 1 && x.dirs[path.Join(entry.Path, bootstrapName)] == nil &&
		!slices.ContainsFunc(appliers, func(a applier) bool {
			return a.sourceName != bootstrapName && !within(entry.Path, a.path) || a.path == "" ||
				variable.MatchString(a.path) || x.dirs[a.path] != nil
		})
}

// withoutParked leaves out the entries that lie among what another one applies, or depend on what only another one has.
func (x *index) withoutParked(entries []Entry, refs references) []Entry {
	all := pathsOf(entries)
	entries = preferring(entries, func(entry Entry) bool {
		for above := range ancestors(path.Dir(entry.Path)) {
			if all[above] {
				return true
			}
		}
		return refs.usedFromOutside(entry.Path)
	})
	declared := map[string]bool{}
	for _, a := range x.appliers {
		declared[a.name] = a.name != bootstrapName
	}
	return preferring(entries, func(entry Entry) bool {
		appliers, own := x.appliersOf(entry.Path), map[string]bool{}
		for _, a := range appliers {
			// With one that can start, it is a cluster with a wrong dependency.
			if own[a.name] = true; len(a.dependsOn) == 0 {
				return false
			}
		}
		return slices.ContainsFunc(appliers, func(a applier) bool {
			return slices.ContainsFunc(a.dependsOn, func(name string) bool { return declared[name] && !own[name] })
		})
	})
}

// findBootstrap gives each cluster the nearest bootstrap directory that is applied by hand.
func (x *index) findBootstrap(entries []Entry) {
	var refs *references
	for i, entry := range entries {
		for _, above := range append(slices.Collect(ancestors(entry.Path)), ".") {
			dir := path.Join(above, "bootstrap")
			if x.dirs[dir] == nil || within(dir, entry.Path) || x.reaches(entry.Path, dir) {
				continue
			}
			if refs == nil {
				refs = new(x.references())
			}
			if len(refs.applied[dir]) == 0 {
				entries[i].Bootstrap = dir
				break
			}
		}
	}
}

// strays returns, as leftovers, the candidates that are no cluster and have no kustomization file to be found by.
func (x *index) strays(candidates []Entry, clusters map[string]bool) []Entry {
	var entries []Entry
	for _, entry := range candidates {
		if d := x.dirs[entry.Path]; !clusters[entry.Path] && d.kustomization == "" && len(d.manifests) > 0 {
			entries = append(entries, Entry{Name: entry.Path, Path: entry.Path, Reason: "directory that no cluster uses", UnusedFile: d.manifests[0]})
		}
	}
	return entries
}
