package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
	"github.com/fluxgate/fluxgate/verify/internal/commands/diff"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

type diffCommand struct {
	repo        repoFlags
	output      reportFlags
	pull        pullFlags
	baseline    baselineFlags
	base, shard string
	exact       bool
	allowDelete []string
}

func newDiffCommand() *cobra.Command {
	d := &diffCommand{}
	cmd := &cobra.Command{
		Use:   "diff [ROOT] --base REF",
		Short: "Show what merging the working tree would do to each cluster",
		Long: `Compare the working tree with a Git revision: the objects created, changed and deleted, down
through rendered charts; the harm that only the change shows; and the findings that it introduces.
The checkout and its index are left alone.

Exit 0: the change brings nothing at failing severity. Exit 1: it does. Exit 2: could not run.`,
		Example: `  fluxgate diff --base origin/main
  fluxgate diff --base HEAD --cluster production --verbose
  fluxgate diff --base origin/main --format markdown > comment.md
  fluxgate diff --base origin/main --allow-delete 'HelmRelease/legacy/*'`,
		Args: cobra.MaximumNArgs(1),
		RunE: d.run,
	}
	d.repo.register(cmd)
	d.repo.registerDryRun(cmd)
	d.output.register(cmd)
	d.pull.registerOptional(cmd)
	flags := cmd.Flags()
	flags.StringVar(&d.base, "base", "", "the Git revision `REF` that the change will be merged into")
	flags.BoolVar(&d.exact, "exact", false, "compare with REF itself, even if it has commits that this branch lacks")
	flags.StringArrayVar(&d.allowDelete, "allow-delete", nil, "accept the deletion of `OBJECT`, written Kind/namespace/name with * for any text (repeatable)")
	flags.StringVar(&d.shard, "shard", "", "compare part `I/N` of the clusters; each part reports by itself, as merge does not join them")
	flags.StringVar(&d.baseline.read, "baseline", "", "also hide the new findings that are recorded in `FILE`")
	return cmd
}

func (d *diffCommand) run(cmd *cobra.Command, args []string) error {
	if d.base == "" {
		return errors.New("name the revision to compare with, such as --base origin/main")
	}
	for _, object := range d.allowDelete {
		// An unset variable in a script must not acknowledge everything.
		if object == "" {
			return errors.New("--allow-delete needs an object, such as Namespace//legacy")
		}
	}
	if err := report.CheckFormat(d.output.format); err != nil {
		return err
	}
	options, err := d.repo.engineOptions(args)
	if err != nil {
		return err
	}
	if options.Shard, err = parseShard(d.shard); err != nil {
		return err
	}
	progress := newProgress(cmd.ErrOrStderr())
	options.Progress, options.Graphs, options.KeepReads = progress.update, d.output.format == "html", true
	head, err := engine.New(options)
	if err != nil {
		return err
	}
	defer head.Close()
	base, err := revision.Find(cmd.Context(), head.Root(), d.base, d.exact)
	if err != nil {
		return err
	}
	filter := d.repo.filter(head)
	if filter.Baseline, err = d.baseline.load(options.Root, d.repo.config); err != nil {
		return err
	}
	unpulled, err := d.pull.before(cmd, head)
	if err != nil {
		return err
	}

	progress.start()
	result, err := diff.Run(cmd.Context(), head, diff.Options{
		Base: base, Filter: filter, AllowDelete: d.allowDelete,
		PrepareBase: func(e *engine.Engine) error {
			// A chart that is gone from its repository may be the reason for the change, so it is only unchecked.
			_, err := d.pull.before(cmd, e)
			return err
		},
	})
	progress.stop()
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if err := result.Write(out, d.output.format, d.output.options(out, options.Root)); err != nil {
		return err
	}
	if unpulled != nil {
		return unpulled
	}
	return d.output.verdict(result.Report)
}
