package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// maxEvalInput is the largest file that eval reads.
const maxEvalInput = 64 << 20

// evalReport is the JSON output of eval.
type evalReport struct {
	Version int          `json:"version"`
	Results []evalResult `json:"results"`
}

type evalResult struct {
	Object string `json:"object"`
	gate.Result
}

func newEvalCommand() *cobra.Command {
	var gates, format string
	cmd := &cobra.Command{
		Use:   "eval FILE...",
		Short: "Give Flux's verdict on objects, with a gate and without one",
		Long: `Read objects as kubectl prints them, in YAML or JSON, and say for each what Flux would make of it
and which clause decided. A FILE of - is standard input.`,
		Example: `  kubectl get clusters.postgresql.cnpg.io -A -o yaml | fluxgate eval -
  fluxgate eval --gates apps/release.yaml widget.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := checkTextOrJSON(format); err != nil {
				return err
			}
			results, err := evaluate(cmd, files, gates)
			if err != nil {
				return err
			}
			if format == "json" {
				return report.WriteJSON(cmd.OutOrStdout(), evalReport{Version: report.Version, Results: results})
			}
			return printVerdicts(cmd.OutOrStdout(), results)
		},
	}
	cmd.Flags().StringVar(&gates, "gates", "", "use the healthCheckExprs in `FILE` (a HelmRelease, Kustomization, gate.yaml or list), and not the built-in gates")
	cmd.Flags().StringVar(&format, "format", "text", "output format: text or json")
	return cmd
}

func evaluate(cmd *cobra.Command, files []string, gatesFile string) ([]evalResult, error) {
	var objects []*unstructured.Unstructured
	for _, file := range files {
		name, data, err := readInput(cmd, file)
		if err != nil {
			return nil, err
		}
		read, err := yamlfile.ReadObjects(name, data)
		if err != nil {
			return nil, err
		}
		objects = append(objects, read...)
	}
	if len(objects) == 0 {
		return nil, errors.New("the input holds no object")
	}
	checks, err := checksFor(cmd, objects, gatesFile)
	if err != nil {
		return nil, err
	}
	set, err := gate.NewSet(checks)
	if err != nil {
		return nil, err
	}
	masker := redact.NewMasker(nil)
	results := make([]evalResult, len(objects))
	for i, object := range objects {
		results[i] = evalResult{Object: object.GetKind() + "/" + object.GetNamespace() + "/" + object.GetName(), Result: set.Judge(cmd.Context(), object)}
		results[i].Reason = masker.Text(results[i].Reason)
		if err := cmd.Context().Err(); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func checksFor(cmd *cobra.Command, objects []*unstructured.Unstructured, gatesFile string) ([]kustomize.CustomHealthCheck, error) {
	if gatesFile != "" {
		name, data, err := readInput(cmd, gatesFile)
		if err != nil {
			return nil, err
		}
		return usersChecks(name, data)
	}
	// Reading and compiling only the gates that are needed keeps the answer quick.
	present := map[schema.GroupKind]bool{}
	var names []string
	for _, object := range objects {
		if kind := object.GroupVersionKind().GroupKind(); !present[kind] {
			present[kind], names = true, append(names, kind.Kind)
		}
	}
	builtin, err := catalogue.BuiltinFor(names)
	if err != nil {
		return nil, err
	}
	var checks []kustomize.CustomHealthCheck
	for kind := range present {
		if entry := builtin.ForKind(kind); entry != nil && entry.Check != nil {
			checks = append(checks, *entry.Check)
		}
	}
	return checks, nil
}

// usersChecks lets a gate repeat, as it does in the output of a build, where many releases carry it.
func usersChecks(file string, data []byte) (checks []kustomize.CustomHealthCheck, err error) {
	found, err := catalogue.FindChecks(file, data)
	if err != nil {
		return nil, err
	}
	first := map[schema.GroupKind]catalogue.Written{}
	for _, written := range found {
		line := written.Lines[gate.KeyCurrent]
		if earlier, seen := first[fleet.GateKind(written.Check)]; seen && earlier.Check == written.Check {
			continue
		} else if seen {
			return nil, fmt.Errorf("%s:%d: a second gate for %s, which differs from the one at line %d", file, line, gate.Name(written.Check), earlier.Lines[gate.KeyCurrent])
		}
		if _, err := gate.Compile(written.Check); err != nil {
			if invalid, ok := errors.AsType[*gate.InvalidError](err); ok {
				line = cmp.Or(written.Lines[invalid.Key], line)
			}
			return nil, fmt.Errorf("%s:%d: %s", file, line, report.Printable(err.Error()))
		}
		first[fleet.GateKind(written.Check)] = written
		checks = append(checks, written.Check)
	}
	if len(checks) == 0 {
		return nil, fmt.Errorf("%s holds no entry of healthCheckExprs, with apiVersion and current", file)
	}
	return checks, nil
}

func readInput(cmd *cobra.Command, path string) (name string, data []byte, err error) {
	name, stream := "standard input", cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", nil, err
		}
		defer func() { _ = file.Close() }()
		name, stream = path, file
	}
	data, err = yamlfile.ReadAll(name, stream, maxEvalInput)
	return name, data, err
}

func printVerdicts(out io.Writer, results []evalResult) error {
	styles := map[gate.Verdict]report.Style{gate.Current: report.Green, gate.Failed: report.Red}
	printer := report.NewPrinter(report.Options{Colour: wantsColour(out)})
	for _, result := range results {
		aside := "  no gate"
		if result.Gate != "" {
			aside = fmt.Sprintf("  gate %s; without it %s", result.Gate, result.Ungated)
		}
		verdict := cmp.Or(styles[result.Verdict], report.Yellow).Bold().Of(fmt.Sprintf("%-12s", result.Verdict))
		printer.Line(verdict, report.Plain.Of(result.Object), report.Dim.Of(aside))
		printer.Paragraph(report.Plain.Of(fmt.Sprintf("%12s", "")), result.Reason)
	}
	return printer.Flush(out)
}
