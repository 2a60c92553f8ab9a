package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve/resolvetest"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding/findingtest"
)

// scenario is a repo and all that the order and release rules say of it.
type scenario struct {
	name  string
	parts []repo.Part
	// want holds one entry a finding: its severity and rule, then after each | a phrase of its message or fix.
	want   []string
	adjust func(*Pass)
	// files, if set, is the repo as a txtar archive. judge replaces startFindings.
	files string
	judge func(*Pass) []finding.Finding
}

func given(name string, parts ...repo.Part) scenario { return scenario{name: name, parts: parts} }

func (s scenario) finds(want ...string) scenario {
	s.want = want
	return s
}

func (s scenario) with(adjust func(*Pass)) scenario {
	s.adjust = adjust
	return s
}

func startFindings(pass *Pass) (findings []finding.Finding) {
	// The rules about labels run only to explain what follows from them.
	for _, rule := range slices.Concat(orderRules, releaseRules, upgradeRules, applyRules, []Rule{labelInvalid, labelWithoutEffect}) {
		if rule.Check == nil {
			continue
		}
		for _, found := range rule.Check(pass) {
			found.Rule = rule.ID
			findings = append(findings, found)
		}
	}
	warnOfRetries(pass, findings)
	return slices.DeleteFunc(WithSeverities(markConsequences(findings, All())), func(found finding.Finding) bool {
		return len(found.FollowsFrom) > 0 || found.Rule == labelInvalid.ID || found.Rule == labelWithoutEffect.ID
	})
}

// runScenarios fails on a finding that is not expected as it does on one that is missing.
func runScenarios(t *testing.T, scenarios ...scenario) {
	t.Helper()
	known, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			pass := &Pass{Catalogue: known}
			if s.files != "" {
				pass.Cluster = resolvetest.Cluster(t, s.files)
			} else {
				pass.Cluster = repo.Cluster(t, s.parts...)
			}
			if s.judge == nil {
				s.judge = startFindings
			}
			if s.adjust != nil {
				s.adjust(pass)
			}
			var got []string
			findings := s.judge(pass)
			findingtest.CheckStyle(t, findings, pass.Unchecked)
			for _, found := range findings {
				got = append(got, fmt.Sprintf("%s %s: %s: %s => %s", found.Severity, found.Rule, found.Object, found.Message, found.Fix))
				if found.File == "" || found.Line == 0 || found.Fix == "" {
					t.Errorf("a finding lacks its place or its fix: %+v", found)
				}
			}
			for _, want := range s.want {
				phrases := strings.Split(want, "|")
				i := slices.IndexFunc(got, func(text string) bool {
					return strings.HasPrefix(text, phrases[0]+":") && !slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(text, phrase) })
				})
				if i < 0 {
					t.Errorf("missing: %s", want)
					continue
				}
				got = slices.Delete(got, i, i+1)
			}
			for _, text := range got {
				t.Errorf("unexpected: %s", text)
			}
		})
	}
}

// Fragments of specs that many scenarios share.
const (
	waiting      = "wait: true, retryInterval: 1m"
	retryBoth    = "install: {strategy: {name: RetryOnFailure} }, upgrade: {strategy: {name: RetryOnFailure} }"
	gateOnWidget = "healthCheckExprs: [{apiVersion: demo.example.com/v1, kind: Widget, current: status.ready}]"
	dbGate       = "healthCheckExprs: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, current: status.ready}]"
	withStatus   = "status: {type: object, properties: {ready: {type: boolean} } }"
)

func after(names ...string) string {
	return "dependsOn: [{name: " + strings.Join(names, "}, {name: ") + "}]"
}

func both(specs ...string) string { return strings.Join(specs, ", ") }

func database(name string) repo.Part {
	return repo.Object("postgresql.cnpg.io/v1", "Cluster", "default/"+name, "spec: {instances: 1}")
}

func volumeClaim(name, spec string) repo.Part {
	return repo.Object("v1", "PersistentVolumeClaim", "default/"+name, "spec: { "+spec+" }")
}

func hookJob(events, spec string) repo.Part {
	return repo.Object("batch/v1", "Job", "default/setup", "spec: { "+spec+" }").Hook(events)
}

func standalone(pass *Pass) { pass.Standalone = true }

func BenchmarkStartRules(b *testing.B) {
	known, err := catalogue.Builtin()
	if err != nil {
		b.Fatal(err)
	}
	for _, count := range []int{200, 800} {
		parts := []repo.Part{repo.Remote("cnpg", "cloudnative-pg", retryBoth)}
		for i := range count {
			name := fmt.Sprint("app", i)
			parts = append(parts, repo.Namespace(name), repo.Release(name+"/app", both(retryBoth, dbGate, "dependsOn: [{name: cnpg, namespace: default}]"),
				database(name), repo.ConfigMap(name+"/settings"), volumeClaim(name, "")))
		}
		cluster := repo.Cluster(b, repo.Kustomization("apps", waiting, parts...))
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if found := startFindings(&Pass{Cluster: cluster, Catalogue: known}); len(found) > 0 {
					b.Fatal(found[0])
				}
			}
		})
	}
}
