package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// familyOf returns the entry of the family that a gate is for, or nil.
func familyOf(pass *Pass, check kustomize.CustomHealthCheck) *catalogue.Entry {
	if pass.Catalogue == nil {
		return nil
	}
	if entry := pass.Catalogue.ForKind(fleet.GateKind(check)); entry != nil && entry.Contract.Family != nil {
		return entry
	}
	return nil
}

// isSpareMember reports an entry that a family's label brings along with those that the applier has a use for.
// Where it has a use for none, the first of them speaks for all.
func isSpareMember(pass *Pass, applier *fleet.Applier, index int) bool {
	family := familyOf(pass, applier.Gates()[index])
	if family == nil || !carriesLabel(applier, family.Label) {
		return false
	}
	isMember := func(entry *catalogue.Entry) bool { return entry != nil && entry.Dir == family.Dir }
	return index > 0 && isMember(familyOf(pass, applier.Gates()[index-1])) ||
		slices.ContainsFunc(contentsOf(pass).Of(applier), func(item *contents.Item) bool { return isMember(item.Entry) })
}

// overreach reports a gate for a whole group that also holds one of its configuration kinds, which has no status to pass on.
func overreach(pass *Pass, applier *fleet.Applier, compiled *gate.Gate) *audit.Issue {
	if compiled.Check.Kind != "" {
		return nil
	}
	for _, item := range contentsOf(pass).Of(applier) {
		if item.Entry == nil || item.Entry.Contract.Family == nil || item.Entry.Contract.Role != catalogue.Configuration || item.Object == nil {
			continue
		}
		if check := applier.GateFor(item.GroupKind); check == nil || *check != compiled.Check || !startGraph(pass).Awaits(applier, item.Key) {
			continue
		}
		blank := &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": item.Object.GetAPIVersion(), "kind": item.Kind, "metadata": map[string]any{"generation": int64(1)}, "status": map[string]any{},
		}}
		if compiled.Evaluate(context.Background(), blank).Verdict != gate.Current {
			return &audit.Issue{Rule: ruleid.GateNeverPasses, Severity: finding.Error, Key: "apiVersion",
				Message: fmt.Sprintf("the entry has no kind, so it also holds %s, which never gets the status that it waits for", item),
				Fix:     fmt.Sprintf("Add an entry for %s with `current: \"true\"`. If the gate is a copy, `fluxgate add` writes it.", item.Kind)}
		}
	}
	return nil
}
