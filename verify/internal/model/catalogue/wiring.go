package catalogue

import (
	"bytes"
	_ "embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"text/template"

	"sigs.k8s.io/kustomize/api/konfig"
)

// WiringFile prepares whatever carries a gate's label for the entry that GateFile appends.
// Each directory holds a copy, since `add` copies one alone.
const WiringFile = "wiring.yaml"

const componentHead = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"

//go:embed wiring.yaml.tmpl
var wiringTemplate string

func wiring(bundle bool, labels ...string) []byte {
	var out bytes.Buffer
	// The template is fixed, and a buffer takes every write.
	_ = template.Must(template.New("").Parse(wiringTemplate)).Execute(&out, struct {
		Labels []string
		Bundle bool
		Mark   string
	}{labels, bundle, "fluxgate-gated"})
	return out.Bytes()
}

// Wire returns the files of the component that appends entries, each a YAML mapping, to the healthCheckExprs of whatever has the label.
func Wire(label string, entries ...string) map[string][]byte {
	gate := fmt.Appendf(nil, `apiVersion: builtin
kind: PatchTransformer
metadata: {name: %s}
target: {group: (helm|kustomize).toolkit.fluxcd.io, labelSelector: %s=%s}
patch: |
`, path.Base(label), label, LabelValue)
	for _, entry := range entries {
		indented := strings.ReplaceAll("\n"+strings.TrimSpace(entry), "\n", "\n      ")
		gate = fmt.Appendf(gate, "  - op: add\n    path: /spec/healthCheckExprs/-\n    value:%s\n", indented)
	}
	return map[string][]byte{
		konfig.DefaultKustomizationFileName(): fmt.Appendf(nil, "%stransformers:\n  - %s\n  - %s\n", componentHead, WiringFile, GateFile),
		WiringFile:                            wiring(false, label),
		GateFile:                              gate,
	}
}

// WireBundle returns the files of the component that grants every gate directly below dir.
//
// It lists their gate files behind one wiring. kustomize takes time in the square of the number of
// resources for each component and for each merge patch, and this way pays that once for all of them.
func WireBundle(dir fs.FS) (map[string][]byte, error) {
	gates, err := fs.Glob(dir, "*/"+GateFile)
	if err != nil {
		return nil, err
	}
	kustomization := fmt.Appendf(nil, "%stransformers:\n  - %s\n", componentHead, WiringFile)
	var labels []string
	for _, gate := range gates {
		data, err := readFile(dir, gate)
		if err != nil {
			return nil, err
		}
		label := labelSelector.FindSubmatch(data)
		if _, err := fs.Stat(dir, path.Join(path.Dir(gate), WiringFile)); err != nil || label == nil {
			return nil, fmt.Errorf("%s is not a labelled gate with a %s beside it", gate, WiringFile)
		}
		labels, kustomization = append(labels, string(label[1])), fmt.Appendf(kustomization, "  - %s\n", gate)
	}
	if len(labels) == 0 {
		return nil, fmt.Errorf("no directory holds a %s", GateFile)
	}
	return map[string][]byte{konfig.DefaultKustomizationFileName(): kustomization, WiringFile: wiring(true, labels...)}, nil
}

// ListBundles returns the files of the component that lists every component directly below dir.
func ListBundles(dir fs.FS) (map[string][]byte, error) {
	name := konfig.DefaultKustomizationFileName()
	bundles, err := fs.Glob(dir, "*/"+name)
	kustomization := []byte(componentHead + "components:\n")
	for _, bundle := range bundles {
		kustomization = fmt.Appendf(kustomization, "  - %s\n", path.Dir(bundle))
	}
	return map[string][]byte{name: kustomization}, err
}
