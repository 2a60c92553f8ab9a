package dryrun

import (
	"fmt"
	"regexp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// sinceInt32 is the Kubernetes release from which a CRD's format int32 is enforced. The server does so whatever it emulates.
const sinceInt32 = 36

var (
	beyondInt32      = regexp.MustCompile(`value must be of type integer with format int32 in (\S+)$`)
	boundBeyondInt32 = regexp.MustCompile(`(boundary|MultipleOf) value must be of type`)
)

// int32Faults explains a cause that only the newer releases have, and reports whether it is one.
func (t *attempt) int32Faults(cause metav1.StatusCause) (faults []fault, explained bool) {
	match := beyondInt32.FindStringSubmatch(cause.Message)
	if match == nil || t.request.crd == nil {
		return nil, false
	}
	found := fault{Rule: ruleid.InvalidObject, Path: t.pathOf(match[1]), Fix: "Use a release of the CRD in which the field has the format int64."}
	value, ofBound := found.Path.in(t.outgoing.Object), boundBeyondInt32.MatchString(cause.Message)
	if _, isInteger := value.(int64); !isInteger && !ofBound {
		// Another cause says that the type is wrong. For a field that is not found there may be none, so this one must stand.
		return nil, value != nil
	}
	found.Message = fmt.Sprintf("from Kubernetes 1.%d, %s is refused: it does not fit the format int32 that its CRD gives it", sinceInt32, found.Path)
	if ofBound {
		found.Message = fmt.Sprintf("from Kubernetes 1.%d, any value of %s is refused: its CRD gives it the format int32, and a bound beyond that", sinceInt32, found.Path)
	}
	if t.request.remote || t.runner.release.asked >= sinceInt32 {
		return []fault{found}, true
	}
	found.Severity = finding.Warning
	return []fault{found, notJudged(unchecked.KubernetesVersion,
		fmt.Sprintf("it was refused as by Kubernetes 1.%d, so what an older release checks after that is not known", sinceInt32), "Update its CRD, or pass --kubeconfig.")}, true
}
