package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

type verifyCommand struct {
	repo   repoFlags
	output reportFlags
	shard  string
	watch  bool
}

func newVerifyCommand() *cobra.Command {
	v := &verifyCommand{}
	cmd := &cobra.Command{
		Use:   "verify [ROOT]",
		Short: "Build, dry-run and check every cluster of a Flux repo",
		Long: `Build every cluster as Flux would, render its charts, dry-run the result on an embedded
API server, run each health gate against its fixtures, and apply the rules.

Exit 0: nothing at failing severity. Exit 1: findings. Exit 2: could not run.`,
		Example: `  fluxgate verify
  fluxgate verify --cluster production --strict
  fluxgate verify ../fleet --var DOMAIN=example.com --crds ./crds
  fluxgate verify --static --watch
  fluxgate verify --shard 2/4 --format json > shard-2.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: v.run,
	}
	v.repo.register(cmd)
	v.repo.registerDryRun(cmd)
	v.output.register(cmd)
	cmd.Flags().StringVar(&v.shard, "shard", "", "check part `I/N` of the clusters, for fluxgate merge to join")
	cmd.Flags().BoolVar(&v.watch, "watch", false, "keep running, and verify again at each edit")
	cmd.MarkFlagsMutuallyExclusive("shard", "watch")
	return cmd
}

func (v *verifyCommand) run(cmd *cobra.Command, args []string) error {
	if err := report.CheckFormat(v.output.format); err != nil {
		return err
	}
	options, err := v.repo.engineOptions(args)
	if err != nil {
		return err
	}
	if options.Shard, err = parseShard(v.shard); err != nil {
		return err
	}
	progress := newProgress(cmd.ErrOrStderr())
	options.Progress = progress.update
	e, err := engine.New(options)
	if err != nil {
		return err
	}
	defer e.Close()

	once := func() (inputs.Set, error) {
		progress.start()
		results, reads, err := e.Verify(cmd.Context())
		progress.stop()
		if err != nil {
			return reads, err
		}
		return reads, v.print(cmd, options.Root, results)
	}
	if v.watch {
		return watch(cmd, e, once)
	}
	_, err = once()
	return err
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
