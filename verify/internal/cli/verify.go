package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/model/config"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

type verifyCommand struct {
	repo     repoFlags
	output   reportFlags
	baseline baselineFlags
	shard    string
	pull     pullFlags
	watch    bool
}

func newVerifyCommand() *cobra.Command {
	v := &verifyCommand{}
	cmd := &cobra.Command{
		Use:   "verify [ROOT | CHART_DIR]",
		Short: "Build, dry-run and check every cluster of a Flux repo",
		Long: `Build every cluster as Flux would, render its charts, dry-run the result on an embedded
API server, run each health gate against its fixtures, and apply the rules.
A directory with a Chart.yaml is rendered and checked on its own.

Exit 0: nothing at failing severity. Exit 1: findings. Exit 2: could not run.`,
		Example: `  fluxgate verify
  fluxgate verify --cluster production --strict
  fluxgate verify ../fleet --var DOMAIN=example.com --crds ./crds
  fluxgate verify charts/tenant --values ci/large.yaml
  fluxgate verify --static --watch
  fluxgate verify --format html > report.html
  fluxgate verify --shard 2/4 --format json > shard-2.json`,
		Args: cobra.ArbitraryArgs,
		RunE: v.run,
	}
	v.repo.register(cmd)
	v.repo.registerDryRun(cmd)
	v.repo.registerChart(cmd)
	v.output.register(cmd)
	v.pull.registerOptional(cmd)
	v.baseline.register(cmd)
	cmd.Flags().StringVar(&v.shard, "shard", "", "check part `I/N` of the clusters, for fluxgate merge to join")
	cmd.Flags().BoolVar(&v.watch, "watch", false, "keep running, and verify again at each edit")
	cmd.MarkFlagsMutuallyExclusive("shard", "watch")
	cmd.MarkFlagsMutuallyExclusive("write-baseline", "watch")
	return cmd
}

func (v *verifyCommand) run(cmd *cobra.Command, args []string) error {
	if err := report.CheckFormat(v.output.format); err != nil {
		return err
	}
	args, err := v.baseline.takeFile(args)
	if err != nil {
		return err
	}
	root, progress := rootOf(args), newProgress(cmd.ErrOrStderr())
	configFile, _ := filepath.Abs(filepath.Join(root, config.FileName))
	configured := inputs.Fingerprint(configFile)
	e, err := v.open(args, progress.update)
	if err != nil {
		return err
	}
	defer func() { e.Close() }()
	unpulled, err := v.pull.before(cmd, e)
	if err != nil {
		return err
	}

	once := func() (inputs.Set, error) {
		progress.start()
		results, reads, err := v.verify(cmd.Context(), e, root)
		progress.stop()
		reads[configFile] = configured
		if err == nil {
			err = v.baseline.save(cmd.ErrOrStderr(), root, v.repo.config, results)
		}
		if err != nil {
			return reads, err
		}
		return reads, v.print(cmd, root, results)
	}
	reload := func() error {
		now := inputs.Fingerprint(configFile)
		if now == configured {
			return e.Reload()
		}
		// The configuration sets the engine's options, so an edit takes a new engine.
		next, err := v.open(args, progress.update)
		if err == nil {
			e.Close()
			e, configured = next, now
		}
		return err
	}
	if v.watch {
		return watch(cmd, reload, once)
	}
	_, err = once()
	return cmp.Or(unpulled, err)
}

func (v *verifyCommand) open(args []string, progress func(done, total int)) (*engine.Engine, error) {
	options, err := v.repo.engineOptions(args)
	if err != nil {
		return nil, err
	}
	if options.Shard, err = parseShard(v.shard); err != nil {
		return nil, err
	}
	options.Progress, options.Graphs = progress, v.output.format == "html"
	return engine.New(options)
}

// verify returns the results with their filter, and always what was read.
func (v *verifyCommand) verify(ctx context.Context, e *engine.Engine, root string) (*engine.Results, inputs.Set, error) {
	reads := inputs.Set{}
	if path := v.baseline.path(root, v.repo.config); path != "" {
		reads.Record(path)
	}
	baseline, err := v.baseline.load(root, v.repo.config)
	if err != nil {
		return nil, reads, err
	}
	results, read, err := e.Verify(ctx)
	reads.Include(read)
	if err != nil {
		return nil, reads, err
	}
	results.Filter = v.repo.filter(e)
	results.Filter.Baseline = baseline
	return results, reads, nil
}

func (v *verifyCommand) print(cmd *cobra.Command, root string, results *engine.Results) error {
	joined, err := results.Report()
	if err != nil {
		return err
	}
	if results.Shard.Count == 0 || v.output.format != "json" {
		return v.output.print(cmd.OutOrStdout(), root, joined)
	}
	if err := report.WriteJSON(cmd.OutOrStdout(), shardReport{Report: joined, Partial: results}); err != nil {
		return err
	}
	return v.output.verdict(joined)
}

func parseShard(text string) (engine.Shard, error) {
	if text == "" {
		return engine.Shard{}, nil
	}
	first, second, _ := strings.Cut(text, "/")
	index, _ := strconv.Atoi(first)
	count, _ := strconv.Atoi(second)
	if index < 1 || index > count {
		return engine.Shard{}, fmt.Errorf("--shard %s: write I/N with I from 1 to N, such as 1/4", text)
	}
	return engine.Shard{Index: index, Count: count}, nil
}
