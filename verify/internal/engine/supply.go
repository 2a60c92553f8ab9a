package engine

import (
	"context"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
)

// Supply is Resolve, with what the cluster's sources would serve.
func (e *Engine) Supply(ctx context.Context, entry discover.Entry) (*resolve.Supply, error) {
	return e.resolver.Supply(ctx, entry)
}

// CRDs are those that the options give.
func (e *Engine) CRDs() []*apiextensionsv1.CustomResourceDefinition { return e.crds }
