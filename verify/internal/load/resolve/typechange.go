package resolve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// typeChanges finds the fields that substitution turns from text into something else. That is the way
// to fill in a number or a boolean, so it is a fault only where text is required or the value is altered.
func typeChanges(before, after *manifest, values map[string]string) []variableFault {
	var faults []variableFault
	visitLeaves(before.Object, nil, func(path []any, leaf any) {
		written, _ := leaf.(string)
		uses := unescapedUses(written)
		if uses == nil {
			return
		}
		value := fieldpath.Get(after.Object, path...)
		if _, isText := value.(string); isText || value == nil {
			return
		}
		text, _ := envsubst.Eval(written, func(name string) (string, bool) { return values[name], true })
		fault := variableFault{
			rule: ruleid.VariableChangesType, path: slices.Clone(path),
			fix: fmt.Sprintf(`Quotes around a variable do not survive the build. Define quote: '"' and write ${quote}${%s}${quote}.`, uses[0]),
		}
		switch {
		case needsText(before.GetKind(), path):
			fault.rejects = true
			fault.message = fmt.Sprintf("after %s is substituted, %s is %s and no longer a string", uses[0], fieldpath.String(path), typeName(value))
		case altered(text, value):
			fault.severity = finding.Warning
			fault.message = fmt.Sprintf("after %s is substituted, %s is read as %s, which alters the value", uses[0], fieldpath.String(path), typeName(value))
		default:
			return
		}
		faults = append(faults, fault)
	})
	return faults
}

// altered reports a scalar that does not print as it was written, such as 007, 1.10 or no.
func altered(text string, value any) bool {
	switch value.(type) {
	case map[string]any, []any:
		return false
	case float64:
		text = strings.TrimSuffix(text, ".0")
	}
	return !strings.EqualFold(fmt.Sprint(value), strings.TrimSpace(text))
}

// needsText knows the string fields that variables usually fill. The dry run finds the others.
func needsText(kind string, path []any) bool {
	// A chart decides what its values may be.
	if len(path) < 2 || kind == "HelmRelease" && path[1] == "values" || kind == "ResourceSet" && path[0] == "spec" {
		return false
	}
	switch parent := path[len(path)-2]; parent {
	case "labels", "annotations":
		return len(path) > 2 && path[len(path)-3] == "metadata"
	case "matchLabels", "nodeSelector", "substitute":
		return true
	case "data", "stringData":
		return len(path) == 2 && (kind == "ConfigMap" || kind == "Secret")
	case "args", "command":
		return slices.Contains(path, any("containers")) || slices.Contains(path, any("initContainers"))
	}
	return len(path) > 4 && path[len(path)-1] == "value" && path[len(path)-3] == "env" && strings.HasSuffix(strings.ToLower(fmt.Sprint(path[len(path)-5])), "containers")
}
