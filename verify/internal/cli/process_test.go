package cli

import (
	"bufio"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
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

func TestAHangUpCleansUpAndALaterRunClearsWhatAKillLeft(t *testing.T) {
	root, scratch := t.TempDir(), t.TempDir()
	if err := (fleetgen.Shape{Clusters: 1, Shared: 1, Own: 1, Changed: 1}).Write(root); err != nil {
		t.Fatal(err)
	}
	for _, ending := range []syscall.Signal{syscall.SIGKILL, syscall.SIGHUP} {
		if ending == syscall.SIGHUP && signal.Ignored(ending) {
			ending = syscall.SIGTERM
		}
		command, lines := startVerify(t, root, scratch, "--watch", "--static")
		lines.Scan()
		if err := syscall.Kill(-command.Process.Pid, ending); err != nil {
			t.Fatal(err)
		}
		_ = command.Wait()
		if left, _ := os.ReadDir(scratch); (len(left) > 0) != (ending == syscall.SIGKILL) {
			t.Errorf("after %s there is %v", ending, left)
		}
	}
}

func TestAFaultOfTheMachineIsNoFindingAndIsNotCached(t *testing.T) {
	root, cache := t.TempDir(), t.TempDir()
	if err := (fleetgen.Shape{Clusters: 1, Shared: 1, Own: 1, Changed: 1}).Write(root); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		limit, says string
		code        int
	}{
		{"-f 0", "file too large", exitCouldNotRun},
		{"-f 2000", "file too large", exitCouldNotRun},
		{"-v 2500000", "virtual memory is capped", exitCouldNotRun},
		{"-v 6000000", "0 errors", exitClean},
	} {
		if raceDetector && strings.HasPrefix(step.limit, "-v") {
			continue
		}
		command := exec.CommandContext(t.Context(), "sh", "-c", "ulimit "+step.limit+` && fluxgate verify "$0" --cache-dir "$1"`, root, cache)
		out, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != step.code || !strings.Contains(string(out), step.says) || strings.Contains(string(out), "goroutine") {
			t.Errorf("ulimit %s: %s\n%s", step.limit, command.ProcessState, out)
		}
	}
}

// raceDetector reserves terabytes of address space, and so cannot start under a cap.
var raceDetector = func() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}()
