package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// Disk remembers what is at each path, for the views of one run to share. Its zero value is ready.
type Disk struct {
	paths       memo.Map[string, presence]
	directories memo.Map[string, string]
}

func (d *Disk) realDirectory(dir string) string {
	return d.directories.Get(dir, func() string {
		real, _ := filepath.EvalSymlinks(dir)
		return real
	})
}

// presence has no info if nothing is there.
type presence struct {
	real, fingerprint string
	info              fs.FileInfo
	// content is what the fingerprint was made of. It is nil for a large file.
	content []byte
}

// largestKept bounds the files that a Disk keeps in memory.
const largestKept = 4 << 20

func (d *Disk) look(path string) presence {
	return d.paths.Get(path, func() presence {
		var found presence
		if found.fingerprint, found.content = inputs.Load(path, largestKept); found.fingerprint == inputs.Absent {
			return found
		}
		found.real = filepath.Join(d.realDirectory(filepath.Dir(path)), filepath.Base(path))
		if found.info, _ = os.Lstat(path); found.info != nil && found.info.Mode()&fs.ModeSymlink != 0 {
			found.real, _ = filepath.EvalSymlinks(path)
			found.info, _ = os.Stat(found.real)
		}
		return found
	})
}

// Read returns a file as it was when first looked at. The bytes are shared: do not change them.
func (d *Disk) Read(path string) ([]byte, error) {
	if content := d.look(path).content; content != nil {
		return slices.Clip(content), nil
	}
	return yamlfile.Read(path)
}
