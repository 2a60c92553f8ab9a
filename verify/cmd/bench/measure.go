package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

type measurement struct {
	time time.Duration
	// peakBytes is the largest sum of resident memory over the process and its workers. It is zero without /proc.
	peakBytes int
}

func measure(ctx context.Context, program string, args ...string) (measurement, error) {
	command := exec.CommandContext(ctx, program, args...)
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	began := time.Now()
	if err := command.Start(); err != nil {
		return measurement{}, err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	var result measurement
	for sample := time.Tick(50 * time.Millisecond); ; {
		select {
		case <-sample:
			result.peakBytes = max(result.peakBytes, residentBytes(strconv.Itoa(command.Process.Pid)))
		case err := <-ended:
			result.time = time.Since(began)
			if err != nil {
				return result, fmt.Errorf("%s: %w\n%s", command, err, output.Bytes()[:min(output.Len(), 2000)])
			}
			return result, nil
		}
	}
}

func residentBytes(pid string) int {
	var size, pages int
	statm, _ := os.ReadFile(filepath.Join("/proc", pid, "statm"))
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	total := pages * os.Getpagesize()
	lists, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for _, child := range strings.Fields(string(children)) {
			total += residentBytes(child)
		}
	}
	return total
}

// median takes the median time and the highest peak.
func median(results []measurement) measurement {
	slices.SortFunc(results, func(a, b measurement) int { return cmp.Compare(a.time, b.time) })
	middle := results[len(results)/2]
	for _, result := range results {
		middle.peakBytes = max(middle.peakBytes, result.peakBytes)
	}
	return middle
}
