package gatetest_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/fluxgate/fluxgate/verify/gatetest"
)

// In a test, gatetest.Run(t, gate) does the same.
func Example() {
	// This is what helm template prints for a chart that holds a HelmRelease.
	gates, err := gatetest.Find([]byte(`
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: issuers}
spec:
  healthCheckExprs:
    - apiVersion: cert-manager.io/v1
      kind: ClusterIssuer
      current: status.conditions.filter(c, c.type == 'Ready').all(c, c.status == 'True')
`))
	if err != nil {
		log.Fatal(err)
	}
	timelines, err := gatetest.Builtin(gates[0])
	if err != nil {
		log.Fatal(err)
	}
	for _, err := range timelines.Check(context.Background(), gates[0]) {
		if fault, ok := errors.AsType[*gatetest.Fault](err); ok {
			fmt.Println(fault.Rule)
		}
	}
	// Output: gate-passes-early
}
