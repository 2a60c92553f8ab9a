package resolve_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding/findingtest"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

// appsCluster is the cluster of every case that brings none. Fields for its spec may follow it.
const appsCluster = `-- clusters/test/flux.yaml --
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef: {kind: GitRepository, name: flux-system}
`

var (
	wanted    = regexp.MustCompile(`# want (\w+) ([a-z-]+): (.*?)\r?$`)
	directive = regexp.MustCompile(`(?m)^(unchecked|object) (\S+)(?:: (.*))?$`)
)

// TestFaults runs each repo of testdata/faults. A line that should get a finding ends in
// "# want SEVERITY RULE: TEXT", and no other may get one. The comment at the top lists
// "unchecked OBJECT: TEXT" for all that is unchecked, and "object OBJECT: TEXT" for some of what is built.
func TestFaults(t *testing.T) {
	files, _ := filepath.Glob("testdata/faults/*.txtar")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			content, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			text := strings.Replace(string(content), "-- spec --\n", appsCluster, 1)
			if !strings.Contains(text, "-- clusters/") {
				text += appsCluster
			}
			archive := txtar.Parse([]byte(text))
			cluster := resolvetest.Cluster(t, text)
			findings := buildFindings(cluster)
			findingtest.CheckStyle(t, findings, cluster.Unchecked)
			checkFindings(t, archive, findings)
			checkDirectives(t, string(archive.Comment), cluster)
		})
	}
}

func buildFindings(cluster *fleet.Cluster) []finding.Finding {
	unchecked := slices.Clone(cluster.Unchecked)
	findings := rules.Run(&rules.Pass{Cluster: cluster, Catalogue: &catalogue.Catalogue{}})
	cluster.Unchecked = unchecked
	return finding.Merge(slices.DeleteFunc(findings, func(found finding.Finding) bool { return !rules.IsAboutBuilding(found.Rule) }))
}

func checkFindings(t *testing.T, archive *txtar.Archive, findings []finding.Finding) {
	for _, file := range archive.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			want := wanted.FindStringSubmatch(line)
			if want == nil {
				continue
			}
			at := finding.Position{File: file.Name, Line: i + 1}
			index := slices.IndexFunc(findings, func(found finding.Finding) bool {
				return found.Position == at && string(found.Severity) == want[1] && found.Rule == want[2] && strings.Contains(found.Message+" "+found.Fix, want[3])
			})
			if index < 0 {
				t.Errorf("%s: missing %s", at, want[0])
			} else {
				findings = slices.Delete(findings, index, index+1)
			}
		}
	}
	for _, found := range findings {
		t.Errorf("%s: unexpected %s %s: %s %s", found.Position, found.Severity, found.Rule, found.Message, found.Fix)
	}
}

func checkDirectives(t *testing.T, comment string, cluster *fleet.Cluster) {
	unchecked := slices.DeleteFunc(cluster.Unchecked, func(entry finding.Unchecked) bool { return strings.HasPrefix(entry.Object, "HelmRelease/") })
	for _, want := range directive.FindAllStringSubmatch(comment, -1) {
		if want[1] == "object" {
			if !slices.ContainsFunc(cluster.Objects, func(object *fleet.Object) bool {
				return object.ID() == want[2] && strings.Contains(fmt.Sprint(object.Object), want[3])
			}) {
				t.Errorf("missing %s", want[0])
			}
			continue
		}
		index := slices.IndexFunc(unchecked, func(entry finding.Unchecked) bool {
			return entry.Object == want[2] && strings.Contains(entry.Reason+" "+entry.Fix, want[3])
		})
		if index < 0 {
			t.Errorf("missing %s", want[0])
		} else {
			unchecked = slices.Delete(unchecked, index, index+1)
		}
	}
	for _, entry := range unchecked {
		t.Errorf("unexpectedly unchecked %s: %s", entry.Object, entry.Reason)
	}
}
