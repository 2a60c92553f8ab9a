package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// SilentFaults returns what a successful build swallowed: keys and patches with no effect, and list entries lost.
// With partial, part of the build is not at hand, and a patch may be meant for that part.
func (t *Trace) SilentFaults(built []*unstructured.Unstructured, partial bool) []Fault {
	faults := slices.Concat(t.droppedKeys, t.skipped, t.droppedKustomizations())
	if !partial {
		faults = append(faults, t.unusedImages(built)...)
	}
	if len(t.patches) == 0 {
		return faults
	}
	builtFrom := map[*resource]*unstructured.Unstructured{}
	for _, object := range built {
		builtFrom[t.resourceOf(object)] = object
	}
	if !partial {
		faults = append(faults, t.unmatchedPatches(built, builtFrom)...)
	}
	for _, p := range t.patches {
		faults = append(faults, p.droppedEntries(builtFrom)...)
	}
	return faults
}

// droppedKustomizations reports Flux Kustomizations with kustomize's own apiVersion, which the controller takes for build files.
func (t *Trace) droppedKustomizations() (faults []Fault) {
	for _, r := range t.resources {
		id := r.current()
		if id.kind == "Kustomization" && strings.HasPrefix(id.apiVersion, "kustomize.config.k8s.io/") && yamlfile.Get(r.node, "spec", "sourceRef") != nil {
			faults = append(faults, Fault{
				Rule: ruleid.FluxObjectInvalid, Place: Place{Path: r.path, Line: yamlfile.Get(r.node, "apiVersion").Line}, Object: id.String(),
				About:   "apiVersion",
				Message: "this Flux Kustomization has the apiVersion of a kustomization.yaml, so Flux drops it without a word",
				Fix:     "Write apiVersion: kustomize.toolkit.fluxcd.io/v1.",
			})
		}
	}
	return faults
}

// unmatchedPatches reports a patch only if it matches nothing wherever this build uses it.
func (t *Trace) unmatchedPatches(built []*unstructured.Unstructured, builtFrom map[*resource]*unstructured.Unstructured) []Fault {
	var faults []Fault
	effective := map[string]bool{}
	for _, p := range t.patches {
		// An empty scope is a bootstrap directory whose files Flux has yet to write.
		if p.target == nil || len(p.scope) == 0 || p.matchesSomething(t, built, builtFrom) {
			effective[fmt.Sprint(p.targetAt)] = true
		} else if !p.shared || p.hasWrongAPIVersion() || p.hasMisspeltKind() {
			faults = append(faults, Fault{
				Rule: ruleid.PatchMatchesNothing, Place: p.targetAt, About: p.about(), Fix: p.nearMissFix(), Slip: p.targetSlip(),
				Object:  identity{kind: p.target.Kind, namespace: p.target.Namespace, name: p.target.Name}.String(),
				Message: "the patch's target (" + describe(*p.target) + ") matches nothing, so the build succeeds without it",
			})
		}
	}
	return slices.DeleteFunc(faults, func(fault Fault) bool { return effective[fmt.Sprint(fault.Place)] })
}

func (p *patch) matchesSomething(t *Trace, built []*unstructured.Unstructured, builtFrom map[*resource]*unstructured.Unstructured) bool {
	for _, r := range p.selected {
		// An object that is not in the output was deleted, perhaps by this patch.
		if object := builtFrom[r]; object == nil || p.labelsAllow(r.node, object.Object) {
			return true
		}
	}
	// The trace does not see every rename, so an object that it did not predict gets the benefit of the doubt.
	selects := p.selector()
	return slices.ContainsFunc(built, func(object *unstructured.Unstructured) bool {
		id := builtIdentity(object)
		if !selects(id) || !p.labelsAllow(nil, object.Object) {
			return false
		}
		r := t.resourceOf(object)
		return r == nil || r.current() != id
	})
}

func (p *patch) wanted() kustomize.Selector {
	if p.target != nil {
		return *p.target
	}
	own := identityOf(p.body)
	return kustomize.Selector{Kind: own.kind, Name: own.name, Namespace: own.namespace}
}

func (p *patch) firstMatching(target kustomize.Selector) (identity, bool) {
	selects := matcher(target)
	for _, r := range p.scope {
		if index := slices.IndexFunc(r.history, selects); index >= 0 {
			return r.history[index], true
		}
	}
	return identity{}, false
}

// hasWrongAPIVersion reports whether only the version keeps the target from matching.
func (p *patch) hasWrongAPIVersion() bool {
	target := p.wanted()
	target.Version = ""
	_, found := p.firstMatching(target)
	return found && len(p.selected) == 0 && target.Kind != ""
}

// hasMisspeltKind spares siblings such as VMAgent and VMAlert, which differ near the start.
func (p *patch) hasMisspeltKind() bool {
	const stem = 4
	written := p.wanted().Kind
	if _, found := p.firstMatching(kustomize.Selector{Kind: written}); found {
		return false
	}
	return slices.ContainsFunc(p.scope, func(r *resource) bool {
		kind := r.current().kind
		return min(len(kind), len(written)) > stem && strings.EqualFold(kind[:stem], written[:stem]) &&
			max(len(kind)-len(written), len(written)-len(kind)) <= 1 && text.Nearest(written, []string{kind}) != ""
	})
}

func (p *patch) nearMissFix() string {
	target := p.wanted()
	if len(p.selected) > 0 {
		return "No object there has the labels or annotations that the target asks for. Correct the selector, or remove the patch."
	}
	if id, ok := p.firstMatching(kustomize.Selector{Kind: target.Kind, Name: target.Name, Namespace: target.Namespace}); ok && (p.target != nil || id.apiVersion != identityOf(p.body).apiVersion) {
		return fmt.Sprintf("%s %s has apiVersion %s: use that group and version.", id.kind, id.name, id.apiVersion)
	}
	if id, ok := p.firstMatching(kustomize.Selector{Kind: target.Kind, Name: target.Name}); ok {
		return fmt.Sprintf("When the patch runs, %s %s has namespace %q: use that.", id.kind, id.name, id.namespace)
	}
	var names, kinds []string
	for _, r := range p.scope {
		kinds = append(kinds, r.current().kind)
		if anchored(target.Kind)(r.current().kind) {
			names = append(names, r.history[0].name)
		}
	}
	if nearest := text.Nearest(target.Name, names); nearest != "" {
		return "Write the name " + nearest + "."
	}
	if nearest := text.Nearest(target.Kind, kinds); nearest != "" && len(names) == 0 {
		return "Write the kind " + nearest + "."
	}
	return "Correct what the patch names, or remove it."
}

func describe(target kustomize.Selector) string {
	var parts []string
	for _, field := range [][2]string{
		{"group", target.Group}, {"version", target.Version}, {"kind", target.Kind}, {"namespace", target.Namespace},
		{"name", target.Name}, {"labels", target.LabelSelector}, {"annotations", target.AnnotationSelector},
	} {
		if field[1] != "" {
			parts = append(parts, field[0]+" "+field[1])
		}
	}
	return strings.Join(parts, ", ")
}

// unmergedLists are the lists of Flux objects that people add to in overlays. None has a merge key.
var unmergedLists = [][]string{
	{"spec", "valuesFrom"}, {"spec", "dependsOn"}, {"spec", "healthCheckExprs"}, {"spec", "healthChecks"},
	{"spec", "postBuild", "substituteFrom"},
}

// droppedEntries reports a merge patch that looks like an addition, since it repeats none
// of the list, and yet replaces it. An empty or partly repeated list is taken as meant.
func (p *patch) droppedEntries(builtFrom map[*resource]*unstructured.Unstructured) []Fault {
	var faults []Fault
	for _, path := range unmergedLists {
		key, replacement := yamlfile.Entry(yamlfile.Get(p.body, path[:len(path)-1]...), path[len(path)-1])
		if key == nil || len(replacement.Content) == 0 {
			continue
		}
		for _, r := range p.selected {
			object := builtFrom[r]
			// After a rename that the trace did not see, which object came from which file is a guess.
			if object == nil || object.GetName() != r.current().name {
				continue
			}
			if !strings.Contains(r.current().apiVersion, ".toolkit.fluxcd.io/") || !p.labelsAllow(r.node, object.Object) {
				continue
			}
			if lost := lostEntries(yamlfile.Items(r.node, path...), object, path); len(lost) > 0 {
				faults = append(faults, Fault{
					Rule: ruleid.PatchDropsEntries, Place: p.at(key.Line), Object: builtIdentity(object).String(), About: strings.Join(path, "."),
					Message: fmt.Sprintf("the patch replaces %s instead of adding to it, and drops %s", strings.Join(path, "."), strings.Join(lost, ", ")),
					Fix:     fmt.Sprintf("Repeat those entries in the patch, or append with a JSON patch: op add, path /%s/-.", strings.Join(path, "/")),
				})
			}
		}
	}
	return faults
}

func lostEntries(written []*yaml.Node, object *unstructured.Unstructured, path []string) []string {
	value, _, _ := unstructured.NestedFieldNoCopy(object.Object, path...)
	kept, _ := value.([]any)
	var lost []string
	for _, item := range written {
		if slices.ContainsFunc(kept, func(entry any) bool { return sameName(item, entry) }) {
			return nil
		}
		lost = append(lost, strings.TrimSpace(yamlfile.Text(item, "kind")+" "+yamlfile.Text(item, "name")))
	}
	return lost
}
