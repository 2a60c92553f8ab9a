package dryrun

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// uncheckedIfUncertain returns the fault, or the reason why it may not be one.
func (t *attempt) uncheckedIfUncertain(found fault) fault {
	request := t.request
	aboutTheAPI := found.Rule == ruleid.UnknownField || found.Rule == ruleid.DroppedField || found.Rule == ruleid.APINotServed
	switch {
	case !aboutTheAPI && t.dependsOnStandIn(found), found.Rule == ruleid.APINotServed && fleet.HasPlaceholder(request.kind.String()):
		return t.notInGit(found.Path)
	case request.object.MayDifferAt(found.Path...) && found.Rule != ruleid.DroppedField:
		return notJudged(
			unchecked.ObjectUncertain, fmt.Sprintf("as it stands, %s is refused, but the real object may differ: %s", cmp.Or(found.Path.String(), "it"), request.uncertain),
			"Supply what is missing, with --var, --source or the object in Git.")
	case request.standalone && found.missing:
		return notJudged(unchecked.NotInACluster, found.Path.String()+" is required, and left to the patches of a cluster that uses this", "Use the overlay from a cluster.")
	case t.namesAnotherController(found):
		return notJudged(unchecked.CRDUnknown, "Flux's own CRD does not list the kind at "+found.Path.String()+", but a cluster's may be patched to", "Pass the cluster's CRD with --crds.")
	case request.unknownFluxVersion && found.Rule != ruleid.AdmissionPolicy:
		return notJudged(
			unchecked.FluxVersion, fmt.Sprintf("the CRDs of Flux 2.%d refuse %s, and this cluster's release is not among those known", fleet.NewestFluxMinor, cmp.Or(found.Path.String(), "it")),
			"Commit Flux's gotk-components.yaml, or pass that release's CRDs with --crds.")
	case aboutTheAPI && request.crd == nil && isKubernetesGroup(request.kind.Group) && t.runner.release.asked > apiserver.NewestMinor && !request.remote:
		return notJudged(
			unchecked.KubernetesVersion, fmt.Sprintf("Kubernetes 1.%d does not know this %s, but a later release may", apiserver.NewestMinor, found.Path),
			"Pass --kubeconfig to dry-run on a server of that release.")
	}
	return found
}

// namesAnotherController recognises an Alert or Receiver for a kind that is no misspelling of Flux's own.
func (t *attempt) namesAnotherController(found fault) bool {
	request := t.request
	if request.crd == nil || !request.crd.embedded || request.kind.Kind != "Alert" && request.kind.Kind != "Receiver" || len(found.Path) != 4 || found.Path[3] != "kind" {
		return false
	}
	name, _ := found.Path.in(request.object.Object).(string)
	return name != "" && !slices.ContainsFunc(fluxcrds.Kinds(), func(kind fluxcrds.Kind) bool {
		return kind.Kind == name || text.Nearest(name, []string{kind.Kind}) != ""
	})
}

func (t *attempt) notInGit(at path) fault {
	subject := cmp.Or(at.String(), "the object")
	if t.request.encrypted {
		return notJudged(unchecked.Encrypted, subject+" cannot be judged, because its value is encrypted", "None needed if it is right: the verifier never decrypts.")
	}
	return notJudged(unchecked.VariableNotInGit, subject+" cannot be judged, because its value is not in Git", "Give the variable with --var NAME=VALUE, or under variables in .fluxgate.yaml.")
}

// dependsOnStandIn reports whether the fault may be due to a value that stands in for the real one.
func (t *attempt) dependsOnStandIn(found fault) bool {
	if fleet.HasPlaceholder(found.Message) || fleet.HasPlaceholder(found.Detail) {
		return true
	}
	if slices.ContainsFunc(t.omitted, func(at path) bool { return at.hasPrefix(found.Path) || found.Path.hasPrefix(at) }) {
		return true
	}
	content := t.request.object.Object
	value := found.Path.in(content)
	switch {
	case found.Rule == ruleid.PodSecurity:
		// Its details name every value that counts.
		return false
	case found.Rule == ruleid.AdmissionPolicy:
		return holdsStandIn(content)
	case t.request.kind.GroupKind() == fleet.KindSecret && len(found.Path) == 2 && found.Path[0] == "data":
		encoded, _ := value.(string)
		decoded, _ := base64.StdEncoding.DecodeString(encoded)
		plain := path{"stringData", found.Path[1]}.in(content)
		return isStandIn(encoded) || isStandIn(string(decoded)) || isStandIn(plain) || t.request.encrypted && (value != nil || plain != nil)
	}
	fields, isMap := value.(map[string]any)
	rules := t.validationRulesAt(found.Path)
	if !isMap || rules == "" {
		return holdsStandIn(value)
	}
	// A rule on a whole spec says nothing about the fields that it does not name.
	for name, field := range fields {
		if strings.Contains(rules, name) && holdsStandIn(field) {
			return true
		}
	}
	return false
}

// validationRulesAt returns the text of a CRD's x-kubernetes-validations for one field.
func (t *attempt) validationRulesAt(at path) string {
	if t.destination == nil {
		return ""
	}
	shape := t.destination.schema
	for _, step := range at {
		shape = stepInto(shape, step)
	}
	if shape == nil || shape.Extensions["x-kubernetes-validations"] == nil {
		return ""
	}
	rules, _ := json.Marshal(shape.Extensions["x-kubernetes-validations"])
	return string(rules)
}

func isStandIn(value any) bool {
	text, _ := value.(string)
	return fleet.HasPlaceholder(text) || strings.HasPrefix(text, "ENC[")
}

func holdsStandIn(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			if isStandIn(key) || holdsStandIn(field) {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(value, holdsStandIn)
	}
	return isStandIn(value)
}
