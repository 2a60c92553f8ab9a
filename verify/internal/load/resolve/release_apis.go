package resolve

import (
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
)

// servedAPIs is what one API server is known to serve beyond Kubernetes' own. Jobs read it, so it never changes.
type servedAPIs struct {
	// promisedBy is nil for most APIs. It names the postponed release that alone would bring one,
	// since a chart does not see its own templated CRDs on a first install.
	promisedBy map[string]*fleet.Applier
	crds       int
}

// servedOn returns the APIs of the CRDs seen so far, and of the operators whose charts are not at hand.
func (c *run) servedOn(target string) *servedAPIs {
	crds := c.cluster.OfKind(fleet.KindCRD)
	if known := c.releases.served[target]; known != nil && known.crds == len(crds) {
		return known
	}
	served := &servedAPIs{promisedBy: map[string]*fleet.Applier{}, crds: len(crds)}
	add := func(groupVersion, kind string) {
		served.promisedBy[groupVersion], served.promisedBy[groupVersion+"/"+kind] = nil, nil
	}
	for applier, first := range c.releases.postponed {
		for _, api := range first.apis {
			if other, seen := served.promisedBy[api]; applier.Target == target && seen && other != applier {
				served.promisedBy[api] = nil
			} else if applier.Target == target {
				served.promisedBy[api] = applier
			}
		}
	}
	for _, crd := range crds {
		if crd.Applier.Target == target {
			for _, api := range render.ServedBy(crd.Unstructured) {
				served.promisedBy[api] = nil
			}
		}
	}
	for _, crd := range c.ExtraCRDs {
		for _, version := range crd.Spec.Versions {
			if version.Served {
				add(crd.Spec.Group+"/"+version.Name, crd.Spec.Names.Kind)
			}
		}
	}
	for _, kind := range fluxcrds.Kinds() {
		for _, version := range kind.Served(c.cluster.FluxRelease().Minor) {
			if flux := c.cluster.Flux; target == "" && (!flux.Complete || len(flux.ControllersOf(fleet.ComponentFor(kind.GroupKind))) > 0) {
				add(kind.Group+"/"+version, kind.Kind)
			}
		}
	}
	unseen := map[string]bool{}
	for _, applier := range c.cluster.Appliers {
		if applier.Chart != nil && applier.State != fleet.Resolved && applier.Target == target {
			unseen[applier.Chart.Name] = true
		}
	}
	if c.Catalogue != nil {
		for _, entry := range c.Catalogue.Entries {
			if slices.ContainsFunc(entry.Contract.Charts, func(chart string) bool { return unseen[chart] }) {
				add(entry.Contract.Resource.APIVersion, entry.Contract.Resource.Kind)
			}
		}
	}
	if c.releases.served == nil {
		c.releases.served = map[string]*servedAPIs{}
	}
	c.releases.served[target] = served
	return served
}

func (s *servedAPIs) has(api string, asker *fleet.Applier) bool {
	promiser, known := s.promisedBy[api]
	return known && promiser != asker
}

// relevantTo adds to given the served APIs that a render has shown an interest in.
func (s *servedAPIs) relevantTo(result *rendered, asker *fleet.Applier, given []string) []string {
	asked := result.AskedAPIs
	if result.ListsAPIs {
		asked = sortedKeys(s.promisedBy)
	}
	apis := slices.DeleteFunc(slices.Concat(given, asked), func(api string) bool { return !s.has(api, asker) })
	slices.Sort(apis)
	return slices.Compact(apis)
}

// lackedAPIs returns the APIs whose absence shaped a render.
func (r *rendered) lackedAPIs() (apis []string) {
	for _, test := range r.CapabilityTests {
		if !test.Present {
			apis = append(apis, test.Subject)
		}
	}
	return apis
}

// postpone puts a release back, once, if it lacks an API that the releases beside it may bring.
func (r *release) postpone() bool {
	if r.releases.postponed[r.applier] != nil || len(r.rendered.lackedAPIs()) == 0 && !r.rendered.ListsAPIs {
		return false
	}
	if r.releases.postponed == nil {
		r.releases.postponed = map[*fleet.Applier]*rendered{}
	}
	r.releases.postponed[r.applier] = r.rendered
	r.schedule(r.applier)
	return true
}

// awaitsAPI reports whether a release failed for lack of an API that is still not served.
func (c *run) awaitsAPI(applier *fleet.Applier) bool {
	first := c.releases.postponed[applier]
	if first == nil || first.Failure == nil {
		return false
	}
	return slices.ContainsFunc(first.lackedAPIs(), func(api string) bool { return !c.servedOn(applier.Target).has(api, applier) })
}
