package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

const gatewayGroup = "gateway.networking.k8s.io"

var routeNotAccepted = Rule{
	ID:       ruleid.RouteNotAccepted,
	Severity: finding.Warning,
	Harm:     finding.ReadyLies,
	Summary:  "A Gateway has no listener that admits a route, or a reference to another namespace has no ReferenceGrant",
	Explanation: "A route attaches only to a listener with the `sectionName` and `port` that it asks for, whose `allowedRoutes` admit its namespace and kind, " +
		"and whose hostname fits one of its own. By default a listener admits only its Gateway's namespace. " +
		"A backend or a certificate in another namespace needs a ReferenceGrant there.\n\n" +
		"The API server accepts the route either way, and without a gate Flux is Ready while it serves nothing.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		grants := referenceGrants(pass)
		for _, link := range referencesOf(pass).Links {
			switch {
			case len(link.Providers) == 0 || !isSettled(link.From):
			case link.Kind == schema.GroupKind{Group: gatewayGroup, Kind: "Gateway"} && (link.Guessed || link.From.Group == gatewayGroup):
				findings = append(findings, checkAttachment(pass, link)...)
			case link.From.Group == gatewayGroup && link.Kind.Group == "" && link.CrossesNamespaces && !slices.Contains(link.Path, any("parentRefs")):
				findings = append(findings, checkGrant(pass, link, grants[[2]string{link.Applier.Target, link.To.Namespace}])...)
			}
		}
		return findings
	},
}

type listener struct {
	Name          string `json:"name"`
	Hostname      string `json:"hostname"`
	Port          int64  `json:"port"`
	AllowedRoutes struct {
		Namespaces struct {
			From     string                `json:"from"`
			Selector *metav1.LabelSelector `json:"selector"`
		} `json:"namespaces"`
		Kinds []metav1.GroupKind `json:"kinds"`
	} `json:"allowedRoutes"`
}

// attachment is what a route asks of one Gateway.
type attachment struct {
	kind, namespace, section string
	port                     int64
	hostnames                []any
}

func attachmentOf(link *refs.Link) attachment {
	root, asked := any(link.From.Object.Object), attachment{kind: link.From.Kind, namespace: link.From.Namespace}
	if link.Guessed {
		root = map[string]any{"spec": map[string]any{"values": link.Applier.Chart.Values}}
		asked = attachment{namespace: link.Applier.Release.GetReleaseNamespace()}
	}
	parent := fieldpath.Get(root, link.Path[:len(link.Path)-1]...)
	asked.section = fieldpath.Text(parent, "sectionName")
	asked.port, _ = fieldpath.Get(parent, "port").(int64)
	asked.hostnames = fieldpath.List(fieldpath.Get(root, link.Path[:len(link.Path)-3]...), "hostnames")
	return asked
}

func checkAttachment(pass *Pass, link *refs.Link) []finding.Finding {
	var spec struct {
		Listeners []listener `json:"listeners"`
	}
	gateway, asked := link.Providers[0].Item, attachmentOf(link)
	if len(link.Providers) > 1 || !isSettled(gateway) || isUnknown(asked.namespace+asked.section) {
		return nil
	}
	written, _ := gateway.Object.Object["spec"].(map[string]any)
	if runtime.DefaultUnstructuredConverter.FromUnstructured(written, &spec) != nil || len(spec.Listeners) == 0 {
		return nil
	}
	var names []string
	for _, l := range spec.Listeners {
		names = append(names, l.Name)
	}
	left, of := spec.Listeners, "of the "+nameOf(link.To)
	noneLeft := func(fits func(listener) bool) bool {
		left = slices.DeleteFunc(left, func(l listener) bool { return !fits(l) })
		return len(left) == 0
	}
	field, value, cause := "name", link.Name, ""
	var message, fix string
	switch {
	case noneLeft(func(l listener) bool { return asked.section == "" || l.Name == asked.section || isUnknown(l.Name) }):
		field, value, cause = "sectionName", asked.section, asked.section
		message = fmt.Sprintf("no listener %s is named %s; it has %s", of, asked.section, text.Abridged(names, 5))
		fix = "Give the name of one of its listeners, or leave sectionName out."
	case noneLeft(func(l listener) bool { return asked.port == 0 || l.Port == asked.port }):
		field, value, cause = "port", fmt.Sprint(asked.port), "port"
		message, fix = fmt.Sprintf("no listener %s that the route asks for is on port %d", of, asked.port), "Give a listener's port, or leave the port out."
	case noneLeft(func(l listener) bool { return l.admitsNamespace(pass, gateway, asked.namespace) }):
		message, cause = fmt.Sprintf("no listener %s that the route asks for admits routes from the namespace %s", of, asked.namespace), "namespace"
		fix = "Admit the namespace under the listener's allowedRoutes.namespaces, or give it the label that the selector there asks for."
	case noneLeft(func(l listener) bool { return l.admitsKind(asked.kind) }):
		message, cause = fmt.Sprintf("no listener %s that the route asks for admits the kind %s", of, asked.kind), "kind"
		fix = "Add the kind to the listener's allowedRoutes.kinds, or name another listener."
	case noneLeft(func(l listener) bool { return l.admitsHostname(asked.hostnames) }):
		message, cause = fmt.Sprintf("no listener %s that the route asks for has a hostname that fits %v", of, asked.hostnames[0]), "hostname"
		fix = "Correct the route's hostnames, or add a listener for them."
	default:
		return nil
	}
	found, _ := aboutLink(link, value, message+", so the route is never accepted", fix, append(slices.Clone(link.Path[:len(link.Path)-1]), field)...)
	return []finding.Finding{withCause(link.To.String()+cause, found)}
}

func (l listener) admitsNamespace(pass *Pass, gateway *contents.Item, name string) bool {
	switch allowed := l.AllowedRoutes.Namespaces; cmp.Or(allowed.From, "Same") {
	case "Same":
		return name == gateway.Namespace
	case "Selector":
		selector, err := metav1.LabelSelectorAsSelector(allowed.Selector)
		if err != nil || allowed.Selector == nil || isUnknown(selector.String()) {
			return true
		}
		set := labels.Set{corev1.LabelMetadataName: name}
		if namespace := pass.Find(gateway.Applier.Target, fleet.Key{GroupKind: fleet.KindNamespace, Name: name}); namespace != nil {
			maps.Copy(set, namespace.GetLabels())
			return selector.Matches(set) || isUnknown(set.String())
		}
		// Of a namespace that is made elsewhere, only the name is known.
		requirements, _ := selector.Requirements()
		return !slices.ContainsFunc(requirements, func(r labels.Requirement) bool { return r.Key() == corev1.LabelMetadataName && !r.Matches(set) })
	}
	return true
}

func (l listener) admitsKind(kind string) bool {
	kinds := l.AllowedRoutes.Kinds
	return kind == "" || len(kinds) == 0 || slices.ContainsFunc(kinds, func(allowed metav1.GroupKind) bool { return allowed.Kind == kind })
}

func (l listener) admitsHostname(hostnames []any) bool {
	return l.Hostname == "" || len(hostnames) == 0 || slices.ContainsFunc(hostnames, func(value any) bool {
		hostname := fieldpath.Text(value)
		return isUnknown(hostname+l.Hostname) || text.Glob(l.Hostname, hostname) || strings.HasPrefix(hostname, "*") && text.Glob(hostname, l.Hostname)
	})
}

// referenceGrants indexes the grants by target and namespace.
func referenceGrants(pass *Pass) map[[2]string][]*fleet.Object {
	grants := map[[2]string][]*fleet.Object{}
	for _, grant := range pass.OfKind(schema.GroupKind{Group: gatewayGroup, Kind: "ReferenceGrant"}) {
		at := [2]string{grant.Applier.Target, grant.GetNamespace()}
		grants[at] = append(grants[at], grant)
	}
	return grants
}

func checkGrant(pass *Pass, link *refs.Link, grants []*fleet.Object) []finding.Finding {
	from, to := link.From, link.To
	wanted := fleet.Key{GroupKind: schema.GroupKind{Group: gatewayGroup, Kind: "ReferenceGrant"}, Namespace: to.Namespace, Name: to.Name}
	if to.Namespace == from.Namespace || isUnknown(from.Namespace) || referencesOf(pass).Doubt(link.Applier.Target, wanted) >= refs.Foreign {
		return nil
	}
	for _, grant := range grants {
		admits := slices.ContainsFunc(fieldpath.List(grant.Object, "spec", "from"), func(entry any) bool {
			namespace := fieldpath.Text(entry, "namespace")
			return fieldpath.Text(entry, "kind") == from.Kind && (namespace == from.Namespace || isUnknown(namespace))
		})
		if admits && slices.ContainsFunc(fieldpath.List(grant.Object, "spec", "to"), func(entry any) bool {
			return fieldpath.Text(entry, "kind") == to.Kind && cmp.Or(fieldpath.Text(entry, "name"), to.Name) == to.Name
		}) {
			return nil
		}
	}
	found, _ := aboutLink(link, link.Name, fmt.Sprintf("no ReferenceGrant lets a %s in %s name the %s, so the reference is refused", from.Kind, from.Namespace, nameOf(to)),
		fmt.Sprintf("Add a ReferenceGrant to the namespace %s, from that kind and namespace to the %s.", to.Namespace, to.Kind), link.Path...)
	return []finding.Finding{withCause(to.String(), found)}
}
