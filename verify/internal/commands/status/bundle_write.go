package status

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/stored"
)

// Redaction is a judgement, so a bundle is still for its owner's eyes first.
const (
	fileMode = 0o600
	dirMode  = 0o700
)

func isArchive(path string) bool {
	return strings.HasSuffix(path, ".tgz") || strings.HasSuffix(path, ".tar.gz")
}

// PrepareBundle makes sure that a bundle can go to path, so that a long wait does not end in a refusal.
// An archive replaces an older one. A directory must be new or empty, or two runs would mix.
func PrepareBundle(path string) error {
	if isArchive(path) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a directory", path)
		}
	} else if entries, err := os.ReadDir(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; name a directory, or a file that ends in .tgz", err)
	} else if len(entries) > 0 {
		return fmt.Errorf("%s is not empty; remove it or name another", path)
	}
	return os.MkdirAll(filepath.Dir(filepath.Clean(path)), 0o755)
}

// Write writes a directory, or an archive if path ends in .tgz or .tar.gz.
func (b *Bundle) Write(path string) error {
	if err := PrepareBundle(path); err != nil {
		return err
	}
	if isArchive(path) {
		return b.writeArchive(path)
	}
	for _, file := range b.Files {
		name := filepath.Join(path, filepath.FromSlash(file.Path))
		if err := os.MkdirAll(filepath.Dir(name), dirMode); err != nil {
			return err
		}
		if err := os.WriteFile(name, file.Data, fileMode); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bundle) writeArchive(path string) error {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	archive := tar.NewWriter(packer)
	for _, file := range b.Files {
		if err := archive.WriteHeader(&tar.Header{Name: file.Path, Mode: fileMode, Size: int64(len(file.Data)), ModTime: b.Report.Time}); err != nil {
			return err
		}
		if _, err := archive.Write(file.Data); err != nil {
			return err
		}
	}
	if err := errors.Join(archive.Close(), packer.Close()); err != nil {
		return err
	}
	return stored.WriteFile(path, packed.Bytes(), fileMode)
}
