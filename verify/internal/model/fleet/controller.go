package fleet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Flux's components.
const (
	SourceController          = "source-controller"
	KustomizeController       = "kustomize-controller"
	HelmController            = "helm-controller"
	NotificationController    = "notification-controller"
	ImageReflectorController  = "image-reflector-controller"
	ImageAutomationController = "image-automation-controller"
	SourceWatcher             = "source-watcher"
)

// Components starts with the four that are installed by default.
var Components = []string{
	SourceController, KustomizeController, HelmController, NotificationController,
	ImageReflectorController, ImageAutomationController, SourceWatcher,
}

// ComponentFor returns the component that brings a kind, or "" if the kind is not Flux's.
func ComponentFor(kind schema.GroupKind) string {
	switch kind.Group {
	case SourceGroup:
		return SourceController
	case KindKustomization.Group:
		return KustomizeController
	case KindHelmRelease.Group:
		return HelmController
	case "notification.toolkit.fluxcd.io":
		return NotificationController
	case KindArtifactGenerator.Group:
		return SourceWatcher
	case "image.toolkit.fluxcd.io":
		if kind.Kind == "ImageUpdateAutomation" {
			return ImageAutomationController
		}
		return ImageReflectorController
	}
	return ""
}

// KindArtifactGenerator makes ExternalArtifacts from other sources.
var KindArtifactGenerator = schema.GroupKind{Group: "source.extensions.fluxcd.io", Kind: "ArtifactGenerator"}

// Controller is one Deployment of a component. Make it with NewController.
type Controller struct {
	// Name differs from Component for a shard.
	Component, Name, Namespace string
	Args                       []string

	flags    map[string]string
	gates    map[string]bool
	selector labels.Selector
}

// NewController reads the arguments as the controller does: the last value of a flag wins, and feature gates add up.
func NewController(component, name, namespace string, args []string) *Controller {
	c := &Controller{Component: component, Name: name, Namespace: namespace, Args: args, flags: map[string]string{}, gates: map[string]bool{}}
	for i, arg := range args {
		flag, isFlag := strings.CutPrefix(arg, "--")
		if !isFlag {
			continue
		}
		flag, value, hasValue := strings.Cut(flag, "=")
		if !hasValue {
			if value = "true"; i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
				value = args[i+1]
			}
		}
		if c.flags[flag] = value; flag != "feature-gates" {
			continue
		}
		for setting := range strings.SplitSeq(value, ",") {
			gate, state, _ := strings.Cut(setting, "=")
			if enabled, err := strconv.ParseBool(strings.TrimSpace(state)); err == nil {
				c.gates[strings.TrimSpace(gate)] = enabled
			}
		}
	}
	if selector := c.Flag(WatchLabelSelector); !HasPlaceholder(selector) {
		c.selector, _ = labels.Parse(selector) // One that does not parse is taken to select everything.
	}
	return c
}

// The flags that change what a controller does with an object.
const (
	Concurrent            = "concurrent"
	CustomApplyStageKinds = "custom-apply-stage-kinds"
	DefaultServiceAccount = "default-service-account"
	NoCrossNamespaceRefs  = "no-cross-namespace-refs"
	NoRemoteBases         = "no-remote-bases"
	WatchAllNamespaces    = "watch-all-namespaces"
	WatchLabelSelector    = "watch-label-selector"
)

// Flag returns the value of a flag, named without its dashes, or "".
func (c *Controller) Flag(name string) string { return c.flags[name] }

// Has reports whether a boolean flag is on.
func (c *Controller) Has(flag string) bool {
	on, _ := strconv.ParseBool(c.Flag(flag))
	return on
}

// WatchesNamespace reports whether the controller sees objects in that namespace.
func (c *Controller) WatchesNamespace(namespace string) bool {
	all, err := strconv.ParseBool(c.Flag(WatchAllNamespaces))
	return all || err != nil || namespace == c.Namespace
}

// Watches reports whether the controller sees an object of one of its kinds.
func (c *Controller) Watches(namespace string, objectLabels map[string]string) bool {
	return c.WatchesNamespace(namespace) && (c.selector == nil || c.selector.Matches(labels.Set(objectLabels)))
}

// ControllersOf returns the Deployments of a component that the repo shows.
func (f Flux) ControllersOf(component string) []*Controller {
	return slices.DeleteFunc(slices.Clone(f.Controllers), func(controller *Controller) bool { return controller.Component != component })
}

// ControllerOf returns the controller that reconciles an applier. Where the repo does not show it, it has default flags.
func (c *Cluster) ControllerOf(applier *Applier) *Controller {
	switch {
	case applier.Release != nil:
		return c.controllerWatching(HelmController, applier.Home(), applier.Namespace(), applier.Release.Labels)
	case applier.IsResourceSet():
		return &Controller{Name: "flux-operator", Namespace: c.FluxNamespace()}
	}
	return c.controllerWatching(KustomizeController, applier.Home(), applier.Namespace(), applier.Kustomization.Labels)
}

// ControllerFor is ControllerOf for an object of any of Flux's kinds.
func (c *Cluster) ControllerFor(object *Object) *Controller {
	return c.controllerWatching(ComponentFor(object.Key().GroupKind), object.Applier.Target, object.GetNamespace(), object.GetLabels())
}

func (c *Cluster) controllerWatching(component, home, namespace string, objectLabels map[string]string) *Controller {
	var first *Controller
	for _, controller := range c.Flux.Controllers {
		// A remote cluster has a Flux of its own.
		if controller.Component != component || home != "" {
			continue
		}
		if controller.Watches(namespace, objectLabels) {
			return controller
		}
		first = cmp.Or(first, controller)
	}
	if first != nil {
		return first
	}
	return &Controller{Component: component, Name: component, Namespace: c.FluxNamespace()}
}

// ServiceAccountOf returns the account that applies an applier's objects. It is the controller's own unless one is impersonated.
func (c *Cluster) ServiceAccountOf(applier *Applier) (namespace, name string, impersonated bool) {
	controller := c.ControllerOf(applier)
	if applier.Release != nil {
		name = applier.Release.Spec.ServiceAccountName
	} else {
		name = applier.Kustomization.Spec.ServiceAccountName
	}
	if name = cmp.Or(name, controller.Flag(DefaultServiceAccount)); name != "" {
		return applier.Namespace(), name, true
	}
	return controller.Namespace, cmp.Or(controller.Component, controller.Name), false
}
