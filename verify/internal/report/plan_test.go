package report

import (
	"io"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
)

func TestUsersTextStaysTextInPlans(t *testing.T) {
	const name = "a\"]\n<b>\x1b[2J\\&#`"
	p := &plan.Plan{Cluster: name, Steps: []plan.Step{
		{ID: name, Kind: "HelmRelease", Name: name, Wave: 1, Signal: plan.SignalGated, Gated: []string{name}, Stuck: name},
		{ID: "b", Kind: "HelmRelease", Name: "b", Wave: 2, StartsAfter: []plan.Wait{{ID: name, Via: plan.ViaDependsOn, Why: []string{name}}}},
	}}
	tests := []struct {
		format    string
		print     func(io.Writer, *plan.Plan) error
		want, not string
	}{
		{"text", func(w io.Writer, p *plan.Plan) error { return PlanText(w, p, Options{}) }, `a"]\n<b>\x1b[2J`, "]\n"},
		{"mermaid", PlanMermaid, "a#34;#93;#92;n#60;b#62;#92;x1b#91;2J#92;#38;#35;#96;", "<b>"},
		{"dot", PlanDOT, `a\"]\\n<b>\\x1b[2J\\&amp;#`, `a"`},
	}
	for _, test := range tests {
		var out strings.Builder
		if err := test.print(&out, p); err != nil {
			t.Fatal(err)
		}
		if got := out.String(); !strings.Contains(got, test.want) || strings.Contains(got, test.not) || strings.Contains(got, "\x1b") {
			t.Errorf("%s does not escape the name:\n%s", test.format, got)
		}
	}
}
