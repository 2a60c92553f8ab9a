package rehearse

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// process is a running controller.
type process struct {
	name    string
	command *exec.Cmd
	// metrics is its address, and log the file that takes its output.
	metrics, log string
	ended        chan struct{}
}

func writeKubeconfig(file string, config *rest.Config) error {
	const name = "rehearsal"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: config.Host, CertificateAuthorityData: config.CAData, DisableCompression: true}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: config.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, file)
}

// launch starts a controller in a directory of its own below scratch. It has only the given environment, and no PATH.
func launch(program Program, flags, environment []string, scratch string) (*process, error) {
	home, err := os.MkdirTemp(scratch, "controller-")
	if err != nil {
		return nil, err
	}
	p := &process{name: program.Name, log: filepath.Join(home, "log"), ended: make(chan struct{})}
	if p.metrics, err = freeAddress(); err != nil {
		return nil, err
	}
	log, err := os.Create(p.log)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	p.command = exec.Command(program.path, append(flags, "--metrics-addr="+p.metrics)...)
	p.command.Env = append([]string{"HOME=" + home, "TMPDIR=" + home}, environment...)
	p.command.Dir, p.command.Stdout, p.command.Stderr, p.command.SysProcAttr = home, log, log, childAttributes()
	if err := p.command.Start(); err != nil {
		return nil, fmt.Errorf("starting %s: %w", program.Name, err)
	}
	go func() {
		_ = p.command.Wait() // The state is read in failure.
		close(p.ended)
	}()
	return p, nil
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// kill gives it no time to wind down: it would fail the releases that are under way.
func (p *process) kill() {
	_ = p.command.Process.Kill() // It may have ended.
	<-p.ended
}

// failure is nil while the controller runs.
func (p *process) failure() error {
	select {
	case <-p.ended:
	default:
		return nil
	}
	log, _ := os.ReadFile(p.log) // Its exit status alone will do.
	lines := strings.Split(strings.TrimSpace(string(log)), "\n")
	said := lines[len(lines)-1]
	for _, line := range lines {
		if strings.HasPrefix(line, "panic:") || strings.HasPrefix(line, "unknown flag") || strings.HasPrefix(line, "invalid argument") {
			said = line
		}
	}
	return fmt.Errorf("%s ended (%s): %s", p.name, p.command.ProcessState, said)
}

var (
	direct = &http.Client{Transport: &http.Transport{}}
	// wantsCPU matches the heading of a goroutine that is not waiting for anything.
	wantsCPU = regexp.MustCompile(`^goroutine \d+ \[(running|runnable|syscall|preempted|copystack|GC assist)`)
)

// look asks the controller for its goroutines. Unlike time or CPU use, they tell a controller that has
// nothing to do from one that gets no turn on a busy machine. It also counts the workers that are in the middle of an object.
func (p *process) look(ctx context.Context) (idle bool, workers int) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.metrics+"/debug/pprof/goroutine?debug=2", nil)
	if err != nil {
		return false, 0
	}
	response, err := direct.Do(request)
	if err != nil {
		return false, 0
	}
	defer func() { _ = response.Body.Close() }()
	dump, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return false, 0
	}
	return readGoroutines(dump)
}

func readGoroutines(dump []byte) (idle bool, workers int) {
	for stack := range bytes.SplitSeq(dump, []byte("\n\n")) {
		// One takes signals, and the others answer this very question.
		bystander := bytes.Contains(stack, []byte("os/signal.")) || bytes.Contains(stack, []byte("net/http.(*conn"))
		if wantsCPU.Match(stack) && !bystander {
			return false, 0
		}
	}
	return true, bytes.Count(dump, []byte(".reconcileHandler("))
}
