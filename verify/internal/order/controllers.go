package order

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/fleet"
)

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

func readControllers(cluster *fleet.Cluster) Controllers {
	controllers := Controllers{HelmWorkers: defaultWorkers, KustomizeWorkers: defaultWorkers}
	for _, deployment := range cluster.OfKind(schema.GroupKind{Group: "apps", Kind: "Deployment"}) {
		if name := deployment.GetName(); name == helmController || name == kustomizeController {
			for _, container := range listAt(deployment.Object, "spec", "template", "spec", "containers") {
				for _, argument := range listAt(container, "args") {
					text, _ := argument.(string)
					controllers.readFlags(name, text)
				}
			}
		}
	}
	for _, instance := range cluster.OfKind(fleet.KindFluxInstance) {
		controllers.readInstance(instance.Object["spec"])
	}
	for _, applier := range cluster.Appliers {
		if applier.Chart == nil || !slices.Contains([]string{"flux-instance", "flux2"}, applier.Chart.Name) {
			continue
		}
		controllers.Bootstrapped = true
		if applier.State != fleet.Resolved {
			controllers.readInstance(applier.Chart.Values["instance"])
		}
	}
	return controllers
}

// readInstance reads the spec of a FluxInstance, whose patches add flags to the controllers.
func (c *Controllers) readInstance(spec any) {
	if textAt(spec, "cluster", "size") != "" {
		c.HelmWorkers, c.KustomizeWorkers = 0, 0
	}
	for _, patch := range listAt(spec, "kustomize", "patches") {
		pattern := textAt(patch, "target", "name")
		for _, controller := range []string{helmController, kustomizeController} {
			if matched, _ := regexp.MatchString("^(?:"+pattern+")$", controller); matched || pattern == "" {
				c.readFlags(controller, textAt(patch, "patch"))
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

func valueAt(root any, path []string) any {
	fields, _ := root.(map[string]any)
	value, _, _ := unstructured.NestedFieldNoCopy(fields, path...)
	return value
}

func listAt(root any, path ...string) []any {
	list, _ := valueAt(root, path).([]any)
	return list
}

func textAt(root any, path ...string) string {
	text, _ := valueAt(root, path).(string)
	return text
}
