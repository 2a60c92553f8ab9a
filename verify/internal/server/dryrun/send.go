package dryrun

import (
	"context"
	"errors"
	"net/netip"

	"github.com/fluxcd/pkg/ssa"
	ssaerrors "github.com/fluxcd/pkg/ssa/errors"
	"github.com/go-logr/logr/funcr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

func newClient(config *rest.Config, options client.Options) (client.Client, error) {
	// A zero logger, which logr.Discard is, would make the client use the global one and complain.
	options.Log = funcr.New(func(string, string) {}, funcr.Options{})
	return client.New(config, options)
}

func (m applyMode) owner() ssa.Owner {
	if m == normalisedApply {
		return ssa.Owner{Field: "kustomize-controller", Group: "kustomize.toolkit.fluxcd.io"}
	}
	return ssa.Owner{Field: "helm-controller", Group: "helm.toolkit.fluxcd.io"}
}

// dryRun sends the object and returns it as the server would store it.
func dryRun(ctx context.Context, server client.Client, how applyMode, object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	if how == plainCreate {
		stored := object.DeepCopy()
		// A server validates before it looks for the name.
		if err := server.Create(ctx, stored, client.DryRunAll); err != nil && !apierrors.IsAlreadyExists(err) {
			return nil, err
		}
		return stored, nil
	}
	answer := &answerKeeper{Client: server}
	_, _, _, err := ssa.NewResourceManager(answer, nil, how.owner()).Diff(ctx, object, ssa.DiffOptions{})
	if refusal, refused := errors.AsType[*ssaerrors.DryRunErr](err); refused {
		return nil, refusal.Unwrap()
	}
	// Any other error is from comparing with the live object, which is of no interest here.
	if answer.stored != nil {
		return answer.stored, nil
	}
	return nil, err
}

// answerKeeper keeps the server's answer, which ssa does not return, and saves reading the live object.
type answerKeeper struct {
	client.Client
	stored *unstructured.Unstructured
}

func (a *answerKeeper) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error {
	return errors.ErrUnsupported
}

func (a *answerKeeper) Patch(ctx context.Context, object client.Object, patch client.Patch, options ...client.PatchOption) error {
	// In an apply, field validation only parses the body again for repeated keys, which a map cannot hold. Unknown fields are refused regardless.
	err := a.Client.Patch(ctx, object, patch, append(options, client.FieldValidation(metav1.FieldValidationIgnore))...)
	if err == nil {
		a.stored, _ = object.(*unstructured.Unstructured)
	}
	return err
}

// moveIntoServiceRange gives a Service's fixed addresses the embedded server's prefix, since the cluster's range is unknown.
func moveIntoServiceRange(service *unstructured.Unstructured) {
	spec, _ := service.Object["spec"].(map[string]any)
	if address, found := spec["clusterIP"]; found {
		spec["clusterIP"] = inServiceRange(address)
	}
	addresses, _ := spec["clusterIPs"].([]any)
	for i := range addresses {
		addresses[i] = inServiceRange(addresses[i])
	}
}

func inServiceRange(value any) any {
	text, _ := value.(string)
	address, err := netip.ParseAddr(text)
	if err != nil {
		return value
	}
	prefix := apiserver.ServiceRangeV4
	if address.Is6() {
		prefix = apiserver.ServiceRangeV6
	}
	from, to := address.AsSlice(), netip.MustParsePrefix(prefix).Addr().AsSlice()
	// The first and last addresses of a range cannot be allocated.
	to[len(to)-2], to[len(to)-1] = 1+from[len(from)-2]%254, from[len(from)-1]
	moved, _ := netip.AddrFromSlice(to)
	return moved.String()
}
