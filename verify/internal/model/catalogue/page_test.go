package catalogue

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
)

var update = flag.Bool("update", false, "rewrite docs/catalogue.md")

func TestPageIsCurrent(t *testing.T) {
	const path = "../../../../docs/catalogue.md"
	builtin, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	want := page(t, builtin)
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("docs/catalogue.md is out of date (%v): run go test ./verify/internal/model/catalogue -run TestPage -update", err)
	}
}

func page(t *testing.T, builtin *Catalogue) string {
	var operators []string
	byOperator := map[string][]*Entry{}
	gates, exemptions, steps, observed := 0, 0, 0, 0
	for _, entry := range builtin.Entries {
		name := entry.Contract.Operator.Name
		operators, byOperator[name] = append(operators, name), append(byOperator[name], entry)
		fixtures, err := entry.Fixtures()
		switch {
		case err != nil:
			t.Fatal(err)
		case entry.Exempts():
			exemptions++
		case entry.Check != nil:
			if gates++; len(recordings(entry)) > 0 {
				observed++
			}
		}
		if fixtures != nil {
			steps += len(fixtures.Samples)
		}
	}
	slices.SortFunc(operators, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })

	var out strings.Builder
	fmt.Fprintf(&out, `<!-- Generated from the contracts: go test ./verify/internal/model/catalogue -run TestPage -update -->

# Catalogue

%d gates, %d exemptions and %d kinds that get neither, with %d fixtures. The contracts were read from each operator's source at the versions named, and the fixtures' verdicts are model-labelled. %d gates also have timelines that were recorded from the running operator.

To use one, put its label on the HelmRelease or Kustomization with the value `+"`enabled`"+`, and list its directory under `+"`components:`"+`. To add one, see [Writing a gate](writing-a-gate.md).

- **Generation** says where the operator records the generation that it has seen. Flux compares one at the root before any expression, so while it lags no gate or exemption can pass. With none, a status from before an edit may count.
- **Fails** says whether the gate can fail early. If not, a broken object ends in the timeout.
- **Evidence** is *observed* where a timeline was recorded from the operator on a local API server, and *read* where there is only its source.
- **Better in** lists the states in which a fixture's verdict differs from the one that Flux gives without the gate.
`, gates, exemptions, len(builtin.Entries)-gates-exemptions, steps, observed)
	for _, operator := range slices.Compact(operators) {
		writeOperator(&out, operator, byOperator[operator])
	}
	return out.String()
}

func writeOperator(out *strings.Builder, name string, entries []*Entry) {
	slices.SortStableFunc(entries, func(a, b *Entry) int { return min(len(b.Label), 1) - min(len(a.Label), 1) })
	var versions, limits, operators, standIns []string
	limited := map[string][]string{}
	var rows strings.Builder
	for _, entry := range entries {
		contract := &entry.Contract
		versions = append(versions, contract.Operator.Versions...)
		label, fails := "none", ""
		if entry.Check != nil {
			label, fails = "`"+entry.Label+"`", map[bool]string{true: "yes", false: "no"}[entry.Check.Failed != ""]
		}
		kind, evidence := contract.Resource.Kind, "read"
		if contract.Family != nil {
			kind = "Kinds in `*." + strings.Join(contract.Family.Suffixes, "`, `*.") + "`"
		}
		for _, recording := range recordings(entry) {
			evidence, operators, standIns = "observed", append(operators, recording.Operator), append(standIns, recording.StandIns...)
		}
		fmt.Fprintf(&rows, "| [%s](../%s) | %s | %s | %s | %s | %s | %s |\n", kind, entry.Dir, label,
			strings.ReplaceAll(strings.TrimSpace(contract.Summary), "|", `\|`), generationOf(contract), fails, evidence, betterIn(entry))
		for _, limit := range contract.Limits {
			if limited[limit] == nil {
				limits = append(limits, limit)
			}
			limited[limit] = append(limited[limit], kind)
		}
	}
	fmt.Fprintf(out, "\n## %s\n\nRead at %s.", name, listed(versions))
	if len(operators) > 0 {
		fmt.Fprintf(out, " Observed with %s.", listed(operators))
	}
	if len(standIns) > 0 {
		fmt.Fprintf(out, " Stand-ins: %s.", listed(standIns))
	}
	fmt.Fprintf(out, "\n\n| Kind | Label | Summary | Generation | Fails | Evidence | Better in |\n|---|---|---|---|---|---|---|\n%s", &rows)
	if len(limits) > 0 {
		out.WriteString("\nWhat the status cannot tell:\n\n")
	}
	for _, limit := range limits {
		fmt.Fprintf(out, "- **%s:** %s\n", strings.Join(limited[limit], ", "), strings.TrimSpace(limit))
	}
}

func listed(names []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

func recordings(entry *Entry) (recorded []*Recording) {
	if fixtures, _ := entry.Fixtures(); fixtures != nil {
		for _, timeline := range fixtures.Timelines {
			if timeline.Recorded != nil {
				recorded = append(recorded, timeline.Recorded)
			}
		}
	}
	return recorded
}

func generationOf(contract *Contract) string {
	switch atRoot, inConditions := contract.TracksGeneration(); {
	case atRoot && inConditions:
		return "root, conditions"
	case atRoot:
		return "root"
	case inConditions:
		return "conditions"
	}
	return "none"
}

func betterIn(entry *Entry) string {
	fixtures, _ := entry.Fixtures()
	if entry.Check == nil || fixtures == nil {
		return ""
	}
	var states []string
	for _, state := range States() {
		if slices.ContainsFunc(fixtures.Samples, func(sample Sample) bool {
			ungated, _ := gate.Ungated(sample.Object)
			return sample.State == state && sample.Limit == "" && string(ungated) != sample.Verdict
		}) {
			states = append(states, string(state))
		}
	}
	return strings.Join(states, ", ")
}
