package cli

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/fleetgen"
)

// startVerify runs the command in a process group of its own, with scratch as its temporary directory.
func startVerify(t *testing.T, root, scratch string, flags ...string) (*exec.Cmd, *bufio.Scanner) {
	command := exec.CommandContext(t.Context(), "fluxgate", append([]string{"verify", root, "--cache-dir", t.TempDir()}, flags...)...)
	command.Env = append(os.Environ(), "TMPDIR="+scratch)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return command, bufio.NewScanner(out)
}

func interruptAndCheck(t *testing.T, command *exec.Cmd, scratch string) {
	if err := syscall.Kill(-command.Process.Pid, syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if _ = command.Wait(); command.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("it ended with %s", command.ProcessState)
	}
	if syscall.Kill(-command.Process.Pid, 0) == nil {
		t.Error("a worker is still running")
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestCtrlCLeavesNothing(t *testing.T) {
	root := t.TempDir()
	if err := fleetgen.Standard(300).Write(root); err != nil {
		t.Fatal(err)
	}
	// The delays aim at start-up, the server's start and the builds; the checks hold wherever they land.
	for _, delay := range []time.Duration{0, 200 * time.Millisecond, time.Second} {
		scratch := t.TempDir()
		command, _ := startVerify(t, root, scratch, "--watch")
		for entries := []os.DirEntry(nil); len(entries) == 0 && t.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
			entries, _ = os.ReadDir(scratch)
		}
		time.Sleep(delay)
		interruptAndCheck(t, command, scratch)
	}
}

func TestWatchFollowsEdits(t *testing.T) {
	root, scratch := t.TempDir(), t.TempDir()
	if err := (fleetgen.Shape{Clusters: 2, Shared: 1, Own: 1, Changed: 1}).Write(root); err != nil {
		t.Fatal(err)
	}
	command, lines := startVerify(t, root, scratch, "--watch", "--format", "json")
	await := func(text string) {
		for lines.Scan() {
			if strings.Contains(lines.Text(), text) {
				return
			}
		}
		t.Fatalf("the output ended before %s", text)
	}
	await(`"errors": 0`)
	added := filepath.Join(root, "clusters", fleetgen.ClusterName(1), "added.yaml")
	if err := os.WriteFile(added, []byte("apiVersion: v1\nkind: Namespace\nmetadata: {name: Not_A_Name}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	await(`"errors": 1`)
	if err := os.Remove(added); err != nil {
		t.Fatal(err)
	}
	await(`"errors": 0`)
	interruptAndCheck(t, command, scratch)
}
