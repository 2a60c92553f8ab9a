package repotest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func runAction(t *testing.T, script, dir string, env ...string) (output string, exit int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "sh", must(filepath.Abs(root+"/action/"+script)))
	command.Dir, command.Env = dir, append([]string{"PATH=" + dir + ":" + os.Getenv("PATH")}, env...)
	printed, _ := command.CombinedOutput()
	return string(printed), command.ProcessState.ExitCode()
}

func archiveOf(t *testing.T, binary string) []byte {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	check(t, files.WriteHeader(&tar.Header{Name: "fluxgate", Mode: 0o755, Size: int64(len(binary))}))
	must(files.Write([]byte(binary)))
	check(t, files.Close())
	check(t, zipped.Close())
	return archive.Bytes()
}

func TestActionDownloadsItsRelease(t *testing.T) {
	archive := archiveOf(t, "released")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tag, file, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/acme/fluxgate/releases/download/"), "/")
		name := "fluxgate_" + tag + "_linux_amd64.tar.gz"
		switch {
		case r.URL.Path == "/storage":
			must(w.Write(archive))
		case tag == "v4":
			w.WriteHeader(http.StatusForbidden)
		case file == "checksums.txt" && strings.HasPrefix(tag, "v"):
			must(fmt.Fprintf(w, "0000  other.tar.gz\n%x  %s\n", sha256.Sum256(archive), name))
		case file == name && tag == "v1":
			http.Redirect(w, r, "/storage", http.StatusFound)
		case file == name && tag == "v2":
			must(w.Write(archiveOf(t, "tampered")))
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	for _, test := range []struct {
		name, ref, arch, binary, says string
		exit                          int
	}{
		{"a release", "v1", "X64", "released", "", 0},
		{"a wrong checksum", "v2", "X64", "", "does not match its checksum", 1},
		{"a listed archive is gone", "v3", "X64", "", "does not have it", 1},
		{"a refusal is no reason to build", "v4", "X64", "", "answered 403", 1},
		{"a commit", "0a1b2c3", "X64", "", "is built", 0},
		{"another platform", "v1", "ARM64", "", "is built", 0},
		{"the action in the same repo", "", "X64", "", "is built", 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := t.TempDir()
			output, exit := runAction(t, "download.sh", dir, "RUNNER_TEMP="+dir, "RUNNER_OS=Linux", "RUNNER_ARCH="+test.arch,
				"GITHUB_PATH="+dir+"/path", "GITHUB_OUTPUT="+dir+"/output", "GITHUB_SERVER_URL="+server.URL,
				"GITHUB_ACTION_PATH="+must(filepath.Abs(root)), "ACTION_REPOSITORY=acme/fluxgate", "ACTION_REF="+test.ref)
			binary, _ := os.ReadFile(dir + "/fluxgate-bin/fluxgate")
			outputs, _ := os.ReadFile(dir + "/output")
			builds := regexp.MustCompile(`^source=[0-9a-f]{64}\ngo=1\.\d+\n$`).Match(outputs)
			if exit != test.exit || string(binary) != test.binary || !strings.Contains(output, test.says) || builds != (test.says == "is built") {
				t.Errorf("exit code %d, binary %q, outputs %q: %s", exit, binary, outputs, output)
			}
		})
	}
}

func TestActionPassesInputsAsText(t *testing.T) {
	// The stand-in prints its arguments, and exits with the code that the test sets for the command.
	const standIn = "#!/bin/sh\nprintf '[%s]' \"$@\"\nif [ \"$1\" = verify ]; then exit \"$VERIFY\"; fi\nexit \"$DIFF\"\n"
	const (
		shared   = "[--pull=true][--strict=true][--var][a=$(pwd);][*]"
		allowed  = shared + "[--allow-delete=*/a/*][--allow-delete=B//b][--allow-delete=C//c]"
		verified = "[verify][--format][github]" + shared + "[--][-my repo]"
		summary  = "[diff][--base=`pwd` x][--format][markdown]" + allowed + "[--][-my repo]"
		logged   = verified + "[diff][--base=`pwd` x][--format][github]" + allowed + "[--pull=false][--][-my repo]"
	)
	for _, test := range []struct {
		name, base, verify, diff, log, summary string
		exit                                   int
	}{
		{"no base", "", "0", "1", verified, "", 0},
		{"clean", "`pwd` x", "0", "0", verified, summary, 0},
		{"findings still get a summary", "`pwd` x", "1", "0", verified, summary, 1},
		{"a failing diff is in the log", "`pwd` x", "0", "1", logged, summary, 1},
		{"a chart cannot be pulled", "`pwd` x", "2", "1", logged, summary, 2},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := t.TempDir()
			check(t, os.WriteFile(dir+"/fluxgate", []byte(standIn), 0o700))
			output, exit := runAction(t, "verify.sh", dir, "GITHUB_STEP_SUMMARY="+dir+"/summary", "VERIFY="+test.verify, "DIFF="+test.diff,
				"INPUT_PATH=-my repo", "INPUT_PULL=true", "INPUT_STRICT=true", "INPUT_BASE="+test.base, "INPUT_ALLOW_DELETE=*/a/*\n",
				"INPUT_ARGS=--allow-delete B//b --var a=$(pwd);\n* --allow-delete=C//c")
			if got, _ := os.ReadFile(dir + "/summary"); exit != test.exit || output != test.log || string(got) != test.summary {
				t.Errorf("exit code %d\n output: %s\nsummary: %s", exit, output, got)
			}
		})
	}
}
