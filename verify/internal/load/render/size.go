package render

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"

	release "helm.sh/helm/v4/pkg/release/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

// storedSize is the size of the release as Helm keeps it in a Secret: JSON, compressed, in base64.
// It is 0 for a release that is far below the limit, which most are known to be without compressing them.
func (in *install) storedSize(objects []object) int {
	const near = corev1.MaxSecretSize * 9 / 10
	stored := release.Release{Name: in.Release.Name, Chart: in.chart, Config: in.Values}
	var manifests bytes.Buffer
	for _, made := range objects {
		manifests.Write(made.JSON)
	}
	// Helm stores the chart's files in base64, and none of its subcharts'.
	if raw := int(in.loaded.size)*4/3 + manifests.Len(); raw*4/3 < near*3/4 {
		return 0
	}
	if in.loaded.packed == 0 {
		in.loaded.packed = encodedSize(release.Release{Chart: in.loaded.chart}, gzip.BestSpeed)
	}
	// Parts that are compressed apart take more room than the whole.
	if in.loaded.packed+encodedSize(release.Release{Config: in.Values, Manifest: manifests.String()}, gzip.BestSpeed) < near {
		return 0
	}
	manifests.Reset()
	for _, made := range objects {
		// It was encoded here, and so converts.
		text, _ := yaml.JSONToYAML(made.JSON)
		manifests.Write(text)
	}
	stored.Manifest = manifests.String()
	return encodedSize(stored, gzip.BestCompression)
}

func encodedSize(stored release.Release, level int) int {
	var compressed bytes.Buffer
	// The level is valid, a buffer takes all, and the values came from JSON.
	writer, _ := gzip.NewWriterLevel(&compressed, level)
	_ = json.NewEncoder(writer).Encode(stored)
	_ = writer.Close()
	return base64.StdEncoding.EncodedLen(compressed.Len())
}
