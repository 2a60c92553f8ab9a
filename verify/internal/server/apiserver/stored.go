package apiserver

import (
	"context"
	"encoding/json"
	"path"
	"reflect"
	"strconv"

	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/storage/storagebackend"
)

// Stored is an object of a Live server, in its storage version and without managed fields. A CRD lacks its schemas.
type Stored struct {
	*unstructured.Unstructured
	Resource schema.GroupResource
	// Revision grows with every write to the server.
	Revision int64
	Deleted  bool

	key string
}

// Amend edits an object where it is stored, if it is still there. Nothing validates the edit, no field
// manager owns it and the generation stays, so it suits a status, or what a controller must not take for a change.
func (s *Server) Amend(ctx context.Context, stored Stored, edit func(*unstructured.Unstructured)) error {
	for {
		found, err := s.store.client.KV.Get(ctx, stored.key)
		if err != nil || len(found.Kvs) == 0 {
			return err
		}
		before := &unstructured.Unstructured{}
		if err := before.UnmarshalJSON(found.Kvs[0].Value); err != nil {
			return err
		}
		after := &unstructured.Unstructured{}
		if err := after.UnmarshalJSON(found.Kvs[0].Value); err != nil || before.GetUID() != stored.GetUID() {
			return err
		}
		edit(after)
		encoded, err := json.Marshal(after.Object)
		if err != nil {
			return err
		}
		// An edit may set any Go value, so it is compared as the server would read it.
		if err := after.UnmarshalJSON(encoded); err != nil || reflect.DeepEqual(before.Object, after.Object) {
			return err
		}
		unchanged := clientv3.Compare(clientv3.ModRevision(stored.key), "=", found.Kvs[0].ModRevision)
		written, err := s.store.client.KV.Txn(ctx).If(unchanged).Then(clientv3.OpPut(stored.key, string(encoded))).Commit()
		if err != nil {
			return err
		}
		if written.Succeeded {
			after.SetManagedFields(nil)
			s.store.changed(Stored{Unstructured: after, Resource: stored.Resource, Revision: written.Header.Revision, key: stored.key})
			return nil
		}
	}
}

// reporting tells of each write to one resource.
type reporting struct {
	storage.Interface
	config  *storagebackend.ConfigForResource
	changed func(Stored)
}

func (r reporting) Create(ctx context.Context, key string, object, out runtime.Object, ttl uint64) error {
	return r.report(r.Interface.Create(ctx, key, object, out, ttl), key, out, false)
}

func (r reporting) GuaranteedUpdate(
	ctx context.Context, key string, out runtime.Object, ignoreNotFound bool,
	preconditions *storage.Preconditions, update storage.UpdateFunc, cached runtime.Object,
) error {
	return r.report(r.Interface.GuaranteedUpdate(ctx, key, out, ignoreNotFound, preconditions, update, cached), key, out, false)
}

func (r reporting) Delete(
	ctx context.Context, key string, out runtime.Object, preconditions *storage.Preconditions,
	validate storage.ValidateObjectFunc, cached runtime.Object, options storage.DeleteOptions,
) error {
	return r.report(r.Interface.Delete(ctx, key, out, preconditions, validate, cached, options), key, out, true)
}

func (r reporting) report(failure error, key string, object runtime.Object, deleted bool) error {
	if failure != nil || object == nil {
		return failure
	}
	if crd, ok := object.(*apiextensions.CustomResourceDefinition); ok {
		object = withoutSchemas(*crd)
	}
	encoded, err := runtime.Encode(r.config.Codec, object)
	if err != nil {
		return err
	}
	stored := Stored{Unstructured: &unstructured.Unstructured{}, Resource: r.config.GroupResource, Deleted: deleted}
	if err := stored.UnmarshalJSON(encoded); err != nil {
		return err
	}
	stored.SetManagedFields(nil)
	stored.key = path.Join(r.config.Prefix, key)
	if stored.Revision, err = strconv.ParseInt(stored.GetResourceVersion(), 10, 64); err == nil {
		r.changed(stored)
	}
	return err
}

func withoutSchemas(crd apiextensions.CustomResourceDefinition) *apiextensions.CustomResourceDefinition {
	versions := crd.Spec.Versions
	crd.Spec.Validation, crd.Spec.Versions, crd.ManagedFields = nil, nil, nil
	for _, version := range versions {
		version.Schema = nil
		crd.Spec.Versions = append(crd.Spec.Versions, version)
	}
	return &crd
}
