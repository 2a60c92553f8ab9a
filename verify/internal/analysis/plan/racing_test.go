package plan_test

import (
	"fmt"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
)

func TestFailureListsWhatReadsItsSecretAndDoesNotWait(t *testing.T) {
	reader := func(name string) repo.Part {
		return repo.Object("v1", "Pod", "default/"+name, "spec: {containers: [{name: a, envFrom: [{secretRef: {name: orders-app} }]}]}")
	}
	cluster := repo.Cluster(t,
		repo.Kustomization("data", "wait: true", repo.Object("postgresql.cnpg.io/v1", "Cluster", "default/orders", "spec: {}")),
		repo.Kustomization("hasty", "wait: true", reader("a")),
		repo.Kustomization("patient", "wait: true, dependsOn: [{name: data}]", reader("b")))
	expect(t, "racing", fmt.Sprint(failing(t, cluster, "data").Racing), "[{Kustomization/flux-system/hasty  [the Secret orders-app]}]")
}
