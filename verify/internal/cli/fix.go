package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/commands/fix"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/report"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

type fixCommand struct {
	repo     repoFlags
	output   reportFlags
	baseline baselineFlags
	pull     pullFlags
	rules    []string
	dryRun   bool
}

func newFixCommand() *cobra.Command {
	f := &fixCommand{}
	cmd := &cobra.Command{
		Use:   "fix [ROOT]",
		Short: "Make the edits that have one right answer, and list what is left",
		Long: `Mend errors and warnings: gates, wait, RetryOnFailure, dependsOn, timeouts, misspelt names and
removed API versions. The edits are tried on a copy, and none is kept that brings a new error or
warning, or that diff would call a loss. Only the lines that must change do.

It exits as verify would afterwards.`,
		Example: `  fluxgate fix
  fluxgate fix --dry-run > fluxgate.patch
  fluxgate fix --rule retry-one-action --cluster production`,
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	f.repo.register(cmd)
	f.repo.registerDryRun(cmd)
	f.repo.registerChart(cmd)
	f.output.register(cmd)
	f.pull.registerOptional(cmd)
	f.baseline.register(cmd)
	cmd.Flags().StringArrayVar(&f.rules, "rule", nil, "mend only the findings of the rule `ID`, notes included (repeatable)")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "print the patch, and write nothing")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "pull")
	_ = cmd.RegisterFlagCompletionFunc("rule", cobra.FixedCompletions(slices.Sorted(maps.Keys(rules.Severities())), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *fixCommand) run(cmd *cobra.Command, args []string) error {
	if err := report.CheckFormat(f.output.format); err != nil {
		return err
	}
	for _, id := range f.rules {
		if rules.Severities()[id] == "" {
			return unknownRule(rules.All(), id)
		}
	}
	args, err := f.baseline.takeFile(args)
	if err != nil {
		return err
	}
	e, err := f.repo.open(args)
	if err != nil {
		return err
	}
	defer e.Close()
	unpulled, err := f.pull.before(cmd, e)
	if err != nil {
		return err
	}
	root, options := rootOf(args), fix.Options{Filter: f.repo.filter(e), Rules: f.rules}
	if _, err := e.Entries(); err != nil && len(f.repo.options.Clusters) > 0 {
		return err
	}
	if options.Filter.Baseline, err = f.baseline.load(root, f.repo.config); err != nil {
		return err
	}
	if options.Components, err = builtinComponents(); err != nil {
		return err
	}
	if isTerminal(cmd.ErrOrStderr()) {
		fmt.Fprintln(cmd.ErrOrStderr(), "Trying the edits on a copy of the repo...")
	}
	result, err := fix.Run(cmd.Context(), e, options)
	if err != nil {
		return err
	}
	results := result.Drafted
	if !f.dryRun {
		if results, err = f.write(cmd.Context(), e, result); err != nil {
			return err
		}
		results.Filter = options.Filter
	}
	result.Explain(results)
	if err := f.baseline.save(cmd.ErrOrStderr(), root, f.repo.config, results); err != nil {
		return err
	}
	if result.Report, err = results.Report(); err != nil {
		return err
	}
	return cmp.Or(unpulled, f.print(cmd, root, result))
}

// write makes the edits, and verifies the repo itself.
func (f *fixCommand) write(ctx context.Context, e *engine.Engine, result *fix.Result) (*engine.Results, error) {
	if err := fix.Write(e.Root(), result.Files); err != nil {
		return nil, err
	}
	if err := e.Reload(); err != nil {
		return nil, err
	}
	results, _, err := e.Verify(ctx)
	return results, err
}

func (f *fixCommand) print(cmd *cobra.Command, root string, result *fix.Result) error {
	out, exact := cmd.OutOrStdout(), true
	if f.dryRun {
		result.Patch, exact = fix.Patch(result.Files)
	}
	switch {
	case f.output.format == "json":
		return cmp.Or(report.WriteJSON(out, result), f.output.verdict(result.Report))
	case f.output.format != "text":
		if err := f.summarise(cmd.ErrOrStderr(), result, exact); err != nil {
			return err
		}
		return f.output.print(out, root, result.Report)
	case f.dryRun:
		// The rest goes beside the patch, so that it can be piped. Its lines are those of files that were not written.
		if _, err := io.WriteString(out, result.Patch); err != nil {
			return err
		}
		out, root = cmd.ErrOrStderr(), ""
	}
	return cmp.Or(f.output.print(out, root, result.Report), f.summarise(out, result, exact))
}

func (f *fixCommand) summarise(out io.Writer, result *fix.Result, exact bool) error {
	p := report.NewPrinter(f.output.options(out, ""))
	p.Line()
	if len(result.Files) == 0 {
		p.Line(report.Bold.Of("Nothing was changed: no finding has an edit that is safe to make."))
		return p.Flush(out)
	}
	verb := "Mended"
	if f.dryRun {
		verb = "Would mend"
	}
	p.Line(report.Green.Bold().Of(fmt.Sprintf("%s %s in %s", verb, text.Count(len(result.Mended), "finding"), text.Count(len(result.Files), "file"))))
	counts := map[string]int{}
	for _, found := range result.Mended {
		counts[found.Rule]++
	}
	for _, rule := range slices.Sorted(maps.Keys(counts)) {
		p.Line(report.Plain.Of(fmt.Sprintf("  %4d  %s", counts[rule], rule)))
	}
	const filesShown = 12
	for i, file := range result.Files {
		if i == filesShown && !f.output.verbose {
			p.Line(report.Dim.Of(fmt.Sprintf("  and %d more (--verbose lists all)", len(result.Files)-i)))
			break
		}
		p.Line(report.Dim.Of(map[bool]string{false: "  edit  ", true: "   new  "}[file.Created]), report.Cyan.Of(file.Path))
	}
	if !exact {
		p.Line(report.Yellow.Of("A line that may hold a secret is masked, so the patch does not apply as it stands."))
	}
	return p.Flush(out)
}
