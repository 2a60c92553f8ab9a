// Package rehearse lets Flux's real controllers bring a cluster up on the embedded API server.
package rehearse

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/failure"
	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse/standin"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// maxTakes bounds how often a cluster is brought up: one wait that runs out may let another begin.
const maxTakes = 4

// Options describe one rehearsal.
type Options struct {
	standin.Options
	// Commits are pushed in turn, each once the cluster has come to rest. Only what the last one does is reported.
	Commits []*standin.Commit
	// Fail, unless it is nil, is an applier of the last commit.
	Fail      *fleet.Applier
	Catalogue *catalogue.Catalogue
	Search    Search
	// Progress hears of each stage.
	Progress func(string)
}

// Run returns a *MissingError if a controller that the cluster needs is not at hand.
//
// A timeout that was shortened for all would fail healthy releases on a busy machine. So none passes at first.
// If the cluster comes to rest in waits whose end would matter, it is brought up anew, with only those shortened.
func Run(ctx context.Context, options Options) (*Report, error) {
	programs, err := findPrograms(options)
	if err != nil {
		return nil, err
	}
	expiring := make([]map[fleet.Key]bool, len(options.Commits))
	for i := range expiring {
		expiring[i] = map[fleet.Key]bool{}
	}
	for take := 1; ; take++ {
		s := &stage{Options: options, programs: programs, expiring: expiring, final: take == maxTakes}
		if report, err := s.play(ctx); report != nil || err != nil {
			return report, err
		}
		options.Progress("some waits can never end, so the cluster is brought up again to let them time out")
	}
}

func findPrograms(options Options) ([]Program, error) {
	needed, hidden := false, false
	for _, commit := range options.Commits {
		for _, applier := range commit.Appliers {
			needed = needed || applier.Release != nil && applier.Home() == ""
			hidden = hidden || applier.State == fleet.Broken
		}
	}
	// What fluxgate cannot build may hold releases, if Flux can.
	if programs, err := options.Search.Find(fleet.KustomizeController, fleet.HelmController); needed || hidden && err == nil {
		return programs, err
	}
	return options.Search.Find(fleet.KustomizeController)
}

// stage is one cluster, from nothing to its end.
type stage struct {
	Options
	programs []Program
	// expiring holds, for each commit, the appliers whose waits run out.
	expiring []map[fleet.Key]bool
	final    bool

	world       *standin.World
	controllers []*process
	notes       []standin.Note
}

func (s *stage) head() *standin.Commit { return s.Commits[len(s.Commits)-1] }

// play returns no report if it has added to expiring.
func (s *stage) play(ctx context.Context) (*Report, error) {
	scratch, err := os.MkdirTemp("", "fluxgate-rehearse-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if s.world, err = standin.Start(ctx, s.Options.Options); err != nil {
		return nil, err
	}
	defer s.world.Stop()
	defer s.stopControllers()

	var now standin.Moment
	var before []Outcome
	for i, commit := range s.Commits {
		var failing fleet.Key
		if commit == s.head() && s.Fail != nil {
			failing = standin.KeyOf(s.Fail)
		}
		if i > 0 {
			before = outcomesOf(now, Masker(s.Commits))
			s.Progress("the base has come to rest, so the change is merged")
			if _, err := s.world.Deleted(); err != nil {
				return nil, err
			}
		}
		if err := s.world.Push(commit, s.expiring[i], failing); err != nil {
			return nil, err
		}
		if i == 0 {
			if err := s.startControllers(scratch); err != nil {
				return nil, err
			}
		}
		if now, err = s.settle(ctx); err != nil {
			return nil, err
		}
		if stuck := worthExpiring(commit, now, commit != s.head(), s.expiring[i]); len(stuck) > 0 && !s.final {
			for _, key := range stuck {
				s.expiring[i][key] = true
			}
			return nil, nil
		}
	}
	s.stopControllers()
	return s.report(ctx, now, before)
}

// settle waits for rest, and once more if that ends a hold which Flux never noticed.
func (s *stage) settle(ctx context.Context) (standin.Moment, error) {
	for {
		now, err := s.awaitRest(ctx)
		if err != nil {
			return now, err
		}
		if healed, err := s.world.Heal(); err != nil || !healed {
			return now, err
		}
	}
}

// worthExpiring returns the waits after whose timeout Flux would do something other than give up or wait again.
func worthExpiring(commit *standin.Commit, now standin.Moment, changeFollows bool, expired map[fleet.Key]bool) (stuck []fleet.Key) {
	starved := map[string]bool{}
	for _, a := range now.Appliers {
		starved[a.Kind] = starved[a.Kind] || a.Unseen
	}
	for _, a := range now.Appliers {
		if expired[a.Key] || !a.Waiting && !a.Terminating {
			continue
		}
		matters := changeFollows || starved[a.Kind] || a.Behind || a.Terminating
		if declared := commit.Declared(a.Key); declared != nil && declared.Release != nil {
			policy := failure.PolicyOf(declared.Release, commit.FeatureGate(declared, fleet.DefaultToRetryOnFailure))
			matters = matters || policy.CleanupOnFail || slices.ContainsFunc([]failure.Action{policy.Install, policy.Upgrade}, func(action failure.Action) bool {
				return action.Retry || action.Uninstalls() || action.RollsBack()
			})
		}
		if matters {
			stuck = append(stuck, a.Key)
		}
	}
	return stuck
}

func (s *stage) startControllers(scratch string) error {
	kubeconfig := filepath.Join(scratch, "kubeconfig")
	if err := writeKubeconfig(kubeconfig, s.world.Config); err != nil {
		return err
	}
	cluster := s.head().Cluster
	for _, program := range s.programs {
		if minor := program.fluxMinor(); minor != 0 && !cluster.Flux.Assumed && minor != cluster.FluxRelease().Minor {
			s.notes = append(s.notes, standin.Note{
				Object: program.Name, Reason: fmt.Sprintf("it is of Flux 2.%d, and stood in for that of Flux %s", minor, cluster.FluxRelease()),
			})
		}
		for _, deployment := range deploymentsOf(cluster, program.Name) {
			// Go's HTTP client sends all but loopback to the proxy, which refuses it.
			environment := []string{
				"KUBECONFIG=" + kubeconfig, "RUNTIME_NAMESPACE=" + deployment.Namespace, "HTTP_PROXY=" + s.world.Proxy(), "HTTPS_PROXY=" + s.world.Proxy(),
			}
			controller, err := launch(program, flagsFor(cluster, deployment, program), environment, scratch)
			if err != nil {
				return err
			}
			s.controllers = append(s.controllers, controller)
		}
	}
	return nil
}

func (s *stage) stopControllers() {
	for _, controller := range s.controllers {
		controller.kill()
	}
	s.controllers = nil
}
