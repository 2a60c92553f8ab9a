package dryrun

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxgate/fluxgate/verify/internal/server/apiserver"
)

// embedded is the server inside this process. It stays empty but for aliased CRDs.
type embedded struct {
	*apiserver.Server
	client client.Client
	// builtIn holds the kinds that Kubernetes serves. It never changes.
	builtIn map[schema.GroupVersionKind]*meta.RESTMapping
	// aliases holds a *meta.RESTMapping for each installed kind, and installs the outcome for each alias group.
	aliases, installs sync.Map
	// allocating waits until Services can be sent.
	allocating func() error
	// occupied is held for writing while the server holds an object, which a dry run would otherwise meet.
	occupied sync.RWMutex
}

// endpoint is where the objects of one kind are sent.
type endpoint struct {
	// mapping holds the alias of a custom kind.
	mapping *meta.RESTMapping
	// schema is nil for a built-in kind.
	schema *spec.Schema
}

// errBadCRD means that the server will not take a CRD, so that its objects cannot be judged.
var errBadCRD = errors.New("the CRD is refused")

func startEmbedded(ctx context.Context, minor int) (*embedded, error) {
	server, err := apiserver.Start(ctx, apiserver.Options{KubeVersion: fmt.Sprintf("1.%d", minor), Bare: true})
	if err != nil {
		return nil, err
	}
	e := &embedded{Server: server, allocating: sync.OnceValue(func() error { return server.AwaitServices(ctx) })}
	if e.builtIn, err = discoverKinds(server); err == nil {
		e.client, err = newClient(server.Direct, client.Options{Mapper: knownKinds{server: e}})
	}
	if err != nil {
		server.Stop()
		return nil, err
	}
	return e, nil
}

func discoverKinds(server *apiserver.Server) (map[schema.GroupVersionKind]*meta.RESTMapping, error) {
	explorer, err := discovery.NewDiscoveryClientForConfig(server.Direct)
	if err != nil {
		return nil, err
	}
	_, lists, err := explorer.ServerGroupsAndResources()
	kinds := map[schema.GroupVersionKind]*meta.RESTMapping{}
	for _, list := range lists {
		for _, resource := range list.APIResources {
			if !strings.Contains(resource.Name, "/") {
				kind := schema.FromAPIVersionAndKind(list.GroupVersion, resource.Kind)
				kinds[kind] = mappingOf(kind, resource.Name, resource.Namespaced)
			}
		}
	}
	return kinds, err
}

func mappingOf(kind schema.GroupVersionKind, plural string, namespaced bool) *meta.RESTMapping {
	mapping := &meta.RESTMapping{GroupVersionKind: kind, Resource: kind.GroupVersion().WithResource(plural), Scope: meta.RESTScopeRoot}
	if namespaced {
		mapping.Scope = meta.RESTScopeNamespace
	}
	return mapping
}

// install serves one version of a CRD under its alias, once.
func (e *embedded) install(ctx context.Context, crd *definition, version string) (*endpoint, error) {
	group := aliasGroup(crd.digest + "/" + version)
	once, _ := e.installs.LoadOrStore(group, sync.OnceValues(func() (*endpoint, error) {
		alias, err := crd.aliased(group, version)
		if err != nil {
			return nil, errBadCRD
		}
		if err := e.InstallUnlisted(ctx, alias); apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsRequestEntityTooLargeError(err) {
			return nil, errBadCRD
		} else if err != nil {
			return nil, err
		}
		kind := schema.GroupVersionKind{Group: group, Version: version, Kind: crd.kind.Kind}
		served := &endpoint{mapping: mappingOf(kind, alias.Spec.Names.Plural, alias.Spec.Scope == apiextensionsv1.NamespaceScoped)}
		e.aliases.Store(kind, served.mapping)
		return served, reencode(alias.Spec.Versions[0].Schema.OpenAPIV3Schema, &served.schema)
	}))
	return once.(func() (*endpoint, error))()
}

// knownKinds spares the client its own discovery. RESTMapping is all that the client asks of a mapper.
type knownKinds struct {
	meta.RESTMapper
	server *embedded
}

func (k knownKinds) RESTMapping(kind schema.GroupKind, versions ...string) (*meta.RESTMapping, error) {
	for _, version := range versions {
		if mapping, found := k.server.builtIn[kind.WithVersion(version)]; found {
			return mapping, nil
		}
		if mapping, found := k.server.aliases.Load(kind.WithVersion(version)); found {
			return mapping.(*meta.RESTMapping), nil
		}
	}
	return nil, &meta.NoKindMatchError{GroupKind: kind, SearchedVersions: versions}
}
