package repotest

import (
	"crypto/tls"
	"crypto/x509"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const standInCurl = "stand-in curl"

// curlPaths returns the values of PATH under which to run the rollout script. With the first, curl is
// this test binary, so that the tests need nothing beyond POSIX. The machine's own curl is tried as well.
func curlPaths(t *testing.T) map[string]string {
	t.Helper()
	dir := t.TempDir()
	check(t, os.Symlink(must(os.Executable()), filepath.Join(dir, "curl")))
	paths := map[string]string{standInCurl: dir + string(filepath.ListSeparator) + os.Getenv("PATH")}
	if _, err := exec.LookPath("curl"); err == nil {
		paths["curl"] = os.Getenv("PATH")
	} else if os.Getenv("CI") != "" {
		t.Fatal("CI must have curl, so that the script also runs with the tool that its image holds")
	}
	return paths
}

// curl implements the options that the rollout script uses, and refuses any other.
func curl(arguments []string) (exitCode int) {
	flags := flag.NewFlagSet("curl", flag.ExitOnError)
	for _, name := range []string{"silent", "show-error", "globoff"} {
		flags.Bool(name, false, "")
	}
	flags.String("noproxy", "", "")
	maxTime, authority := flags.Int("max-time", 0, ""), flags.String("cacert", "", "")
	header, writeOut := flags.String("header", "", ""), flags.String("write-out", "", "")
	_ = flags.Parse(arguments)

	roots := x509.NewCertPool()
	if *authority != "" {
		roots.AppendCertsFromPEM(must(os.ReadFile(*authority)))
	}
	web := http.Client{
		Timeout:   time.Duration(*maxTime) * time.Second,
		Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}},
	}
	request := must(http.NewRequest(http.MethodGet, flags.Arg(0), nil))
	if *header == "@-" {
		*header = string(must(io.ReadAll(os.Stdin)))
	}
	name, value, _ := strings.Cut(strings.TrimSpace(*header), ": ")
	request.Header.Set(name, value)

	status := 0
	if response, err := web.Do(request); err != nil {
		if exitCode = 7; os.IsTimeout(err) {
			exitCode = 28
		}
		fmt.Fprintf(os.Stderr, "curl: (%d) %v\n", exitCode, err)
	} else {
		defer func() { _ = response.Body.Close() }()
		status = response.StatusCode
		must(io.Copy(os.Stdout, response.Body))
	}
	fmt.Print(strings.NewReplacer(`\n`, "\n", "%{http_code}", fmt.Sprintf("%03d", status)).Replace(*writeOut))
	return exitCode
}
