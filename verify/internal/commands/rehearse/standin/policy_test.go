package standin

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

func TestPolicyLeavesNothingToTheClockOrTheNetwork(t *testing.T) {
	key := fleet.Key{GroupKind: fleet.KindHelmRelease, Namespace: "shop", Name: "app"}
	for name, c := range map[string]struct {
		policy policy
		spec   string
		want   map[string]any
	}{
		"no timeout passes": {spec: `{interval: 1m, upgrade: {timeout: 9s, strategy: {name: RetryOnFailure}}}`, want: map[string]any{
			"interval": longInterval, "timeout": longInterval, "upgrade.timeout": longInterval, "upgrade.strategy.retryInterval": longInterval,
		}},
		"zero and nonsense stay": {spec: `{interval: 1d, timeout: 0s}`, want: map[string]any{"interval": "1d", "timeout": "0s", "rollback": nil}},
		"failing keeps time to roll back": {policy: policy{failing: key}, spec: `{}`, want: map[string]any{
			"timeout": shortTimeout, "rollback.timeout": longInterval,
		}},
		"expiring does not": {policy: policy{expiring: map[fleet.Key]bool{key: true}}, spec: `{}`, want: map[string]any{"rollback.timeout": shortTimeout}},
		"one that the model lacks stays at home too": {spec: `{kubeConfig: {secretRef: {name: away}}, chartRef: {name: app}}`, want: map[string]any{
			"kubeConfig": nil, "chartRef": nil, "chart.spec.sourceRef.name": standInName,
		}},
	} {
		var spec map[string]any
		if err := yaml.Unmarshal([]byte(c.spec), &spec); err != nil {
			t.Fatal(err)
		}
		object := newObject("v2", key, map[string]any{"spec": spec})
		c.policy.Commit = &Commit{}
		c.policy.apply(object)
		for path, want := range c.want {
			if got, _, _ := unstructured.NestedFieldNoCopy(spec, fieldpath.Split(path)...); got != want {
				t.Errorf("%s: %s is %v, want %v", name, path, got, want)
			}
		}
	}
}
