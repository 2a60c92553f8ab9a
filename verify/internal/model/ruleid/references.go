package ruleid

// The rules about names that point at nothing.
const (
	AlertMatchesNothing    = "alert-matches-nothing"
	KeyMissing             = "key-missing"
	PortMissing            = "port-missing"
	ReferenceMissing       = "reference-missing"
	RouteNotAccepted       = "route-not-accepted"
	SelectorMatchesNothing = "selector-matches-nothing"
)

// The rules about what is written and has no effect.
const (
	AnnotationMisspelt   = "annotation-misspelt"
	ChartEmpty           = "chart-empty"
	FileNotListed        = "file-not-listed"
	ImageMarkerUnreached = "image-marker-unreached"
	ImagesEntryUnused    = "images-entry-unused"
	ValuesUnread         = "values-unread"
	VariableKeepsQuotes  = "variable-keeps-quotes"
)

// The rules about what the API server accepts, and what breaks afterwards.
const (
	EmbeddedInvalid         = "embedded-invalid"
	ImageInvalid            = "image-invalid"
	KubectlLosesCredentials = "kubectl-loses-credentials"
	ReplicasFightAutoscaler = "replicas-fight-autoscaler"
	VersionRangeInvalid     = "version-range-invalid"
)
