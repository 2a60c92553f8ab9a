package lock

import (
	_ "embed"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// CRDHost starts the URL of every entry of the kind CRD.
const CRDHost = "https://github.com/"

//go:embed crds.yaml
var crdAddresses []byte

// crdIndex holds, by kind and group, an entry that lacks only its digest.
var crdIndex = sync.OnceValue(func() map[string]Entry {
	var groups []struct {
		Group, Repository, Tag, File string
		Kinds                        map[string]string
	}
	// A test reads the same text.
	_ = yaml.Unmarshal(crdAddresses, &groups)
	index := map[string]Entry{}
	for _, group := range groups {
		for kind, plural := range group.Kinds {
			address := Address{Kind: CRD, URL: CRDHost + group.Repository, Defines: kind + "." + group.Group}
			index[address.Defines] = Entry{Address: address, Version: group.Tag, File: strings.ReplaceAll(group.File, "{plural}", plural)}
		}
	}
	return index
})

// OfCRD says where a kind's operator keeps its CRD, if the index knows.
func OfCRD(kind schema.GroupKind) (Entry, bool) {
	entry, known := crdIndex()[kind.String()]
	return entry, known
}
