package gatetest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/gatetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

type recorder struct {
	testing.TB
	errors string
}

func (r *recorder) Error(args ...any) { r.errors += fmt.Sprintln(args...) }

func TestRun(t *testing.T) {
	const own = "testdata/queue.yaml"
	for _, test := range []struct{ group, kind, current, file, want string }{
		{"example.com", "Queue", "status.readyReplicas == spec.replicas", own, ""},
		{"example.com", "Queue", "status.readyReplicas > 0", own, "must be InProgress and is Current"},
		{"example.com", "Queue", "status.(", own, "does not parse"},
		{"example.com", "Queue", "true", "testdata/absent.yaml", "no such file"},
		{"example.com", "Queue", "true", "gatetest.go", "gatetest.go:"},
		{"example.com", "Queue", "true", "", "no timelines for Queue.example.com"},
		{"postgresql.cnpg.io", "Cluster", "status.phase == 'Healthy'", "", "gate-unknown-value"},
	} {
		check := gatetest.Gate{APIVersion: test.group + "/v1", Kind: test.kind}
		check.Current = test.current
		got := &recorder{TB: t}
		gatetest.Run(got, check, strings.Fields(test.file)...)
		if !strings.Contains(got.errors, test.want) || test.want == "" && got.errors != "" {
			t.Errorf("%s: got %q, want %q", test.current, got.errors, test.want)
		}
	}
	if _, err := gatetest.Find([]byte("kind: ConfigMap\n")); err == nil {
		t.Error("a test over no gates would pass whatever the chart does")
	}
}

func TestEveryBuiltinGatePasses(t *testing.T) {
	known, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for _, check := range known.Checks() {
		gatetest.Run(t, check)
	}
}
