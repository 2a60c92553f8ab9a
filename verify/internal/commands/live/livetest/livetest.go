// Package livetest is a cluster in memory, for tests that need not link an API server.
package livetest

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Cluster implements live.Reader. It ignores field selectors.
type Cluster struct {
	Objects []*unstructured.Unstructured
	// Failures makes every read of a kind fail, or of one Kind/namespace/name.
	Failures map[string]error
	// Logs holds each container's log, by its name.
	Logs map[string]string
}

// New returns a cluster that holds the objects of a YAML stream.
func New(t testing.TB, stream string) *Cluster {
	t.Helper()
	cluster := &Cluster{Failures: map[string]error{}, Logs: map[string]string{}}
	for document := range strings.SplitSeq(stream, "\n---\n") {
		encoded, err := yaml.YAMLToJSON([]byte(document))
		if err == nil && string(encoded) == "null" {
			continue
		}
		object := &unstructured.Unstructured{}
		if err == nil {
			err = object.UnmarshalJSON(encoded)
		}
		if err != nil {
			t.Fatalf("%v in\n%s", err, document)
		}
		cluster.Objects = append(cluster.Objects, object)
	}
	return cluster
}

// StoredRelease returns, as a YAML document, the Secret in which Helm would store a revision.
func StoredRelease(storageNamespace string, release live.StoredRelease) string {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_ = json.NewEncoder(packer).Encode(release)
	_ = packer.Close()
	record := base64.StdEncoding.EncodeToString(packed.Bytes())
	return fmt.Sprintf("\n---\n{apiVersion: v1, kind: Secret, type: helm.sh/release.v1, metadata: {namespace: %s, name: sh.helm.release.v1.%s.v%d}, data: {release: %s}}\n",
		storageNamespace, release.Name, release.Version, base64.StdEncoding.EncodeToString([]byte(record)))
}

func inNamespace(object *unstructured.Unstructured, namespace string) bool {
	return object.GetNamespace() == "" || object.GetNamespace() == namespace
}

// List implements live.Reader.
func (c *Cluster) List(_ context.Context, query live.Query, each func(*unstructured.Unstructured)) error {
	if err := c.Failures[query.Kind.Kind]; err != nil {
		return err
	}
	for _, object := range c.Objects {
		if fleet.KeyOf(object).GroupKind == query.Kind && (query.Namespace == "" || inNamespace(object, query.Namespace)) {
			each(object)
		}
	}
	return nil
}

// Get implements live.Reader.
func (c *Cluster) Get(_ context.Context, key fleet.Key) (*unstructured.Unstructured, error) {
	if err := cmp.Or(c.Failures[key.Kind], c.Failures[key.String()]); err != nil {
		return nil, err
	}
	for _, object := range c.Objects {
		if object.GetName() == key.Name && fleet.KeyOf(object).GroupKind == key.GroupKind && inNamespace(object, key.Namespace) {
			return object, nil
		}
	}
	return nil, apierrors.NewNotFound(schema.GroupResource{Group: key.Group, Resource: key.Kind}, key.Name)
}

// Log implements live.Reader.
func (c *Cluster) Log(_ context.Context, _ fleet.Key, container string, _ bool) (string, error) {
	log, ok := c.Logs[container]
	if !ok {
		return "", apierrors.NewBadRequest("container " + container + " has no log")
	}
	return log, nil
}
