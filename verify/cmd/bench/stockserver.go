package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"k8s.io/client-go/util/keyutil"

	"github.com/fluxgate/fluxgate/verify/internal/fleetgen"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
)

// stockServer is kube-apiserver and etcd as separate programs, on loopback, with the Flux CRDs.
type stockServer struct {
	kubeconfig string
	programs   []*exec.Cmd
}

const kubeconfigFile = `{"apiVersion": "v1", "kind": "Config", "current-context": "bench",
"contexts": [{"name": "bench", "context": {"cluster": "bench", "user": "bench"}}],
"clusters": [{"name": "bench", "cluster": {"server": "https://127.0.0.1:%d", "certificate-authority": %q}}],
"users": [{"name": "bench", "user": {"token": %q}}]}`

func startStockServer(ctx context.Context, dir string) (*stockServer, error) {
	ports, err := freePorts(3)
	if err != nil {
		return nil, err
	}
	key, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return nil, err
	}
	file := func(name string) string { return filepath.Join(dir, name) }
	s, token := &stockServer{kubeconfig: file("kubeconfig")}, rand.Text()
	if err := errors.Join(
		os.RemoveAll(dir), os.MkdirAll(dir, 0o700), os.WriteFile(file("key"), key, 0o600),
		os.WriteFile(file("tokens"), []byte(token+",bench,1,system:masters\n"), 0o600),
		os.WriteFile(s.kubeconfig, fmt.Appendf(nil, kubeconfigFile, ports[2], file("apiserver.crt"), token), 0o600),
	); err != nil {
		return nil, err
	}
	etcd, peer := fmt.Sprintf("http://127.0.0.1:%d", ports[0]), fmt.Sprintf("http://127.0.0.1:%d", ports[1])
	for _, program := range []*exec.Cmd{
		exec.CommandContext(ctx, "etcd", "--data-dir", file("etcd"), "--listen-client-urls", etcd, "--advertise-client-urls", etcd, "--listen-peer-urls", peer),
		exec.CommandContext(ctx, "kube-apiserver", "--etcd-servers", etcd, "--cert-dir", dir, "--token-auth-file", file("tokens"),
			"--bind-address", "127.0.0.1", "--advertise-address", "127.0.0.1", "--endpoint-reconciler-type", "none", "--secure-port", fmt.Sprint(ports[2]),
			"--service-account-issuer", "https://localhost", "--service-account-key-file", file("key"), "--service-account-signing-key-file", file("key"),
			"--service-cluster-ip-range", "10.0.0.0/24", "--watch-cache=false", "--enable-priority-and-fairness=false"),
	} {
		if err := program.Start(); err != nil {
			s.stop()
			return nil, err
		}
		s.programs = append(s.programs, program)
	}
	if err := s.prepare(ctx); err != nil {
		s.stop()
		return nil, err
	}
	return s, nil
}

func (s *stockServer) prepare(ctx context.Context) error {
	manifests := fmt.Appendf(nil, `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": %q}}`, fleetgen.Namespace)
	for _, crd := range fluxcrds.CRDs("HelmRelease", "HelmRepository") {
		encoded, err := json.Marshal(crd)
		if err != nil {
			return err
		}
		manifests = append(manifests, encoded...)
	}
	kubectl := func(input []byte, args ...string) error {
		command := exec.CommandContext(ctx, "kubectl", append([]string{"--kubeconfig", s.kubeconfig, "--cache-dir", s.kubeconfig + ".cache"}, args...)...)
		command.Stdin = bytes.NewReader(input)
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("the stock API server: %w: %s", err, output)
		}
		return nil
	}
	for attempt := 0; ; attempt++ {
		err := kubectl(nil, "get", "--raw", "/readyz")
		if err == nil {
			break
		}
		if attempt == 120 || ctx.Err() != nil {
			return err
		}
		time.Sleep(500 * time.Millisecond)
	}
	if err := kubectl(manifests, "apply", "--server-side", "-f", "-"); err != nil {
		return err
	}
	return kubectl(nil, "wait", "--for", "condition=Established", "crd", "--all")
}

func (s *stockServer) stop() {
	for _, program := range s.programs {
		_ = program.Process.Kill()
		_ = program.Wait()
	}
}

func freePorts(count int) ([]int, error) {
	var ports []int
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }()
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
}
