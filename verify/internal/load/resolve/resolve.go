// Package resolve follows one entry through its Kustomizations and releases to the model of a cluster.
// It holds the only loop: what is built or rendered brings new appliers, sources and variables.
package resolve

import (
	"cmp"
	"context"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/load/trace"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// Options are the same for every cluster of a run.
type Options struct {
	// Root is absolute and free of links, as are the directories in Sources and Charts.
	Root string
	Pool *worker.Pool
	// Scratch is a directory for artifacts that are put together from others. The caller removes it.
	Scratch string
	// Variables stand in for those that are not in Git.
	Variables map[string]string
	// Sources maps a source's name, namespace/name or Kind/namespace/name to a directory.
	Sources map[string]string
	// Charts maps a chart's name to a directory.
	Charts map[string]string
	// Git is what Git knows of Root.
	Git revision.Checkout
	// Pulled finds remote charts and sources. It may be nil.
	Pulled *lock.Index
	// FluxRelease overrides what the repo says, unless it is zero.
	FluxRelease fleet.FluxRelease
	KubeVersion string
	ExtraCRDs   []*apiextensionsv1.CustomResourceDefinition
	Catalogue   *catalogue.Catalogue
	// Disk holds the files that have been read already, and Beside is the resolver of another revision. Both may be nil.
	Disk   *source.Disk
	Beside *Resolver
}

// Resolver does each distinct build once, across clusters. It is safe for concurrent use.
type Resolver struct {
	Options
	*byContent
	files        *trace.Files
	builds       memo.Map[string, *built]
	crdFiles     memo.Map[string, []*manifest]
	replacements memo.Map[*built, map[string]bool]
	artifacts    memo.Map[string, *artifact]
	patchings    memo.Map[string, build.Patched]
	surveys      memo.Map[string, *source.Survey]
	expansions   memo.Map[string, expansion]
	charts       chartMemos
}

// byContent holds what depends on no path, and so serves every revision of a repo.
type byContent struct {
	parsed        trace.Parsed
	manifests     memo.Map[string, *manifest]
	substitutions memo.Map[string, substitution]
	substituted   memo.Map[string, substituted]
}

// New returns a resolver. It keeps what it has read, so make a new one when files may have changed.
func New(options Options) *Resolver {
	r := &Resolver{Options: options, byContent: &byContent{}}
	if options.Beside != nil {
		r.byContent = options.Beside.byContent
	}
	r.files = &trace.Files{Disk: cmp.Or(options.Disk, &source.Disk{}), Parsed: &r.parsed}
	return r
}

// Inherit takes over the builds and renders of an earlier resolver whose files have not changed since.
func (r *Resolver) Inherit(earlier *Resolver, disk *inputs.Checker) {
	r.builds.Adopt(&earlier.builds, func(b *built) bool { return b.err == nil && b.Error == "" && disk.Unchanged(b.Reads) })
	r.charts.renders.Adopt(&earlier.charts.renders, func(result *rendered) bool {
		return result.err == nil && result.Failure == nil && disk.Unchanged(result.Inputs)
	})
}

// run is the resolving of one cluster.
type run struct {
	*Resolver
	ctx     context.Context
	entry   discover.Entry
	cluster *fleet.Cluster
	// flux is what was known of the cluster's Flux when the run began.
	flux installation
	// remotes are the remote bases that builds left out.
	remotes []string
	// reads is everything on disk that the cluster depends on.
	reads inputs.Set
	// pendingBuilds holds the Kustomizations and ResourceSets that are still to be resolved.
	pendingBuilds, pendingReleases *worklist
	declared                       map[declaration]*fleet.Applier
	own                            ownSource
	// misnamed holds the appliers whose source reference has been reported.
	misnamed map[*fleet.Applier]bool
	// guessed are the variables that got a placeholder, and guessedIn the objects that use them.
	guessed     []string
	guessedIn   []*fleet.Object
	releases    releaseState
	generators  generators
	products    products
	sourceNames sourceNames
	sets        map[*fleet.Applier]*setRun
	// encrypted holds the objects that SOPS has encrypted.
	encrypted []encryptedObject
	// defined holds the variables that any Kustomization has, and unsubstituted the objects that use one where none is substituted.
	defined       map[string]bool
	unsubstituted []*fleet.Object
	// outputs are those of the builds that succeeded. The first traced of them have been handed to tracing.
	outputs []*output
	traced  int
	tracing sync.WaitGroup
	// idlePatches are the entries of spec.patches that matched nothing.
	idlePatches []idlePatch
	// err is the first failure that is not the repo's fault.
	err error
}

// A job is the slow part of resolving an applier. Jobs run concurrently, so a job must not touch the run.
// The function that it returns is called afterwards, one at a time and in order, to record the result.
type job func() (commit func())

// waitPolicy says how long an applier may wait for an input that no build has produced so far.
type waitPolicy int

const (
	waitForAll waitPolicy = iota
	// waitForSource goes ahead without missing variables and values.
	waitForSource
	waitForNothing
)

// maxRuns bounds a repo whose description of Flux changes with the Flux that builds it.
const maxRuns = 4

// Resolve returns the model of one cluster, and what it read. An error means that it could not run.
func (r *Resolver) Resolve(ctx context.Context, entry discover.Entry) (*fleet.Cluster, inputs.Set, error) {
	return r.ResolveWith(ctx, entry, Hooks{})
}

// Hooks let a caller take part in resolving. Each may be nil.
type Hooks struct {
	// Previous is for a cluster that runs an earlier revision: a release that has a previous form is upgraded.
	Previous Previous
	// BeforeRender is shown the cluster before its first chart is rendered. It must keep no part that may still change.
	BeforeRender func(*fleet.Cluster)
}

// ResolveWith is Resolve with hooks.
func (r *Resolver) ResolveWith(ctx context.Context, entry discover.Entry, hooks Hooks) (*fleet.Cluster, inputs.Set, error) {
	c, err := r.resolve(ctx, entry, hooks)
	if c == nil {
		return nil, nil, err
	}
	return c.cluster, c.reads, err
}

func (r *Resolver) resolve(ctx context.Context, entry discover.Entry, hooks Hooks) (*run, error) {
	flux, reads := r.withKnownRelease(installation{}), inputs.Set{}
	for attempt := 1; ; attempt++ {
		c := r.newRun(ctx, entry, flux, reads)
		defer c.tracing.Wait()
		c.releases.Hooks = hooks
		c.resolveRoot()
		// Most repos state their Flux in the root, which spares them a second run of everything else.
		if attempt == 1 {
			if flux = c.readFlux(); !flux.buildsLike(c.flux) {
				continue
			}
		}
		for (!c.pendingBuilds.isEmpty() || !c.pendingReleases.isEmpty()) && c.err == nil {
			c.advance()
		}
		if c.err != nil {
			return nil, c.err
		}
		if flux = c.readFlux(); flux.buildsLike(c.flux) || attempt == maxRuns {
			c.reportFlux(flux)
			c.conclude()
			return c, cmp.Or(c.err, ctx.Err())
		}
	}
}

func (r *Resolver) newRun(ctx context.Context, entry discover.Entry, flux installation, reads inputs.Set) *run {
	c := &run{
		Resolver: r, ctx: ctx, entry: entry, flux: flux, reads: reads,
		pendingBuilds: newWorklist(), pendingReleases: newWorklist(),
		declared: map[declaration]*fleet.Applier{}, misnamed: map[*fleet.Applier]bool{}, defined: map[string]bool{},
		sets: map[*fleet.Applier]*setRun{}, products: products{made: map[declaration]bool{}},
		cluster: &fleet.Cluster{Name: entry.Name, Entry: entry.Path, Bootstrap: entry.Bootstrap, Standalone: entry.Standalone(), Flux: flux.Flux},
	}
	for _, crd := range r.ExtraCRDs {
		c.cluster.DeclareScope(schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}, crd.Spec.Scope != apiextensionsv1.ClusterScoped)
	}
	return c
}

// conclude reports what depends on everything that the cluster holds.
func (c *run) conclude() {
	c.reportSilentFaults()
	c.checkSources()
	c.concludeSets()
	c.reportEncryption()
	c.findOperatorCRDs()
	c.concludeReleases()
	c.checkNamespaces()
	c.reportIdlePatches()
	c.reportMutation(c.flux.mutation)
	c.reportGuesses()
	c.reportUnsubstituted()
	c.reportIdleVariables()
	c.reportImageMarkers()
	c.reportUnlisted()
}

// schedule puts an applier on its worklist.
func (c *run) schedule(applier *fleet.Applier) {
	if applier.Release != nil {
		c.pendingReleases.add(applier)
	} else {
		c.pendingBuilds.add(applier)
	}
}

// advance resolves one wave: the appliers that need the least guessing. Kustomizations go
// before releases, whose capabilities include the CRDs seen so far.
func (c *run) advance() {
	builds, releases := c.pendingBuilds, c.pendingReleases
	for _, try := range []struct {
		from     *worklist
		policy   waitPolicy
		onlySets bool
	}{
		{builds, waitForAll, false}, {builds, waitForSource, true}, {builds, waitForSource, false},
		{releases, waitForAll, false}, {releases, waitForSource, false}, {builds, waitForNothing, false}, {releases, waitForNothing, false},
	} {
		for _, choose := range []func() []*fleet.Applier{try.from.leaders, try.from.all} {
			candidates := slices.DeleteFunc(choose(), func(a *fleet.Applier) bool { return try.onlySets && !a.IsResourceSet() })
			if c.runWave(try.from, candidates, try.policy) {
				return
			}
		}
	}
}

func (c *run) runWave(from *worklist, candidates []*fleet.Applier, policy waitPolicy) (progressed bool) {
	var jobs []job
	started := map[*fleet.Applier]bool{}
	for _, applier := range candidates {
		if prepared := c.prepare(applier, policy); prepared != nil {
			jobs, started[applier] = append(jobs, prepared), true
		}
	}
	if from.remove(started); from == c.pendingReleases && len(jobs) > 0 {
		c.traceAhead()
	}

	commits := make([]func(), len(jobs))
	var running sync.WaitGroup
	for i, prepared := range jobs {
		running.Go(func() { commits[i] = prepared() })
	}
	running.Wait()
	for _, commit := range commits {
		commit()
	}
	return len(jobs) > 0
}

// prepare gathers an applier's inputs. It returns nil, having changed nothing, if the applier should wait.
// With waitForNothing it never returns nil.
func (c *run) prepare(applier *fleet.Applier, policy waitPolicy) job {
	switch {
	case applier.Release != nil:
		return c.prepareRelease(applier, policy)
	case applier.IsResourceSet():
		return c.prepareResourceSet(applier, policy)
	default:
		return c.prepareKustomization(applier, policy)
	}
}

// immediately is a job with no slow part.
func immediately(commit func()) job { return func() func() { return commit } }

// unavailable is the job of an applier whose content is not at hand.
func (c *run) unavailable(applier *fleet.Applier, id unchecked.ID, reason, fix string) job {
	return immediately(func() {
		applier.State = fleet.Unavailable
		c.cluster.AddUnchecked(id, applier.ID(), reason, fix)
	})
}
