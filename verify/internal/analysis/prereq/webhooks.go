package prereq

import (
	"maps"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// webhook is one rule of a webhook that refuses new objects while its server is down.
type webhook struct {
	name                string
	resources           []string
	objects, namespaces labels.Selector
	server              *fleet.Applier
}

func (f *finder) findWebhooks() {
	byGroup := f.failingWebhooks()
	type guard struct {
		kind   schema.GroupKind
		server *fleet.Applier
	}
	for _, applier := range f.index.Appliers {
		var done []guard
		add := func(item *contents.Item, subject string, servers []order.Event) {
			if len(servers) == 0 || slices.Contains(done, guard{item.GroupKind, servers[0].Applier}) {
				return
			}
			done = append(done, guard{item.GroupKind, servers[0].Applier})
			need := &Need{Kind: Webhook, Consumer: applier, Item: item, Subject: subject, About: item.GroupKind.String() + " " + servers[0].Applier.ID(), Providers: servers}
			if item.Entry != nil {
				need.Label = item.Entry.Contract.Needs
			}
			f.add(need)
		}
		for _, item := range f.index.Of(applier) {
			for _, hook := range byGroup[item.Group] {
				if hook.server.Target == applier.Target && f.guards(hook, item) {
					add(item, "the webhook "+hook.name, []order.Event{order.Running.At(hook.server)})
				}
			}
			if item.Entry != nil && item.Entry.Contract.FailWebhook {
				add(item, "the webhook that guards "+item.Kind, on(applier.Target, f.unseenServers(item)))
			}
		}
	}
}

// unseenServers are the operators whose webhooks no manifest shows.
func (f *finder) unseenServers(item *contents.Item) []order.Event {
	if item.Entry.Contract.InstalledBy != nil {
		return f.installers(item.Entry)
	}
	var servers []order.Event
	for _, release := range f.index.ReleasesOf(item.Entry.Contract.Charts) {
		if release.State != fleet.Resolved {
			servers = append(servers, order.Running.At(release))
		}
	}
	return servers
}

// failingWebhooks indexes the cluster's webhooks by API group. One for every group is a policy
// engine's, which nothing is expected to depend on, so "*" is never looked up.
func (f *finder) failingWebhooks() map[string][]webhook {
	byGroup := map[string][]webhook{}
	for _, kind := range []string{"ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"} {
		for _, object := range f.index.OfKind(schema.GroupKind{Group: admissionv1.GroupName, Kind: kind}) {
			// The two kinds agree on every field that is read here.
			var configuration admissionv1.ValidatingWebhookConfiguration
			if runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &configuration) != nil {
				continue
			}
			for _, declared := range configuration.Webhooks {
				f.indexWebhook(byGroup, object.Applier, declared)
			}
		}
	}
	return byGroup
}

func (f *finder) indexWebhook(byGroup map[string][]webhook, server *fleet.Applier, declared admissionv1.ValidatingWebhook) {
	service := declared.ClientConfig.Service
	if service == nil || len(declared.MatchConditions) > 0 || declared.FailurePolicy != nil && *declared.FailurePolicy != admissionv1.Fail {
		return
	}
	key := fleet.Key{GroupKind: schema.GroupKind{Kind: "Service"}, Namespace: service.Namespace, Name: service.Name}
	if backend := f.index.Find(server.Target, key); backend != nil {
		server = backend.Applier
	}
	for _, rule := range declared.Rules {
		if !slices.Contains(rule.Operations, admissionv1.Create) && !slices.Contains(rule.Operations, admissionv1.OperationAll) {
			continue
		}
		hook := webhook{declared.Name, rule.Resources, selector(declared.ObjectSelector), selector(declared.NamespaceSelector), server}
		for _, group := range rule.APIGroups {
			byGroup[group] = append(byGroup[group], hook)
		}
	}
}

func selector(declared *metav1.LabelSelector) labels.Selector {
	if declared == nil {
		return labels.Everything()
	}
	parsed, err := metav1.LabelSelectorAsSelector(declared)
	if err != nil {
		return labels.Nothing()
	}
	return parsed
}

func (f *finder) guards(hook webhook, item *contents.Item) bool {
	guess, _ := apimeta.UnsafeGuessKindToResource(item.WithVersion(""))
	plural := guess.Resource
	if crds := f.index.CRDs(item.GroupKind); len(crds) > 0 {
		plural, _, _ = strings.Cut(crds[0].GetName(), ".")
	}
	if !slices.ContainsFunc(hook.resources, func(resource string) bool { return resource == plural || resource == "*" || resource == "*/*" }) {
		return false
	}
	var own labels.Set
	if item.Object != nil {
		own = item.Object.GetLabels()
	}
	if !hook.objects.Matches(own) {
		return false
	}
	name := item.Namespace
	if item.GroupKind == fleet.KindNamespace {
		name = item.Name
	}
	if name == "" || hook.namespaces.Empty() {
		return true
	}
	around := labels.Set{corev1.LabelMetadataName: name}
	if namespace := f.index.Find(item.Applier.Target, fleet.Key{GroupKind: fleet.KindNamespace, Name: name}); namespace != nil {
		maps.Copy(around, namespace.GetLabels())
	}
	return hook.namespaces.Matches(around)
}
