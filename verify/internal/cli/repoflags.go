package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/base/cache"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/model/config"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// repoFlags are the flags of every command that reads a repo.
type repoFlags struct {
	options                             engine.Options
	entries, variables, sources, charts []string
	// config is the repo's .fluxgate.yaml, once engineOptions has read it.
	config *config.Config
}

func (f *repoFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.entries, "entry", nil, "`PATH` that Flux is pointed at, relative to ROOT (repeatable; default: found in the repo)")
	flags.StringArrayVar(&f.options.Clusters, "cluster", nil, "only the cluster of this `NAME` (repeatable)")
	flags.StringArrayVar(&f.variables, "var", nil, "`NAME=VALUE` of a postBuild variable that is not in Git (repeatable)")
	flags.StringArrayVar(&f.sources, "source", nil, "`NAME=DIR`: a checkout of another Flux source (repeatable)")
	flags.StringArrayVar(&f.charts, "chart", nil, "`NAME=DIR`: the source of a chart (repeatable)")
	flags.StringArrayVar(&f.options.CRDs, "crds", nil, "`DIR` of CRDs that the clusters have (repeatable)")
	flags.StringVar(&f.options.FluxVersion, "flux-version", "", fmt.Sprintf("Flux `VERSION`, 2.%d to 2.%d (default: what the repo says, else the newest)", fleet.OldestFluxMinor, fleet.NewestFluxMinor))
	flags.StringVar(&f.options.KubeVersion, "kube-version", "", "Kubernetes `VERSION` (default: the newest)")
	flags.BoolVar(&f.options.NoCache, "no-cache", false, "neither read nor write cached results")
	flags.StringVar(&f.options.CacheDir, "cache-dir", "", "`DIR` for results and pulled charts (default: $FLUXGATE_CACHE_DIR, else the user's cache directory)")
	flags.IntVar(&f.options.Jobs, "jobs", 0, "builds to run at once (default: the number of CPUs)")
	flags.DurationVar(&f.options.BuildTimeout, "build-timeout", engine.DefaultBuildTimeout, "time that one build or render may take")
	for _, name := range []string{"entry", "crds", "cache-dir"} {
		_ = cmd.MarkFlagDirname(name)
	}
	_ = cmd.RegisterFlagCompletionFunc("cluster", completeClusters)
}

// registerDryRun adds the flags of the commands that ask an API server.
func (f *repoFlags) registerDryRun(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.options.Static, "static", false, "skip the dry run, and start no API server")
	cmd.Flags().StringVar(&f.options.Kubeconfig, "kubeconfig", "", "dry-run on the cluster of this `FILE` instead of the embedded API server")
	cmd.MarkFlagsMutuallyExclusive("static", "kubeconfig")
}

// registerChart adds the flags of the commands that take a chart on its own.
func (f *repoFlags) registerChart(cmd *cobra.Command) {
	flags, chart := cmd.Flags(), &f.options.Chart
	flags.StringArrayVar(&chart.Values, "values", nil, "`FILE` of values, when ROOT is a chart (repeatable; the last wins)")
	flags.StringVar(&chart.ReleaseName, "release-name", "", "`NAME` of the release, when ROOT is a chart (default: the chart's)")
	flags.StringVar(&chart.Namespace, "namespace", "", "`NAME` of the release's namespace, when ROOT is a chart (default: default)")
	cmd.MarkFlagsMutuallyExclusive("values", "entry")
}

func rootOf(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}

// engineOptions returns the options for the repo that args name.
func (f *repoFlags) engineOptions(args []string) (engine.Options, error) {
	options := f.options
	options.Root = rootOf(args)
	options.CacheDir = cmp.Or(options.CacheDir, os.Getenv("FLUXGATE_CACHE_DIR"), cache.DefaultDir())
	if options.Jobs < 0 {
		return options, fmt.Errorf("--jobs %d: it cannot be negative", options.Jobs)
	}
	for _, path := range f.entries {
		options.Entries = append(options.Entries, discover.Entry{Path: entryPath(options.Root, path)})
	}
	var err error
	if options.Variables, err = pairs("var", f.variables); err != nil {
		return options, err
	}
	if options.Sources, err = pairs("source", f.sources); err != nil {
		return options, err
	}
	if options.Charts, err = pairs("chart", f.charts); err != nil {
		return options, err
	}
	if f.config, err = loadConfig(options.Root); err != nil {
		return options, err
	}
	return withConfig(options, f.config), nil
}

// open returns the engine for the repo that args name. The caller closes it.
func (f *repoFlags) open(args []string) (*engine.Engine, error) {
	options, err := f.engineOptions(args)
	if err != nil {
		return nil, err
	}
	return engine.New(options)
}

// entryPath also accepts what a shell completes: a path from the working directory into the repo.
func entryPath(root, path string) string {
	if _, err := os.Stat(filepath.Join(root, path)); err != nil || filepath.IsAbs(path) {
		absoluteRoot, _ := filepath.Abs(root)
		absolute, _ := filepath.Abs(path)
		if relative, err := filepath.Rel(absoluteRoot, absolute); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}

func pairs(flag string, given []string) (map[string]string, error) {
	values := map[string]string{}
	for i, pair := range given {
		name, value, ok := strings.Cut(pair, "=")
		// The text is not shown: it may be a secret that lost its name.
		if !ok || name == "" {
			return nil, fmt.Errorf("--%s number %d is not of the form NAME=VALUE", flag, i+1)
		}
		values[name] = value
	}
	return values, nil
}

func completeClusters(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	root, _ := filepath.Abs(rootOf(args))
	root, _ = filepath.EvalSymlinks(root)
	var names []string
	if root != "" {
		options, _ := new(repoFlags).engineOptions(args)
		repo, _ := discover.Find(root, options.Entries)
		for _, entry := range repo.Clusters {
			names = append(names, entry.Name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// resolveOne returns the model for a command that works on a single cluster.
func resolveOne(ctx context.Context, e *engine.Engine) (*fleet.Cluster, error) {
	entries, err := e.Entries()
	if err != nil {
		return nil, err
	}
	if len(entries) > 1 {
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name)
		}
		return nil, fmt.Errorf("choose one cluster with --cluster: %s", strings.Join(names, ", "))
	}
	return e.Resolve(ctx, entries[0])
}
