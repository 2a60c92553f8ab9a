package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fluxgate/fluxgate/verify/internal/fleetgen"
	"github.com/fluxgate/fluxgate/verify/internal/model/fluxcrds"
)

// baseline is what teams run today: kustomize build for each Kustomization, piped to a server-side dry run.
func (b *bench) baseline(root string) error {
	if !installed("kustomize") {
		return nil
	}
	builds, err := b.eachPath(root, `kustomize build "$1" > /dev/null`)
	if err != nil {
		return err
	}
	printRow("`kustomize build` alone", measurement{time: builds}, "")
	if installed("kubeconform") {
		if err := b.kubeconform(root); err != nil {
			return err
		}
	}
	if !installed("kubectl", "kube-apiserver", "etcd") {
		return nil
	}
	server, err := startStockServer(b.ctx, filepath.Join(b.dir, "server"))
	if err != nil {
		return err
	}
	defer server.stop()
	whole, err := b.eachPath(root, `set -o pipefail; kustomize build "$1" | kubectl --kubeconfig "$2" --cache-dir "$2.cache" apply --server-side --dry-run=server -f - > /dev/null`, server.kubeconfig)
	if err == nil {
		printRow("baseline: the builds piped to `kubectl`", measurement{time: whole}, "")
	}
	return err
}

func installed(programs ...string) bool {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			fmt.Printf("| not measured: %s is not on PATH | | | |\n", program)
			return false
		}
	}
	return true
}

// eachPath runs a script on each Kustomization's directory, two clusters at a time.
func (b *bench) eachPath(root, script string, args ...string) (time.Duration, error) {
	group, ctx := errgroup.WithContext(b.ctx)
	group.SetLimit(2)
	began := time.Now()
	for index := range b.clusters {
		group.Go(func() error {
			for _, path := range fleetgen.Paths(index) {
				command := exec.CommandContext(ctx, "bash", append([]string{"-c", script, "bench", filepath.Join(root, path)}, args...)...)
				if output, err := command.CombinedOutput(); err != nil {
					return fmt.Errorf("%s: %w\n%s", path, err, output)
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return time.Since(began), err
}

// kubeconform times schema validation alone, on objects that are built beforehand.
func (b *bench) kubeconform(root string) error {
	built, schemas := filepath.Join(b.dir, "built"), filepath.Join(b.dir, "schemas")
	for _, dir := range []string{built, schemas} {
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	for _, crd := range fluxcrds.CRDs("HelmRelease", "HelmRepository") {
		schema, err := json.Marshal(crd.Spec.Versions[0].Schema.OpenAPIV3Schema)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(schemas, strings.ToLower(crd.Spec.Names.Kind)+".json"), schema, 0o644); err != nil {
			return err
		}
	}
	if _, err := b.eachPath(root, `kustomize build "$1" > "$2/$$.yaml"`, built); err != nil {
		return err
	}
	result, err := measure(b.ctx, "kubeconform", "-n", "2", "-schema-location", filepath.Join(schemas, "{{.ResourceKind}}.json"), built)
	if err == nil {
		printRow("`kubeconform` on the built objects, builds not included", result, "")
	}
	return err
}
