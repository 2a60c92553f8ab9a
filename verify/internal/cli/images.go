package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/commands/images"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

type imagesFlags struct {
	repo                repoFlags
	releases            []string
	format              string
	complete, daemonSet bool
	prePull             images.PrePull
}

func newImagesCommand() *cobra.Command {
	var f imagesFlags
	cmd := &cobra.Command{
		Use:   "images [ROOT]",
		Short: "List the images that the clusters run, or pull them ahead of time",
		Long: `List the images in every pod spec of the built and rendered objects, one a line.
Charts and sources that could not be seen are named on standard error.`,
		Example: `  fluxgate images --cluster production
  fluxgate images --release harbor --format json
  fluxgate images --release seaweedfs --daemonset | kubectl apply --server-side -f -`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	f.repo.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.releases, "release", nil, "only the release or Kustomization of this `NAME` or NAMESPACE/NAME, with all that it applies (repeatable)")
	flags.StringVar(&f.format, "format", "text", "output `FORMAT`: text, json")
	flags.BoolVar(&f.complete, "complete", false, "fail if anything could not be seen")
	flags.BoolVar(&f.daemonSet, "daemonset", false, "print a DaemonSet that pulls the images on every node")
	flags.StringVar(&f.prePull.Name, "name", "fluxgate-prepull", "the DaemonSet's `NAME`")
	flags.StringVar(&f.prePull.Namespace, "namespace", "kube-system", "the DaemonSet's `NAMESPACE`")
	flags.StringVar(&f.prePull.HelperImage, "helper-image", images.DefaultHelperImage, "`IMAGE` from which the DaemonSet takes a static /bin/busybox")
	flags.StringArrayVar(&f.prePull.PullSecrets, "pull-secret", nil, "`NAME` of a pull Secret in the DaemonSet's namespace (repeatable)")
	flags.BoolVar(&f.prePull.HostNetwork, "host-network", false, "let the DaemonSet start on nodes that have no pod network yet")
	flags.BoolVar(&f.prePull.PerImage, "per-image", false, "print one DaemonSet for each image")
	cmd.MarkFlagsMutuallyExclusive("format", "daemonset")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"text", "json"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *imagesFlags) validate(cmd *cobra.Command) error {
	if f.format != "text" && f.format != "json" {
		return fmt.Errorf("--format %q: use text or json", f.format)
	}
	for _, name := range []string{"name", "namespace", "helper-image", "pull-secret", "host-network", "per-image"} {
		if !f.daemonSet && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s needs --daemonset", name)
		}
	}
	return f.prePull.Validate()
}

func (f *imagesFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.validate(cmd); err != nil {
		return err
	}
	e, err := f.repo.open(args)
	if err != nil {
		return err
	}
	defer e.Close()
	list, clusters, err := collectImages(cmd.Context(), e, f.releases)
	if err != nil {
		return err
	}
	printErr := f.print(cmd.OutOrStdout(), list)
	if f.format != "json" {
		printer := report.NewPrinter(report.Options{Colour: wantsColour(cmd.ErrOrStderr()), Verbose: true})
		printer.Unchecked(list.Unchecked, clusters)
		printErr = errors.Join(printErr, printer.Flush(cmd.ErrOrStderr()))
	}
	if printErr == nil && (list.Broken || f.complete && len(list.Unchecked) > 0) {
		return errFindings
	}
	return printErr
}

func collectImages(ctx context.Context, e *engine.Engine, releases []string) (list images.List, clusters int, err error) {
	entries, err := e.Entries()
	if err != nil {
		return list, 0, err
	}
	collector := images.NewCollector(releases)
	var collecting sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, entry := range entries {
		group.Go(func() error {
			cluster, err := e.Resolve(ctx, entry)
			if err == nil {
				collecting.Lock()
				defer collecting.Unlock()
				collector.Add(cluster)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return list, 0, err
	}
	list, err = collector.List()
	return list, len(entries), err
}

func (f *imagesFlags) print(out io.Writer, list images.List) error {
	var text bytes.Buffer
	switch {
	case f.format == "json":
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(list)
	case f.daemonSet:
		sets, err := f.prePull.DaemonSets(list.Images)
		if err != nil {
			return err
		}
		for _, set := range sets {
			encoded, err := yaml.Marshal(set)
			if err != nil {
				return err
			}
			fmt.Fprintf(&text, "---\n%s", encoded)
		}
	default:
		for _, image := range list.Images {
			fmt.Fprintln(&text, image.Reference)
		}
	}
	_, err := text.WriteTo(out)
	return err
}
