package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/gates/proof"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/crdfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// componentDeadline is far above the few milliseconds that one component takes to build.
const componentDeadline = 15 * time.Second

// testReport is the JSON output of test.
type testReport struct {
	Version  int               `json:"version"`
	Summary  proof.Counts      `json:"summary"`
	Findings []finding.Finding `json:"findings"`
}

type testFlags struct {
	crds, format    string
	mutate, verbose bool
}

func newTestCommand() *cobra.Command {
	var flags testFlags
	cmd := &cobra.Command{
		Use:   "test [DIR]",
		Short: "Run gates against their fixtures",
		Long: `Prove every gate at or below DIR: each directory that holds a contract.yaml.
The component is built, and its expressions get Flux's verdict on each step of fixtures.yaml.`,
		Example: `  fluxgate test
  fluxgate test components/gates/cnpg/cluster --mutate --crds crds/`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, cmp.Or(append(args, ".")...)) },
	}
	cmd.Flags().BoolVar(&flags.mutate, "mutate", false, "also break each expression in small ways, and require a fixture to notice")
	cmd.Flags().StringVar(&flags.crds, "crds", "", "check contracts, fixtures and expressions against the CRDs in `DIR`")
	cmd.Flags().StringVar(&flags.format, "format", "text", "output format: text or json")
	cmd.Flags().BoolVarP(&flags.verbose, "verbose", "v", false, "list every gate")
	return cmd
}

func (f testFlags) run(cmd *cobra.Command, dir string) error {
	if err := checkTextOrJSON(f.format); err != nil {
		return err
	}
	entries, unreadable, err := catalogue.ReadDir(dir)
	if err != nil {
		return err
	}
	if len(entries)+len(unreadable) == 0 {
		return fmt.Errorf("no gate to test: no directory under %s holds a %s; `fluxgate verify` probes gates that have no fixtures", dir, catalogue.ContractFile)
	}
	scratch, err := os.MkdirTemp("", "fluxgate-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	options := proof.Options{Mutate: f.mutate, Pool: worker.NewPool(runtime.GOMAXPROCS(0), componentDeadline, scratch)}
	defer options.Pool.Close()
	if f.crds != "" {
		if options.CRDs, err = crdfile.ReadDir(f.crds); err != nil {
			return err
		}
	}
	results, err := proof.Run(cmd.Context(), entries, options)
	if err != nil {
		return err
	}
	sum := proof.Sum(append(results, proof.Result{Findings: unreadable}))
	if sum.Gates == 0 && len(sum.Findings) == 0 {
		return fmt.Errorf("no gate to test: the contracts under %s are sound, but none has a gate", dir)
	}
	if f.format == "json" {
		err = report.WriteJSON(cmd.OutOrStdout(), testReport{Version: report.Version, Summary: sum.Counts, Findings: sum.Findings})
	} else {
		err = f.print(cmd.OutOrStdout(), dir, entries, results, sum)
	}
	if err == nil && len(sum.Findings) > 0 {
		return errFindings
	}
	return err
}

func (f testFlags) print(out io.Writer, dir string, entries []*catalogue.Entry, results []proof.Result, sum proof.Result) error {
	printer := report.NewPrinter(report.Options{Root: dir, Colour: wantsColour(out)})
	if f.verbose {
		for i, entry := range entries {
			outcome := report.Green.Of("ok    ")
			if len(results[i].Findings) > 0 {
				outcome = report.Red.Of("FAIL  ")
			}
			printer.Line(outcome, report.Plain.Of(entry.Dir), report.Dim.Of("  "+f.describe(results[i].Counts)))
		}
		printer.Line()
	}
	printer.Findings(sum.Findings, 0)
	scope := text.Count(sum.Gates, "gate")
	if sum.Contracts > sum.Gates {
		scope += ", " + text.Count(sum.Contracts-sum.Gates, "contract") + " without a gate"
	}
	if scope += ": " + f.describe(sum.Counts); f.crds != "" {
		scope += fmt.Sprintf("; a CRD for %d of %s", sum.WithCRD, text.Count(sum.Contracts, "kind"))
	}
	printer.Line(report.Plain.Of(scope))
	if len(sum.Findings) > 0 {
		printer.Line(report.Red.Bold().Of("Failed: " + text.Count(len(sum.Findings), "error")))
	} else {
		printer.Line(report.Green.Bold().Of("Passed"))
	}
	return printer.Flush(out)
}

func (f testFlags) describe(counts proof.Counts) string {
	line := fmt.Sprintf("%s (%d failed)", text.Count(counts.Fixtures, "fixture"), counts.Failed)
	if f.mutate {
		line += fmt.Sprintf(", %s (%d killed, %d equivalent, %d survived)", text.Count(counts.Mutants, "mutant"), counts.Killed, counts.Equivalent, counts.Survived)
	}
	return line
}

func checkTextOrJSON(format string) error {
	if format != "text" && format != "json" {
		return fmt.Errorf("unknown format %q; use text or json", format)
	}
	return nil
}
