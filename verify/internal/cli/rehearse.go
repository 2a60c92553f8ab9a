package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/base/revision"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/commands/diff"
	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse"
	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse/standin"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

type rehearseCommand struct {
	repo                            repoFlags
	output                          reportFlags
	controllers, fail, base, format string
	existing                        []string
	timeout                         time.Duration
}

func newRehearseCommand() *cobra.Command {
	r := &rehearseCommand{}
	cmd := &cobra.Command{
		Use:   "rehearse [ROOT] --cluster NAME",
		Short: "Let Flux's real controllers bring a cluster up, with no cluster and no Docker",
		Long: `Start an API server and Flux's own kustomize-controller and helm-controller on loopback, and let them
bring the cluster up from nothing. Stand-ins play sources, workloads and operators; no pod runs.

The controllers come from --controllers, else from fluxgate pull --controllers, else from PATH.

Exit 0: everything ends Ready and no data is lost. Exit 1: it does not. Exit 2: could not run.`,
		Example: `  fluxgate rehearse --cluster staging
  fluxgate rehearse --cluster staging --fail postgres
  fluxgate rehearse --cluster production --base origin/main`,
		Args: cobra.MaximumNArgs(1),
		RunE: r.run,
	}
	r.repo.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&r.controllers, "controllers", "", "`DIR` that holds kustomize-controller and helm-controller")
	flags.StringVar(&r.fail, "fail", "", "keep the release or Kustomization `NAME` unhealthy until Flux has seen it fail, then heal it")
	flags.StringVar(&r.base, "base", "", "bring the Git revision `REF` up first, then merge the working tree")
	flags.StringArrayVar(&r.existing, "existing", nil, "`FILE` of objects that are made outside Git, such as Secrets (repeatable)")
	flags.StringVar(&r.format, "format", "text", "`FORMAT` of the report: text or json")
	flags.BoolVarP(&r.output.verbose, "verbose", "v", false, "give the message of each failure, and list every deleted hook and every object that a stand-in decided on")
	flags.DurationVar(&r.timeout, "timeout", 30*time.Minute, "give up after this `DURATION`")
	_ = cmd.MarkFlagDirname("controllers")
	return cmd
}

func (r *rehearseCommand) run(cmd *cobra.Command, args []string) error {
	if err := checkTextOrJSON(r.format); err != nil {
		return err
	}
	if r.timeout <= 0 {
		return errors.New("--timeout must be positive")
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), r.timeout)
	defer cancel()
	settings, err := r.repo.engineOptions(args)
	if err != nil {
		return err
	}
	head, err := engine.New(settings)
	if err != nil {
		return err
	}
	defer head.Close()
	scratch, err := os.MkdirTemp("", "fluxgate-base-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	options, err := r.options(ctx, head, scratch)
	if err != nil {
		return err
	}
	options.KubeVersion = settings.KubeVersion
	masker := rehearse.Masker(options.Commits)
	showProgress(&options, cmd.ErrOrStderr(), r.format == "text", r.output.verbose, masker)

	result, err := rehearse.Run(ctx, options)
	switch out := cmd.OutOrStdout(); {
	case errors.Is(ctx.Err(), context.DeadlineExceeded) && err != nil:
		return fmt.Errorf("the cluster had not come to rest after %s; raise --timeout", r.timeout)
	case err != nil:
		return errors.New(report.Printable(masker.Text(err.Error())))
	case r.format == "json":
		err = result.WriteJSON(out)
	default:
		err = result.WriteText(out, r.output.options(out, ""))
	}
	if err == nil && !result.Passed() {
		return errFindings
	}
	return err
}

func (r *rehearseCommand) options(ctx context.Context, head *engine.Engine, scratch string) (options rehearse.Options, err error) {
	var base *engine.Engine
	if r.base != "" {
		commit, err := revision.Find(ctx, head.Root(), r.base, false)
		if err != nil {
			return options, err
		}
		// Its files lie in the head's scratch, and go with that.
		if base, err = diff.OpenBase(ctx, head, commit, scratch); err != nil {
			return options, err
		}
	}
	if options.Commits, err = rehearse.Commits(ctx, base, head); err != nil {
		return options, err
	}
	last := options.Commits[len(options.Commits)-1]
	options.Catalogue, options.CRDs, options.Search = head.Catalogue(), head.CRDs(), rehearse.Search{Dir: r.controllers}
	if r.controllers == "" {
		options.Search.Pulled = head.PulledControllers(last.Cluster)
	}
	if options.Existing, err = readExisting(r.existing); err != nil {
		return options, err
	}
	for _, object := range options.Existing {
		last.SecretValues = append(last.SecretValues, redact.SecretValues(object)...)
	}
	if r.fail != "" {
		options.Fail, err = plan.Named(last.Cluster, head.Catalogue(), r.fail)
	}
	return options, err
}

func readExisting(files []string) (objects []*unstructured.Unstructured, err error) {
	for _, file := range files {
		data, err := yamlfile.Read(file)
		if err != nil {
			return nil, fmt.Errorf("--existing %s: %w", file, err)
		}
		read, err := yamlfile.ReadObjects(file, data)
		if err != nil {
			return nil, err
		}
		objects = append(objects, read...)
	}
	return objects, nil
}

// showProgress stays quiet for a program that reads the report, unless a person watches too.
func showProgress(options *rehearse.Options, out io.Writer, forPeople, verbose bool, masker *redact.Masker) {
	options.Progress = func(line string) {
		if forPeople || isTerminal(out) {
			p := report.NewPrinter(report.Options{Colour: wantsColour(out)})
			p.Line(report.Dim.Of(masker.Text(line)))
			_ = p.Flush(out) // Progress is not worth failing for.
		}
	}
	options.Turned = func(a standin.Applier) {
		state := "failed: " + a.Reason
		if a.Ready {
			state = "is Ready"
		} else if verbose {
			state += ": " + strings.Join(strings.Fields(masker.Text(a.Message)), " ")
		}
		options.Progress(fmt.Sprintf("%5.1f s  %s %s", a.After.Seconds(), a.Key, state))
	}
}
