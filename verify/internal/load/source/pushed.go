package source

import sourcev1 "github.com/fluxcd/source-controller/api/v1"

// IsPushed reports whether a kind of source serves what someone uploaded, which may be any directory of the repo.
func IsPushed(kind string) bool {
	return kind == sourcev1.OCIRepositoryKind || kind == sourcev1.BucketKind
}
