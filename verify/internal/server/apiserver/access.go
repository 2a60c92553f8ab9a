package apiserver

import (
	"context"
	"time"

	"k8s.io/apiserver/pkg/authentication/authenticator"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	serviceaccountcontroller "k8s.io/kubernetes/pkg/controller/serviceaccount"
	controlplaneserver "k8s.io/kubernetes/pkg/controlplane/apiserver"
	kubeauthenticator "k8s.io/kubernetes/pkg/kubeapiserver/authenticator"
	"k8s.io/kubernetes/pkg/kubeapiserver/authorizer/modes"
	kubeoptions "k8s.io/kubernetes/pkg/kubeapiserver/options"
	"k8s.io/kubernetes/pkg/serviceaccount"
)

const tokenIssuer = "https://kubernetes.default.svc"

// configureAccess admits the administrator's token and ServiceAccount tokens, under RBAC, and nobody anonymous.
// It returns what the server needs to issue tokens.
func configureAccess(
	ctx context.Context, config *genericserver.Config, credentials *credentials,
	client kubernetes.Interface, watched informers.SharedInformerFactory,
) (tokens controlplaneserver.Extra, err error) {
	tokens = controlplaneserver.Extra{ServiceAccountIssuerURL: tokenIssuer, ServiceAccountMaxExpiration: 24 * time.Hour}
	if tokens.ServiceAccountIssuer, err = serviceaccount.JWTTokenGenerator(tokenIssuer, credentials.signingKey); err != nil {
		return tokens, err
	}
	if tokens.ServiceAccountPublicKeysGetter, err = serviceaccount.StaticPublicKeysGetter([]any{credentials.signingKey.Public()}); err != nil {
		return tokens, err
	}

	// The getter asks the server for whatever its listers lack, so these informers never need to run.
	idle := informers.NewSharedInformerFactory(client, 0)
	core, webhooks := idle.Core().V1(), idle.Admissionregistration().V1()
	config.Authentication.APIAudiences = authenticator.Audiences{tokenIssuer}
	authentication := kubeauthenticator.Config{
		APIAudiences:                   config.Authentication.APIAudiences,
		ServiceAccountIssuers:          []string{tokenIssuer},
		ServiceAccountPublicKeysGetter: tokens.ServiceAccountPublicKeysGetter,
		SecretsWriter:                  client.CoreV1(),
		ServiceAccountTokenGetter: serviceaccountcontroller.NewGetterFromClient(client,
			core.Secrets().Lister(), core.ServiceAccounts().Lister(), core.Pods().Lister(), core.Nodes().Lister(),
			webhooks.ValidatingWebhookConfigurations().Lister(), webhooks.MutatingWebhookConfigurations().Lister()),
	}
	if config.Authentication.Authenticator, _, _, _, err = authentication.New(ctx); err != nil {
		return tokens, err
	}

	options := kubeoptions.NewBuiltInAuthorizationOptions()
	options.Modes = []string{modes.ModeRBAC}
	authorization, err := options.ToAuthorizationConfig(watched)
	if err != nil {
		return tokens, err
	}
	config.Authorization.Authorizer, config.RuleResolver, err = authorization.New(ctx, config.APIServerID)
	return tokens, err
}
