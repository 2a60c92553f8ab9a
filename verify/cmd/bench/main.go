// Command bench times fluxgate on generated fleets, beside kustomize and kubectl on a stock API server.
// It takes kustomize, kubectl, kube-apiserver, etcd and kubeconform from PATH, and says which it lacks.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fluxgate/fluxgate/verify/internal/fleetgen"
)

type bench struct {
	ctx            context.Context
	fluxgate, dir  string
	clusters, runs int
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	b := &bench{ctx: ctx}
	flag.StringVar(&b.fluxgate, "fluxgate", "bin/fluxgate", "the binary to time")
	flag.IntVar(&b.clusters, "clusters", 100, "clusters in each fleet; the large one has ten times as many")
	flag.IntVar(&b.runs, "runs", 3, "runs of each case, of which the median is shown")
	flag.StringVar(&b.dir, "keep", "", "write the fleets into this directory and leave them there")
	only := flag.String("only", "baseline,standard,large,charts,varied", "the parts to run")
	flag.Parse()
	err := b.run(strings.Split(*only, ","), flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// run times the chosen parts, then each further repo given.
func (b *bench) run(parts, repos []string) (err error) {
	if b.dir == "" {
		if b.dir, err = os.MkdirTemp("", "fluxgate-bench-"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(b.dir) }()
	}
	standard := fleetgen.Standard(b.clusters)
	root, err := b.write("standard", standard)
	if err != nil {
		return err
	}
	fmt.Println("| Case | Time | Peak memory | Compared |\n|---|---|---|---|")
	var base baseline
	if slices.Contains(parts, "baseline") {
		if base, err = b.baseline(root); err != nil {
			return err
		}
	}
	var cold measurement
	if slices.Contains(parts, "standard") {
		if cold, err = b.standard(root, base); err != nil {
			return err
		}
	}
	withCharts, varied := standard, standard
	withCharts.Charts, varied.Varied = true, true
	for _, fleet := range []struct {
		part, title string
		shape       fleetgen.Shape
	}{
		{"large", fmt.Sprintf("%d clusters, cold", 10*b.clusters), fleetgen.Standard(10 * b.clusters)},
		{"charts", "rendered charts and our components, cold", withCharts},
		{"varied", "differing CRDs and variables, cold", varied},
	} {
		if !slices.Contains(parts, fleet.part) {
			continue
		}
		root, err := b.write(fleet.part, fleet.shape)
		if err != nil {
			return err
		}
		result, err := b.verify(root, b.emptyCache)
		if err != nil {
			return err
		}
		printRow(fleet.title, result, ratio(result.time, cold.time, "times the cold run"))
	}
	return b.repos(repos)
}

func (b *bench) write(name string, shape fleetgen.Shape) (string, error) {
	root := filepath.Join(b.dir, name)
	return root, shape.Write(root)
}

func (b *bench) standard(root string, base baseline) (cold measurement, err error) {
	edits := 0
	edit := func() error {
		edits++
		file := filepath.Join(root, fleetgen.PatchFile(0))
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		return os.WriteFile(file, fmt.Appendf(content, "    edit%d: true\n", edits), 0o644)
	}
	for i, step := range []struct {
		title   string
		before  func() error
		flags   []string
		against time.Duration
		what    string
	}{
		{"cold", b.emptyCache, nil, base.whole, "the baseline"},
		{"after editing one overlay", edit, nil, base.whole, "the baseline"},
		{"nothing changed", func() error { return nil }, nil, base.whole, "the baseline"},
		{"`--static`, cold", b.emptyCache, []string{"--static"}, base.builds, "the builds alone"},
	} {
		result, err := b.verify(root, step.before, step.flags...)
		if err != nil {
			return cold, err
		}
		if i == 0 {
			cold = result
		}
		printRow(step.title, result, ratio(step.against, result.time, "times faster than "+step.what))
	}
	return cold, nil
}

func (b *bench) repos(roots []string) error {
	for _, root := range roots {
		result, err := b.verify(root, b.emptyCache)
		if err != nil {
			return err
		}
		absolute, _ := filepath.Abs(root)
		printRow(filepath.Base(absolute)+", cold", result, "")
	}
	return nil
}

func (b *bench) emptyCache() error { return os.RemoveAll(filepath.Join(b.dir, "cache")) }

// verify times runs that exit 0, so that a fleet which fails early cannot look fast.
func (b *bench) verify(root string, before func() error, flags ...string) (measurement, error) {
	var results []measurement
	for range b.runs {
		if err := before(); err != nil {
			return measurement{}, err
		}
		result, err := measure(b.ctx, b.fluxgate, append([]string{"verify", root, "--cache-dir", filepath.Join(b.dir, "cache")}, flags...)...)
		if err != nil {
			return result, err
		}
		results = append(results, result)
	}
	return median(results), nil
}

func ratio(a, b time.Duration, unit string) string {
	if a == 0 || b == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f %s", a.Seconds()/b.Seconds(), unit)
}

func printRow(title string, result measurement, compared string) {
	memory := ""
	if result.peakBytes > 0 {
		memory = fmt.Sprintf("%d MB", result.peakBytes/1e6)
	}
	fmt.Printf("| %s | %.2f s | %s | %s |\n", title, result.time.Seconds(), memory, compared)
}
