package fluxcrds

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

//go:embed fields.yaml
var fieldsYAML []byte

// decision is an entry of fields.yaml. One of its four lists is set.
type decision struct {
	Followed  []string `json:"followed"`
	Inert     []string `json:"inert"`
	Unchecked []string `json:"unchecked"`
	Signature []string `json:"signature"`

	Because string `json:"because"`
	Effect  string `json:"effect"`
	Fix     string `json:"fix"`
	// Values are the only ones that make an entry, if any are given.
	Values []string `json:"values"`
}

// field is a node in the tree of a kind's spec. A leaf has a decision, and so has a node whose leaves all share one.
type field struct {
	*decision
	below map[string]*field
}

var decisions = sync.OnceValue(func() map[string]*field {
	var written map[string][]*decision
	if err := yaml.UnmarshalStrict(fieldsYAML, &written); err != nil {
		panic(fmt.Sprintf("fields.yaml is malformed: %v", err))
	}
	specs := map[string]*field{}
	for kind, list := range written {
		specs[kind] = &field{}
		for _, decided := range list {
			for _, pattern := range slices.Concat(decided.Followed, decided.Inert, decided.Unchecked, decided.Signature) {
				for _, path := range expandBraces(pattern) {
					specs[kind].decide(strings.Split(path, "."), decided)
				}
			}
		}
	}
	return specs
})

func expandBraces(pattern string) (paths []string) {
	before, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	choices, after, _ := strings.Cut(rest, "}")
	for choice := range strings.SplitSeq(choices, ",") {
		paths = append(paths, expandBraces(before+choice+after)...)
	}
	return paths
}

func (f *field) decide(path []string, decided *decision) {
	if len(path) == 0 || path[0] == "*" {
		f.decision = decided
		return
	}
	if f.below == nil {
		f.below, f.decision = map[string]*field{}, decided
	} else if f.decision != decided {
		f.decision = nil
	}
	if f.below[path[0]] == nil {
		f.below[path[0]] = &field{}
	}
	f.below[path[0]].decide(path[1:], decided)
}

// ListUnfollowed makes an unchecked entry for each field of a Flux object that is not followed, or is not known at all.
// Call it after the dry run, which rejects the unknown fields that are mistakes.
func ListUnfollowed(cluster *fleet.Cluster) {
	for _, object := range cluster.Objects {
		kind := object.Key().GroupKind
		if object.Rejected || fleet.ComponentFor(kind) == "" && kind.Group != fleet.KindResourceSet.Group || decisions()[kind.Kind] == nil {
			continue
		}
		listed := map[string]bool{}
		decisions()[kind.Kind].visit(object.Object["spec"], []any{"spec"}, nil, func(at []any, decided *decision, siblings []string) {
			path := dotted(at)
			switch meant := text.Misspelt(fmt.Sprint(at[len(at)-1]), siblings); {
			case listed[path]:
			case decided == nil && meant != "" && kind.Group == fleet.KindResourceSet.Group:
				// No CRD of Flux Operator is built in, so the dry run may not have seen it.
				found := object.Finding(fmt.Sprintf("%s has no field %s, so the API server refuses it", kind.Kind, fieldpath.String(at)), "Rename it to "+meant+".", at...)
				found.Rule = ruleid.UnknownField
				cluster.Problems = append(cluster.Problems, found.MendedBy(object.Rename(meant, at...)))
			case decided == nil:
				cluster.AddUnchecked(unchecked.FieldNotFollowed, object.ID(), path+" is not a field that fluxgate knows, so what it changes is unknown",
					"Check its spelling, or upgrade fluxgate.")
			case decided.Signature != nil:
				cluster.AddUnchecked(unchecked.SignatureNotVerified, object.ID(), "its signature is not verified", "Do nothing: Flux verifies it in the cluster.")
			default:
				cluster.AddUnchecked(unchecked.FieldNotFollowed, object.ID(), path+" is not followed: "+decided.Effect,
					cmp.Or(decided.Fix, "Remove the field if it is not needed."))
			}
			listed[path] = true
		})
	}
}

// dotted leaves out list indexes, so that all the items of a list give one entry.
func dotted(path []any) string {
	return fieldpath.String(slices.DeleteFunc(slices.Clone(path), func(step any) bool { _, isIndex := step.(int); return isIndex }))
}

// visit calls found for each field that is set and unchecked, or that has no decision.
func (f *field) visit(value any, path []any, siblings []string, found func(path []any, decided *decision, siblings []string)) {
	switch {
	case value == nil || value == false || value == "":
	case f == nil:
		found(path, nil, siblings)
	case f.decision != nil && (f.Unchecked != nil || f.Signature != nil):
		if f.Values == nil || slices.Contains(f.Values, fmt.Sprint(value)) {
			found(path, f.decision, nil)
		}
	case f.below != nil:
		items, _ := value.([]any)
		for i, item := range items {
			f.visit(item, append(slices.Clip(path), i), nil, found)
		}
		fields, _ := value.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			var known []string
			if f.below[name] == nil {
				known = slices.Collect(maps.Keys(f.below))
			}
			f.below[name].visit(fields[name], append(slices.Clip(path), name), known, found)
		}
	}
}
