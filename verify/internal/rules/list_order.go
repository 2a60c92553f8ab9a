package rules

// orderRules are the rules about dependencies and start order.
var orderRules = []Rule{
	dependencyMissing, dependencyCycle, dependencySuspended, dependencySkipsReady, startDeadlock, valuesDeadlock,
	kindDefinedTwice, crdNotOrdered, capabilityNotOrdered, webhookNotOrdered, namespaceNotOrdered, referenceNotOrdered,
	namespaceNotCreated, chartOwnsNamespace, webhookSlowRetry, needsLabelUnused, parentTimeoutShort, workersExhausted,
}
