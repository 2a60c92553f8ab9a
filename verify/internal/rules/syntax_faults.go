package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"github.com/prometheus/prometheus/promql/parser"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// rangeFields are the fields of Flux's kinds that hold a version or a range of them.
var rangeFields = map[string]string{
	"HelmRelease": "spec.chart.spec.version", "HelmChart": "spec.version", "ImagePolicy": "spec.policy.semver.range",
	"OCIRepository": "spec.ref.semver", "GitRepository": "spec.ref.semver",
}

var versionRangeInvalid = Rule{
	ID:       ruleid.VersionRangeInvalid,
	Severity: finding.Error,
	Summary:  "A chart version or a semver range does not parse",
	Explanation: "The API server takes any text, and the controller then finds no version, for ever. " +
		"Write a version such as `1.2.3`, or a range such as `1.x` or `>=1.2.0 <2.0.0`. `latest` is neither: write `*`. " +
		"The version of a chart from Git or a bucket is not judged, since Flux does not read it.",
	Check: eachSettled(func(_ *Pass, item *contents.Item) (findings []finding.Finding) {
		if !strings.HasSuffix(item.Group, ".toolkit.fluxcd.io") {
			return nil
		}
		for _, field := range fieldpath.Select(item.Object.Object, rangeFields[item.Kind]) {
			written, beside := field.Text(), fieldpath.Get(item.Object.Object, field.Path[:len(field.Path)-1]...)
			source := fieldpath.Text(beside, "sourceRef", "kind")
			overridden := fieldpath.Text(beside, "digest")+fieldpath.Text(beside, "commit")+fieldpath.Text(beside, "name") != ""
			if written == "" || isUnknown(written) || overridden || source != "" && source != "HelmRepository" {
				continue
			}
			// An OCI tag has _ where a version has +.
			if _, err := semver.NewConstraint(strings.Replace(written, "_", "+", 1)); err != nil {
				findings = append(findings, item.Object.Finding(fmt.Sprintf("%s is neither a version nor a range, so nothing can match it", written),
					"Write a version such as 1.2.3, or a range such as 1.x.", field.Path...))
			}
		}
		return findings
	}),
}

var embeddedInvalid = Rule{
	ID:       ruleid.EmbeddedInvalid,
	Severity: finding.Warning,
	Harm:     finding.ReadyLies,
	Summary:  "PromQL or JSON inside a manifest does not parse",
	Explanation: "The API server sees only a string. The Prometheus operator refuses a rule with one bad expression, and all that is beside it; " +
		"a network plugin or Grafana cannot read bad JSON. Contracts name the fields, and a ConfigMap's keys that end in `.json` count too.\n\n" +
		"PromQL is read by Prometheus' own parser, with its experimental syntax allowed. An expression that it refuses is passed over if it is LogQL, " +
		"or if the cluster runs VictoriaMetrics, which accepts more. So is JSON in a ConfigMap that has comments or templates.",
	Check: eachSettled(func(pass *Pass, item *contents.Item) (findings []finding.Finding) {
		report := func(field fieldpath.Field, language string, fault string) {
			if fault == "" {
				return
			}
			found, own := aboutWritten(item.Object, field.Text(), fmt.Sprintf("%s of this %s is not valid %s: %s", fieldpath.String(field.Path), item.Kind, language, fault),
				"Correct the text.", field.Path...)
			rule := fieldpath.Get(item.Object.Object, field.Path[:len(field.Path)-1]...)
			if found.About = fieldpath.Stable(item.Object.Object, field.Path) + fieldpath.Text(rule, "alert") + fieldpath.Text(rule, "record"); own {
				findings = append(findings, found)
			}
		}
		for _, links := range item.Links() {
			for _, embedded := range links.Embeds {
				for _, field := range fieldpath.Select(item.Object.Object, embedded.Path) {
					if embedded.Language == catalogue.JSON {
						report(field, "JSON", jsonFault(field.Text()))
					} else if !oncePerPass(pass, runsVictoriaMetrics) {
						report(field, "PromQL", promQLFault(field.Text()))
					}
				}
			}
		}
		if data, ok := item.Object.Object["data"].(map[string]any); ok && item.GroupKind == fleet.KindConfigMap {
			for _, key := range slices.Sorted(maps.Keys(data)) {
				if written := fieldpath.Text(data, key); strings.HasSuffix(key, ".json") && jsonFault(written) != "" && !looseJSON.MatchString(written) {
					report(fieldpath.Field{Value: written, Path: []any{"data", key}}, "JSON", jsonFault(written))
				}
			}
		}
		return findings
	}),
}

var (
	// looseJSON matches comments, a value that a program fills in, and one document after another.
	looseJSON = regexp.MustCompile(`(?m)(^|\s)(//|/\*|#)|(^|[:,\[])\s*(\{\{|\{%|[$%<@]|__)|^\}\s*\n\{|\}\n\{`)
	logQL     = regexp.MustCompile(`\}\s*(\|[=~ a-z]|!~|!= *["` + "`" + `])|\b(bytes_over_time|bytes_rate|unwrap)\b`)
)

// jsonFault never quotes more of the text than the one character at fault.
func jsonFault(written string) string {
	if strings.TrimSpace(written) == "" || fleet.HasPlaceholder(written) {
		return ""
	}
	written = strings.TrimPrefix(written, "\ufeff")
	var discarded json.RawMessage
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(written), &discarded)); ok {
		return fmt.Sprintf("%v, at line %d of the text", fault, 1+strings.Count(written[:min(int(fault.Offset), len(written))], "\n"))
	}
	return ""
}

// longestPromQL bounds the parser's recursion.
const longestPromQL = 64 << 10

var promQL = parser.NewParser(parser.Options{
	EnableExperimentalFunctions: true, ExperimentalDurationExpr: true, EnableExtendedRangeSelectors: true, EnableBinopFillModifiers: true,
})

func promQLFault(expression string) string {
	// holt_winters is valid before Prometheus 3.
	if expression == "" || len(expression) > longestPromQL || isUnknown(expression) || strings.Contains(expression, "holt_winters") {
		return ""
	}
	if _, err := promQL.ParseExpr(expression); err != nil && !logQL.MatchString(expression) {
		return strings.Replace(err.Error(), "parse error: ", "", 1)
	}
	return ""
}

type victoriaMetrics bool

func runsVictoriaMetrics(pass *Pass) victoriaMetrics {
	return len(contentsOf(pass).Items(schema.GroupKind{Group: "operator.victoriametrics.com", Kind: "VMAlert"})) > 0 ||
		len(contentsOf(pass).ReleasesOf([]string{"victoria-metrics-k8s-stack", "victoria-metrics-alert"})) > 0
}
