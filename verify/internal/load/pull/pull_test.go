package pull

import (
	"archive/tar"
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/machine"
	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/pull/pulltest"
)

type fixture struct {
	*testing.T
	*pulltest.Server
	options Options
	home    string
}

// newFixture hides the credentials and settings of whoever runs the tests.
func newFixture(t *testing.T) *fixture {
	f := &fixture{T: t, Server: pulltest.NewServer(t.TempDir()), home: t.TempDir()}
	t.Cleanup(f.Close)
	for variable, file := range map[string]string{
		"HOME": "", "XDG_RUNTIME_DIR": "", "XDG_CONFIG_HOME": "", "DOCKER_CONFIG": "docker", "REGISTRY_AUTH_FILE": "podman.json",
		"HELM_REPOSITORY_CONFIG": "repositories.yaml", "HELM_REGISTRY_CONFIG": "registry.json",
		"GIT_CONFIG_GLOBAL": "gitconfig", "GIT_CONFIG_SYSTEM": "absent",
	} {
		t.Setenv(variable, filepath.Join(f.home, file))
	}
	f.options = Options{Root: t.TempDir(), Store: lock.StoreIn(t.TempDir())}
	return f
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) write(file, content string) {
	f.Helper()
	f.must(os.MkdirAll(filepath.Dir(file), 0o700))
	f.must(os.WriteFile(file, []byte(content), 0o600))
}

func (f *fixture) commit(repository, tag string, files map[string]string) string {
	f.Helper()
	commit, err := f.Commit(repository, tag, files)
	f.must(err)
	return commit
}

func (f *fixture) pull(addresses ...lock.Address) Summary {
	f.Helper()
	options := f.options
	options.Resolve = func(_ context.Context, index *lock.Index) (bool, error) {
		for _, address := range addresses {
			index.Find(address, inputs.Set{})
		}
		return true, nil
	}
	summary, err := Run(context.Background(), options)
	f.must(err)
	return summary
}

func (f *fixture) pulls(address lock.Address, version string) lock.Entry {
	f.Helper()
	outcome := f.pull(address).Outcomes[0]
	if outcome.Err != nil || outcome.Version != version || !f.options.Store.Holds(outcome.Entry) {
		f.Fatalf("%s: got version %q and error %v, want version %q in the store", address, outcome.Version, outcome.Err, version)
	}
	return outcome.Entry
}

func (f *fixture) refuses(address lock.Address, message string) {
	f.Helper()
	if err := f.pull(address).Outcomes[0].Err; err == nil || !strings.Contains(err.Error(), message) {
		f.Errorf("%s: got %v, want %q", address, err, message)
	}
}

func (f *fixture) holds(entry lock.Entry, file, want string) {
	f.Helper()
	if got, err := os.ReadFile(filepath.Join(f.options.Store.Path(entry), file)); err != nil || string(got) != want {
		f.Errorf("%s holds %q (%v), want %q", file, got, err, want)
	}
}

func chart(version, values string) []byte {
	return pulltest.Archive("app/", map[string]string{"Chart.yaml": "apiVersion: v2\nname: app\nversion: " + version, "values.yaml": values})
}

func (f *fixture) publish(versions ...string) {
	for _, version := range versions {
		f.AddChart("app", version, chart(version, ""))
		f.must(f.Push("charts/app:"+strings.ReplaceAll(version, "+", "_"), pulltest.ChartLayer, chart(version, "")))
	}
}

func (f *fixture) repositories() []string {
	return []string{f.URL + "/charts/", "oci://" + f.Host + "/charts"}
}

func TestChartVersions(t *testing.T) {
	f := newFixture(t)
	f.publish("1.2.0", "1.10.0", "2.0.0+b1", "3.0.0-rc.1")
	for _, repository := range f.repositories() {
		for wanted, version := range map[string]string{"1.2.0": "1.2.0", "1.x": "1.10.0", "": "2.0.0+b1", ">=3.0.0-0": "3.0.0-rc.1"} {
			f.pulls(lock.OfChart(repository, "app", wanted, false), version)
		}
		f.refuses(lock.OfChart(repository, "app", "9.x", false), `no version matches "9.x"; the newest is 3.0.0-rc.1`)
		f.refuses(lock.OfChart(repository, "app", "newest", false), "not a version or a range")
		f.refuses(lock.OfChart(repository, "apq", "1.2.0", false), "has no such")
	}
}

func TestTheLockRepeatsAPull(t *testing.T) {
	for i := range 2 {
		f := newFixture(t)
		f.publish("1.0.0")
		address := lock.OfChart(f.repositories()[i], "app", "1.x", false)
		entry := f.pulls(address, "1.0.0")
		f.publish("1.1.0")

		before := f.Requests.Load()
		if summary := f.pull(address); summary.LockChanged || f.Requests.Load() != before {
			t.Errorf("a second pull changed the lock or used the network: %+v", summary)
		}
		f.write(f.options.Store.Path(entry), "damaged")
		f.pulls(address, "1.0.0")
		f.options.Update = true
		f.pulls(address, "1.1.0")
		if summary := f.pull(); len(summary.Dropped) != 1 || !summary.LockChanged {
			t.Errorf("the unused entry stayed: %+v", summary)
		}
	}
}

func TestDigestsAreChecked(t *testing.T) {
	f := newFixture(t)
	f.publish("1.0.0")
	address := lock.OfChart(f.URL+"/charts", "app", "1.0.0", false)
	entry := f.pulls(address, "1.0.0")
	f.must(os.RemoveAll(f.options.Store.Dir))

	f.Put("/charts/app-1.0.0.tgz", chart("1.0.0", "changed: true"))
	f.refuses(address, "but the index lists")
	f.AddChart("app", "1.0.0", chart("1.0.0", "changed: true"))
	f.refuses(address, "changed after it was locked")
	if locked, _ := lock.Read(f.options.Root); !slices.Equal(locked, []lock.Entry{entry}) {
		t.Errorf("a failure changed the lock: %v", locked)
	}
	if left, _ := os.ReadDir(f.options.Store.Dir); len(left) > 0 {
		t.Errorf("a failure left %v in the store", left)
	}
	f.AddChart("app", "2.0.0", []byte("<html>"))
	f.refuses(lock.OfChart(f.URL+"/charts", "app", "2.0.0", false), "not a chart")
}

func TestCredentials(t *testing.T) {
	registryLogin := `{"auths": {"HOST": {"auth": "` + base64.StdEncoding.EncodeToString([]byte("me:open")) + `"}}}`
	for file, test := range map[string]struct {
		repository    int
		content, hint string
	}{
		"repositories.yaml":  {0, "repositories: [{url: 'http://HOST/charts/', username: me, password: open}]", "helm repo add"},
		"registry.json":      {1, registryLogin, "helm registry login"},
		"docker/config.json": {1, registryLogin, "docker login"},
	} {
		f := newFixture(t)
		f.publish("1.0.0")
		f.Password.Store(new("open"))
		address := lock.OfChart(f.repositories()[test.repository], "app", "1.x", false)
		f.refuses(address, test.hint)
		f.write(filepath.Join(f.home, file), strings.ReplaceAll(test.content, "HOST", f.Host))
		f.pulls(address, "1.0.0")
	}
}

func TestCredentialsStayWithTheirHost(t *testing.T) {
	f := newFixture(t)
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the mirror got the repository's password")
		}
		_, _ = w.Write(chart("1.0.0", ""))
	}))
	defer mirror.Close()
	f.Put("/charts/index.yaml", fmt.Appendf(nil, `{"entries": {"app": [{"version": "1.0.0", "urls": [%q]}]}}`, mirror.URL+"/app.tgz"))
	f.Password.Store(new("open"))
	f.write(filepath.Join(f.home, "repositories.yaml"), "repositories: [{url: '"+f.URL+"/charts', username: me, password: open}]")
	f.pulls(lock.OfChart(f.URL+"/charts", "app", "", false), "1.0.0")
}

func TestASilentServerTimesOut(t *testing.T) {
	f := newFixture(t)
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer silent.Close()
	f.options.Timeout = 200 * time.Millisecond
	summary := f.pull(
		lock.OfChart(silent.URL, "app", "", false),
		lock.OfChart(strings.Replace(silent.URL, "http", "oci", 1), "app", "", false),
		lock.Address{Kind: lock.Git, URL: silent.URL + "/repo", Branch: "main"})
	for _, outcome := range summary.Outcomes {
		if outcome.Err == nil || !strings.Contains(outcome.Err.Error(), "not done within 200ms") {
			t.Errorf("%s: %v", outcome.Address, outcome.Err)
		}
	}
}

func TestGit(t *testing.T) {
	f := newFixture(t)
	first := f.commit("repo", "v1.0.0", map[string]string{"a.yaml": "one", ".gitattributes": "a.yaml export-ignore"})
	f.commit("repo", "v2.0.0", map[string]string{"a.yaml": "two"})
	at := func(address lock.Address) lock.Address {
		address.Kind, address.URL = lock.Git, f.URL+"/git/repo"
		return address
	}
	f.holds(f.pulls(at(lock.Address{Range: "1.x"}), "v1.0.0"), "a.yaml", "one")
	f.holds(f.pulls(at(lock.Address{Tag: "v2.0.0"}), "v2.0.0"), "a.yaml", "two")
	f.holds(f.pulls(at(lock.Address{Pin: first}), ""), "a.yaml", "one")
	f.holds(f.pulls(at(lock.Address{Ref: "HEAD"}), ""), "a.yaml", "two")
	f.refuses(at(lock.Address{Branch: "absent"}), "couldn't find remote ref")
	f.refuses(lock.Address{Kind: lock.Git, URL: "file://" + f.home, Branch: "main"}, "transport 'file' not allowed")

	branch := at(lock.Address{Branch: "main"})
	f.pulls(branch, "")
	f.commit("repo", "v3.0.0", map[string]string{"a.yaml": "three"})
	f.must(os.RemoveAll(f.options.Store.Dir))
	f.holds(f.pulls(branch, ""), "a.yaml", "two")

	f.commit("parent", "v1", map[string]string{".gitmodules": "[submodule \"x\"]\npath = vendor/x\nurl = ../repo\n"})
	_, err := f.Git("parent", "update-index", "--add", "--cacheinfo", "160000,"+first+",vendor/x")
	f.must(err)
	f.commit("parent", "v2", map[string]string{"b.yaml": ""})
	f.holds(f.pulls(lock.Address{Kind: lock.Git, URL: f.URL + "/git/parent", Branch: "main", Submodules: true}, ""), "vendor/x/a.yaml", "one")

	f.Password.Store(new("open"))
	f.refuses(branch, "needs credentials")
	f.write(filepath.Join(f.home, "gitconfig"), "[http]\nextraHeader = Authorization: Basic "+base64.StdEncoding.EncodeToString([]byte("me:open")))
	f.holds(f.pulls(branch, ""), "a.yaml", "three")
}

func TestPulledSourcesBringMore(t *testing.T) {
	f := newFixture(t)
	f.Put("/extra.yaml", []byte("kind: Extra"))
	f.must(f.Push("apps:1.0.0", pulltest.ArtifactLayer, pulltest.Archive("", map[string]string{"next": f.URL + "/extra.yaml"})))
	f.must(f.Push("apps:1.1.0-rc", pulltest.ArtifactLayer, pulltest.Archive("", nil)))
	artifact := lock.Address{Kind: lock.OCI, URL: "oci://" + f.Host + "/apps", Range: ">=1.0.0-0", Filter: `\d$`}
	f.options.Resolve = func(_ context.Context, index *lock.Index) (bool, error) {
		if found := index.Find(artifact, inputs.Set{}); found.Path != "" {
			next, err := os.ReadFile(filepath.Join(found.Path, "next"))
			index.Find(lock.Address{Kind: lock.File, URL: string(next)}, inputs.Set{})
			return true, err
		}
		return true, nil
	}
	summary, err := Run(context.Background(), f.options)
	if err != nil || len(summary.Outcomes) != 2 || len(summary.Failures()) > 0 {
		t.Fatalf("%+v, %v", summary, err)
	}
	f.holds(summary.Outcomes[0].Entry, "", "kind: Extra")
}

func TestUnpackStaysInside(t *testing.T) {
	link := func(name, target string) tar.Header {
		return tar.Header{Name: name, Linkname: target, Typeflag: tar.TypeSymlink}
	}
	for name, test := range map[string]struct {
		headers []tar.Header
		refusal string
		kept    []string
	}{
		"parent":   {headers: []tar.Header{{Name: "../x"}}, refusal: "lies outside"},
		"absolute": {headers: []tar.Header{{Name: "/x"}}, refusal: "lies outside"},
		"too many": {headers: slices.Repeat([]tar.Header{{Name: "x"}}, 9), refusal: "unpacks to more than"},
		"links": {
			headers: []tar.Header{link("out", ".."), {Name: "out/x"}, link("here", "."), link("up", "here/.."), link("in", "out/x"), {Name: "pipe", Typeflag: tar.TypeFifo}},
			kept:    []string{"here", "in", "out"},
		},
	} {
		var packed bytes.Buffer
		archive := tar.NewWriter(&packed)
		for _, header := range test.headers {
			_ = archive.WriteHeader(&header)
		}
		_ = archive.Close()
		parent := t.TempDir()
		err := unpack(&packed, filepath.Join(parent, "dir"), &budget{files: 8})
		if (err == nil) != (test.refusal == "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, test.refusal)
		}
		if beside, _ := os.ReadDir(parent); len(beside) != 1 {
			t.Errorf("%s: wrote outside: %v", name, beside)
		}
		var kept []string
		entries, _ := os.ReadDir(filepath.Join(parent, "dir"))
		for _, entry := range entries {
			kept = append(kept, entry.Name())
		}
		if err == nil && !slices.Equal(kept, test.kept) {
			t.Errorf("%s: kept %v, want %v", name, kept, test.kept)
		}
	}
}

func TestAbandonedDownloadsAreRemoved(t *testing.T) {
	store := lock.Store{Dir: t.TempDir()}
	abandoned, held, err := machine.NewScratch(store.Dir)
	if err != nil || held.Close() != nil {
		t.Fatal(err)
	}
	_, _ = newFetcher(store, 0).fetch(t.Context(), lock.Entry{Address: lock.OfChart("not a URL", "app", "", false)})
	if _, err := os.Stat(abandoned); err == nil {
		t.Error("it is still there")
	}
}
