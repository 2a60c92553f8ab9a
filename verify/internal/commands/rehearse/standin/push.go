package standin

import (
	"fmt"
	"maps"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
)

// Push makes the sources serve a commit. The first one also bootstraps Flux, all but its controllers.
// The waits of the expiring appliers run out in seconds. The failing one, unless it is the zero key, is held unhealthy until Flux has seen it fail.
func (w *World) Push(commit *Commit, expiring map[fleet.Key]bool, failing fleet.Key) error {
	return w.act(func() {
		first := w.Commit == nil
		w.Commit, commit.packagings = commit, map[edition]packaging{}
		maps.Copy(w.notes, commit.decisions.notes)
		w.restart()
		w.setPolicy(&policy{Commit: commit, expiring: expiring, failing: failing})
		if failing.Name != "" {
			w.hold = &hold{Failure: Failure{Object: failing.String()}, key: failing, failures: w.state(failing).Failures}
		}
		w.defineKinds()
		if first {
			w.bootstrap()
		}
		for _, key := range sortedKeys(w.objects) {
			w.enqueue(key)
		}
	})
}

// setPolicy also changes the timeouts of the appliers that exist, in a way that no controller takes for an edit.
func (w *World) setPolicy(next *policy) {
	w.policy.Store(next)
	for key := range w.appliers {
		if stored, exists := w.objects[key]; exists && isApplier(key.GroupKind) {
			w.amend(stored, func(object *unstructured.Unstructured) {
				if spec, ok := object.Object["spec"].(map[string]any); ok {
					next.retime(key, spec)
				}
			})
		}
	}
}

// bootstrap does what flux bootstrap does.
func (w *World) bootstrap() {
	root := w.Appliers[0]
	for _, name := range []string{w.FluxNamespace(), root.Namespace(), w.rootSource.Namespace} {
		w.ensureNamespace(name)
	}
	w.grantRoles()
	for _, object := range w.options.Existing {
		if object.GetNamespace() != "" {
			w.ensureNamespace(object.GetNamespace())
		}
		if err := w.apply(object, standInName); err != nil {
			w.fail(fmt.Errorf("--existing: %s: %w", fleet.KeyOf(object), err))
		}
	}
	if declared := w.Find("", w.rootSource); declared != nil {
		// If the server refuses it, so it will when Flux applies it, and the root says that its source is missing.
		_ = w.apply(declared.Unstructured, fleet.KustomizeController)
	}
	object, err := rootObject(root)
	if err == nil {
		err = w.apply(object, fleet.KustomizeController)
	}
	if err != nil {
		w.refusedRoot = err.Error()
	}
}

func (w *World) ensureNamespace(name string) {
	_ = w.apply(newObject("v1", namespaceKey(name), nil), standInName) // What is put in it fails with the better message.
}

func rootObject(root *fleet.Applier) (*unstructured.Unstructured, error) {
	if root.Object != nil {
		return root.Object.Unstructured, nil
	}
	spec, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&root.Kustomization.Spec)
	if err != nil {
		return nil, err
	}
	spec["interval"] = longInterval
	return newObject(kustomizev1.GroupVersion.Version, KeyOf(root), map[string]any{"spec": spec}), nil
}

// grantRoles gives Flux's own accounts all rights, and lets whoever may edit a namespace edit Flux's objects in it.
func (w *World) grantRoles() {
	named := metav1.ObjectMeta{Name: standInName}
	binding := &rbacv1.ClusterRoleBinding{ObjectMeta: named, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"}}
	for _, name := range []string{fleet.KustomizeController, fleet.HelmController, "flux-operator"} {
		binding.Subjects = append(binding.Subjects, rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: w.FluxNamespace(), Name: name})
		w.make(newObject("v1", fleet.Key{GroupKind: kindServiceAccount, Namespace: w.FluxNamespace(), Name: name}, nil), nil)
	}
	named.Labels = map[string]string{rbacv1.GroupName + "/aggregate-to-edit": "true"}
	editor := &rbacv1.ClusterRole{ObjectMeta: named, Rules: []rbacv1.PolicyRule{{Resources: []string{"*"}, Verbs: []string{"*"}}}}
	for _, kind := range fluxcrds.Kinds() {
		editor.Rules[0].APIGroups = append(editor.Rules[0].APIGroups, kind.Group)
	}
	for _, object := range []client.Object{binding, editor} {
		w.fail(w.client.Create(w.ctx, object))
	}
}
