package resolve

import (
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// variables is what one Kustomization substitutes.
type variables struct {
	// active is false when Flux would leave the objects alone.
	active bool
	strict bool
	values map[string]string
	// open means that more variables come from outside Git, so none can be called unset.
	open bool
	// given means that Git shows at least one variable, without which Flux would substitute nothing.
	given bool
	// assumed means that the repo shows no postBuild, so what would go wrong with one is no fault.
	assumed bool
	// absent and badNames hold indexes into substituteFrom.
	absent   []int
	badNames map[int]string
}

var variableName = regexp.MustCompile(`^[_[:alpha:]][_[:alpha:][:digit:]]*$`)

// variablesFor merges an applier's variables as Flux does. It is complete if every referenced object was found.
func (c *run) variablesFor(applier *fleet.Applier, find func(fleet.Key) *fleet.Object) (vars variables, complete bool) {
	postBuild := applier.Kustomization.Spec.PostBuild
	// What includes an overlay that stands alone may well substitute, and a webhook may add a postBuild.
	mutated := c.flux.mutation.Variables
	if postBuild == nil && !mutated && (applier.Parent != nil || !c.cluster.Standalone) {
		return vars, true
	}
	vars = variables{strict: c.cluster.FeatureGate(applier, fleet.StrictPostBuildSubstitutions), values: map[string]string{}, badNames: map[int]string{}, open: c.cluster.Standalone || mutated}
	maps.Copy(vars.values, c.Variables)
	maps.Copy(vars.values, c.entry.Variables)
	if postBuild == nil {
		vars.active, vars.assumed = true, true
		return vars, true
	}
	count := len(postBuild.Substitute)
	for i, reference := range postBuild.SubstituteFrom {
		object := find(fleet.Key{GroupKind: schema.GroupKind{Kind: reference.Kind}, Namespace: applier.Namespace(), Name: reference.Name})
		if object == nil {
			vars.open, vars.absent = true, append(vars.absent, i)
			continue
		}
		vars.open = vars.open || object.Uncertain != "" || object.IsFilledLater() || c.isProduced(applier.Home(), object.Key())
		data := dataOf(object)
		for _, name := range sortedKeys(data) {
			if !variableName.MatchString(name) {
				vars.badNames[i] = name
			} else if _, given := vars.values[name]; !given || !fleet.HasPlaceholder(data[name]) {
				vars.values[name] = data[name]
			}
		}
		count += len(data)
	}
	for _, name := range sortedKeys(postBuild.Substitute) {
		if vars.values[name] = postBuild.Substitute[name]; !variableName.MatchString(name) {
			vars.badNames[-1] = name
		}
	}
	vars.given = count > 0 || postBuild.SubstituteStrategy == kustomizev1.SubstituteStrategyAlways
	vars.active = vars.given || vars.open
	return vars, len(vars.absent) == 0
}

// products remembers what operators make for the first seen objects of the cluster.
type products struct {
	seen int
	made map[declaration]bool
}

// isProduced reports whether an operator writes the object too, as for an ExternalSecret whose target is in Git.
func (c *run) isProduced(target string, key fleet.Key) bool {
	for _, object := range c.cluster.Objects[c.products.seen:] {
		if kind := object.GroupVersionKind(); c.Catalogue != nil && contents.IsCustom(kind.GroupKind()) {
			item := contents.Item{Key: object.Key(), Applier: object.Applier, Object: object, Entry: c.Catalogue.For(kind)}
			for _, product := range item.Products() {
				c.products.made[declaration{object.Applier.Target, product.Key}] = true
			}
		}
	}
	c.products.seen = len(c.cluster.Objects)
	return c.products.made[declaration{target, key}]
}

// dataOf returns the decoded entries of a ConfigMap or a Secret.
func dataOf(object *fleet.Object) map[string]string {
	data := map[string]string{}
	for _, field := range []string{"data", "stringData"} {
		entries, _ := object.Object[field].(map[string]any)
		for key, value := range entries {
			data[key], _ = value.(string)
			if field == "data" && object.GetKind() == fleet.KindSecret.Kind {
				decoded, err := base64.StdEncoding.DecodeString(data[key])
				if err == nil {
					data[key] = string(decoded)
				}
			}
		}
	}
	return data
}

// reportOwnVariables finds a variable whose only source is optional, and is applied by the very build that needs it.
// One that is required holds up the start, which the order rules see.
func (o *output) reportOwnVariables() {
	if !o.vars.strict || !o.vars.given || o.applier.Parent == nil || o.cluster.Standalone || o.cluster.Flux.Bootstrapped {
		return
	}
	var faults []finding.Finding
	for _, index := range o.vars.absent {
		reference := o.applier.Kustomization.Spec.PostBuild.SubstituteFrom[index]
		own := o.cluster.Find(o.applier.Home(), fleet.Key{GroupKind: schema.GroupKind{Kind: reference.Kind}, Namespace: o.applier.Namespace(), Name: reference.Name})
		if own == nil || own.Applier != o.applier || !reference.Optional {
			return
		}
		data := dataOf(own)
		if i := slices.IndexFunc(o.needed, func(name string) bool { _, has := data[name]; return has }); i >= 0 {
			found := o.applier.Object.Finding(
				fmt.Sprintf("deadlock on a new cluster: the build fails without %s, and only that build applies the %s %s which holds it", o.needed[i], reference.Kind, reference.Name),
				"Move the "+reference.Kind+" to a Kustomization that comes first.", "spec", "postBuild", "substituteFrom", index)
			if reference.Kind == fleet.KindSecret.Kind {
				found.Severity = finding.Warning
			}
			faults = append(faults, found)
		}
	}
	for _, found := range faults {
		o.report(ruleid.ValuesDeadlock, found)
	}
}

var hashSuffix = regexp.MustCompile(`^-[a-z0-9]{10}$`)

func (o *output) reportVariableSources() {
	owner := o.applier.Object
	if owner == nil {
		return
	}
	for _, index := range slices.Sorted(maps.Keys(o.vars.badNames)) {
		path := []any{"spec", "postBuild", "substituteFrom", index}
		if index < 0 {
			path = []any{"spec", "postBuild", "substitute", o.vars.badNames[index]}
		}
		o.report(ruleid.VariableInvalid, owner.Finding(
			fmt.Sprintf("%q is not a valid variable name, which fails the whole build", o.vars.badNames[index]),
			"Use only letters, digits and underscores, or move the key to another object.", path...))
	}
	for _, index := range o.vars.absent {
		reference := o.applier.Kustomization.Spec.PostBuild.SubstituteFrom[index]
		key := fleet.Key{GroupKind: schema.GroupKind{Kind: reference.Kind}, Namespace: o.applier.Namespace(), Name: reference.Name}
		// One that the Kustomization has just applied itself is a deadlock, and not missing.
		if reference.Optional || o.cluster.Standalone || o.cluster.Find(o.applier.Home(), key) != nil {
			continue
		}
		reported := len(o.cluster.Problems)
		for _, other := range o.cluster.OfKind(schema.GroupKind{Kind: reference.Kind}) {
			if suffix, ok := strings.CutPrefix(other.GetName(), reference.Name); ok && hashSuffix.MatchString(suffix) && other.GetNamespace() == o.applier.Namespace() {
				o.report(ruleid.VariableSourceMissing, owner.Finding(
					fmt.Sprintf("%s %s is generated with a hash in its name, which kustomize does not write into substituteFrom", reference.Kind, reference.Name),
					"Set options.disableNameSuffixHash on its generator.", "spec", "postBuild", "substituteFrom", index))
			} else if ok && suffix == "" && other.Applier.Target == o.applier.Home() && !other.IsReplicated() {
				found := owner.Finding(
					fmt.Sprintf("%s %s is in namespace %s, but Flux looks for it in %s", reference.Kind, reference.Name, other.GetNamespace(), o.applier.Namespace()),
					"Put it in the Kustomization's own namespace, unless something outside Git makes one there.", "spec", "postBuild", "substituteFrom", index)
				found.Severity, found.Cause = finding.Warning, reference.Name
				o.report(ruleid.VariableSourceMissing, found)
				break
			}
		}
		// Where a variable was guessed or given, it has been said that they come from outside.
		guessed := len(o.guessedIn) > 0 && o.guessedIn[len(o.guessedIn)-1].Applier == o.applier
		if len(o.cluster.Problems) == reported && !guessed && len(o.Variables)+len(o.entry.Variables) == 0 {
			o.cluster.AddUnchecked(unchecked.VariableNotInGit, o.applier.ID(),
				fmt.Sprintf("it takes variables from the %s %s, which is not in Git, and fails while that does not exist", reference.Kind, reference.Name),
				"Set `optional: true` on the entry, or give a variable that it holds with --var NAME=VALUE.")
		}
	}
}
