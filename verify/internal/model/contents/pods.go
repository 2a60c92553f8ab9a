package contents

import (
	"path"
	"slices"
	"strings"

	"github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

// PodSpecPath returns where one of Kubernetes' kinds holds the spec of its pods, or nil if it makes none.
func PodSpecPath(kind schema.GroupKind) []any {
	switch kind.Group + "/" + kind.Kind {
	case "/Pod":
		return []any{"spec"}
	case "/ReplicationController", "apps/Deployment", "apps/StatefulSet", "apps/DaemonSet", "apps/ReplicaSet", "batch/Job":
		return []any{"spec", "template", "spec"}
	case "batch/CronJob":
		return []any{"spec", "jobTemplate", "spec", "template", "spec"}
	}
	return nil
}

// PodSpec returns the spec of the item's pods, if it is one of Kubernetes' workloads.
func (i *Item) PodSpec() (pod fieldpath.Field, found bool) {
	if pod.Path = PodSpecPath(i.GroupKind); pod.Path != nil && i.Object != nil {
		pod.Value = fieldpath.Get(i.Object.Object, pod.Path...)
	}
	return pod, pod.Value != nil
}

// Containers returns a pod's init containers and containers.
func Containers(pod fieldpath.Field) []fieldpath.Field {
	return slices.Concat(selectBelow(pod, "initContainers[]"), selectBelow(pod, "containers[]"))
}

// CheckImage says why a text is no image reference. It uses the parser that the kubelet uses.
func CheckImage(image string) error {
	_, err := reference.ParseNormalizedNamed(image)
	return err
}

// ImageName drops the tag and the digest.
func ImageName(image string) string {
	image, _, _ = strings.Cut(image, "@")
	if colon := strings.LastIndexByte(image, ':'); colon > strings.LastIndexByte(image, '/') {
		return image[:colon]
	}
	return image
}

// LikeImage returns the one of names that differs from name only in its registry or by a slip, or "".
func LikeImage(name string, names []string) string {
	for _, other := range names {
		if path.Base(other) == path.Base(name) || path.Dir(other) == path.Dir(name) && text.Misspelt(name, []string{other}) != "" {
			return other
		}
	}
	return ""
}
