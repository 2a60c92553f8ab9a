package pull

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
)

const (
	maxUnpackedSize  = 1 << 30
	maxUnpackedFiles = 200_000
)

// budget is what one source may still unpack, its submodules included.
type budget struct {
	bytes int64
	files int
}

func newBudget() *budget { return &budget{bytes: maxUnpackedSize, files: maxUnpackedFiles} }

// unpack writes a tar stream into dir, and can write nowhere else. It keeps files, and links that stay inside.
func unpack(stream io.Reader, dir string, left *budget) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()

	var links []*tar.Header
	for archive := tar.NewReader(stream); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return fmt.Errorf("the archive is damaged: %w", err)
		}
		if !filepath.IsLocal(header.Name) {
			return fmt.Errorf("the archive holds %q, which lies outside it", header.Name)
		}
		left.files--
		if left.bytes -= header.Size; left.bytes < 0 || left.files < 0 {
			return fmt.Errorf("it unpacks to more than %d GiB or %d files", maxUnpackedSize>>30, maxUnpackedFiles)
		}
		switch header.Typeflag {
		case tar.TypeReg:
			if err := writeFile(root, path.Clean(header.Name), archive); err != nil {
				return err
			}
		case tar.TypeSymlink:
			links = append(links, header)
		}
	}
	return addLinks(root, links)
}

func writeFile(root *os.Root, name string, content io.Reader) error {
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// addLinks runs last, so that no file is written through a link. Whether a link stays inside
// can depend on other links, so they are all made before any is judged.
func addLinks(root *os.Root, links []*tar.Header) error {
	var made []string
	for _, link := range links {
		name := path.Clean(link.Name)
		if root.MkdirAll(path.Dir(name), 0o700) == nil && root.Symlink(link.Linkname, name) == nil {
			made = append(made, name)
		}
	}
	for _, name := range made {
		if _, err := root.Stat(name); err != nil {
			if err := root.RemoveAll(name); err != nil {
				return err
			}
		}
	}
	return nil
}
