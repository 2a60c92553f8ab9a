package refs

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Evidence says what shows that a name is wrong, and not merely made outside Git.
type Evidence int

// The sorts of evidence, the weakest first.
const (
	// Absent is no evidence.
	Absent Evidence = iota
	// Peers means that the repo declares the other objects of the kind.
	Peers
	// Elsewhere means that the name is in another namespace.
	Elsewhere
	// OtherKind means that the name is that of a related kind, such as a ClusterIssuer for an Issuer.
	OtherKind
	// Affixed means that a name with a word more or less exists, and that nothing uses it.
	Affixed
	// Slip means that a name one slip of the hand away exists.
	Slip
	// Hashed means that the name is generated, and has a hash that kustomize did not write here.
	Hashed
)

// Miss is the judgement of a link with no provider.
type Miss struct {
	Evidence Evidence
	// Meant is what the link should name. It is zero for Absent and Peers.
	Meant fleet.Key
	// Others are the names that Peers refers to.
	Others []string
	// Sure means that the evidence outweighs the doubt. Otherwise the miss is only worth knowing.
	Sure  bool
	Doubt Doubt
}

// Missing judges a link. It returns nil if the link leads somewhere, or if there is nothing to say.
func (g *Graph) Missing(link *Link) *Miss {
	if len(link.Providers) > 0 || link.Optional || link.Report == catalogue.ReportNever {
		return nil
	}
	doubt := g.Doubt(link.Applier.Target, link.To)
	if doubt == Unknowable {
		return nil
	}
	miss, report := g.evidence(link), link.Report
	miss.Doubt = doubt
	switch {
	case miss.Evidence >= Slip:
		miss.Sure = true
	case link.Kind == contents.KindStorageClass:
		// Clouds bring classes beside those that the repo declares.
		if doubt != NoDoubt || len(miss.Others) == 0 {
			return nil
		}
	case report == catalogue.ReportMisspelt, fromPlatform(link.Kind), doubt == Likely:
		return nil
	case doubt == Plausible && link.Kind == contents.KindService && !g.isMadeFor(link, miss.Meant):
		// Most operators name a Service after their object.
		return nil
	case miss.Evidence >= OtherKind:
		miss.Sure = doubt != Foreign
	case doubt == Plausible:
		return nil
	case miss.Evidence == Elsewhere:
		// A chart names its Services after itself, and hardly ever brings a Gateway or a store unasked.
		miss.Sure = doubt == NoDoubt || doubt == Possible && (link.Kind == contents.KindService || !fleet.BuiltIn(link.Kind))
	case report == catalogue.ReportMisplaced:
		return nil
	case miss.Evidence == Peers:
		miss.Sure = doubt == NoDoubt || doubt == Possible && (link.To.Namespace == "" || link.Kind.Kind == "Gateway")
	case doubt == Foreign, !fleet.BuiltIn(link.Kind):
		return nil
	}
	return &miss
}

// isMadeFor reports whether a contract says that meant is made for the only object that has the link's name.
func (g *Graph) isMadeFor(link *Link, meant fleet.Key) bool {
	alone := g.unseenMakers().namesakes[named{scope{link.Applier.Target, link.To.Namespace}, link.Name}] == 1
	return alone && slices.ContainsFunc(g.providers[place{link.Applier.Target, meant}], func(provider Provider) bool {
		return provider.Product != nil && provider.Name == link.Name
	})
}

// fromPlatform reports whether clusters come with objects of the kind.
func fromPlatform(kind schema.GroupKind) bool {
	return strings.HasSuffix(kind.Kind, "Class") || kind.Kind == "ClusterRole"
}

func (g *Graph) evidence(link *Link) Miss {
	at := place{link.Applier.Target, link.To}
	spell := g.speller(at)
	if name := spell.hashed(at.Name); name != "" {
		return Miss{Evidence: Hashed, Meant: at.withName(name).Key}
	}
	if name := spell.misspelt(at.Name); name != "" {
		return Miss{Evidence: Slip, Meant: at.withName(name).Key}
	}
	if at.GroupKind == contents.KindStorageClass {
		return Miss{Evidence: Peers, Others: first(g.names[at.withName("")])}
	}
	for _, kind := range relatedKinds(at.GroupKind) {
		other := g.placeOf(at.target, fleet.Key{GroupKind: kind, Namespace: link.Namespace, Name: at.Name})
		// An app's ConfigMap and its Secret often share a name.
		if len(g.providers[other]) > 0 && (kind.Group != "" || g.isSpare(other)) {
			return Miss{Evidence: OtherKind, Meant: other.Key}
		}
	}
	for _, name := range spell.affixed(at.Name) {
		if other := at.withName(name); g.isSpare(other) {
			return Miss{Evidence: Affixed, Meant: other.Key}
		}
	}
	if namespaces := g.namespaces[at.inNamespace("")]; len(namespaces) > 0 && namespaces[0] != "" {
		return Miss{Evidence: Elsewhere, Meant: at.inNamespace(namespaces[0]).Key}
	}
	if namespace := g.unseenMakers().releases[named{scope{target: at.target}, at.Name}]; at.GroupKind == contents.KindService && namespace != "" {
		return Miss{Evidence: Elsewhere, Meant: at.inNamespace(namespace).Key}
	}
	if !fleet.BuiltIn(at.GroupKind) && g.kinds[at.withName("").inNamespace("")] {
		return Miss{Evidence: Peers, Others: first(g.names[at.withName("")])}
	}
	return Miss{}
}

// isSpare reports whether an object seems to wait for a user. A Service has users that no manifest shows, unless it only serves
// an operator or Prometheus. Of the many things that an operator makes for one object most have none.
func (g *Graph) isSpare(at place) bool {
	if at.GroupKind == contents.KindService {
		return !slices.ContainsFunc([]string{"-operator", "-webhook", "-metrics", "-exporter"}, func(word string) bool { return strings.Contains(at.Name, word) })
	}
	return len(g.users[at]) == 0 && !slices.ContainsFunc(g.providers[at], func(provider Provider) bool {
		return provider.Product != nil && len(provider.Products()) > 1
	})
}

// relatedKinds are those that are written by mistake for a kind, or got by leaving the kind out.
func relatedKinds(kind schema.GroupKind) []schema.GroupKind {
	in := func(names ...string) (kinds []schema.GroupKind) {
		for _, name := range names {
			kinds = append(kinds, schema.GroupKind{Group: kind.Group, Kind: name})
		}
		return kinds
	}
	switch local, isClusterWide := strings.CutPrefix(kind.Kind, "Cluster"); {
	case kind == fleet.KindSecret, kind == fleet.KindConfigMap:
		return in(fleet.KindSecret.Kind, fleet.KindConfigMap.Kind)
	case kind.Group == "apps":
		return in("Deployment", "StatefulSet", "DaemonSet")
	case isClusterWide:
		return in(local)
	}
	return in("Cluster" + kind.Kind)
}

// HeldKeys returns the keys of the Secret or ConfigMap that a link names, sorted, and whether it is known to hold no other.
func (l *Link) HeldKeys() (keys []string, all bool) {
	all = len(l.Providers) > 0
	for _, provider := range l.Providers {
		if provider.Product != nil {
			keys, all = append(keys, provider.Product.Keys...), all && provider.Product.AllKeys && !provider.Object.IsFilledLater()
			continue
		}
		if provider.Object == nil {
			return nil, false
		}
		for _, field := range []string{"data", "stringData", "binaryData"} {
			entries, _ := provider.Object.Object[field].(map[string]any)
			for key := range entries {
				keys = append(keys, key)
			}
		}
		all = all && provider.HasKnownShape() && !provider.Object.IsFilledLater()
	}
	slices.Sort(keys)
	// An empty one is a shell for something else to fill.
	return slices.Compact(keys), all && len(keys) > 0 && !slices.ContainsFunc(keys, fleet.HasPlaceholder)
}
