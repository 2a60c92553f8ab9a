package standin

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

// maxArtifactSize bounds the files of one source, which are held in memory and unpacked for every reconciliation.
const maxArtifactSize = 512 << 20

// artifacts serves archives on loopback, under names that cannot be guessed.
type artifacts struct {
	base     string
	server   *http.Server
	archives sync.Map
}

func serveArtifacts() (*artifacts, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	a := &artifacts{base: "http://" + listener.Addr().String()}
	a.server = &http.Server{Handler: a, ReadHeaderTimeout: time.Minute}
	go func() { _ = a.server.Serve(listener) }()
	return a, nil
}

func (a *artifacts) close() { _ = a.server.Close() }

func (a *artifacts) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	archive, found := a.archives.Load(r.RequestURI)
	if !found {
		http.Error(w, "a rehearsal reaches no network", http.StatusForbidden)
		return
	}
	_, _ = w.Write(archive.([]byte)) // It fails only if the client has gone.
}

func (a *artifacts) publish(archive []byte, revision string, at metav1.Time) *meta.Artifact {
	name, size := rand.Text()+".tar.gz", int64(len(archive))
	a.archives.Store("/"+name, archive)
	return &meta.Artifact{Path: name, URL: a.base + "/" + name, Revision: revision, Digest: "sha256:" + digestOf(archive), Size: &size, LastUpdateTime: at}
}

func digestOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// filesOf reads what a source's artifact holds. A directory is a name with no content.
func filesOf(tree source.Tree, untracked map[string]bool) (map[string][]byte, error) {
	view, files, size := source.NewView(tree), map[string][]byte{}, int64(0)
	var walk func(dir string, trail []string) error
	walk = func(dir string, trail []string) error {
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			real, info, absent := view.Stat(path)
			switch {
			case err != nil, absent != nil, untracked[path]:
			case info.IsDir() && !slices.Contains(trail, real):
				files[tree.Rel(path)+"/"] = nil
				err = walk(path, append(trail, real))
			case info.Mode().IsRegular():
				if size += info.Size(); size > maxArtifactSize {
					return fmt.Errorf("its files are larger than the limit of %d MiB; leave some out with .sourceignore", maxArtifactSize>>20)
				}
				files[tree.Rel(path)], err = os.ReadFile(real)
			}
		}
		return err
	}
	return files, walk(tree.Root, []string{tree.Root})
}

// tarball gives the same bytes for the same files.
func tarball(files map[string][]byte) ([]byte, error) {
	var archive bytes.Buffer
	zipped, err := gzip.NewWriterLevel(&archive, gzip.NoCompression)
	if err != nil {
		return nil, err
	}
	writer := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := writer.WriteHeader(&tar.Header{Name: name, Mode: 0o700, Size: int64(len(files[name]))}); err != nil {
			return nil, err
		}
		if _, err := writer.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err = errors.Join(writer.Close(), zipped.Close())
	return archive.Bytes(), err
}
