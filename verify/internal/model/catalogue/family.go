package catalogue

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

// Family makes a contract speak for every kind in some API groups. Its resource is then the member that the fixtures show.
type Family struct {
	// Suffixes end the groups' names, after a dot.
	Suffixes []string `json:"suffixes"`
	// OtherGroups have such a suffix and are no members. They are patterns in which * stands for any text.
	OtherGroups []string `json:"otherGroups,omitempty"`
	// Configuration holds patterns for the kinds in those groups that have nothing to wait for.
	Configuration []string `json:"configuration,omitempty"`
}

// Covers reports whether a group is the family's. The family may be nil.
func (f *Family) Covers(group string) bool {
	return f != nil && !matchesAny(f.OtherGroups, group) &&
		slices.ContainsFunc(f.Suffixes, func(suffix string) bool { return strings.HasSuffix(group, "."+suffix) })
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return text.Glob(pattern, name) })
}

// For returns the entry for a kind, or else its family's as if written for that kind and version, or nil.
// An empty kind stands for the whole group, and an empty version for that of the family's own resource.
func (c *Catalogue) For(kind schema.GroupVersionKind) *Entry {
	if entry := c.exactly(kind.GroupKind()); entry != nil && entry.Contract.Family == nil {
		return entry
	}
	at := slices.IndexFunc(c.Entries, func(entry *Entry) bool { return entry.Contract.Family.Covers(kind.Group) })
	if at < 0 {
		return nil
	}
	return c.members.Get(kind, func() *Entry { return c.Entries[at].member(kind) })
}

func (e *Entry) member(kind schema.GroupVersionKind) *Entry {
	member := *e
	kind.Version = cmp.Or(kind.Version, path.Base(e.Contract.Resource.APIVersion))
	resource := Resource{APIVersion: kind.GroupVersion().String(), Kind: kind.Kind}
	if matchesAny(e.Contract.Family.Configuration, kind.Kind) {
		member.Contract = Contract{Operator: e.Contract.Operator, Family: e.Contract.Family, Knowledge: Knowledge{Role: Configuration}}
		member.Check, member.fixtures = nil, nil
	} else if e.Check != nil {
		member.Check = resource.check(e.Check.HealthCheckExpressions)
	}
	member.Contract.Resource = resource
	return &member
}

func (r Resource) check(expressions kustomize.HealthCheckExpressions) *kustomize.CustomHealthCheck {
	return &kustomize.CustomHealthCheck{APIVersion: r.APIVersion, Kind: r.Kind, HealthCheckExpressions: expressions}
}

// exemption is the entry of a family's kind that has nothing to wait for.
var exemption = kustomize.HealthCheckExpressions{Current: "true"}

// EntriesFor returns the family's entries for those of the kinds that are its members, each a YAML mapping:
// one for each group where Flux takes an entry without a kind, and else one for each kind. The expressions stand once.
func (e *Entry) EntriesFor(kinds []schema.GroupVersionKind, byGroup bool) (entries []string) {
	kinds = slices.DeleteFunc(slices.Clone(kinds), func(kind schema.GroupVersionKind) bool { return !e.Contract.Family.Covers(kind.Group) })
	slices.SortFunc(kinds, func(a, b schema.GroupVersionKind) int {
		return cmp.Or(strings.Compare(a.Group, b.Group), strings.Compare(a.Kind, b.Kind), strings.Compare(b.Version, a.Version))
	})
	isConfiguration := func(kind schema.GroupVersionKind) bool { return matchesAny(e.Contract.Family.Configuration, kind.Kind) }
	written := map[schema.GroupKind]bool{}
	write := func(kind schema.GroupVersionKind, expressions string) {
		if entry := "apiVersion: " + kind.GroupVersion().String() + "\n"; !written[kind.GroupKind()] {
			if written[kind.GroupKind()] = true; kind.Kind != "" {
				entry += "kind: " + kind.Kind + "\n"
			}
			entries = append(entries, entry+expressions)
		}
	}
	for _, kind := range slices.DeleteFunc(slices.Clone(kinds), isConfiguration) {
		if byGroup {
			kind.Kind = ""
		}
		write(kind, anchored(e.Check.HealthCheckExpressions, len(entries) == 0))
	}
	for _, kind := range kinds {
		if isConfiguration(kind) && written[schema.GroupKind{Group: kind.Group}] {
			write(kind, fmt.Sprintf("current: %q", exemption.Current))
		}
	}
	return entries
}

// anchored writes the expressions with YAML anchors, or else the aliases for them.
func anchored(expressions kustomize.HealthCheckExpressions, first bool) (lines string) {
	for _, pair := range [][2]string{{"current", expressions.Current}, {"inProgress", expressions.InProgress}, {"failed", expressions.Failed}} {
		switch key, expression := pair[0], strings.TrimSpace(pair[1]); {
		case expression == "":
		case first:
			lines += fmt.Sprintf("%s: &%[1]s |-\n  %s\n", key, strings.ReplaceAll(expression, "\n", "\n  "))
		default:
			lines += fmt.Sprintf("%s: *%[1]s\n", key)
		}
	}
	return lines
}

// stray returns the first entry of a gate file that does not belong beside the first one, or nil.
func (e *Entry) stray(found []Written) *Written {
	for i, written := range found[1:] {
		if expressions := written.Check.HealthCheckExpressions; e.Contract.Family == nil ||
			expressions != found[0].Check.HealthCheckExpressions && expressions != exemption {
			return &found[i+1]
		}
	}
	return nil
}
