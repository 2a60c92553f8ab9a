package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// The one label that opts out, and its value.
// optOutLabels keep a component that is meant for every release off one, with the value retryLabelOff.
var optOutLabels = []string{"retry.fluxgate/on-failure", "drift.fluxgate/detection", keepLabel}

const (
	keepLabel     = "keep.fluxgate/data"
	retryLabelOff = "disabled"
)

var labelInvalid = Rule{
	ID:       ruleid.LabelInvalid,
	Harm:     finding.ReadyLies,
	Explains: missingGuarantees,
	Severity: finding.Error,
	Summary:  "A fluxgate label is misspelt, has the wrong value or is in the wrong place",
	Explanation: "Components select by the exact key and the value `enabled`, on a HelmRelease or a Flux Kustomization. " +
		"Anything else selects nothing, and kustomize does not say so.\n\n" +
		"Correct the label. The labels are listed in docs/catalogue.md and docs/components.md.",
	Check: func(pass *Pass) []finding.Finding { return oncePerPass(pass, checkLabels).invalid },
}

var labelWithoutEffect = Rule{
	ID:       ruleid.LabelWithoutEffect,
	Harm:     finding.ReadyLies,
	Explains: missingGuarantees,
	Severity: finding.Error,
	Summary:  "A label asks for a component that the cluster does not apply",
	Explanation: "A release asks by label and a cluster grants by listing the component. Without it the release has no gate, exemption or dependency, although it looks as if it had.\n\n" +
		"List the component under `components:`. If it is listed, the label comes too late: a selector sees only the labels that are there when the component runs, " +
		"so put the label in the base and not in the overlay's own patch. A later merge patch of the list also drops what the component added.",
	Check: func(pass *Pass) []finding.Finding { return oncePerPass(pass, checkLabels).ineffective },
}

type labelCheck struct {
	pass                 *Pass
	invalid, ineffective []finding.Finding
}

func checkLabels(pass *Pass) *labelCheck {
	c := &labelCheck{pass: pass}
	for _, object := range pass.Objects {
		labels := ourKeys(object, "labels")
		for _, key := range slices.Sorted(maps.Keys(labels)) {
			// A value that is not a string has a rule of its own.
			if value, isText := labels[key].(string); isText && !fleet.HasPlaceholder(key+value) {
				c.label(object, key, value)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(ourKeys(object, "annotations"))) {
			if asksForComponent(key) && labels[key] == nil && object.Declares != nil {
				c.invalid = append(c.invalid, object.Finding(key+" is an annotation, and components select by label", "Move it to metadata.labels.", "metadata", "annotations", key))
			}
		}
	}
	return c
}

// ourKeys returns the labels or annotations whose prefix names fluxgate, or nearly does.
func ourKeys(object *fleet.Object, field string) (ours map[string]any) {
	metadata, _ := object.Object["metadata"].(map[string]any)
	all, _ := metadata[field].(map[string]any)
	for key, value := range all {
		prefix, _, hasPrefix := strings.Cut(key, "/")
		purpose, domain, _ := strings.Cut(prefix, ".")
		nearly := slices.Contains([]string{"gate", "exempt", "needs", "retry", "keep", "drift"}, purpose) && text.Misspelt(domain, []string{"fluxgate"}) != ""
		if hasPrefix && strings.Contains(prefix, "fluxgate") || strings.Contains(key, ".fluxgate.") || nearly {
			if ours == nil {
				ours = map[string]any{}
			}
			ours[key] = value
		}
	}
	return ours
}

func asksForComponent(key string) bool {
	return slices.ContainsFunc([]string{catalogue.GateLabelPrefix, catalogue.ExemptLabelPrefix, catalogue.NeedsLabelPrefix},
		func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

type labelKeys []string

func listLabelKeys(pass *Pass) labelKeys {
	keys := append(catalogue.BuiltinNeeds(), optOutLabels...)
	if pass.Catalogue != nil {
		for _, entry := range slices.Concat(pass.Catalogue.Local(), pass.Catalogue.Entries) {
			if entry.Label != "" {
				keys = append(keys, entry.Label)
			}
		}
	}
	return keys
}

func (c *labelCheck) label(object *fleet.Object, key, value string) {
	at := []any{"metadata", "labels", key}
	invalid := func(message, fix string, mend ...finding.Mend) {
		c.invalid = append(c.invalid, withCause(message, object.Finding(message, fix, at...).MendedBy(mend...)))
	}
	applier, known := object.Declares, slices.Contains(oncePerPass(c.pass, listLabelKeys), key)
	switch {
	case applier == nil || applier.Kind() == fleet.KindResourceSet.Kind:
		if known && key != keepLabel && !isSpread(object, key) {
			invalid(fmt.Sprintf("the label %s does nothing on a %s", key, object.GetKind()), "Move it to the HelmRelease or Kustomization that applies the object.")
		}
	case slices.Contains(optOutLabels, key):
		if value != retryLabelOff && value != catalogue.LabelValue {
			invalid(fmt.Sprintf("the label %s has the value %q, which changes nothing", key, value), fmt.Sprintf("Write `%s: %s`, or remove the label.", key, retryLabelOff))
		}
	case strings.HasPrefix(key, "ignore.fluxgate/"):
		invalid(key+" is a label, and only an annotation ignores a rule", "Move it to metadata.annotations.")
	case asksForComponent(key) && value == retryLabelOff:
		// An overlay's way to turn off what its base asks for.
	case (known || asksForComponent(key)) && value != catalogue.LabelValue:
		var mend finding.Mend
		if slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(value)) || text.Misspelt(value, []string{catalogue.LabelValue}) != "" {
			mend = object.Set(catalogue.LabelValue, at...)
		}
		invalid(fmt.Sprintf("the label %s has the value %q, and its component selects only %q", key, value, catalogue.LabelValue),
			fmt.Sprintf("Write `%s: %s`.", key, catalogue.LabelValue), mend)
	case c.hadEffect(applier, key):
	case known && (!c.pass.Standalone || object.Template != ""):
		message, fix, mend := c.describeNoEffect(applier, key)
		c.ineffective = append(c.ineffective, withCause(key, object.Finding(message, fix, at...).MendedBy(mend)))
	case !known:
		if nearest := c.nearest(key); nearest != "" {
			var mend finding.Mend
			if text.OnlyNearest(key, oncePerPass(c.pass, listLabelKeys)) == nearest {
				mend = object.Rename(nearest, at...)
			}
			invalid("no component selects the label "+key, "Write "+nearest+".", mend)
		} else if !c.pass.Standalone {
			invalid("no component selects the label "+key, "List the component that you wrote for it, or pick a label from `fluxgate add --list`.")
		}
	}
}

// nearest compares names apart from their prefix, whose length would let any two names pass for alike.
func (c *labelCheck) nearest(key string) string {
	_, name, _ := strings.Cut(key, "/")
	byName := map[string][]string{}
	for _, known := range oncePerPass(c.pass, listLabelKeys) {
		_, knownName, _ := strings.Cut(known, "/")
		byName[knownName] = append(byName[knownName], known)
	}
	if byName[name] == nil {
		name = text.Nearest(name, slices.Sorted(maps.Keys(byName)))
	}
	if candidates := byName[name]; len(candidates) == 1 {
		return candidates[0]
	} else if len(candidates) > 1 {
		return text.Nearest(key, candidates)
	}
	return text.Misspelt(key, oncePerPass(c.pass, listLabelKeys))
}

// isSpread recognises a label that kustomize's labels or Flux's commonMetadata put on everything nearby.
func isSpread(object *fleet.Object, key string) bool {
	return carriesLabel(object.Applier, key) || slices.ContainsFunc(object.Applier.Objects, func(other *fleet.Object) bool {
		return other.Declares != nil && carriesLabel(other.Declares, key)
	})
}

func (c *labelCheck) entry(key string) *catalogue.Entry {
	if c.pass.Catalogue == nil {
		return nil
	}
	return c.pass.Catalogue.ForLabel(key)
}

func (c *labelCheck) hadEffect(applier *fleet.Applier, key string) bool {
	if entry := c.entry(key); entry != nil && entry.Contract.Family != nil {
		return slices.ContainsFunc(applier.Gates(), func(check kustomize.CustomHealthCheck) bool {
			return entry.Contract.Family.Covers(fleet.GateKind(check).Group)
		})
	} else if entry != nil {
		found := applier.GateFor(fleet.GateKind(*entry.Check))
		return found != nil && found.Kind == entry.Check.Kind
	}
	// A component of the user's own, or a needs component that names another release, shows as an
	// entry from another file that no other label accounts for.
	name, isNeeds := strings.CutPrefix(key, catalogue.NeedsLabelPrefix)
	field, unclaimed := "healthCheckExprs", []int{}
	if isNeeds {
		field = "dependsOn"
		for _, dependency := range startGraph(c.pass).Dependencies(applier) {
			if dependency.Name == name {
				return true
			} else if !carriesLabel(applier, catalogue.NeedsLabelPrefix+dependency.Name) {
				unclaimed = append(unclaimed, dependency.Index)
			}
		}
	} else if asksForComponent(key) {
		for index, check := range applier.Gates() {
			if entry, _ := entryFor(c.pass, applier, check); entry == nil || !carriesLabel(applier, entry.Label) {
				unclaimed = append(unclaimed, index)
			}
		}
	}
	return slices.ContainsFunc(unclaimed, func(index int) bool {
		return applier.Object.Source.Locate("spec", field, index).File != applier.Object.Source.Locate("metadata", "name").File
	})
}

func (c *labelCheck) describeNoEffect(applier *fleet.Applier, key string) (message, fix string, mend finding.Mend) {
	entry := c.entry(key)
	name := strings.TrimPrefix(key, catalogue.NeedsLabelPrefix)
	component, lack := builtinComponent(c.pass, "needs/"+name), "dependsOn entry for "+name
	if entry != nil {
		component, lack = componentOf(c.pass, entry), "healthCheckExprs entry for "+entry.Contract.Resource.GroupKind().String()
	}
	message = fmt.Sprintf("the label %s had no effect: the %s is built with no %s", key, applier.Kind(), lack)
	switch {
	case entry == nil && applier.Release == nil:
		return message, "Move the label to a HelmRelease; a Kustomization can depend only on Kustomizations.", mend
	case applier.Parent != nil && applier.Parent.Release != nil:
		if entry != nil {
			return message, componentAdvice(c.pass, applier, entry), mend
		}
		return message, "Write the entry into the chart's template; components cannot reach what a chart renders.", mend
	}
	granted := grantOf(applier.Object, component)
	if granted.where != "" {
		return message, "List " + granted.where + ".", granted.Mend
	}
	return message, fmt.Sprintf("List %s under `components:`; if it is listed, set the label in the base, since the overlay's own patches come too late.",
		component.Dir), granted.Mend
}

// missingGuarantees are the rules that fire for want of what a label would have given.
var missingGuarantees = []string{ruleid.UngatedResource, ruleid.NeverSettles, ruleid.CRDNotOrdered, ruleid.WebhookNotOrdered, ruleid.ReferenceNotOrdered}
