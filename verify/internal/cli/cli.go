// Package cli is the command line: a file a command, each a thin layer over the stages.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fluxgate/fluxgate/verify/internal/base/machine"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
)

// The exit codes.
const (
	exitClean       = 0
	exitFindings    = 1
	exitCouldNotRun = machine.ExitCode
	exitInterrupted = 130
	exitBrokenPipe  = 141
)

// errFindings ends a command whose report, already printed, holds something at failing severity.
var errFindings = errors.New("findings at failing severity")

// Main runs the command line and returns the exit code.
func Main() int {
	engine.ServeIfWorker()
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// nohup ignores it, and asking for it would undo that.
	if !signal.Ignored(syscall.SIGHUP) {
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	// A reader that goes away then gives an error, in place of a death that cleans nothing up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	machine.UseScratch()
	defer machine.RemoveScratch()
	root := newRootCommand()
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	case lostReader(err):
		return exitBrokenPipe
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "fluxgate: interrupted")
		return exitInterrupted
	default:
		fmt.Fprintln(os.Stderr, "fluxgate:", err)
		return exitCouldNotRun
	}
}

// lostReader reports whether the output went to a pipe that has been closed, as head does.
func lostReader(err error) bool {
	failed, ok := errors.AsType[*os.PathError](err)
	return ok && failed.Path == os.Stdout.Name() && errors.Is(err, syscall.EPIPE)
}

// The help lists each group in the order of use.
func init() { cobra.EnableCommandSorting = false }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "fluxgate",
		Version:       version,
		Short:         "Prove before merge that a Flux repo applies, and that its Ready is true",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	group := func(id, title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: id, Title: title})
		for _, command := range commands {
			command.GroupID = id
			root.AddCommand(command)
		}
	}
	group("before", "Before the merge:", newVerifyCommand(), newFixCommand(), newExplainCommand(), newDiffCommand(), newRehearseCommand(), newPlanCommand(),
		newPullCommand(), newBuildCommand(), newImagesCommand(), newMergeCommand())
	group("gates", "Writing gates:", newAddCommand(), newNewCommand(), newEvalCommand(), newTestCommand(), newCaptureCommand())
	group("after", "After the merge:", newStatusCommand())
	root.AddCommand(newVersionCommand())
	return root
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// wantsColour follows the NO_COLOR convention.
func wantsColour(stream io.Writer) bool {
	return isTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
