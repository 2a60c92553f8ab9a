// Package fleetgen writes fleets of any size, for benchmarks and property tests.
package fleetgen

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/fluxgate/fluxgate"
)

// Shape says what sort of fleet to write. Each release has a source of its own.
type Shape struct {
	Clusters int
	// Shared releases come from one path. Own releases come through each cluster's overlay, which patches Changed of them.
	Shared, Own, Changed int
	// Charts makes the releases render a chart in the repo, and gates every fifth with our components.
	Charts bool
	// Varied gives each cluster its own variables, and one of five versions of a CRD.
	Varied bool
}

// Standard is the benchmark's fleet: 100 releases and 100 sources a cluster.
func Standard(clusters int) Shape { return Shape{Clusters: clusters, Shared: 60, Own: 40, Changed: 8} }

// Namespace holds every release.
const Namespace = "apps"

// ClusterName names the cluster at an index.
func ClusterName(index int) string { return fmt.Sprintf("c%04d", index) }

// Paths returns the directories that a cluster's Kustomizations build.
func Paths(index int) []string { return []string{"shared", "overlays/" + ClusterName(index)} }

// PatchFile is the file with which a cluster changes its releases.
func PatchFile(index int) string { return path.Join(Paths(index)[1], "values.yaml") }

type files map[string]string

// Write puts the fleet into root.
func (s Shape) Write(root string) error {
	out := files{}
	s.releases(out, "shared", s.Shared)
	s.releases(out, "base", s.Own)
	for index := range s.Clusters {
		s.cluster(out, index)
	}
	if s.Charts {
		out["charts/app/Chart.yaml"], out["charts/app/templates/app.yaml"] = chartFile, chartTemplate
		if err := out.copyComponents(); err != nil {
			return err
		}
	}
	return out.write(root)
}

func (f files) write(root string) error {
	for name, content := range f {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

var components = []string{"components/retry-on-failure", "components/gates/cnpg/cluster"}

func (f files) copyComponents() error {
	for _, dir := range components {
		entries, err := fs.ReadDir(fluxgate.Components, dir)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			content, err := fs.ReadFile(fluxgate.Components, path.Join(dir, entry.Name()))
			if err != nil {
				return err
			}
			f[path.Join(dir, entry.Name())] = string(content)
		}
	}
	return nil
}

func (s Shape) componentList(toRoot string) string {
	if !s.Charts {
		return ""
	}
	return "components:\n  - " + toRoot + strings.Join(components, "\n  - "+toRoot) + "\n"
}

func (s Shape) releases(out files, dir string, count int) {
	listing := kustomizationHeader
	for i := range count {
		name := fmt.Sprintf("%s-%02d", dir, i)
		labels, chart, extra := "{team: platform}", fmt.Sprintf(remoteChart, name), ""
		if s.Charts {
			chart = localChart
			if i%5 == 0 {
				labels, extra = "{gate.fluxgate/cnpg-cluster: enabled}", "    database: true\n"
			}
		}
		if s.Varied && i%5 == 0 {
			extra += "    host: " + name + ".${DOMAIN}\n"
		}
		out[path.Join(dir, name+".yaml")] = fmt.Sprintf(releaseFile, name, labels, chart, extra)
		listing += "  - " + name + ".yaml\n"
	}
	if dir == "shared" {
		listing += s.componentList("../")
	}
	out[path.Join(dir, "kustomization.yaml")] = listing
}

func (s Shape) cluster(out files, index int) {
	name, overlay := ClusterName(index), Paths(index)[1]
	postBuild, resources := "", "  - ../../base\n"
	if s.Varied {
		postBuild = fmt.Sprintf("  postBuild:\n    substitute:\n      DOMAIN: %s.example.com\n", name)
		out[path.Join(overlay, "widgets.yaml")] = fmt.Sprintf(widgetsFile, 10+index%5)
		resources += "  - widgets.yaml\n"
	}
	out[path.Join("clusters", name, "flux.yaml")] = namespaceFile +
		fmt.Sprintf(kustomizationFile, "shared", "shared", postBuild) +
		fmt.Sprintf(kustomizationFile, "own", overlay, postBuild+"  dependsOn:\n    - name: shared\n")
	out[path.Join(overlay, "kustomization.yaml")] = kustomizationHeader + resources + s.componentList("../../") + "patches:\n  - path: values.yaml\n"
	for i := range s.Changed {
		out[PatchFile(index)] += fmt.Sprintf(patchFile, (index+i)%s.Own, name)
	}
}
