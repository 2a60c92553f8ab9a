package apiserver

import (
	"context"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/storage"
)

// establishing stores each new CRD, once it has been validated, with the status that two controllers would give it.
// Their updates cost as much as creating it. They would also find names that clash, so it is only for a Bare server.
type establishing struct{ storage.Interface }

func (e establishing) Create(ctx context.Context, key string, object, out runtime.Object, ttl uint64) error {
	if crd, ok := object.(*apiextensions.CustomResourceDefinition); ok {
		crd.Status.AcceptedNames = crd.Spec.Names
		for _, condition := range []apiextensions.CustomResourceDefinitionConditionType{apiextensions.NamesAccepted, apiextensions.Established} {
			apiextensions.SetCRDCondition(crd, apiextensions.CustomResourceDefinitionCondition{Type: condition, Status: apiextensions.ConditionTrue})
		}
	}
	return e.Interface.Create(ctx, key, object, out, ttl)
}
