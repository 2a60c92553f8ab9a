package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// The faults of built objects that need no API server to see.
var (
	fluxObjectInvalid = Rule{
		ID: ruleid.FluxObjectInvalid, Severity: finding.Error,
		Summary: "A field of a Kustomization, HelmRelease or ResourceSet has the wrong type, or its apiVersion is kustomize's",
		Explanation: "The API server refuses the object, which blocks everything that is applied with it. What the object would apply is not checked until it is corrected. " +
			"A Flux Kustomization under kustomize.config.k8s.io is dropped from the build instead.",
	}
	labelNotString = Rule{
		ID: ruleid.LabelNotString, Severity: finding.Error,
		Summary: "A label's value is a number or a boolean",
		Explanation: "Flux reads an object's labels to add its own. One value that is not a string makes that read come back empty, " +
			"so the object is applied without any of its labels, Pod Security ones included, and no error is shown. Quote the value. " +
			"On a Kustomization or HelmRelease it is a warning.",
	}
	namespaceNotSet = Rule{
		ID: ruleid.NamespaceNotSet, Severity: finding.Error,
		Summary:     "A namespaced object has no namespace",
		Explanation: "Unlike kubectl, kustomize-controller has no default namespace, so it refuses the object and applies nothing of its Kustomization.",
	}
	sopsNotDecrypted = Rule{
		ID: ruleid.SOPSNotDecrypted, Severity: finding.Error,
		Summary: "An object is encrypted with SOPS, and its Kustomization does not decrypt",
		Explanation: "Flux refuses a Secret whose `data` is still encrypted, and applies the ciphertext of `stringData` or of a generated one as if it were the value. " +
			"The API server refuses the sops block of a custom resource, unless its CRD has that field; with no CRD at hand this is a warning. " +
			"Decryption is not inherited: set spec.decryption on each Kustomization that needs it.",
	}
	sourceMissing = Rule{
		ID: ruleid.SourceMissing, Severity: finding.Error,
		Summary: "A sourceRef is a near miss for a source in the repo",
		Explanation: "A source is looked up by kind, in the referring object's own namespace unless another is given. " +
			"A source that resembles none in the repo may be made outside Flux, so its users are unchecked instead.",
	}
)
