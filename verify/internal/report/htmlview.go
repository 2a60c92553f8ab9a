package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// view is a Page as the template wants it.
type view struct {
	Page
	Style               template.CSS
	Script              template.JS
	Policy, ToolVersion string

	// Tone is failed, open or passed, and empty for a plan.
	Tone, Headline, Scope string
	Clusters              []string
	Rules                 []ruleView
	RuleIDs               []string
	Reasons               []reasonView
	ChangeViews           []changeView
	// Graphs is a graphData.
	Graphs json.RawMessage
}

type ruleView struct {
	Rule
	ID       string
	Severity finding.Severity
	Open     bool
	Findings []findingView
}

// clusterView is a list of clusters: in short, in full, and as indexes for the filter.
type clusterView struct{ Short, Full, Indexes string }

type findingView struct {
	finding.Finding
	Place  string
	In     clusterView
	Source []sourceLine
}

// reasonView has a Fix when all its entries share one.
type reasonView struct {
	Reason, Fix string
	Entries     []uncheckedView
}

type uncheckedView struct {
	finding.Unchecked
	In clusterView
}

type changeView struct {
	Change
	In   clusterView
	Open bool
}

// graphData is read by the page's script. Clusters mostly share their steps, so each distinct one is held once.
type graphData struct {
	Steps  []json.RawMessage `json:"steps"`
	Graphs []graphView       `json:"graphs"`
}

type graphView struct {
	Cluster      string        `json:"cluster"`
	Steps        []int         `json:"steps"`
	LongestChain plan.Chain    `json:"longestChain"`
	Failure      *plan.Failure `json:"failure"`
}

type stepView struct {
	plan.Step
	Source []sourceLine `json:"source,omitempty"`
}

const sourceNeighbours = 3

func newView(page Page, opts Options) *view {
	v := &view{Page: page, ToolVersion: opts.ToolVersion}
	files := newSources(opts.Root)
	if page.Report != nil {
		v.Report = page.Report.normalised()
	}
	v.listClusters()
	if v.Report != nil {
		v.addReport(files, opts)
	} else if len(page.Plans) > 0 {
		v.describePlan(page.Plans[0])
	}
	const openChanges = 30
	for _, change := range page.Changes {
		open := len(page.Changes) <= openChanges && len(change.Lines) <= openChanges
		v.ChangeViews = append(v.ChangeViews, changeView{Change: change, In: v.in(change.Clusters), Open: open})
	}
	v.addGraphs(files)
	return v
}

func (v *view) listClusters() {
	for _, graph := range v.Plans {
		v.Clusters = append(v.Clusters, graph.Cluster)
	}
	for _, change := range v.Changes {
		v.Clusters = append(v.Clusters, change.Clusters...)
	}
	if v.Report != nil {
		for _, entry := range v.Report.Entries {
			v.Clusters = append(v.Clusters, entry.Cluster)
		}
		for _, found := range v.Report.Findings {
			v.Clusters = append(v.Clusters, found.Clusters...)
		}
		for _, entry := range v.Report.Unchecked {
			v.Clusters = append(v.Clusters, entry.Clusters...)
		}
	}
	slices.Sort(v.Clusters)
	v.Clusters = slices.Compact(v.Clusters)
}

func (v *view) in(clusters []string) clusterView {
	var indexes []string
	for _, cluster := range clusters {
		index, _ := slices.BinarySearch(v.Clusters, cluster)
		indexes = append(indexes, strconv.Itoa(index))
	}
	return clusterView{Short: Clusters(clusters, len(v.Clusters)), Full: strings.Join(clusters, ", "), Indexes: strings.Join(indexes, " ")}
}

func (v *view) addReport(files *sources, opts Options) {
	r := v.Report
	v.Headline, _, _ = strings.Cut(verdict(r, opts), ":")
	v.Scope = scope(r.Summary)
	switch {
	case r.Fails(opts.Strict, opts.Complete, opts.Required...):
		v.Tone = "failed"
	case r.Summary.Unchecked > 0:
		v.Tone = "open"
	default:
		v.Tone = "passed"
	}
	for _, group := range byRule(r.Findings) {
		first := group[0]
		rule := ruleView{
			Rule: opts.Rules[first.Rule], ID: first.Rule, Severity: first.Severity,
			Open: opts.Verbose || fails(first.Severity, opts.Strict) || len(r.Findings) <= fewFindings || len(v.Rules) == 0 && len(group) <= fewFindings,
		}
		for _, found := range group {
			rule.Findings = append(rule.Findings, findingView{
				Finding: found, Place: pathPrefix("").place(found.Position), In: v.in(found.Clusters),
				Source: excerpt(files.behind(found, sourceNeighbours), found.Position),
			})
		}
		v.Rules, v.RuleIDs = append(v.Rules, rule), append(v.RuleIDs, rule.ID)
	}
	slices.Sort(v.RuleIDs)
	v.RuleIDs = slices.Compact(v.RuleIDs)
	for _, group := range byLikeReason(r.Unchecked) {
		reason := reasonView{Reason: reasonOf(group)}
		if fixesOf(group) == group[0].Fix {
			reason.Fix = group[0].Fix
		}
		for _, entry := range group {
			reason.Entries = append(reason.Entries, uncheckedView{entry, v.in(entry.Clusters)})
		}
		v.Reasons = append(v.Reasons, reason)
	}
}

func (v *view) describePlan(graph *plan.Plan) {
	waves, releases := 0, 0
	for _, step := range graph.Steps {
		waves = max(waves, step.Wave)
		if step.Kind == "HelmRelease" {
			releases++
		}
	}
	v.Headline = "Cold start of " + graph.Cluster
	v.Scope = fmt.Sprintf("%s and %s in %s. This is a model of Flux's controllers, not a measurement.",
		text.Count(len(graph.Steps)-releases, "Kustomization"), text.Count(releases, "release"), text.Count(waves, "wave"))
}

func (v *view) addGraphs(files *sources) {
	var data graphData
	pooled := map[string]int{}
	for _, graph := range v.Plans {
		drawn := graphView{Cluster: graph.Cluster, Steps: []int{}, LongestChain: graph.LongestChain, Failure: graph.Failure}
		drawn.LongestChain.Steps = orNil(drawn.LongestChain.Steps)
		for _, step := range graph.Steps {
			// A cached plan has nil where a fresh one has an empty list, and both must give the same page.
			step.StartsAfter, step.ReadyAfter, step.Races = orNil(step.StartsAfter), orNil(step.ReadyAfter), orNil(step.Races)
			step.Gated, step.Exempt, step.Ungated = orNil(step.Gated), orNil(step.Exempt), orNil(step.Ungated)
			shown := stepView{Step: step}
			// Beside a report, the findings have the source lines.
			if v.Report == nil {
				shown.Source = excerpt(files.around(step.Position, 2*sourceNeighbours), step.Position)
			}
			// Plans hold only strings and numbers, so encoding cannot fail.
			encoded, _ := json.Marshal(shown)
			if _, seen := pooled[string(encoded)]; !seen {
				pooled[string(encoded)] = len(data.Steps)
				data.Steps = append(data.Steps, encoded)
			}
			drawn.Steps = append(drawn.Steps, pooled[string(encoded)])
		}
		data.Graphs = append(data.Graphs, drawn)
	}
	// The page opens on the first graph, and the largest cluster says the most.
	slices.SortStableFunc(data.Graphs, func(a, b graphView) int { return cmp.Compare(len(b.Steps), len(a.Steps)) })
	encoded, _ := json.Marshal(data)
	v.Graphs = json.RawMessage(escapeControls(string(encoded)))
}

func orNil[T any](list []T) []T { return append([]T(nil), list...) }
