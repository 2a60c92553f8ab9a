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
	Summary:  "An object is waited on before the Secret, claim, class or issuer that it names exists",
	Explanation: "A pod does not start until its Secrets, ConfigMaps and claims exist, a claim stays Pending until its class does, and a Certificate until its issuer does. " +
		"The wait of the release or Kustomization that holds it runs meanwhile, and on a new cluster may time out. " +
		"The commonest case is an app that reads its database's Secret and does not depend on the database.\n\n" +
		"Depend on whatever provides it. Contracts name the fields that refer to other objects, and what operators make. " +
		"For a chart that is not pulled, fields such as `storageClass`, `existingSecret` and `secretKeyRef` are read from its values. " +
		"A class that the repo does not declare is taken to come from the platform.",
	Check: checkOrdered(prereq.Reference),
}
