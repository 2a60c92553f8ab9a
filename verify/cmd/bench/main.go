// Command bench times fluxgate on generated repos, beside another fluxgate and beside kustomize and kubectl on a stock API server.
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

	"github.com/fluxgate/fluxgate/verify/internal/fleetgen"
)

type bench struct {
	ctx                   context.Context
	fluxgate, beside, dir string
	clusters, runs        int
	// flags go to every run on a repo that was given, and edit names the file to change in it.
	flags, edit string
	edited      int
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	b := &bench{ctx: ctx}
	flag.StringVar(&b.fluxgate, "fluxgate", "bin/fluxgate", "the binary to time")
	flag.StringVar(&b.beside, "beside", "", "another fluxgate binary to time in the same run")
	flag.IntVar(&b.clusters, "clusters", 100, "clusters in each fleet; the large one has ten times as many")
	flag.IntVar(&b.runs, "runs", 3, "runs of each case, of which the median is shown")
	flag.StringVar(&b.dir, "keep", "", "write the repos into this directory and leave them there")
	flag.StringVar(&b.flags, "flags", "", "flags for the runs on further repos, such as --chart")
	flag.StringVar(&b.edit, "edit", "", "a committed HelmRelease in each further repo, ending in its values: edits to it are timed, and undone")
	only := flag.String("only", "apps,growth,baseline,standard,large,charts,varied", "the parts to run")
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
	fmt.Println("| Case | Time | Peak memory | The other binary |\n|---|---|---|---|")
	standard := fleetgen.Standard(b.clusters)
	withCharts, varied := standard, standard
	withCharts.Charts, varied.Varied = true, true
	cold := func(title string, flags ...string) func(string) error {
		return func(root string) error { return b.cold(title, subject{root: root, flags: flags}) }
	}
	dangling := func(title string) func(string) error {
		return func(root string) error {
			return b.cold(title, subject{root: root, flags: []string{"--static"}, mayFail: true})
		}
	}
	for i, part := range []struct {
		name  string
		write func(root string) error
		time  func(root string) error
	}{
		{"apps", fleetgen.Apps{Rendered: 84, Remote: 30}.Write, b.apps},
		{"growth", fleetgen.Chain{Releases: 600}.Write, cold("a chain of 600 releases, `--static`", "--static")},
		{"growth", fleetgen.Chain{Releases: 6000}.Write, cold("a chain of 6,000", "--static")},
		{"growth", fleetgen.Chain{Releases: 600, Dangling: true}.Write, dangling("600 missing dependencies, `--static`")},
		{"growth", fleetgen.Chain{Releases: 6000, Dangling: true}.Write, dangling("6,000 missing dependencies")},
		{"baseline", standard.Write, b.baseline},
		{"standard", standard.Write, b.standard},
		{"large", fleetgen.Standard(10 * b.clusters).Write, cold(fmt.Sprintf("%d clusters, cold", 10*b.clusters))},
		{"charts", withCharts.Write, cold("rendered charts and our components, cold")},
		{"varied", varied.Write, cold("differing CRDs and variables, cold")},
	} {
		if !slices.Contains(parts, part.name) {
			continue
		}
		root := filepath.Join(b.dir, fmt.Sprint(part.name, i))
		if err := part.write(root); err != nil {
			return err
		}
		if err := part.time(root); err != nil {
			return err
		}
	}
	for _, root := range repos {
		if err := b.given(root); err != nil {
			return err
		}
	}
	return nil
}
