package redact

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"path"
	"strconv"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

const (
	// deepestEmbedding bounds documents inside strings inside documents.
	deepestEmbedding = 4
	// shortestPhrase is the length from which plain words in a Secret are taken for a passphrase.
	shortestPhrase = 12
)

// walker copies a tree and masks it on the way.
type walker struct {
	masker *Masker
	// found, unless nil, gets each value that is worth masking elsewhere too.
	found func(string)
	// masked counts the changes made, so that an embedded document with none keeps its text.
	masked    int
	embedding int
}

// place is what the way to a value says about it.
type place struct {
	class sensitivity
	// freeForm is set in values, variables and configuration files. An API's own fields name
	// Secrets rather than hold them, so only the plainest keys count there.
	freeForm bool
	// inSecret is set for a document that a Secret holds.
	inSecret bool
}

func (p place) below(key string) place {
	class := classify(key)
	if class == neutral && p.freeForm && p.class >= suspect {
		class = suspect
	}
	p.class = class
	switch key {
	case "values", "substitute", "env", "data", "stringData", "config", "inputs", "defaultValues":
		p.freeForm = true
	case "secretKey":
		// An ExternalSecret's spec.data names a key this way.
		p.class = suspect
	}
	return p
}

func (p place) hides() bool { return p.class == credential || p.class == suspect && p.freeForm }

func (w *walker) object(object map[string]any) map[string]any {
	kind, _ := object["kind"].(string)
	out := make(map[string]any, len(object))
	for key, value := range object {
		_, isText := value.(string)
		switch {
		case isText && (key == "apiVersion" || key == "kind"):
			out[key] = value
		case kind == "Secret" && (key == "data" || key == "stringData"):
			out[key] = w.secretData(value, key == "data")
		case kind == "CustomResourceDefinition" && key == "spec":
			// A schema describes passwords and holds none.
			out[key] = clone(value)
		case key == "binaryData":
			out[key] = w.secretData(value, true)
		case key == "metadata":
			out[key] = w.metadata(value)
		default:
			out[key] = w.value(value, place{}.below(key))
		}
	}
	return out
}

func (w *walker) metadata(value any) any {
	metadata, ok := value.(map[string]any)
	if !ok {
		return w.value(value, place{})
	}
	out := make(map[string]any, len(metadata))
	for key, field := range metadata {
		if key == "annotations" || key == "labels" {
			out[key] = w.value(field, place{})
		} else {
			out[key] = clone(field)
		}
	}
	return out
}

func (w *walker) secretData(value any, encoded bool) any {
	data, ok := value.(map[string]any)
	if !ok {
		if value == nil {
			return nil
		}
		return w.hide()
	}
	out := make(map[string]any, len(data))
	for key, entry := range data {
		if entry == nil || entry == "" {
			out[key] = entry
			continue
		}
		out[key] = w.hide()
		if w.found == nil {
			continue
		}
		text := fmt.Sprint(entry)
		if decoded, err := base64.StdEncoding.DecodeString(text); encoded && err == nil {
			text = string(decoded)
		}
		at := place{class: classify(key), freeForm: true, inSecret: true}
		// A Secret's own "key" is seldom the name of one.
		if key == "key" {
			at.class = credential
		}
		w.learn(text, at)
		w.text(text, place{freeForm: true, inSecret: true})
	}
	return out
}

func (w *walker) hide() string {
	w.masked++
	return Mask
}

func (w *walker) learn(value string, at place) {
	switch {
	case w.found == nil, at.class == public:
	case at.class == credential, !looksPlain(value), at.inSecret && len(value) >= shortestPhrase:
		w.found(value)
	}
}

func (w *walker) value(value any, at place) any {
	switch typed := value.(type) {
	case map[string]any:
		return w.mapping(typed, at)
	case []any:
		return w.list(typed, at)
	case string:
		if at.hides() && !holdsNothing(typed) {
			w.learn(typed, at)
			return w.hide()
		}
		return w.text(typed, at)
	case int64, float64, int:
		digits := scalarText(typed)
		if at.class == credential || at.inSecret {
			w.learn(digits, at)
		}
		if at.class == credential || !looksPlain(digits) && w.masker.maskKnown(digits) == Mask {
			return w.hide()
		}
	}
	return value
}

func scalarText(value any) string {
	if number, isFloat := value.(float64); isFloat {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

func (w *walker) mapping(mapping map[string]any, at place) map[string]any {
	if mapping == nil {
		return nil
	}
	if kind, _ := mapping["kind"].(string); kind == "Secret" || kind != "" && mapping["metadata"] != nil {
		return w.object(mapping)
	}
	out := make(map[string]any, len(mapping))
	for key, value := range mapping {
		below := at.below(key)
		switch {
		case key == "value":
			below = valuePlace(mapping, below)
		case key == "secretKey" && mapping["remoteRef"] != nil, key == "remoteRef", key == "valueFrom":
			below = place{class: public}
		case key == "stringData":
			out[key] = w.secretData(value, false)
			continue
		}
		out[w.masker.maskKnown(key)] = w.value(value, below)
	}
	return out
}

// valuePlace judges "value" by its sibling: an environment variable's name, or a JSON patch's path.
func valuePlace(mapping map[string]any, at place) place {
	at.freeForm = true
	if name, ok := mapping["name"].(string); ok {
		at.class = max(at.class, classify(name))
	}
	if pointer, ok := mapping["path"].(string); ok && mapping["op"] != nil {
		at.class = classify(path.Base(pointer))
		// The patch does not say whether its target is a Secret, or which variable it sets.
		if strings.HasPrefix(pointer, "/data") || strings.HasPrefix(pointer, "/stringData") || path.Base(pointer) == "value" {
			at.class = max(at.class, suspect)
		}
	}
	return at
}

func (w *walker) list(list []any, at place) []any {
	out := make([]any, len(list))
	flag := ""
	for i, item := range list {
		itemPlace := at
		text, _ := item.(string)
		isFlag := strings.HasPrefix(text, "-")
		if !isFlag && classify(flag) == credential {
			itemPlace.class = credential
		}
		out[i] = w.value(item, itemPlace)
		if flag = ""; isFlag && !strings.ContainsAny(text, "= \n") {
			flag = text
		}
	}
	return out
}

// text masks a string that is no secret as a whole, but may hold one.
func (w *walker) text(text string, at place) string {
	masked, isDocument := w.embedded(text, at)
	if !isDocument {
		if at.inSecret {
			w.learn(text, at)
		}
		masked = text
	}
	var found func(string)
	if w.found != nil {
		found = func(value string) { w.learn(value, place{}) }
	}
	// Comments and repeated keys do not survive parsing, so a document gets this pass too.
	masked = maskAssignments(maskShapes(w.masker.maskKnown(masked), found), found)
	if masked != text {
		w.masked++
	}
	return masked
}

// embedded masks a string that is itself YAML or JSON: a patch, a values file, a last-applied annotation.
func (w *walker) embedded(text string, at place) (masked string, isDocument bool) {
	trimmed := strings.TrimSpace(text)
	isJSON := strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[")
	if !isJSON && (!strings.Contains(text, "\n") || !strings.Contains(text, ":")) {
		return "", false
	}
	if w.embedding == deepestEmbedding {
		return w.hide(), true
	}
	w.embedding++
	defer func() { w.embedding-- }()

	before := w.masked
	documents := splitDocuments(text)
	for i, document := range documents {
		parsed, _ := parse(document)
		switch parsed.(type) {
		case map[string]any, []any:
		default:
			continue
		}
		isDocument = true
		tree := w.value(parsed, place{freeForm: true, inSecret: at.inSecret})
		marshal := yaml.Marshal
		if isJSON && len(documents) == 1 {
			marshal = json.Marshal
		}
		encoded, err := marshal(tree)
		if err != nil {
			return w.hide(), true
		}
		documents[i] = string(encoded)
	}
	if w.masked == before {
		return text, isDocument
	}
	return strings.Join(documents, "---\n"), isDocument
}

func parse(document string) (parsed any, ok bool) {
	encoded, err := yaml.YAMLToJSON([]byte(document))
	if err != nil || utiljson.Unmarshal(encoded, &parsed) != nil {
		return nil, false
	}
	return parsed, true
}

// clone copies a tree without the panic that runtime.DeepCopyJSONValue has for an int.
func clone(value any) any {
	switch typed := value.(type) {
	case map[string]any:
		out := make(map[string]any, len(typed))
		for key, item := range typed {
			out[key] = clone(item)
		}
		return out
	case []any:
		out := make([]any, len(typed))
		for i, item := range typed {
			out[i] = clone(item)
		}
		return out
	}
	return value
}
