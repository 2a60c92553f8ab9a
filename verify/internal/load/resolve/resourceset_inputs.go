package resolve

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/adler32"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// maxPermutations is Flux Operator's own limit.
const maxPermutations = 10_000

// input is one set of values for a ResourceSet's templates.
type input = map[string]any

// providersOf returns the input providers that a set names or selects, sorted by name, and the entries of inputsFrom that name none.
func (c *run) providersOf(applier *fleet.Applier, set *resourceSet) (providers []*fleet.Object, missing []int) {
	for i, from := range set.InputsFrom {
		if from.Name != "" {
			key := fleet.Key{GroupKind: fleet.KindInputProvider, Namespace: applier.Namespace(), Name: from.Name}
			if provider := c.cluster.Find(applier.Home(), key); provider != nil {
				providers = append(providers, provider)
			} else {
				missing = append(missing, i)
			}
			continue
		}
		selector, err := metav1.LabelSelectorAsSelector(from.Selector)
		before := len(providers)
		for _, provider := range c.cluster.OfKind(fleet.KindInputProvider) {
			if err == nil && provider.Applier.Target == applier.Home() && provider.GetNamespace() == applier.Namespace() &&
				selector.Matches(labels.Set(provider.GetLabels())) {
				providers = append(providers, provider)
			}
		}
		if len(providers) == before {
			missing = append(missing, i)
		}
	}
	slices.SortStableFunc(providers, func(a, b *fleet.Object) int { return cmp.Compare(a.GetName(), b.GetName()) })
	return slices.CompactFunc(providers, func(a, b *fleet.Object) bool { return a.GetName() == b.GetName() }), missing
}

func selectsArtifacts(provider *fleet.Object) bool {
	return fieldpath.Text(provider.Object, "spec", "type") == "ExternalArtifact"
}

// exportedBy returns the one input of a provider, or nil if even their number is known only at run time.
// What the provider finds out for itself gets a placeholder.
func exportedBy(provider *fleet.Object) (exported input, isStatic bool) {
	kind := fieldpath.Text(provider.Object, "spec", "type")
	onlyNewest := fieldpath.Get(provider.Object, "spec", "filter", "limit") == int64(1)
	found := []string{"id"}
	switch {
	case kind == "Static":
	case onlyNewest && strings.HasSuffix(kind, "ArtifactTag"):
		found = append(found, "tag", "digest")
	case onlyNewest && strings.HasSuffix(kind, "Tag"):
		found = append(found, "tag", "sha")
	default:
		return nil, false
	}
	exported = input{}
	if defaults, ok := fieldpath.Get(provider.Object, "spec", "defaultValues").(map[string]any); ok {
		maps.Copy(exported, defaults)
	}
	for _, name := range found {
		exported[name] = placeholderFor(name)
	}
	// Objects that are named after it must not become one.
	exported["id"] = placeholderFor(checksum(provider.GetName()))
	return exported, kind == "Static"
}

func checksum(text string) string {
	return strconv.FormatUint(uint64(adler32.Checksum([]byte(text))), 10)
}

// provided is the inputs of one provider. The set itself is the first.
type provided struct {
	by     *fleet.Object
	inputs []input
}

func (p provided) withProvider(values input) input {
	values = maps.Clone(values)
	if values == nil {
		values = input{}
	}
	values["provider"] = input{"apiVersion": p.by.GetAPIVersion(), "kind": p.by.GetKind(), "name": p.by.GetName(), "namespace": p.by.GetNamespace()}
	return values
}

func flatten(all []provided) (inputs []input) {
	for _, p := range all {
		for _, values := range p.inputs {
			inputs = append(inputs, p.withProvider(values))
		}
	}
	return inputs
}

var notInKey = regexp.MustCompile(`[^a-z0-9]+`)

// permute gives every combination of one input from each provider, each under its provider's name.
func permute(all []provided, includeEmpty bool) (inputs []input, err error) {
	all = slices.DeleteFunc(slices.Clone(all), func(p provided) bool { return len(p.inputs) == 0 && !includeEmpty })
	if len(all) == 0 {
		return nil, nil
	}
	inputs, paths := []input{{}}, []string{""}
	for _, p := range all {
		if len(inputs)*len(p.inputs) > maxPermutations {
			return nil, fmt.Errorf("the inputs have more than %d permutations", maxPermutations)
		}
		key := strings.Trim(notInKey.ReplaceAllString(strings.ToLower(p.by.GetName()), "_"), "_")
		var longer []input
		var longerPaths []string
		for i, earlier := range inputs {
			for j, values := range p.inputs {
				combined, path := maps.Clone(earlier), fmt.Sprintf("%s/%s=%d", paths[i], key, j)
				combined[key], combined["id"] = p.withProvider(values), checksum(path[1:])
				longer, longerPaths = append(longer, combined), append(longerPaths, path)
			}
		}
		inputs, paths = longer, longerPaths
	}
	return inputs, nil
}

func encodeInputs(inputs []input) (encoded []json.RawMessage) {
	for _, values := range inputs {
		encoded = append(encoded, jsonf("%s", values))
	}
	return encoded
}
