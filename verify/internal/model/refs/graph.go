// Package refs is the graph of references of one cluster: what each object names, and what makes the thing named.
package refs

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Link is a reference, resolved.
type Link struct {
	contents.Reference
	// From holds the field. For a link read from a release's values it is the HelmRelease.
	From *contents.Item
	// Applier is the one whose objects need what is named: From's, or the release whose values name it.
	Applier *fleet.Applier
	To      fleet.Key
	// Guessed marks a link read from the values of a chart that is not at hand, and Address one read from a host name.
	Guessed, Address bool
	// Setting is the whole text in which an address stands.
	Setting string
	// Providers is empty if nothing in the repo is known to make it.
	Providers []Provider
}

// Provider is an item that is the thing named, or for which it is made.
type Provider struct {
	*contents.Item
	// Product is nil if the item is the thing itself.
	Product *contents.Product
}

// place identifies an object across the API servers of a cluster. A part may be left empty to name a group of them.
type place struct {
	target string
	fleet.Key
}

func (p place) withName(name string) place {
	p.Name = name
	return p
}

func (p place) inNamespace(namespace string) place {
	p.Namespace = namespace
	return p
}

// Graph is built in time linear in the size of the cluster. It is not safe for concurrent use.
type Graph struct {
	// Links holds every link, in the order of the appliers.
	Links []*Link
	Index *contents.Index

	of        map[*fleet.Applier][]*Link
	users     map[place][]*Link
	providers map[place][]Provider
	// names lists what there is by kind and namespace, and namespaces by kind and name.
	names, namespaces map[place][]string
	kinds             map[place]bool
	namespaced        map[schema.GroupKind]bool

	// These are built when first needed.
	spellers map[place]*speller
	unseen   *unseen
	labelled *labelled
}

// New resolves every reference of a cluster.
func New(index *contents.Index) *Graph {
	g := &Graph{
		Index: index, of: map[*fleet.Applier][]*Link{}, users: map[place][]*Link{}, providers: map[place][]Provider{},
		names: map[place][]string{}, namespaces: map[place][]string{}, kinds: map[place]bool{},
		namespaced: map[schema.GroupKind]bool{}, spellers: map[place]*speller{},
	}
	g.eachItem(func(item *contents.Item) {
		g.provide(item.Key, Provider{Item: item})
		for _, product := range item.Products() {
			g.provide(product.Key, Provider{item, &product})
		}
	})
	g.eachItem(func(item *contents.Item) {
		if item.Object == nil {
			return
		}
		for _, reference := range item.References() {
			// With a kubeConfig, Flux takes the account from the remote cluster.
			if declared := item.Object.Declares; declared == nil || declared.Target == item.Applier.Target || reference.Kind.Kind != "ServiceAccount" {
				g.link(&Link{Reference: reference, From: item, Applier: item.Applier})
			}
		}
		if release := item.Object.Declares; release != nil && release.Release != nil && release.State == fleet.Unavailable {
			for _, reference := range contents.ValuesReferences(release) {
				g.link(&Link{Reference: reference, From: item, Applier: release, Guessed: true})
			}
		}
		g.linkAddresses(item)
	})
	return g
}

func (g *Graph) eachItem(visit func(*contents.Item)) {
	for _, applier := range g.Index.Appliers {
		for _, item := range g.Index.Of(applier) {
			visit(item)
		}
	}
}

func (g *Graph) placeOf(target string, key fleet.Key) place {
	namespaced, known := g.namespaced[key.GroupKind]
	if !known {
		namespaced = g.Index.GuessNamespaced(key.GroupKind)
		g.namespaced[key.GroupKind] = namespaced
	}
	if !namespaced {
		key.Namespace = ""
	}
	return place{target, key}
}

func (g *Graph) provide(key fleet.Key, provider Provider) {
	at := g.placeOf(provider.Applier.Target, key)
	if len(g.providers[at]) == 0 && at.Name != "" {
		g.names[at.withName("")] = append(g.names[at.withName("")], at.Name)
		g.namespaces[at.inNamespace("")] = append(g.namespaces[at.inNamespace("")], at.Namespace)
		g.kinds[at.withName("").inNamespace("")] = true
	}
	g.providers[at] = append(g.providers[at], provider)
}

func (g *Graph) link(link *Link) {
	// A wildcard, a template that the chart expands, or a name from another of Traefik's providers is no object's.
	if strings.ContainsAny(link.Name+link.Namespace, "*{$@") {
		return
	}
	at := g.placeOf(link.Applier.Target, fleet.Key{GroupKind: link.Kind, Namespace: link.Namespace, Name: link.Name})
	link.To, link.Providers = at.Key, g.providers[at]
	g.Links, g.of[link.Applier], g.users[at] = append(g.Links, link), append(g.of[link.Applier], link), append(g.users[at], link)
}

// Of returns the links of an applier's objects, and those read from its values.
func (g *Graph) Of(applier *fleet.Applier) []*Link { return g.of[applier] }

// Providers returns what is, or makes, an object on a target (see fleet.Applier.Target).
func (g *Graph) Providers(target string, key fleet.Key) []Provider {
	return g.providers[g.placeOf(target, key)]
}

// Users returns the links that name the item, or something that is made for it.
func (g *Graph) Users(item *contents.Item) []*Link {
	users := append([]*Link{}, g.users[g.placeOf(item.Applier.Target, item.Key)]...)
	for _, product := range item.Products() {
		users = append(users, g.users[g.placeOf(item.Applier.Target, product.Key)]...)
	}
	return users
}
