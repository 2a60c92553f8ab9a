package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// valuesProviders is what may make a ConfigMap or Secret that no manifest shows.
type valuesProviders struct {
	// made holds the namespace and name that an operator is known or likely to use. The namespace is empty for any.
	made map[[2]string]bool
	// unseen holds the appliers whose content is not known, by the namespace that they fill. It is empty for any.
	unseen map[string][]*fleet.Applier
	// names lists each kind's objects by namespace, and namespaces by name.
	names, namespaces map[[2]string][]string
}

func (c *run) valuesProviders() *valuesProviders {
	p := &valuesProviders{made: map[[2]string]bool{}, unseen: map[string][]*fleet.Applier{}, names: map[[2]string][]string{}, namespaces: map[[2]string][]string{}}
	index := contents.New(c.cluster, c.Catalogue)
	for _, applier := range c.cluster.Appliers {
		switch {
		case applier.Release == nil && applier.State != fleet.Resolved:
			p.unseen[""] = append(p.unseen[""], applier)
		case applier.Release != nil && (applier.State != fleet.Resolved || applier.Chart.ValuesIncomplete && readsSecret(applier)):
			namespace := applier.Release.GetReleaseNamespace()
			p.unseen[namespace] = append(p.unseen[namespace], applier)
		}
		for _, item := range index.Of(applier) {
			p.note(item)
		}
	}
	return p
}

func readsSecret(release *fleet.Applier) bool {
	return slices.ContainsFunc(release.Release.Spec.ValuesFrom, func(reference meta.ValuesReference) bool { return reference.Kind == fleet.KindSecret.Kind })
}

func (p *valuesProviders) note(item *contents.Item) {
	for _, product := range item.Products() {
		if product.GroupKind == fleet.KindSecret || product.GroupKind == fleet.KindConfigMap {
			p.made[[2]string{item.Namespace, product.Name}] = true
		}
	}
	switch {
	case item.Object == nil:
	case item.GroupKind == fleet.KindSecret || item.GroupKind == fleet.KindConfigMap:
		byNamespace, byName := [2]string{item.Kind, item.Namespace}, [2]string{item.Kind, item.Name}
		p.names[byNamespace], p.namespaces[byName] = append(p.names[byNamespace], item.Name), append(p.namespaces[byName], item.Namespace)
		if item.Object.IsReplicated() {
			p.made[[2]string{"", item.Name}] = true
		}
	case item.Entry == nil && contents.IsCustom(item.GroupKind), item.Kind == "Job":
		// With no contract to go by, an operator or a Job may make whatever it names.
		visitLeaves(item.Object.Object, nil, func(_ []any, leaf any) {
			if text, ok := leaf.(string); ok {
				for word := range strings.FieldsSeq(text) {
					p.made[[2]string{item.Namespace, word}] = true
				}
			}
		})
	}
}

func (p *valuesProviders) makes(key fleet.Key) bool {
	return p.made[[2]string{key.Namespace, key.Name}] || p.made[[2]string{"", key.Name}]
}

// mayHide reports whether an applier other than the release itself could hold the object unseen.
func (p *valuesProviders) mayHide(r *release) bool {
	return r.cluster.Standalone || len(p.unseen[""]) > 0 ||
		slices.ContainsFunc(p.unseen[r.applier.Namespace()], func(other *fleet.Applier) bool { return other != r.applier }) ||
		slices.ContainsFunc(r.applier.DependsOn(), func(dependency meta.DependencyReference) bool {
			object := r.cluster.Find(r.applier.Home(), fleet.Key{GroupKind: fleet.KindHelmRelease, Namespace: dependency.Namespace, Name: dependency.Name})
			return object != nil && object.Declares.State != fleet.Resolved
		})
}

// reportGaps judges the valuesFrom entries that were not found, and reports whether one certainly stops the release.
func (r *release) reportGaps(providers func() *valuesProviders) (stopped bool) {
	for _, gap := range r.values.gaps {
		reference := r.applier.Release.Spec.ValuesFrom[gap.index]
		key := valuesKey(r.applier, reference)
		object := r.cluster.Find(r.applier.Home(), key)
		comes := providers().makes(key) || fleet.HasPlaceholder(reference.Name+reference.ValuesKey) ||
			object != nil && (!gap.hasObject || object.Uncertain != "" || object.IsFilledLater())
		var found finding.Finding
		switch {
		case comes && reference.Optional:
			r.markIncomplete()
			continue
		case comes:
			continue
		case reference.Optional:
			r.valuesOpen = r.valuesOpen || object == nil && providers().mayHide(r)
			continue
		case object != nil:
			found = r.missingKey(gap.index, reference, object)
		default:
			var certain bool
			if found, certain = r.missingObject(gap.index, reference, providers()); !certain {
				r.cluster.AddUnchecked(unchecked.ValuesNotInGit, r.applier.ID(), "a "+reference.Kind+" in its valuesFrom is not in the repo, but may come from something unchecked", "Run `fluxgate pull`, or give the other sources with --source.")
				continue
			}
		}
		r.problem(ruleid.ValuesMissing, found)
		stopped = stopped || found.Severity == ""
	}
	return stopped
}

func (r *release) missingKey(index int, reference meta.ValuesReference, object *fleet.Object) finding.Finding {
	keys, wanted := sortedKeys(dataOf(object)), reference.GetValuesKey()
	has, fix := "it has no keys", "Add the key, or correct valuesKey."
	if len(keys) > 0 {
		has = "it has " + strings.Join(keys[:min(len(keys), 20)], ", ")
	}
	if nearest := text.Nearest(wanted, keys); nearest != "" {
		fix = "Write " + nearest + ", or add the key."
	}
	if fieldpath.Get(object.Object, "binaryData", wanted) != nil {
		fix = "Move it from binaryData, which Flux does not read, to data. kustomize puts a file there if it is not UTF-8."
	}
	found := r.applier.Object.Finding(fmt.Sprintf("%s %s has no key %s; %s", reference.Kind, reference.Name, wanted, has), fix, "spec", "valuesFrom", index, "valuesKey")
	found = found.MendedBy(r.applier.Object.Correct(wanted, keys, "spec", "valuesFrom", index, "valuesKey"))
	if len(keys) == 0 && reference.Kind == fleet.KindSecret.Kind {
		// An empty Secret is often a shell that is filled by hand.
		found.Severity = finding.Warning
	}
	return found
}

func (r *release) missingObject(index int, reference meta.ValuesReference, p *valuesProviders) (found finding.Finding, certain bool) {
	kind, name, namespace := reference.Kind, reference.Name, r.applier.Namespace()
	if group := (schema.GroupKind{Kind: kind}); group != fleet.KindSecret && group != fleet.KindConfigMap {
		// The dry run refuses the kind.
		return found, false
	}
	found = r.applier.Object.Finding(fmt.Sprintf("nothing in the repo makes %s %s/%s, and the release does not start without it", kind, namespace, name),
		"Add it, or set optional: true.", "spec", "valuesFrom", index, "name")
	found.Cause = found.Message
	neighbours := p.names[[2]string{kind, namespace}]
	if slices.ContainsFunc(neighbours, func(other string) bool {
		suffix, ok := strings.CutPrefix(other, name)
		return ok && hashSuffix.MatchString(suffix)
	}) {
		found.Message = fmt.Sprintf("%s %s is generated with a hash in its name, which kustomize does not write into valuesFrom", kind, name)
		found.Fix = "Add a nameReference for spec/valuesFrom/name under configurations, or set options.disableNameSuffixHash on its generator."
		return found, true
	}
	if kind == fleet.KindSecret.Kind {
		// It may have been made by hand.
		found.Severity, found.Fix = finding.Warning, "Add it with SOPS or an ExternalSecret; a rebuilt cluster will not have one that was made by hand."
	}
	if nearest := text.Nearest(name, neighbours); nearest != "" {
		found.Fix = "Write " + nearest + "."
		found = found.MendedBy(r.applier.Object.Correct(name, neighbours, "spec", "valuesFrom", index, "name"))
	} else if elsewhere := p.namespaces[[2]string{kind, name}]; len(elsewhere) > 0 {
		found.Fix = fmt.Sprintf("It is in the namespace %s, but Flux looks only in the HelmRelease's own.", cmp.Or(elsewhere[0], "default"))
	}
	return found, !p.mayHide(r)
}
