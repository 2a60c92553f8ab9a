package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/trace"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// reportFailure reports a build that gave nothing.
func (o *output) reportFailure() bool {
	b := o.built
	failure, overLimit := errors.AsType[*worker.Failure](b.err)
	o.applier.State = fleet.Broken
	switch {
	case overLimit:
		// What the build would have read is unknown, so no cache may keep this answer.
		o.reads.Spoil()
		fix := "Look for a replacement that creates a list item which its own pattern cannot match, such as [kind=^X$] with create. " +
			"If the build is only slow, raise --build-timeout."
		if failure.Large {
			fix = "Split it into several Kustomizations, which kustomize-controller needs too, or raise --build-timeout."
		}
		o.reportFaults([]trace.Fault{{Rule: ruleid.LimitExceeded, Place: b.trace().Fallback(), Message: failure.Reason, Fix: fix}})
	case b.err != nil:
		o.err = cmp.Or(o.err, b.err)
	case b.Refusal != nil:
		fault := trace.Fault{Rule: ruleid.YAMLInvalid, Place: trace.Place{Path: b.Refusal.Path, Line: b.Refusal.Line}, Message: b.Refusal.Cause, Fix: "Correct the file."}
		if b.Refusal.OverLimit {
			fault.Rule, fault.Fix = ruleid.LimitExceeded, "Split or simplify the file; see the limits in `fluxgate explain limit-exceeded`."
		}
		o.reportFaults([]trace.Fault{fault})
	case b.Error == "":
		o.applier.State = fleet.Resolved
		return false
	case strings.Contains(b.Error, worker.Offline) || len(b.Remotes) > 0 && trace.LacksPatchTarget(b.Error):
		o.skipRemotes()
	case o.entry.Wrap == build.AsComponent && trace.LacksPatchTarget(b.Error):
		o.applier.State = fleet.Unavailable
		o.cluster.AddUnchecked(unchecked.NotInACluster, o.subject(), "it patches objects that only a cluster which lists it would have", "List it in an overlay, or delete it.")
	case len(b.UTF16) > 0 && !b.trace().KnowsCause():
		o.reportUTF16(b.UTF16)
	default:
		o.reportFaults(b.faults())
	}
	if b.err == nil && b.Refusal == nil {
		o.reads.Include(o.from.durable(b.trace().Reads()))
	}
	return true
}

// subject names what was built: the Kustomization, or the directory itself if no cluster uses it.
func (o *output) subject() string {
	switch {
	case o.applier.Object != nil || !o.cluster.Standalone:
		return o.applier.ID()
	case o.entry.Wrap == build.AsComponent:
		return "Component//" + o.entry.Path
	}
	return "Overlay//" + o.entry.Path
}

func (o *output) skipRemotes() {
	o.applier.State = fleet.Unavailable
	o.cluster.AddUnchecked(unchecked.SourceNotPulled, o.subject(), "its build includes remote bases or files, which are left out", "Run `fluxgate pull`.")
}

// traceAhead reads the files of the builds so far a second time, in the background, since renders often leave a core idle.
func (c *run) traceAhead() {
	untraced := c.outputs[c.traced:]
	c.traced = len(c.outputs)
	c.tracing.Go(func() {
		for _, o := range untraced {
			o.built.faults()
		}
	})
}

// reportSilentFaults reports what is wrong in the builds that succeeded.
func (c *run) reportSilentFaults() {
	c.traceAhead()
	// The two meet in the middle.
	for _, o := range slices.Backward(c.outputs) {
		o.built.faults()
	}
	for _, o := range c.outputs {
		o.reportFaults(o.built.faults())
	}
}

func (o *output) reportFaults(faults []trace.Fault) {
	for _, fault := range faults {
		// Others' style is not the user's to fix.
		if o.from.foreign && fault.Place.Path != "" && o.applier.State == fleet.Resolved {
			continue
		}
		found := finding.Finding{Message: fault.Message, Fix: fault.Fix, Object: cmp.Or(fault.Object, o.subject()), Position: o.position(fault.Place), Severity: fault.Severity}
		found.About, found.Cause = found.File+" "+fault.About, fmt.Sprint(found.Position, found.Message)
		if fault.Cause != "" {
			found.Cause = o.subject() + fault.Cause
		}
		if o.applier.State == fleet.Broken && o.applier.Suspended() {
			found.Severity, found.Message = finding.Warning, found.Message+" (the Kustomization is suspended)"
		}
		if fault.NotForFlux && o.cluster.Standalone && o.applier.Parent == nil {
			o.applier.State = fleet.Unavailable
			o.cluster.AddUnchecked(unchecked.NotInACluster, o.subject(), "it has helmCharts, so it is built by hand and not by Flux", "Do nothing, unless Flux is to apply it.")
			continue
		}
		found = found.MendedBy(o.correction(fault))
		if spec := fault.Place.Spec; fault.Rule == ruleid.PatchMatchesNothing && len(spec) > 1 && o.applier.Object != nil {
			o.idlePatches = append(o.idlePatches, idlePatch{specPatch{o.applier, spec[1].(int)}, found})
			continue
		}
		o.report(fault.Rule, found)
	}
}

// reportFileForms reports files that kustomize reads here, but that Flux would lose in whole or in part.
func (o *output) reportFileForms() {
	for _, link := range o.built.Links {
		name := o.from.tree.Rel(link)
		o.reportFaults([]trace.Fault{{
			Rule: ruleid.SymlinkInSource, Place: o.built.trace().ReferenceTo(link),
			Message: name + " is reached through a symbolic link, and source-controller leaves links out of a Git artifact",
			Fix:     "Refer to the real path instead; Flux lets a kustomization name files outside its directory.",
		}})
	}
	o.reportUTF16(withSeveralDocuments(o.built.UTF16))
	for _, path := range withSeveralDocuments(o.built.BareCR) {
		o.reportFaults([]trace.Fault{{
			Rule: ruleid.FileEncoding, Place: trace.Place{Path: path, Line: 1},
			Message: filepath.Base(path) + " ends lines with a lone carriage return, and Flux drops the documents after it", Fix: "Save it with LF or CRLF line ends.",
		}})
	}
}

func withSeveralDocuments(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		content, _ := yamlfile.Read(path)
		documents, _ := yamlfile.Parse(content)
		return len(documents) < 2
	})
}

func (o *output) reportUTF16(paths []string) {
	for _, path := range paths {
		o.reportFaults([]trace.Fault{{
			Rule: ruleid.FileEncoding, Place: trace.Place{Path: path, Line: 1},
			Message: filepath.Base(path) + " is saved as UTF-16, and Flux cannot read all of it", Fix: "Save it as UTF-8.",
		}})
	}
}
