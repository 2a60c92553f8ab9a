package resolve

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strconv"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/envsubst"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// bootstrapName is the namespace, source and Kustomization that flux bootstrap and Flux Operator create.
const bootstrapName = "flux-system"

// resolveRoot builds the entry. If the result holds the Kustomization that applies the entry,
// that one's patches and variables count, so it is built again as that Kustomization.
func (c *run) resolveRoot() {
	name := cmp.Or(c.entry.SourceName, bootstrapName)
	root := &fleet.Applier{Kustomization: &kustomizev1.Kustomization{
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: bootstrapName},
		Spec: kustomizev1.KustomizationSpec{
			Path: c.entry.Path, Prune: true,
			SourceRef: kustomizev1.CrossNamespaceSourceReference{Kind: sourcev1.GitRepositoryKind, Name: name},
		},
	}}
	c.cluster.Appliers = []*fleet.Applier{root}
	c.own = ownSource{namespace: bootstrapName, name: name, url: source.CanonicalURL(c.entry.SourceURL)}

	repo := &artifact{tree: source.Tree{Root: c.Root}}
	plain := c.build(c.request(root, repo))
	c.reads.Include(plain.Reads)
	c.cluster.FluxMinor = c.fluxMinor(plain.objects)
	for _, object := range plain.objects {
		if object.GroupVersionKind().GroupKind() != fleet.KindKustomization {
			continue
		}
		switch candidate := object.applier().kustomization; {
		case c.appliesEntry(candidate):
			root.Kustomization, c.own.declared = candidate, true
			c.own.namespace, c.own.name = cmp.Or(candidate.Spec.SourceRef.Namespace, candidate.Namespace), candidate.Spec.SourceRef.Name
			c.declared[declaration{key: fleet.Key{GroupKind: fleet.KindKustomization, Namespace: candidate.Namespace, Name: candidate.Name}}] = root
		case candidate.Name == root.Name() && candidate.Namespace == root.Namespace() && !c.own.declared:
			root.Kustomization.Name = "entry"
		}
	}
	c.kustomizationJob(root, repo, c.rootVariables(root, plain.objects))()()
	c.electOwnSource(root)
}

func (c *run) appliesEntry(candidate *kustomizev1.Kustomization) bool {
	if c.own.declared || candidate.Spec.KubeConfig != nil || candidate.Spec.SourceRef.Kind == sourcev1.ExternalArtifactKind || c.entry.Wrap != "" {
		return false
	}
	dir, err := envsubst.Eval(candidate.Spec.Path, func(name string) (string, bool) {
		if candidate.Spec.PostBuild == nil {
			return "", false
		}
		value, ok := candidate.Spec.PostBuild.Substitute[name]
		return value, ok
	})
	return err == nil && path.Join("/", dir) == path.Join("/", c.entry.Path) && (c.entry.Path != "." || candidate.Name == bootstrapName)
}

// rootVariables looks for the root's ConfigMaps and Secrets in its own output, which an earlier reconcile applied.
func (c *run) rootVariables(root *fleet.Applier, objects []*manifest) variables {
	vars, _ := c.variablesFor(root, func(key fleet.Key) *fleet.Object {
		for _, object := range objects {
			if candidate := (&fleet.Object{Unstructured: object.Unstructured}); candidate.Key() == key {
				candidate.Unstructured = c.decrypt(object).Unstructured
				return candidate
			}
		}
		return nil
	})
	return vars
}

var fluxVersion = regexp.MustCompile(`^v?(\d+)\.(\d+)(\.|$)`)

// FluxMinor returns 8 for 2.8, v2.8.1 or 2.8.x, and false for text that names no minor release.
// Versions before 2.0 give 0.
func FluxMinor(version string) (int, bool) {
	parts := fluxVersion.FindStringSubmatch(version)
	if parts == nil {
		return 0, false
	}
	minor, err := strconv.Atoi(parts[2])
	if parts[1] == "0" {
		return 0, true
	}
	return minor, err == nil && parts[1] == "2"
}

func (c *run) fluxMinor(rootObjects []*manifest) int {
	minor, known := c.FluxMinor, c.FluxMinor != 0
	if !known {
		minor, known = FluxMinor(c.entry.FluxVersion)
	}
	for _, object := range rootObjects {
		if labels := object.GetLabels(); !known && labels["app.kubernetes.io/part-of"] == "flux" {
			minor, known = FluxMinor(labels["app.kubernetes.io/version"])
		}
	}
	if c.cluster.FluxAssumed = !known; !known {
		return fleet.NewestFluxMinor
	}
	supported := min(max(minor, fleet.OldestFluxMinor), fleet.NewestFluxMinor)
	if c.cluster.FluxUnsupported = supported != minor; c.cluster.FluxUnsupported {
		c.cluster.AddUnchecked(unchecked.FluxVersion, "", fmt.Sprintf("the cluster's Flux is outside the supported 2.%d to 2.%d, so what it does differently from 2.%d is unknown", fleet.OldestFluxMinor, fleet.NewestFluxMinor, supported),
			"Use a supported Flux, or a fluxgate that knows this one.")
	}
	return supported
}
