package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/fluxgate/fluxgate"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/commands/add"
	"github.com/fluxgate/fluxgate/verify/internal/report"
)

func newAddCommand() *cobra.Command {
	var opts add.Options
	var repo repoFlags
	var list bool
	cmd := &cobra.Command{
		Use:   "add [NAME...]",
		Short: "Copy components, with their fixtures, into your repo",
		Long: `Copy components, with their fixtures, into your repo, and print how to use them.

NAME is a path (gates/cnpg/cluster), the end of one (cnpg/cluster), a label's name
(cnpg-cluster) or a bundle (gates/cnpg). With no NAME, the earlier copies are updated.
A file that you edited is never overwritten without --force.

A family, such as gates/crossplane/managed, gets an entry for each API group that the repo
uses, or for each kind before Flux 2.9.`,
		Example: `  fluxgate add --list
  fluxgate add cnpg-cluster retry-on-failure
  fluxgate add --dir kubernetes/components gates/victoria-metrics
  fluxgate add              # after upgrading fluxgate`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			components, _ := builtinComponents()
			var names []string
			for _, component := range components {
				names = append(names, component.Name)
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, names []string) error {
			components, err := builtinComponents()
			if err != nil {
				return err
			}
			var wanted add.Components
			for _, name := range names {
				component, err := components.Find(name)
				if err != nil {
					return err
				}
				wanted = append(wanted, component)
			}
			p := report.NewPrinter(report.Options{Colour: wantsColour(cmd.OutOrStdout())})
			if list {
				printComponents(p, components, wanted)
				return p.Flush(cmd.OutOrStdout())
			}
			opts.Usage = sync.OnceValues(func() (add.Usage, error) { return usageOf(cmd.Context(), &repo, opts.Root) })
			result, err := components.Add(wanted, opts)
			if err != nil {
				return err
			}
			printCopies(p, result.Copies, opts.DryRun)
			if slices.ContainsFunc(result.Copies, func(c add.Copy) bool { return c.Outcome == add.Conflict }) {
				p.Line()
				p.Line(report.Plain.Of("A copy in conflict was left as it is. Commit it, run again with --force, and take your edits back from the diff."))
				return errors.Join(p.Flush(cmd.OutOrStdout()), errFindings)
			}
			printUse(p, components, wanted.Outermost(), result.Dir)
			return p.Flush(cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Root, "root", ".", "the repo's root `DIR`")
	flags.StringVar(&opts.Dir, "dir", "", "copy into `DIR`, relative to the root (default: beside the earlier copies, else "+add.DefaultDir+")")
	flags.BoolVar(&opts.Force, "force", false, "overwrite files that you edited")
	flags.BoolVar(&opts.DryRun, "dry-run", false, "say what would be copied, and write nothing")
	flags.StringVar(&repo.options.FluxVersion, "flux-version", "", "Flux `VERSION` to write a family's entries for (default: what the repo says, else the newest)")
	flags.BoolVar(&list, "list", false, "list the components and their labels")
	return cmd
}

func builtinComponents() (add.Components, error) {
	tree, err := fs.Sub(fluxgate.Components, "components")
	if err != nil {
		return nil, err
	}
	return add.ReadComponents(tree)
}

func printComponents(p *report.Printer, components, wanted add.Components) {
	if len(wanted) == 0 {
		wanted = components
	}
	for _, outer := range wanted.Outermost() {
		for _, component := range components.Below(outer.Name) {
			use := report.Dim.Of("needs no label")
			if component.Label != "" {
				use = report.Cyan.Of(component.Label)
			} else if members := len(components.Below(component.Name)) - 1; members > 0 {
				use = report.Dim.Of("bundle of the " + text.Count(members, "component") + " below it")
			}
			p.Line(report.Plain.Of(fmt.Sprintf("%-46s ", component.Name)), use)
		}
	}
}

func printCopies(p *report.Printer, made []add.Copy, dryRun bool) {
	styles := map[add.Outcome]report.Style{
		add.Added: report.Green, add.Updated: report.Green, add.Current: report.Dim,
		add.Conflict: report.Red, add.Retired: report.Yellow,
	}
	for _, made := range made {
		p.Line(styles[made.Outcome].Of(fmt.Sprintf("%-9s", made.Outcome)), report.Plain.Of(made.Path))
		if made.Note != "" {
			p.Line(report.Dim.Of("  " + made.Note))
		}
		for _, file := range made.Edited {
			p.Line(report.Yellow.Of("  edited "), report.Plain.Of(file), report.Dim.Of(" (kept; --force overwrites it)"))
		}
	}
	if dryRun {
		p.Line(report.Dim.Of("Nothing was written (--dry-run)."))
	}
}

func printUse(p *report.Printer, components, wanted add.Components, dir string) {
	if len(wanted) == 0 {
		return
	}
	var labels []string
	p.Line()
	p.Line(report.Bold.Of("List in the cluster's kustomization.yaml"), report.Dim.Of(" (the path as seen from a directory such as apps/production):"))
	p.Line(report.Plain.Of("  components:"))
	for _, outer := range wanted {
		p.Line(report.Plain.Of("    - "), report.Cyan.Of(path.Join("../..", dir, outer.Name)))
		for _, component := range components.Below(outer.Name) {
			if component.Label != "" {
				labels = append(labels, component.Label)
			}
		}
	}
	if len(labels) == 0 {
		return
	}
	asker := "HelmRelease"
	if !slices.ContainsFunc(labels, func(label string) bool { return strings.HasPrefix(label, "needs.") }) {
		asker += " or Flux Kustomization"
	}
	p.Line()
	p.Line(report.Bold.Of("Label each "+asker+" with what it needs"), report.Dim.Of(" (in its own file; an overlay's patch comes too late):"))
	p.Line(report.Plain.Of("  metadata:"))
	p.Line(report.Plain.Of("    labels:"))
	for _, label := range labels {
		p.Line(report.Cyan.Of("      " + label + ": enabled"))
	}
}
