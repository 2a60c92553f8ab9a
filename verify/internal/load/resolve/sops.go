package resolve

import (
	"encoding/base64"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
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

// encryptedObject is an object with placeholders, and the manifest that has its ciphertext.
type encryptedObject struct {
	*fleet.Object
	asBuilt *manifest
}

// reportEncryption runs last, when the CRDs and the root's own settings are known.
func (c *run) reportEncryption() {
	for _, object := range c.encrypted {
		applier, kind := object.Applier, object.Key().GroupKind
		// A root that the repo does not show in full may well decrypt.
		unseen := applier.Object == nil && !c.own.declared && (c.flux.Root == nil || !c.cluster.Flux.Complete)
		decrypts := applier.Kustomization.Spec.Decryption != nil || unseen || c.cluster.Standalone || c.flux.mutation.Decryption
		exempt := strings.EqualFold(object.asBuilt.GetAnnotations()[object.Mark("decrypt")], "disabled")
		found := object.Finding("it is encrypted with SOPS, but "+applier.ID()+" does not decrypt",
			"Set spec.decryption.provider: sops on that Kustomization, with its key.", "sops")
		found.Cause = applier.ID()
		fails := !decrypts && !exempt
		if !fleet.BuiltIn(kind) {
			// The ciphertext may be meant for another tool, but the sops block needs a place in the schema.
			takes, known := c.takesSOPSBlock(applier.Target, kind)
			if fails = (!decrypts || exempt) && !takes && object.asBuilt.Object["sops"] != nil; !known {
				found.Severity = finding.Warning
			}
			if exempt {
				found.Message = "it is encrypted with SOPS and opts out of decryption, but its kind has no sops field"
				found.Fix = "Remove the annotation " + object.Mark("decrypt") + "."
			}
		}
		if fails {
			c.report(ruleid.SOPSNotDecrypted, found)
		} else {
			c.cluster.AddUnchecked(unchecked.Encrypted, object.ID(), "its SOPS-encrypted values are checked as placeholders", "Do nothing: fluxgate never uses keys.")
		}
	}
}

// takesSOPSBlock goes by the kind's name where its CRD is not in the repo.
func (c *run) takesSOPSBlock(target string, kind schema.GroupKind) (takes, known bool) {
	if fleet.ComponentFor(kind) != "" || kind.Group == fleet.KindResourceSet.Group {
		return false, true
	}
	for _, crd := range c.cluster.OfKind(fleet.KindCRD) {
		spec := crd.Object["spec"]
		if crd.Applier.Target == target && fieldpath.Text(spec, "group") == kind.Group && fieldpath.Text(spec, "names", "kind") == kind.Kind {
			return slices.ContainsFunc(fieldpath.Values(spec, "versions[].schema.openAPIV3Schema"), func(root any) bool {
				return fieldpath.Get(root, "properties", "sops") != nil || fieldpath.Get(root, "x-kubernetes-preserve-unknown-fields") == true
			}), true
		}
	}
	return strings.Contains(strings.ToLower(kind.String()), "sops"), false
}
