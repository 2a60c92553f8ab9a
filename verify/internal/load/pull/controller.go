package pull

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
)

// thisMachine picks from an image that is published for several.
var thisMachine = v1.Platform{OS: "linux", Architecture: runtime.GOARCH}

// saveProgram takes the one file that is needed out of a controller's image.
func (r registry) saveProgram(ctx context.Context, entry *lock.Entry, dir string) error {
	// The registry client checks the image against this, and its layers against the image.
	if entry.Digest != "" {
		entry.Revision = entry.Digest
	}
	image, err := r.image(ctx, entry)
	if err != nil {
		return err
	}
	manifest, err := image.Manifest()
	if err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	name, program := "usr/local/bin/"+path.Base(entry.URL), filepath.Join(dir, lock.ProgramFile)
	for _, described := range slices.Backward(manifest.Layers) {
		// By digest from this registry, never from the URLs that a manifest may list.
		layer, err := r.client.Layer(ctx, r.repository.Digest(described.Digest.String()))
		if err != nil {
			return err
		}
		if found, err := extract(layer, name, program); err != nil {
			return err
		} else if !found {
			continue
		}
		digest, err := lock.Digest(program)
		return errors.Join(err, os.Chmod(program, 0o700), os.WriteFile(filepath.Join(dir, lock.ProgramDigestFile), []byte(digest), 0o600))
	}
	return fmt.Errorf("the image has no file /%s, so it is not Flux's", name)
}

func extract(layer v1.Layer, name, to string) (found bool, err error) {
	// A layer's digest is checked only at its end, which reading one file from it need not reach.
	blob, err := layer.Compressed()
	if err != nil {
		return false, err
	}
	saved := to + "-layer"
	defer func() { _ = os.Remove(saved) }()
	if err := errors.Join(save(blob, saved), blob.Close()); err != nil {
		return false, err
	}
	checked, err := tarball.LayerFromFile(saved)
	if err != nil {
		return false, err
	}
	stream, err := checked.Uncompressed()
	if err != nil {
		return false, err
	}
	defer func() { _ = stream.Close() }()
	for files := tar.NewReader(stream); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		if header.Typeflag == tar.TypeReg && path.Join("/", header.Name) == "/"+name {
			return true, save(files, to)
		}
	}
}
