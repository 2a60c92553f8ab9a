package live

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// largestRelease bounds what a stored release may unpack to.
const largestRelease = 128 << 20

// StoredRelease is the part of a record in Helm's storage that a diagnosis needs.
// Helm's own driver is not used because it unpacks without a limit.
type StoredRelease struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
	Version   int    `json:"version"`
	Info      struct {
		Status string `json:"status"`
	} `json:"info"`
	Manifest string `json:"manifest"`
	Hooks    []struct {
		Path     string `json:"path"`
		Manifest string `json:"manifest"`
	} `json:"hooks"`
	// Config holds the merged values, those from Secrets included.
	Config map[string]any `json:"config"`
}

// GetStoredRelease reads one revision by name, so that it needs no right to list Secrets.
func GetStoredRelease(ctx context.Context, reader Reader, storageNamespace, name string, revision int) (*StoredRelease, error) {
	key := fleet.Key{GroupKind: schema.GroupKind{Kind: "Secret"}, Namespace: storageNamespace, Name: fmt.Sprintf("sh.helm.release.v1.%s.v%d", name, revision)}
	secret, err := reader.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	encoded, _, _ := unstructured.NestedString(secret.Object, "data", "release")
	release, err := decodeRelease(encoded)
	if err != nil {
		return nil, fmt.Errorf("%s holds no Helm release: %w", key, err)
	}
	return release, nil
}

func decodeRelease(encoded string) (*StoredRelease, error) {
	data := []byte(encoded)
	// Helm encodes the record, and the API encodes the Secret's data.
	for range 2 {
		var err error
		if data, err = base64.StdEncoding.AppendDecode(nil, data); err != nil {
			return nil, err
		}
	}
	if unpacker, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		if data, err = io.ReadAll(io.LimitReader(unpacker, largestRelease+1)); err != nil {
			return nil, err
		}
		if len(data) > largestRelease {
			return nil, fmt.Errorf("it unpacks to more than %d MiB", largestRelease>>20)
		}
	}
	release := &StoredRelease{}
	if err := json.Unmarshal(data, release); err != nil {
		return nil, err
	}
	return release, nil
}
