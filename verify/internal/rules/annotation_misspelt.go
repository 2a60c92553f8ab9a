package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// switches are the labels and annotations that change what Flux or Helm does with an object, each with the values that it knows.
// The first value is the one that does something.
var switches = map[string][]string{
	"kustomize.toolkit.fluxcd.io/prune":      {"disabled", "enabled"},
	"kustomize.toolkit.fluxcd.io/reconcile":  {"disabled", "enabled"},
	"kustomize.toolkit.fluxcd.io/substitute": {"disabled", "enabled"},
	"kustomize.toolkit.fluxcd.io/force":      {"enabled", "disabled"},
	"kustomize.toolkit.fluxcd.io/ssa":        {"IfNotPresent", "Merge", "Ignore", "Override"},
	"helm.toolkit.fluxcd.io/driftDetection":  {"disabled", "enabled"},
	"reconcile.fluxcd.io/watch":              {"Enabled", "Disabled"},
	"helm.sh/resource-policy":                {"keep", "delete"},
}

var switchNames = slices.Sorted(maps.Keys(switches))

var annotationMisspelt = Rule{
	ID:       ruleid.AnnotationMisspelt,
	Severity: finding.Warning,
	Harm:     finding.LosesData,
	Summary:  "A label or annotation is nearly one of Flux's or Helm's, and does nothing",
	Explanation: "Flux and Helm pass over a key or a value that they do not know. With `kustomize.toolkit.fluxcd.io/prune: disabled` or " +
		"`helm.sh/resource-policy: keep` written wrong, the object is deleted after all. The values are words such as `disabled` and `enabled`, never `true` or `false`.",
	Check: eachSettled(func(_ *Pass, item *contents.Item) (findings []finding.Finding) {
		for _, field := range []string{"annotations", "labels"} {
			entries, _ := fieldpath.Get(item.Object.Object, "metadata", field).(map[string]any)
			for key, value := range entries {
				message, fix := judgeSwitch(key, contents.Scalar(value))
				if message == "" {
					continue
				}
				if found, own := aboutWritten(item.Object, contents.Scalar(value), message, fix, "metadata", field, key); own {
					if meant := meantSwitch(key); switches[key] == nil {
						found = found.MendedBy(item.Object.Rename(meant, "metadata", field, key))
					}
					findings = append(findings, withCause(message, found))
				}
			}
		}
		slices.SortFunc(findings, func(a, b finding.Finding) int { return strings.Compare(a.About, b.About) })
		return findings
	}),
}

func judgeSwitch(key, value string) (message, fix string) {
	if !strings.Contains(key, "flux") && !strings.Contains(key, "toolkit") && !strings.HasPrefix(key, "helm") {
		return "", ""
	}
	known, isSwitch := switches[key]
	if !isSwitch {
		if meant := meantSwitch(key); meant != "" {
			return key + " means nothing to Flux or Helm, so it has no effect", "Write " + meant + "."
		}
		return "", ""
	}
	// A word that asks for the default does no harm.
	harmless := map[string]string{"disabled": "true", "enabled": "false", "Enabled": "false"}[known[0]]
	if value == "" || value == harmless || isUnknown(value) || slices.ContainsFunc(known, func(word string) bool { return strings.EqualFold(word, value) }) {
		return "", ""
	}
	meant := text.Nearest(value, known)
	if meant == "" {
		meant = known[0]
	}
	return fmt.Sprintf("%s does not take the value %s, so it has no effect", key, value), fmt.Sprintf("Write %s; the choices are %s.", meant, strings.Join(known, ", "))
}

// Most objects carry the same few keys.
var meantSwitches memo.Map[string, string]

func meantSwitch(key string) string {
	return meantSwitches.Get(key, func() string { return nearestSwitch(key) })
}

// nearestSwitch knows a slip of one letter, and the right name under a domain whose words are in the wrong order or lack one.
func nearestSwitch(key string) string {
	if meant := text.Misspelt(key, switchNames); meant != "" {
		return meant
	}
	domain, name, _ := strings.Cut(key, "/")
	words := strings.FieldsFunc(domain, func(r rune) bool { return r == '.' || r == '-' })
	for _, meant := range switchNames {
		ownDomain, ownName, _ := strings.Cut(meant, "/")
		own := strings.Split(ownDomain, ".")
		foreign := slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(own, word) && text.Nearest(word, own) == "" })
		if strings.EqualFold(name, ownName) && !foreign || domain == ownDomain && text.Nearest(name, []string{ownName}) != "" {
			return meant
		}
	}
	return ""
}
