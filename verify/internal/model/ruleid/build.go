package ruleid

// The rules about building Kustomizations.
const (
	BuildFailed             = "build-failed"
	FileEncoding            = "file-encoding"
	FluxObjectInvalid       = "flux-object-invalid"
	KustomizationKeyDropped = "kustomization-key-dropped"
	LabelNotString          = "label-not-string"
	LimitExceeded           = "limit-exceeded"
	NamespaceNotSet         = "namespace-not-set"
	PatchDropsEntries       = "patch-drops-entries"
	PatchMatchesNothing     = "patch-matches-nothing"
	PathEmpty               = "path-empty"
	PathMissing             = "path-missing"
	ScriptVariableEaten     = "script-variable-eaten"
	SOPSNotDecrypted        = "sops-not-decrypted"
	SourceMissing           = "source-missing"
	SymlinkInSource         = "symlink-in-source"
	TwoOwners               = "two-owners"
	VariableChangesType     = "variable-changes-type"
	VariableInvalid         = "variable-invalid"
	VariableNotSubstituted  = "variable-not-substituted"
	VariableSourceMissing   = "variable-source-missing"
	VariableUnset           = "variable-unset"
	YAMLInvalid             = "yaml-invalid"
)
