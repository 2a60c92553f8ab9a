// Package fix makes the edits that have one right answer. It tries them on a copy of the repo,
// and keeps those after which verify and diff find nothing new.
package fix

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/commands/add"
	"github.com/fluxgate/fluxgate/verify/internal/engine"
	"github.com/fluxgate/fluxgate/verify/internal/load/edit"
	"github.com/fluxgate/fluxgate/verify/internal/model/config"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// Options say what to mend.
type Options struct {
	// Filter hides what the repo has accepted, which is not mended.
	Filter config.Filter
	// Rules, if any, are the only ones whose findings are mended. Notes are mended only when named here.
	Rules []string
	// Components are those that can be copied.
	Components add.Components
}

// run is one search for edits.
type run struct {
	Options
	// original checks the repo, and trial the draft. Both check every cluster, since an edit for one can harm another.
	original, trial *engine.Engine
	draft           *draft
	// leftOut names the clusters whose findings are not to be mended.
	leftOut []string
	// kept is the draft after the last edits that did no harm.
	kept *state
	// tried counts the mends of each finding that were given up. left says why the last that was tried was not kept,
	// and blocked why the last that could not be made was not tried.
	tried         map[identity]int
	left, blocked map[identity]string
	// seen holds the digest of each state that was kept, so that two mends cannot undo each other for ever.
	seen map[string]bool
}

// Run finds the edits for the repo that e checks.
func Run(ctx context.Context, e *engine.Engine, options Options) (*Result, error) {
	scratch, err := os.MkdirTemp("", "fluxgate-draft-")
	if err == nil {
		scratch, err = filepath.EvalSymlinks(scratch)
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	r := &run{Options: options, original: e.Widened(), leftOut: e.LeftOut(), seen: map[string]bool{}}
	if r.draft, err = newDraft(e.Root(), filepath.Join(scratch, filepath.Base(e.Root()))); err != nil {
		return nil, err
	}
	if r.trial, err = r.original.Draft(r.draft.root); err != nil {
		return nil, err
	}
	defer r.trial.Close()
	if r.kept, err = r.verify(ctx); err != nil {
		return nil, err
	}
	first := r.kept
	if err := r.search(ctx); err != nil {
		return nil, err
	}
	return r.result(first), nil
}

// search goes on until a pass keeps nothing: an edit that did harm may do none once others are made.
func (r *run) search(ctx context.Context) error {
	for before := (*state)(nil); before != r.kept; {
		before, r.tried, r.left, r.blocked = r.kept, map[identity]int{}, map[identity]string{}, map[identity]string{}
		for batch := r.next(r.kept.findings); len(batch) > 0; batch = r.next(r.kept.findings) {
			if err := r.attempt(ctx, batch); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) wants(found finding.Finding) bool {
	return (slices.Contains(r.Rules, found.Rule) || len(r.Rules) == 0 && found.Severity != finding.Note) &&
		slices.ContainsFunc(clustersOf(found), func(cluster string) bool { return !slices.Contains(r.leftOut, cluster) })
}

// step is a mend, and the findings that it is for.
type step struct {
	finding.Mend
	findings []finding.Finding
}

// next returns, for each finding that is wanted, the best mend that has not been given up.
func (r *run) next(findings []finding.Finding) (steps []step) {
	index := map[string]int{}
	for _, found := range findings {
		for id := identify(found); r.wants(found) && r.tried[id] < len(found.Mends); r.tried[id]++ {
			mend := found.Mends[r.tried[id]]
			if _, err := r.kept.repo.Edits(mend); err != nil {
				r.blocked[id] = err.Error()
				continue
			}
			key := mend.Key()
			if _, known := index[key]; !known {
				index[key], steps = len(steps), append(steps, step{Mend: mend})
			}
			steps[index[key]].findings = append(steps[index[key]].findings, found)
			break
		}
	}
	return steps
}

// attempt keeps a batch if it does no harm, and otherwise divides it until the steps at fault stand alone.
func (r *run) attempt(ctx context.Context, batch []step) error {
	objection, err := r.try(ctx, batch, false)
	if objection != nil && objection.hadChoice && len(batch) == 1 {
		objection, err = r.try(ctx, batch, true)
	}
	switch {
	case err != nil || objection == nil:
		return err
	case len(batch) == 1:
		for _, found := range batch[0].findings {
			r.tried[identify(found)]++
			r.left[identify(found)] = objection.reason
		}
		return nil
	}
	for _, part := range objection.divide(batch) {
		// What was kept meanwhile may have moved or mended the rest.
		var open []finding.Finding
		for _, step := range part {
			for _, found := range step.findings {
				open = append(open, r.kept.byIdentity[identify(found)]...)
			}
		}
		if steps := r.next(open); len(steps) > 0 {
			if err := r.attempt(ctx, steps); err != nil {
				return err
			}
		}
	}
	return nil
}

// state is what verify says of the draft at one time.
type state struct {
	results *engine.Results
	// findings are those that the repo has not accepted, merged and not folded.
	findings   []finding.Finding
	byIdentity map[identity][]finding.Finding
	// deadlocks are all that the rules found, as errors: no edit may build one, even where it would be ignored or only a note.
	deadlocks []finding.Finding
	repo      *edit.Repo
}

// identity tells a finding from all others, in any state that has it.
type identity struct{ fingerprint, message, file string }

func identify(found finding.Finding) identity {
	return identity{found.Fingerprint, found.Message, found.File}
}

func (r *run) verify(ctx context.Context) (*state, error) {
	if err := r.trial.Reload(); err != nil {
		return nil, err
	}
	results, _, err := r.trial.Verify(ctx)
	if err != nil {
		return nil, err
	}
	results.Filter = r.Filter
	s := &state{results: results, findings: results.Open(), byIdentity: map[identity][]finding.Finding{}, repo: edit.Open(r.draft.root)}
	for _, found := range s.findings {
		s.byIdentity[identify(found)] = append(s.byIdentity[identify(found)], found)
	}
	for _, outcome := range results.Outcomes {
		for _, found := range outcome.Findings {
			if slices.Contains([]string{ruleid.DependencyCycle, ruleid.StartDeadlock, ruleid.ValuesDeadlock}, found.Rule) {
				found.Severity, found.Clusters = finding.Error, []string{outcome.Entry.Cluster}
				s.deadlocks = append(s.deadlocks, found)
			}
		}
	}
	return s, nil
}
