package resolve

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"

	"github.com/fluxcd/pkg/apis/kustomize"

	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// instanceChart makes a FluxInstance of its values under "instance".
const instanceChart = "flux-instance"

// fluxInstance is the part of a FluxInstance's spec that decides what Flux does.
type fluxInstance struct {
	Distribution struct {
		Version  string `json:"version"`
		Artifact string `json:"artifact"`
	} `json:"distribution"`
	Components []string `json:"components"`
	Cluster    struct {
		Size                        string `json:"size"`
		Multitenant                 bool   `json:"multitenant"`
		TenantDefaultServiceAccount string `json:"tenantDefaultServiceAccount"`
		ObjectLevelWorkloadIdentity bool   `json:"objectLevelWorkloadIdentity"`
	} `json:"cluster"`
	Sharding struct {
		Key    string   `json:"key"`
		Shards []string `json:"shards"`
	} `json:"sharding"`
	Kustomize struct {
		Patches []kustomize.Patch `json:"patches"`
	} `json:"kustomize"`
	Sync struct {
		Name string `json:"name"`
		Kind string `json:"kind"`
		URL  string `json:"url"`
		Ref  string `json:"ref"`
		Path string `json:"path"`
	} `json:"sync"`

	namespace string
	// object is nil where only the values of a chart show it. partial means that some of the spec may not be in Git.
	object  *fleet.Object
	partial bool
}

func newInstance(spec any, namespace string, partial bool) *fluxInstance {
	fields, _ := spec.(map[string]any)
	var decoded decodedApplier
	instance := decodeLeniently[struct {
		Spec fluxInstance `json:"spec"`
	}](map[string]any{"spec": fields}, &decoded).Spec
	instance.namespace = cmp.Or(namespace, fleet.DefaultFluxNamespace)
	instance.partial = partial || decoded.invalidAt != nil || isUnknown(fmt.Sprint(fields["components"], fields["cluster"], fields["sharding"]))
	return &instance
}

// findInstance looks in the builds, then in the values of a chart that is not at hand, and last in a file that is applied by hand.
func (c *run) findInstance() *fluxInstance {
	for _, object := range c.cluster.OfKind(fleet.KindFluxInstance) {
		if object.Applier.Target == "" {
			instance := newInstance(object.Object["spec"], object.GetNamespace(), object.Uncertain != "")
			instance.object = object
			return instance
		}
	}
	for _, applier := range c.cluster.Appliers {
		if chart := applier.Chart; chart != nil && chart.Name == instanceChart && applier.Target == "" {
			return newInstance(chart.Values["instance"], applier.Release.GetReleaseNamespace(), chart.ValuesIncomplete)
		}
	}
	return c.instanceInFile()
}

func (c *run) isEntry(dir string) bool { return path.Join("/", dir) == path.Join("/", c.entry.Path) }

// installedBy works out what Flux Operator makes of an instance: it patches outlines of the controllers, and the real root and source.
func (c *run) installedBy(instance *fluxInstance) installation {
	request := build.Patching{Bases: instance.controllers(), Patches: instance.Kustomize.Patches}
	if instance.Sync.URL != "" {
		request.Bases = append(request.Bases, instance.syncObjects())
	}
	objects, failed := c.patch(request)
	found := installation{Flux: describedBy(unstructuredOf(objects))}
	found.Namespace = instance.namespace
	found.Complete = len(objects) > 0 && !instance.partial &&
		!slices.ContainsFunc(found.Controllers, func(controller *fleet.Controller) bool { return slices.ContainsFunc(controller.Args, isUnknown) })
	for _, object := range objects {
		switch {
		case c.cluster.Standalone || c.entry.InstanceFile == "" && !c.isEntry(instance.Sync.Path):
		case object.GetKind() == fleet.KindKustomization.Kind:
			found.Root = object
		case object.GetKind() != kindDeployment.Kind:
			found.Source = object
		}
	}

	found.Release, found.Rolling = instance.release()
	found.faults = instance.faults(failed)
	return found
}

// firstOperatorWith holds, for each Flux 2.x line, the first Flux Operator 0.x whose manifests have it.
var firstOperatorWith = map[int]int{4: 10, 5: 15, 6: 21, 7: 30, 8: 42, 9: 53}

// newestKnownOperator has no line after those.
const newestKnownOperator = 58

var pinnedManifests = regexp.MustCompile(`flux-operator-manifests:v0\.(\d+)\.`)

// release is the newest that distribution.version admits, among those that a pinned distribution.artifact holds.
func (i *fluxInstance) release() (release fleet.FluxRelease, rolling bool) {
	release, rolling, _ = fleet.NewestFluxIn(i.Distribution.Version)
	pin := pinnedManifests.FindStringSubmatch(i.Distribution.Artifact)
	if pin == nil {
		return release, rolling
	}
	operator, _ := strconv.Atoi(pin[1])
	newest := fleet.OldestFluxMinor
	for minor, first := range firstOperatorWith {
		if operator >= first {
			newest = max(newest, minor)
		}
	}
	if operator <= newestKnownOperator && (rolling || i.Distribution.Version == "") {
		return fleet.FluxRelease{Minor: newest, Patch: fleet.NewestPatch}, false
	}
	return release, rolling
}

// patch returns nothing if the patches do not finish.
func (c *run) patch(request build.Patching) (objects []*manifest, failed map[int]string) {
	key, _ := json.Marshal(request)
	result := c.patchings.Get(digestOf(key), func() build.Patched {
		result, _ := worker.Stored(c.Pool, "patching "+string(key), func() (build.Patched, error) {
			return build.PatchTask.Call(c.ctx, c.Pool, request)
		})
		return result
	})
	if len(result.Objects) == 0 {
		c.reads.Spoil()
	}
	for _, encoded := range result.Objects {
		objects = append(objects, c.intern(encoded))
	}
	return objects, result.Failed
}
