package add

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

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

func readRecord(root *os.Root) (*record, error) {
	data, err := readFile(root, RecordName)
	if errors.Is(err, fs.ErrNotExist) {
		return &record{Version: RecordVersion, Components: map[string]map[string]string{}}, nil
	} else if err != nil {
		return nil, err
	}
	data = yamlfile.ToUTF8(data)
	var r record
	err = json.Unmarshal(data, &r)
	if r.Version > RecordVersion {
		return nil, fmt.Errorf("%s: version %d is newer than this fluxgate reads (%d): upgrade fluxgate", RecordName, r.Version, RecordVersion)
	}
	if err == nil {
		err = r.check()
	}
	if err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += bytes.Count(data[:syntax.Offset], []byte("\n"))
		}
		return nil, fmt.Errorf("%s:%d: %w; restore the file from Git, or delete it and add the components again", RecordName, line, err)
	}
	return &r, nil
}

// check keeps a damaged record from naming, and so removing, a file outside its component.
func (r *record) check() error {
	if r.Version != RecordVersion || r.Components == nil || !fs.ValidPath(r.Dir) {
		return errors.New("the record needs a version, components and a dir inside the repo")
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
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return writeFile(root, RecordName, append(data, '\n'))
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

// writeFile replaces a file in one step, and replaces a link rather than what it leads to.
func writeFile(root *os.Root, name string, content []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	temporary := name + ".fluxgate-new"
	_ = root.Remove(temporary)
	if err := root.WriteFile(temporary, content, 0o644); err != nil {
		return err
	}
	return root.Rename(temporary, name)
}
