package resolve

import (
	"encoding/base64"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// encryptedMark starts every value that SOPS has encrypted.
const encryptedMark = "ENC[AES256_GCM,"

const encryptedPlaceholder = fleet.PlaceholderPrefix + "encrypted"

// decrypt stands in for SOPS without its keys: it drops the sops block and puts placeholders
// for the encrypted values. It returns the same manifest if nothing is encrypted.
func (r *Resolver) decrypt(object *manifest) *manifest {
	if !object.mayBeEncrypted {
		return object
	}
	var encrypted [][]any
	visitLeaves(object.Object, nil, func(path []any, leaf any) {
		if text, _ := leaf.(string); path[0] != "sops" && isEncrypted(text, isBase64Field(object, path)) {
			encrypted = append(encrypted, slices.Clone(path))
		}
	})
	if len(encrypted) == 0 && object.Object["sops"] == nil {
		return object
	}
	return r.edit(object, func(plain *unstructured.Unstructured) {
		delete(plain.Object, "sops")
		for _, path := range encrypted {
			text, _ := fieldpath.Get(plain.Object, path...).(string)
			setAt(plain.Object, path, standIn(text, isBase64Field(object, path)))
		}
		// An encrypted env file brings its SOPS metadata along as keys.
		data, _ := plain.Object["data"].(map[string]any)
		for key := range data {
			if strings.HasPrefix(key, "sops_") {
				delete(data, key)
			}
		}
	})
}

func isBase64Field(object *manifest, path []any) bool {
	return path[0] == "data" && object.GetKind() == fleet.KindSecret.Kind
}

func isEncrypted(text string, mayBeBase64 bool) bool {
	if strings.HasPrefix(text, encryptedMark) {
		return true
	}
	if !mayBeBase64 {
		return false
	}
	decoded, _ := base64.StdEncoding.DecodeString(text)
	return strings.Contains(string(decoded), encryptedMark)
}

func standIn(encrypted string, base64Encoded bool) any {
	switch {
	case base64Encoded:
		return base64.StdEncoding.EncodeToString([]byte(encryptedPlaceholder))
	case strings.HasSuffix(encrypted, "type:bool]"):
		return false
	case strings.HasSuffix(encrypted, "type:int]"), strings.HasSuffix(encrypted, "type:float]"):
		return int64(1)
	}
	return encryptedPlaceholder
}

func (o *output) reportEncryption(object *fleet.Object, asBuilt *manifest) {
	// A root that is not in the repo may well decrypt, and an object may be meant for another tool to decrypt.
	decrypts := o.applier.Kustomization.Spec.Decryption != nil || o.applier.Object == nil && !o.own.declared || o.cluster.Standalone
	if decrypts || asBuilt.GetAnnotations()["kustomize.toolkit.fluxcd.io/decrypt"] == "disabled" || !fleet.BuiltIn(object.Key().GroupKind) {
		o.cluster.AddUnchecked(unchecked.Encrypted, object.ID(), "its SOPS-encrypted values are checked as placeholders", "Do nothing: fluxgate never uses keys.")
		return
	}
	found := object.Finding("it is encrypted with SOPS, but "+o.applier.ID()+" does not decrypt", "Set spec.decryption.provider: sops on that Kustomization, with its key.", "sops")
	found.Cause = o.applier.ID()
	o.report(ruleid.SOPSNotDecrypted, found)
}
