package standin

import (
	"regexp"
	"time"

	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

const (
	// longInterval never passes. Waits and retries then end by what happens, and not by the clock.
	longInterval = "24h"
	// shortTimeout is given only to a wait that cannot succeed. At a multiple of the poll, Flux's message would name no object.
	shortTimeout = "3s"
	// shortestHealthCheck is a second more than the least that kustomize-controller accepts.
	shortestHealthCheck = "31s"
)

// policy says how Kustomizations and releases are changed on their way into the server. It is replaced, never edited.
type policy struct {
	*Commit
	// expiring are the appliers whose waits are to run out, and failing the one whose install or upgrade is.
	expiring map[fleet.Key]bool
	failing  fleet.Key
}

func (p *policy) apply(object *unstructured.Unstructured) {
	key := fleet.KeyOf(object)
	spec, hasSpec := object.Object["spec"].(map[string]any)
	if p == nil || !hasSpec || !isApplier(key.GroupKind) {
		return
	}
	_, remote := spec["kubeConfig"]
	without(spec, "kubeConfig", "decryption")
	switch {
	case key.GroupKind == fleet.KindKustomization && (remote || p.prebuilt[key]):
		without(spec, "path", "components", "patches", "images", "postBuild", "targetNamespace", "namePrefix", "nameSuffix", "buildMetadata")
		spec["sourceRef"] = map[string]any{"kind": sourcev1.GitRepositoryKind, "name": prebuiltSource(key).Name}
		if remote || p.opaque[key] {
			without(spec, "healthChecks", "serviceAccountName")
		}
	case remote || p.prebuilt[key]:
		without(spec, "chartRef", "postRenderers")
		from := map[string]any{"kind": sourcev1.HelmRepositoryKind, "name": standInName}
		spec["chart"] = map[string]any{"spec": map[string]any{"chart": key.Name, "sourceRef": from}}
		if remote {
			without(spec, "releaseName", "targetNamespace", "storageNamespace", "serviceAccountName")
		}
	case p.opaque[key]:
		without(spec, "postRenderers")
	case p.remoteSchemas[key]:
		for _, action := range []string{"install", "upgrade"} {
			_ = unstructured.SetNestedField(spec, true, action, "disableSchemaValidation") // What is no mapping is refused later.
		}
	}
	p.retime(key, spec)
}

func without(spec map[string]any, fields ...string) {
	for _, field := range fields {
		delete(spec, field)
	}
}

func (p *policy) retime(key fleet.Key, spec map[string]any) {
	wait, remedy := longInterval, longInterval
	if p.expiring[key] {
		wait, remedy = shortTimeout, shortTimeout
	} else if key == p.failing {
		wait = shortTimeout
	}
	if key.GroupKind == fleet.KindKustomization && wait == shortTimeout {
		wait = shortestHealthCheck
	}
	replace := func(duration string, path ...string) {
		if written, _, _ := unstructured.NestedFieldNoCopy(spec, path...); isPositive(written) {
			_ = unstructured.SetNestedField(spec, duration, path...) // The path exists.
		}
	}
	replace(longInterval, "interval")
	replace(longInterval, "retryInterval")
	if spec["timeout"] == nil {
		spec["timeout"] = wait
	}
	replace(wait, "timeout")
	if key.GroupKind != fleet.KindHelmRelease {
		return
	}
	for _, action := range []string{"install", "upgrade", "test"} {
		replace(wait, action, "timeout")
		if fieldpath.Text(spec, action, "strategy", "name") == "RetryOnFailure" && fieldpath.Get(spec, action, "strategy", "retryInterval") == nil {
			_ = unstructured.SetNestedField(spec, longInterval, action, "strategy", "retryInterval") // The mapping exists.
		}
		replace(longInterval, action, "strategy", "retryInterval")
	}
	for _, action := range []string{"rollback", "uninstall"} {
		if fieldpath.Get(spec, action, "timeout") == nil && isPositive(spec["timeout"]) {
			_ = unstructured.SetNestedField(spec, remedy, action, "timeout") // What is no mapping is refused later.
		}
		replace(remedy, action, "timeout")
	}
}

var fluxDuration = regexp.MustCompile(`^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$`)

// isPositive leaves out what the server must still refuse, and a zero, which has a meaning of its own.
func isPositive(value any) bool {
	text, _ := value.(string)
	duration, _ := time.ParseDuration(text)
	return duration > 0 && fluxDuration.MatchString(text)
}
