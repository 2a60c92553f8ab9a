package order_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/order"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// releases returns a root with count releases, each depending on those that dependsOn numbers.
func releases(count int, dependsOn func(i int) []int) *fleet.Cluster {
	root := &fleet.Applier{Kustomization: &kustomizev1.Kustomization{}}
	cluster := &fleet.Cluster{Appliers: []*fleet.Applier{root}}
	for i := range count {
		release := &helmv2.HelmRelease{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("r", i)}}
		for _, other := range dependsOn(i) {
			release.Spec.DependsOn = append(release.Spec.DependsOn, meta.DependencyReference{Name: fmt.Sprint("r", other)})
		}
		object := &fleet.Object{Unstructured: &unstructured.Unstructured{Object: map[string]any{"kind": "HelmRelease"}}, Applier: root}
		cluster.Appliers = append(cluster.Appliers, &fleet.Applier{Release: release, Object: object, Parent: root})
	}
	return cluster
}

func TestAgreesWithTheTransitiveClosure(t *testing.T) {
	const count = 7
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var direct [count][count]bool
		cluster := releases(count, func(i int) (others []int) {
			for other := range count {
				if random.IntN(7) == 0 {
					direct[i][other], others = true, append(others, other)
				}
			}
			return others
		})
		waits := direct
		for via := range count {
			for i := range count {
				for j := range count {
					waits[i][j] = waits[i][j] || waits[i][via] && waits[via][j]
				}
			}
		}
		graph, knots := order.New(cluster), 0
		for i := range count {
			leadsKnot := waits[i][i]
			for j := range count {
				if got := graph.Before(order.Ready.At(cluster.Appliers[j+1]), order.Started.At(cluster.Appliers[i+1])); got != waits[i][j] {
					t.Fatalf("r%d before r%d is %v in %v", j, i, got, direct)
				}
				leadsKnot = leadsKnot && (j >= i || !waits[i][j] || !waits[j][i])
			}
			if leadsKnot {
				knots++
			}
		}
		cycles := graph.Cycles()
		if len(cycles) != knots {
			t.Fatalf("got %d cycles, want %d in %v", len(cycles), knots, direct)
		}
		for _, cycle := range cycles {
			for i, edge := range cycle {
				if edge.From != cycle[(i+1)%len(cycle)].To {
					t.Fatalf("a cycle does not close in %v", direct)
				}
			}
		}
	}
}

func TestCircularSeesEdgesThatCloseOnlyTogether(t *testing.T) {
	cluster := releases(3, func(int) []int { return nil })
	needs := func(consumer, provider int) order.Edge {
		return order.Edge{From: order.Applied.At(cluster.Appliers[provider]), To: order.Applied.At(cluster.Appliers[consumer])}
	}
	got := order.New(cluster).Circular([]order.Edge{needs(1, 2), needs(2, 1), needs(3, 1)})
	if fmt.Sprint(got) != "[true true false]" {
		t.Errorf("got %v", got)
	}
}

func BenchmarkGraph(b *testing.B) {
	for _, count := range []int{200, 2000} {
		cluster := releases(count, func(i int) []int { return []int{i / 10, i / 2}[:min(i, 2)] })
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				graph := order.New(cluster)
				graph.Cycles()
				for i, applier := range cluster.Appliers {
					graph.Before(order.Ready.At(cluster.Appliers[i%10]), order.Started.At(applier))
				}
			}
		})
	}
}
