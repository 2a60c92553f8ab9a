package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/report"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

// proseWidth keeps explanations readable on a wide terminal and in a log.
const proseWidth = 100

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [ID | gates/OPERATOR/KIND]",
		Short: "Explain a rule or a reason for unchecked, or print a gate to paste",
		Example: `  fluxgate explain
  fluxgate explain ungated-resource
  fluxgate explain gates/cnpg/cluster`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			var choices []string
			for _, rule := range explainable() {
				if len(args) == 0 {
					choices = append(choices, cobra.CompletionWithDesc(rule.ID, rule.Summary))
				}
			}
			return choices, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			out, all := cmd.OutOrStdout(), explainable()
			options := new(reportFlags).options(out, "")
			options.Width = min(cmp.Or(options.Width, proseWidth), proseWidth)
			printer := report.NewPrinter(options)
			if len(args) == 0 {
				listRules(printer, all)
				return printer.Flush(out)
			}
			i := slices.IndexFunc(all, func(rule rules.Rule) bool { return strings.EqualFold(rule.ID, args[0]) })
			if i < 0 {
				if err := explainGate(out, args[0]); err == nil || strings.Contains(args[0], "/") {
					return err
				}
				return unknownRule(all, args[0])
			}
			printer.Line(report.Bold.Of(all[i].ID), report.Plain.Of(" ("+string(all[i].Severity)+")"))
			printer.Paragraph(report.Plain.Of(""), all[i].Summary+"\n\n"+all[i].Explanation)
			return printer.Flush(out)
		},
	}
}

func listRules(printer *report.Printer, all []rules.Rule) {
	width := 0
	for _, rule := range all {
		width = max(width, len(rule.ID))
	}
	for _, rule := range all {
		printer.Line(report.Bold.Of(fmt.Sprintf("%-*s", width, rule.ID)), report.Dim.Of(fmt.Sprintf("  %-9s  ", rule.Severity)), report.Plain.Of(rule.Summary))
	}
}

func unknownRule(all []rules.Rule, id string) error {
	var ids, containing []string
	for _, rule := range all {
		if ids = append(ids, rule.ID); id != "" && strings.Contains(rule.ID, strings.ToLower(id)) {
			containing = append(containing, rule.ID)
		}
	}
	if suggestion := cmp.Or(strings.Join(containing, ", "), text.Nearest(id, ids)); suggestion != "" {
		return fmt.Errorf("no rule is called %q; did you mean %s?", id, suggestion)
	}
	return fmt.Errorf("no rule is called %q; fluxgate explain lists them", id)
}

// explainable is every rule, and then every reason for an unchecked entry.
func explainable() []rules.Rule {
	all := rules.All()
	for _, reason := range unchecked.All() {
		all = append(all, rules.Rule{ID: string(reason.ID), Severity: "unchecked", Summary: reason.Summary, Explanation: reason.Explanation})
	}
	return all
}
