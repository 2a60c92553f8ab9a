package discover

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// Unlisted is a manifest that no kustomization file names, although the one beside it decides what is applied there.
type Unlisted struct {
	// Kustomization and File are relative to the root.
	Kustomization, File string
	// Object is the first in the file, as Kind/name, and Line its line. It is empty for the kustomization file of a directory below.
	Object string
	Line   int
}

var (
	yamlName = regexp.MustCompile(`[^\s"'=,\[\]#]+\.ya?ml\b|-\s+[\w./-]+`)
	// spare matches the names that people give to what is not to be applied.
	spare = regexp.MustCompile(`(?i)(^[_.])|(^|[._-])(example|sample|template|tmpl|tpl|dist|bak|old|orig|disabled|unused|test|dec|decrypted)s?[._-]`)
)

// mentionedIn returns every YAML file and list item that the text of a kustomization names, in whatever field or comment.
func mentionedIn(file string, content []byte) (names []string) {
	for _, name := range yamlName.FindAll(content, -1) {
		names = append(names, path.Join(path.Dir(file), strings.TrimLeft(string(name), "- \t")))
	}
	return names
}

func (x *index) unlisted() (found []Unlisted) {
	refs, mentioned := x.references(), map[string]bool{}
	for _, d := range x.dirs {
		for _, name := range slices.Concat(d.mentions, d.references) {
			mentioned[name] = true
		}
	}
	holdsUsed := map[string]bool{}
	for _, dir := range x.order {
		for _, name := range slices.Concat(x.dirs[dir].mentions, x.dirs[dir].references) {
			for above := range ancestors(path.Dir(name)) {
				holdsUsed[above] = holdsUsed[above] || !within(above, dir)
			}
		}
	}
	note := func(kustomization, file string) {
		if mentioned[file] || spare.MatchString(path.Base(file)) {
			return
		}
		content, _ := x.view.Read(x.view.Join(file)) // What cannot be read has no object.
		documents := parse(yamlfile.ToUTF8(content))
		if index := slices.IndexFunc(documents, isAppliable); index >= 0 {
			object := documents[index]
			found = append(found, Unlisted{kustomization, file, yamlfile.Text(object, "kind") + "/" + yamlfile.Text(object, "metadata", "name"), object.Line})
		}
	}
	for _, dir := range x.order {
		if d := x.dirs[dir]; d.kustomization != "" && dir != "." {
			for _, file := range d.manifests {
				note(d.kustomization, file)
			}
			for _, child := range d.children {
				if below := x.dirs[child]; below != nil && below.kustomization != "" && !below.component && !mentioned[child] && !holdsUsed[child] &&
					len(refs.applied[child]) == 0 && !spare.MatchString(path.Base(child)+".") {
					found = append(found, Unlisted{Kustomization: d.kustomization, File: below.kustomization, Line: 1})
				}
			}
		}
	}
	// A directory for each app, with its Flux Kustomization, is listed file by file from the directory above.
	for _, a := range x.appliers {
		dir := path.Dir(a.file)
		if !a.complete || dir == "." || x.dirs[dir].kustomization != "" || len(refs.applied[dir]) > 0 || mentioned[dir] {
			continue
		}
		if above := x.dirs[path.Dir(dir)]; above.kustomization != "" && path.Dir(dir) != "." {
			note(above.kustomization, a.file)
			mentioned[a.file] = true
		}
	}
	return found
}

// isAppliable spares the configuration of kustomize and of other tools, which has the same header.
func isAppliable(document *yaml.Node) bool {
	apiVersion := yamlfile.Text(document, "apiVersion")
	isConfig := apiVersion == "builtin" || slices.ContainsFunc([]string{"config.k8s.io", "kind.x-k8s.io", "backstage.io", "skaffold", "kyverno.io/v1alpha1", "k3d.io"},
		func(group string) bool { return strings.Contains(apiVersion, group) })
	// A Secret in plain text is left out on purpose: it is what a sealed one is made from.
	isPlainSecret := yamlfile.Text(document, "kind") == "Secret" && yamlfile.Get(document, "sops") == nil
	return apiVersion != "" && !isConfig && !isPlainSecret && yamlfile.Text(document, "kind") != "" && yamlfile.Text(document, "metadata", "name") != ""
}
