package pull

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"

	"github.com/fluxgate/fluxgate/verify/internal/load/lock"
)

// webClient downloads over HTTP. Its zero value has no credentials.
type webClient struct {
	login     helmLogin
	transport http.RoundTripper
}

func newWebClient(login helmLogin) (*webClient, error) {
	config := &tls.Config{InsecureSkipVerify: login.InsecureSkipTLSVerify}
	if login.CAFile != "" {
		authority, err := os.ReadFile(login.CAFile)
		if err != nil {
			return nil, err
		}
		config.RootCAs = x509.NewCertPool()
		config.RootCAs.AppendCertsFromPEM(authority)
	}
	if login.CertFile != "" {
		pair, err := tls.LoadX509KeyPair(login.CertFile, login.KeyFile)
		if err != nil {
			return nil, err
		}
		config.Certificates = []tls.Certificate{pair}
	}
	// An index or an archive is hashed as it is stored, not as a server may choose to encode it.
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, DisableCompression: true, ForceAttemptHTTP2: true}
	return &webClient{login: login, transport: transport}, nil
}

// RoundTrip decides on credentials request by request, so that neither an index nor a redirect can send them elsewhere.
func (c *webClient) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", "fluxgate")
	if home, err := url.Parse(c.login.URL); err == nil && c.login.Username != "" &&
		(c.login.PassCredentialsAll || home.Scheme == request.URL.Scheme && home.Host == request.URL.Host) {
		request.SetBasicAuth(c.login.Username, c.login.Password)
	}
	if c.transport == nil {
		return http.DefaultTransport.RoundTrip(request)
	}
	return c.transport.RoundTrip(request)
}

type statusError struct {
	url  string
	code int
}

func (e *statusError) Error() string {
	return fmt.Sprintf("%s answered %d %s", e.url, e.code, http.StatusText(e.code))
}

// download saves a URL.
func (c *webClient) download(ctx context.Context, address, to string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return errors.New("the address is not a URL")
	}
	response, err := (&http.Client{Transport: busyGuard{c}}).Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		// Its own text holds the URL of a redirect, which may be signed.
		return failed.Err
	} else if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		shown := *request.URL
		shown.RawQuery = ""
		return &statusError{url: lock.CleanURL(shown.String()), code: response.StatusCode}
	}
	return save(response.Body, to)
}
