package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/model/config"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

// usualBaseline is the value of --write-baseline when it names no file.
const usualBaseline = "default"

// baselineFlags let an old repo start green.
type baselineFlags struct{ read, write string }

func (f *baselineFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.read, "baseline", "", "hide the findings recorded in `FILE`")
	flags.StringVar(&f.write, "write-baseline", "", "record the present findings in `FILE`; the default is the baseline in use, else ROOT/"+config.BaselineName)
	flags.Lookup("write-baseline").NoOptDefVal = usualBaseline
}

// takeFile removes the FILE of "--write-baseline FILE" from args, where an optional value ends up. ROOT is the one that is a directory.
func (f *baselineFlags) takeFile(args []string) ([]string, error) {
	var roots []string
	for _, arg := range args {
		// A mistyped ROOT has no extension, and must not become a file.
		if info, err := os.Stat(arg); f.write == usualBaseline && (err != nil || !info.IsDir()) && (len(args) > 1 || filepath.Ext(arg) != "") {
			f.write = arg
		} else {
			roots = append(roots, arg)
		}
	}
	if len(roots) > 1 {
		return nil, fmt.Errorf("verify takes one ROOT, and was given %d", len(roots))
	}
	return roots, nil
}

// path is the baseline's place on disk, or empty if the run has none.
func (f *baselineFlags) path(root string, c *config.Config) string {
	switch {
	case f.write != "" && f.write != usualBaseline:
		return f.write
	case f.read != "":
		// As with --entry, a path may start at the root or at the working directory.
		if _, err := os.Stat(f.read); err != nil {
			if _, err := os.Stat(config.Under(root, f.read)); err == nil {
				return config.Under(root, f.read)
			}
		}
		return f.read
	case c.Baseline != "" || f.write != "":
		return config.Under(root, cmp.Or(c.Baseline, config.BaselineName))
	}
	return ""
}

// load returns the run's baseline, or nil. One that is about to be written may be absent or empty.
func (f *baselineFlags) load(root string, c *config.Config) (*config.Baseline, error) {
	path := f.path(root, c)
	if info, err := os.Stat(path); path == "" || f.write != "" && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0) {
		return nil, nil
	}
	return config.ReadBaseline(path, entryPath(root, path))
}

// save records the results' findings if that was asked for, and makes the results use the new baseline.
func (f *baselineFlags) save(log io.Writer, root string, c *config.Config, results *engine.Results) error {
	if f.write == "" {
		return nil
	}
	if _, err := results.Report(); err != nil {
		return err
	}
	path, baseline := f.path(root, c), results.Baseline()
	if err := baseline.Write(path); err != nil {
		return err
	}
	fmt.Fprintf(log, "Recorded %s in %s.", text.Count(len(baseline.Findings), "finding"), report.Printable(path))
	if c.Baseline == "" {
		fmt.Fprintf(log, " Use it with --baseline, or name it under \"baseline\" in %s.", config.FileName)
	}
	if partly := slices.DeleteFunc(results.PartlySeen(), func(name string) bool { return name == "" }); len(partly) > 0 && results.Filter.Baseline != nil {
		fmt.Fprintf(log, " No entry of %s was dropped, since part of it did not build or is not pulled.", report.Printable(strings.Join(partly, ", ")))
	}
	fmt.Fprintln(log)
	var err error
	results.Filter.Baseline, err = f.load(root, c)
	return err
}
