package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/pull"
)

// pullFlags are shared by pull and verify --pull.
type pullFlags struct {
	enabled, update, operatorCRDs bool
	timeout                       time.Duration
	controllers                   bool
	registry                      string
}

func (f *pullFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.operatorCRDs, "operator-crds", false, "when pulling, take each CRD that no file or chart has from its operator's repository")
	cmd.Flags().DurationVar(&f.timeout, "pull-timeout", pull.DefaultTimeout, "time that one chart or source may take to pull")
}

// registerOptional is for a command that pulls only when asked.
func (f *pullFlags) registerOptional(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.enabled, "pull", false, "run fluxgate pull first, which uses the network and writes "+lock.FileName)
	f.register(cmd)
}

func newPullCommand() *cobra.Command {
	var repo repoFlags
	var flags pullFlags
	cmd := &cobra.Command{
		Use:   "pull [ROOT]",
		Short: "Bring remote charts and sources into the cache, and pin them in " + lock.FileName,
		Long: `Fetch every remote chart, Git repository, OCI artifact and kustomize base that the clusters use,
and whatever those bring in turn. Other commands then read them from the cache, offline.

Versions are pinned in ` + lock.FileName + `: commit it. A later pull fetches exactly what it pins.
Credentials are those of your helm, docker and git.

Exit 0: everything is at hand. Exit 2: something could not be pulled; the rest is kept.`,
		Example: `  fluxgate pull
  fluxgate pull --update
  fluxgate pull --operator-crds
  fluxgate pull --controllers
  fluxgate pull --cluster staging --pull-timeout 10m`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := repo.open(args)
			if err != nil {
				return err
			}
			defer e.Close()
			summary, err := flags.run(cmd, e)
			if err != nil {
				return err
			}
			printPulled(cmd.OutOrStdout(), summary)
			return pullFailure(summary)
		},
	}
	repo.register(cmd)
	flags.register(cmd)
	cmd.Flags().BoolVar(&flags.update, "update", false, "resolve ranges, tags and branches again instead of keeping what is locked")
	cmd.Flags().BoolVar(&flags.controllers, "controllers", false, "also take the clusters' controllers out of Flux's images, for rehearse (Linux only)")
	cmd.Flags().StringVar(&flags.registry, "registry", lock.FluxRegistry, "with --controllers, the `HOST/PATH` of a mirror of Flux's images")
	return cmd
}

func (f *pullFlags) run(cmd *cobra.Command, e *engine.Engine) (pull.Summary, error) {
	options := pull.Options{Update: f.update, OperatorCRDs: f.operatorCRDs, Timeout: f.timeout}
	switch {
	case f.controllers && runtime.GOOS != "linux":
		return pull.Summary{}, errors.New("--controllers: Flux's images hold programs for Linux only; build the controllers from source, and give rehearse --controllers DIR")
	case f.controllers:
		options.Registry = cmp.Or(f.registry, lock.FluxRegistry)
	case cmd.Flags().Changed("registry"):
		return pull.Summary{}, errors.New("--registry has no effect without --controllers")
	}
	if terminal, ok := cmd.ErrOrStderr().(*os.File); ok && isTerminal(terminal) {
		options.Progress = func(done, total int, current string) {
			width, _, _ := term.GetSize(int(terminal.Fd()))
			fmt.Fprint(terminal, "\r\x1b[K", progressBar(done, total, current, cmp.Or(width, 80)))
		}
		defer fmt.Fprint(terminal, "\r\x1b[K")
	}
	// These flags hide addresses that another run needs.
	narrowed := false
	for _, name := range []string{"entry", "chart", "source", "var"} {
		narrowed = narrowed || cmd.Flags().Changed(name)
	}
	return e.Pull(cmd.Context(), options, !narrowed)
}

// before pulls if --pull was given. What could not be pulled is returned apart, so that the command can still do its work.
func (f *pullFlags) before(cmd *cobra.Command, e *engine.Engine) (incomplete, err error) {
	if !f.enabled {
		return nil, nil
	}
	summary, err := f.run(cmd, e)
	return pullFailure(summary), err
}

func progressBar(done, total int, current string, width int) string {
	const cells = 20
	filled := cells * done / max(total, 1)
	line := []rune(fmt.Sprintf("[%s%s] %d/%d %s", strings.Repeat("#", filled), strings.Repeat("-", cells-filled), done, total, plainLine(current)))
	return string(line[:min(len(line), max(width-1, 0))])
}

func printPulled(out io.Writer, summary pull.Summary) {
	var fetched, cached int
	for _, outcome := range summary.Outcomes {
		switch {
		case outcome.Fetched:
			fetched++
			fmt.Fprintln(out, "pulled ", describeEntry(outcome.Entry))
		case outcome.Err == nil:
			cached++
		}
	}
	for _, entry := range summary.Dropped {
		fmt.Fprintln(out, "dropped", describeEntry(entry))
	}
	switch {
	case summary.LockChanged:
		fmt.Fprintf(out, "%d pulled, %d already in the cache; wrote %s\n", fetched, cached, lock.FileName)
	case len(summary.Outcomes) > 0:
		fmt.Fprintf(out, "%d pulled, %d already in the cache\n", fetched, cached)
	default:
		fmt.Fprintln(out, "nothing to pull")
	}
}

func describeEntry(entry lock.Entry) string {
	text := entry.String()
	if chosen := cmp.Or(entry.Version, entry.Revision); chosen != entry.Selector() && chosen != "" {
		text += " (" + chosen + ")"
	}
	return plainLine(text)
}

func pullFailure(summary pull.Summary) error {
	failures := summary.Failures()
	if len(failures) == 0 {
		return nil
	}
	var text strings.Builder
	for _, failure := range failures {
		fmt.Fprintf(&text, "\n  %s: %s", plainLine(failure.String()), plainLine(failure.Err.Error()))
	}
	return fmt.Errorf("could not pull %d of %d:%s", len(failures), len(summary.Outcomes), text.String())
}

// plainLine makes a repo's or a server's text safe for a terminal.
func plainLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, redact.NewMasker(nil).Text(text))
}
