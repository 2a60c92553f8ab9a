package resolve

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// manifest is an object's content, held once however many clusters have it. It is never modified.
type manifest struct {
	*unstructured.Unstructured
	digest string
	// variables are the names that follow a "${". mayVary is set if substitution could change it at all.
	variables []string
	mayVary   bool
	// mayBeEncrypted and badLabel spare most objects a closer look.
	mayBeEncrypted, badLabel bool
	secretValues             []string

	decodeOnce sync.Once
	decoded    decodedApplier
}

var variableUse = regexp.MustCompile(`\$\{#?([A-Za-z_][A-Za-z0-9_]*)`)

func digestOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16])
}

// intern returns the one manifest for a JSON object.
func (r *Resolver) intern(encoded []byte) *manifest {
	digest := digestOf(encoded)
	return r.manifests.Get(digest, func() *manifest {
		m := &manifest{Unstructured: &unstructured.Unstructured{}, digest: digest, mayVary: mayVary(string(encoded))}
		// The text is always an object that this program encoded.
		_ = kjson.Unmarshal(encoded, &m.Object)
		if m.mayVary {
			for _, use := range variableUse.FindAllSubmatch(encoded, -1) {
				m.variables = append(m.variables, string(use[1]))
			}
			slices.Sort(m.variables)
			m.variables = slices.Compact(m.variables)
		}
		isSecret := m.GetKind() == fleet.KindSecret.Kind
		m.mayBeEncrypted = isSecret || m.Object["sops"] != nil || bytes.Contains(encoded, []byte(encryptedMark))
		_, isText := fieldpath.Get(m.Object, "metadata", "labels").(string)
		m.badLabel = isText || len(nonStringLabels(m.Object)) > 0
		if isSecret {
			m.secretValues = slices.DeleteFunc(redact.SecretValues(m.Unstructured), func(value string) bool {
				return fleet.HasPlaceholder(value) || redact.IsCommon(value)
			})
		}
		return m
	})
}

// internObject is intern for an object that has been decoded or changed.
func (r *Resolver) internObject(object map[string]any) *manifest {
	encoded, _ := json.Marshal(object) // It holds only what JSON decoded to.
	return r.intern(encoded)
}

// edit returns the manifest that change makes of a copy.
func (r *Resolver) edit(m *manifest, change func(*unstructured.Unstructured)) *manifest {
	changed := m.DeepCopy()
	change(changed)
	return r.internObject(changed.Object)
}

// visitLeaves calls visit for each scalar below value, in a fixed order. The path is reused between calls.
func visitLeaves(value any, path []any, visit func(path []any, leaf any)) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range sortedKeys(value) {
			visitLeaves(value[key], append(path, key), visit)
		}
	case []any:
		for i, item := range value {
			visitLeaves(item, append(path, i), visit)
		}
	default:
		visit(path, value)
	}
}

// setAt replaces the value at a path that exists.
func setAt(object map[string]any, path []any, value any) {
	switch container := fieldpath.Get(object, path[:len(path)-1]...).(type) {
	case map[string]any:
		container[path[len(path)-1].(string)] = value
	case []any:
		container[path[len(path)-1].(int)] = value
	}
}

func sortedKeys[Value any](fields map[string]Value) []string { return slices.Sorted(maps.Keys(fields)) }
