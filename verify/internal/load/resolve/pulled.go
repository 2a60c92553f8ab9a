package resolve

import (
	"fmt"
	"path/filepath"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// findPulled may be called from a job. Asking is also how fluxgate pull learns what the repo needs.
func (c *run) findPulled(address lock.Address) lock.Found {
	state := &c.releases
	state.pulledMutex.Lock()
	defer state.pulledMutex.Unlock()
	if state.pulledReads == nil {
		state.pulledReads = inputs.Set{}
	}
	return c.Pulled.Find(address, state.pulledReads)
}

func hasVariable(address lock.Address) bool {
	return fleet.HasPlaceholder(address.URL) || fleet.HasPlaceholder(address.Chart) || fleet.HasPlaceholder(address.Selector())
}

// addressOf returns what a GitRepository or OCIRepository asks for. The dry run reports fields that do not fit.
func (r *Resolver) addressOf(object *fleet.Object, kind lock.Kind) lock.Address {
	return r.charts.addresses.Get([2]string{object.Digest, string(kind)}, func() lock.Address {
		if kind == lock.Git {
			return lock.OfGitRepository(decodeLeniently[sourcev1.GitRepository](object.Object, new(decodedApplier)).Spec)
		}
		return lock.OfOCIRepository(kind, decodeLeniently[sourcev1.OCIRepository](object.Object, new(decodedApplier)).Spec)
	})
}

// pulledSource returns the pulled content of lookup's source, or says in lookup why there is none.
func (c *run) pulledSource(lookup *sourceLookup, ref sourceRef) *artifact {
	kind, pullable := map[string]lock.Kind{sourcev1.GitRepositoryKind: lock.Git, sourcev1.OCIRepositoryKind: lock.OCI}[ref.kind]
	if !pullable {
		lookup.reason, lookup.fix = "its source is a "+ref.kind+", which cannot be pulled", fmt.Sprintf("Give its content with --source %s=DIR.", ref.name)
		return nil
	}
	address := c.addressOf(lookup.object, kind)
	if hasVariable(address) {
		lookup.id, lookup.reason, lookup.fix = unchecked.VariableNotInGit, "its source's address holds a variable that is not in Git", giveVariable
		return nil
	}
	found := c.findPulled(address)
	if found.Path == "" {
		lookup.id, lookup.reason = unchecked.SourceNotPulled, "its source is another repo or artifact, which is "+found.Reason
		return nil
	}
	copied := fieldpath.Text(lookup.object.Object, "spec", "layerSelector", "operation") == sourcev1.OCILayerCopy
	pulled := c.checkout(found.Path, lookup.object)
	pulled.tree.Filtered, pulled.foreign = copied, true
	return pulled
}

// pulledRemotes returns those of a build's remote bases that have been pulled. It is called from jobs.
func (c *run) pulledRemotes(references []string) map[string]build.Remote {
	remotes := map[string]build.Remote{}
	for _, reference := range references {
		if address, dir, ok := lock.OfRemoteBase(reference); ok {
			if found := c.findPulled(address); found.Path != "" {
				remotes[reference] = build.Remote{Root: found.Path, Path: filepath.Join(found.Path, dir)}
			}
		}
	}
	return remotes
}

// pulledDependencies returns an archive for each dependency, or nil if one is not pulled. It is called from a job.
func (r *release) pulledDependencies(dependencies []render.Dependency) (archives []render.Archive) {
	for _, dependency := range dependencies {
		found := r.findPulled(lock.OfChart(dependency.Repository, dependency.Name, dependency.Version, false))
		if found.Path == "" {
			r.chart.id, r.chart.reason, r.chart.fix = unchecked.ChartNotPulled, "a dependency of its chart is "+found.Reason, "Run `fluxgate pull`."
		}
		archives = append(archives, render.Archive{Dependency: dependency, File: found.Path})
	}
	if r.chart.reason != "" {
		return nil
	}
	return archives
}
