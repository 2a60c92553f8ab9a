package plan_test

import (
	"strings"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
)

func TestFailureTellsOfTheRetry(t *testing.T) {
	parts := []repo.Part{
		repo.Object("v1", "PersistentVolumeClaim", "default/data", "").Hook("pre-install,pre-upgrade"),
		repo.Object("batch/v1", "Job", "default/seed", "").Hook("post-install"),
	}
	const retries = "install: { " + retry + " }, upgrade: { " + retry + " }"
	cluster := repo.Cluster(t,
		repo.Release("retried", retries, parts...), repo.Release("stalled", "", parts...), repo.Remote("unseen", "app", retries),
		repo.Release("broken", retries, parts...).WithTemplate(`{{ if .Release.IsUpgrade }}{{ fail "not again" }}{{ end }}`))
	for _, test := range []struct{ name, lost, says string }{
		{"retried", "[PersistentVolumeClaim/default/data]", "does not run Job/default/seed"},
		{"stalled", "[]", "It stalls"},
		{"unseen", "[]", "is not known: its chart is not at hand"},
		{"broken", "[]", "not again"},
	} {
		planned, err := plan.Failing(cluster, builtin(t), test.name)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, test.name, planned.Failure.LosesData, test.lost)
		if events := strings.Join(planned.Failure.Events, "\n"); !strings.Contains(events, test.says) {
			t.Errorf("%s: %q is missing from:\n%s", test.name, test.says, events)
		}
	}
}
