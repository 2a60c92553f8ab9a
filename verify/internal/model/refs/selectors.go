package refs

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Selection is a label selector, resolved.
type Selection struct {
	From *contents.Item
	Path []any
	// Kind is Pod or Service.
	Kind   string
	Labels map[string]string
	// Selected holds workloads for Pod.
	Selected []*contents.Item
	// Ports are the fields that name a port of what is selected.
	Ports []fieldpath.Field
	// Complete means that no chart, operator or platform that the repo does not show may add to what is selected.
	Complete bool
	// Written and Meant are a key or a value of the selector, and the one with which it would select something. Key is that label's.
	Key, Written, Meant string
	// Narrowed means that something has all those of its keys that it has at all: a controller may add the others.
	Narrowed bool
}

// label is a label of the Pods or Services of a namespace. With no value it stands for all that have the key.
type label struct {
	scope
	kind, key, value string
}

type labelled struct {
	items map[label][]*contents.Item
	of    map[*contents.Item]map[string]string
	// words holds the values of each key, and under no key the keys.
	words    map[label][]string
	spellers map[label]*speller
}

func (g *Graph) labels() *labelled {
	if g.labelled != nil {
		return g.labelled
	}
	l := &labelled{
		items: map[label][]*contents.Item{}, of: map[*contents.Item]map[string]string{}, words: map[label][]string{}, spellers: map[label]*speller{},
	}
	g.eachItem(func(item *contents.Item) {
		kind, path := "Service", []any{"metadata", "labels"}
		if pod, found := item.PodSpec(); found {
			kind, path = "Pod", slices.Concat(pod.Path[:len(pod.Path)-1], path)
		} else if item.GroupKind != contents.KindService || item.Object == nil {
			return
		}
		l.of[item] = stringMap(fieldpath.Get(item.Object.Object, path...))
		for _, namespace := range []string{item.Namespace, anyNamespace} {
			in := scope{item.Applier.Target, namespace}
			for _, key := range slices.Sorted(maps.Keys(l.of[item])) {
				at, keyed, all := label{in, kind, key, l.of[item][key]}, label{in, kind, key, ""}, label{scope: in, kind: kind}
				l.items[at] = append(l.items[at], item)
				l.words[keyed], l.words[all] = append(l.words[keyed], at.value), append(l.words[all], key)
			}
		}
	})
	g.labelled = l
	return l
}

func stringMap(value any) map[string]string {
	mapping, _ := value.(map[string]any)
	texts := make(map[string]string, len(mapping))
	for key, value := range mapping {
		texts[key] = contents.Scalar(value)
	}
	return texts
}

func (l *labelled) speller(at label) *speller {
	if l.spellers[at] == nil {
		l.spellers[at] = newSpeller(l.words[at])
	}
	return l.spellers[at]
}

// matching starts from the rarest label.
func (l *labelled) matching(in scope, kind string, wanted map[string]string) (items []*contents.Item) {
	var fewest []*contents.Item
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		holders := l.items[label{in, kind, key, wanted[key]}]
		if len(holders) == 0 {
			return nil
		}
		if fewest == nil || len(holders) < len(fewest) {
			fewest = holders
		}
	}
	for _, item := range fewest[:min(len(fewest), mostSelected)] {
		if has, all := l.agreement(item, wanted); has && all {
			items = append(items, item)
		}
	}
	if len(items) == 0 && len(fewest) > mostSelected {
		return fewest[:mostSelected]
	}
	return items
}

// mostSelected bounds the work on a selector whose every label hundreds share. Such a one gets the benefit of the doubt.
const mostSelected = 100

// agreement reports whether no label of the item contradicts the selector, and whether it has all its keys.
func (l *labelled) agreement(item *contents.Item, wanted map[string]string) (agrees, hasAll bool) {
	hasAll = true
	for key, value := range wanted {
		own, has := l.of[item][key]
		if has && own != value {
			return false, false
		}
		hasAll = hasAll && has
	}
	return true, hasAll
}

// Selections resolves the selectors of every object.
func (g *Graph) Selections() (selections []*Selection) {
	g.eachItem(func(item *contents.Item) {
		if item.Object == nil || fieldpath.Text(item.Object.Object, "spec", "type") == "ExternalName" {
			return
		}
		for _, links := range item.Links() {
			for _, declared := range links.Selectors {
				for _, field := range fieldpath.Select(item.Object.Object, declared.Path) {
					if wanted := stringMap(field.Value); len(wanted) > 0 {
						selections = append(selections, g.resolve(declared, &Selection{From: item, Path: field.Path, Kind: declared.Kind, Labels: wanted}))
					}
				}
			}
		}
	})
	return selections
}

func (g *Graph) resolve(declared catalogue.Selector, s *Selection) *Selection {
	object, u := s.From.Object.Object, g.unseenMakers()
	var scopes []scope
	for _, field := range fieldpath.Select(object, declared.NamespacesAt) {
		scopes = append(scopes, scope{s.From.Applier.Target, field.Text()})
	}
	if all := fieldpath.Select(object, declared.AnyNamespaceAt); len(all) == 1 && all[0].Value == true {
		scopes = []scope{{s.From.Applier.Target, anyNamespace}}
	} else if len(scopes) == 0 {
		scopes = []scope{{s.From.Applier.Target, s.From.Namespace}}
	}
	for _, field := range fieldpath.Select(object, declared.PortAt) {
		if _, err := strconv.Atoi(field.Text()); field.Text() != "" && err != nil {
			s.Ports = append(s.Ports, field)
		}
	}
	doubt := u.level[scope{s.From.Applier.Target, anyNamespace}]
	s.Complete = !g.Index.Standalone
	for _, in := range scopes {
		s.Selected = append(s.Selected, g.labels().matching(in, s.Kind, s.Labels)...)
		doubt = max(doubt, u.level[in])
		isSystem := strings.HasPrefix(in.namespace, "kube-") || in.namespace == "flux-system"
		s.Complete = s.Complete && !u.operated[in] && !isSystem && in.namespace != anyNamespace && !fleet.HasPlaceholder(in.namespace)
	}
	s.Complete = s.Complete && doubt == NoDoubt
	for _, in := range scopes {
		if len(s.Selected) == 0 && s.Meant == "" && doubt < Unknowable && !g.Index.Standalone {
			g.labels().explain(in, s)
		}
	}
	return s
}

// explain looks for the one change with which a selector would select something.
func (l *labelled) explain(in scope, s *Selection) {
	for _, key := range slices.Sorted(maps.Keys(s.Labels)) {
		value, others := s.Labels[key], maps.Clone(s.Labels)
		delete(others, key)
		try := func(newKey, newValue, written, meant string) {
			changed := maps.Clone(others)
			if changed[newKey] = newValue; s.Meant == "" && meant != "" && len(l.matching(in, s.Kind, changed)) > 0 {
				s.Key, s.Written, s.Meant = key, written, meant
			}
		}
		meant := l.speller(label{in, s.Kind, key, ""}).misspelt(value)
		try(key, meant, value, meant)
		meant = l.speller(label{scope: in, kind: s.Kind}).misspelt(key)
		try(meant, value, key, meant)
		holders := l.items[label{in, s.Kind, key, value}]
		s.Narrowed = s.Narrowed || slices.ContainsFunc(holders[:min(len(holders), mostCompared)], func(item *contents.Item) bool {
			agrees, _ := l.agreement(item, s.Labels)
			return agrees
		})
	}
}

// PortNames returns the names of a Service's ports, or of those of a workload's containers.
func PortNames(item *contents.Item) (names []string) {
	holders := []fieldpath.Field{{Value: item.Object.Object["spec"]}}
	if pod, found := item.PodSpec(); found {
		holders = contents.Containers(pod)
	}
	for _, holder := range holders {
		for _, field := range fieldpath.Select(holder.Value, "ports[].name") {
			names = append(names, field.Text())
		}
	}
	return names
}

// ServicePorts returns the numbers and names of the ports of the Service that a link names, or nothing if any port may do.
func (l *Link) ServicePorts() (ports []string) {
	if l.Kind != contents.KindService {
		return nil
	}
	for _, provider := range l.Providers {
		if provider.Product != nil && len(provider.Product.Ports) > 0 {
			for _, port := range provider.Product.Ports {
				ports = append(ports, strconv.Itoa(port))
			}
			continue
		}
		if provider.Product != nil || !provider.HasKnownShape() {
			return nil
		}
		// The name of a headless Service leads straight to its pods.
		spec := provider.Object.Object["spec"]
		if fieldpath.Text(spec, "type") == "ExternalName" || l.Address && fieldpath.Text(spec, "clusterIP") == "None" {
			return nil
		}
		for _, field := range fieldpath.Select(spec, "ports[].port") {
			ports = append(ports, contents.Scalar(field.Value))
		}
		ports = append(ports, PortNames(provider.Item)...)
	}
	// A template reads a placeholder as zero.
	if slices.Contains(ports, "0") {
		return nil
	}
	return ports
}
