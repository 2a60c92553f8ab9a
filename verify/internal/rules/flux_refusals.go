package rules

import (
	"fmt"
	"slices"
	"strings"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// lockedReferences lists, by kind, the references that --no-cross-namespace-refs confines. dependsOn is not among them.
var lockedReferences = map[string][]string{
	"Kustomization":         {"spec.sourceRef"},
	"HelmRelease":           {"spec.chart.spec.sourceRef", "spec.chartRef"},
	"ArtifactGenerator":     {"spec.sources[]"},
	"ImagePolicy":           {"spec.imageRepositoryRef"},
	"ImageUpdateAutomation": {"spec.sourceRef"},
	"Alert":                 {"spec.eventSources[]"},
	"Receiver":              {"spec.resources[]"},
}

var referenceRefused = Rule{
	ID: ruleid.ReferenceRefused, Severity: finding.Error,
	Summary: "The cluster's lockdown refuses a reference to another namespace, or a remote base",
	Explanation: "With `--no-cross-namespace-refs`, an object may use only the sources of its own namespace. " +
		"With `--no-remote-bases`, kustomize may not clone another repo. A FluxInstance sets both with `cluster.multitenant`.\n\n" +
		"For an Alert or a Receiver this is a warning: it stays Ready, and passes over the other namespace.",
	Check: eachFluxObject(func(pass *Pass, object *fleet.Object) (findings []finding.Finding) {
		controller := pass.ControllerFor(object)
		if !controller.Has(fleet.NoCrossNamespaceRefs) {
			return nil
		}
		for _, path := range lockedReferences[object.GetKind()] {
			for _, reference := range fieldpath.Select(object.Object, path) {
				namespace := fieldpath.Text(reference.Value, "namespace")
				if namespace == "" || namespace == object.GetNamespace() || fleet.HasPlaceholder(namespace+object.GetNamespace()) {
					continue
				}
				found := object.Finding(
					fmt.Sprintf("%s runs with `--no-cross-namespace-refs`, so it refuses %s/%s to an object in %s",
						controller.Component, namespace, fieldpath.Text(reference.Value, "name"), object.GetNamespace()),
					"Put the two in one namespace.", append(reference.Path, "namespace")...)
				if controller.Component == fleet.NotificationController {
					found.Severity = finding.Warning
				}
				findings = append(findings, byLine(found))
			}
		}
		return findings
	}),
}

// gatedField is a field that a controller refuses unless a feature gate is on.
type gatedField struct {
	gate fleet.FeatureGate
	path string
	// value is the only one that is refused, and cloudOnly means that the field is refused only beside a cloud provider.
	value     string
	cloudOnly bool
}

var cloudIdentity = []gatedField{{gate: fleet.ObjectLevelWorkloadIdentity, path: "spec.serviceAccountName", cloudOnly: true}}

var gatedFields = map[string][]gatedField{
	"Kustomization": {
		{gate: fleet.ExternalArtifact, path: "spec.sourceRef.kind", value: sourcev1.ExternalArtifactKind},
		{gate: fleet.ObjectLevelWorkloadIdentity, path: "spec.decryption.serviceAccountName"},
	},
	"HelmRelease":   {{gate: fleet.ExternalArtifact, path: "spec.chartRef.kind", value: sourcev1.ExternalArtifactKind}},
	"GitRepository": cloudIdentity, "OCIRepository": cloudIdentity, "Bucket": cloudIdentity, "ImageRepository": cloudIdentity,
}

var featureGateOff = Rule{
	ID: ruleid.FeatureGateOff, Severity: finding.Error,
	Summary: "A field needs a feature gate that its controller does not have",
	Explanation: "An ExternalArtifact as a source needs the gate ExternalArtifact. " +
		"Before Flux 2.10, a ServiceAccount for decryption or for a cloud provider needs ObjectLevelWorkloadIdentity. " +
		"The API server accepts the object, and the controller then refuses it.\n\nThis is checked only where the repo shows all the controller's flags.",
	Check: eachFluxObject(func(pass *Pass, object *fleet.Object) (findings []finding.Finding) {
		for _, gated := range gatedFields[object.GetKind()] {
			controller, provider := pass.ControllerFor(object), fieldpath.Text(object.Object, "spec", "provider")
			// Flux 2.6 brought the first of these gates.
			if !pass.Flux.Complete || object.Applier.Target != "" || !pass.FluxAtLeast(fleet.FluxRelease{Minor: 6}) ||
				pass.Enabled(controller, gated.gate) || gated.cloudOnly && !slices.Contains([]string{"aws", "azure", "gcp"}, provider) {
				continue
			}
			for _, field := range fieldpath.Select(object.Object, gated.path) {
				if field.Text() != "" && (gated.value == "" || field.Text() == gated.value) {
					findings = append(findings, withCause(controller.Name+string(gated.gate), object.Finding(
						fmt.Sprintf("%s refuses %s, since its feature gate %s is off", controller.Component, strings.TrimSuffix(gated.path+": "+gated.value, ": "), gated.gate),
						fmt.Sprintf("Add `--feature-gates=%s=true` to the arguments of %s.", gated.gate, controller.Name), field.Path...)))
				}
			}
		}
		return findings
	}),
}

var sourceInvalid = Rule{
	ID: ruleid.SourceInvalid, Severity: finding.Error,
	Summary: "A source that the API server accepts can make no artifact",
	Explanation: "A HelmRepository's `type` does not fit its URL, `sparseCheckout` lists a directory that is gone, " +
		"an `include` goes to a path that exists, or an ArtifactGenerator has a rule that source-watcher refuses. " +
		"Everything that reads the source waits for ever.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, repository := range pass.OfKind(schema.GroupKind{Group: fleet.SourceGroup, Kind: sourcev1.HelmRepositoryKind}) {
			url, kind := fieldpath.Text(repository.Object, "spec", "url"), fieldpath.Text(repository.Object, "spec", "type")
			switch {
			case repository.Rejected || fleet.HasPlaceholder(kind):
			case strings.HasPrefix(url, "oci://") && kind != sourcev1.HelmRepositoryTypeOCI:
				findings = append(findings, repository.Finding("source-controller refuses an oci:// URL in a HelmRepository of the default type",
					"Add `type: oci`.", "spec", "url"))
			case strings.HasPrefix(url, "http") && kind == sourcev1.HelmRepositoryTypeOCI:
				found := repository.Finding("a HelmRepository of type oci needs an oci:// URL, so no chart can be fetched from it",
					"Write the URL with oci://, or remove `type`.", "spec", "type")
				if !oncePerPass(pass, chartSources)[repository.Key()] {
					found.Severity = finding.Warning
				}
				findings = append(findings, found)
			}
		}
		return findings
	},
}

type chartSourceSet map[fleet.Key]bool

func chartSources(pass *Pass) chartSourceSet {
	used := chartSourceSet{}
	for _, applier := range pass.Appliers {
		if applier.Release != nil && applier.Release.Spec.Chart != nil {
			chart := applier.Release.Spec.Chart
			ref, kind := chart.Spec.SourceRef, schema.GroupKind{Group: fleet.SourceGroup, Kind: chart.Spec.SourceRef.Kind}
			used[fleet.Key{GroupKind: kind, Namespace: chart.GetNamespace(applier.Namespace()), Name: ref.Name}] = true
		}
	}
	return used
}

func eachFluxObject(check func(*Pass, *fleet.Object) []finding.Finding) func(*Pass) []finding.Finding {
	return func(pass *Pass) (findings []finding.Finding) {
		for _, kind := range fluxcrds.Kinds() {
			for _, object := range pass.OfKind(kind.GroupKind) {
				if !object.Rejected && !pass.Standalone {
					findings = append(findings, check(pass, object)...)
				}
			}
		}
		return findings
	}
}
