package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/report"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

// reportFlags are the flags of the commands that print findings.
type reportFlags struct {
	format                    string
	strict, complete, verbose bool
	required                  uncheckedIDs
}

// uncheckedIDs refuses an unknown id, which would never fail a run.
type uncheckedIDs []string

func (u *uncheckedIDs) String() string { return strings.Join(*u, ",") }
func (u *uncheckedIDs) Type() string   { return "stringArray" }

func (u *uncheckedIDs) Set(value string) error {
	for id := range strings.SplitSeq(value, ",") {
		if !unchecked.Known(id) {
			return fmt.Errorf("nothing is unchecked under that id; the ids are %s", strings.Join(unchecked.IDs(), ", "))
		}
		*u = append(*u, id)
	}
	return nil
}

func (f *reportFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "text", "output `FORMAT`: "+strings.Join(report.Formats, ", "))
	flags.BoolVar(&f.strict, "strict", false, "fail on warnings too")
	flags.BoolVar(&f.complete, "complete", false, "fail if anything is unchecked")
	flags.Var(&f.required, "require", "fail if anything is unchecked for the reason `ID`, such as chart-not-pulled (repeatable)")
	_ = cmd.RegisterFlagCompletionFunc("require", cobra.FixedCompletions(unchecked.IDs(), cobra.ShellCompDirectiveNoFileComp))
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "list every warning, note and unchecked object in full")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(report.Formats, cobra.ShellCompDirectiveNoFileComp))
}

func (f *reportFlags) options(out io.Writer, root string) report.Options {
	options := report.Options{
		Root: root, Colour: wantsColour(out), Strict: f.strict, Complete: f.complete, Required: f.required, Verbose: f.verbose,
		Rules: map[string]report.Rule{}, ToolVersion: version,
	}
	if file, ok := out.(*os.File); ok && isTerminal(out) {
		options.Width, _, _ = term.GetSize(int(file.Fd()))
	}
	for _, rule := range rules.All() {
		options.Rules[rule.ID] = report.Rule{Summary: rule.Summary, Explanation: rule.Explanation}
	}
	return options
}

// print writes the report, and returns errFindings if it fails.
func (f *reportFlags) print(out io.Writer, root string, r *report.Report) error {
	if err := report.Write(out, f.format, r, f.options(out, root)); err != nil {
		return err
	}
	return f.verdict(r)
}

func (f *reportFlags) verdict(r *report.Report) error {
	if r.Fails(f.strict, f.complete, f.required...) {
		return errFindings
	}
	return nil
}
