package render

import (
	"testing"
	"text/template"

	"helm.sh/helm/v4/pkg/chart/common"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/engine"
)

func TestYAMLFuncsAreHelms(t *testing.T) {
	const source = `{{ range $text := list "" "null" "a: 1000000" "a: {b: [1, on, ~]}" "- a" "a: [" "a: 1000000" "- a" }}
{{ $got := fromYaml $text }}{{ printf "%#v" $got }} {{ toYaml $got }} {{ if $got }}{{ set $got "changed" true }}{{ end }}
{{ end }}{{ toYaml "text" }} {{ toYaml nil }} {{ toYaml (list) }} {{ toYaml (float64 "NaN") }}`
	probe := &chart.Chart{Metadata: &chart.Metadata{Name: "c"}, Templates: []*common.File{{Name: "templates/a", Data: []byte(source)}}}
	var ours yamlFuncs
	var texts []string
	for _, functions := range []template.FuncMap{nil, {"toYaml": ours.toYAML, "fromYaml": ours.fromYAML}} {
		files, err := engine.Engine{CustomTemplateFuncs: functions}.RenderWithContext(t.Context(), probe, common.Values{})
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, files["c/templates/a"])
	}
	if texts[0] == "" || texts[0] != texts[1] {
		t.Errorf("Helm gives%s\nand we give%s", texts[0], texts[1])
	}
}
