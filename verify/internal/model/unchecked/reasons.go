package unchecked

// The reasons that resolving, the dry run and the gates share.
var (
	ChartNotPulled = define("chart-not-pulled", "A remote chart is not at hand",
		"Nothing that the release would apply was seen. Run `fluxgate pull`, or give the chart with `--chart NAME=DIR`.")
	SourceNotPulled = define("source-not-pulled", "Another repo, an artifact or a remote base is not at hand",
		"What is built from it was not seen. Run `fluxgate pull`, or give a checkout with `--source NAME=DIR`.")
	SourceUnknown = define("source-unknown", "The repo does not show what a source serves",
		"The source is not in the repo, or is of a sort that cannot be followed. Give its content with `--source NAME=DIR`.")
	VariableNotInGit = define("variable-not-in-git", "A variable comes from outside Git",
		"A placeholder stood in for it, so what depends on its value was not judged. Give it with `--var NAME=VALUE`, or under `variables` in `.fluxgate.yaml`.")
	ValuesNotInGit = define("values-not-in-git", "Some of a release's values come from outside Git",
		"The chart was rendered without them, and the real objects may differ. Nothing is needed if the values are secret.")
	Encrypted = define("encrypted", "Values are encrypted with SOPS",
		"fluxgate never uses keys, so placeholders stood in for them.")
	CRDUnknown = define("crd-unknown", "No usable CRD is known for a kind",
		"Objects of the kind were not checked against a schema. Run `fluxgate pull` if a chart brings the CRD, or pass a directory that holds it with `--crds`.")
	SchemaRemote = define("schema-remote", "Part of a chart's values schema is at another address",
		"It was not fetched. The rest of the schema was checked.")
	NeedsLiveCluster = define("needs-live-cluster", "The answer depends on the state of the real cluster",
		"The embedded server holds only what the repo shows. Pass `--kubeconfig` to ask the real one.")
	ObjectUncertain = define("object-uncertain", "An object is refused as it stands, but the real one may differ",
		"Part of it comes from something that is not at hand. Supply that with `--var`, `--source` or `fluxgate pull`.")
	KubernetesVersion = define("kubernetes-version", "The answer depends on the cluster's Kubernetes release",
		"Give the release with `--kube-version`. For one that is not embedded, pass `--kubeconfig`.")
	FluxVersion = define("flux-version", "The cluster's Flux release cannot be read, or is not among those known",
		"What it does differently is unknown. Correct a FluxInstance that does not parse. Otherwise commit its gotk-components.yaml or pass its CRDs with `--crds`, or upgrade fluxgate.")
	ResourceSetDynamic = define("resource-set-dynamic", "A ResourceSet's objects are known only at run time",
		"Its inputs or templates need something that only Flux Operator has in the cluster.")
	NotInACluster = define("not-in-a-cluster", "No cluster builds it",
		"It was checked on its own, without the patches, variables and namespace that a cluster would give it. Use it from a cluster, name its directory with `--entry`, or delete it.")
	GateNotProved = define("gate-not-proved", "A health expression has nothing to be checked against",
		"No CRD or fixture shows the fields that it reads. Pass the CRD with `--crds`, or write fixtures for the gate.")
	ExpressionTooCostly = define("expression-too-costly", "An expression is too long or too costly to examine",
		"Shorten or simplify it.")
	BuildBroken = define("build-broken", "Something fails to build, so what it applies was not seen",
		"Correct the build. Its error may be hidden by an ignore or a baseline, or lie in the base of a diff.")
	DryRunSkipped = define("dry-run-skipped", "The run was static",
		"With `--static`, no object is checked against its schema.")
	OtherShard = define("other-shard", "The answer depends on clusters in other shards",
		"Join the shards' JSON reports with `fluxgate merge`.")
	ImageUnusable = define("image-unusable", "An image cannot be listed",
		"It is not a valid reference, or holds the value of a Secret.")
)
