package status

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/commands/live/livetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

var update = flag.Bool("update", false, "rewrite the expected reports")

// newDiagnoser uses a catalogue of its own, so that the reports do not change with the shipped gates.
func newDiagnoser(t testing.TB, options Options) *Diagnoser {
	t.Helper()
	options.Catalogue = livetest.Catalogue()
	options.Now = func() time.Time { return time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC) }
	diagnoser, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	return diagnoser
}

func printed(t *testing.T, report *Report) string {
	t.Helper()
	var out bytes.Buffer
	if err := report.WriteText(&out, false); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// Each archive holds a cluster and its report. Further files are manifests in Helm's storage, named namespace/release/revision.
func TestReports(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			stream, want := string(archive.Files[0].Data), &archive.Files[len(archive.Files)-1].Data
			for _, stored := range archive.Files[1 : len(archive.Files)-1] {
				release := live.StoredRelease{Manifest: string(stored.Data)}
				if _, err := fmt.Sscan(strings.ReplaceAll(stored.Name, "/", " "), &release.Namespace, &release.Name, &release.Version); err != nil {
					t.Fatal(err)
				}
				stream += livetest.StoredRelease(release.Namespace, release)
			}
			cluster := livetest.New(t, stream)
			got := printed(t, newDiagnoser(t, Options{}).Diagnose(t.Context(), cluster))
			slices.Reverse(cluster.Objects)
			if again := printed(t, newDiagnoser(t, Options{}).Diagnose(t.Context(), cluster)); again != got {
				t.Errorf("the order of the lists matters:\n%s\n%s", got, again)
			}
			if *update {
				*want = []byte(got)
				if err := os.WriteFile(file, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(*want) {
				t.Errorf("got\n%s\nwant\n%s", got, *want)
			}
		})
	}
}

func release(name, spec, status string) string {
	return fmt.Sprintf("\n---\n{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {namespace: apps, name: %s}, spec: {%s}, status: {%s}}\n", name, spec, status)
}

const (
	isReady      = `conditions: [{type: Ready, status: "True"}], inventory: {entries: []}`
	readyWidget  = `conditions: [{type: Ready, status: "True"}], inventory: {entries: [{id: apps_w_demo.example.com_Widget}]}`
	isBlocked    = `conditions: [{type: Ready, status: "False", reason: DependencyNotReady}]`
	brokenWidget = "\n---\n{apiVersion: demo.example.com/v1, kind: Widget, metadata: {namespace: apps, name: w}, spec: {leader: a}, status: {phase: Broken, leader: a}}\n"
)

func forbidden(resource string) error {
	return apierrors.NewForbidden(schema.GroupResource{Resource: resource}, "", errors.New("not for you"))
}

func TestFailedReadIsNeverHealthy(t *testing.T) {
	for _, kind := range []string{"Kustomization", "HelmRelease", "GitRepository", "Certificate", "Pod", "Node", "PersistentVolumeClaim", "Widget", "Secret"} {
		for _, failure := range []error{forbidden("things"), context.DeadlineExceeded, apierrors.NewServiceUnavailable("restarting")} {
			cluster := livetest.New(t, release("a", "", readyWidget)+strings.Replace(brokenWidget, "Broken", "Running", 1)+
				release("old", "", `conditions: [{type: Ready, status: "True"}], history: [{name: old, version: 1}]`)+
				livetest.StoredRelease("apps", live.StoredRelease{Name: "old", Version: 1}))
			if report := newDiagnoser(t, Options{}).Diagnose(t.Context(), cluster); report.Health != Healthy {
				t.Fatalf("before the failure:\n%s", printed(t, report))
			}
			cluster.Failures[kind] = failure
			report := newDiagnoser(t, Options{}).Diagnose(t.Context(), cluster)
			if report.Health != Incomplete || len(report.Unchecked) != 1 || report.Unchecked[0].Error != failure.Error() {
				t.Errorf("%s fails with %v:\n%s", kind, failure, printed(t, report))
			}
			if report := newDiagnoser(t, Options{Skip: []string{strings.ToLower(kind)}}).Diagnose(t.Context(), cluster); len(report.Unchecked) != 0 {
				t.Errorf("%s is skipped:\n%s", kind, printed(t, report))
			}
		}
	}
}

func TestAMemberOfAFamilyIsJudgedByItsGate(t *testing.T) {
	builtin, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	diagnoser, err := New(Options{Catalogue: builtin})
	if err != nil {
		t.Fatal(err)
	}
	owner := release("a", "", strings.Replace(readyWidget, "demo.example.com_Widget", "rds.aws.m.upbound.io_Instance", 1))
	const object = `---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata: {namespace: apps, name: w}
status: {conditions: [{type: Ready, status: "True"}, {type: Synced, status: %q}]}
`
	for synced, healthy := range map[string]bool{"True": true, "False": false} {
		report := diagnoser.Diagnose(t.Context(), livetest.New(t, owner+fmt.Sprintf(object, synced)))
		if text := printed(t, report); (report.Health == Healthy) != healthy || strings.Contains(text, "Instance/apps/w") == healthy {
			t.Errorf("Synced=%s:\n%s", synced, text)
		}
	}
}

func TestMissingCRDCostsItsSectionOnly(t *testing.T) {
	cluster := livetest.New(t, release("a", "", isReady))
	cluster.Failures["Certificate"] = &live.NotServedError{Kind: kindCertificate}
	report := newDiagnoser(t, Options{}).Diagnose(t.Context(), cluster)
	if report.Health != Healthy || !slices.Equal(report.Notes, []string{"the server has no kind Certificate.cert-manager.io"}) {
		t.Errorf("got\n%s", printed(t, report))
	}
	if report := newDiagnoser(t, Options{}).Diagnose(t.Context(), livetest.New(t, "")); report.Health != Empty {
		t.Errorf("an empty cluster is %s", report.Health)
	}
}

func TestMessageLeadsToTheObjectWhenStorageIsForbidden(t *testing.T) {
	cluster := livetest.New(t, brokenWidget+release("a", "",
		`conditions: [{type: Ready, status: "False", reason: InstallFailed, message: "failed early due to stalled resources: [Widget/apps/w status: 'Failed']"}]`))
	cluster.Failures["Secret"] = forbidden("secrets")
	report := newDiagnoser(t, Options{}).Diagnose(t.Context(), cluster)
	if len(report.Causes) != 1 || report.Causes[0].Object != "Widget/apps/w" || len(report.Causes[0].Blocked) != 1 || report.Unchecked[0].Section != sectionStorage {
		t.Errorf("got\n%s", printed(t, report))
	}
}

func TestNamespaceFollowsDependenciesElsewhere(t *testing.T) {
	elsewhere := func(name string) string {
		return strings.Replace(release(name, "", `conditions: [{type: Ready, status: "False", reason: ValuesError}]`), "apps", "infra", 1)
	}
	cluster := livetest.New(t, release("a", "dependsOn: [{namespace: infra, name: needed}]", isBlocked)+elsewhere("needed")+elsewhere("unrelated"))
	cluster.Failures["Node"] = forbidden("nodes")
	report := newDiagnoser(t, Options{Namespace: "apps"}).Diagnose(t.Context(), cluster)
	if len(report.Causes) != 1 || report.Causes[0].Object != "HelmRelease/infra/needed" || len(report.Unchecked) != 0 {
		t.Errorf("got\n%s", printed(t, report))
	}
}

func TestLongReleaseNameIsShortenedAsFluxDoes(t *testing.T) {
	object := &fluxObject{key: fleet.Key{Name: strings.Repeat("a", 50)}}
	object.Spec.TargetNamespace = "target"
	if got, want := object.releaseName(), "target-"+strings.Repeat("a", 33)+"-0a1ce393ef85"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// script connects to each cluster in turn, and then stays with the last. An empty one is a server that is away.
func script(t *testing.T, clusters ...string) (connect Connect, rounds *int) {
	rounds = new(int)
	return func(context.Context) (live.Reader, error) {
		stream := clusters[min(*rounds, len(clusters)-1)]
		if *rounds++; stream == "" {
			return nil, errors.New("connection refused")
		}
		return livetest.New(t, stream), nil
	}, rounds
}

func TestAwait(t *testing.T) {
	first, broken := release("a", "", isReady), release("b", "", readyWidget)+brokenWidget
	for name, test := range map[string]struct {
		clusters []string
		health   Health
		timedOut bool
		rounds   int
	}{
		"healthy at once":           {clusters: []string{first}, health: Healthy, rounds: 4},
		"server comes up":           {clusters: []string{"", "#", broken, first}, health: Healthy, rounds: 7},
		"broken object appears":     {clusters: []string{first, first, first + broken}, health: Unhealthy, timedOut: true, rounds: 31},
		"healthy object appears":    {clusters: []string{first, first, first + release("b", "", isReady)}, health: Healthy, rounds: 6},
		"nothing ever appears":      {clusters: []string{"#"}, health: Empty, timedOut: true, rounds: 31},
		"server goes away for good": {clusters: []string{first, ""}, health: Incomplete, timedOut: true, rounds: 31},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				connect, rounds := script(t, test.clusters...)
				report, err := newDiagnoser(t, Options{}).Await(t.Context(), connect, Wait{Timeout: time.Minute, Interval: 2 * time.Second, Settle: 5 * time.Second, Grace: time.Second})
				if err != nil || report.Health != test.health || report.TimedOut != test.timedOut || *rounds != test.rounds {
					t.Errorf("after %d rounds: %v, %+v", *rounds, err, report)
				}
			})
		})
	}
	connect, _ := script(t, "")
	if _, err := newDiagnoser(t, Options{}).Await(t.Context(), connect, Wait{Timeout: time.Millisecond, Interval: time.Millisecond}); err == nil {
		t.Error("a server that never answers gave no error")
	}
}

func BenchmarkDiagnose(b *testing.B) {
	var stream strings.Builder
	stream.WriteString(release("r0", "", `conditions: [{type: Ready, status: "False", reason: ValuesError}]`))
	for i := 1; i < 2000; i++ {
		stream.WriteString(release(fmt.Sprint("r", i), fmt.Sprintf("dependsOn: [{name: r%d}]", i/2), isBlocked))
	}
	cluster, diagnoser := livetest.New(b, stream.String()), newDiagnoser(b, Options{})
	for b.Loop() {
		if report := diagnoser.Diagnose(b.Context(), cluster); report.Summary.Blocked != 1999 {
			b.Fatal(report.Headline())
		}
	}
}
