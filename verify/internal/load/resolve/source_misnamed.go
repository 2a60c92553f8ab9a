package resolve

import (
	"slices"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// reportMisnamedSource reports a reference to a source that the repo does not have, when it has one that must be meant.
// Otherwise the source may be made outside Flux. The path is that of the reference in the applier's object.
func (c *run) reportMisnamedSource(applier *fleet.Applier, ref sourceRef, path ...any) bool {
	if applier.Object == nil || c.cluster.Standalone || fleet.HasPlaceholder(ref.String()) {
		return false
	}
	known := append([]sourceRef{{kind: sourcev1.GitRepositoryKind, namespace: c.own.namespace, name: c.own.name}}, c.sourcesLike(ref)...)
	meant := slices.IndexFunc(known, func(other sourceRef) bool {
		samePlace := other.kind == ref.kind && other.namespace == ref.namespace
		return other.name == ref.name && (other.kind == ref.kind) != (other.namespace == ref.namespace) ||
			samePlace && len(ref.name) > 4 && text.Nearest(ref.name, []string{other.name}) != ""
	})
	// What is not at hand may well declare it.
	if meant < 0 || slices.ContainsFunc(c.cluster.Appliers, func(other *fleet.Applier) bool {
		return other.Release == nil && other.State != fleet.Resolved && !c.misnamed[other]
	}) {
		return false
	}
	c.misnamed[applier] = true
	found := applier.Object.Finding(ref.String()+" is not in the repo, so Flux waits for it for ever", "Point it at "+known[meant].String()+".", path...)
	c.report(ruleid.SourceMissing, found.MendedBy(sourceCorrection(applier.Object, ref, known, path)))
	return true
}

// sourceNames indexes the sources among the first seen objects of the cluster.
type sourceNames struct {
	seen    int
	byName  map[string][]sourceRef
	speller *text.Speller
}

// sourcesLike returns the sources so far whose name is that of ref, or may be meant by it.
func (c *run) sourcesLike(ref sourceRef) (like []sourceRef) {
	index := &c.sourceNames
	if index.speller == nil || index.seen != len(c.cluster.Objects) {
		*index = sourceNames{seen: len(c.cluster.Objects), byName: map[string][]sourceRef{}}
		var names []string
		for _, kind := range []string{sourcev1.GitRepositoryKind, sourcev1.OCIRepositoryKind, sourcev1.HelmRepositoryKind, sourcev1.BucketKind} {
			for _, object := range c.cluster.OfKind(schema.GroupKind{Group: fleet.SourceGroup, Kind: kind}) {
				name := object.GetName()
				if index.byName[name] == nil {
					names = append(names, name)
				}
				index.byName[name] = append(index.byName[name], sourceRef{target: object.Applier.Target, kind: kind, namespace: object.GetNamespace(), name: name})
			}
		}
		index.speller = text.NewSpeller(names)
	}
	for _, name := range index.speller.Candidates(ref.name) {
		like = append(like, index.byName[name]...)
	}
	return slices.DeleteFunc(like, func(other sourceRef) bool { return other.target != ref.target })
}
