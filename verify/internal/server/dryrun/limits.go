package dryrun

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// namespaceLimits is the LimitRanges and ResourceQuotas of one namespace, and how much of the latter is used so far.
type namespaceLimits struct {
	ranges []*corev1.LimitRange
	quotas []*corev1.ResourceQuota
	used   map[*corev1.ResourceQuota]corev1.ResourceList
	// doubt says why the real limits or use may differ.
	doubt   string
	counted map[fleet.Key]bool
}

// demand is a Pod, claim or Service that an object is or makes.
type demand struct {
	typed runtime.Object
	path  path
	count int64
}

// checkLimits puts every object through the LimitRanges and ResourceQuotas that the repo has for its namespace.
func (s *clusterContext) checkLimits() {
	namespaces := map[[2]string]*namespaceLimits{}
	for _, object := range slices.Concat(s.cluster.OfKind(schema.GroupKind{Kind: "LimitRange"}),
		s.cluster.OfKind(schema.GroupKind{Kind: "ResourceQuota"})) {
		key := [2]string{object.Applier.Target, object.GetNamespace()}
		if namespaces[key] == nil {
			namespaces[key] = &namespaceLimits{used: map[*corev1.ResourceQuota]corev1.ResourceList{}, counted: map[fleet.Key]bool{}}
		}
		namespaces[key].add(object)
	}
	if len(namespaces) == 0 {
		return
	}
	podsMayChange := len(s.cluster.Unresolved()) > 0 || slices.ContainsFunc([]string{"MutatingWebhookConfiguration",
		"MutatingAdmissionPolicy"}, func(kind string) bool {
		return len(s.cluster.OfKind(schema.GroupKind{Group: "admissionregistration.k8s.io", Kind: kind})) > 0
	})
	for _, object := range s.cluster.Objects {
		limits := namespaces[[2]string{object.Applier.Target, object.GetNamespace()}]
		if limits == nil || object.Rejected || !isSent(object) || limits.counted[object.Key()] {
			continue
		}
		limits.counted[object.Key()] = true
		for _, found := range limits.admit(object, s.resourceOf(object)) {
			if doubt := cmp.Or(object.Uncertain, limits.doubt); doubt != "" {
				s.cluster.AddUnchecked(unchecked.ObjectUncertain, object.ID(), "as it stands, "+found.Message+"; but "+doubt,
					"Supply what is missing, with --var, --source or the object in Git.")
				continue
			}
			if podsMayChange && slices.Equal(found.Path, podSpecOf(object)) && found.Path != nil {
				found.Severity = finding.Warning
			}
			s.cluster.Problems = append(s.cluster.Problems, found.findingFor(object))
		}
	}
}

func (l *namespaceLimits) add(object *fleet.Object) {
	switch limits, quota := new(corev1.LimitRange), new(corev1.ResourceQuota); {
	case object.Rejected || !isSent(object):
	case object.GetKind() == "LimitRange" && reencode(object.Object, limits) == nil:
		l.ranges = append(l.ranges, limits)
	case object.GetKind() == "ResourceQuota" && reencode(object.Object, quota) == nil:
		l.quotas, l.used[quota] = append(l.quotas, quota), corev1.ResourceList{}
	default:
		l.doubt = object.ID() + " holds a value that is not in Git"
	}
	l.doubt = cmp.Or(l.doubt, object.Uncertain)
}

func (l *namespaceLimits) admit(object *fleet.Object, counted schema.GroupResource) (faults []fault) {
	// What runs for a while only has to fit by itself.
	passing := len(object.Hooks) > 0 || object.GetKind() == "Job" || object.GetKind() == "CronJob"
	isOwnDemand := false
	for _, asked := range demandsOf(object) {
		isOwnDemand = isOwnDemand || len(asked.path) == 1
		admission, err := apiserver.NewAdmission(asked.typed)
		if err != nil || asked.count == 0 {
			continue
		}
		subject := "it"
		if len(asked.path) > 1 {
			subject = map[bool]string{true: "its pods", false: "its claims"}[slices.Equal(asked.path, podSpecOf(object))]
		}
		if index, denial := admission.Limit(l.ranges); denial != nil {
			faults = append(faults, fault{
				Rule: ruleid.LimitRange, Path: asked.path, Fix: "Ask for an amount within the range, or widen the LimitRange.",
				Message: fmt.Sprintf("the LimitRange %s forbids %s: %v", l.ranges[index].Name, subject, denial),
			})
			continue
		}
		for _, quota := range l.quotas {
			usage, denial := admission.Charge(quota)
			if denial != nil {
				faults = append(faults, fault{
					Rule: ruleid.QuotaExceeded, Path: asked.path, Fix: "State those resources, or give them defaults with a LimitRange.",
					Message: fmt.Sprintf("the ResourceQuota %s forbids %s: %v", quota.Name, subject, denial),
				})
			}
			faults = append(faults, l.charge(quota, usage, asked, passing)...)
		}
	}
	if isOwnDemand {
		return faults
	}
	one := resource.MustParse("1")
	usage := corev1.ResourceList{corev1.ResourceName("count/" + counted.String()): one}
	if counted.Group == "" {
		usage[corev1.ResourceName(counted.Resource)] = one
	}
	for _, quota := range l.quotas {
		if len(quota.Spec.Scopes) == 0 && quota.Spec.ScopeSelector == nil {
			faults = append(faults, l.charge(quota, usage, demand{count: 1}, len(object.Hooks) > 0)...)
		}
	}
	return faults
}

// charge adds to a quota's use. Like the plugin, it leaves out what it refuses.
func (l *namespaceLimits) charge(quota *corev1.ResourceQuota, usage corev1.ResourceList, asked demand, passing bool) []fault {
	totals := corev1.ResourceList{}
	var exceeded []string
	for _, name := range slices.Sorted(maps.Keys(usage)) {
		hard, limited := quota.Spec.Hard[name]
		total := usage[name].DeepCopy()
		if !limited || total.IsZero() {
			continue
		}
		if total.Mul(asked.count); !passing {
			total.Add(l.used[quota][name])
		}
		if totals[name] = total; total.Cmp(hard) > 0 {
			exceeded = append(exceeded, fmt.Sprintf("%s comes to %s of %s", name, total.String(), hard.String()))
		}
	}
	if len(exceeded) > 0 {
		return []fault{{
			Rule: ruleid.QuotaExceeded, Path: asked.path, Fix: "Raise the quota, or ask for less in this namespace.",
			Message: fmt.Sprintf("it does not fit the ResourceQuota %s: with it, %s", quota.Name, strings.Join(exceeded, " and ")),
		}}
	}
	if !passing {
		maps.Copy(l.used[quota], totals)
	}
	return nil
}

func podSpecOf(object *fleet.Object) path { return contents.PodSpecPath(object.Key().GroupKind) }

// demandsOf leaves out what does not decode, of which the dry run has spoken.
func demandsOf(object *fleet.Object) (demands []demand) {
	add := func(typed runtime.Object, spec path, count int64) {
		if reencode(map[string]any{"spec": spec.in(object.Object)}, typed) == nil {
			demands = append(demands, demand{typed, spec, count})
		}
	}
	replicas, stated := fieldpath.Get(object.Object, "spec", "replicas").(int64)
	if !stated {
		replicas = 1
	}
	switch kind := object.Key().GroupKind; {
	case kind == fleet.KindPVC:
		add(&corev1.PersistentVolumeClaim{}, path{"spec"}, 1)
	case kind == kindService:
		add(&corev1.Service{}, path{"spec"}, 1)
	case podSpecOf(object) != nil:
		add(&corev1.Pod{}, podSpecOf(object), replicas)
		for index := range fieldpath.List(object.Object, "spec", "volumeClaimTemplates") {
			add(&corev1.PersistentVolumeClaim{}, path{"spec", "volumeClaimTemplates", index, "spec"}, replicas)
		}
	}
	return demands
}
