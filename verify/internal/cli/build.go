package cli

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/report"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

func newBuildCommand() *cobra.Command {
	var repo repoFlags
	var charts bool
	var format string
	cmd := &cobra.Command{
		Use:   "build [ROOT] --cluster NAME",
		Short: "Print what Flux would apply to a cluster",
		Long: `Print the objects of every Kustomization of one cluster, as YAML, after patches and substitution.
Secret values are masked. What could not be built is named on standard error.`,
		Example: `  fluxgate build --cluster production
  fluxgate build --cluster e2e --charts`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			write, known := map[string]func(io.Writer, []*fleet.Object, *redact.Masker) error{"yaml": printYAML, "text": printYAML, "json": printList}[format]
			if !known {
				return fmt.Errorf("unknown format %q: use yaml or json", format)
			}
			e, err := repo.open(args)
			if err != nil {
				return err
			}
			defer e.Close()
			cluster, err := resolveOne(cmd.Context(), e)
			if err != nil {
				return err
			}
			masker := redact.NewMasker(cluster.SecretValues)
			objects := slices.DeleteFunc(slices.Clone(cluster.Objects), func(object *fleet.Object) bool { return underRelease(object.Applier) && !charts })
			if err := write(cmd.OutOrStdout(), objects, masker); err != nil {
				return err
			}
			return printGaps(cmd.ErrOrStderr(), rootOf(args), cluster, charts, masker)
		},
	}
	repo.register(cmd)
	cmd.Flags().BoolVar(&charts, "charts", false, "add what the releases render")
	cmd.Flags().StringVar(&format, "format", "yaml", "output format: yaml, or json for one Kubernetes List")
	return cmd
}

func underRelease(applier *fleet.Applier) bool {
	return applier != nil && (applier.Release != nil || underRelease(applier.Parent))
}

func printYAML(out io.Writer, objects []*fleet.Object, masker *redact.Masker) error {
	buffered := bufio.NewWriter(out)
	for _, object := range objects {
		encoded, err := yaml.Marshal(object.Masked(masker).Object)
		if err != nil {
			return err
		}
		fmt.Fprintf(buffered, "---\n# Applied by %s\n%s", report.Printable(masker.Text(object.Applier.ID())), encoded)
	}
	return buffered.Flush()
}

func printList(out io.Writer, objects []*fleet.Object, masker *redact.Masker) error {
	list := &unstructured.UnstructuredList{}
	list.SetAPIVersion("v1")
	list.SetKind("List")
	for _, object := range objects {
		list.Items = append(list.Items, *object.Masked(masker))
	}
	return report.WriteJSON(out, list)
}

// printGaps says what the output lacks, and fails if the repo is to blame.
func printGaps(out io.Writer, root string, cluster *fleet.Cluster, charts bool, masker *redact.Masker) error {
	omitted := map[string]bool{}
	for _, applier := range cluster.Appliers {
		omitted[applier.ID()] = underRelease(applier) && !charts
	}
	errors := slices.DeleteFunc(rules.WithSeverities(cluster.Problems), func(found finding.Finding) bool {
		return found.Severity != finding.Error || omitted[found.Object] && !rules.IsAboutBuilding(found.Rule)
	})
	maskAbout := cluster.TextMasker(masker)
	for i := range errors {
		maskAbout(errors[i].Object, &errors[i].Message, &errors[i].Fix, &errors[i].Detail)
		errors[i].Object = masker.Text(errors[i].Object)
	}
	for i := range cluster.Unchecked {
		maskAbout(cluster.Unchecked[i].Object, &cluster.Unchecked[i].Reason, &cluster.Unchecked[i].Fix)
		cluster.Unchecked[i].Object = masker.Text(cluster.Unchecked[i].Object)
	}
	printer := report.NewPrinter(report.Options{Root: root, Colour: wantsColour(out)})
	printer.Findings(finding.Fold(finding.Merge(errors)), 1)
	printer.Unchecked(finding.MergeUnchecked(slices.DeleteFunc(cluster.Unchecked, func(skipped finding.Unchecked) bool { return omitted[skipped.Object] })), 1)
	if err := printer.Flush(out); err != nil || len(errors) == 0 {
		return err
	}
	return errFindings
}
