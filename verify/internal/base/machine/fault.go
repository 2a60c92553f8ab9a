// Package machine deals with the computer that fluxgate runs on: its faults, which are never the repo's, and its temporary files.
package machine

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// ExitCode is that of a run that the machine has stopped.
const ExitCode = 2

// NoScratch starts the text of every failure to write a temporary file.
const NoScratch = "cannot write a temporary file"

var faults = []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM, syscall.EIO}

// FaultIn returns the machine's fault that an error's text names, or nil. It goes by text, since kustomize, Helm and
// the API server keep nothing else of an error. The rest is dropped, as it may quote a secret.
func FaultIn(text string) error {
	if _, cause, found := strings.Cut(text, NoScratch); found {
		return fmt.Errorf("%s%s", NoScratch, cause)
	}
	for _, fault := range faults {
		if strings.Contains(text, ": "+fault.Error()) {
			return fmt.Errorf("this machine failed to read or write: %w", fault)
		}
	}
	return nil
}

// Abort ends the process, for a library that would otherwise panic or exit in a goroutine of its own.
func Abort(cause error) {
	fmt.Fprintln(os.Stderr, "fluxgate:", cause)
	RemoveScratch()
	os.Exit(ExitCode)
}
