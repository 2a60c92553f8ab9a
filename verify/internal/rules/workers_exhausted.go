package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

var workersExhausted = Rule{
	ID:       ruleid.WorkersExhausted,
	Harm:     finding.SlowDay,
	Severity: finding.Warning,
	Summary:  "Waiting parents can occupy every worker of the controller that their children need",
	Explanation: "A release or Kustomization holds one of its controller's workers for its whole wait, and each controller has four by default. " +
		"When that many parents wait at once for children of the same kind, no worker is left to reconcile a child, and the parents run into their timeouts.\n\n" +
		"Raise `--concurrent`, order the parents with `dependsOn`, or put parents and children on different shards. " +
		"The flag is read from the controller's Deployment or from a FluxInstance's patches.",
	Check: checkWorkers,
}

func shardOf(applier *fleet.Applier) string {
	if applier.Object == nil {
		return ""
	}
	return applier.Object.GetLabels()["sharding.fluxcd.io/key"]
}

func checkWorkers(pass *Pass) (findings []finding.Finding) {
	graph := startGraph(pass)
	// A pool is one controller's workers.
	type pool struct{ kind, shard string }
	var pools []pool
	parents := map[pool][]*fleet.Applier{}
	for _, applier := range pass.Appliers {
		if !applier.Suspended() && slices.ContainsFunc(graph.Into(order.Ready.At(applier)), func(edge order.Edge) bool {
			child := edge.From.Applier
			return edge.From.Stage == order.Ready && child.Parent == applier && child.Kind() == applier.Kind() && shardOf(child) == shardOf(applier)
		}) {
			key := pool{applier.Kind(), shardOf(applier)}
			if parents[key] == nil {
				pools = append(pools, key)
			}
			parents[key] = append(parents[key], applier)
		}
	}
	for _, key := range pools {
		controller, workers := "helm-controller", graph.Controllers.HelmWorkers
		if key.kind != fleet.KindHelmRelease.Kind {
			controller, workers = "kustomize-controller", graph.Controllers.KustomizeWorkers
		}
		if workers == 0 || len(parents[key]) < workers || key.kind == fleet.KindResourceSet.Kind {
			continue
		}
		if together := mostAtOnce(graph, parents[key]); len(together) >= workers {
			slices.SortFunc(together, func(a, b *fleet.Applier) int { return strings.Compare(a.ID(), b.ID()) })
			var names []string
			for _, parent := range together[:workers] {
				names = append(names, parent.Name())
			}
			findings = append(findings, aboutApplier(together[0],
				fmt.Sprintf("%d parents can wait for their children at once, and %s has %d workers, so %s can leave none for the children",
					len(together), controller, workers, strings.Join(names, ", ")),
				fmt.Sprintf("Run %s with `--concurrent=%d` or more, or order the parents with dependsOn.", controller, len(together)+1), "metadata", "name"))
		}
	}
	return findings
}

// mostAtOnce groups parents by how many of them must finish, one after another, before they start.
// Within a group none waits for another's Ready.
func mostAtOnce(graph *order.Graph, parents []*fleet.Applier) (most []*fleet.Applier) {
	counted := map[order.Event]bool{}
	for _, parent := range parents {
		counted[order.Ready.At(parent)] = true
	}
	paths := graph.Longest(func(edge order.Edge) int64 {
		if counted[edge.From] {
			return 1
		}
		return 0
	})
	groups := map[int64][]*fleet.Applier{}
	for _, parent := range parents {
		level := paths.Weight(order.Started.At(parent))
		if groups[level] = append(groups[level], parent); len(groups[level]) > len(most) {
			most = groups[level]
		}
	}
	return most
}
