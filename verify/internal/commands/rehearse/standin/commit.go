package standin

import (
	"maps"
	"slices"

	"github.com/fluxcd/pkg/apis/meta"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/refs"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// Commit is one state of the repo, with what the stand-ins need to know of it.
type Commit struct {
	*resolve.Supply
	// Untracked holds the paths that no commit would hold.
	Untracked map[string]bool

	index      *contents.Index
	references *refs.Graph
	declared   map[fleet.Key]*fleet.Applier
	rootSource fleet.Key
	// prebuilt are the appliers that are served as fluxgate built them, each by a source or chart of its own.
	prebuilt        map[fleet.Key]bool
	prebuiltSources map[fleet.Key]*fleet.Applier
	// opaque are the appliers whose content is not at hand.
	opaque        map[fleet.Key]bool
	remoteSchemas map[fleet.Key]bool
	chartSources  map[fleet.Key]bool
	// promised holds what something in the cluster will make at run time, and wantedKeys the keys that Flux reads from such an object.
	promised   map[fleet.Key]bool
	wantedKeys map[fleet.Key]map[string]string
	// inputs are the objects from which each applier takes variables or values.
	inputs    map[fleet.Key][]fleet.Key
	decisions journal

	// These two are made anew for each cluster that the commit is pushed to.
	packagings  map[edition]packaging
	definitions map[trigger][]schema.GroupKind
}

// KeyOf is the key of an applier's own object.
func KeyOf(applier *fleet.Applier) fleet.Key {
	key := fleet.Key{GroupKind: fleet.KindKustomization, Namespace: applier.Namespace(), Name: applier.Name()}
	if applier.Object != nil {
		key.GroupKind = applier.Object.Key().GroupKind
	}
	return key
}

func prebuiltSource(applier fleet.Key) fleet.Key {
	return fleet.Key{GroupKind: sourceKind(sourcev1.GitRepositoryKind), Namespace: applier.Namespace, Name: standInName + "-" + applier.Name}
}

// NewCommit works out what must be stood in for.
func NewCommit(supply *resolve.Supply, known *catalogue.Catalogue) *Commit {
	c := &Commit{
		Supply: supply, index: contents.New(supply.Cluster, known), declared: map[fleet.Key]*fleet.Applier{},
		prebuilt: map[fleet.Key]bool{}, prebuiltSources: map[fleet.Key]*fleet.Applier{},
		opaque: map[fleet.Key]bool{}, remoteSchemas: map[fleet.Key]bool{}, chartSources: map[fleet.Key]bool{},
		promised: map[fleet.Key]bool{}, wantedKeys: map[fleet.Key]map[string]string{}, inputs: map[fleet.Key][]fleet.Key{},
		decisions: journal{notes: map[Note]bool{}},
	}
	c.rootSource, c.references = sourceOf(supply.Appliers[0]), refs.New(c.index)
	why, remoteSchemas := map[string]string{}, map[string]bool{}
	for _, entry := range supply.Unchecked {
		if why[entry.Object] == "" {
			why[entry.Object] = entry.Reason
		}
		remoteSchemas[entry.Object] = remoteSchemas[entry.Object] || entry.ID == unchecked.SchemaRemote
	}
	for _, applier := range supply.Appliers {
		if applier.Home() != "" {
			continue
		}
		key := KeyOf(applier)
		c.declared[key] = applier
		if c.remoteSchemas[key] = remoteSchemas[applier.ID()]; c.remoteSchemas[key] {
			c.decisions.note(key, "its values were not validated, since the schema refers to other addresses")
		}
		c.noteInputs(applier)
		for _, item := range c.index.Of(applier) {
			for _, product := range item.Products() {
				c.promised[product.Key] = c.promised[product.Key] || applier.Target == ""
			}
		}
	}
	for key, applier := range c.declared {
		c.decide(key, applier, why[applier.ID()])
	}
	return c
}

// lacksValues reports whether a release takes values from a Secret that a stand-in can make, but not fill.
func (c *Commit) lacksValues(release *fleet.Applier) bool {
	return release.Chart.ValuesIncomplete && slices.ContainsFunc(release.Release.Spec.ValuesFrom, func(reference meta.ValuesReference) bool {
		key := fleet.Key{GroupKind: schema.GroupKind{Kind: reference.Kind}, Namespace: release.Namespace(), Name: reference.Name}
		declared := c.Find("", key)
		return reference.TargetPath == "" && (c.promised[key] || declared != nil && declared.Encrypted)
	})
}

func sourceOf(kustomization *fleet.Applier) fleet.Key {
	ref := kustomization.Kustomization.Spec.SourceRef
	return sourceAt(map[string]any{"kind": ref.Kind, "name": ref.Name, "namespace": ref.Namespace}, kustomization.Namespace())
}

func (c *Commit) decide(key fleet.Key, applier *fleet.Applier, whyUnavailable string) {
	isKustomization := key.GroupKind == fleet.KindKustomization
	switch {
	case applier.Target != "":
		c.decisions.note(key, "it applies to another cluster, which is not played, so it applied nothing of its own")
	// Flux itself says what becomes of one whose source does not exist.
	case applier.State == fleet.Unavailable && isKustomization && c.Find("", sourceOf(applier)) == nil && sourceOf(applier) != c.rootSource:
		return
	case applier.State == fleet.Unavailable:
		c.opaque[key] = true
		c.decisions.note(key, "nothing of its own was applied: %s", whyUnavailable)
	case applier.State == fleet.Broken:
		return
	case applier.Release != nil && c.lacksValues(applier):
		c.decisions.note(key, "it was installed as fluxgate renders it, since whole documents of its values are not in Git")
		c.prebuilt[key] = true
	case !isKustomization:
		return
	case isDecrypted(applier):
		c.decisions.note(key, "it was applied as fluxgate builds it, with placeholders for what SOPS would decrypt")
	case !c.ControllerOf(applier).Has(fleet.NoRemoteBases) && c.HasRemoteBases(applier):
		c.decisions.note(key, "it was applied as fluxgate builds it, with those of its remote bases that are pulled")
	default:
		return
	}
	if isKustomization {
		c.prebuilt[key], c.prebuiltSources[prebuiltSource(key)] = true, applier
	}
}

func isDecrypted(applier *fleet.Applier) bool {
	for _, object := range applier.Objects {
		if object.Encrypted {
			// A root that is not in the repo may well decrypt.
			return applier.Kustomization.Spec.Decryption != nil || applier.Object == nil
		}
	}
	return false
}

// noteInputs records the chart, values and variables that an applier reads.
func (c *Commit) noteInputs(applier *fleet.Applier) {
	want := func(kind, name string) map[string]string {
		key := fleet.Key{GroupKind: schema.GroupKind{Kind: kind}, Namespace: applier.Namespace(), Name: name}
		if c.inputs[KeyOf(applier)] = append(c.inputs[KeyOf(applier)], key); c.wantedKeys[key] == nil {
			c.wantedKeys[key] = map[string]string{}
		}
		return c.wantedKeys[key]
	}
	if release := applier.Release; release != nil {
		if ref := release.Spec.ChartRef; ref != nil {
			c.chartSources[sourceAt(map[string]any{"kind": ref.Kind, "name": ref.Name, "namespace": ref.Namespace}, release.Namespace)] = true
		}
		for _, reference := range release.Spec.ValuesFrom {
			keys := want(reference.Kind, reference.Name)
			if keys[reference.GetValuesKey()] = placeholder; reference.TargetPath == "" {
				keys[reference.GetValuesKey()] = "{}"
			}
		}
	} else if postBuild := applier.Kustomization.Spec.PostBuild; postBuild != nil {
		given, guessed := c.Variables()
		for _, reference := range postBuild.SubstituteFrom {
			maps.Copy(want(reference.Kind, reference.Name), guessed)
			maps.Copy(want(reference.Kind, reference.Name), given)
		}
	}
}

// Declared returns the applier of that key, or nil.
func (c *Commit) Declared(key fleet.Key) *fleet.Applier { return c.declared[key] }
