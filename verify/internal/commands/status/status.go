// Package status says what is broken in a running cluster, causes first. It judges Flux's objects,
// what they applied, and the pods, volumes and nodes below, and links each to what it waits for.
package status

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Options configure a Diagnoser.
type Options struct {
	Catalogue *catalogue.Catalogue
	// Namespace, if set, limits the lists. What its objects wait for is still followed elsewhere.
	Namespace string
	// Skip names kinds, as Kind or Kind.group, that are not to be read.
	Skip []string
	// Now defaults to time.Now.
	Now func() time.Time
}

// Diagnoser diagnoses a cluster, once or many times.
type Diagnoser struct {
	options Options
	gates   *gate.Set
	// stored maps a storedRevision to its objects, so that a wait does not unpack every release in every round.
	stored sync.Map
}

// New compiles the catalogue's gates.
func New(options Options) (*Diagnoser, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	gates, err := gate.NewSet(options.Catalogue.Checks())
	if err != nil {
		return nil, err
	}
	return &Diagnoser{options: options, gates: gates}, nil
}

// pass is one diagnosis. Reads run concurrently and are remembered; judging is sequential, in a fixed order.
type pass struct {
	*Diagnoser
	reads   *reads
	now     time.Time
	summary Summary
	notes   []string

	// flux holds the Flux objects met so far; nil for one that is absent or unreadable.
	flux map[fleet.Key]*fluxObject
	// nodes holds every judged object; nil for one that is healthy or unreadable.
	nodes map[fleet.Key]*node
	// falselyReady maps an unhealthy object to the Ready appliers that it belongs to.
	falselyReady map[*node][]*fluxObject
	compiled     map[string]*gate.Set
	controllers  []*unstructured.Unstructured
}

// Diagnose reads the cluster once. A read that fails is listed in the report and costs nothing else.
func (d *Diagnoser) Diagnose(ctx context.Context, reader live.Reader) *Report {
	p := &pass{
		Diagnoser: d, reads: newReads(reader, d.options), now: d.options.Now().UTC().Truncate(time.Second),
		flux: map[fleet.Key]*fluxObject{}, nodes: map[fleet.Key]*node{},
		falselyReady: map[*node][]*fluxObject{}, compiled: map[string]*gate.Set{},
	}
	kinds := append(fluxKinds(), kindCertificate, kindClaim)
	if d.options.Namespace == "" {
		kinds = append(kinds, kindNode)
	}
	live.Each(kinds, func(_ int, kind schema.GroupKind) { p.reads.list(ctx, kind) })
	pods := p.readPods(ctx)

	objects := p.readFlux(ctx)
	p.readMembers(ctx, objects)
	p.judgeNodes(ctx)
	p.judgeClaims(ctx)
	p.judgePods(pods)
	for _, object := range objects {
		p.judgeFlux(ctx, object.key)
	}
	for _, certificate := range p.reads.list(ctx, kindCertificate).sorted() {
		p.judgeObject(ctx, certificate, nil)
	}
	p.linkOwners(ctx)
	p.linkControllers()
	return p.report(ctx)
}

func (p *pass) report(ctx context.Context) *Report {
	shown := p.shown()
	p.addEvents(ctx, shown)
	report := &Report{Version: Version, Time: p.now, Evidence: p.evidence(shown)}
	p.redact(ctx, report.Evidence, shown)
	report.Causes = p.causes(shown)
	report.Unchecked = p.reads.unchecked()
	p.noteScope(ctx)
	slices.Sort(p.notes)
	report.Notes = append([]string{}, slices.Compact(p.notes)...)
	p.summary.Causes, p.summary.Unchecked = len(report.Causes), len(report.Unchecked)
	report.Summary = p.summary

	switch {
	case len(report.Causes) > 0:
		report.Health = Unhealthy
	case len(report.Unchecked) > 0:
		report.Health = Incomplete
	case p.summary.Kustomizations+p.summary.Releases == 0:
		report.Health = Empty
	default:
		report.Health = Healthy
	}

	digest := sha256.New()
	for _, key := range sortedKeys(p.flux) {
		if object := p.flux[key]; object != nil {
			fmt.Fprintln(digest, key, object.raw.GetUID(), object.raw.GetGeneration(), object.Status.LastAttemptedRevision, object.Status.Artifact.Revision)
		}
	}
	report.fingerprint = string(digest.Sum(nil))
	return report
}

func (p *pass) note(format string, args ...any) {
	p.notes = append(p.notes, fmt.Sprintf(format, args...))
}

// noteScope says what was left out, so that "healthy" is not read as more than it is.
func (p *pass) noteScope(ctx context.Context) {
	for _, kind := range []schema.GroupKind{kindKustomization, kindRelease, kindGitRepository, kindCertificate} {
		if err := p.reads.list(ctx, kind).err; live.IsAbsent(err) {
			p.note("%v", err)
		}
	}
	for _, kind := range p.options.Skip {
		p.note("%s was not read, as --skip asks", kind)
	}
	if p.options.Namespace != "" {
		p.note("only namespace %s and what it waits for were read, and no nodes", p.options.Namespace)
	}
}

func (p *pass) evidence(shown []*node) Evidence {
	evidence := Evidence{Controllers: p.controllers}
	failing := map[fleet.Key]bool{}
	for _, n := range shown {
		failing[n.key] = true
		for _, applier := range p.falselyReady[n] {
			failing[applier.key] = true
		}
		if n.object != nil && p.flux[n.key] == nil {
			evidence.Unhealthy = append(evidence.Unhealthy, n.object)
		}
	}
	for _, key := range sortedKeys(p.flux) {
		object := p.flux[key]
		if object == nil {
			continue
		}
		evidence.Flux = append(evidence.Flux, object.raw)
		evidence.Secrets = append(evidence.Secrets, object.secrets()...)
		if failing[key] && key.GroupKind == kindRelease && !object.remote() {
			evidence.Failing = append(evidence.Failing, object.release())
		}
	}
	slices.SortFunc(evidence.Secrets, compareKeys)
	evidence.Secrets = slices.Compact(evidence.Secrets)
	return evidence
}

func compareKeys(a, b fleet.Key) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Group, b.Group))
}

func sortedKeys[V any](byKey map[fleet.Key]V) []fleet.Key {
	return slices.SortedFunc(maps.Keys(byKey), compareKeys)
}
