package dryrun

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// concurrency is how many of one cluster's objects are judged at once. Most of them wait for a CRD, not for a core.
const concurrency = 16

// Check judges the cluster's objects, and appends to its Problems and Unchecked. It marks refused
// objects as Rejected, and returns how many objects got a verdict. An error means that it could not run.
func (r *Runner) Check(ctx context.Context, cluster *fleet.Cluster) (dryRun int, err error) {
	if r.invalid != nil {
		return 0, r.invalid
	}
	CheckStatic(cluster)
	around := r.surroundingsOf(cluster)
	requests := around.requests()
	verdicts, err := r.judgeAll(ctx, requests, r.judge)
	if err != nil {
		return 0, err
	}
	for i, request := range requests {
		if record(cluster, request.object, allowForNewerFlux(cluster, request, verdicts[i].Faults)) && verdicts[i].Sent {
			dryRun++
		}
	}
	around.checkAccounts()
	around.checkLimits()
	if err := r.checkRetries(ctx, around); err != nil {
		return 0, err
	}
	if reason := r.release.approximation(); reason != "" && r.options.Kubeconfig == "" {
		cluster.AddUnchecked(unchecked.KubernetesVersion, "", reason, "Pass --kubeconfig to dry-run on a server of that release.")
	}
	return dryRun, nil
}

// Anticipate starts on the objects of a cluster that is still being resolved, so that Check finds their verdicts ready.
// What joins the cluster later may change an object's input, and then this verdict is not the one asked for.
func (r *Runner) Anticipate(cluster *fleet.Cluster) {
	if r.invalid != nil || r.options.Kubeconfig != "" {
		return
	}
	// A chart may yet bring the CRD of an unknown kind.
	requests := slices.DeleteFunc(r.surroundingsOf(cluster).requests(), (*request).isOfUnknownKind)
	for _, request := range requests {
		// Resolving goes on changing the object, though never its content.
		request.object = new(*request.object)
	}
	// Check meets any failure again.
	go func() { _, _ = r.judgeAll(r.life, requests, r.judge) }()
}

func (s *clusterContext) requests() (requests []*request) {
	for _, object := range s.cluster.Objects {
		if !object.Rejected && isSent(object) {
			requests = append(requests, s.requestFor(object))
		}
	}
	return requests
}

func (r *Runner) judgeAll(ctx context.Context, requests []*request, judge judgement) ([]*verdict, error) {
	verdicts := make([]*verdict, len(requests))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	for i, request := range requests {
		if known, found := r.verdicts.Load(request.input); found {
			verdicts[i] = known.(*verdict)
			continue
		}
		group.Go(func() (err error) {
			if verdicts[i], err = r.verdictFor(ctx, request, judge); err != nil {
				return fmt.Errorf("dry run of %s: %w", request.object.ID(), err)
			}
			return nil
		})
	}
	return verdicts, group.Wait()
}

// isSent reports whether the controller applies the object at all.
func isSent(object *fleet.Object) bool {
	return object.Applier.Release != nil || !object.Marked("reconcile", "disabled") && !object.Marked("ssa", "ignore")
}

func isIgnoredTest(object *fleet.Object) bool {
	release := object.Applier.Release
	return slices.Equal(object.Hooks, []string{"test"}) &&
		release.GetInstall().GetRemediation().MustIgnoreTestFailures(release.GetTest().IgnoreFailures)
}

// record adds an object's faults to the cluster, and reports whether it was judged in full.
func record(cluster *fleet.Cluster, object *fleet.Object, faults []fault) (judged bool) {
	judged = true
	for _, fault := range faults {
		if fault.Rule == "" {
			cluster.AddUnchecked(fault.Unchecked, object.ID(), fault.Message, fault.Fix)
			judged = false
			continue
		}
		if fault.refuses() && isIgnoredTest(object) {
			fault.Severity, fault.Message = finding.Warning, fault.Message+" (the release ignores the failure of this test)"
		}
		cluster.Problems = append(cluster.Problems, fault.findingFor(object))
		if fault.refuses() {
			object.Rejected = true
		}
	}
	return judged
}

func (f fault) findingFor(object *fleet.Object) finding.Finding {
	found := object.Finding(f.Message, f.Fix, f.Path...).MendedBy(f.mendFor(object))
	found.Rule, found.Severity, found.Detail, found.Cause = f.Rule, f.Severity, f.Detail, f.Message
	// A release of Flux or of an API is one cause wherever it shows. Other faults share a cause when one line made them.
	if f.Rule == ruleid.DroppedField {
		// One slip is copied from file to file.
		found.Cause = f.Message
	} else if f.Rule != ruleid.APINotServed && f.Rule != ruleid.NeedsNewerFlux {
		found.Cause += " " + found.String()
	} else if f.Severity == finding.Warning {
		found.Cause = "the release is assumed"
	}
	if object.Template != "" {
		origin := fmt.Sprintf("rendered from %s by %s", object.Template, object.Applier.ID())
		found.Detail = strings.TrimPrefix(found.Detail+"\n"+origin, "\n")
		if chart := object.Applier.Chart; chart != nil && chart.Dir == "" {
			found.Fix += " The chart renders this object, so do it in the release's values or with a post-renderer."
		}
	}
	return found
}
