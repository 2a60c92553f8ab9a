package trace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var (
	unmatchedMergePatch = regexp.MustCompile(`no resource matches strategic merge patch|failed to find unique target for patch|no matches for Id`)
	failedOperation     = regexp.MustCompile(`(?:missing path|missing key|testing value|nonexistent key):? \\*"?([^"\\ :]+)`)
	wrappedCause        = regexp.MustCompile(`(?s)^.*(?:recursed (?:accumulation of|merging from) path '[^']*'|accumulating (?:resources|components)|accumulateDirectory): "?`)
	enteredDirectory    = regexp.MustCompile(`recursed (?:accumulation of|merging from) path '([^']*)'`)
	// kustomize says what is wrong with a file's kind or apiVersion on the line after its complaint.
	fieldErrors = regexp.MustCompile(`(Failed to read kustomization file under [^\n]*:)(?:\n|\\+n)(.*)`)
	// kustomize quotes patches, generator literals and whole objects, which may hold secrets.
	quotedSource = regexp.MustCompile("(?s)with config: `.*`|\\[patch: .*|(?:literal sources?|env source files:?|cannot unmarshal !!\\w+|bytes:|in object|-- yaml:|in line|in node) .*|\n.*")
)

// LacksPatchTarget reports whether a build failed for want of an object to patch or to copy from.
func LacksPatchTarget(failure string) bool {
	return unmatchedMergePatch.MatchString(failure) || strings.Contains(failure, "nothing selected by") ||
		strings.Contains(failure, "does not exist; cannot merge or replace")
}

// Diagnose finds the line behind kustomize's error. Several broken files are reported at once.
func (t *Trace) Diagnose(failure string) []Fault {
	if unmatchedMergePatch.MatchString(failure) {
		if fault, ok := t.unmatchedMergePatch(failure); ok {
			return []Fault{fault}
		}
	}
	if pointer := failedOperation.FindStringSubmatch(failure); pointer != nil {
		if fault, ok := t.failedOperation(pointer[1]); ok {
			return []Fault{fault}
		}
	}
	if len(t.faults) > 0 {
		return t.independentFaults()
	}

	place := t.Fallback()
	if entered := enteredDirectory.FindAllStringSubmatch(failure, -1); entered != nil {
		if file := t.view.KustomizationIn(entered[len(entered)-1][1]); file != "" {
			place = Place{Path: file, Line: 1}
		}
	}
	if fault, ok := t.undecodableEnvFile(failure, place); ok {
		return []Fault{fault}
	}
	if strings.Contains(failure, "unable to parse SM or JSON patch") {
		place, about := t.malformedPatch(place)
		return []Fault{{
			Rule: ruleid.BuildFailed, Place: place, About: about, Message: "the patch is neither a merge patch nor a list of JSON operations",
			Fix: "A merge patch needs kind and metadata.name, even beside a target. A list that starts with [ must be strict JSON.",
		}}
	}
	if strings.Contains(failure, "must specify --enable-helm") {
		return []Fault{{
			Rule: ruleid.BuildFailed, Place: place, About: "helmCharts", NotForFlux: true,
			Message: "it has helmCharts, which Flux does not build", Fix: "Write a HelmRelease for each chart, if Flux is to apply them.",
		}}
	}
	cause := fieldErrors.ReplaceAllString(wrappedCause.ReplaceAllString(failure, ""), "$1 $2")
	cause = quotedSource.ReplaceAllString(cause, "…")
	cause = strings.ReplaceAll(strings.TrimRight(cause, `"\`), t.view.Root+"/", "")
	return []Fault{{Rule: ruleid.BuildFailed, Place: place, Message: "kustomize fails: " + cause, Fix: "Correct this kustomization; kustomize build on its directory shows the whole error."}}
}

// independentFaults keeps the first fault at each line, and one for a file that cannot be parsed.
func (t *Trace) independentFaults() []Fault {
	var faults []Fault
	seen := map[string]bool{}
	for _, fault := range t.faults {
		line := fmt.Sprint(fault.Place)
		if seen[line] || seen[fault.Place.Path] {
			continue
		}
		seen[line] = true
		if fault.Rule == ruleid.YAMLInvalid && fault.Place.Path != "" {
			seen[fault.Place.Path] = true
		}
		faults = append(faults, fault)
	}
	return faults
}

func (t *Trace) unmatchedMergePatch(failure string) (Fault, bool) {
	for _, p := range t.patches {
		own := identityOf(p.body)
		if p.target == nil && len(p.selected) == 0 && own.name != "" && strings.Contains(failure, "/"+own.name+".") && strings.Contains(failure, own.kind+".") {
			return Fault{
				Rule: ruleid.BuildFailed, Place: p.at(p.body.Line), Object: own.String(), About: p.about(),
				Message: fmt.Sprintf("the patch is for %s %s, which matches nothing in the build", own.kind, own.name),
				Fix:     p.nearMissFix(),
			}, true
		}
	}
	return Fault{}, false
}

func (t *Trace) failedOperation(pointer string) (Fault, bool) {
	for _, p := range t.patches {
		for _, operation := range yamlfile.Items(p.body) {
			path := yamlfile.Text(operation, "path")
			if len(p.selected) == 0 || path != pointer && !strings.HasSuffix(path, "/"+pointer) {
				continue
			}
			return Fault{
				Rule: ruleid.BuildFailed, Place: p.at(operation.Line), About: p.about() + " " + path,
				Message: fmt.Sprintf("the patch cannot %s %s: an object that it selects lacks that path or value", yamlfile.Text(operation, "op"), path),
				Fix:     "Add the missing parent first, or narrow the target. To set a field that may be absent, use a merge patch.",
			}, true
		}
	}
	return Fault{}, false
}

func (t *Trace) malformedPatch(fallback Place) (place Place, about string) {
	index := slices.IndexFunc(t.patches, func(p *patch) bool {
		own := identityOf(p.body)
		if p.body.Kind == yaml.SequenceNode {
			operation := slices.IndexFunc(p.body.Content, func(operation *yaml.Node) bool {
				key, _ := yamlfile.Entry(operation, "op")
				return key == nil || p.body.Style&yaml.FlowStyle != 0 && key.Style&yaml.DoubleQuotedStyle == 0
			})
			return operation >= 0
		}
		return own.kind == "" || own.name == ""
	})
	if index < 0 {
		return fallback, ""
	}
	return t.patches[index].at(t.patches[index].body.Line), t.patches[index].about()
}

// KnowsCause reports whether the trace met something that fails a build.
func (t *Trace) KnowsCause() bool { return len(t.faults) > 0 }

// Reads is what the trace read, which after a failure is more than the build did.
func (t *Trace) Reads() inputs.Set { return t.view.Reads }
