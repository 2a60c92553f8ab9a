package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// AnnotationPrefix starts the annotation that ignores a rule on one object. The rule's id follows, and the value is the reason.
const AnnotationPrefix = "ignore.fluxgate/"

// ClusterIgnores is what a Filter needs to know of one cluster's model. It is small, and can be cached with the cluster's findings.
type ClusterIgnores struct {
	Annotations []Annotation `json:"annotations,omitempty"`
	// Broken lists the Kustomizations and releases that failed to build, whose content nothing has checked.
	Broken []string `json:"broken,omitempty"`
}

// Annotation is one ignore.fluxgate/ annotation on one object.
type Annotation struct {
	Object    string `json:"object"`
	Rule      string `json:"rule"`
	HasReason bool   `json:"hasReason"`
	finding.Position
}

// With returns the marks of both.
func (m ClusterIgnores) With(other ClusterIgnores) ClusterIgnores {
	return ClusterIgnores{Annotations: slices.Concat(m.Annotations, other.Annotations), Broken: slices.Concat(m.Broken, other.Broken)}
}

// IgnoresOf reads a cluster's marks.
func IgnoresOf(cluster *fleet.Cluster) ClusterIgnores {
	var marks ClusterIgnores
	for _, object := range cluster.Objects {
		// GetAnnotations would copy the map of every object, and drop one that holds a number.
		metadata, _ := object.Object["metadata"].(map[string]any)
		annotations, _ := metadata["annotations"].(map[string]any)
		for key, value := range annotations {
			if rule, ok := strings.CutPrefix(key, AnnotationPrefix); ok {
				reason, _ := value.(string)
				marks.Annotations = append(marks.Annotations, Annotation{
					Object: object.ID(), Rule: rule, HasReason: strings.TrimSpace(reason) != "",
					Position: object.Source.Locate("metadata", "annotations", key),
				})
			}
		}
	}
	slices.SortStableFunc(marks.Annotations, func(a, b Annotation) int {
		return cmp.Or(cmp.Compare(a.Object, b.Object), cmp.Compare(a.Rule, b.Rule))
	})
	for _, applier := range cluster.Appliers {
		if applier.State == fleet.Broken {
			marks.Broken = append(marks.Broken, applier.ID())
		}
	}
	return marks
}
