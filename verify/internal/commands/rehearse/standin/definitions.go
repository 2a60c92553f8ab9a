package standin

import (
	"context"
	"slices"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// trigger is what brings a kind's CRD: a release that starts, or with no name any healthy object of a kind.
type trigger fleet.Key

// defineKinds installs Flux's CRDs, and settles when each kind arrives that the repo uses and does not define.
func (w *World) defineKinds() {
	w.definitions = map[trigger][]schema.GroupKind{}
	var flux []*apiextensionsv1.CustomResourceDefinition
	for _, kind := range fluxcrds.Kinds() {
		watched := kind.Group == fleet.SourceGroup || isApplier(kind.GroupKind)
		if w.kinds[kind.GroupKind] == nil && (watched || len(w.OfKind(kind.GroupKind)) > 0) {
			w.kinds[kind.GroupKind] = w.fluxCRD(kind)
			flux = append(flux, w.kinds[kind.GroupKind])
		}
	}
	w.fail(w.InstallCRDs(w.ctx, flux...))

	settled := map[schema.GroupKind]bool{}
	settle := func(kind schema.GroupKind) {
		if !settled[kind] && len(w.index.CRDs(kind)) == 0 && (contents.IsCustom(kind) || kind.Group == fleet.KindResourceSet.Group) {
			settled[kind] = true
			w.schedule(kind)
		}
	}
	for _, object := range w.Objects {
		if object.Applier.Target == "" {
			settle(object.Key().GroupKind)
		}
	}
	// Charts may test for these, and so use them only where they exist.
	for _, crd := range w.options.CRDs {
		settle(kindOf(crd))
	}
}

func kindOf(crd *apiextensionsv1.CustomResourceDefinition) schema.GroupKind {
	return schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}
}

// fluxCRD serves what the cluster's Flux does, and the newest version, which the controllers may need.
func (w *World) fluxCRD(kind fluxcrds.Kind) *apiextensionsv1.CustomResourceDefinition {
	crd, served := kind.OperatorCRD(), kind.Served(w.FluxRelease().Minor)
	crd.Spec.Versions = slices.DeleteFunc(crd.Spec.Versions, func(version apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return !version.Storage && !slices.Contains(served, version.Name)
	})
	return crd
}

func (w *World) schedule(kind schema.GroupKind) {
	entries := w.index.EntriesOfGroup(kind.Group)
	if own := w.index.Entry(kind); own != nil {
		entries = []*catalogue.Entry{own}
	}
	var triggers []trigger
	for _, entry := range entries {
		if installer := entry.Contract.InstalledBy; installer != nil {
			if len(w.index.Items(installer.GroupKind())) > 0 {
				triggers = append(triggers, trigger{GroupKind: installer.GroupKind()})
			}
			continue
		}
		for _, release := range w.index.ReleasesOf(entry.Contract.Charts) {
			if w.opaque[KeyOf(release)] {
				triggers = append(triggers, trigger(KeyOf(release)))
			}
		}
	}
	for _, when := range triggers {
		w.definitions[when] = append(w.definitions[when], kind)
	}
	if len(triggers) == 0 && (w.givenCRD(kind) != nil || len(w.opaque) > 0 || kind.Group == fleet.KindResourceSet.Group) {
		w.define(kind, "from the start")
	}
}

func (w *World) fire(when trigger, occasion string) {
	for _, kind := range w.definitions[when] {
		w.define(kind, occasion)
	}
	delete(w.definitions, when)
}

func (w *World) givenCRD(kind schema.GroupKind) *apiextensionsv1.CustomResourceDefinition {
	if at := slices.IndexFunc(w.options.CRDs, func(crd *apiextensionsv1.CustomResourceDefinition) bool { return kindOf(crd) == kind }); at >= 0 {
		return w.options.CRDs[at].DeepCopy()
	}
	return nil
}

func (w *World) define(kind schema.GroupKind, occasion string) {
	crd, origin := w.givenCRD(kind), "the one from --crds"
	used := len(w.OfKind(kind)) > 0
	switch {
	case w.kinds[kind] != nil:
		return
	case crd == nil:
		crd, origin = w.openCRD(kind), "one that accepts any fields"
	case !used:
		// Its schema would only cost time.
		for i := range crd.Spec.Versions {
			crd.Spec.Versions[i].Schema = openSchema()
		}
	}
	// The server refuses a CRD in one of Kubernetes' own groups that does not say who approved it.
	crd.Annotations = map[string]string{apiextensionsv1.KubeAPIApprovedAnnotation: "unapproved, a stand-in"}
	key := fleet.Key{GroupKind: fleet.KindCRD, Name: crd.Name}
	if err := w.InstallCRDs(w.ctx, crd); apierrors.IsInvalid(err) || apierrors.IsAlreadyExists(err) {
		w.note(key, "the server refused it: %v", err)
		return
	} else if err != nil {
		w.fail(err)
	}
	if w.kinds[kind] = crd; used {
		w.note(key, "no manifest at hand holds it, so %s was installed %s", origin, occasion)
	}
}

func openSchema() *apiextensionsv1.CustomResourceValidation {
	return &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: ptr.To(true)}}
}

// openCRD serves each version that the repo uses.
func (w *World) openCRD(kind schema.GroupKind) *apiextensionsv1.CustomResourceDefinition {
	plural, _ := meta.UnsafeGuessKindToResource(kind.WithVersion(""))
	crd := &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: kind.Group, Scope: apiextensionsv1.ClusterScoped,
		Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind.Kind, Plural: plural.Resource, Singular: strings.ToLower(kind.Kind)},
	}}
	crd.Name, crd.Labels = plural.GroupResource().String(), map[string]string{standInName: "true"}
	var versions []string
	for _, object := range w.OfKind(kind) {
		if w.GuessNamespaced(kind) && (object.GetNamespace() != "" || object.Applier.Release != nil) {
			crd.Spec.Scope = apiextensionsv1.NamespaceScoped
		}
		if version := object.GroupVersionKind().Version; !slices.Contains(versions, version) {
			crd.Spec.Versions = append(crd.Spec.Versions, apiextensionsv1.CustomResourceDefinitionVersion{
				Name: version, Served: true, Storage: versions == nil, Schema: openSchema(),
				Subresources: &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}},
			})
			versions = append(versions, version)
		}
	}
	return crd
}

// playCRD waits until the kind is served, which spares the controller that wrote it a round of polling.
func (w *World) playCRD(stored apiserver.Stored) {
	if w.done[stored.GetUID()] == stored.GetGeneration() {
		return
	}
	w.done[stored.GetUID()] = stored.GetGeneration()
	crd := &apiextensionsv1.CustomResourceDefinition{}
	w.fail(runtime.DefaultUnstructuredConverter.FromUnstructured(stored.Object, crd))
	w.kinds[kindOf(crd)] = crd
	ctx, cancel := context.WithTimeout(w.ctx, 20*time.Second)
	defer cancel()
	_ = w.AwaitCRD(ctx, crd) // The controller reports one that is never served.
}

// scoped drops the namespace of a key whose kind has none.
func (w *World) scoped(key fleet.Key) fleet.Key {
	if crd := w.kinds[key.GroupKind]; crd != nil && crd.Spec.Scope == apiextensionsv1.ClusterScoped || crd == nil && !w.GuessNamespaced(key.GroupKind) {
		key.Namespace = ""
	}
	return key
}
