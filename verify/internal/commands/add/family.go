package add

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// Usage is what a family's copy is written for.
type Usage struct {
	Catalogue *catalogue.Catalogue
	// Kinds are those that the repo's clusters build and render.
	Kinds []schema.GroupVersionKind
	// ByGroup means that every cluster's Flux takes an entry without a kind.
	ByGroup bool
}

// tailored returns the component of a family with an entry for each member that the repo uses, and a note on them.
// Any other component comes back as it is.
func (c Component) tailored(root *os.Root, usage func() (Usage, error)) (Component, string, error) {
	// A component without a contract gives an empty one.
	contract, _ := catalogue.ParseContract(catalogue.ContractFile, c.files[catalogue.ContractFile])
	if contract.Family == nil || usage == nil {
		return c, "", nil
	}
	used, err := usage()
	if err != nil {
		return c, "", err
	}
	kinds := slices.DeleteFunc(slices.Concat(used.Kinds, kindsInFiles(root, contract.Family)), func(kind schema.GroupVersionKind) bool {
		// A name with a variable in it could be anything, and would be written into YAML.
		return len(validation.IsDNS1123Subdomain(strings.ToLower(kind.Kind+"."+kind.Version+"."+kind.Group))) > 0
	})
	entries := used.Catalogue.ForLabel(c.Label).EntriesFor(kinds, used.ByGroup)
	if len(entries) == 0 {
		return c, "the repo uses none of its kinds yet: run `fluxgate add` again when it does", nil
	}
	c.files = maps.Clone(c.files)
	maps.Copy(c.files, catalogue.Wire(c.Label, entries...))
	if used.ByGroup {
		return c, "written for the API groups that the repo uses, which needs Flux 2.9: run `fluxgate add` again after using another", nil
	}
	return c, "written for the kinds that the repo uses: run `fluxgate add` again after using another", nil
}

// kindsInFiles finds the manifests that no build reaches yet, as when an overlay lists the component that is about to be copied.
func kindsInFiles(root *os.Root, family *catalogue.Family) (kinds []schema.GroupVersionKind) {
	quoted := make([]string, len(family.Suffixes))
	for i, suffix := range family.Suffixes {
		quoted[i] = regexp.QuoteMeta(suffix)
	}
	mentions := regexp.MustCompile(strings.Join(quoted, "|"))
	// What cannot be read or parsed holds no manifest, and `verify` says why.
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() && slices.Contains([]string{".git", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		if !slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)) {
			return nil
		}
		if data, _ := readFile(root, name); mentions.Match(yamlfile.ToUTF8(data)) {
			documents, _ := yamlfile.ParseDocuments(name, data)
			for _, document := range documents {
				for _, object := range document.Objects() {
					kinds = append(kinds, schema.FromAPIVersionAndKind(yamlfile.Text(object.Root, "apiVersion"), yamlfile.Text(object.Root, "kind")))
				}
			}
		}
		return nil
	})
	return kinds
}
