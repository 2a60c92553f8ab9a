package livetest

import (
	"github.com/fluxcd/pkg/apis/kustomize"

	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// Catalogue returns a gate for Widget and an exemption for Volume, both in demo.example.com.
func Catalogue() *catalogue.Catalogue {
	entry := func(dir, kind string, role catalogue.Role, expressions kustomize.HealthCheckExpressions) *catalogue.Entry {
		resource := catalogue.Resource{APIVersion: "demo.example.com/v1", Kind: kind}
		return &catalogue.Entry{
			Dir:      dir,
			Check:    &kustomize.CustomHealthCheck{APIVersion: resource.APIVersion, Kind: kind, HealthCheckExpressions: expressions},
			Contract: catalogue.Contract{Knowledge: catalogue.Knowledge{Resource: resource, Role: role}},
		}
	}
	widget := entry("components/gates/demo/widget", "Widget", catalogue.Workload, kustomize.HealthCheckExpressions{
		Current: "status.?phase.orValue('') == 'Running' && status.?leader.orValue('') == spec.leader",
		Failed:  "status.?phase.orValue('') == 'Broken'",
	})
	widget.Contract.AtRest = []catalogue.FieldValue{{Path: []string{"spec", "paused"}, Value: "true", Meaning: "paused"}}
	widget.Contract.Status = map[string]catalogue.Field{
		"phase": {Type: catalogue.String, Values: map[catalogue.Class][]string{
			catalogue.Healthy: {"Running"}, catalogue.Transient: {"Starting"}, catalogue.Terminal: {"Broken", "Expired"},
		}},
		"leader":     {Type: catalogue.String},
		"conditions": {Type: catalogue.Conditions, ObservedGeneration: true},
	}
	volume := entry("components/exemptions/demo-volume", "Volume", catalogue.NeverSettles, kustomize.HealthCheckExpressions{Current: "true"})
	return &catalogue.Catalogue{Entries: []*catalogue.Entry{widget, volume}}
}
