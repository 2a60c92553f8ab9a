package rules

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var controllerMissing = Rule{
	ID: ruleid.ControllerMissing, Severity: finding.Error,
	Summary: "No controller of the cluster's Flux reconciles an object",
	Explanation: "Image automation and ArtifactGenerator come with components that are not installed by default. " +
		"Without the component its CRD is missing, and the apply of everything beside the object fails. " +
		"An object can also fall between shards, or lie outside the one namespace that its controller watches. It then never gets a status.\n\n" +
		"This is checked only where the repo shows all of Flux: in its Deployments, or in a FluxInstance. " +
		"It is a warning where the CRD is there, or where something that is not at hand could bring the controller.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		if !pass.Flux.Complete || pass.Standalone {
			return nil
		}
		for _, kind := range fluxcrds.Kinds() {
			component := fleet.ComponentFor(kind.GroupKind)
			controllers := pass.Flux.ControllersOf(component)
			var ofKind []finding.Finding
			for _, object := range pass.OfKind(kind.GroupKind) {
				switch {
				case object.Applier.Target != "" || object.Rejected:
				case len(controllers) == 0 && order.AwaitsCRDs(object.Applier, kind.Group):
					// Its ResourceSet is meant to start only where the component is.
				case len(controllers) == 0:
					ofKind = append(ofKind, notInstalled(object, component))
				case isReconciled(object) && !slices.ContainsFunc(controllers, func(c *fleet.Controller) bool { return mayWatch(c, object) }):
					ofKind = append(ofKind, notWatched(object, controllers))
				}
			}
			if len(ofKind) > 0 && (len(controllers) == 0 && hasCRD(pass, kind.GroupKind) || mayBringController(pass)) {
				for i := range ofKind {
					ofKind[i].Severity = finding.Warning
				}
			}
			findings = append(findings, ofKind...)
		}
		return findings
	},
}

func notInstalled(object *fleet.Object, component string) finding.Finding {
	return withCause(component, object.Finding(
		fmt.Sprintf("%s needs %s, which the cluster's Flux does not include", object.GetKind(), component),
		fmt.Sprintf("Add %s to spec.components of the FluxInstance, or bootstrap again with `--components-extra=%[1]s`.", component), "kind"))
}

// isReconciled is false for the kinds that are only read when something else needs them.
func isReconciled(object *fleet.Object) bool {
	kind := object.GetKind()
	return kind != "Alert" && kind != "Provider" && kind != "ExternalArtifact" &&
		(kind != "HelmRepository" || fieldpath.Text(object.Object, "spec", "type") != "oci")
}

func mayWatch(controller *fleet.Controller, object *fleet.Object) bool {
	return controller.Watches(object.GetNamespace(), object.GetLabels()) || fleet.HasPlaceholder(fmt.Sprint(object.GetNamespace(), object.GetLabels()))
}

func notWatched(object *fleet.Object, controllers []*fleet.Controller) finding.Finding {
	component := controllers[0].Component
	var selectors []string
	for _, controller := range controllers {
		if controller.WatchesNamespace(object.GetNamespace()) {
			selectors = append(selectors, controller.Flag(fleet.WatchLabelSelector))
		}
	}
	if len(selectors) == 0 {
		return withCause(component, object.Finding(
			fmt.Sprintf("%s watches only the namespace %s, so nothing reconciles this %s", component, controllers[0].Namespace, object.GetKind()),
			"Move it there, or remove `--watch-all-namespaces=false` from the controller.", "metadata", "namespace"))
	}
	all, has, path := strings.Join(selectors, " or "), "", []any{"metadata"}
	for key, value := range object.GetLabels() {
		if label := key + "=" + value; strings.Contains(all, key) && (has == "" || label < has) {
			has, path = label, []any{"metadata", "labels", key}
		}
	}
	message := fmt.Sprintf("%s watches only objects that match `%s`, so nothing reconciles this %s", component, all, object.GetKind())
	if has != "" {
		message += ", which has " + has
	}
	return withCause(component+has, object.Finding(message, "Give it the label of a shard that runs, or add that shard.", path...))
}

func hasCRD(pass *Pass, kind schema.GroupKind) bool {
	for _, crd := range pass.ExtraCRDs {
		if crd.Spec.Group == kind.Group && crd.Spec.Names.Kind == kind.Kind {
			return true
		}
	}
	return slices.ContainsFunc(pass.OfKind(fleet.KindCRD), func(crd *fleet.Object) bool {
		return fieldpath.Text(crd.Object, "spec", "group") == kind.Group && fieldpath.Text(crd.Object, "spec", "names", "kind") == kind.Kind
	})
}

// mayBringController looks for a source that is not at hand, or a chart that seems to hold a part of Flux.
func mayBringController(pass *Pass) bool {
	return slices.ContainsFunc(pass.Unresolved(), func(applier *fleet.Applier) bool {
		if applier.Release == nil || applier.Target != "" {
			return applier.Target == ""
		}
		return applier.Chart.Name == "flux2" || slices.Contains(fleet.Components, applier.Chart.Name)
	})
}
