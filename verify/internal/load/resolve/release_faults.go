package resolve

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/load/trace"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

const giveValues = "None is needed if the values are secret. Give a variable with --var NAME=VALUE."

// problem reports a finding about the release.
func (r *release) problem(rule string, found finding.Finding) {
	if r.applier.Suspended() && found.Severity == "" {
		found.Severity, found.Message = finding.Warning, found.Message+" (the release is suspended)"
	}
	found.Cause = cmp.Or(found.Cause, fmt.Sprint(found.Position, found.Message))
	r.report(rule, found)
}

func (r *release) leaveUnchecked(id unchecked.ID, reason, fix string) {
	r.applier.State = fleet.Unavailable
	r.cluster.AddUnchecked(id, r.applier.ID(), reason, fix)
}

func (r *release) reportLimit(limit *worker.Failure) {
	// What the render would have read is unknown, so no cache may keep this answer.
	r.reads.Spoil()
	r.problem(ruleid.LimitExceeded, r.chart.finding(limit.Reason, "Look for a loop or a recursion in the chart's templates. If the render is only slow, raise --build-timeout.", "chart"))
}

func (r *release) reportFailure(failure *render.Failure) {
	message := r.withoutSecrets(failure.Message)
	switch failure.Stage {
	case render.StageFind:
		fix, mend := r.chartPathFix()
		r.problem(ruleid.ChartMissing, r.chart.finding(fmt.Sprintf("there is no chart in %s: %s", r.chart.ref, message), fix, "chart").MendedBy(mend))
	case render.StageValuesFiles:
		fix := "Correct the path, which starts at the source's root, or set ignoreMissingValuesFiles."
		if r.chart.source.ValuesInChart {
			fix = "Correct the path, which starts inside the chart, or set ignoreMissingValuesFiles."
		}
		rule := ruleid.ValuesMissing
		if !strings.HasSuffix(message, "no such file") {
			rule, fix = ruleid.ValuesInvalid, "Correct the file."
		}
		r.problem(rule, r.chart.finding(message, fix, "valuesFiles", failure.Index))
	case render.StageName:
		if fleet.HasPlaceholder(message) {
			r.leaveUnchecked(unchecked.VariableNotInGit, "its release name holds a variable that is not in Git", giveVariable)
			return
		}
		r.problem(ruleid.RenderFailed, r.applier.Object.Finding(message, "Set a valid spec.releaseName.", "spec", "releaseName"))
	case render.StageSchema:
		r.reportViolations(failure.Violations)
	case render.StageKubeVersion:
		if r.KubeVersion == "" {
			r.leaveUnchecked(unchecked.KubernetesVersion, message+", which is only the default", "Give the cluster's version with --kube-version.")
			return
		}
		r.problem(ruleid.RenderFailed, r.chart.finding(message, "Choose a version of the chart that supports the cluster.", "version"))
	case render.StageLoad, render.StageParse:
		// No value decides this, so every release of the chart shares the cause.
		found := r.inChart(failure, "Correct the chart.")
		found.Cause = r.rendered.Digest + found.Message
		r.problem(ruleid.RenderFailed, found)
	default:
		r.reportRunFailure(failure, message)
	}
}

// reportRunFailure reports a failure that values or the cluster's state may decide, unless those are not known.
func (r *release) reportRunFailure(failure *render.Failure, message string) {
	lacked := r.rendered.lackedAPIs()
	switch {
	case r.valuesOpen || failure.UsesPlaceholder:
		r.leaveUnchecked(unchecked.ValuesNotInGit, "its chart does not render without the values that are not in Git: "+message, giveValues)
	case len(lacked) > 0:
		r.leaveUnchecked(unchecked.CRDUnknown, "its chart does not render without the API "+lacked[0]+", which nothing in the repo is known to provide", "Give its CRD with --crds DIR, or run `fluxgate pull`.")
	case len(r.rendered.Lookups) > 0:
		r.leaveUnchecked(unchecked.NeedsLiveCluster, "its chart does not render without what it looks up in the cluster: "+message, "Pass the value in through valuesFrom instead.")
	case failure.Stage == render.StagePostRender:
		r.problem(ruleid.RenderFailed, r.applier.Object.Finding("the post-renderer fails: "+message, "Correct the patch.", "spec", "postRenderers", failure.Index))
	case r.applier.Chart.Alone:
		r.problem(ruleid.RenderFailed, r.inChart(failure, "Correct the template, or give what it needs with --values, --release-name or --namespace."))
	default:
		r.problem(ruleid.RenderFailed, r.inChart(failure, "Correct the template, or the values that it reads."))
	}
}

// inChart places a failure at its template, or at the release if the chart is not the user's to edit.
func (r *release) inChart(failure *render.Failure, fix string) finding.Finding {
	found := finding.Finding{Object: r.applier.ID(), Fix: fix}
	subject := "the chart " + r.applier.Chart.Name + " does not render"
	var editable bool
	if found.Position, editable = r.positionIn(failure.Place); !editable {
		found.Position = r.applier.Object.Source.Locate("spec", "values")
		if failure.Stage == render.StageLoad || failure.Stage == render.StageParse {
			found.Position = r.chart.finding("", "", "chart").Position
		} else {
			found.Fix = "Correct the values, or choose another version of the chart."
		}
		if failure.Template != "" {
			subject += fmt.Sprintf(" at %s:%d", failure.Template, failure.Line)
		}
	}
	found.Message = subject + ": " + r.withoutSecrets(failure.Message)
	return found
}

func (r *release) chartPathFix() (fix string, mend finding.Mend) {
	parent := path.Dir(r.chart.source.Path)
	dir := r.chart.from.tree.Join(parent)
	var names []string
	if r.chart.from.layout == nil {
		r.reads.Record(dir)
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if nearest := text.Nearest(path.Base(r.chart.source.Path), names); nearest != "" && !slices.Contains(names, path.Base(r.chart.source.Path)) {
		field := append(slices.Clip(r.chart.spec), "chart")
		slip := trace.Slip{Written: path.Base(r.chart.source.Path), Meant: text.OnlyNearest(path.Base(r.chart.source.Path), names)}
		if corrected := slip.In(fieldpath.Text(r.chart.owner.Object, field...)); corrected != "" {
			mend = r.chart.owner.Set(corrected, field...)
		}
		return "Write ./" + path.Join(parent, nearest) + ".", mend
	}
	return "Name the chart's directory from the source's root, and let no ignore rule cover it.", mend
}

// pathOf turns the steps of a JSON pointer into keys and indexes.
func (v *mergedValues) pathOf(violation render.Violation) (path []any) {
	for _, step := range violation.Path {
		_, isList := fieldpath.Get(v.merged, path...).([]any)
		if index, err := strconv.Atoi(step); err == nil && isList {
			path = append(path, index)
		} else {
			path = append(path, step)
		}
	}
	return path
}

// isCertain reports whether a violation holds whatever the values that are not in Git turn out to be.
func (r *release) isCertain(violation render.Violation) bool {
	at := r.values.pathOf(violation)
	switch value := fieldpath.Get(r.values.merged, at...); {
	case violation.Absent:
		return !r.valuesOpen
	case fleet.HasPlaceholder(fieldpath.String(at)), !violation.Unknown && fleet.HasPlaceholder(fmt.Sprint(value)):
		return false
	}
	// Inline values are merged last, but a mapping may still gain keys.
	inline := fieldpath.Get(r.values.inline, at...)
	_, isMapping := inline.(map[string]any)
	doubtful := r.applier.Object.Uncertain != "" || r.applier.Object.Encrypted
	return !r.valuesOpen || !doubtful && inline != nil && (violation.Unknown || !isMapping)
}

func (r *release) reportViolations(violations []render.Violation) {
	violations = slices.DeleteFunc(slices.Clone(violations), func(violation render.Violation) bool { return !r.isCertain(violation) })
	if len(violations) == 0 {
		r.leaveUnchecked(unchecked.ValuesNotInGit, "its values fit the chart's schema only if those that are not in Git do", giveValues)
	}
	for _, violation := range violations {
		at := r.values.pathOf(violation)
		field, _ := r.values.fieldOf(at)
		message := fmt.Sprintf("the values break the schema of the chart %s at %s: %s", r.applier.Chart.Name, cmp.Or(fieldpath.String(at), "the top level"), r.withoutSecrets(violation.Message))
		r.problem(ruleid.ValuesBreakSchema, r.applier.Object.Finding(message, "Correct the value; the chart's values.schema.json says what it takes.", field...))
	}
}

// reportLeftovers says what is wrong with, or unknown about, a release that did render.
func (r *release) reportLeftovers() {
	chart := r.applier.Chart
	if chart.ValuesIncomplete || r.values.hasStandIns || r.schemaSkipped {
		r.cluster.AddUnchecked(unchecked.ValuesNotInGit, r.applier.ID(), "some of its values are not in Git, so it was rendered without them", giveValues)
	}
	if len(r.rendered.RemoteSchemas) > 0 {
		r.cluster.AddUnchecked(unchecked.SchemaRemote, r.applier.ID(), "parts of its chart's values.schema.json are at other addresses, and were not fetched", "None is needed: the rest of the schema was checked.")
	}
	tag, isVersion := semver.NewVersion(r.chart.ociTag)
	if version, err := semver.NewVersion(chart.Version); isVersion == nil && err == nil && !tag.Equal(version) {
		r.problem(ruleid.RenderFailed, r.chart.finding(fmt.Sprintf("the artifact's tag is %s but the chart in it has version %s, which helm-controller refuses", r.chart.ociTag, chart.Version),
			"Push the chart under its own version, or select it by digest."))
	}
	for _, link := range r.rendered.Links {
		if _, editable := r.fileOf(link); editable && r.chart.ref.kind == sourcev1.GitRepositoryKind {
			r.problem(ruleid.SymlinkInSource, r.chart.finding(link+" is a symbolic link, and source-controller leaves links out of a Git artifact",
				"Copy the file, or name a shared chart as a file:// dependency.", "chart"))
		}
	}
	if r.valuesOpen || len(r.rendered.lackedAPIs()) > 0 {
		return
	}
	for _, idle := range r.rendered.IdlePatches {
		found := r.applier.Object.Finding("the target of this post-renderer patch selects nothing that the chart "+chart.Name+" renders",
			"Correct the target, or remove the patch. `fluxgate build --charts` lists what is rendered.", "spec", "postRenderers", idle.Renderer, "kustomize", "patches", idle.Patch, "target")
		if found.Severity = finding.Warning; !fleet.HasPlaceholder(fmt.Sprint(r.applier.Release.Spec.PostRenderers[idle.Renderer].Kustomize.Patches[idle.Patch].Target)) {
			r.problem(ruleid.PatchMatchesNothing, found)
		}
	}
}
