package apiserver

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsserver "k8s.io/apiextensions-apiserver/pkg/apiserver"
	apiextensionsoptions "k8s.io/apiextensions-apiserver/pkg/cmd/server/options"
	"k8s.io/apimachinery/pkg/runtime"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apiserver/pkg/endpoints/discovery/aggregated"
	openapinamer "k8s.io/apiserver/pkg/endpoints/openapi"
	"k8s.io/apiserver/pkg/registry/generic"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/server/egressselector"
	genericoptions "k8s.io/apiserver/pkg/server/options"
	"k8s.io/apiserver/pkg/util/openapi"
	"k8s.io/apiserver/pkg/util/proxy"
	"k8s.io/apiserver/pkg/util/webhook"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
	aggregatorserver "k8s.io/kube-aggregator/pkg/apiserver"
	aggregatorscheme "k8s.io/kube-aggregator/pkg/apiserver/scheme"
	apiservicerest "k8s.io/kube-aggregator/pkg/registry/apiservice/rest"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/controlplane"
	controlplaneserver "k8s.io/kubernetes/pkg/controlplane/apiserver"
	"k8s.io/kubernetes/pkg/controlplane/reconcilers"
	generatedopenapi "k8s.io/kubernetes/pkg/generated/openapi"
	"k8s.io/kubernetes/pkg/kubeapiserver"
	kubeletclient "k8s.io/kubernetes/pkg/kubelet/client"
	netutils "k8s.io/utils/net"
)

// The service ranges are dual-stack and the node ports unrestricted, since a cluster's own are unknown.
const (
	ServiceRangeV4 = "10.96.0.0/16"
	ServiceRangeV6 = "fd00:10:96::/112"
	nodePortRange  = "1-65535"
)

// assemble wires kube-apiserver's own registries and its CRD server as its main does, less the aggregator,
// the webhook plugins, the watch cache and the published OpenAPI documents.
func assemble(ctx context.Context, options Options, credentials *credentials, store *etcd) (*genericserver.GenericAPIServer, error) {
	config := genericConfig(credentials)
	client, err := kubernetes.NewForConfig(config.LoopbackClientConfig)
	if err != nil {
		return nil, err
	}
	watched := informers.NewSharedInformerFactory(client, 0)
	tokens, err := configureAccess(ctx, config, credentials, client, watched)
	if err != nil {
		return nil, err
	}
	if config.AdmissionControl, err = admissionChain(ctx, options, config, client, watched); err != nil {
		return nil, err
	}

	etcdOptions := genericoptions.NewEtcdOptions(store.storageConfig())
	etcdOptions.DefaultStorageMediaType = runtime.ContentTypeProtobuf
	if options.Live != nil {
		// Amend reads what is stored.
		etcdOptions.DefaultStorageMediaType = runtime.ContentTypeJSON
		aggregateRoles(ctx, client, watched)
	}
	etcdOptions.EnableWatchCache = false
	// Without a garbage collector, its finalizers would keep deleted objects for ever.
	etcdOptions.EnableGarbageCollection = false
	crds, err := crdServer(*config, *etcdOptions, store, watched)
	if err != nil {
		return nil, err
	}
	server, err := builtInServer(config, etcdOptions, store, watched, tokens, crds)
	if err != nil {
		return nil, err
	}

	// APIServices are validated and stored, but no aggregator is there to follow them.
	codec := aggregatorscheme.Codecs.LegacyCodec(apiregistrationv1.SchemeGroupVersion)
	apiServices := apiservicerest.NewRESTStorage(aggregatorserver.DefaultAPIResourceConfigSource(), storageWith(codec, *etcdOptions, store), false)
	if err := server.InstallAPIGroup(&apiServices); err != nil {
		return nil, err
	}
	server.PrepareRun()
	return server, nil
}

func genericConfig(credentials *credentials) *genericserver.Config {
	config := genericserver.NewConfig(legacyscheme.Codecs)
	config.EffectiveVersion = reportedVersion{process.version}
	config.MergedResourceConfig = controlplane.DefaultAPIResourceConfigSource()
	config.PublicAddress = net.IPv4(127, 0, 0, 1)
	config.SecureServing = &genericserver.SecureServingInfo{Listener: credentials.listener}
	config.LoopbackClientConfig = credentials.clientConfig()
	config.LoopbackClientConfig.ContentType = runtime.ContentTypeProtobuf
	config.LoopbackClientConfig.UserAgent = ownAgent
	config.AggregatedDiscoveryGroupManager = aggregated.NewResourceManager("apis")
	config.EnableProfiling, config.EnableMetrics = false, false
	config.MaxRequestsInFlight, config.MaxMutatingRequestsInFlight = 0, 0

	// Server-side apply needs the definitions. Building documents from them is most of a stock server's start.
	definitions := openapi.GetOpenAPIDefinitionsWithoutDisabledFeatures(generatedopenapi.GetOpenAPIDefinitions)
	namer := openapinamer.NewDefinitionNamer(legacyscheme.Scheme, apiextensionsserver.Scheme, aggregatorscheme.Scheme)
	config.OpenAPIV3Config = genericserver.DefaultOpenAPIV3Config(definitions, namer)
	config.SkipOpenAPIInstallation = true

	// These poll slowly, and several end the process if the server stops first. bootstrap does what is needed of them.
	config.DisabledPostStartHooks.Insert(
		"bootstrap-controller",
		"crd-informer-synced",
		"priority-and-fairness-config-producer",
		"rbac/bootstrap-roles",
		"scheduling/bootstrap-system-priority-classes",
		"start-cluster-authentication-info-controller",
		"start-kubernetes-service-cidr-controller",
		"start-legacy-token-tracking-controller",
		"start-service-ip-repair-controllers",
		"storage-readiness",
	)
	return config
}

func crdServer(config genericserver.Config, etcdOptions genericoptions.EtcdOptions, store *etcd, watched informers.SharedInformerFactory) (*genericserver.GenericAPIServer, error) {
	config.PostStartHooks = map[string]genericserver.PostStartHookConfigEntry{}
	config.MergedResourceConfig = apiextensionsserver.DefaultAPIResourceConfigSource()
	config.RESTOptionsGetter = storageWith(apiextensionsserver.Codecs.LegacyCodec(apiextensionsv1.SchemeGroupVersion), etcdOptions, store)
	crdConfig := &apiextensionsserver.Config{
		GenericConfig: &genericserver.RecommendedConfig{Config: config, SharedInformerFactory: watched},
		ExtraConfig: apiextensionsserver.ExtraConfig{
			CRDRESTOptionsGetter: sharedClient{apiextensionsoptions.NewCRDRESTOptionsGetter(etcdOptions, nil, nil), store},
			MasterCount:          1,
			ServiceResolver:      noDialling{},
			AuthResolverWrapper:  func(webhook.AuthenticationInfoResolver) webhook.AuthenticationInfoResolver { return noDialling{} },
		},
	}
	server, err := crdConfig.Complete().New(genericserver.NewEmptyDelegate())
	if err != nil {
		return nil, err
	}
	return server.GenericAPIServer, nil
}

func builtInServer(
	config *genericserver.Config, etcdOptions *genericoptions.EtcdOptions, store *etcd,
	watched informers.SharedInformerFactory, extra controlplaneserver.Extra, delegate genericserver.DelegationTarget,
) (*genericserver.GenericAPIServer, error) {
	factoryConfig := kubeapiserver.NewStorageFactoryConfigEffectiveVersion(config.EffectiveVersion)
	factoryConfig.APIResourceConfig = config.MergedResourceConfig
	factoryConfig.DefaultResourceEncoding.SetEffectiveVersion(config.EffectiveVersion)
	storageFactory, err := factoryConfig.Complete(etcdOptions).New()
	if err != nil {
		return nil, err
	}
	config.RESTOptionsGetter = sharedClient{etcdOptions.CreateRESTOptionsGetter(storageFactory, nil), store}

	extra.APIResourceConfigSource = storageFactory.APIResourceConfigSource
	extra.StorageFactory = storageFactory
	extra.VersionedInformers = watched
	extra.ProxyTransport = &http.Transport{DialContext: noDialling{}.dial}
	if extra.EndpointSliceGetter, err = proxy.NewEndpointSliceIndexerGetter(watched.Discovery().V1().EndpointSlices()); err != nil {
		return nil, err
	}
	ranges, err := netutils.ParseCIDRs([]string{ServiceRangeV4, ServiceRangeV6})
	if err != nil {
		return nil, err
	}
	plane := &controlplane.Config{
		ControlPlane: controlplaneserver.Config{Generic: config, Extra: extra},
		Extra: controlplane.Extra{
			KubeletClientConfig:     kubeletclient.KubeletClientConfig{HTTPTimeout: time.Second, Lookup: noDialling{}.lookup},
			ServiceIPRange:          *ranges[0],
			SecondaryServiceIPRange: *ranges[1],
			ServiceNodePortRange:    *utilnet.ParsePortRangeOrDie(nodePortRange),
			EndpointReconcilerType:  reconcilers.NoneEndpointReconcilerType,
			MasterCount:             1,
		},
	}
	instance, err := plane.Complete().New(delegate)
	if err != nil {
		return nil, err
	}
	return instance.ControlPlane.GenericAPIServer, nil
}

func storageWith(codec runtime.Codec, options genericoptions.EtcdOptions, store *etcd) generic.RESTOptionsGetter {
	options.StorageConfig.Codec = codec
	return sharedClient{options.CreateRESTOptionsGetter(&genericoptions.SimpleStorageFactory{StorageConfig: options.StorageConfig}, nil), store}
}

// noDialling refuses every way in which a stored object could make the server open a connection:
// conversion webhooks, and the proxies to services, pods and kubelets.
type noDialling struct{}

var errNoDialling = errors.New("the embedded API server makes no connections")

func (noDialling) dial(context.Context, string, string) (net.Conn, error) { return nil, errNoDialling }

func (n noDialling) lookup(egressselector.NetworkContext) (utilnet.DialFunc, error) {
	return n.dial, nil
}

func (noDialling) ResolveEndpoint(string, string, int32) (*url.URL, error) { return nil, errNoDialling }

func (noDialling) ClientConfigFor(string) (*rest.Config, error) { return nil, errNoDialling }

func (noDialling) ClientConfigForService(string, string, int) (*rest.Config, error) {
	return nil, errNoDialling
}
