package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var chartMissing = Rule{
	ID: ruleid.ChartMissing, Severity: finding.Error,
	Summary: "A release names a chart that its source does not hold",
	Explanation: `With a GitRepository or a Bucket, spec.chart.spec.chart is a path from the root of the source,
not from the HelmRelease's file. source-controller finds no Chart.yaml there, so the release
never starts. A chart on disk is also missing if .sourceignore or the source's spec.ignore
leaves it out of the artifact.

Correct the path or the ignore rule.`,
}

var renderFailed = Rule{
	ID: ruleid.RenderFailed, Severity: finding.Error,
	Summary: "helm-controller cannot render a release",
	Explanation: `The chart does not load, a template fails with these values, its output is not valid, or a
post-renderer fails. Nothing is installed or upgraded, and Flux retries until something changes.

helm-controller is stricter than helm template, because it passes every release through
kustomize to add its labels. A key that a manifest repeats, an object rendered twice and an
object with no name all fail there.

A failure that may be due to values outside Git, to a lookup or to a CRD that the repo does
not show is listed as unchecked instead.`,
}
