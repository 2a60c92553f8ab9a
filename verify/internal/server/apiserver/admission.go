package apiserver

import (
	"context"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/initializer"
	"k8s.io/apiserver/pkg/admission/plugin/namespace/lifecycle"
	genericserver "k8s.io/apiserver/pkg/server"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/restmapper"
	kubeoptions "k8s.io/kubernetes/pkg/kubeapiserver/options"
)

// livePlugins are those of Kubernetes' defaults that need no node, webhook or controller.
var livePlugins = []string{
	lifecycle.PluginName, "LimitRanger", "PodSecurity", "Priority", "DefaultStorageClass",
	"PersistentVolumeClaimResize", "DefaultIngressClass", "ValidatingAdmissionPolicy",
}

func admissionChain(
	ctx context.Context, options Options, config *genericserver.Config, client kubernetes.Interface, watched informers.SharedInformerFactory,
) (admission.Interface, error) {
	if options.Bare {
		return admission.NewChainHandler(), nil
	}
	names := []string{lifecycle.PluginName}
	if options.Live != nil {
		names = livePlugins
	}
	plugins := admission.NewPlugins()
	genericserver.RegisterAllAdmissionPlugins(plugins)
	kubeoptions.RegisterAllAdmissionPlugins(plugins)
	defaults, err := admission.ReadAdmissionConfiguration(names, "", nil)
	if err != nil {
		return nil, err
	}
	anyKind, err := dynamic.NewForConfig(config.LoopbackClientConfig)
	if err != nil {
		return nil, err
	}
	mapper := restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(client.Discovery()))
	chain, err := plugins.NewFromPlugins(names, defaults, initializer.New(
		client, anyKind, watched, config.Authorization.Authorizer, utilfeature.DefaultFeatureGate, config.EffectiveVersion, ctx.Done(), mapper,
	), nil)
	if err != nil || options.Live == nil {
		return chain, err
	}
	return admission.NewChainHandler(mutating{admission.NewHandler(admission.Create, admission.Update), options.Live}, chain), nil
}

type mutating struct {
	*admission.Handler
	live *Live
}

func (m mutating) Admit(_ context.Context, attributes admission.Attributes, _ admission.ObjectInterfaces) error {
	if attributes.GetSubresource() != "" {
		return nil
	}
	switch object := attributes.GetObject().(type) {
	case *unstructured.Unstructured:
		m.live.Mutate(object)
	case *apiextensions.CustomResourceDefinition:
		// No webhook can be called.
		object.Spec.Conversion = &apiextensions.CustomResourceConversion{Strategy: apiextensions.NoneConverter}
		dropDescriptions(object.Spec.Validation, "")
		for _, version := range object.Spec.Versions {
			dropDescriptions(version.Schema, version.Name)
		}
		// A repo's own copy of Flux's CRDs may be of another release than the controllers that run.
		old, exists := attributes.GetOldObject().(*apiextensions.CustomResourceDefinition)
		if exists && strings.HasSuffix(old.Spec.Group, ".toolkit.fluxcd.io") {
			object.Spec = *old.Spec.DeepCopy()
		}
	}
	return nil
}

// dropDescriptions takes out most of a CRD's size, which the server would decode and compare many times over.
// The root keeps one, since the server refuses versions that each have the same schema.
func dropDescriptions(validation *apiextensions.CustomResourceValidation, root string) {
	var drop func(*apiextensions.JSONSchemaProps)
	drop = func(schema *apiextensions.JSONSchemaProps) {
		if schema == nil {
			return
		}
		schema.Description = ""
		for name, property := range schema.Properties {
			drop(&property)
			schema.Properties[name] = property
		}
		if schema.Items != nil {
			drop(schema.Items.Schema)
		}
		if schema.AdditionalProperties != nil {
			drop(schema.AdditionalProperties.Schema)
		}
	}
	if validation != nil && validation.OpenAPIV3Schema != nil {
		drop(validation.OpenAPIV3Schema)
		validation.OpenAPIV3Schema.Description = root
	}
}
