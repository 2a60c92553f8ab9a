// Package rules turns the model of one cluster into findings. Each rule is a value in a file of its own.
package rules

import (
	"cmp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Rule is one kind of fault.
type Rule struct {
	// ID is kebab-case and never changes.
	ID string
	// Severity applies to each finding that does not set its own.
	Severity finding.Severity
	// Harm orders the findings of one severity. The default is finding.NeverStarts.
	Harm finding.Harm
	// Summary is one line. Explanation says why it matters and how to fix it.
	Summary, Explanation string
	// Explains lists the rules whose findings on the same object follow from this one's, and are shown only where it is ignored.
	Explains []string
	// Check is nil for a rule whose findings another stage makes, such as a failed build.
	Check func(*Pass) []finding.Finding
}

// Pass is what a rule may read. Rules run one at a time on a Pass, and clusters run concurrently.
type Pass struct {
	*fleet.Cluster
	Catalogue *catalogue.Catalogue
	// ExtraCRDs are those given with --crds: present in the cluster from the start.
	ExtraCRDs []*apiextensionsv1.CustomResourceDefinition
	// Audits remembers what was found of each gate, across clusters. It may be nil.
	Audits *audit.Cache
	// Tally counts the gates evaluated and the fixtures that they ran against.
	Tally struct{ Gates, Fixtures int }
	// OwnGates holds the directories of the repo's own gates that the tally includes.
	OwnGates []string

	shared map[any]any
}

// oncePerPass computes a value once a pass, for the rules that share it.
func oncePerPass[T any](pass *Pass, compute func(*Pass) T) T {
	key := (*T)(nil)
	if value, ok := pass.shared[key].(T); ok {
		return value
	}
	value := compute(pass)
	if pass.shared == nil {
		pass.shared = map[any]any{}
	}
	pass.shared[key] = value
	return value
}

// All returns every rule, sorted by id.
func All() []Rule {
	all := slices.Concat(buildRules, chartRules, dryRunRules, gateRules, releaseRules, upgradeRules, applyRules, orderRules,
		referenceRules, changeRules, configRules, []Rule{failureUnheard})
	slices.SortFunc(all, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
	return all
}

// Run is RunAll without the findings that follow from others.
func Run(pass *Pass) []finding.Finding {
	return slices.DeleteFunc(RunAll(pass), func(found finding.Finding) bool { return len(found.FollowsFrom) > 0 })
}

// RunAll returns the problems that earlier stages recorded and the findings of every rule.
func RunAll(pass *Pass) []finding.Finding {
	findings := slices.Clone(pass.Problems)
	all := All()
	for _, rule := range all {
		if rule.Check == nil {
			continue
		}
		for _, found := range rule.Check(pass) {
			if found.Rule = rule.ID; !isAboutStandIn(pass, found) {
				findings = append(findings, found)
			}
		}
	}
	warnOfRetries(pass, findings)
	return WithSeverities(markConsequences(findings, all))
}

// isAboutStandIn recognises a finding about the release that a chart on its own is given, which is a cluster's to write.
func isAboutStandIn(pass *Pass, found finding.Finding) bool {
	if len(pass.Appliers) < 2 || pass.Appliers[1].Chart == nil || !pass.Appliers[1].Chart.Alone {
		return false
	}
	return found.Position == pass.Appliers[1].Object.Source.Locate()
}

// markConsequences leaves in each finding's FollowsFrom the findings that are present and explain it.
func markConsequences(findings []finding.Finding, all []Rule) []finding.Finding {
	explainedBy := map[string][]string{}
	for _, rule := range all {
		for _, consequence := range rule.Explains {
			explainedBy[consequence] = append(explainedBy[consequence], rule.ID)
		}
	}
	present := map[finding.Ref]bool{}
	for _, found := range findings {
		present[finding.Ref{Rule: found.Rule, Object: found.Object}] = true
	}
	for i, found := range findings {
		causes := slices.Clone(found.FollowsFrom)
		for _, rule := range explainedBy[found.Rule] {
			causes = append(causes, finding.Ref{Rule: rule, Object: found.Object})
		}
		findings[i].FollowsFrom = append([]finding.Ref(nil), slices.DeleteFunc(causes, func(cause finding.Ref) bool { return !present[cause] })...)
	}
	return findings
}

// WithSeverities gives each finding the harm of its rule, and its severity too unless the finding has one.
func WithSeverities(findings []finding.Finding) []finding.Finding {
	byID := map[string]Rule{}
	for _, rule := range All() {
		byID[rule.ID] = rule
	}
	for i := range findings {
		rule := byID[findings[i].Rule]
		// A finding under an unregistered id must not pass for harmless.
		findings[i].Severity, findings[i].Harm = cmp.Or(findings[i].Severity, rule.Severity, finding.Error), rule.Harm
	}
	return findings
}
