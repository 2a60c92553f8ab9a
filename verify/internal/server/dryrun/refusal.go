package dryrun

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/machine"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

const (
	// longestQuote is the longest value that a message repeats.
	longestQuote = 80
	// mostCauses is how many of the reasons for refusing one object are reported.
	mostCauses = 100
)

// isShapeRefusal reports whether the server gave up before validation, on reading the object.
func isShapeRefusal(err error) bool {
	return slices.ContainsFunc([]string{"failed to create typed patch object", "failed to convert new", "cannot be handled as a"},
		func(phrase string) bool { return strings.Contains(err.Error(), phrase) })
}

// refused finishes the attempt with the server's reasons. An error that does not blame the object is returned.
func (t *attempt) refused(err error) (*verdict, error) {
	var refusal apierrors.APIStatus
	if !errors.As(err, &refusal) {
		return nil, err
	}
	status := refusal.Status()
	switch status.Code {
	case http.StatusUnauthorized, http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return nil, err
	}
	if status.Code == http.StatusInternalServerError && (strings.Contains(status.Message, "etcdserver: ") || machine.FaultIn(status.Message) != nil) {
		return nil, err
	}
	t.sent = true
	switch {
	case isShapeRefusal(err):
		t.faults = append(t.faults, t.shapeFaults(status.Message)...)
	case status.Reason == metav1.StatusReasonInvalid && status.Details != nil && len(status.Details.Causes) > 0:
		t.faults = append(t.faults, t.fieldFaults(status.Details.Causes)...)
	default:
		t.faults = append(t.faults, t.wholeRefusal(status.Message))
	}
	return t.verdict(), nil
}

func (t *attempt) shapeFaults(message string) []fault {
	var faults []fault
	for _, violation := range t.violations(t.outgoing.Object) {
		if violation.rule != ruleid.DuplicateEntry || t.how != plainCreate {
			faults = append(faults, violation.refused(t.request.kind.Kind))
		}
	}
	if len(faults) > 0 {
		return faults
	}
	whole := t.wholeRefusal(message)
	if before, _, found := strings.Cut(message, ": field not declared in schema"); found {
		whole.Rule, whole.Fix = ruleid.UnknownField, "Remove the field, or correct its spelling."
		whole.Path = parsePath(before[strings.LastIndexByte(before, ' ')+1:], t.outgoing.Object)
	}
	return []fault{whole}
}

func (t *attempt) wholeRefusal(message string) fault {
	if _, cause, found := strings.Cut(message, "): "); found && strings.HasPrefix(message, "failed to ") {
		message = cause
	}
	if t.request.kind.GroupKind() == fleet.KindSecret {
		message, _, _ = strings.Cut(message, ", got ")
	}
	return fault{Rule: ruleid.InvalidObject, Message: "the API server refuses it: " + t.masked(message), Fix: "Correct what the message names.", quotes: true}
}

// masked hides the object's own secrets, and the alias of its group.
func (t *attempt) masked(text string) string {
	if group := t.destination.mapping.GroupVersionKind.Group; group != "" {
		text = strings.ReplaceAll(text, group, t.request.kind.Group)
	}
	return redact.NewMasker(redact.SecretValues(t.request.object.Unstructured)).Text(text)
}

func (t *attempt) fieldFaults(causes []metav1.StatusCause) []fault {
	slices.SortFunc(causes, func(a, b metav1.StatusCause) int {
		return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	})
	causes = causes[:min(len(causes), mostCauses)]
	var faults []fault
	for _, cause := range causes {
		if strings.Contains(cause.Message, "some validation rules were not checked") && len(causes) > 1 {
			continue
		}
		// The rules that are to blame have causes of their own.
		if strings.Contains(cause.Message, "estimated rule cost total for entire") && len(causes) > 1 {
			continue
		}
		if strings.Contains(cause.Message, "admin access") || strings.Contains(cause.Field, "adminAccess") || strings.Contains(cause.Message, "could not retrieve namespace") {
			faults = append(faults, notJudged(unchecked.NeedsLiveCluster, "admin access to devices depends on the namespace in the real cluster", "Pass --kubeconfig."))
			continue
		}
		if newer, explained := t.int32Faults(cause); explained {
			faults = append(faults, newer...)
			continue
		}
		if slices.ContainsFunc(causes, func(other metav1.StatusCause) bool { return t.isDefaultedFrom(cause, other) }) {
			continue
		}
		found := t.fieldFault(cause)
		// One bad value often breaks several rules.
		if !slices.ContainsFunc(faults, func(f fault) bool { return f.Rule != "" && len(f.Path) > 2 && slices.Equal(f.Path, found.Path) }) {
			faults = append(faults, found)
		}
	}
	return faults
}

// isDefaultedFrom reports whether a cause only repeats another in a field that the server filled in, as targetPort does port.
func (t *attempt) isDefaultedFrom(cause, source metav1.StatusCause) bool {
	content := t.request.object.Object
	value, _ := splitCause(cause)
	sourceValue, _ := splitCause(source)
	return value != "" && value == sourceValue && t.pathOf(cause.Field).in(content) == nil && t.pathOf(source.Field).in(content) != nil
}

func (t *attempt) fieldFault(cause metav1.StatusCause) fault {
	at := t.pathOf(cause.Field)
	subject := cmp.Or(at.String(), "the object")
	value, reason := splitCause(cause)
	reason = t.masked(strings.TrimPrefix(reason, cause.Field+" in body "))
	named := subject
	if value != "" && t.mayQuote(at) {
		named += " " + t.masked(value)
	}
	found := fault{Rule: ruleid.InvalidObject, Path: at, quotes: true}
	switch cause.Type {
	case metav1.CauseTypeFieldValueRequired:
		found.Message, found.Fix = subject+" is required", "Set "+subject+"."
		found.missing = true
	case metav1.CauseTypeFieldValueNotSupported:
		found.Message, found.Fix = named+" is not supported", cmp.Or(t.otherFieldFix(at, value), supportedValuesFix(value, reason))
		reason = ""
	case metav1.CauseTypeFieldValueDuplicate:
		found.Message, found.Fix = named+" is a duplicate", "Keep one of them, or make them differ."
	case metav1.CauseTypeFieldValueNotFound:
		found.Message, found.Fix = named+" names nothing that the object declares", "Correct the name, or declare what it names."
	case metav1.CauseTypeForbidden:
		found.Message, found.Fix = subject+" is not allowed", "Remove it, or change what it conflicts with."
	case metav1.CauseTypeTooLong, metav1.CauseTypeTooMany:
		found.Message, found.Fix = subject+" is too long", "Shorten it."
	default:
		found.Message, found.Fix = named+" is invalid", "Change "+subject+" to meet that rule."
		if strings.Contains(reason, "no more than") {
			found.Fix = "Shorten it, counting any prefix or suffix that the build adds."
		}
	}
	if reason != "" {
		found.Message += ": " + reason
	}
	return found
}

// mayQuote is false for the content of a Secret, which even a masker may not recognise.
func (t *attempt) mayQuote(at path) bool {
	return t.request.kind.GroupKind() != fleet.KindSecret || len(at) > 0 && at[0] != "data" && at[0] != "stringData"
}

// pathOf undoes the ways in which a server's paths follow its internal types and not the manifest.
func (t *attempt) pathOf(field string) path {
	content := t.request.object.Object
	if t.request.kind.GroupKind() == fleet.KindCRD {
		if rest, shared := strings.CutPrefix(field, "spec.validation"); shared {
			field = "spec.versions[0].schema" + rest
		}
	}
	at := parsePath(field, content)
	if index := slices.Index(at, any("template")); index >= 0 && index+1 < len(at) && t.request.crd == nil {
		if key := at[index+1]; key == "labels" || key == "annotations" {
			at = slices.Insert(at, index+1, any("metadata"))
		}
	}
	return at
}

var regexAside = regexp.MustCompile(`(?s) \(e\.g\. .*regex used for validation is .*\)$`)

// splitCause takes apart a message such as `Invalid value: "x": must be lower case`.
// The value is empty unless it is a short scalar.
func splitCause(cause metav1.StatusCause) (value, reason string) {
	_, rest, _ := strings.Cut(cause.Message, ": ")
	if !slices.ContainsFunc([]string{"Invalid value", "Unsupported value", "Duplicate value", "Not found"},
		func(prefix string) bool { return strings.HasPrefix(cause.Message, prefix) }) {
		if cause.Type == "" {
			return "", cause.Message
		}
		return "", rest
	}
	var raw json.RawMessage
	if json.NewDecoder(strings.NewReader(rest)).Decode(&raw) != nil {
		return "", rest
	}
	value, reason = string(raw), strings.TrimPrefix(rest[len(raw):], ": ")
	// A CRD's rules put the name of the type where the value goes.
	if len(value) > longestQuote || strings.ContainsAny(value[:1], "{[") || slices.Contains([]string{"null", `"object"`, `"array"`, `"string"`, `"integer"`}, value) {
		value = ""
	}
	return value, regexAside.ReplaceAllString(reason, "")
}

// otherFieldFix knows the kinds of source that a HelmRelease takes, but in its other field.
func (t *attempt) otherFieldFix(at path, value string) string {
	switch kind := strings.Trim(value, `"`); {
	case t.request.kind.GroupKind() != fleet.KindHelmRelease:
	case at.String() == "spec.chart.spec.sourceRef.kind" && (kind == "OCIRepository" || kind == "ExternalArtifact" || kind == "HelmChart"):
		return "replace spec.chart with spec.chartRef, the only field that takes the kind " + kind
	case at.String() == "spec.chartRef.kind" && (kind == "HelmRepository" || kind == "GitRepository" || kind == "Bucket"):
		return "replace spec.chartRef with spec.chart, whose sourceRef takes the kind " + kind
	}
	return ""
}

func supportedValuesFix(value, reason string) string {
	list, listed := strings.CutPrefix(reason, "supported values: ")
	if !listed {
		return "Use a supported value."
	}
	supported := strings.Split(strings.ReplaceAll(list, `"`, ""), ", ")
	if nearest := text.Nearest(strings.Trim(value, `"`), supported); nearest != "" {
		return fmt.Sprintf("Write %s; the choices are %s.", nearest, strings.Join(supported, ", "))
	}
	return "Use one of " + strings.Join(supported, ", ") + "."
}
