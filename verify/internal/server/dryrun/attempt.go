package dryrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/ssa/normalize"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

var kindService = schema.GroupKind{Kind: "Service"}

func (r *Runner) judge(ctx context.Context, request *request) (*verdict, error) {
	if request.remote {
		return r.judgeRemotely(ctx, request)
	}
	return r.judgeEmbedded(ctx, request)
}

func (r *Runner) judgeEmbedded(ctx context.Context, request *request) (*verdict, error) {
	attempt, err := r.embeddedAttempt(ctx, request)
	if err != nil {
		return nil, err
	}
	if attempt.outgoing == nil {
		return attempt.verdict(), nil
	}
	server, _ := r.embedded()
	server.occupied.RLock()
	stored, err := dryRun(ctx, server.client, attempt.how, attempt.outgoing)
	server.occupied.RUnlock()
	if err != nil {
		return attempt.refused(err)
	}
	return attempt.accepted(ctx, stored)
}

// embeddedAttempt installs what the request needs. The attempt has no outgoing object if its faults already settle it.
func (r *Runner) embeddedAttempt(ctx context.Context, request *request) (*attempt, error) {
	settled := func(only fault) (*attempt, error) {
		return &attempt{runner: r, request: request, faults: []fault{only}}, nil
	}
	if request.isOfUnknownKind() {
		return settled(unknownKind(request))
	}
	if request.crd != nil && !slices.Contains(request.crd.served, request.kind.Version) {
		return settled(versionNotInCRD(request))
	}
	server, err := r.embedded()
	if err != nil {
		return nil, err
	}
	destination := &endpoint{mapping: server.builtIn[request.kind]}
	if request.crd != nil {
		if destination, err = server.install(ctx, request.crd, request.kind.Version); errors.Is(err, errBadCRD) {
			return settled(notJudged(unchecked.CRDUnknown, "the API server refuses the CRD of "+request.kind.GroupKind().String(), "Correct the CRD."))
		} else if err != nil {
			return nil, err
		}
	}
	if destination.mapping == nil {
		return settled(r.release.unserved(request.kind, server.builtIn))
	}

	attempt := r.newAttempt(request, destination)
	if request.crd != nil && attempt.how == plainCreate {
		// A server delays creations, though not applies, for two seconds after a CRD is installed.
		attempt.how = strictApply
	}
	if attempt.prepare() && request.kind.GroupKind() == kindService {
		moveIntoServiceRange(attempt.outgoing)
		return attempt, server.allocating()
	}
	return attempt, nil
}

// attempt is one object on its way to a verdict.
type attempt struct {
	runner      *Runner
	request     *request
	destination *endpoint
	how         applyMode
	// outgoing is what is sent, and omitted lists the fields left out of it because their values are not in Git.
	outgoing *unstructured.Unstructured
	omitted  []path
	sent     bool
	faults   []fault
}

func (r *Runner) newAttempt(request *request, destination *endpoint) *attempt {
	return &attempt{runner: r, request: request, destination: destination, how: request.mode}
}

// violations compares content with the schema of the kind. Without one it finds nothing.
func (t *attempt) violations(content map[string]any) []schemaViolation {
	schemas := t.runner.schemas()
	if t.destination.schema != nil {
		return findViolations(schemas, t.destination.schema, true, content)
	}
	return findViolations(schemas, schemas.Of(t.request.kind), false, content)
}

// prepare makes the outgoing object, and reports whether it can be sent.
func (t *attempt) prepare() bool {
	content := t.request.object.Object
	if t.request.kind.GroupKind() == fleet.KindCRD {
		content = leanCRD(content)
	}
	object := (&unstructured.Unstructured{Object: content}).DeepCopy()
	if t.destination.mapping.Scope == meta.RESTScopeNamespace {
		object.SetNamespace(cmp.Or(object.GetNamespace(), "default"))
	}
	if !t.addressable(object) {
		return false
	}

	var unknown []schemaViolation
	if t.request.mode == plainCreate || t.request.crd == nil && t.request.mode == normalisedApply || holdsStandIn(content) {
		for _, violation := range t.violations(object.Object) {
			if violation.rule == ruleid.UnknownField {
				unknown = append(unknown, violation)
			} else if violation.rule == ruleid.InvalidObject && isStandIn(violation.path.in(content)) {
				// One value that is not in Git need not keep the rest from being judged.
				violation.path.remove(object.Object)
				t.omitted = append(t.omitted, violation.path)
				t.faults = append(t.faults, t.notInGit(violation.path))
			}
		}
	}
	switch t.request.mode {
	case normalisedApply:
		if err := normalize.UnstructuredList([]*unstructured.Unstructured{object}); err != nil {
			t.faults = append(t.faults, t.wholeRefusal(err.Error()))
			return false
		}
	case plainCreate:
		for _, violation := range unknown {
			violation.path.remove(object.Object)
		}
	}
	for _, violation := range unknown {
		if violation.path[0] != "status" && violation.path.in(content) != nil && violation.path.in(object.Object) == nil {
			t.faults = append(t.faults, violation.dropped(t.request.kind.Kind))
		}
	}
	object.SetGroupVersionKind(t.destination.mapping.GroupVersionKind)
	t.outgoing = object
	return true
}

// addressable checks what a client refuses before it asks a server.
func (t *attempt) addressable(object *unstructured.Unstructured) bool {
	if object.GetName() == "" && object.GetGenerateName() != "" && t.request.mode != normalisedApply {
		object.SetName(object.GetGenerateName() + "xxxxx")
	}
	for _, field := range [][2]string{{"name", object.GetName()}, {"namespace", object.GetNamespace()}} {
		problems := rest.IsValidPathSegmentName(field[1])
		if field[0] == "name" && field[1] == "" {
			problems = []string{"is missing, or is not a string"}
		}
		if len(problems) > 0 {
			t.faults = append(t.faults, fault{
				Rule: ruleid.InvalidObject, Path: path{"metadata", field[0]},
				Message: fmt.Sprintf("metadata.%s %s", field[0], strings.Join(problems, " and ")),
				Fix:     "Use lower-case letters, digits and '-'.",
			})
			return false
		}
	}
	return true
}

// accepted finishes the attempt of an object that the server would store, by putting it through admission.
func (t *attempt) accepted(ctx context.Context, stored *unstructured.Unstructured) (*verdict, error) {
	t.sent = true
	stored.SetGroupVersionKind(t.request.kind)
	if err := t.checkPodSecurity(stored); err != nil {
		return nil, err
	}
	if err := t.checkPolicies(ctx, stored); err != nil {
		return nil, err
	}
	return t.verdict(), nil
}

// verdict turns into unchecked entries the faults that the real object, or the real server, may not have.
func (t *attempt) verdict() *verdict {
	result := &verdict{Sent: t.sent}
	for _, found := range joinMisspelt(t.faults) {
		if found.Rule != "" {
			found = t.uncheckedIfUncertain(found)
		}
		if !slices.ContainsFunc(result.Faults, func(f fault) bool { return f.Message == found.Message }) {
			result.Faults = append(result.Faults, found)
		}
	}
	return result
}

// joinMisspelt makes one fault of a dropped field and the required field that it was meant to be.
func joinMisspelt(faults []fault) []fault {
	faults = slices.Clone(faults)
	for i := 0; i < len(faults); i++ {
		dropped := faults[i]
		required := slices.IndexFunc(faults, func(f fault) bool { return f.missing && dropped.meant != nil && slices.Equal(f.Path, dropped.meant) })
		if required > i {
			faults[i].Rule, faults[i].Message = ruleid.InvalidObject, fmt.Sprintf("%s is no field, and %s is required", dropped.Path, dropped.meant)
			faults = slices.Delete(faults, required, required+1)
		}
	}
	return faults
}
