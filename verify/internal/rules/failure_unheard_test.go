package rules

import (
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding/findingtest"
)

func TestFailureUnheard(t *testing.T) {
	retrying := repo.Remote("app", "app", retryBoth)
	rule := func(query string) repo.Part {
		return repo.Object("monitoring.coreos.com/v1", "PrometheusRule", "default/rule", "spec: {groups: [{name: g, rules: [{expr: "+query+"}]}]}")
	}
	for name, test := range map[string]struct {
		parts []repo.Part
		want  int
	}{
		"two releases, one note": {[]repo.Part{retrying, repo.Remote("other", "app", retryBoth)}, 1},
		"a rule on other things": {[]repo.Part{retrying, rule("up")}, 1},
		"no retries":             {[]repo.Part{repo.Remote("app", "app", "")}, 0},
		"a rule on Flux":         {[]repo.Part{retrying, rule("gotk_resource_info")}, 0},
		"an Alert":               {[]repo.Part{retrying, repo.Object("notification.toolkit.fluxcd.io/v1beta3", "Alert", "default/a", "")}, 0},
		"an unseen source":       {[]repo.Part{retrying, repo.Foreign("others", "")}, 0},
	} {
		findings := failureUnheard.Check(&Pass{Cluster: repo.Cluster(t, test.parts...)})
		findingtest.CheckStyle(t, findings, nil)
		if len(findings) != test.want {
			t.Errorf("%s: got %+v", name, findings)
		}
	}
}
