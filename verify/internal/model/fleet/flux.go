package fleet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
)

// The Flux 2.x releases whose fields and behaviour are known.
const (
	OldestFluxMinor = 3
	NewestFluxMinor = 9
)

// The Flux 2.x release that first has each behaviour.
const (
	SinceRetryOnFailure = 7
	// SinceHelm4 also brought server-side apply to releases.
	SinceHelm4 = 8
	// SincePoller is when helm-controller began to wait on custom resources.
	SincePoller = 8
	// SinceDuplicateGatesStall ended the rule that the first entry for a kind wins.
	SinceDuplicateGatesStall = 8
	// SinceStrictSubstitution is when an unset variable began to fail the build.
	SinceStrictSubstitution = 9
)

// FluxAtLeast reports whether the cluster runs Flux 2.minor or later.
func (c *Cluster) FluxAtLeast(minor int) bool { return cmp.Or(c.FluxMinor, NewestFluxMinor) >= minor }

const (
	defaultWorkers      = 4
	helmController      = "helm-controller"
	kustomizeController = "kustomize-controller"
)

// Controllers holds the flags of Flux's controllers, as far as the repo shows them.
type Controllers struct {
	// HelmWorkers and KustomizeWorkers are --concurrent. Zero means that it is not known.
	HelmWorkers, KustomizeWorkers int
	// These are the feature gates DefaultToRetryOnFailure, UseHelm3Defaults and AdditiveCELDependencyCheck.
	RetryByDefault, Helm3Defaults, AdditiveReadyExpr bool
	// Bootstrapped means that Flux is itself a Helm release. Some other tool then installs
	// charts before Flux runs, and may install any of the others too.
	Bootstrapped bool
}

// Controllers reads the flags from the objects that the cluster holds so far.
func (c *Cluster) Controllers() Controllers {
	controllers := Controllers{HelmWorkers: defaultWorkers, KustomizeWorkers: defaultWorkers}
	for _, deployment := range c.OfKind(schema.GroupKind{Group: "apps", Kind: "Deployment"}) {
		if name := deployment.GetName(); name == helmController || name == kustomizeController {
			for _, container := range fieldpath.List(deployment.Object, "spec", "template", "spec", "containers") {
				for _, argument := range fieldpath.List(container, "args") {
					text, _ := argument.(string)
					controllers.readFlags(name, text)
				}
			}
		}
	}
	for _, instance := range c.OfKind(KindFluxInstance) {
		controllers.readInstance(instance.Object["spec"])
	}
	for _, applier := range c.Appliers {
		if applier.Chart == nil || !slices.Contains([]string{"flux-instance", "flux2"}, applier.Chart.Name) {
			continue
		}
		controllers.Bootstrapped = true
		if applier.State != Resolved {
			controllers.readInstance(applier.Chart.Values["instance"])
		}
	}
	return controllers
}

// readInstance reads the spec of a FluxInstance, whose patches add flags to the controllers.
func (c *Controllers) readInstance(spec any) {
	if fieldpath.Text(spec, "cluster", "size") != "" {
		c.HelmWorkers, c.KustomizeWorkers = 0, 0
	}
	for _, patch := range fieldpath.List(spec, "kustomize", "patches") {
		pattern := fieldpath.Text(patch, "target", "name")
		for _, controller := range []string{helmController, kustomizeController} {
			if matched, _ := regexp.MatchString("^(?:"+pattern+")$", controller); matched || pattern == "" {
				c.readFlags(controller, fieldpath.Text(patch, "patch"))
			}
		}
	}
}

func (c *Controllers) readFlags(controller, text string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n,\"'[]{}", r) })
	for _, word := range words {
		flag, value, _ := strings.Cut(strings.TrimPrefix(word, "--feature-gates="), "=")
		switch {
		case flag == "--concurrent" && controller == helmController:
			c.HelmWorkers, _ = strconv.Atoi(value)
		case flag == "--concurrent":
			c.KustomizeWorkers, _ = strconv.Atoi(value)
		case flag == "DefaultToRetryOnFailure":
			c.RetryByDefault = value == "true"
		case flag == "UseHelm3Defaults":
			c.Helm3Defaults = value == "true"
		case flag == "AdditiveCELDependencyCheck":
			c.AdditiveReadyExpr = value == "true"
		}
	}
}
