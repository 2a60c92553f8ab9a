package apiserver

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"time"

	"k8s.io/client-go/rest"
)

// credentials are made afresh for each server and never touch the disk.
// The keys are elliptic because Kubernetes' default, RSA, takes a good part of a second to generate.
type credentials struct {
	listener    net.Listener
	token       string
	certificate tls.Certificate
	// signingKey signs ServiceAccount tokens.
	signingKey *ecdsa.PrivateKey
}

func newCredentials(listener net.Listener) (*credentials, error) {
	servingKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	signingKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "fluxgate"},
		NotBefore:             time.Now().Add(-time.Hour),
		NotAfter:              time.Now().AddDate(1, 0, 0),
		KeyUsage:              x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true,
		IsCA:                  true,
		DNSNames:              []string{"localhost"},
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, servingKey.Public(), servingKey)
	if err != nil {
		return nil, err
	}
	return &credentials{
		listener:    listener,
		token:       rand.Text(),
		certificate: tls.Certificate{Certificate: [][]byte{der}, PrivateKey: servingKey},
		signingKey:  signingKey,
	}, nil
}

func (c *credentials) clientConfig() *rest.Config {
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.certificate.Certificate[0]})
	return &rest.Config{
		Host:               "https://" + c.listener.Addr().String(),
		BearerToken:        c.token,
		TLSClientConfig:    rest.TLSClientConfig{CAData: authority},
		QPS:                -1,
		DisableCompression: true,
		WarningHandler:     rest.NoWarnings{},
		Proxy:              func(*http.Request) (*url.URL, error) { return nil, nil },
	}
}

func directConfig(handler http.Handler, token string) *rest.Config {
	return &rest.Config{
		Host:           "http://127.0.0.1",
		BearerToken:    token,
		Transport:      handlerTransport{handler},
		QPS:            -1,
		WarningHandler: rest.NoWarnings{},
	}
}

// handlerTransport answers a request by calling the handler.
type handlerTransport struct{ handler http.Handler }

func (h handlerTransport) RoundTrip(request *http.Request) (response *http.Response, err error) {
	// The server's filters pass a panic on, for the HTTP server to contain.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the API server crashed on this request: %v", cause)
		}
	}()
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	received := request.Clone(request.Context())
	received.RequestURI = request.URL.RequestURI()
	if received.Body == nil {
		received.Body = http.NoBody
	}
	recorder := httptest.NewRecorder()
	h.handler.ServeHTTP(recorder, received)
	return recorder.Result(), nil
}
