package trace

import (
	"crypto/sha256"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/memo"
	"github.com/fluxgate/fluxgate/verify/internal/yamlfile"
)

// Files parses each distinct content once. Its zero value is ready, and it is safe for concurrent use.
type Files struct {
	parsed memo.Map[[sha256.Size]byte, parsedFile]
}

type parsedFile struct {
	documents []*yaml.Node
	fault     *yamlfile.Error
}

func (f *Files) parse(content []byte) parsedFile {
	return f.parsed.Get(sha256.Sum256(content), func() parsedFile {
		if fault := yamlfile.CheckLimits(content); fault != nil {
			return parsedFile{fault: fault}
		}
		documents, fault := yamlfile.Parse(content)
		return parsedFile{documents: documents, fault: fault}
	})
}

// objectsIn replaces each List with its items.
func objectsIn(documents []*yaml.Node) []*yaml.Node {
	var objects []*yaml.Node
	for _, document := range documents {
		kind := yamlfile.Text(document, "kind")
		if len(kind) >= 4 && kind[len(kind)-4:] == "List" && yamlfile.Get(document, "items") != nil {
			objects = slices.Concat(objects, objectsIn(yamlfile.Items(document, "items")))
		} else {
			objects = append(objects, yamlfile.Follow(document))
		}
	}
	return objects
}
