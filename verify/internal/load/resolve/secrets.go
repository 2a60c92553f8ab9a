package resolve

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// shortestPrivateName is the length from which a secret that stands in an object's name is masked in all text.
// Masking a shorter word there would leave reports that name nothing.
const shortestPrivateName = 12

// traceSecrets records, once a Kustomization's or ResourceSet's objects are all in the cluster, which secrets went into each.
// handed may be in any of them, and are masked by their letters. substituted gives the secrets and the twin of one.
func (c *run) traceSecrets(applier *fleet.Applier, handed []string, substituted func(index int) ([]string, func() map[string]any)) {
	if owner := applier.Object; owner != nil && owner.Secrets != nil {
		// Its own patches, names and templates pass on what was substituted into them.
		handed = append(handed, owner.Secrets.Reached(owner.Object, func(object map[string]any) any {
			spec, _ := object["spec"].(map[string]any)
			spec = maps.Clone(spec)
			for _, kept := range []string{"postBuild", "path", "sourceRef", "dependsOn", "decryption", "healthChecks"} {
				delete(spec, kept)
			}
			return spec
		})...)
	}
	byLetters := redact.NewMasker(handed)
	for i, object := range applier.Objects {
		values, twin := substituted(i)
		if len(handed) > 0 {
			made := twin
			values, twin = slices.Concat(values, handed), func() map[string]any {
				content := object.Object
				if made != nil {
					content = made()
				}
				return mapTexts(content, byLetters.ScrambleIn)
			}
		}
		object.Secrets = redact.NewFlow(values, twin)
		c.hideSecretName(object)
	}
}

func (c *run) hideSecretName(object *fleet.Object) {
	if object.Secrets == nil {
		return
	}
	for _, value := range object.Secrets.Values {
		if len(value) >= shortestPrivateName && strings.Contains(object.ID(), value) && object.Secrets.Text(object.Object, value) != value {
			c.cluster.SecretValues = append(c.cluster.SecretValues, value)
		}
	}
}

// traceInputs is traceSecrets for a ResourceSet.
func (s *setRun) traceInputs() {
	inputs := redact.Credentials(fieldpath.Get(s.applier.Object.Object, "spec", "inputs"))
	for _, provider := range s.providers {
		defaults := func(object map[string]any) any { return fieldpath.Get(object, "spec", "defaultValues") }
		inputs = slices.Concat(inputs, redact.Credentials(defaults(provider.Object)), provider.Secrets.Reached(provider.Object, defaults))
	}
	s.traceSecrets(s.applier, slices.DeleteFunc(inputs, fleet.HasPlaceholder), func(int) ([]string, func() map[string]any) { return nil, nil })
}

// traceVariables is traceSecrets for a Kustomization.
func (o *output) traceVariables() {
	items, isSecret := o.items, sync.OnceValue(o.secretVariables)
	earlier := len(o.applier.Objects) - len(items)
	o.traceSecrets(o.applier, o.replacedSecrets(), func(index int) (values []string, twin func() map[string]any) {
		if index < earlier || items[index-earlier].substitution.result == nil {
			return nil, nil
		}
		asBuilt := items[index-earlier].asBuilt
		scrambled := o.vars
		scrambled.values = map[string]string{}
		for _, name := range asBuilt.variables {
			value, isSet := o.vars.values[name]
			if isSet && !fleet.HasPlaceholder(value) && (isSecret()[name] || redact.IsCredential(name, value)) {
				values, value = append(values, strings.ReplaceAll(value, "\n", "")), redact.Scramble(value)
			}
			if isSet {
				scrambled.values[name] = value
			}
		}
		return values, func() map[string]any {
			other := &output{run: o.run, applier: o.applier, from: o.from, built: o.built, vars: scrambled}
			if twin := other.finish(asBuilt); twin.substitution.result != nil {
				return twin.final.Object
			}
			return nil
		}
	})
}

// secretVariables names the variables whose value is a Secret's, or was made of one.
func (o *output) secretVariables() map[string]bool {
	secret := map[string]bool{}
	postBuild := o.applier.Kustomization.Spec.PostBuild
	if postBuild == nil {
		return secret
	}
	for _, reference := range postBuild.SubstituteFrom {
		key := fleet.Key{GroupKind: schema.GroupKind{Kind: reference.Kind}, Namespace: o.applier.Namespace(), Name: reference.Name}
		if object := o.cluster.Find(o.applier.Home(), key); object != nil {
			hidden := object.Secrets.Hide(object.Object)
			for name, value := range dataOf(object) {
				if o.vars.values[name] == value {
					secret[name] = key.GroupKind == fleet.KindSecret || fieldpath.Text(hidden, "data", name) != value
				}
			}
		}
	}
	var hidden map[string]any
	if owner := o.applier.Object; owner != nil && owner.Secrets != nil {
		hidden = owner.Secrets.Hide(owner.Object)
	}
	for name, value := range postBuild.Substitute {
		secret[name] = hidden != nil && fieldpath.Text(hidden, "spec", "postBuild", "substitute", name) != value
	}
	return secret
}

var secretField = regexp.MustCompile(`(?i)fieldPath"?:\s*["']?(?:data|stringData)\.\[?([\w.-]+)`)

// replacedSecrets returns the values that the build's replacements may have copied out of its Secrets.
func (o *output) replacedSecrets() (values []string) {
	for _, object := range o.applier.Objects {
		if object.Key().GroupKind != fleet.KindSecret {
			continue
		}
		for key, value := range dataOf(object) {
			if !fleet.HasPlaceholder(value) && o.replacedKeys()[key] {
				values = append(values, value)
			}
		}
	}
	slices.Sort(values)
	return values
}

// replacedKeys are the keys of data that a file of the build names as the source of a replacement.
func (o *output) replacedKeys() map[string]bool {
	return o.replacements.Get(o.built, func() map[string]bool {
		keys := map[string]bool{}
		for path := range o.built.Reads {
			content, _ := yamlfile.Read(path)
			for _, match := range secretField.FindAllSubmatch(content, -1) {
				keys[string(match[1])] = true
			}
		}
		return keys
	})
}
