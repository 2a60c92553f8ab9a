package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

func planFormats() []string { return []string{"text", "json", "mermaid", "dot", "html"} }

type planCommand struct {
	repo    repoFlags
	output  reportFlags
	failing string
}

func newPlanCommand() *cobra.Command {
	p := &planCommand{}
	cmd := &cobra.Command{
		Use:   "plan [ROOT] --cluster NAME",
		Short: "Show how a new cluster starts, or what one failure does to it",
		Long: `Show the waves in which a cluster's Kustomizations and releases begin, what each waits for and why,
which Ready signals a gate backs, and the longest chain of timeouts. This is a model of Flux's
controllers: nothing is applied.

Exit 0: the plan was printed. Exit 1: part of the cluster does not build. Exit 2: could not run.`,
		Example: `  fluxgate plan --cluster production
  fluxgate plan --cluster production --fail linstor
  fluxgate plan --cluster e2e --format dot | dot -Tsvg > e2e.svg`,
		Args: cobra.MaximumNArgs(1),
		RunE: p.run,
	}
	p.repo.register(cmd)
	cmd.Flags().StringVar(&p.failing, "fail", "", "show what happens if the Kustomization or release of this `NAME` never turns healthy")
	cmd.Flags().StringVar(&p.output.format, "format", "text", "output `FORMAT`: "+strings.Join(planFormats(), ", "))
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(planFormats(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (p *planCommand) run(cmd *cobra.Command, args []string) error {
	if !slices.Contains(planFormats(), p.output.format) {
		return fmt.Errorf("unknown format %q: use one of %s", p.output.format, strings.Join(planFormats(), ", "))
	}
	e, err := p.repo.open(args)
	if err != nil {
		return err
	}
	defer e.Close()
	cluster, err := resolveOne(cmd.Context(), e)
	if err != nil {
		return err
	}
	// A step that does not build may hide the one that --fail names, so its cause is told first.
	var broken error
	if slices.ContainsFunc(cluster.Appliers, func(applier *fleet.Applier) bool { return applier.State == fleet.Broken }) {
		broken = printGaps(cmd.ErrOrStderr(), rootOf(args), cluster, true, redact.NewMasker(cluster.SecretValues))
	} else if len(cluster.Objects) == 0 {
		return fmt.Errorf("cluster %s has nothing to apply", cluster.Name)
	}
	var planned *plan.Plan
	if !cmd.Flags().Changed("fail") {
		planned = plan.Of(cluster, e.Catalogue())
	} else if planned, err = failingPlan(cmd.Context(), e, cluster, p.failing); err != nil {
		return err
	}
	if err := p.print(cmd.OutOrStdout(), rootOf(args), planned); err != nil {
		return err
	}
	return broken
}

// failingPlan has the retries dry-run first. That starts the API server only if one of them changes an object.
func failingPlan(ctx context.Context, e *engine.Engine, cluster *fleet.Cluster, name string) (*plan.Plan, error) {
	if server := e.DryRun(); server != nil {
		if err := server.CheckRetries(ctx, cluster); err != nil {
			return nil, err
		}
	}
	return plan.Failing(cluster, e.Catalogue(), name)
}

func (p *planCommand) print(out io.Writer, root string, planned *plan.Plan) error {
	switch p.output.format {
	case "json":
		return report.WriteJSON(out, planned)
	case "mermaid":
		return report.PlanMermaid(out, planned)
	case "dot":
		return report.PlanDOT(out, planned)
	case "html":
		return report.WriteHTML(out, report.Page{Command: "plan", Plans: []*plan.Plan{planned}}, p.output.options(out, root))
	default:
		return report.PlanText(out, planned, p.output.options(out, root))
	}
}
