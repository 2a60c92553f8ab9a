package pull

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/docker/cli/cli/config"
	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"helm.sh/helm/v4/pkg/helmpath"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
)

// helmLogin is an entry of the file that `helm repo add` writes.
type helmLogin struct {
	URL                   string `json:"url"`
	Username              string `json:"username"`
	Password              string `json:"password"`
	CertFile              string `json:"certFile"`
	KeyFile               string `json:"keyFile"`
	CAFile                string `json:"caFile"`
	InsecureSkipTLSVerify bool   `json:"insecure_skip_tls_verify"`
	PassCredentialsAll    bool   `json:"pass_credentials_all"`
}

// helmLoginFor returns the user's settings for a repository, which are empty if it was never added.
func helmLoginFor(repository string) (helmLogin, error) {
	file := cmp.Or(os.Getenv("HELM_REPOSITORY_CONFIG"), helmpath.ConfigPath("repositories.yaml"))
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return helmLogin{}, nil
	}
	var settings struct {
		Repositories []helmLogin `json:"repositories"`
	}
	// The parser's message could quote a password.
	if err != nil || yaml.Unmarshal(data, &settings) != nil {
		return helmLogin{}, fmt.Errorf("%s cannot be read as Helm's list of repositories", file)
	}
	for _, login := range settings.Repositories {
		if lock.CleanURL(login.URL) == repository {
			return login, nil
		}
	}
	return helmLogin{}, nil
}

// registryLogins are those of `helm registry login`, then those of Docker and Podman.
func registryLogins() authn.Keychain {
	return authn.NewMultiKeychain(helmKeychain{}, authn.DefaultKeychain)
}

type helmKeychain struct{}

func (helmKeychain) Resolve(registry authn.Resource) (authn.Authenticator, error) {
	file, err := os.Open(cmp.Or(os.Getenv("HELM_REGISTRY_CONFIG"), helmpath.ConfigPath("registry", "config.json")))
	if errors.Is(err, fs.ErrNotExist) {
		return authn.Anonymous, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	logins, err := config.LoadFromReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read as Helm's registry logins", file.Name())
	}
	key := registry.RegistryStr()
	if key == name.DefaultRegistry {
		key = authn.DefaultAuthKey
	}
	login, err := logins.GetAuthConfig(key)
	if err != nil {
		return nil, err
	}
	found := authn.AuthConfig{Username: login.Username, Password: login.Password, IdentityToken: login.IdentityToken, RegistryToken: login.RegistryToken}
	if found == (authn.AuthConfig{}) {
		return authn.Anonymous, nil
	}
	return authn.FromConfig(found), nil
}
