package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamledit"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// explainGate prints the gates of a component as YAML, with all else in comments, so that the whole can be pasted.
func explainGate(out io.Writer, name string) error {
	components, err := builtinComponents()
	if err != nil {
		return err
	}
	component, err := components.Find(name)
	if err != nil {
		return err
	}
	known, err := catalogue.Builtin()
	if err != nil {
		return err
	}
	entries := slices.DeleteFunc(slices.Clone(known.Entries), func(entry *catalogue.Entry) bool {
		return entry.Check == nil || !strings.HasPrefix(entry.Dir+"/", path.Join("components", component.Name)+"/")
	})
	if len(entries) == 0 {
		return fmt.Errorf("%s holds no gate: `fluxgate add %[1]s` copies it", component.Name)
	}
	var page strings.Builder
	page.WriteString("healthCheckExprs:\n")
	for _, entry := range entries {
		contract := entry.Contract
		page.WriteString(comment("  ", contract.Summary))
		page.WriteString(comment("  ", fmt.Sprintf("Written for %s %s.", contract.Operator.Name, strings.Join(contract.Operator.Versions, ", "))))
		for _, limit := range contract.Limits {
			page.WriteString(comment("  ", "Limit: "+limit))
		}
		encoded, err := json.Marshal([]any{entry.Check})
		if err != nil {
			return err
		}
		for line := range strings.Lines(yamledit.Format(string(encoded))) {
			page.WriteString("  " + line)
		}
	}
	page.WriteString(comment("", "This goes under spec. A Kustomization also needs `wait: true`. A HelmRelease needs Flux 2.8, "+
		"and `strategy.name: RetryOnFailure` under both install and upgrade, so that a gate that fails uninstalls nothing. "+
		"The retry is an upgrade: `fluxgate verify` says where that harms a chart."))
	_, err = io.WriteString(out, page.String())
	return err
}

// comment wraps prose into YAML comments.
func comment(indent, prose string) string {
	lines, line := "", indent+"#"
	for word := range strings.FieldsSeq(prose) {
		if len(line)+1+len(word) > proseWidth {
			lines, line = lines+line+"\n", indent+"#"
		}
		line += " " + word
	}
	return lines + line + "\n"
}
