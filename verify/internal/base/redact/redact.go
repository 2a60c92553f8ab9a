// Package redact keeps secrets out of output. It masks by place (a Secret's data), by name
// (a value under "password"), by look (a private key, credentials in a URL), by value
// (whatever a Masker was told, wherever it turns up again) and by flow (what came of a secret in one object).
package redact

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// Mask stands for a hidden value. It is not base64, so the API server refuses a masked Secret's data.
const Mask = "(redacted)"

// Object returns a masked copy of an object. Its apiVersion, kind, name and namespace are kept.
func (m *Masker) Object(object *unstructured.Unstructured) *unstructured.Unstructured {
	w := walker{masker: m}
	return &unstructured.Unstructured{Object: w.object(object.Object)}
}

// Values returns a masked copy of a release's values, or of any other free-form settings.
func (m *Masker) Values(values map[string]any) map[string]any {
	w := walker{masker: m}
	return w.mapping(values, place{freeForm: true})
}

// Manifest masks a stream of YAML documents and keeps each one's leading comments.
// A document that cannot be parsed is left out, since nobody can say what it holds.
func (m *Masker) Manifest(manifest string) string {
	var out strings.Builder
	for _, document := range splitDocuments(manifest) {
		out.WriteString("---\n")
		for line := range strings.Lines(document) {
			if !strings.HasPrefix(line, "#") {
				break
			}
			out.WriteString(m.Log(strings.TrimRight(line, "\r\n")) + "\n")
		}
		parsed, ok := parse(document)
		if ok && parsed == nil {
			continue
		}
		object, isMapping := parsed.(map[string]any)
		w := walker{masker: m}
		masked, err := yaml.Marshal(w.object(object))
		if !isMapping || err != nil {
			masked = []byte("# left out: not a YAML mapping, so it could not be redacted\n")
		}
		out.Write(masked)
	}
	return out.String()
}

// SecretValues returns the secrets that an object holds, decoded and sorted, for NewMasker.
// Plain words under a harmless key, such as a Secret's username, are left out: Object masks them
// where they stand, but masking them everywhere would garble names and messages.
func SecretValues(object *unstructured.Unstructured) []string {
	var values []string
	w := walker{found: func(value string) { values = append(values, value) }}
	w.object(object.Object)
	slices.Sort(values)
	return slices.Compact(values)
}

// ManifestSecretValues is SecretValues for a stream of YAML documents.
func ManifestSecretValues(manifest string) []string {
	var values []string
	for _, document := range splitDocuments(manifest) {
		parsed, _ := parse(document)
		if object, ok := parsed.(map[string]any); ok {
			values = append(values, SecretValues(&unstructured.Unstructured{Object: object})...)
		}
	}
	return values
}

var documentSeparator = lazyPattern(`(?m)^---[ \t]*(#.*)?\r?$`)

func splitDocuments(stream string) []string {
	var documents []string
	for _, document := range documentSeparator().Split(stream, -1) {
		if strings.TrimSpace(document) != "" {
			documents = append(documents, strings.TrimLeft(document, "\r\n"))
		}
	}
	return documents
}
