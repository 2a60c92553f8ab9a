//go:build pins

package apiserver

// k8s.io/kubernetes requires these at v0.0.0, which does not exist. No build uses them, but without
// an import go mod tidy would drop their real versions, and go list -m all and editors would fail.
import (
	_ "k8s.io/cri-streaming"
	_ "k8s.io/sample-apiserver/pkg/apis/wardle"
)
