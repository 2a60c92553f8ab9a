package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/commands/status"
)

// statusInterval is below the five seconds at which Flux polls, so a wait adds little to an e2e job.
const statusInterval = 2 * time.Second

type statusCommand struct {
	cluster        *clusterFlags
	format, bundle string
	wait, settle   time.Duration
	skip           []string
}

func newStatusCommand() *cobra.Command {
	s := &statusCommand{}
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Say what is broken in a running cluster, causes first",
		Long: `Say what is broken in a running cluster, causes first. It only reads.

Exits 0 when the cluster is healthy, and 1 when it is not or a part could not be read.`,
		Example: `  fluxgate status
  fluxgate status --wait 20m --bundle diagnosis.tgz`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return s.run(cmd) },
	}
	s.cluster = addClusterFlags(cmd)
	flags := cmd.Flags()
	flags.Lookup("namespace").Usage = "read only this namespace, and what it waits for (default: all)"
	flags.StringVar(&s.format, "format", "text", "`FORMAT` of the report: text or json")
	flags.StringVar(&s.bundle, "bundle", "", "write the redacted evidence to the directory `PATH`, or to an archive if it ends in .tgz")
	flags.DurationVar(&s.wait, "wait", 0, "wait up to `DURATION` for the cluster to be healthy")
	flags.DurationVar(&s.settle, "settle", 5*time.Second, "with --wait, the `DURATION` for which it must stay healthy")
	flags.StringSliceVar(&s.skip, "skip", nil, "do not read `KIND`, given as Kind or Kind.group (repeatable)")
	return cmd
}

func (s *statusCommand) run(cmd *cobra.Command) error {
	ctx := cmd.Context()
	if err := checkTextOrJSON(s.format); err != nil {
		return err
	}
	if s.wait < 0 || s.settle < 0 {
		return errors.New("--wait and --settle cannot be negative")
	}
	client, err := s.cluster.client()
	if err != nil {
		return err
	}
	gates, err := loadGates(s.cluster.gateDir)
	if err != nil {
		return err
	}
	diagnoser, err := status.New(status.Options{Catalogue: gates, Namespace: *s.cluster.Namespace, Skip: s.skip})
	if err != nil {
		return err
	}
	if s.bundle != "" {
		if err := status.PrepareBundle(s.bundle); err != nil {
			return fmt.Errorf("--bundle: %w", err)
		}
	}

	report, reader, err := s.diagnose(cmd, diagnoser, client)
	if err != nil {
		return fmt.Errorf("cannot read the cluster at %s: %w", client.Host(), err)
	}
	var bundleErr error
	if s.bundle != "" {
		report, bundleErr = s.writeBundle(cmd, reader, report)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if s.format == "json" {
		err = report.WriteJSON(cmd.OutOrStdout())
	} else {
		err = report.WriteText(cmd.OutOrStdout(), wantsColour(cmd.OutOrStdout()))
	}
	switch err = errors.Join(err, bundleErr); {
	case err != nil, report.Health == status.Healthy:
		return err
	case report.Health == status.Empty && !report.TimedOut:
		return errors.New("nothing to check; is this the right context and namespace?")
	}
	return errFindings
}

// diagnose also returns the view of the cluster that the report came from.
func (s *statusCommand) diagnose(cmd *cobra.Command, diagnoser *status.Diagnoser, client *live.Client) (*status.Report, live.Reader, error) {
	if s.wait == 0 {
		reader, err := client.Connect(cmd.Context())
		if err != nil {
			return nil, nil, err
		}
		return diagnoser.Diagnose(cmd.Context(), reader), reader, nil
	}
	wait := status.Wait{Timeout: s.wait, Interval: statusInterval, Settle: s.settle, Grace: 2 * client.Timeout()}
	if isTerminal(cmd.ErrOrStderr()) {
		said := ""
		wait.Progress = func(report *status.Report) {
			if headline := report.Headline(); headline != said {
				said = headline
				fmt.Fprintln(cmd.ErrOrStderr(), report.Time.Local().Format(time.TimeOnly), headline)
			}
		}
	}
	report, err := diagnoser.Await(cmd.Context(), client.Connect, wait)
	// The client itself has discovered nothing yet, so no failure of an earlier round sticks to it.
	return report, client, err
}

func (s *statusCommand) writeBundle(cmd *cobra.Command, reader live.Reader, report *status.Report) (*status.Report, error) {
	ctx, cancel := context.WithTimeout(cmd.Context(), status.BundleDeadline)
	defer cancel()
	evidence := status.CollectBundle(ctx, reader, report, *s.cluster.Namespace)
	if err := cmd.Context().Err(); err != nil {
		return report, err
	}
	if err := evidence.Write(s.bundle); err != nil {
		return evidence.Report, fmt.Errorf("--bundle: %w", err)
	}
	evidence.Report.Notes = append(evidence.Report.Notes, "the evidence is in "+s.bundle)
	for _, missing := range evidence.Missing {
		evidence.Report.Notes = append(evidence.Report.Notes, "the bundle lacks "+missing)
	}
	return evidence.Report, nil
}
