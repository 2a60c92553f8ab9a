// Package scaffold writes the start of a gate's directory from a CRD.
package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/fluxgate/fluxgate/verify/internal/base/stored"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/crdfile"
)

//go:embed *.tmpl
var templates embed.FS

// Options says what to write, and where.
type Options struct {
	// CRD is a file or a directory. Kind chooses among several CRDs.
	CRD, Kind string
	// Operator names the directory above the kind's, and starts the label. When empty it comes from the group.
	Operator string
	// Dir holds the components.
	Dir string
	// NoGate writes only the contract. Bundle also rewrites the two bundles above the gate.
	NoGate, Bundle bool
}

// Result is what was written.
type Result struct {
	Dir string `json:"dir"`
	// Label is empty for a contract alone.
	Label string   `json:"label,omitempty"`
	Files []string `json:"files"`
}

// Write creates the directory. It overwrites nothing but the bundles that Options asks for.
func Write(opts Options, known *catalogue.Catalogue) (*Result, error) {
	crds, err := crdfile.ReadDir(opts.CRD)
	if err != nil {
		return nil, err
	}
	crd, err := choose(crds, opts)
	if err != nil {
		return nil, err
	}
	draft, err := draftOf(crd)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", opts.CRD, err)
	}
	operator, kind := cmp.Or(opts.Operator, operatorOf(crd.Spec.Group, known)), strings.ToLower(draft.Kind)
	if faults := validation.IsDNS1123Label(operator + "-" + kind); len(faults) > 0 {
		return nil, fmt.Errorf("%q cannot name a label: give --operator a short name of lower-case letters, digits and dashes", operator+"-"+kind)
	}
	draft.Gated = draft.Signal != nil && !opts.NoGate
	result := &Result{Dir: filepath.Join(opts.Dir, "contracts", operator, kind)}
	files := map[string][]byte{catalogue.ContractFile: draft.render("contract")}
	if draft.Gated {
		result.Dir, result.Label = filepath.Join(opts.Dir, "gates", operator, kind), catalogue.GateLabelPrefix+operator+"-"+kind
		maps.Copy(files, catalogue.Wire(result.Label, string(draft.render("entry"))))
		files[catalogue.FixturesFile] = draft.render("fixtures")
	}
	if _, err := os.Lstat(result.Dir); err == nil {
		return nil, fmt.Errorf("%s exists already: edit it, or choose another --operator or --dir", result.Dir)
	}
	if err := result.write(result.Dir, files); err != nil {
		return nil, errors.Join(err, os.RemoveAll(result.Dir))
	}
	if opts.Bundle && draft.Gated {
		return result, result.bundle()
	}
	return result, nil
}

func (r *Result) write(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := stored.WriteFile(filepath.Join(dir, name), files[name], 0o644); err != nil {
			return err
		}
		r.Files = append(r.Files, filepath.Join(dir, name))
	}
	return nil
}

func (r *Result) bundle() error {
	dir := r.Dir
	for _, generate := range []func(fs.FS) (map[string][]byte, error){catalogue.WireBundle, catalogue.ListBundles} {
		dir = filepath.Dir(dir)
		files, err := generate(os.DirFS(dir))
		if err == nil {
			err = r.write(dir, files)
		}
		if err != nil {
			return fmt.Errorf("wrote %s, but not the bundle in %s: %w", r.Dir, dir, err)
		}
	}
	return nil
}

func choose(crds []*apiextensionsv1.CustomResourceDefinition, opts Options) (*apiextensionsv1.CustomResourceDefinition, error) {
	var kinds, fullKinds []string
	var chosen []*apiextensionsv1.CustomResourceDefinition
	for _, crd := range crds {
		kind := crd.Spec.Names.Kind
		full := kind + "." + crd.Spec.Group
		if kinds = append(kinds, kind); opts.Kind == "" || strings.EqualFold(opts.Kind, kind) || strings.EqualFold(opts.Kind, full) {
			chosen, fullKinds = append(chosen, crd), append(fullKinds, full)
		}
	}
	const shown = 20
	switch len(chosen) {
	case 0:
		return nil, fmt.Errorf("%s has no CRD of the kind %s; it has %s", opts.CRD, opts.Kind, text.FirstFew(kinds, shown))
	case 1:
		return chosen[0], nil
	}
	return nil, fmt.Errorf("%s has several CRDs: give --kind one of %s", opts.CRD, text.FirstFew(fullKinds, shown))
}

// operatorOf prefers the name that the catalogue has for the group, and else takes its domain: cnpg of postgresql.cnpg.io.
func operatorOf(group string, known *catalogue.Catalogue) string {
	for _, entry := range known.Entries {
		if entry.Contract.Resource.GroupKind().Group == group && strings.HasPrefix(entry.Label, catalogue.GateLabelPrefix) {
			return path.Base(path.Dir(entry.Dir))
		}
	}
	parts := strings.Split(group, ".")
	parts = parts[:max(len(parts)-1, 1)]
	for len(parts) > 1 && slices.Contains([]string{"k8s", "x-k8s"}, parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	return parts[len(parts)-1]
}

func (d *draft) render(name string) []byte {
	var out bytes.Buffer
	functions := template.FuncMap{"fillIn": func() string { return catalogue.FillIn }, "plain": plain}
	// The templates are fixed, and a buffer takes every write.
	_ = template.Must(template.New("").Funcs(functions).ParseFS(templates, "*.tmpl")).ExecuteTemplate(&out, name+".tmpl", d)
	return out.Bytes()
}
