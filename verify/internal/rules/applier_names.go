package rules

import (
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// applierNames finds what a missing dependency may have meant, without going through every applier for each.
type applierNames struct {
	byName map[string][]*fleet.Applier
	// spellers are keyed by home, kind and namespace.
	spellers map[[3]string]*text.Speller
	// vague holds the manifests whose name or namespace is not in Git.
	vague []*fleet.Object
	// unseen holds what may hold anything: whatever is broken, and the Kustomizations that are not at hand.
	unseen []*fleet.Applier
}

func indexApplierNames(pass *Pass) *applierNames {
	index := &applierNames{byName: map[string][]*fleet.Applier{}, spellers: map[[3]string]*text.Speller{}}
	siblings := map[[3]string][]string{}
	for _, applier := range pass.Appliers {
		index.byName[applier.Name()] = append(index.byName[applier.Name()], applier)
		scope := [3]string{applier.Home(), applier.Kind(), applier.Namespace()}
		siblings[scope] = append(siblings[scope], applier.Name())
		if applier.State == fleet.Broken || applier.State != fleet.Resolved && applier.Release == nil {
			index.unseen = append(index.unseen, applier)
		}
		if applier.Object != nil && (applier.Namespace() == "" || fleet.HasPlaceholder(applier.Namespace()+applier.Name())) {
			index.vague = append(index.vague, applier.Object)
		}
	}
	for scope, names := range siblings {
		index.spellers[scope] = text.NewSpeller(names)
	}
	return index
}

// namesakes returns the appliers after which an umbrella chart would give its child this name.
func (n *applierNames) namesakes(name string) (appliers []*fleet.Applier) {
	for end := strings.LastIndex(name, "-"); end > 0; end = strings.LastIndex(name[:end], "-") {
		appliers = append(appliers, n.byName[name[:end]]...)
	}
	return appliers
}
