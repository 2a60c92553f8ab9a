package engine

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// controllerImages returns the images of the controllers that a cluster needs, by name. The repo says
// which version, but never which registry: whoever can edit it must not choose the program that is run.
func controllerImages(cluster *fleet.Cluster, registry string) map[string]lock.Address {
	names := []string{fleet.KustomizeController}
	if slices.ContainsFunc(cluster.Appliers, func(applier *fleet.Applier) bool { return applier.Release != nil }) {
		names = append(names, fleet.HelmController)
	}
	images := map[string]lock.Address{}
	for _, name := range names {
		line := fmt.Sprintf("1.%d.x", cluster.FluxRelease().Minor-fleet.MinorLag(name))
		if cluster.Flux.Assumed || cluster.Flux.Rolling {
			line = "1.x"
		}
		images[name] = lock.OfController(registry, name, statedTag(cluster, name), line)
	}
	return images
}

// statedTag is the version in the controller's Deployment, if the repo has that.
func statedTag(cluster *fleet.Cluster, name string) string {
	deployment := cluster.Find("", fleet.Key{GroupKind: schema.GroupKind{Group: "apps", Kind: "Deployment"}, Namespace: cluster.FluxNamespace(), Name: name})
	if deployment == nil {
		return ""
	}
	for _, image := range fieldpath.Select(deployment.Object, "spec.template.spec.containers[].image") {
		tagged, _, _ := strings.Cut(image.Text(), "@")
		if _, tag, _ := strings.Cut(tagged, "/"+name+":"); lock.IsVersion(tag) && !strings.ContainsAny(tag, "-+") {
			return tag
		}
	}
	return ""
}

// PulledControllers returns the paths of the cluster's controllers that are in the cache, by name.
func (e *Engine) PulledControllers(cluster *fleet.Cluster) map[string]string {
	paths := map[string]string{}
	for name, image := range controllerImages(cluster, lock.FluxRegistry) {
		paths[name] = e.resolver.Pulled.Program(image)
	}
	return paths
}
