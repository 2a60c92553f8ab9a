package trace

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/memo"
	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
)

// Files reads each path once, and parses each distinct content once. It is safe for concurrent use.
type Files struct {
	Disk   *source.Disk
	Parsed *Parsed
	byPath memo.Map[string, parsedFile]
}

// Parsed holds files by their content. Its zero value is ready.
type Parsed = memo.Map[[sha256.Size]byte, parsedFile]

type parsedFile struct {
	documents []*yaml.Node
	fault     *yamlfile.Error
	// denied means that the file may not be read.
	denied bool
}

func (f *Files) read(path string) parsedFile {
	return f.byPath.Get(path, func() parsedFile {
		content, err := f.Disk.Read(path)
		if err != nil {
			return parsedFile{denied: errors.Is(err, fs.ErrPermission)}
		}
		return f.parse(content)
	})
}

func (f *Files) parse(content []byte) parsedFile {
	return f.Parsed.Get(sha256.Sum256(content), func() parsedFile {
		documents, fault := yamlfile.ParseWithinLimits(content)
		return parsedFile{documents: documents, fault: fault}
	})
}

// objectsIn replaces each List with its items.
func objectsIn(documents []*yaml.Node) []*yaml.Node {
	var objects []*yaml.Node
	for _, document := range documents {
		kind := yamlfile.Text(document, "kind")
		if strings.HasSuffix(kind, "List") && yamlfile.Get(document, "items") != nil {
			objects = append(objects, objectsIn(yamlfile.Items(document, "items"))...)
		} else {
			objects = append(objects, yamlfile.Follow(document))
		}
	}
	return objects
}
