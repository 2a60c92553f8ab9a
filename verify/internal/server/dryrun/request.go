package dryrun

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// applyMode is how a controller sends an object.
type applyMode int

const (
	// normalisedApply is kustomize-controller's: built-in kinds pass through their Go types first.
	normalisedApply applyMode = iota
	// strictApply is Helm 4's server-side apply of the object as rendered.
	strictApply
	// plainCreate is Helm 3's, which tolerates unknown fields and repeated keys.
	plainCreate
)

// input holds everything on which a verdict depends. Requests with equal inputs share one.
type input struct {
	object, definition string
	mode               applyMode
	derivedFields      string
	uncertain          string
	encrypted          bool
	// standalone marks an object that no cluster uses, and that a cluster's patches may yet complete.
	standalone bool
	// unknownFluxVersion marks a Flux object in a cluster whose Flux release has no known CRDs.
	unknownFluxVersion bool
	// podSecurity is the level that the namespace enforces, for an object that makes pods.
	podSecurity string
	// policies, namespace and account are set only where the cluster has admission policies.
	policies, namespace           string
	accountNamespace, accountName string
	// remote marks an object for the server of the kubeconfig, and replaced one that is recreated if need be.
	remote, replaced bool
	// before is set for a change: the object that the server already holds, and its CRD.
	before string
	// forced marks a change that Helm makes by replacing the object.
	forced bool
}

// request is one object in its surroundings.
type request struct {
	input
	object *fleet.Object
	kind   schema.GroupVersionKind
	// crd is nil for a built-in or unknown kind.
	crd *definition
	// home is the object's Namespace, if the repo has it.
	home     *fleet.Object
	admitter *policySet
	// previous is set with input.before.
	previous *request
}

func (r *request) isOfUnknownKind() bool { return r.crd == nil && !isKubernetesGroup(r.kind.Group) }

// clusterContext is what each API server of a cluster holds. Nothing in it comes from another cluster.
type clusterContext struct {
	runner   *Runner
	cluster  *fleet.Cluster
	crds     map[targetKind][]*definition
	policies map[string]*policySet
}

type targetKind struct {
	target string
	kind   schema.GroupKind
}

func (r *Runner) surroundingsOf(cluster *fleet.Cluster) *clusterContext {
	around := &clusterContext{runner: r, cluster: cluster, crds: map[targetKind][]*definition{}, policies: policySets(cluster)}
	for _, object := range cluster.OfKind(fleet.KindCRD) {
		crd := definitionOf(object)
		key := targetKind{object.Applier.Target, crd.kind}
		// Helm leaves alone a CRD that exists, so one from a chart's crds directory gives way to any other.
		if object.FromCRDsDir {
			around.crds[key] = append(around.crds[key], crd)
		} else {
			around.crds[key] = slices.Insert(around.crds[key], 0, crd)
		}
	}
	return around
}

func (s *clusterContext) requestFor(object *fleet.Object) *request {
	applier := object.Applier
	request := &request{
		object: object,
		kind:   object.GroupVersionKind(),
		input:  input{object: object.Digest, mode: s.applyModeOf(applier), uncertain: object.Uncertain, encrypted: object.Encrypted},
	}
	if request.crd = s.definitionFor(applier.Target, request.kind).extendedFor(object); request.crd != nil {
		request.definition = request.crd.digest
	}
	request.derivedFields = strings.Join(object.DerivedFields, "/\n")
	request.standalone = s.cluster.Standalone
	request.unknownFluxVersion = s.cluster.Flux.Unsupported && isFluxGroup(request.kind.Group) && (request.crd == nil || request.crd.embedded)
	if s.runner.options.Kubeconfig != "" && applier.Target == "" {
		request.remote, request.replaced = true, Replaces(object)
	}
	request.admitter = s.policies[applier.Target]
	if request.admitter == nil && podSpecPath(request.kind) == nil {
		return request
	}

	request.home = s.cluster.Find(applier.Target, fleet.Key{GroupKind: fleet.KindNamespace, Name: object.GetNamespace()})
	request.podSecurity = enforcedLevel(request.home)
	if request.admitter != nil {
		request.policies = request.admitter.digest
		request.accountNamespace, request.accountName, _ = s.cluster.ServiceAccountOf(applier)
		if request.home != nil {
			request.namespace = request.home.Digest
		}
	}
	return request
}

func (s *clusterContext) applyModeOf(applier *fleet.Applier) applyMode {
	if applier.Release == nil {
		return normalisedApply
	}
	if applier.Chart.Upgrade != nil {
		return helmMode(s.cluster.UpgradesServerSide(applier))
	}
	return helmMode(s.cluster.InstallsServerSide(applier))
}

// definitionFor prefers the cluster's own CRDs to the given ones, and among them one that serves the version.
func (s *clusterContext) definitionFor(target string, kind schema.GroupVersionKind) *definition {
	candidates := s.crds[targetKind{target, kind.GroupKind()}]
	if len(candidates) == 0 {
		candidates = s.runner.given()[kind.GroupKind()]
	}
	if len(candidates) == 0 {
		return s.operatorDefinition(kind.GroupKind())
	}
	return candidates[max(0, slices.IndexFunc(candidates, func(crd *definition) bool { return slices.Contains(crd.served, kind.Version) }))]
}
