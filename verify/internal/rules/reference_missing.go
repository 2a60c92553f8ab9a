package rules

import (
	"fmt"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var referenceMissing = Rule{
	ID:       ruleid.ReferenceMissing,
	Severity: finding.Warning,
	Summary:  "An object names another that nothing in the repo makes",
	Explanation: "The API server accepts a name that points at nothing. The pod then never starts, the route serves nothing, or the binding grants nothing, often while Flux is Ready. " +
		"The rule knows what charts render and what operators make, and reads `NAME.NAMESPACE.svc` addresses in values and settings.\n\n" +
		"It is a warning only with evidence: a like name, the same name in another namespace or of a related kind, a generated name with a hash, " +
		"or a store, issuer or Gateway that is missing where the repo declares others. Without evidence it is a note, since a person or Terraform may make the object. " +
		"An optional reference is never reported, nor a name that a chart which is not pulled, an operator or a Job is likely to supply.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		graph := referencesOf(pass)
		type pair struct {
			from *contents.Item
			to   fleet.Key
		}
		told := map[pair]bool{}
		for _, link := range graph.Links {
			if len(link.Providers) > 0 || told[pair{link.From, link.To}] || !isSettled(link.From) {
				continue
			}
			miss := graph.Missing(link)
			if miss == nil || isSecretAddress(pass, link) {
				continue
			}
			told[pair{link.From, link.To}] = true
			seen, fix := describeMiss(link, miss)
			found, own := aboutLink(link, link.Name, fmt.Sprintf("nothing in the repo makes the %s%s%s", nameOf(link.To), consequenceOf(link), seen), fix, link.Path...)
			if miss.Evidence == refs.Slip {
				found = respelt(found, link.From.Object, link.Name, miss.Meant.Name, link.Path...)
			}
			if found.Cause = link.To.String(); !miss.Sure {
				found.Severity, found.Cause = finding.Note, link.To.Kind
				if miss.Doubt != refs.NoDoubt {
					found.Detail = "A chart or a source that is not at hand may make it."
				}
			}
			// A name that a chart chose by itself is as a rule made by its own hooks or controller, so it takes evidence.
			if own || miss.Sure && link.Holds == catalogue.HoldsReady || miss.Evidence >= refs.Slip {
				findings = append(findings, found)
			}
		}
		return findings
	},
}

func consequenceOf(link *refs.Link) string {
	_, isWorkload := link.From.PodSpec()
	switch {
	case link.Address:
		return fmt.Sprintf(", so the address %s.%s does not resolve", link.Name, link.Namespace)
	case link.Guessed:
		return ", which the values name"
	case isWorkload && link.Holds == catalogue.HoldsReady:
		return ", without which the pods of this " + link.From.Kind + " do not start"
	}
	return ", which this " + link.From.Kind + " names"
}

// describeMiss returns the end of the message, and the fix.
func describeMiss(link *refs.Link, miss *refs.Miss) (seen, fix string) {
	meant := miss.Meant
	switch miss.Evidence {
	case refs.Hashed:
		return "; its generator adds a hash to the name, and kustomize does not write that into this field",
			"Set options.disableNameSuffixHash on the generator, or add a nameReference for this field under configurations."
	case refs.Slip, refs.Affixed:
		return "; there is " + meant.Name, fmt.Sprintf("Write %s, or add the %s.", meant.Name, meant.Kind)
	case refs.OtherKind:
		return fmt.Sprintf("; %s is a %s", meant.Name, meant.Kind), fmt.Sprintf("Refer to it as a %s.", meant.Kind)
	case refs.Elsewhere:
		seen, fix = "; that name is in the namespace "+meant.Namespace, fmt.Sprintf("Add the %s to the namespace %s too, or move it there.", meant.Kind, link.To.Namespace)
		if link.Address {
			fix = fmt.Sprintf("Write %s.%s.svc.", meant.Name, meant.Namespace)
		} else if link.CrossesNamespaces {
			fix = fmt.Sprintf("Set `namespace: %s` beside the name.", meant.Namespace)
		}
		return seen, fix
	case refs.Peers:
		if len(miss.Others) > 0 {
			return "; there is " + text.FirstFew(miss.Others, 3), fmt.Sprintf("Name one of those, or add the %s.", link.To.Kind)
		}
	case refs.Absent:
	}
	return "", fmt.Sprintf("Add the %s to the repo. If it is made outside Git, a rebuilt cluster needs that step too.", link.To.Kind)
}

var keyMissing = Rule{
	ID:       ruleid.KeyMissing,
	Severity: finding.Warning,
	Summary:  "A Secret or ConfigMap lacks the key that an object reads",
	Explanation: "A pod that reads a missing key does not start, and one that mounts it by `subPath` gets an empty directory. The rule speaks only where all the keys are known: those of a manifest, encrypted or not, " +
		"and those that a contract gives for an ExternalSecret, a SealedSecret, a Certificate or a database. " +
		"An ExternalSecret with `dataFrom` and no template may hold any key.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		type held struct {
			keys []string
			has  map[string]bool
		}
		known := map[*contents.Item]map[fleet.Key]held{}
		for _, link := range referencesOf(pass).Links {
			if len(link.Keys) == 0 || len(link.Providers) == 0 || link.Optional || !isSettled(link.From) {
				continue
			}
			maker := link.Providers[0].Item
			if known[maker] == nil {
				known[maker] = map[fleet.Key]held{}
			}
			content, done := known[maker][link.To]
			if !done {
				if keys, all := link.HeldKeys(); all {
					content = held{keys, map[string]bool{}}
					for _, key := range keys {
						content.has[key] = true
					}
				}
				known[maker][link.To] = content
			}
			for _, field := range link.Keys {
				if key := field.Text(); content.has != nil && !content.has[key] && key != "" && !isUnknown(key) {
					found, own := aboutLink(link, key, fmt.Sprintf("the %s has no key %s; it has %s", nameOf(link.To), key, text.Abridged(content.keys, 6)),
						keyFix(key, content.keys, maker), field.Path...)
					found = respelt(found, link.From.Object, key, refs.Misspelt(key, content.keys), field.Path...)
					if own || refs.Last(field.Path) != "subPath" {
						findings = append(findings, withCause(link.To.String(), found))
					}
				}
			}
		}
		return findings
	},
}

func keyFix(key string, keys []string, maker *contents.Item) string {
	if nearest := text.Nearest(key, keys); nearest != "" {
		return fmt.Sprintf("Write %s, or add the key to %s.", nearest, maker)
	}
	return fmt.Sprintf("Name one of its keys, or add %s to %s.", key, maker)
}
