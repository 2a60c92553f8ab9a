package rules

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var waitNeedsDependant = Rule{
	ID: ruleid.WaitNeedsDependant, Severity: finding.Warning,
	Summary: "An object turns healthy only through something that waits for it",
	Explanation: "A Cluster API Cluster or MachineDeployment is Available once its nodes are ready, and they are ready once it has a pod network. " +
		"If the release or Kustomization that installs the network depends on the one that waits for it, neither ever finishes on a new cluster. " +
		"The kind's contract names such waits, and the repo's own gate is run on the status that the object has meanwhile.\n\n" +
		"Remove the dependency: Flux retries until the kubeconfig exists. Or wait for an earlier condition, such as ControlPlaneInitialized.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, wait := range oncePerPass(pass, findHeldWaits) {
			if wait.Dependant != nil {
				findings = append(findings, checkDependants(pass, wait)...)
			}
		}
		return findings
	},
}

var waitNeedsPerson = Rule{
	ID: ruleid.WaitNeedsPerson, Harm: finding.SlowDay, Severity: finding.Warning,
	Summary: "An object is set to stop until a person acts, and Flux waits for it",
	Explanation: "With a supervised update or manual activation the operator stops on purpose, and the object is neither healthy nor failed. " +
		"Each attempt then runs to its timeout, and everything that depends on it is held until someone acts.\n\n" +
		"Let the operator act by itself, or give the object a release or Kustomization that nothing waits for. " +
		"This is a note where the kind has no gate, and Flux's built-in check does the waiting.",
	Check: func(pass *Pass) (findings []finding.Finding) {
		for _, wait := range oncePerPass(pass, findHeldWaits) {
			if wait.Dependant == nil {
				findings = append(findings, personFinding(wait))
			}
		}
		return findings
	},
}

// heldWait is an applier that cannot turn Ready while an object is in a state that its operator cannot end.
type heldWait struct {
	catalogue.Wait
	item   *contents.Item
	waiter *fleet.Applier
}

func findHeldWaits(pass *Pass) (held []heldWait) {
	checkers := map[fleet.Key][]*fleet.Applier{}
	for _, applier := range pass.Appliers {
		for _, key := range order.Checks(applier) {
			checkers[key] = append(checkers[key], applier)
		}
	}
	for _, applier := range pass.Appliers {
		for _, item := range contentsOf(pass).Of(applier) {
			if item.Entry == nil || len(item.Entry.Contract.WaitsFor) == 0 || item.Object == nil || item.IsHook() {
				continue
			}
			waiters := slices.DeleteFunc(slices.Clone(checkers[item.Key]), func(checker *fleet.Applier) bool {
				return checker == applier || checker.Target != applier.Target
			})
			if startGraph(pass).Awaits(applier, item.Key) {
				waiters = append(waiters, applier)
			}
			for _, wait := range item.Entry.Contract.WaitsFor {
				for _, waiter := range waiters {
					if item.Meets(wait.If...) && isHeldBy(pass, waiter, item, wait) {
						held = append(held, heldWait{wait, item, waiter})
					}
				}
			}
		}
	}
	return held
}

// isHeldBy reports whether the waiter's check passes a healthy object, and not one in the state of the wait.
func isHeldBy(pass *Pass, waiter *fleet.Applier, item *contents.Item, wait catalogue.Wait) bool {
	fixtures, _ := item.Entry.Fixtures() // The proof of the entry reports fixtures that cannot be read.
	state := fixtures.End(wait.Timeline)
	// Another version of the API may have another status altogether.
	if state == nil || item.Object.GetAPIVersion() != item.Entry.Contract.Resource.APIVersion {
		return false
	}
	passes := func(sample catalogue.Sample) bool {
		verdict, _ := gate.Ungated(sample.Object)
		return verdict == gate.Current
	}
	if check := waiter.GateFor(item.GroupKind); check != nil {
		compiled, fault := auditsOf(pass).Compile(*check)
		passes = func(sample catalogue.Sample) bool {
			return fault == nil && compiled.Evaluate(context.Background(), sample.Object).Verdict == gate.Current
		}
	}
	return !passes(*state) && slices.ContainsFunc(fixtures.Samples, func(sample catalogue.Sample) bool {
		return sample.State == catalogue.StateHealthy && passes(sample)
	})
}

func personFinding(wait heldWait) finding.Finding {
	found := wait.item.Object.Finding(
		fmt.Sprintf("%s is set to wait for %s, and until then every attempt of %s runs to its timeout", wait.item, wait.What, wait.waiter.ID()),
		"Let the operator act by itself, or move the object to a release or Kustomization that nothing waits for.", wait.item.FieldOf(wait.If...)...)
	if found.About = wait.waiter.ID() + " " + wait.Timeline; wait.waiter.GateFor(wait.item.GroupKind) == nil {
		found.Severity = finding.Note
	}
	return found
}

// byTarget lists the appliers that reach another API server, by the kubeConfig that they use.
type byTarget map[string][]*fleet.Applier

func appliersByTarget(pass *Pass) byTarget {
	remote := byTarget{}
	for _, applier := range pass.Appliers {
		remote[applier.Target] = append(remote[applier.Target], applier)
	}
	return remote
}

func checkDependants(pass *Pass, wait heldWait) []finding.Finding {
	graph := startGraph(pass)
	var blocked *fleet.Applier
	for _, secret := range wait.item.KubeConfigs(wait.Dependant) {
		for _, applier := range oncePerPass(pass, appliersByTarget)[wait.item.Namespace+"/"+secret] {
			switch {
			case !endsWait(pass, applier, wait.Dependant):
			case !graph.Before(order.Ready.At(wait.waiter), order.Started.At(applier)):
				return nil
			case blocked == nil:
				blocked = applier
			}
		}
	}
	if blocked == nil {
		return nil
	}
	// The entry to remove is the first dependsOn, on the way up from the installer, that leads to the waiter.
	holder, at := blocked, []any{"metadata", "name"}
	for applier := blocked; applier != nil && at[0] == "metadata"; applier = applier.Parent {
		for _, edge := range graph.Into(order.Started.At(applier)) {
			if edge.Via == order.ViaDependsOn && (edge.From.Applier == wait.waiter || graph.Before(order.Ready.At(wait.waiter), edge.From)) {
				holder, at = applier, []any{"spec", "dependsOn", edge.Index}
			}
		}
	}
	found := aboutApplier(holder,
		fmt.Sprintf("deadlock on a new cluster: %s waits for %s, which waits for %s, and %s installs that only after %s is Ready",
			wait.waiter.ID(), wait.item, wait.What, blocked.ID(), wait.waiter.Name()),
		"Remove this dependency, since Flux retries until the kubeconfig exists, or make the gate wait for an earlier condition.", at...)
	found.About = wait.item.Key.String()
	return []finding.Finding{found}
}

func endsWait(pass *Pass, applier *fleet.Applier, dependant *catalogue.Dependant) bool {
	index := contentsOf(pass)
	return slices.Contains(index.ReleasesOf(dependant.Charts), applier) || slices.ContainsFunc(index.Of(applier), func(item *contents.Item) bool {
		pod, _ := item.PodSpec()
		return slices.ContainsFunc(fieldpath.Select(pod.Value, "volumes[].hostPath.path"), func(mounted fieldpath.Field) bool {
			return slices.Contains(dependant.HostPaths, path.Clean(mounted.Text()))
		})
	})
}
