package rehearse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// ownFlags leave nothing to the clock. The stand-ins say when a dependency is worth another look.
var ownFlags = []string{
	"--health-addr=0", "--log-level=error", "--kube-api-qps=1000", "--kube-api-burst=2000",
	"--requeue-dependency=24h", "--min-retry-delay=50ms", "--max-retry-delay=24h",
}

// keptFlags are those of the repo's own flags that change what a controller does with an object.
var keptFlags = []string{
	fleet.Concurrent, fleet.CustomApplyStageKinds, fleet.DefaultServiceAccount, fleet.NoCrossNamespaceRefs,
	fleet.WatchAllNamespaces, fleet.WatchLabelSelector, "override-manager",
}

// droppedGates would reach the network, need a container, or let a stand-in that answers at once cancel a wait by chance.
var droppedGates = []string{string(fleet.AllowDNSLookups), "OOMWatch", "CancelHealthCheckOnNewRevision"}

// deploymentsOf returns the cluster's controllers of one component, shards included.
func deploymentsOf(cluster *fleet.Cluster, component string) []*fleet.Controller {
	if shown := cluster.Flux.ControllersOf(component); len(shown) > 0 {
		return shown
	}
	return []*fleet.Controller{fleet.NewController(component, component, cluster.FluxNamespace(), nil)}
}

func flagsFor(cluster *fleet.Cluster, deployment *fleet.Controller, program Program) []string {
	flags := slices.Clone(ownFlags)
	if program.Name == fleet.KustomizeController {
		flags = append(flags, "--"+fleet.NoRemoteBases)
	}
	for _, name := range keptFlags {
		if value := deployment.Flag(name); value != "" && !fleet.HasPlaceholder(value) {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	var gates []string
	// A newer controller has defaults that the cluster's does not.
	switch newest := (fleet.FluxRelease{Minor: cmp.Or(program.fluxMinor(), fleet.NewestFluxMinor)}); {
	case program.Name == fleet.KustomizeController:
		gates = append(gates, fmt.Sprintf("%s=%t", fleet.StrictPostBuildSubstitutions, cluster.Enabled(deployment, fleet.StrictPostBuildSubstitutions)))
	case newest.AtLeast(fleet.SinceHelm4) && !cluster.FluxAtLeast(fleet.SinceHelm4):
		gates = append(gates, string(fleet.UseHelm3Defaults)+"=true")
	}
	for i, arg := range deployment.Args {
		settings, isGates := strings.CutPrefix(arg, "--feature-gates=")
		if i > 0 && deployment.Args[i-1] == "--feature-gates" {
			settings, isGates = arg, true
		}
		for setting := range strings.SplitSeq(settings, ",") {
			if gate, _, _ := strings.Cut(setting, "="); isGates && !slices.Contains(droppedGates, gate) && !fleet.HasPlaceholder(setting) {
				gates = append(gates, setting)
			}
		}
	}
	if len(gates) > 0 {
		flags = append(flags, "--feature-gates="+strings.Join(gates, ","))
	}
	return flags
}
