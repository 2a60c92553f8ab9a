package resolve

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/worker"
	"github.com/fluxgate/fluxgate/verify/internal/load/render"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// releaseState is what the releases of one cluster share.
type releaseState struct {
	Hooks
	// open holds the releases with something to report that depends on what else the cluster turns out to hold.
	open []*release
	// postponed holds the releases that were put back to wait for CRDs, with their first render.
	postponed map[*fleet.Applier]*rendered
	served    map[string]*servedAPIs

	// pulledReads has a lock because jobs look up dependencies and remote bases.
	pulledMutex sync.Mutex
	pulledReads inputs.Set
}

// release is one HelmRelease on its way into the cluster.
type release struct {
	*run
	applier *fleet.Applier
	chart   chartLocation
	values  *mergedValues
	// rendered is nil while the chart is not at hand.
	rendered *rendered
	traced   *releaseSecrets
	request  render.Request
	// schemaSkipped means that only unknown values broke the schema, so the chart was rendered without it.
	schemaSkipped bool
	// valuesOpen means that the cluster may give the release more values than the repo shows.
	valuesOpen bool
}

// prepareRelease follows the contract of prepare.
func (c *run) prepareRelease(applier *fleet.Applier, policy waitPolicy) job {
	r := &release{run: c, applier: applier, chart: c.locateChart(applier)}
	if policy < waitForNothing && (r.chart.undeclared || c.awaitsAPI(applier)) {
		return nil
	}
	objects := c.valuesObjects(applier)
	if policy == waitForAll && slices.Contains(objects, nil) {
		return nil
	}
	r.values = c.mergeValues(applier, objects)
	r.valuesOpen = r.values.incomplete || c.cluster.Standalone || slices.ContainsFunc(r.values.gaps, func(gap valuesGap) bool {
		return applier.Release.Spec.ValuesFrom[gap.index].Kind == fleet.KindSecret.Kind
	})
	if r.chart.undeclared && c.reportMisnamedSource(applier, r.chart.ref, r.chart.refPath...) {
		r.chart.reported = true
	}
	if r.chart.from == nil || r.values.failed {
		return immediately(r.commit)
	}
	if previous := c.releases.Previous; previous != nil {
		if from := previous(applier); from != nil {
			applier.Chart.Upgrade = &fleet.Upgrade{From: from}
		}
	}
	if show := c.releases.BeforeRender; show != nil {
		c.releases.BeforeRender = nil
		show(c.cluster)
	}
	served := c.servedOn(applier.Target)
	return func() func() {
		r.render(served)
		return r.commit
	}
}

// render runs as a job.
func (r *release) render(served *servedAPIs) {
	request := render.Request{
		Chart: r.chart.source, Release: render.ReleaseOf(r.applier.Release),
		Values: r.values.merged, ValuesIncomplete: r.values.incomplete, Helm3: !r.cluster.FluxAtLeast(fleet.SinceHelm4),
	}
	if stated, err := version.ParseGeneric(r.KubeVersion); err == nil {
		request.KubeMinor = int(stated.Minor())
	}
	request.Release.PostRenderStrategy = r.cluster.PostRenderStrategyOf(r.applier)
	request.AnyKindInCRDsDir = !r.cluster.FluxAtLeast(fleet.SinceOnlyCRDsInCRDsDir)
	r.asUpgrade(&request)
	// Each answer may ask for more. The request grows only by what the chart needs, so clusters share renders.
	for {
		r.rendered, r.request = r.renderOnce(request), request
		apis := served.relevantTo(r.rendered, r.applier, request.APIs)
		switch failure := r.rendered.Failure; {
		case len(r.rendered.Missing) > 0:
			archives := r.pulledDependencies(r.rendered.Missing)
			if archives == nil {
				return
			}
			request.Chart.Archives = archives
		case len(apis) > len(request.APIs):
			request.APIs = apis
		case r.supplyLookups(&request):
		case failure != nil && failure.Stage == render.StageSchema && !slices.ContainsFunc(failure.Violations, r.isCertain):
			request.Release.SkipSchema, request.Release.SkipUpgradeSchema, r.schemaSkipped = true, true, true
		default:
			return
		}
	}
}

func (r *release) commit() {
	chart := r.applier.Chart
	chart.Name, chart.Version, chart.Values, chart.ValuesIncomplete = r.chart.name, r.chart.version, r.values.merged, r.values.incomplete
	r.releases.served = nil
	if r.rendered != nil && r.rendered.err != nil && !errors.As(r.rendered.err, new(*worker.Failure)) {
		r.err = cmp.Or(r.err, r.rendered.err)
	}
	if r.rendered != nil && r.postpone() {
		return
	}
	r.cluster.SecretValues = append(r.cluster.SecretValues, r.values.secrets...)
	r.reportValuesFaults()
	if r.rendered != nil {
		r.addRendered()
	}
	switch {
	case r.chart.problem != nil:
		r.applier.State = fleet.Broken
		r.problem(ruleid.ChartMissing, *r.chart.problem)
	case r.chart.reported || r.values.failed || r.rendered != nil && (r.rendered.err != nil || r.rendered.Failure != nil):
		r.applier.State = fleet.Broken
	case r.chart.reason != "":
		r.applier.State = fleet.Unavailable
		r.cluster.AddUnchecked(r.chart.id, r.applier.ID(), r.chart.reason, r.chart.fix)
	}
	if r.rendered != nil || len(r.values.gaps) > 0 {
		r.releases.open = append(r.releases.open, r)
	}
}

// concludeReleases runs when nothing more will join the cluster.
func (c *run) concludeReleases() {
	c.reads.Include(c.releases.pulledReads)
	providers := sync.OnceValue(c.valuesProviders)
	for _, r := range c.releases.open {
		if r.reportGaps(providers) {
			r.applier.State = fleet.Broken
		} else if r.rendered != nil {
			r.conclude()
		}
	}
}

func (r *release) conclude() {
	limit, overLimit := errors.AsType[*worker.Failure](r.rendered.err)
	switch {
	case overLimit:
		r.reportLimit(limit)
	case r.rendered.Failure != nil && r.lacksSubmodule(r.applier, r.chart.from, r.rendered.Inputs):
	case r.rendered.Failure != nil:
		r.reportFailure(r.rendered.Failure)
	case r.applier.State == fleet.Resolved:
		r.reportLeftovers()
		r.reportIdleChart()
		r.checkLookups()
		r.addRetry()
	}
}
