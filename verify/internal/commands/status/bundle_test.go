package status

import (
	"archive/tar"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/commands/live/livetest"
)

// Every secret value holds "hush", and each is known from one place and turns up in another.
const objects = `
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  namespace: apps
  name: db
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"values":{"password":"hush-applied"}}}'}
spec:
  values: {adminPassword: hush-inline, replicas: 3}
  valuesFrom: [{kind: Secret, name: extra, valuesKey: zone, targetPath: zone}]
status:
  conditions: [{type: Ready, status: "False", reason: InstallFailed, message: "timeout waiting for hush-generated"}]
  history: [{name: db, version: 1, status: failed}]
---
{apiVersion: v1, kind: Secret, metadata: {namespace: apps, name: extra}, stringData: {zone: hush-values-from}}
---
apiVersion: demo.example.com/v1
kind: Widget
metadata: {namespace: apps, name: db}
spec: {leader: hush-values-from}
status: {phase: Broken, message: login with hush-inline refused}
---
apiVersion: v1
kind: Pod
metadata: {namespace: flux-system, name: helm-controller-1, labels: {app: helm-controller}}
spec: {containers: [{name: manager}]}
status: {containerStatuses: [{name: manager, ready: true, restartCount: 1}]}
---
apiVersion: v1
kind: Event
metadata: {namespace: apps, name: e}
type: Normal
involvedObject: {kind: Widget, namespace: apps, name: db}
reason: Tried
message: "tried hush-generated\nagain"
lastTimestamp: "2030-01-01T00:00:00Z"
`

func newCluster(t *testing.T) *livetest.Cluster {
	generated := base64.StdEncoding.EncodeToString([]byte("hush-generated"))
	cluster := livetest.New(t, objects+livetest.StoredRelease("apps", live.StoredRelease{
		Name: "db", Namespace: "apps", Version: 1, Config: map[string]any{"zone": "hush-values-from", "replicas": 3},
		Manifest: "---\napiVersion: v1\nkind: Secret\nmetadata: {name: db}\ndata: {password: " + generated + "}\n" +
			"---\napiVersion: demo.example.com/v1\nkind: Widget\nmetadata: {name: db}\nspec: {leader: hush-values-from}\n",
	}))
	cluster.Logs["manager"] = "sent " + generated + "\n{\"token\":\"hush-logged\"}\n"
	return cluster
}

func collect(t *testing.T, cluster live.Reader) (*Bundle, map[string]string) {
	t.Helper()
	diagnoser, err := New(Options{Catalogue: livetest.Catalogue()})
	if err != nil {
		t.Fatal(err)
	}
	bundle := CollectBundle(t.Context(), cluster, diagnoser.Diagnose(t.Context(), cluster), "")
	files := map[string]string{}
	for _, file := range bundle.Files {
		files[file.Path] = string(file.Data)
	}
	return bundle, files
}

func TestHoldsTheEvidenceAndNoSecret(t *testing.T) {
	bundle, files := collect(t, newCluster(t))
	want := map[string]string{
		"summary.txt": "cause Widget/apps/db: Failed",
		"status.json": `"health": "unhealthy"`,
		"flux/HelmRelease.helm.toolkit.fluxcd.io/apps/db.yaml": "replicas: 3",
		"unhealthy/Widget.demo.example.com/apps/db.yaml":       "login with (redacted) refused",
		"events.txt": "2030-01-01T00:00:00Z Normal Widget/apps/db Tried (x1): tried (redacted) again\n",
		"logs/flux-system/helm-controller-1/manager.log":          "sent (redacted)\n",
		"logs/flux-system/helm-controller-1/manager.previous.log": "sent (redacted)\n",
		"releases/apps/db/manifest.yaml":                          "kind: Widget",
		"releases/apps/db/values.yaml":                            "replicas: 3",
	}
	if len(files) != len(want) || len(bundle.Missing) > 0 {
		t.Errorf("got %d files, and lacks %q", len(files), bundle.Missing)
	}
	for name, part := range want {
		if text := files[name]; !strings.Contains(text, part) || strings.Contains(text, "hush") || strings.Contains(text, "aHVzaC") {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

func TestFailedReadCostsItsFileOnly(t *testing.T) {
	cluster := newCluster(t)
	cluster.Failures["Event"] = errors.New("events are forbidden")
	clear(cluster.Logs)
	_, files := collect(t, cluster)
	for _, part := range []string{"events: events are forbidden", "manager.log: container manager has no log"} {
		if !strings.Contains(files["summary.txt"], part) {
			t.Errorf("the summary lacks %q:\n%s", part, files["summary.txt"])
		}
	}
	if files["releases/apps/db/manifest.yaml"] == "" {
		t.Error("the manifest is missing")
	}
}

func TestManifestIsLeftOutWhenItsSecretsCannotBeRead(t *testing.T) {
	cluster := newCluster(t)
	cluster.Failures["Secret/apps/extra"] = errors.New("forbidden")
	bundle, files := collect(t, cluster)
	if files["releases/apps/db/manifest.yaml"] != "" || !strings.Contains(bundle.Missing[0], "without reading Secret/apps/extra: forbidden") {
		t.Errorf("lacks %q", bundle.Missing)
	}
}

func TestWrite(t *testing.T) {
	bundle, files := collect(t, newCluster(t))
	dir := filepath.Join(t.TempDir(), "new", "bundle")
	if err := errors.Join(bundle.Write(dir), bundle.Write(dir+".tgz")); err != nil {
		t.Fatal(err)
	}
	if err := bundle.Write(dir); err == nil || !strings.Contains(err.Error(), "not empty") {
		t.Errorf("a second write: got %v", err)
	}
	packed, err := os.ReadFile(dir + ".tgz")
	if err != nil {
		t.Fatal(err)
	}
	unpacked, err := gzip.NewReader(strings.NewReader(string(packed)))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	archive := tar.NewReader(unpacked)
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		names = append(names, header.Name)
		inArchive, _ := io.ReadAll(archive)
		onDisk, _ := os.ReadFile(filepath.Join(dir, header.Name))
		if string(inArchive) != files[header.Name] || !slices.Equal(onDisk, inArchive) {
			t.Errorf("%s differs", header.Name)
		}
	}
	if len(names) != len(files) || names[0] != "summary.txt" {
		t.Errorf("got %v", names)
	}
}

func TestNamesStayInsideTheBundle(t *testing.T) {
	if got, want := filePath("flux", "..", "", "../a:b\\c.yaml"), "flux/_../_.._a_b_c.yaml"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
