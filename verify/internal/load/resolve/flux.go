package resolve

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// installation is what the repo says of its Flux. It shapes the builds in which it is found, so a run that learns more starts again.
type installation struct {
	fleet.Flux
	// Root and Source are what Flux Operator makes of spec.sync, where that points at the entry.
	Root, Source *manifest

	mutation mutation
	faults   []finding.Finding
}

// buildsLike reports whether two installations give the same builds and renders.
func (i installation) buildsLike(other installation) bool {
	a, _ := json.Marshal([]any{i.Release, i.Controllers, i.mutation, i.Root, i.Source})
	b, _ := json.Marshal([]any{other.Release, other.Controllers, other.mutation, other.Root, other.Source})
	return string(a) == string(b)
}

var kindDeployment = schema.GroupKind{Group: "apps", Kind: "Deployment"}

// readFlux describes Flux from what the cluster holds so far, or else from the files beside the entry that no build lists.
func (c *run) readFlux() installation {
	var found installation
	if instance := c.findInstance(); instance != nil {
		found = c.installedBy(instance)
	} else {
		var objects []*unstructured.Unstructured
		for _, kind := range []schema.GroupKind{kindDeployment, fleet.KindCRD, fleet.KindNamespace} {
			for _, object := range c.cluster.OfKind(kind) {
				if object.Applier.Target == "" {
					objects = append(objects, object.Unstructured)
				}
			}
		}
		if found.Flux = describedBy(objects); len(found.Controllers) == 0 {
			found.Flux = withFallback(withFallback(found.Flux, c.fromArtifact()), c.fromBootstrapDir())
		}
	}
	found.mutation = c.findMutation()
	found.Bootstrapped = slices.ContainsFunc(c.cluster.Appliers, func(applier *fleet.Applier) bool {
		return applier.Chart != nil && (applier.Chart.Name == instanceChart || applier.Chart.Name == "flux2")
	})
	return c.withKnownRelease(found)
}

// withKnownRelease prefers the user's word to the repo's, and settles on the nearest release that is known.
func (r *Resolver) withKnownRelease(i installation) installation {
	if r.FluxRelease != (fleet.FluxRelease{}) {
		i.Release, i.Rolling = r.FluxRelease, false
	}
	if i.Assumed = i.Release == (fleet.FluxRelease{}); i.Assumed {
		i.Release = fleet.FluxRelease{Minor: fleet.NewestFluxMinor, Patch: fleet.NewestPatch}
	}
	if nearest := min(max(i.Release.Minor, fleet.OldestFluxMinor), fleet.NewestFluxMinor); nearest != i.Release.Minor {
		i.Release, i.Unsupported = fleet.FluxRelease{Minor: nearest, Patch: fleet.NewestPatch}, true
	}
	return i
}

func withFallback(flux, fallback fleet.Flux) fleet.Flux {
	release := cmp.Or(flux.Release, fallback.Release)
	if len(flux.Controllers) == 0 && len(fallback.Controllers) > 0 {
		flux = fallback
	}
	flux.Release, flux.Rolling = release, flux.Rolling || fallback.Rolling && release == fallback.Release
	return flux
}

func (c *run) reportFlux(found installation) {
	c.cluster.Flux = found.Flux
	for _, fault := range found.faults {
		c.report(ruleid.FluxInstanceInvalid, fault)
	}
	for _, controller := range found.ControllersOf(fleet.HelmController) {
		if c.cluster.Enabled(controller, fleet.AllowDNSLookups) {
			c.cluster.AddUnchecked(unchecked.NeedsLiveCluster, "Deployment/"+controller.Namespace+"/"+controller.Name,
				"its charts may look up hosts, and getHostByName gave them nothing here", "Switch off the feature gate AllowDNSLookups if no chart needs it.")
		}
	}
	if len(found.Controllers) == 0 {
		c.reportUnreadInstances()
	}
	if flux := c.cluster.Flux; flux.Unsupported {
		reason := fmt.Sprintf("the cluster's Flux is outside the supported 2.%d to 2.%d, so what it does differently from %s is unknown",
			fleet.OldestFluxMinor, fleet.NewestFluxMinor, flux.Release)
		c.cluster.AddUnchecked(unchecked.FluxVersion, "", reason, "Use a supported Flux, or a fluxgate that knows this one.")
	}
}

// describedBy reads Flux's own manifests, as flux install writes them.
func describedBy(objects []*unstructured.Unstructured) fleet.Flux {
	var flux fleet.Flux
	var byImage fleet.FluxRelease
	for _, object := range objects {
		controller, image := controllerIn(object)
		if controller != nil {
			flux.Controllers, byImage = append(flux.Controllers, controller), cmp.Or(byImage, releaseOfImage(image))
		}
		label := func(name string) string {
			return fieldpath.Text(object.Object, "metadata", "labels", "app.kubernetes.io/"+name)
		}
		// Flux Operator and other add-ons carry versions of their own.
		isFlux := controller != nil || object.GetKind() == fleet.KindNamespace.Kind || strings.HasSuffix(object.GetName(), ".toolkit.fluxcd.io")
		if release, ok := fleet.ParseFluxRelease(label("version")); ok && isFlux && label("part-of") == "flux" {
			flux.Release = cmp.Or(flux.Release, release)
		}
	}
	flux.Release = cmp.Or(flux.Release, byImage)
	// A repo may hold only its shards, or an extra component.
	if main := slices.IndexFunc(flux.Controllers, func(c *fleet.Controller) bool { return c.Name == fleet.KustomizeController }); main >= 0 {
		flux.Namespace = flux.Controllers[main].Namespace
		flux.Complete = !slices.ContainsFunc(flux.Controllers, func(c *fleet.Controller) bool { return slices.ContainsFunc(c.Args, isUnknown) })
	}
	return flux
}

func isUnknown(text string) bool { return fleet.HasPlaceholder(text) || strings.Contains(text, "${") }

// controllerIn recognises a Deployment of Flux by its name, or a shard also by its label or its image.
func controllerIn(object *unstructured.Unstructured) (controller *fleet.Controller, image string) {
	if object.GetKind() != kindDeployment.Kind {
		return nil, ""
	}
	containers := fieldpath.List(object.Object, "spec", "template", "spec", "containers")
	manager := fieldpath.Get(containers, max(0, slices.IndexFunc(containers, func(c any) bool { return fieldpath.Text(c, "name") == "manager" })))
	image = fieldpath.Text(manager, "image")
	repository, _, _ := strings.Cut(path.Base(image), ":")
	partOfFlux := fieldpath.Text(object.Object, "metadata", "labels", "app.kubernetes.io/part-of") == "flux"
	for _, component := range fleet.Components {
		// Other projects have a notification-controller or a helm-controller too.
		named := strings.HasPrefix(object.GetName(), component) && (partOfFlux || repository == component && !strings.Contains(image, "rancher/"))
		if !named && (repository != component || !strings.Contains(image, "flux")) &&
			(object.GetName() != component || object.GetNamespace() != fleet.DefaultFluxNamespace) {
			continue
		}
		var args []string
		for _, arg := range slices.Concat(fieldpath.List(manager, "command"), fieldpath.List(manager, "args")) {
			args = append(args, fmt.Sprint(arg))
		}
		return fleet.NewController(component, object.GetName(), object.GetNamespace(), args), image
	}
	return nil, ""
}

// kustomize-controller 1.N belongs to Flux 2.N.
var kustomizeImage = regexp.MustCompile(`/kustomize-controller:v1\.(\d{1,3})\.`)

func releaseOfImage(image string) (release fleet.FluxRelease) {
	if match := kustomizeImage.FindStringSubmatch(image); match != nil {
		release.Minor, _ = strconv.Atoi(match[1])
		release.Patch = fleet.NewestPatch
	}
	return release
}

// releaseAddress matches a remote base or file of a Flux release.
var releaseAddress = regexp.MustCompile(`fluxcd/flux2(?:/releases/download/|\b.*[?&]ref=)(v\d[^/&]*)`)

// fromArtifact describes a Flux whose manifests are fetched from elsewhere, and not at hand.
func (c *run) fromArtifact() (flux fleet.Flux) {
	for _, applier := range c.cluster.Appliers {
		if applier.Release != nil || applier.Target != "" {
			continue
		}
		ref := sourceOf(applier)
		object := c.cluster.Find(ref.target, ref.key())
		if object == nil {
			continue
		}
		field := func(path ...any) string { return fieldpath.Text(object.Object["spec"], path...) }
		url := source.CanonicalURL(field("url"))
		isArtifact := ref.kind == sourcev1.OCIRepositoryKind && path.Base(url) == "flux-manifests"
		if !isArtifact && (!strings.HasSuffix(url, "/fluxcd/flux2") || !strings.Contains(applier.Kustomization.Spec.Path, "manifests/install")) {
			continue
		}
		var outlines build.Base
		for _, component := range fleet.Components {
			outlines.Objects = append(outlines.Objects, outlineOf(component, fleet.DefaultFluxNamespace, nil))
		}
		objects, _ := c.patch(build.Patching{Bases: []build.Base{outlines}, Patches: applier.Kustomization.Spec.Patches})
		flux = describedBy(unstructuredOf(objects))
		flux.Complete = false
		flux.Release, flux.Rolling, _ = fleet.NewestFluxIn(cmp.Or(field("ref", "semver"), field("ref", "tag")))
		return flux
	}
	for _, reference := range c.remotes {
		if match := releaseAddress.FindStringSubmatch(reference); match != nil {
			flux.Release, _ = fleet.ParseFluxRelease(match[1])
		}
	}
	return flux
}

func unstructuredOf(manifests []*manifest) (objects []*unstructured.Unstructured) {
	for _, m := range manifests {
		objects = append(objects, m.Unstructured)
	}
	return objects
}
