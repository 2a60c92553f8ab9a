package engine

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"slices"
	"sync"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
	"github.com/fluxgate/fluxgate/verify/internal/base/inputs"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/load/discover"
	"github.com/fluxgate/fluxgate/verify/internal/load/resolve"
	"github.com/fluxgate/fluxgate/verify/internal/model/config"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
	"github.com/fluxgate/fluxgate/verify/internal/report"
	"github.com/fluxgate/fluxgate/verify/internal/rules"
)

// Outcome is all that a report needs of one cluster or leftover. It holds no secret value:
// it is what the cache keeps, and what a shard hands to merge.
type Outcome struct {
	Entry report.Entry `json:"entry"`
	// UnusedFile is set for a leftover: the file whose use by a cluster voids this outcome.
	UnusedFile string `json:"unless,omitempty"`
	// Uses lists the leftovers' files that this cluster read.
	Uses      []string              `json:"uses,omitempty"`
	Counts    report.Summary        `json:"counts"`
	Findings  Findings              `json:"findings"`
	Unchecked []finding.Unchecked   `json:"unchecked"`
	Ignores   config.ClusterIgnores `json:"marks,omitzero"`
	// OwnGates lists the directories of the repo's own gates that this cluster uses.
	OwnGates []string `json:"ownGates,omitempty"`
	// Proved has the counts of each such directory, in the outcome of the proof.
	Proved map[string]report.Summary `json:"proved,omitempty"`
	// Plan is set when the options ask for graphs.
	Plan *plan.Plan `json:"-"`
	// EveryCommit is for diff.
	EveryCommit EveryCommit `json:"-"`
	// reads is set when the options ask to keep it.
	reads inputs.Set
}

// Findings keep their causes in JSON, which a report's do not.
type Findings []finding.Finding

type findingWithCause struct {
	finding.Finding
	Cause       string        `json:"cause,omitempty"`
	FollowsFrom []finding.Ref `json:"followsFrom,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (f Findings) MarshalJSON() ([]byte, error) {
	stored := make([]findingWithCause, len(f))
	for i, found := range f {
		found.Identify()
		stored[i] = findingWithCause{found, found.Cause, found.FollowsFrom}
	}
	return json.Marshal(stored)
}

// UnmarshalJSON implements json.Unmarshaler.
func (f *Findings) UnmarshalJSON(data []byte) error {
	var stored []findingWithCause
	err := json.Unmarshal(data, &stored)
	for _, entry := range stored {
		entry.Finding.Cause, entry.Finding.FollowsFrom = entry.Cause, entry.FollowsFrom
		*f = append(*f, entry.Finding)
	}
	return err
}

// cached is an answer with the files that it depends on.
type cached struct {
	Reads   inputs.Set
	Outcome Outcome
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16])
}

// throughCache returns the stored answer for subject if no file that it read has changed, and else computes it.
func (e *Engine) throughCache(subject any, compute func() (cached, error)) (cached, error) {
	key, err := json.Marshal([]any{e.settings, subject})
	if err != nil {
		return cached{}, err
	}
	if stored, ok := e.store.Get(string(key)); ok {
		var answer cached
		if gob.NewDecoder(bytes.NewReader(stored)).Decode(&answer) == nil && e.checker.Unchanged(answer.Reads) {
			return answer, nil
		}
	}
	answer, err := compute()
	if err == nil && e.store != nil {
		var encoded bytes.Buffer
		if gob.NewEncoder(&encoded).Encode(answer) == nil {
			e.store.Put(string(key), encoded.Bytes())
		}
	}
	return answer, err
}

func (e *Engine) check(ctx context.Context, entry discover.Entry) (cached, error) {
	if entry.ReferencedByFlux {
		return cached{Outcome: Outcome{Entry: report.Entry{Cluster: entry.Name, Path: entry.Path, Reason: entry.Reason}, UnusedFile: entry.UnusedFile, Unchecked: []finding.Unchecked{{
			ID: unchecked.NotInACluster, Object: "Overlay//" + entry.Path, Reason: "a Flux Kustomization names its path, but no cluster builds it",
			Fix: "Use it from a cluster or delete it, or check it with --entry.",
		}}}}, nil
	}
	return e.throughCache(entry, func() (cached, error) {
		var hooks resolve.Hooks
		// Most edits change an object, so the server starts beside the builds, and works beside the renders.
		if !e.options.Static {
			e.dryRun.Warm()
			hooks.BeforeRender = e.dryRun.Anticipate
		}
		cluster, reads, err := e.resolver.ResolveWith(ctx, entry, hooks)
		if err != nil {
			return cached{}, err
		}
		outcome, err := e.Judge(ctx, entry, cluster)
		return cached{Reads: reads, Outcome: outcome}, err
	})
}

// Judge dry-runs a resolved cluster and runs the rules on it.
func (e *Engine) Judge(ctx context.Context, entry discover.Entry, cluster *fleet.Cluster) (Outcome, error) {
	outcome := Outcome{Entry: report.Entry{Cluster: entry.Name, Path: entry.Path, Reason: entry.Reason}, UnusedFile: entry.UnusedFile}
	pass := &rules.Pass{Cluster: cluster, Catalogue: e.catalogue, ExtraCRDs: e.crds, Audits: e.audits}
	var preparing sync.WaitGroup
	preparing.Go(pass.Prepare)
	var err error
	outcome.Counts.DryRun, err = e.askServer(ctx, cluster)
	if preparing.Wait(); err != nil {
		return outcome, err
	}
	outcome.Findings = rules.RunAll(pass)
	outcome.Unchecked = slices.Clone(cluster.Unchecked)
	outcome.Counts.Gates, outcome.Counts.Fixtures = pass.Tally.Gates, pass.Tally.Fixtures
	outcome.OwnGates = pass.OwnGates
	outcome.EveryCommit = e.everyCommit(cluster)
	outcome.count(cluster)
	outcome.softenSuspended(cluster)
	outcome.Ignores = config.IgnoresOf(cluster)
	if e.options.Graphs && !entry.Standalone() {
		outcome.Plan = plan.Of(cluster, e.catalogue)
	}
	outcome.mask(cluster)
	return outcome, ctx.Err()
}

func (o *Outcome) count(cluster *fleet.Cluster) {
	o.Counts.Objects = len(cluster.Objects)
	for _, applier := range cluster.Appliers {
		switch {
		case applier.Release != nil:
			o.Counts.Releases++
		case applier.Object != nil && applier.Kind() == fleet.KindKustomization.Kind:
			o.Counts.Kustomizations++
		}
	}
}

// softenSuspended makes warnings of the errors in what Flux is not applying.
func (o *Outcome) softenSuspended(cluster *fleet.Cluster) {
	if !slices.ContainsFunc(cluster.Appliers, (*fleet.Applier).Suspended) {
		return
	}
	applied := map[string]bool{}
	for _, object := range cluster.Objects {
		// A child goes on by its own spec, so only an applier's own objects rest.
		applied[object.ID()] = applied[object.ID()] || !object.Applier.Suspended()
	}
	for i, found := range o.Findings {
		if isApplied, known := applied[found.Object]; known && !isApplied && found.Severity == finding.Error {
			o.Findings[i].Severity, o.Findings[i].Message = finding.Warning, found.Message+" (what applies it is suspended)"
		}
	}
}

func (o *Outcome) mask(cluster *fleet.Cluster) {
	var masker *redact.Masker
	if len(cluster.SecretValues) > 0 {
		masker = redact.NewMasker(cluster.SecretValues)
	}
	maskAbout := cluster.TextMasker(masker)
	for i := range o.Findings {
		found := &o.Findings[i]
		maskAbout(found.Object, &found.Message, &found.Fix, &found.Detail, &found.About)
		found.Object, found.Mends = masker.Text(found.Object), withoutSecrets(found.Mends, masker)
		for j, cause := range found.FollowsFrom {
			found.FollowsFrom[j].Object = masker.Text(cause.Object)
		}
		found.Identify()
		if found.Cause != "" {
			found.Cause = digest([]byte(found.Cause))
		}
	}
	for i, annotation := range o.Ignores.Annotations {
		o.Ignores.Annotations[i].Object = masker.Text(annotation.Object)
	}
	for i, applier := range o.Ignores.Broken {
		o.Ignores.Broken[i] = masker.Text(applier)
	}
	for i := range o.Unchecked {
		skipped := &o.Unchecked[i]
		maskAbout(skipped.Object, &skipped.Reason, &skipped.Fix)
		skipped.Object = masker.Text(skipped.Object)
	}
}
