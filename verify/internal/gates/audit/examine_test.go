package audit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fluxcd/pkg/apis/kustomize"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const widgetCRD = `
spec:
  versions:
    - name: v1
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {replicas: {type: integer}}}
            status:
              type: object
              properties:
                phase: {type: string, enum: [Pending, Running, Broken]}
                ready: {type: boolean}
                readyReplicas: {type: integer}
                failureReason: {type: string}
                extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
                shards: {type: array, items: {type: object, properties: {up: {type: boolean}}}}
                conditions:
                  type: array
                  items:
                    type: object
                    properties: {type: {type: string}, status: {type: string}, reason: {type: string}, observedGeneration: {type: integer}}
`

const (
	isReady   = "status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')"
	isFresh   = "status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True' && c.observedGeneration == metadata.generation)"
	isUnready = "status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False')"
	allReady  = "status.conditions.filter(c, c.type == 'Ready').all(c, c.status == 'True')"
	allFailed = "status.conditions.filter(c, c.type == 'Ready').all(c, c.status == 'False')"
	isRunning = "status.?phase.orValue('') == 'Running'"
)

type examined struct {
	current, failed, inProgress string
	// want is "severity rule key", or empty. Says is in the message, the fix or the evidence.
	want, says string
}

func examineAll(t *testing.T, request Request, cases []examined) {
	t.Helper()
	var cache Cache
	for _, c := range cases {
		request.Check.HealthCheckExpressions = kustomize.HealthCheckExpressions{Current: c.current, Failed: c.failed, InProgress: c.inProgress}
		if _, fault := cache.Compile(request.Check); fault != nil {
			t.Fatal(fault)
		}
		report := cache.Audit(request)
		got, text := "", report.Unchecked
		for _, issue := range report.Issues {
			got += fmt.Sprint(issue.Severity, " ", issue.Rule, " ", issue.Key)
			text = issue.Message + "\n" + issue.Fix + "\n" + issue.Detail
		}
		if got != c.want || !strings.Contains(text, c.says) {
			t.Errorf("%+v\ngot %q: %s", c, got, text)
		}
	}
}

func widget() kustomize.CustomHealthCheck {
	return kustomize.CustomHealthCheck{APIVersion: "demo.example.com/v1", Kind: "Widget"}
}

func fromCatalogue(t *testing.T, apiVersion, kind string) Request {
	t.Helper()
	builtin, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	check := kustomize.CustomHealthCheck{APIVersion: apiVersion, Kind: kind}
	return Request{Check: check, Entry: builtin.ForKind(fleet.GateKind(check))}
}

func TestExamineWithNothingKnown(t *testing.T) {
	examineAll(t, Request{Check: widget()}, []examined{
		{current: isReady, says: "no CRD or fixtures"},
		{current: "true"},
		{current: "data.?ready.orValue('') == 'yes'"},
		{current: "sets.contains(status.?zones.orValue([]), ['a']) && type(status.zones) == list"},
		{current: "status.?ratio.orValue(0) == 1.0"},
		{current: isReady, failed: "status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False' && c.reason != 'Creating')"},
		{current: "false", want: "error gate-never-passes current"},
		{current: "self.status.ready", want: "error gate-unknown-field current", says: `Drop the prefix "self."`},
		{current: "object.status.ready", want: "error gate-unknown-field current", says: `Drop the prefix "object."`},
		{current: "stauts.ready", want: "error gate-unknown-field current", says: "Write status."},
		{current: "conditions.exists(c, c.type == 'Ready')", want: "error gate-unknown-field current", says: "status.conditions."},
		{current: "status.conditions.exists(c, e.type == 'Ready')", want: "error gate-unknown-field current", says: "variable e"},
		{current: "metadata.generaton > 0", want: "error gate-unknown-field current", says: "metadata.generation."},
		{current: "quantity(status.size).isGreaterThan(quantity('1Gi'))", want: "error gate-type-error current", says: "Kubernetes libraries"},
		{current: "status.conditions.exist(c, c.type == 'Ready')", want: "error gate-type-error current", says: "Write exists()"},
		{current: "status.conditions.all(i, c, c.type == 'Ready')", want: "error gate-type-error current", says: "in this form"},
		{current: "status.?phase == 'Ready'", want: "error gate-type-error current", says: "orValue"},
		{current: "status.conditions.filter(c, c.type == 'Ready')", want: "error gate-type-error current", says: "true or false"},
		{current: "status.conditions.exists(c, c.type == 'Ready' && c.status == true)", want: "error gate-type-error current", says: "'True'"},
		{current: "status.conditions.exists(c, c.type == 'Ready' && c.status == 'true')", want: "error gate-unknown-value current", says: "Write 'True'"},
		{current: allReady, want: "warning gate-passes-early current", says: "conditions: []"},
		{current: allReady, failed: allFailed, want: "warning gate-fails-early failed", says: "conditions: []"},
		{current: "!has(status.error)", want: "warning gate-passes-early current", says: "empty status"},
		{current: isReady, failed: isUnready, want: "warning gate-fails-early failed", says: "any Ready=False"},
		{current: "status.phase == 'Ready'", failed: "status.phase != 'Ready'", want: "warning gate-fails-early failed", says: "phase: Pending"},
		{current: "status.phase == 'Ready'", failed: "status.phase == 'Failed'", want: "note gate-raises-error failed", says: "no such key"},
	})
}

func TestExamineAgainstACRD(t *testing.T) {
	crd := new(apiextensionsv1.CustomResourceDefinition)
	if err := yaml.Unmarshal([]byte(widgetCRD), crd); err != nil {
		t.Fatal(err)
	}
	examineAll(t, Request{Check: widget(), CRD: crd}, []examined{
		{current: isFresh},
		{current: isRunning, failed: "status.?phase.orValue('') == 'Broken'"},
		{current: isRunning + " && status.?extra.?anything.orValue(true)"},
		{current: "status.?phase.orValue('') in ['Running', 'running']"},
		{current: isRunning, failed: "has(status.failureReason) && status.failureReason != ''"},
		{current: "status.readyReplica == spec.replicas", want: "error gate-unknown-field current", says: "status.readyReplicas."},
		{current: "status.conditions.exists(c, c.tpye == 'Ready')", want: "error gate-unknown-field current", says: "status.conditions[].type."},
		{current: "status.conditions.type == 'Ready'", want: "error gate-unknown-field current", says: "is a list"},
		{current: isRunning + " && !has(status.quarantine)", want: "warning gate-unknown-field current"},
		{current: "data.ready", want: "error gate-unknown-field current"},
		{current: "status.ready == 'true'", want: "error gate-type-error current", says: "never equal"},
		{current: "status.phase", want: "error gate-type-error current", says: "has type string"},
		{current: "status.phase == 'running'", want: "error gate-unknown-value current", says: "only in case"},
		{current: "status.phase == 'Ready'", want: "error gate-unknown-value current", says: "Pending, Running, Broken"},
		{current: isRunning, failed: "status.?phase.orValue('') == 'Failed'", want: "warning gate-unknown-value failed"},
		{current: isReady, want: "warning gate-passes-early current", says: "generation: 2"},
		{current: "status.shards.all(s, s.up)", want: "warning gate-passes-early current", says: "size(status.shards) > 0"},
		{current: isRunning, failed: "has(status.phase) && status.phase != 'Running'", want: "warning gate-fails-early failed", says: "'Pending'"},
		{current: isRunning, failed: "status.failureReason != ''", want: "warning gate-raises-error failed", says: "phase: Running"},
	})
}

func TestExamineAgainstTimelines(t *testing.T) {
	const phase = "status.?phase.orValue('')"
	examineAll(t, fromCatalogue(t, "postgresql.cnpg.io/v1", "Cluster"), []examined{
		{current: "status.phase == 'cluster in healthy state'", want: "error gate-unknown-value current", says: "only in case"},
		{current: phase + " == 'Running'", want: "error gate-unknown-value current", says: "never writes"},
		{current: phase + " == 'Upgrading cluster'", want: "error gate-never-passes current"},
		{current: isFresh, want: "error gate-unknown-field current", says: "observedGeneration, which CloudNativePG"},
		{current: isReady + " && status.observedGeneration == metadata.generation", want: "error gate-unknown-field current", says: "status.observedGeneration, which CloudNativePG"},
		{current: isReady, failed: "status.phaseReason != ''", want: "error gate-raises-error failed", says: "a healthy object is Unknown"},
		{current: "status.readyInstance == spec.instances", want: "error gate-unknown-field current", says: "readyInstances."},
		{current: isReady, failed: isUnready, want: "warning gate-fails-early failed", says: "still starting"},
		{current: allReady, failed: allFailed, want: "warning gate-fails-early failed"},
		{current: isReady, want: "warning gate-passes-early current", says: "stale status"},
		{current: isReady, failed: "status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.reason == 'DetachedVolume')",
			want: "warning gate-unknown-value failed", says: "never writes for Ready"},
		{current: isReady, failed: isUnready, inProgress: "status.?conditions.orValue([]).exists(c, c.reason == 'ClusterIsNotReady')",
			want: "warning gate-never-fails failed"},
		// The samples lack what these ask for, so they must not be taken for gates that never pass.
		{current: "status.?healthyPVC.orValue([]).size() > 0", says: "status.healthyPVC, which no fixture"},
		{current: "status.?readyInstances.orValue(0) == 7"},
		{current: isReady + " && status.?jobCount.orValue(1) == 0", says: "status.jobCount, which no fixture"},
		{current: "!status.?systemID.orValue('').startsWith('x') && " + isReady, says: "status.systemID, which no fixture"},
		// What does not hang on such a field is still judged.
		{current: isReady, failed: "status.jobCount > 9", want: "warning gate-passes-early current", says: "stale status"},
		{current: isReady + " || status.?jobCount.orValue(1) == 0", want: "warning gate-passes-early current"},
		{current: isReady, failed: "status.?jobCount.orValue(0) > 9 || " + isUnready, want: "warning gate-fails-early failed"},
		{current: phase + " == 'Upgrading cluster' && status.?jobCount.orValue(1) == 0", want: "error gate-never-passes current"},
		{current: "status.?conditions.orValue([]).exists(c, c.type == 'LastBackupSucceeded' && c.status == 'True')"},
	})
	etcd := fromCatalogue(t, "etcd-operator.cozystack.io/v1alpha2", "EtcdCluster")
	broken := examined{current: etcd.Entry.Check.Current, failed: "status.?brokenMembers.orValue(0) >= 1", want: "warning gate-never-fails failed", says: "always leaves at 0"}
	examineAll(t, etcd, []examined{broken})
	etcd.Varying, broken.want, broken.says = "brokenMembers", "", "no fixture"
	examineAll(t, etcd, []examined{broken})
	examineAll(t, fromCatalogue(t, "cert-manager.io/v1", "ClusterIssuer"), []examined{
		{current: isFresh},
		{current: isReady, want: "warning gate-passes-early current", says: "c.observedGeneration == metadata.generation"},
	})
	examineAll(t, fromCatalogue(t, "operator.victoriametrics.com/v1beta1", "VMCluster"), []examined{
		{current: "status.?updateStatus.orValue('') == 'operational'"},
		{current: "true", want: "note gate-generation-decides current"},
		{current: isReady, want: "error gate-unknown-field current", says: "never writes"},
		{current: "status.updateStatus == 'operational'", failed: "status.reason != ''", want: "error gate-raises-error failed", says: "a healthy object is Unknown"},
	})
}

func TestAnotherAPIVersionIsNotHeldToTheContract(t *testing.T) {
	examineAll(t, fromCatalogue(t, "postgresql.cnpg.io/v2", "Cluster"), []examined{{current: isRunning, says: "no CRD or fixtures"}})
}

// Other people's gates are judged more mildly than our own, so ours must pass as theirs.
func TestBuiltInGatesPassAsSomeoneElses(t *testing.T) {
	builtin, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	var cache Cache
	for _, entry := range builtin.Entries {
		if entry.Check == nil || entry.Exempts() {
			continue
		}
		for _, known := range []*catalogue.Entry{entry, nil} {
			for _, issue := range cache.Audit(Request{Check: *entry.Check, Entry: known}).Issues {
				// With nothing known, a warning is a fair guess.
				if known != nil || issue.Severity == finding.Error {
					t.Errorf("%s, with a contract %t: %+v", entry.Dir, known != nil, issue)
				}
			}
		}
	}
}
