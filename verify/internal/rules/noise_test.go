package rules

import (
	"slices"
	"testing"

	repo "github.com/fluxgate/fluxgate/verify/internal/analysis/order/ordertest"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

func TestAnUngatedResourceMattersWhereSomethingCountsOnIt(t *testing.T) {
	ks := repo.Kustomization
	secret := repo.Object("external-secrets.io/v1", "ExternalSecret", "default/login", "")
	route := repo.Object("gateway.networking.k8s.io/v1", "HTTPRoute", "default/web", "")
	issuer := repo.Object("cert-manager.io/v1", "ClusterIssuer", "/ca", "")
	user := repo.Object("v1", "Pod", "default/web", "spec: {containers: [{name: web, image: web, envFrom: [{secretRef: {name: login}}]}]}")
	runScenarios(t,
		given("a route", ks("apps", waiting, route), ks("later", after("apps"))).finds("note ungated-resource"),
		given("a secret that no dependant reads", ks("apps", waiting, secret, user), ks("later", after("apps"))).finds("note ungated-resource"),
		given("a secret that a dependant reads", ks("apps", waiting, secret), ks("later", after("apps"), user)).finds("warning ungated-resource|login"),
		given("an issuer with no dependant", ks("apps", waiting, issuer)).finds("note ungated-resource"),
		given("an issuer with one", ks("apps", waiting, issuer), ks("later", after("apps"))).finds("warning ungated-resource"),
	)
}

func TestABootstrapDirectoryMayBreakADeadlock(t *testing.T) {
	stuck := repo.Kustomization("apps", "", repo.Release("operator", "", repo.WidgetCRD("")), repo.Widget("default/w"))
	runScenarios(t,
		given("without", stuck).finds("error start-deadlock"),
		given("with", stuck).with(func(pass *Pass) { pass.Bootstrap = "bootstrap" }).finds("warning start-deadlock|unless bootstrap provides"),
	)
}

func TestOneLineWithManyOwnersIsOneFinding(t *testing.T) {
	var findings []finding.Finding
	for _, pair := range []string{"ab", "ac", "ad"} {
		findings = append(findings, finding.Finding{Message: pair, Cause: pair, Position: finding.Position{File: "shared.yaml", Line: 1}})
	}
	findings = append(findings, finding.Finding{Message: "ef", Cause: "ef", Position: finding.Position{File: "other.yaml", Line: 1}})
	joinBy(findings, func(found finding.Finding) string { return found.File })
	folded := finding.Fold(findings)
	if len(folded) != 2 || len(folded[0].Also) != 2 || folded[0].Also[1].Message != "ad" {
		t.Errorf("got %+v", folded)
	}
}

func TestTheGravestComesFirst(t *testing.T) {
	want := []string{ruleid.PathMissing, ruleid.UninstallDeletesData, ruleid.NamespaceNotCreated, ruleid.GatePassesEarly, ruleid.CRDNotOrdered, ruleid.IgnoreUnused}
	var findings []finding.Finding
	for i, rule := range slices.Backward(want) {
		found := finding.Finding{Rule: rule, Severity: finding.Warning, Position: finding.Position{File: "a.yaml", Line: len(want) - i}}
		if i == 0 {
			found.Severity = finding.Error
		}
		findings = append(findings, found)
	}
	var got []string
	for _, found := range finding.Merge(WithSeverities(findings)) {
		got = append(got, found.Rule)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
