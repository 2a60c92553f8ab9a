// Package pulltest serves Helm repositories, OCI registries and Git repositories on loopback, for tests.
package pulltest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// The media types of a chart's layer and of a Flux artifact's.
const (
	ChartLayer    = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
	ArtifactLayer = "application/vnd.cncf.flux.content.v1.tar+gzip"
)

// Server is a Helm repository at /charts, a registry at /v2 and Git's own HTTP backend at /git.
type Server struct {
	*httptest.Server
	// Host is the address without a scheme.
	Host string
	// Password, once set, is required of every request.
	Password atomic.Pointer[string]
	Requests atomic.Int64

	gitDir string
	mutex  sync.Mutex
	files  map[string][]byte
	index  map[string][]map[string]any
}

// NewServer starts a server that keeps its Git repositories in dir.
func NewServer(dir string) *Server {
	server := &Server{gitDir: dir, files: map[string][]byte{}, index: map[string][]map[string]any{}}
	git, _ := exec.LookPath("git")
	routes := http.NewServeMux()
	routes.Handle("/v2/", registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	routes.Handle("/git/", &cgi.Handler{
		Path: git, Args: []string{"http-backend"}, Root: "/git", Stderr: io.Discard,
		Env: []string{"GIT_PROJECT_ROOT=" + dir, "GIT_HTTP_EXPORT_ALL=1"},
	})
	routes.HandleFunc("/", server.serveFile)
	server.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		server.Requests.Add(1)
		if _, given, _ := r.BasicAuth(); server.Password.Load() != nil && given != *server.Password.Load() {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		routes.ServeHTTP(w, r)
	}))
	server.Host = strings.TrimPrefix(server.URL, "http://")
	return server
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if content, ok := s.files[r.URL.Path]; ok {
		_, _ = w.Write(content)
	} else {
		http.NotFound(w, r)
	}
}

// Put serves content at a path.
func (s *Server) Put(path string, content []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.files[path] = content
}

// AddChart lists an archive in the Helm repository, ahead of any earlier one of that version.
func (s *Server) AddChart(chart, version string, archive []byte) {
	file := chart + "-" + version + ".tgz"
	listed := map[string]any{"version": version, "urls": []string{file}, "digest": fmt.Sprintf("%x", sha256.Sum256(archive))}
	s.index[chart] = slices.Insert(s.index[chart], 0, listed)
	entries, _ := json.Marshal(s.index)
	s.Put("/charts/"+file, archive)
	s.Put("/charts/index.yaml", append([]byte("apiVersion: v1\nentries: "), entries...))
}

// Push puts an artifact of one layer in the registry, at REPOSITORY:TAG.
func (s *Server) Push(reference, mediaType string, archive []byte) error {
	image, err := mutate.AppendLayers(mutate.MediaType(empty.Image, types.OCIManifestSchema1), static.NewLayer(archive, types.MediaType(mediaType)))
	if err != nil {
		return err
	}
	tag, err := name.NewTag(s.Host + "/" + reference)
	if err != nil {
		return err
	}
	return remote.Write(tag, image)
}

// Commit adds files to the branch main of a Git repository, tags the commit, and returns its id.
func (s *Server) Commit(repository, tag string, files map[string]string) (string, error) {
	for file, content := range files {
		file = filepath.Join(s.gitDir, repository, file)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return "", err
		}
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			return "", err
		}
	}
	steps := [][]string{{"init", "-q", "-b", "main"}, append([]string{"add", "--"}, slices.Collect(maps.Keys(files))...), {"commit", "-q", "-m", tag}, {"tag", "-a", "-m", tag, tag}}
	for _, step := range steps {
		if _, err := s.Git(repository, step...); err != nil {
			return "", err
		}
	}
	return s.Git(repository, "rev-parse", "HEAD")
}

// Git runs a command in one of the server's repositories.
func (s *Server) Git(repository string, arguments ...string) (string, error) {
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, arguments...)...)
	command.Dir = filepath.Join(s.gitDir, repository)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("git %v: %w: %s", arguments, err, output)
	}
	return strings.TrimSpace(string(output)), nil
}

// Archive packs files as a gzipped tar, each name after prefix.
func Archive(prefix string, files map[string]string) []byte {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	for _, file := range slices.Sorted(maps.Keys(files)) {
		_ = archive.WriteHeader(&tar.Header{Name: prefix + file, Mode: 0o644, Size: int64(len(files[file]))})
		_, _ = io.WriteString(archive, files[file])
	}
	_ = archive.Close()
	_ = zipped.Close()
	return packed.Bytes()
}
