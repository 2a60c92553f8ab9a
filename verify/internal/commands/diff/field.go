package diff

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const (
	// contextLines surround each edit within a long text.
	contextLines = 2
	// longestMatch is the most lines or items that are matched up one by one. Matching is quadratic at worst.
	longestMatch = 5000
)

// Field is the change of one field, with secrets masked.
type Field struct {
	// Path picks list items by their name where they have one: spec.containers[app].image.
	Path string `json:"path"`
	// Lines are YAML, each after "- " if it goes, "+ " if it comes, or two spaces.
	Lines []string `json:"lines"`
	// scalar means that each value fits on the line of its path.
	scalar bool
}

// value is part of an object twice: as it is, to compare, and masked, to show.
type value struct {
	raw, shown any
	present    bool
}

func (v value) field(key string) value {
	raw, present := v.raw.(map[string]any)[key]
	if shown, isMap := v.shown.(map[string]any); isMap {
		return value{raw, shown[key], present}
	}
	return value{raw, redact.Mask, present}
}

// shownKey is the mask for a key that holds a secret.
func (v value) shownKey(key string) string {
	_, present := v.raw.(map[string]any)[key]
	if shown, isMap := v.shown.(map[string]any); isMap && present {
		if _, kept := shown[key]; !kept {
			return redact.Mask
		}
	}
	return key
}

func (v value) item(index int) value {
	raw := v.raw.([]any)
	if shown, isList := v.shown.([]any); isList && len(shown) == len(raw) {
		return value{raw[index], shown[index], true}
	}
	return value{raw[index], redact.Mask, true}
}

func (v value) isComposite() bool {
	fields, _ := v.shown.(map[string]any)
	items, _ := v.shown.([]any)
	return len(fields)+len(items) > 0
}

// fieldsKey is all that the difference of two objects depends on.
type fieldsKey struct {
	before, after string
	secrets       [sha256.Size]byte
}

// fieldsOf compares two forms of an object. With no old one, it lists the content of the new.
func (c *comparison) fieldsOf(old, now *fleet.Object) []Field {
	key := fieldsKey{after: now.Digest}
	if old != nil {
		key.before = old.Digest
	}
	if key.before == key.after || old == nil && now.Key().GroupKind == fleet.KindCRD {
		return nil
	}
	key.secrets = c.secretsDigest()
	for _, object := range []*fleet.Object{old, now} {
		if object != nil && object.Secrets != nil {
			key.secrets = sha256.Sum256(fmt.Appendf(key.secrets[:len(key.secrets):len(key.secrets)], "%q", object.Secrets.Values))
		}
	}
	return c.fields.Get(key, func() []Field {
		after := value{now.Object, now.Masked(c.masker()).Object, true}
		if old != nil {
			return compareValues("", value{old.Object, old.Masked(c.masker()).Object, true}, after)
		}
		// Only the start of a new object is printed, so its content goes before its labels.
		var content, metadata []Field
		known := headingOf(now)
		for _, field := range compareValues("", value{known, known, true}, after) {
			if strings.HasPrefix(field.Path, "metadata.") {
				metadata = append(metadata, field)
			} else {
				content = append(content, field)
			}
		}
		return append(content, metadata...)
	})
}

// headingOf is the part of an object that the heading of its change tells: its identity, and the marks of its applier.
func headingOf(object *fleet.Object) map[string]any {
	metadata := map[string]any{"name": object.GetName()}
	if namespace := object.GetNamespace(); namespace != "" {
		metadata["namespace"] = namespace
	}
	for field, pairs := range map[string]map[string]string{"labels": object.GetLabels(), "annotations": object.GetAnnotations()} {
		marks := map[string]any{}
		for key, text := range pairs {
			if isOwnerMark(key, text) {
				marks[key] = text
			}
		}
		if len(marks) > 0 {
			metadata[field] = marks
		}
	}
	return map[string]any{"apiVersion": object.GetAPIVersion(), "kind": object.GetKind(), "metadata": metadata}
}

func isOwnerMark(key, text string) bool {
	switch key {
	case "meta.helm.sh/release-name", "meta.helm.sh/release-namespace", "helm.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/namespace",
		"kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace":
		return true
	}
	return key == "app.kubernetes.io/managed-by" && text == "Helm"
}

func compareValues(path string, before, after value) []Field {
	if before.present == after.present && reflect.DeepEqual(before.raw, after.raw) {
		return nil
	}
	oldFields, wasMap := before.raw.(map[string]any)
	newFields, isMap := after.raw.(map[string]any)
	if wasMap && isMap {
		keys := slices.AppendSeq(slices.Collect(maps.Keys(oldFields)), maps.Keys(newFields))
		slices.Sort(keys)
		var fields []Field
		for _, key := range slices.Compact(keys) {
			fields = append(fields, compareValues(below(path, before.shownKey(after.shownKey(key))), before.field(key), after.field(key))...)
		}
		return fields
	}
	_, wasList := before.raw.([]any)
	_, isList := after.raw.([]any)
	if wasList && isList {
		return compareLists(path, before, after)
	}

	oldLines, newLines := before.lines(), after.lines()
	if len(oldLines) > 1 && len(newLines) > 1 && len(oldLines)+len(newLines) <= longestMatch {
		edits := editedLines(oldLines, newLines)
		if len(edits) == 0 {
			edits = []string{"  (only something masked, or the final line break, changes)"}
		}
		return []Field{{Path: path, Lines: edits}}
	}
	return []Field{{
		Path: path, Lines: slices.Concat(marked("- ", oldLines), marked("+ ", newLines)),
		scalar: len(oldLines) <= 1 && len(newLines) <= 1 && !before.isComposite() && !after.isComposite(),
	}}
}

func below(path, key string) string {
	if key == "" || strings.ContainsAny(key, "./ []") {
		return fmt.Sprintf("%s[%q]", path, key)
	}
	return strings.TrimPrefix(path+"."+key, ".")
}

// compareLists pairs items by name where all have one, and else by content, so that an insertion shifts nothing.
func compareLists(path string, before, after value) []Field {
	oldKeys, newKeys := namesOf(before), namesOf(after)
	named := oldKeys != nil && newKeys != nil
	if !named {
		oldKeys, newKeys = contentsOf(before), contentsOf(after)
	}
	label := func(keys []string, index int) string {
		if named {
			return path + "[" + keys[index] + "]"
		}
		return fmt.Sprintf("%s[%d]", path, index)
	}
	blocks := []difflib.OpCode{{Tag: 'r', I2: len(oldKeys), J2: len(newKeys)}}
	if len(oldKeys)+len(newKeys) <= longestMatch {
		blocks = difflib.NewMatcher(oldKeys, newKeys).GetOpCodes()
	}
	var fields []Field
	for _, block := range blocks {
		i, j := block.I1, block.J1
		for ; i < block.I2 && j < block.J2 && (!named || oldKeys[i] == newKeys[j]); i, j = i+1, j+1 {
			fields = append(fields, compareValues(label(newKeys, j), before.item(i), after.item(j))...)
		}
		for ; i < block.I2; i++ {
			fields = append(fields, compareValues(label(oldKeys, i), before.item(i), value{})...)
		}
		for ; j < block.J2; j++ {
			fields = append(fields, compareValues(label(newKeys, j), value{}, after.item(j))...)
		}
	}
	return fields
}

// namesOf returns nil unless every item has a name of its own. The names are the masked ones, since they are shown.
func namesOf(list value) []string {
	names, seen := []string{}, map[string]bool{}
	for index := range list.raw.([]any) {
		fields, _ := list.item(index).shown.(map[string]any)
		name, _ := fields["name"].(string)
		if name == "" || seen[name] {
			return nil
		}
		names, seen[name] = append(names, name), true
	}
	return names
}

func contentsOf(list value) []string {
	var contents []string
	for _, item := range list.raw.([]any) {
		// It was decoded from JSON.
		encoded, _ := json.Marshal(item)
		contents = append(contents, string(encoded))
	}
	return contents
}

// lines returns the masked value as YAML, and a text of several lines as it is.
func (v value) lines() []string {
	if !v.present {
		return nil
	}
	text, isText := v.shown.(string)
	if !isText || !strings.Contains(text, "\n") && !isPlain(text) {
		encoded, err := yaml.Marshal(v.shown)
		if text = string(encoded); err != nil {
			text = redact.Mask
		}
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// isPlain reports whether text is long enough for YAML to fold it, and so cannot be taken for a number or a boolean.
func isPlain(text string) bool { return len(text) > 60 }

func editedLines(before, after []string) []string {
	var lines []string
	for index, hunk := range difflib.NewMatcher(before, after).GetGroupedOpCodes(contextLines) {
		if index > 0 {
			lines = append(lines, "  ...")
		}
		for _, block := range hunk {
			if block.Tag == 'e' {
				lines = append(lines, marked("  ", before[block.I1:block.I2])...)
			} else {
				lines = slices.Concat(lines, marked("- ", before[block.I1:block.I2]), marked("+ ", after[block.J1:block.J2]))
			}
		}
	}
	return lines
}

func marked(mark string, lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = mark + line
	}
	return out
}
