// Package engine is the pipeline: discover, resolve, dry run and rules, for each cluster, through the cache.
package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/cache"
	"github.com/fluxgate/fluxgate/verify/internal/base/heap"
	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/machine"
	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/crdfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/server/dryrun"
)

// ServeIfWorker makes this process a worker for an Engine, if it was started as one. Call it first in main.
func ServeIfWorker() {
	worker.ServeIfWorker(build.Task, build.ExpandTask, build.PatchTask, render.NewTask())
}

// Engine checks one repo. Close it.
type Engine struct {
	options Options
	scratch string
	pool    *worker.Pool
	store   *cache.Store
	crds    []*apiextensionsv1.CustomResourceDefinition
	dryRun  *dryrun.Runner
	// lender is the engine whose workers and server this one uses, if any.
	lender *Engine
	// git is asked of the repo itself, and handed on to the engines for copies of it.
	git revision.Checkout
	*snapshot
}

// snapshot is what is known of the repo's files at one time.
type snapshot struct {
	repo discover.Repo
	*loadedCatalogue
	resolver *resolve.Resolver
	// settings is what every cluster's answer depends on beside its own files.
	settings string
	checker  *inputs.Checker
}

// New reads the repo's layout. It starts no worker and no server until one is needed.
func New(options Options) (*Engine, error) {
	options, err := options.normalise()
	if err != nil {
		return nil, err
	}
	if err := machine.CheckMemory(); err != nil {
		return nil, err
	}
	// A run after a small edit then needs no collection at all.
	heap.SetFloor(256 << 20)
	e := &Engine{options: options}
	for _, dir := range options.CRDs {
		crds, err := crdfile.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		e.crds = append(e.crds, crds...)
	}
	// A live server's verdicts can change with no file changing.
	if !options.NoCache && options.Kubeconfig == "" {
		e.store = cache.Open(options.CacheDir)
	}
	if e.dryRun, err = e.newDryRun(); err != nil {
		return nil, err
	}
	if e.scratch, err = os.MkdirTemp("", "fluxgate-"); err != nil {
		return nil, err
	}
	if real, err := filepath.EvalSymlinks(e.scratch); err == nil {
		e.scratch = real
	}
	e.pool = worker.NewPool(options.Jobs, options.BuildTimeout, e.scratch)
	if err := e.Reload(); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Close stops the workers and the server, and removes every temporary file.
func (e *Engine) Close() {
	if e.lender == nil {
		e.dryRun.Close()
		e.pool.Close()
	}
	e.store.Trim()
	_ = os.RemoveAll(e.scratch)
}

// Root is the repo's root, absolute and free of links.
func (e *Engine) Root() string { return e.options.Root }

// Catalogue is the built-in contracts, overridden by the repo's own.
func (e *Engine) Catalogue() *catalogue.Catalogue { return e.catalogue }

// Reload reads the repo afresh, keeping the workers and the server. No other call may be under way.
func (e *Engine) Reload() error {
	o := e.options
	fluxRelease, err := o.fluxRelease()
	if err != nil {
		return err
	}
	next := &snapshot{checker: &inputs.Checker{}}
	e.pool.Remember(e.store, next.checker)
	var knowledge errgroup.Group
	knowledge.Go(func() (err error) {
		next.loadedCatalogue, err = e.loadKnowledge()
		return err
	})
	defer func() { _ = knowledge.Wait() }()
	if e.lender == nil {
		e.git = revision.Inspect(context.Background(), o.Root)
	}
	if next.repo, err = discover.Find(o.Root, o.Entries, e.git.Ignored...); err != nil {
		return err
	}
	next.checker.Learn(next.repo.Reads)
	if len(o.Entries) == 0 {
		if next.repo, err = discover.AsChart(o.Root, o.Chart, next.repo); err != nil {
			return err
		}
	}
	if err := knowledge.Wait(); err != nil {
		return err
	}
	artifacts, err := os.MkdirTemp(e.scratch, "artifacts-")
	if err != nil {
		return err
	}
	pulled, err := lock.Open(o.Root, lock.StoreIn(o.CacheDir))
	if err != nil {
		return err
	}
	var beside *resolve.Resolver
	if e.lender != nil {
		beside, next.audits = e.lender.resolver, e.lender.audits
	}
	next.resolver = resolve.New(resolve.Options{
		Disk: next.repo.Disk, Beside: beside,
		Root: o.Root, Pool: e.pool, Scratch: artifacts, Variables: o.Variables, Sources: o.Sources, Charts: o.Charts, Pulled: pulled,
		FluxRelease: fluxRelease, KubeVersion: o.KubeVersion, ExtraCRDs: e.crds, Catalogue: next.catalogue, Git: e.git,
	})
	if e.snapshot != nil {
		next.resolver.Inherit(e.resolver, next.checker)
	}
	settings, err := json.Marshal([]any{o.Root, o.Variables, o.Sources, o.Charts, o.FluxVersion, o.KubeVersion, o.Static, o.Graphs, e.crds, next.gateFiles, e.git})
	next.settings, e.snapshot = digest(settings), next
	return err
}

// Entries returns the clusters, narrowed to those named in the options.
func (e *Engine) Entries() ([]discover.Entry, error) {
	all := e.repo.Clusters
	if len(all) == 0 {
		return nil, errNoEntry(e.options.Root)
	}
	if len(e.options.Clusters) == 0 {
		return all, nil
	}
	var names []string
	for _, entry := range all {
		names = append(names, entry.Name)
	}
	chosen := map[string]bool{}
	for _, wanted := range e.options.Clusters {
		matches := slices.DeleteFunc(slices.Clone(all), func(entry discover.Entry) bool { return entry.Name != wanted && entry.Path != path.Clean(wanted) })
		if len(matches) == 0 {
			matches = slices.DeleteFunc(slices.Clone(all), func(entry discover.Entry) bool { return path.Base(entry.Path) != wanted })
		}
		if len(matches) != 1 {
			return nil, fmt.Errorf("no single cluster is named %q; the clusters are %s", wanted, strings.Join(names, ", "))
		}
		chosen[matches[0].Name] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(entry discover.Entry) bool { return !chosen[entry.Name] }), nil
}

// ErrNothingToCheck means that the repo holds no cluster, or only empty ones.
var ErrNothingToCheck = errors.New("nothing to check")

func errNoEntry(root string) error {
	return fmt.Errorf("%w in %s: no directory under clusters/, no FluxInstance and no Flux Kustomization; name the directory that Flux is pointed at with --entry", ErrNothingToCheck, root)
}

// Resolve returns the model of one cluster, without the dry run and the rules.
func (e *Engine) Resolve(ctx context.Context, entry discover.Entry) (*fleet.Cluster, error) {
	cluster, _, err := e.resolver.Resolve(ctx, entry)
	return cluster, err
}

// LeftOut names the clusters that the options exclude, and with "" what no cluster uses.
func (e *Engine) LeftOut() []string {
	if len(e.options.Clusters) == 0 {
		return nil
	}
	chosen, _ := e.Entries()
	names := []string{""}
	for _, entry := range e.repo.Clusters {
		if !slices.ContainsFunc(chosen, func(other discover.Entry) bool { return other.Name == entry.Name }) {
			names = append(names, entry.Name)
		}
	}
	return names
}
