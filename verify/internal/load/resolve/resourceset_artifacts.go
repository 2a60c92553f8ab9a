package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// artifactProvider is the spec of an input provider of the type ExternalArtifact.
type artifactProvider struct {
	DefaultValues input `json:"defaultValues"`
	Filter        struct {
		Limit int `json:"limit"`
	} `json:"filter"`
	Selectors []artifactSelector `json:"selectors"`
}

type artifactSelector struct {
	metav1.LabelSelector
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
}

func (s artifactSelector) selects(ref sourceRef, home string, set labels.Set) bool {
	if s.Namespace != "*" && cmp.Or(s.Namespace, home) != ref.namespace {
		return false
	}
	if s.Name != "" {
		return s.Name == ref.name
	}
	selector, err := metav1.LabelSelectorAsSelector(&s.LabelSelector)
	return err == nil && selector.Matches(set)
}

func (g generated) labels() labels.Set {
	set := labels.Set{}
	maps.Copy(set, g.Spec.CommonMetadata.Labels)
	for name, value := range g.captures {
		set[name] = strings.ToLower(value)
	}
	set["app.kubernetes.io/managed-by"] = fleet.SourceWatcher
	return set
}

// artifactInputs gives an input for each generated artifact that a provider selects, or nil if they are not all known.
func (c *run) artifactInputs(provider *fleet.Object) (inputs []input) {
	if c.indexGenerators(0) != nil {
		return nil
	}
	spec := decodeLeniently[struct {
		Spec artifactProvider `json:"spec"`
	}](provider.Object, new(decodedApplier)).Spec
	for _, ref := range slices.SortedFunc(slices.Values(c.generators.names), func(a, b sourceRef) int {
		return cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name))
	}) {
		set := c.generators.artifacts[ref].labels()
		if ref.target != provider.Applier.Target || !slices.ContainsFunc(spec.Selectors, func(s artifactSelector) bool { return s.selects(ref, provider.GetNamespace(), set) }) {
			continue
		}
		values := input{}
		maps.Copy(values, spec.DefaultValues)
		for name, value := range set {
			values[name] = value
		}
		maps.Copy(values, input{"id": checksum(ref.namespace + "/" + ref.name), "name": ref.name, "namespace": ref.namespace, "revision": placeholderFor("revision")})
		inputs = append(inputs, values)
	}
	const defaultLimit = 100
	return inputs[:min(len(inputs), cmp.Or(max(spec.Filter.Limit, 0), defaultLimit))]
}
