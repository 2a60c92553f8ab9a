package resolve

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"

	"github.com/fluxgate/fluxgate/verify/internal/load/build"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

var workersBySize = map[string]int{"small": 5, "medium": 10, "large": 20}

// controllers outlines the Deployments of an instance before its patches: the main ones, and then each shard's.
func (i *fluxInstance) controllers() []build.Base {
	components := slices.DeleteFunc(slices.Clone(fleet.Components), func(component string) bool { return !slices.Contains(i.Components, component) })
	if len(components) == 0 {
		components = fleet.Components[:4]
	}
	key := cmp.Or(i.Sharding.Key, "sharding.fluxcd.io/key")
	var bases []build.Base
	for _, shard := range slices.Concat([]string{""}, slices.Compact(slices.Sorted(slices.Values(i.Sharding.Shards)))) {
		base, selector := build.Base{}, "!"+key
		if shard != "" {
			base.NameSuffix, selector = "-"+shard, key+"="+shard
		}
		for _, component := range components {
			args := i.argsOf(component)
			if sharded := len(i.Sharding.Shards) > 0 && component != fleet.NotificationController; sharded {
				args = append(args, "--"+fleet.WatchLabelSelector+"="+selector)
			} else if shard != "" {
				continue
			}
			base.Objects = append(base.Objects, outlineOf(component, i.namespace, args))
		}
		bases = append(bases, base)
	}
	return bases
}

func (i *fluxInstance) argsOf(component string) (args []string) {
	add := func(wanted bool, flag string, value any) {
		if wanted {
			args = append(args, fmt.Sprintf("--%s=%v", flag, value))
		}
	}
	applies, cluster := component == fleet.KustomizeController || component == fleet.HelmController, i.Cluster
	add(applies && workersBySize[cluster.Size] > 0, fleet.Concurrent, workersBySize[cluster.Size])
	add(cluster.Multitenant && component != fleet.SourceController, fleet.NoCrossNamespaceRefs, true)
	add(cluster.Multitenant && component == fleet.KustomizeController, fleet.NoRemoteBases, true)
	add(cluster.Multitenant && applies, fleet.DefaultServiceAccount, cmp.Or(cluster.TenantDefaultServiceAccount, "default"))
	add(applies && slices.Contains(i.Components, fleet.SourceWatcher), "feature-gates", fleet.ExternalArtifact+"=true")
	add(cluster.ObjectLevelWorkloadIdentity && component != fleet.SourceWatcher, "feature-gates", fleet.ObjectLevelWorkloadIdentity+"=true")
	return args
}

// outlineOf has as much of a controller's Deployment as patches select it by, and its common flags in their places.
func outlineOf(component, namespace string, args []string) json.RawMessage {
	common := []string{"--events-addr=", "--watch-all-namespaces=true", "--log-level=info", "--log-encoding=json", "--enable-leader-election"}
	return jsonf(`{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": %s, "namespace": %s, "labels": {
		"app.kubernetes.io/component": %[1]s, "app.kubernetes.io/part-of": "flux", "control-plane": "controller"}},
		"spec": {"template": {"spec": {"containers": [{"name": "manager", "args": %[3]s, "env": [], "resources": {}}]}}}}`,
		component, namespace, slices.Concat(common, args))
}

func (i *fluxInstance) syncName() string { return cmp.Or(i.Sync.Name, i.namespace) }

// syncObjects returns the source and the root Kustomization that spec.sync stands for.
func (i *fluxInstance) syncObjects() build.Base {
	sync := i.Sync
	name, kind := i.syncName(), cmp.Or(sync.Kind, sourcev1.GitRepositoryKind)
	address := jsonf(`{"interval": "1m", "url": %s, "ref": {"name": %s}}`, sync.URL, sync.Ref)
	switch kind {
	case sourcev1.OCIRepositoryKind:
		address = jsonf(`{"interval": "1m", "url": %s, "ref": {"tag": %s}}`, sync.URL, sync.Ref)
	case sourcev1.BucketKind:
		address = jsonf(`{"interval": "1m", "endpoint": %s, "bucketName": %s}`, sync.URL, sync.Ref)
	}
	root := map[string]any{"interval": "10m", "path": sync.Path, "prune": true, "sourceRef": map[string]string{"kind": kind, "name": name}}
	if i.Cluster.Multitenant {
		root["serviceAccountName"] = fleet.KustomizeController
	}
	const object = `{"apiVersion": %s, "kind": %s, "metadata": {"name": %s, "namespace": %s}, "spec": %s}`
	return build.Base{Objects: []json.RawMessage{
		jsonf(object, sourcev1.GroupVersion.String(), kind, name, i.namespace, address),
		jsonf(object, kustomizev1.GroupVersion.String(), kustomizev1.KustomizationKind, name, i.namespace, root),
	}}
}

// jsonf fills a JSON text with values in their JSON form.
func jsonf(format string, values ...any) json.RawMessage {
	encoded := make([]any, len(values))
	for i, value := range values {
		encoded[i], _ = json.Marshal(value)
	}
	return fmt.Appendf(nil, format, encoded...)
}
