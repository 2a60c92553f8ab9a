package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var referenceNotOrdered = Rule{
	ID:       ruleid.ReferenceNotOrdered,
	Harm:     finding.SlowDay,
	Severity: finding.Warning,
	Summary:  "An object is waited on before its StorageClass, BucketClass or issuer exists",
	Explanation: "A claim stays Pending until its class exists, and a Certificate until its issuer does. The wait of the release or Kustomization that holds it runs meanwhile, and on a new cluster may time out.\n\n" +
		"Depend on whatever provides the class or issuer. Contracts name the fields that refer to other objects; for a chart that is not pulled, `storageClass` and `storageClassName` are read from its values. A class that the repo does not declare is taken to come from the platform.",
	Check: checkOrdered(prereq.Reference),
}
