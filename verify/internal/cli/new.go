package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/commands/add"
	"github.com/fluxgate/fluxgate/verify/internal/commands/scaffold"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

func newNewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new",
		Short: "Start a gate of your own",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say what to start: `fluxgate new gate --crd FILE`")
		},
	}
	cmd.AddCommand(newNewGateCommand())
	return cmd
}

func newNewGateCommand() *cobra.Command {
	var opts scaffold.Options
	var format string
	cmd := &cobra.Command{
		Use:   "gate --crd FILE",
		Short: "Write the start of a gate's directory from a CRD",
		Long: `Write DIR/gates/OPERATOR/KIND from a CRD: the wiring, a first expression, the contract and the required states.

A CRD does not say what its operator writes, so each guess is marked ` + catalogue.FillIn + `, and
fluxgate test fails until the marks are gone. A kind without a status gets only a contract.`,
		Example: `  fluxgate new gate --crd widgets.yaml
  fluxgate new gate --crd crds/ --kind Widget --operator acme`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkTextOrJSON(format); err != nil {
				return err
			}
			if opts.CRD == "" {
				return errors.New("give the kind's CRD with --crd FILE; `kubectl get crd NAME -o yaml` prints it")
			}
			known, err := catalogue.Builtin()
			if err != nil {
				return err
			}
			result, err := scaffold.Write(opts, known)
			if err != nil {
				return err
			}
			if format == "json" {
				return report.WriteJSON(cmd.OutOrStdout(), struct {
					Version int `json:"version"`
					*scaffold.Result
				}{report.Version, result})
			}
			return printScaffold(cmd.OutOrStdout(), result, opts.CRD)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.CRD, "crd", "", "read the CRD from `FILE`, or from a directory")
	flags.StringVar(&opts.Kind, "kind", "", "the `KIND`, where there are several CRDs")
	flags.StringVar(&opts.Operator, "operator", "", "`NAME` of the operator in the path and the label (default: from the API group)")
	flags.StringVar(&opts.Dir, "dir", add.DefaultDir, "the `DIR` of your components")
	flags.BoolVar(&opts.NoGate, "no-gate", false, "write only a contract, for a kind with nothing to wait for")
	flags.BoolVar(&opts.Bundle, "bundle", false, "also rewrite the bundles gates/OPERATOR and gates, to list all that is below them")
	flags.StringVar(&format, "format", "text", "output format: text or json")
	return cmd
}

func printScaffold(out io.Writer, result *scaffold.Result, crd string) error {
	p := report.NewPrinter(report.Options{Colour: wantsColour(out)})
	for _, file := range result.Files {
		p.Line(report.Green.Of("wrote  "), report.Plain.Of(file))
	}
	p.Line()
	if result.Label == "" {
		p.Line(report.Plain.Of("This contract says that the kind has nothing to wait for. Replace each " + catalogue.FillIn + " in it."))
		return p.Flush(out)
	}
	p.Line(report.Plain.Of("Replace each " + catalogue.FillIn + " with what the operator really does, then run:"))
	p.Line(report.Cyan.Of(fmt.Sprintf("  fluxgate test %s --mutate --crds %s", result.Dir, crd)))
	p.Line(report.Plain.Of("To use the gate, list its directory under `components:`, and label a HelmRelease or Flux Kustomization:"))
	p.Line(report.Cyan.Of("  " + result.Label + ": " + catalogue.LabelValue))
	return p.Flush(out)
}
