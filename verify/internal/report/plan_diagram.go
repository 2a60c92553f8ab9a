package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
)

// diagram is what Mermaid and DOT both draw. Nodes have made-up ids, so that users' text appears only in labels.
type diagram struct {
	waves [][]node
	edges []edge
}

type node struct {
	id, class string
	wave      int
	lines     []string
}

type edge struct {
	from, to string
	// label is empty for dependsOn, which is the solid arrow.
	label string
}

const racesLabel = "races"

// fills are the colours of the classes of node.
func fills() map[string]string {
	return map[string]string{
		"gated": "#d3f2dc", "ungated": "#ffeeb8", "plain": "#f3f4f6", "failing": "#ff9d97", "blocked": "#ffdcd9",
	}
}

func newDiagram(p *plan.Plan) diagram {
	ids, causes := map[string]string{}, map[string]string{}
	parents := map[string]string{}
	for i, step := range p.Steps {
		ids[step.ID] = fmt.Sprint("n", i)
		for _, wait := range step.StartsAfter {
			if wait.Via == plan.ViaParent {
				parents[step.ID] = wait.ID
			}
		}
	}
	if failure := p.Failure; failure != nil {
		causes[failure.ID] = "never healthy: " + string(failure.End)
		for _, blocked := range failure.Blocked {
			causes[blocked.ID] = "blocked"
		}
		for _, outcome := range failure.TimedOut {
			causes[outcome.ID] = "times out: " + string(outcome.End)
		}
	}
	var d diagram
	for i, step := range p.Steps {
		_, signal := describeSignal(step)
		drawn := node{ids[step.ID], "plain", step.Wave, []string{step.Namespace + "/" + step.Name, step.Kind, signal}}
		switch deletion := causes[step.ID]; {
		case p.Failure != nil && step.ID == p.Failure.ID:
			drawn.class, drawn.lines[2] = "failing", deletion
		case deletion != "":
			drawn.class, drawn.lines[2] = "blocked", deletion
		case step.Stuck != "":
			drawn.class, drawn.lines[2] = "blocked", "stuck"
		case step.Signal == plan.SignalGated || step.Signal == plan.SignalUngated:
			drawn.class = string(step.Signal)
		}
		if i == 0 || p.Steps[i-1].Wave != step.Wave {
			d.waves = append(d.waves, nil)
		}
		d.waves[len(d.waves)-1] = append(d.waves[len(d.waves)-1], drawn)
		d.addEdges(step, ids, parents)
	}
	return d
}

func (d *diagram) addEdges(step plan.Step, ids, parents map[string]string) {
	// The way from the parent then leads through that sibling, and a second arrow would only cross the picture.
	followsSibling := step.Wave > 0 && slices.ContainsFunc(step.StartsAfter, func(wait plan.Wait) bool { return parents[wait.ID] == parents[step.ID] })
	for _, wait := range step.StartsAfter {
		label := ""
		if wait.Via == plan.ViaParent {
			if followsSibling {
				continue
			}
			label = "applies"
		}
		d.edges = append(d.edges, edge{ids[wait.ID], ids[step.ID], label})
	}
	for _, wait := range step.ReadyAfter {
		// A parent's wait would only double the arrow to its child.
		if wait.Via == plan.ViaHealthChecks {
			d.edges = append(d.edges, edge{ids[wait.ID], ids[step.ID], "checked by"})
		}
	}
	for _, race := range step.Races {
		d.edges = append(d.edges, edge{ids[race.ID], ids[step.ID], racesLabel})
	}
}

// Mermaid prints the plan as a flowchart.
func PlanMermaid(w io.Writer, p *plan.Plan) error {
	d := newDiagram(p)
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	for _, wave := range d.waves {
		fmt.Fprintf(&out, "  subgraph wave%d[\"%s\"]\n", wave[0].wave, waveTitle(wave[0].wave))
		for _, drawn := range wave {
			fmt.Fprintf(&out, "    %s[\"%s\"]:::%s\n", drawn.id, joinEscaped(drawn.lines, mermaidText, "<br>"), drawn.class)
		}
		out.WriteString("  end\n")
	}
	for _, arrow := range d.edges {
		if arrow.label == "" {
			fmt.Fprintf(&out, "  %s --> %s\n", arrow.from, arrow.to)
		} else {
			fmt.Fprintf(&out, "  %s -.->|%s| %s\n", arrow.from, arrow.label, arrow.to)
		}
	}
	colours := fills()
	for _, class := range slices.Sorted(maps.Keys(colours)) {
		fmt.Fprintf(&out, "  classDef %s fill:%s,color:#111\n", class, colours[class])
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// mermaidText writes all but a few harmless characters as entity codes.
func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -./,", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}

// DOT prints the plan for Graphviz.
func PlanDOT(w io.Writer, p *plan.Plan) error {
	d, colours := newDiagram(p), fills()
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace
	var out strings.Builder
	fmt.Fprintf(&out, "digraph plan {\n  label=\"Cold start of %s\"\n  rankdir=LR\n  node [shape=box, style=\"filled,rounded\"]\n", escape(Printable(p.Cluster)))
	for _, wave := range d.waves {
		fmt.Fprintf(&out, "  subgraph cluster_wave%d {\n    label=\"%s\"\n", wave[0].wave, waveTitle(wave[0].wave))
		for _, drawn := range wave {
			fmt.Fprintf(&out, "    %s [label=\"%s\", fillcolor=\"%s\"]\n", drawn.id, joinEscaped(drawn.lines, escape, `\n`), colours[drawn.class])
		}
		out.WriteString("  }\n")
	}
	for _, arrow := range d.edges {
		switch arrow.label {
		case "":
			fmt.Fprintf(&out, "  %s -> %s\n", arrow.from, arrow.to)
		case racesLabel:
			fmt.Fprintf(&out, "  %s -> %s [label=\"%s\", style=dashed, color=red]\n", arrow.from, arrow.to, arrow.label)
		default:
			fmt.Fprintf(&out, "  %s -> %s [label=\"%s\", style=dotted]\n", arrow.from, arrow.to, arrow.label)
		}
	}
	out.WriteString("}\n")
	_, err := io.WriteString(w, out.String())
	return err
}

func joinEscaped(lines []string, escape func(string) string, separator string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = escape(Printable(line))
	}
	return strings.Join(escaped, separator)
}
