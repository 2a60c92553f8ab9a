package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/stored"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/commands/capture"
	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

type captureCommand struct {
	cluster             *clusterFlags
	output, name, until string
	duration            time.Duration
	once, allFields     bool
	origin              catalogue.Recording
}

func newCaptureCommand() *cobra.Command {
	c := &captureCommand{}
	cmd := &cobra.Command{
		Use:   "capture KIND/NAME",
		Short: "Record a live object's states as a fixture timeline",
		Long: `Record a live object's states as a fixture timeline, without what identifies it. It only reads.

The object need not exist yet. The recording ends at Ctrl-C, when the object is deleted,
or as --for, --until or --once say.`,
		Example: `  fluxgate capture cluster.postgresql.cnpg.io/db -n data --until Current \
    --output components/gates/cnpg/cluster/fixtures.yaml`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) },
	}
	c.cluster = addClusterFlags(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&c.output, "output", "o", "", "add the timeline to the fixtures in `FILE`, or create it (default: standard output)")
	flags.StringVar(&c.name, "name", "captured", "`NAME` of the timeline")
	flags.StringVar(&c.until, "until", "", "stop at the first state with this `VERDICT`, such as Current or Failed")
	flags.DurationVar(&c.duration, "for", 0, "stop after `DURATION`")
	flags.BoolVar(&c.once, "once", false, "record the present state only")
	flags.BoolVar(&c.allFields, "all-fields", false, "keep the status fields that the contract does not mention")
	flags.StringVar(&c.origin.Operator, "operator", "", "record the operator's `NAME_AND_VERSION` in the timeline")
	flags.StringArrayVar(&c.origin.StandIns, "stand-in", nil, "with --operator, record that `PART` was not real, such as the kubelet (repeatable)")
	return cmd
}

func (c *captureCommand) run(cmd *cobra.Command, target string) error {
	kind, name, _ := strings.Cut(target, "/")
	switch {
	case kind == "" || name == "" || strings.Contains(name, "/"):
		return fmt.Errorf("%q is not KIND/NAME; give the namespace with -n", target)
	case c.until != "" && !slices.ContainsFunc(catalogue.Verdicts(), c.endsAt):
		return fmt.Errorf("unknown --until %q; use one of %s", c.until, strings.Join(catalogue.Verdicts(), ", "))
	case c.origin.Operator == "" && len(c.origin.StandIns) > 0:
		return errors.New("--stand-in needs --operator")
	case c.duration < 0:
		return errors.New("--for cannot be negative")
	}
	// A file that cannot take the timeline is refused before the recording, not after it.
	if _, err := c.readOutput(); err != nil {
		return err
	}
	client, err := c.cluster.client()
	if err != nil {
		return err
	}
	key, err := c.find(cmd.Context(), client, kind, name)
	if err != nil {
		return err
	}
	recorder, err := c.recorder(key)
	if err != nil {
		return err
	}
	recorder.Origin = c.origin
	watchErr := c.record(cmd, client, key, recorder)
	if recorder.Steps() == 0 {
		if watchErr == nil {
			watchErr = fmt.Errorf("%s did not appear", key)
		}
		return watchErr
	}
	return errors.Join(c.write(cmd, recorder), watchErr)
}

func (c *captureCommand) endsAt(verdict string) bool { return strings.EqualFold(verdict, c.until) }

// find settles a name that several groups use, such as "cluster", by which of them has the object.
func (c *captureCommand) find(ctx context.Context, client *live.Client, kind, name string) (key fleet.Key, err error) {
	key.Name = name
	if key.Namespace, _, err = c.cluster.ToRawKubeConfigLoader().Namespace(); err != nil {
		return key, err
	}
	kinds, err := client.KindsNamed(ctx, kind)
	if err != nil {
		return key, fmt.Errorf("looking for %s at %s: %w", kind, client.Host(), err)
	}
	var names []string
	var existing []fleet.Key
	for _, key.GroupKind = range kinds {
		names = append(names, key.GroupKind.String())
		if _, err = client.Get(ctx, key); err == nil {
			existing = append(existing, key)
		}
	}
	switch {
	case len(existing) == 1:
		return existing[0], nil
	case len(kinds) > 1:
		return key, fmt.Errorf("%q may mean %s; name one", kind, strings.Join(names, " or "))
	case live.IsAbsent(err) && !c.once:
		return key, nil
	}
	return key, err
}

// recorder prefers the gate beside the output file, since that is the one that fluxgate test will run.
func (c *captureCommand) recorder(key fleet.Key) (*capture.Recorder, error) {
	dir := c.cluster.gateDir
	_, err := os.Stat(filepath.Join(filepath.Dir(c.output), catalogue.ContractFile))
	beside := c.output != "" && err == nil
	if beside {
		dir = filepath.Dir(c.output)
	}
	gates, err := loadGates(dir)
	if err != nil {
		return nil, err
	}
	entry := gates.ForKind(key.GroupKind)
	if beside && (entry == nil || !entry.Local) {
		return nil, fmt.Errorf("the contract beside %s is not about %s", c.output, key.GroupKind)
	}
	return capture.NewRecorder(entry, c.allFields)
}

func (c *captureCommand) record(cmd *cobra.Command, client *live.Client, key fleet.Key, recorder *capture.Recorder) error {
	ctx := cmd.Context()
	if c.duration > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.duration)
		defer cancel()
	}
	progress := func(format string, args ...any) {
		if isTerminal(cmd.ErrOrStderr()) {
			fmt.Fprintf(cmd.ErrOrStderr(), format+"\n", args...)
		}
	}
	progress("Watching %s; Ctrl-C ends the recording.", key)
	err := client.Watch(ctx, key, func(object *unstructured.Unstructured) bool {
		step, added := recorder.Record(ctx, object)
		if added {
			progress("step %d: %s, %s", recorder.Steps(), step.State, step.Verdict)
		}
		return !c.once && recorder.Steps() < capture.MaxSteps && (!added || !c.endsAt(step.Verdict))
	})
	switch {
	case recorder.Steps() == capture.MaxSteps:
		return fmt.Errorf("stopped at the limit of %d steps", capture.MaxSteps)
	case err == nil, ctx.Err() != nil, errors.Is(err, live.ErrDeleted):
		return nil
	}
	return fmt.Errorf("watching %s: %w", key, err)
}

func (c *captureCommand) readOutput() (*capture.File, error) {
	if c.output == "" {
		return capture.NewFile(), nil
	}
	info, err := os.Stat(c.output)
	if errors.Is(err, fs.ErrNotExist) {
		_, err := os.Stat(filepath.Dir(c.output))
		return capture.NewFile(), err
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file; name the %s to add to", c.output, catalogue.FixturesFile)
	}
	stream, err := os.Open(c.output)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }()
	data, err := yamlfile.ReadAll(c.output, stream, catalogue.MaxFileSize)
	if err != nil {
		return nil, err
	}
	return capture.ParseFile(c.output, data)
}

// write falls back on standard output, because a recording cannot be made again.
func (c *captureCommand) write(cmd *cobra.Command, recorder *capture.Recorder) error {
	var failure error
	if c.output != "" {
		if failure = c.addToOutput(cmd, recorder); failure == nil {
			return nil
		}
	}
	data, err := capture.NewFile().With(c.name, recorder)
	if err == nil {
		_, err = cmd.OutOrStdout().Write(data)
	}
	return errors.Join(failure, err)
}

// addToOutput reads the file again, since it may have been edited during the recording.
func (c *captureCommand) addToOutput(cmd *cobra.Command, recorder *capture.Recorder) error {
	file, err := c.readOutput()
	if err != nil {
		return err
	}
	name := file.FreeName(c.name)
	data, err := file.With(name, recorder)
	if err != nil {
		return err
	}
	// The user named the file, so a link is followed.
	target, _ := filepath.EvalSymlinks(c.output)
	if err := stored.WriteFile(cmp.Or(target, c.output), data, 0o644); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Added the timeline %s, of %s, to %s.\nConfirm its states and verdicts, then run: fluxgate test %s\n",
		name, text.Count(recorder.Steps(), "step"), c.output, filepath.Dir(c.output))
	return err
}
