package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/envsubst"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/load/source"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// bootstrapName is the namespace, source and Kustomization that flux bootstrap and Flux Operator create.
const bootstrapName = fleet.DefaultFluxNamespace

// resolveRoot builds the entry. If the result holds the Kustomization that applies the entry,
// that one's patches and variables count, so it is built again as that Kustomization.
func (c *run) resolveRoot() {
	root := &fleet.Applier{Kustomization: &kustomizev1.Kustomization{
		ObjectMeta: metav1.ObjectMeta{Name: bootstrapName, Namespace: bootstrapName},
		Spec: kustomizev1.KustomizationSpec{
			Path: c.entry.Path, Prune: true,
			SourceRef: kustomizev1.CrossNamespaceSourceReference{Kind: sourcev1.GitRepositoryKind, Name: bootstrapName},
		},
	}}
	c.cluster.Appliers = []*fleet.Applier{root}
	c.own = ownSource{namespace: bootstrapName, name: bootstrapName}
	if c.entry.Chart != nil {
		c.installAlone(root)
		return
	}
	if synced := c.flux.Root; synced != nil {
		root.Kustomization = synced.applier().kustomization.DeepCopy()
		ref := sourceOf(root)
		c.own.namespace, c.own.name = ref.namespace, ref.name
	}
	if c.flux.Source != nil {
		c.own.url = source.CanonicalURL(fieldpath.Text(c.flux.Source.Object, "spec", "url"))
	}

	repo := c.checkout(c.Root, nil)
	plain := c.build(c.request(root, repo))
	c.reads.Include(plain.Reads)
	for _, object := range slices.Concat(plain.objects, c.appliedByHand(repo)) {
		if object.GroupVersionKind().GroupKind() != fleet.KindKustomization {
			continue
		}
		switch candidate := object.applier().kustomization; {
		case c.appliesEntry(candidate):
			// Where it is not part of the entry's build, what applies it may give it its namespace.
			if candidate.Namespace == "" && c.entry.SyncFile != "" {
				candidate = candidate.DeepCopy()
				candidate.Namespace = bootstrapName
			}
			root.Kustomization, c.own.declared = candidate, true
			c.own.namespace, c.own.name = cmp.Or(candidate.Spec.SourceRef.Namespace, candidate.Namespace), candidate.Spec.SourceRef.Name
			c.declared[declaration{key: fleet.Key{GroupKind: fleet.KindKustomization, Namespace: candidate.Namespace, Name: candidate.Name}}] = root
		case candidate.Name == root.Name() && candidate.Namespace == root.Namespace() && !c.own.declared:
			root.Kustomization.Name = "entry"
		}
	}
	c.kustomizationJob(root, c.rootArtifact(c.Root, root, plain.objects), c.rootVariables(root, plain.objects))()()
	c.electOwnSource(root)
	c.fitSourceRoot(root)
}

// appliedByHand returns the objects of the sync file that flux bootstrap applied, where the entry does not list it.
func (c *run) appliedByHand(repo *artifact) []*manifest {
	if c.entry.SyncFile == "" {
		return nil
	}
	request := build.Request{Tree: repo.tree, Path: c.entry.SyncFile, Wrap: build.AsResource}
	if dir := path.Dir(c.entry.SyncFile); dir != c.entry.Path && source.NewView(repo.tree).KustomizationIn(repo.tree.Join(dir)) != "" {
		request.Path = dir
	}
	sync := c.build(request)
	c.reads.Include(sync.Reads)
	return sync.objects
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
	dir, entry := path.Join("/", dir), path.Join("/", c.entry.Path)
	// An artifact may be pushed from a directory above the entry.
	same := dir == entry || source.IsPushed(candidate.Spec.SourceRef.Kind) && dir != "/" && strings.HasSuffix(entry, dir)
	return err == nil && same && (entry != "/" || candidate.Name == bootstrapName)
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
