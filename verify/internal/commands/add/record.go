package add

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/fluxgate/fluxgate/verify/internal/base/stored"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

const (
	// RecordName is the file in the repo's root that says what was copied.
	RecordName = ".fluxgate-components.json"
	// RecordVersion is the version of its format.
	RecordVersion = 1
	// DefaultDir is where copies go.
	DefaultDir = "components"
)

type record struct {
	Version int    `json:"version"`
	Dir     string `json:"dir"`
	// Components gives the digest of each file as it was copied, by component and file name.
	Components map[string]map[string]string `json:"components"`
}

var recordFormat = stored.Format{Version: RecordVersion, Remedy: "restore the file from Git, or delete it and add the components again"}

func readRecord(root *os.Root) (*record, error) {
	data, err := readFile(root, RecordName)
	if errors.Is(err, fs.ErrNotExist) {
		return &record{Version: RecordVersion, Components: map[string]map[string]string{}}, nil
	} else if err != nil {
		return nil, err
	}
	var r record
	document, err := recordFormat.Parse(RecordName, data, &r)
	if err != nil {
		return nil, err
	}
	if err := r.check(); err != nil {
		return nil, recordFormat.Damaged(document.Errorf(document.Root, "%v", err))
	}
	return &r, nil
}

// check keeps a damaged record from naming, and so removing, a file outside its component.
func (r *record) check() error {
	if !fs.ValidPath(r.Dir) {
		return errors.New("the record needs a dir inside the repo")
	}
	for component, files := range r.Components {
		for name := range files {
			if !fs.ValidPath(component + "/" + name) {
				return fmt.Errorf("the record names a file outside %s", path.Join(r.Dir, component))
			}
		}
	}
	return nil
}

func (r *record) write(root *os.Root) error {
	data, err := stored.JSON(r)
	if err != nil {
		return err
	}
	return writeFile(root, RecordName, data)
}

// digest ignores line endings and encoding, which Git and editors change without anyone editing the file.
func digest(content []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(yamlfile.ToUTF8(content), []byte("\r\n"), []byte("\n")))
	return "sha256:" + hex.EncodeToString(sum[:])
}

func readFile(root *os.Root, name string) ([]byte, error) {
	info, err := root.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > yamlfile.MaxFileSize {
		return nil, fmt.Errorf("%s is in the way, and is not a file that add could have written", name)
	}
	return root.ReadFile(name)
}

func writeFile(root *os.Root, name string, content []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	return stored.WriteIn(root, name, content, 0o644)
}
