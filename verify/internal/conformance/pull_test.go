package conformance

import (
	"bytes"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
	"github.com/fluxgate/fluxgate/verify/internal/load/pull/pulltest"
)

// publish pushes an image for two machines. Its program says which it is, and ends.
func publish(t *testing.T, reference, file, says string) (digest string) {
	index := v1.ImageIndex(empty.Index)
	for _, architecture := range []string{"s390x", runtime.GOARCH} {
		image := empty.Image
		for _, content := range []map[string]string{{file: "#!/bin/sh\necho " + says + " on " + architecture + "\nexit 1\n"}, {"etc/later": "layer"}} {
			archive := pulltest.Archive("", content)
			layer := must(tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive)), nil }))
			image = must(mutate.AppendLayers(image, layer))
		}
		platform := &v1.Platform{OS: "linux", Architecture: architecture}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: platform}})
	}
	if err := remote.WriteIndex(must(name.ParseReference(reference)), index); err != nil {
		t.Fatal(err)
	}
	return must(index.Digest()).String()
}

func TestPulledControllersArePinnedAndRun(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: Flux's images are for Linux")
	}
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	mirror := strings.TrimPrefix(server.URL, "http://") + "/fluxcd"
	const file = "usr/local/bin/kustomize-controller"
	publish(t, mirror+"/kustomize-controller:v1.8.1", file, "too old")
	pinned := publish(t, mirror+"/kustomize-controller:v1.8.4", file, "first")
	publish(t, mirror+"/kustomize-controller:v1.9.0", file, "too new")
	publish(t, mirror+"/kustomize-controller:v1.7.0", "bin/other", "none")

	dir, cache := repo(t, "-- apps/configmap.yaml+ --\n"), t.TempDir()
	want := func(code int, words string, args ...string) {
		t.Helper()
		if got, output := run(t, dir, append([]string{args[0], "--flux-version=2.8", "--cache-dir=" + cache}, args[1:]...)...); got != code || !strings.Contains(output, words) {
			t.Fatalf("%s: got exit %d and %q, want %d and %q", args, got, output, code, words)
		}
	}
	pullControllers := []string{"pull", "--controllers", "--registry=" + mirror}
	want(0, "(v1.8.4)", pullControllers...)
	if entries := must(lock.Read(dir)); len(entries) != 1 || entries[0].Digest != pinned {
		t.Fatalf("a cluster with no release wants one controller, pinned at %s, and the lock file holds %+v", pinned, entries)
	}
	want(2, "first on "+runtime.GOARCH, "rehearse")

	// Neither a plain pull, nor a moved tag, nor a damaged cache changes what runs.
	publish(t, mirror+"/kustomize-controller:v1.8.4", file, "second")
	want(0, "", "pull")
	program := must(filepath.Glob(filepath.Join(cache, "pulled", "*", lock.ProgramFile)))[0]
	if err := os.WriteFile(program, []byte("#!/bin/sh\necho damaged\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", t.TempDir())
	want(2, "fluxgate pull --controllers", "rehearse")
	want(0, "1 pulled", pullControllers...)
	want(2, "first on", "rehearse")

	want(0, "1 pulled", append(pullControllers, "--update")...)
	want(2, "second on", "rehearse")
	want(2, "has no file /"+file, append(pullControllers, "--flux-version=2.7")...)
}
