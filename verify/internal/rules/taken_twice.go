package rules

import (
	"cmp"
	"fmt"
	"reflect"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var addressTaken = Rule{
	ID:       ruleid.AddressTaken,
	Severity: finding.Error,
	Summary:  "Two Services ask for the same node port or cluster IP",
	Explanation: "A node port belongs to one Service in the whole cluster, whatever its protocol and namespace, and so does a cluster IP. " +
		"Each passes a dry run, and the API server refuses whichever comes second.\n\n" +
		"Choose another, or leave the field out to have one allocated.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		holders := map[[2]string]*contents.Item{}
		for _, service := range contentsOf(pass).Items(schema.GroupKind{Kind: "Service"}) {
			if service.Object == nil || service.Object.Rejected || service.Object.IsDeletedAt(fleet.HookSucceeded) {
				continue
			}
			for _, asked := range [][2]string{{"node port", "spec.ports[].nodePort"}, {"node port", "spec.healthCheckNodePort"}, {"cluster IP",
				"spec.clusterIP"}} {
				for _, field := range fieldpath.Select(service.Object.Object, asked[1]) {
					value := contents.Scalar(field.Value)
					if value == "" || value == "0" || value == "None" || fleet.HasPlaceholder(value) {
						continue
					}
					key := [2]string{service.Applier.Target, asked[0] + " " + value}
					first := cmp.Or(holders[key], service)
					if holders[key] = first; first.Key == service.Key {
						continue
					}
					found := service.Object.Finding(
						fmt.Sprintf("%s also asks for the %s, and the API server refuses whichever comes second", first, key[1]),
						"Choose another, or leave it out to have one allocated.", field.Path...)
					if first.Object.Uncertain != "" || service.Object.Uncertain != "" {
						found.Severity = finding.Warning
					}
					findings = append(findings, byLine(found))
				}
			}
		}
		return findings
	},
}

var helmChartShared = Rule{
	ID:       ruleid.HelmChartShared,
	Severity: finding.Error,
	Summary:  "Two releases get the same HelmChart",
	Explanation: "helm-controller makes a HelmChart named NAMESPACE-NAME beside the release's source, so `shop/eu-web` and `shop-eu/web` " +
		"get the same one. " +
		"They overwrite it in turn, and either may be installed from the other's chart.\n\n" +
		"Rename one HelmRelease, keeping its `releaseName`, or give it a `chartRef`. This is a warning while both ask for the same chart.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		owners := map[[3]string]*fleet.Applier{}
		for _, applier := range pass.Appliers {
			if applier.Release == nil || applier.Release.Spec.Chart == nil || fleet.HasPlaceholder(applier.ID()) {
				continue
			}
			chart := applier.Release.Spec.Chart
			key := fleet.Key{
				GroupKind: schema.GroupKind{Group: fleet.SourceGroup, Kind: sourcev1.HelmChartKind},
				Namespace: chart.GetNamespace(applier.Namespace()), Name: applier.Release.GetHelmChartName(),
			}
			place := [3]string{applier.Home(), key.Namespace, key.Name}
			found := applier.Object.Finding("", "Rename the HelmRelease and keep its `releaseName`, or give it a `chartRef`.", "metadata", "name")
			switch first := owners[place]; {
			case first != nil:
				found.Message = fmt.Sprintf("%s also gets the %s, so either may be installed from the other's chart", first.ID(), key)
				if other := first.Release.Spec.Chart.Spec; other.Chart == chart.Spec.Chart && other.Version == chart.Spec.Version &&
					other.SourceRef.Name == chart.Spec.SourceRef.Name && reflect.DeepEqual(other.ValuesFiles, chart.Spec.ValuesFiles) {
					found.Severity, found.Message = finding.Warning, found.Message+" once the two differ"
				}
			case pass.Find(applier.Home(), key) != nil:
				found.Message = fmt.Sprintf("helm-controller makes the %s for it, which the repo declares too, so the two overwrite each other", key)
				found.Severity = finding.Warning
			default:
				owners[place] = applier
				continue
			}
			findings = append(findings, found)
		}
		return findings
	},
}
