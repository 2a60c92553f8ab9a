package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var featureGateUnknown = Rule{
	ID: ruleid.FeatureGateUnknown, Severity: finding.Error,
	Summary: "A controller is given a feature gate that it does not have",
	Explanation: "kustomize-controller and helm-controller exit at start on a gate that is misspelt, belongs to the other, or came with a later release. " +
		"A name that is like no known gate is let through, since a later release may have it.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, controller := range pass.Flux.Controllers {
			known := fleet.FeatureGatesOf(controller.Component)
			for _, gate := range controller.FeatureGates() {
				problem, fix := gateFault(pass, known, gate)
				if object, path := whereGateIsSet(pass, controller, gate); problem != "" && object != nil {
					found := object.Finding(fmt.Sprintf("%s does not start: %s", controller.Component, problem), fix, path...)
					findings = append(findings, found.Concerning(controller.Component, gate))
				}
			}
		}
		return findings
	},
}

func gateFault(pass *Pass, known map[string]fleet.FluxRelease, gate string) (problem, fix string) {
	since, has := known[gate]
	meant := text.Misspelt(gate, slices.Collect(maps.Keys(known)))
	_, ofHelm := fleet.FeatureGatesOf(fleet.HelmController)[gate]
	_, ofKustomize := fleet.FeatureGatesOf(fleet.KustomizeController)[gate]
	switch {
	case known == nil || pass.Flux.Unsupported:
	case has && !pass.FluxAtLeast(since):
		return fmt.Sprintf("its feature gate %s came with Flux %s, and this cluster runs %s", gate, since, pass.FluxRelease()), "Upgrade Flux first, or remove the gate."
	case has:
	case meant != "":
		return "it has no feature gate " + gate, "Write " + meant + "."
	case (ofHelm || ofKustomize) && pass.FluxRelease().Minor < fleet.NewestFluxMinor:
		return gate + " is a feature gate of another controller", "Narrow the patch's target to the controller that has it."
	}
	return "", ""
}

// whereGateIsSet finds the argument of a Deployment, or the patch of a FluxInstance.
func whereGateIsSet(pass *Pass, controller *fleet.Controller, gate string) (*fleet.Object, []any) {
	deployment := fleet.Key{GroupKind: schema.GroupKind{Group: "apps", Kind: "Deployment"}, Namespace: controller.Namespace, Name: controller.Name}
	for _, object := range slices.Concat(pass.OfKind(fleet.KindFluxInstance), pass.Copies(deployment)) {
		for _, path := range []string{"spec.kustomize.patches[].patch", "spec.template.spec.containers[].args[]"} {
			for _, field := range fieldpath.Select(object.Object, path) {
				if object.Applier.Target == "" && strings.Contains(field.Text(), gate+"=") {
					return object, field.Path
				}
			}
		}
	}
	return nil, nil
}
