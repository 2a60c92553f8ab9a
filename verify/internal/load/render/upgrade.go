package render

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Upgrade is what an upgrade finds of the release before it.
type Upgrade struct {
	// Existing are those of its objects that lookup may ask for, and APIs what its CRDs serve.
	Existing []json.RawMessage
	APIs     []string
	// SkipsCRDs means that what is new in the crds directory is not served.
	SkipsCRDs bool
	// DrawsAgain gives other random values than an install has.
	DrawsAgain bool
	// Given and Computed are its values, without and with its chart's defaults. They are set under preserveValues.
	Given, Computed Values
}

// Retry is the upgrade that follows a failed install. At most one of Objects and Failure is set.
type Retry struct {
	// Objects leaves out the crds directory, which no action changes.
	Objects []Object
	Failure *Failure
	// ReadsCluster means that a lookup may get another answer in the real cluster.
	ReadsCluster bool
}

// preserveValues follows Helm's reuseValues: the earlier values stay, and even replace the new chart's defaults.
func (in *install) preserveValues() {
	if in.Upgrade == nil || len(in.Upgrade.Computed) == 0 {
		return
	}
	in.chart.Values = MapLeaves(in.Upgrade.Computed, unchanged)
	in.Values = util.CoalesceTables(MapLeaves(in.Values, unchanged), MapLeaves(in.Upgrade.Given, unchanged))
}

// environment is what the request's own action sees.
func (in *install) environment() renderEnv {
	setting := renderEnv{apis: slices.Clone(in.APIs), leaf: unchanged, upgrade: in.Upgrade != nil}
	if !setting.upgrade || !in.Upgrade.SkipsCRDs {
		// helm-controller applies crds/ before it asks the cluster what it serves.
		for _, crd := range in.crds {
			setting.apis = append(setting.apis, ServedBy(crd.content)...)
		}
	}
	if setting.upgrade {
		setting.later = in.Upgrade.DrawsAgain
		setting.apis = append(setting.apis, in.Upgrade.APIs...)
		for _, encoded := range in.Upgrade.Existing {
			content := &unstructured.Unstructured{}
			// The text is always an object that this program encoded.
			_ = utiljson.Unmarshal(encoded, &content.Object)
			setting.existing = append(setting.existing, content)
		}
	}
	slices.Sort(setting.apis)
	setting.apis = slices.Compact(setting.apis)
	return setting
}

// asUpgrade changes a copy of the top-level template values.
func asUpgrade(top common.Values) {
	maps.Copy(top["Release"].(map[string]any), map[string]any{"IsInstall": false, "IsUpgrade": true, "Revision": 2})
}

// readsAction reports whether any text that may be run as a template names a field in which the actions differ.
func (in *install) readsAction() (reads bool) {
	for _, word := range []string{"IsInstall", "IsUpgrade", ".Revision", `"Revision"`} {
		holds := func(file *common.File) bool {
			return !strings.HasPrefix(file.Name, "crds/") && bytes.Contains(file.Data, []byte(word))
		}
		eachChart(in.chart, func(c *chart.Chart) {
			reads = reads || slices.ContainsFunc(c.Templates, holds) || slices.ContainsFunc(c.Files, holds)
		})
		reads = reads || len(keysHolding(in.values, word)) > 0
	}
	return reads
}

// retry renders the upgrade that follows the install, where that can give anything else. It then finds the install's
// objects and CRDs, and draws new random values.
func (in *install) retry(setting renderEnv, first execution, installed []object) *Retry {
	setting.upgrade, setting.later, setting.apis = true, true, slices.Clone(setting.apis)
	asksForOwnAPI := false
	for _, made := range installed {
		if made.content.GroupVersionKind().GroupKind() == fleet.KindCRD {
			served := ServedBy(made.content)
			setting.apis = append(setting.apis, served...)
			asksForOwnAPI = asksForOwnAPI || in.result.ListsAPIs ||
				slices.ContainsFunc(served, func(api string) bool { return slices.Contains(first.asked, api) })
		}
		if hook := (fleet.Object{Unstructured: made.content, Hooks: made.Hooks}); len(made.Hooks) == 0 ||
			slices.Contains(made.Hooks, "pre-install") && !hook.IsDeletedAt(fleet.HookSucceeded) {
			setting.existing = append(setting.existing, made.content)
		}
	}
	in.result.ReadsAction = asksForOwnAPI || len(first.lookups) > 0 || in.readsAction()
	if in.Release.SkipSchema && !in.Release.SkipUpgradeSchema {
		if failure := in.checkSchemas(); failure != nil {
			return &Retry{Failure: failure}
		}
	}
	if !in.result.ReadsAction && !first.usedStandIns {
		return nil
	}
	second := in.execute(setting)
	if second.err == nil && maps.Equal(first.files, second.files) {
		return nil
	}
	idle := in.result.IdlePatches
	objects, failure := in.objectsOf(second)
	in.result.IdlePatches = idle
	retry := &Retry{Failure: failure, ReadsCluster: slices.ContainsFunc(second.lookups, func(call lookup) bool {
		// Only the content of a Secret or ConfigMap is all in its manifest.
		return len(in.find(setting.existing, call)) == 0 || call.kind != fleet.KindSecret.Kind && call.kind != fleet.KindConfigMap.Kind
	})}
	sameTemplate := map[string]Object{}
	for _, made := range installed {
		sameTemplate[made.template] = made.Object
	}
	for _, made := range objects {
		made.UsesLookup, made.UsesPlaceholder = sameTemplate[made.template].UsesLookup, sameTemplate[made.template].UsesPlaceholder
		retry.Objects = append(retry.Objects, made.Object)
	}
	return retry
}

// find answers a lookup from the objects that the release has made.
func (in *install) find(existing []*unstructured.Unstructured, call lookup) map[string]any {
	var items []any
	for _, content := range existing {
		namespace := cmp.Or(content.GetNamespace(), in.Release.Namespace)
		if content.GetKind() != call.kind || content.GetAPIVersion() != call.apiVersion || call.namespace != "" && call.namespace != namespace {
			continue
		}
		if call.name == "" {
			items = append(items, asStored(content, namespace))
		} else if call.name == content.GetName() {
			return asStored(content, namespace)
		}
	}
	if items == nil {
		return map[string]any{}
	}
	return map[string]any{"apiVersion": call.apiVersion, "kind": call.kind + "List", "items": items}
}

// asStored is a copy of a manifest, as an API server gives it back.
func asStored(content *unstructured.Unstructured, namespace string) map[string]any {
	stored := MapLeaves(content.Object, unchanged)
	if metadata, ok := stored["metadata"].(map[string]any); ok {
		metadata["namespace"] = namespace
	}
	if plain, ok := stored["stringData"].(map[string]any); ok && content.GetKind() == fleet.KindSecret.Kind {
		data := map[string]any{}
		encoded, _ := stored["data"].(map[string]any)
		maps.Copy(data, encoded)
		for key := range plain {
			data[key] = base64.StdEncoding.EncodeToString([]byte(fieldpath.Text(plain, key)))
		}
		stored["data"] = data
		delete(stored, "stringData")
	}
	return stored
}

// lookedUp lists each kind that the templates ask for, whatever they do with the answer.
func (in *install) lookedUp(run execution) (kinds []LookedUp) {
	for _, call := range run.lookups {
		asked := fleet.Key{GroupKind: schema.FromAPIVersionAndKind(call.apiVersion, call.kind).GroupKind(), Namespace: call.namespace, Name: call.name}
		if i := slices.IndexFunc(kinds, func(seen LookedUp) bool { return seen.APIVersion == call.apiVersion && seen.Kind == call.kind }); i >= 0 {
			kinds[i].Objects = append(kinds[i].Objects, asked)
			continue
		}
		kind := LookedUp{APIVersion: call.apiVersion, Kind: call.kind, BuiltIn: in.builtin.covers(call.apiVersion), Objects: []fleet.Key{asked}}
		if kind.Served = slices.Contains(in.builtin.served, call.apiVersion); !kind.Served {
			kind.Place = in.placeOfCall(nil, "lookup ", `"`+call.kind+`"`)
		}
		kinds = append(kinds, kind)
	}
	return kinds
}

// LookedUp is a kind that a template looks up.
type LookedUp struct {
	APIVersion, Kind string
	// BuiltIn means that the group is Kubernetes' own, and Served that Kubernetes serves this version of it.
	BuiltIn, Served bool
	Objects         []fleet.Key
	Place
}
