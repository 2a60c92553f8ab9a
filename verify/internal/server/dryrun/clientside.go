package dryrun

import (
	"context"
	"encoding/json"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

func helmMode(serverSide bool) applyMode {
	if serverSide {
		return strictApply
	}
	return plainCreate
}

// isFilledIn reports whether the cluster writes fields into the object that cannot change, so that it cannot be replaced
// even by the same manifest.
func isFilledIn(object *fleet.Object) bool {
	return object.Key().GroupKind == fleet.KindPVC || object.RunsToCompletion()
}

// IsSentAgain reports whether an upgrade can fail on an object that it does not change.
func IsSentAgain(cluster *fleet.Cluster, object *fleet.Object) bool {
	return isFilledIn(object) && isForcedUpgrade(cluster, object.Applier)
}

func isForcedUpgrade(cluster *fleet.Cluster, applier *fleet.Applier) bool {
	return applier.Release != nil && applier.Chart.Upgrade != nil && cluster.UpgradesByReplacing(applier)
}

// isClientSide reports whether Helm patches or replaces the object, and does not apply it. A CRD is tried under an alias, and always applied.
func (t *attempt) isClientSide() bool {
	return t.request.mode == plainCreate && t.request.kind.GroupKind() != fleet.KindCRD
}

// updateClientSide dry-runs Helm's patch, which is three-way for a built-in kind, or under upgrade.force its replacement.
func updateClientSide(ctx context.Context, server client.Client, held *unstructured.Unstructured, next *attempt) error {
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(held.GroupVersionKind())
	if err := server.Get(ctx, client.ObjectKeyFromObject(held), live); err != nil {
		return err
	}
	if next.request.forced {
		if next.request.kind.GroupKind() == fleet.KindPVC && fieldpath.Text(live.Object, "spec", "volumeName") == "" &&
			fieldpath.Text(next.outgoing.Object, "spec", "volumeName") == "" {
			// A cluster has bound the claim by now.
			if err := server.Patch(ctx, live, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"volumeName":"bound"}}`))); err != nil {
				return err
			}
		}
		replacement := next.outgoing.DeepCopy()
		replacement.SetResourceVersion(live.GetResourceVersion())
		return server.Update(ctx, replacement, client.DryRunAll)
	}
	if !scheme.Scheme.Recognizes(next.request.kind) {
		return server.Patch(ctx, next.outgoing.DeepCopy(), client.MergeFrom(held), client.DryRunAll)
	}
	typed, err := scheme.Scheme.New(next.request.kind)
	if err != nil {
		return err
	}
	strategies, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return err
	}
	var forms [3][]byte
	for i, form := range []*unstructured.Unstructured{held, next.outgoing, live} {
		if forms[i], err = json.Marshal(form.Object); err != nil {
			return err
		}
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(forms[0], forms[1], forms[2], strategies, true)
	if err != nil {
		return err
	}
	return server.Patch(ctx, live, client.RawPatch(types.StrategicMergePatchType, patch), client.DryRunAll)
}
