package fix

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamledit"
	"github.com/fluxgate/fluxgate/verify/internal/commands/diff"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// maxFollowUps bounds a chain of mends that each bring the next finding, such as timeouts up a line of parents.
const maxFollowUps = 12

// objection is why a batch is not kept.
type objection struct {
	reason string
	// findings are those that it brings, or fails to mend.
	findings []finding.Finding
	// hadChoice means that a finding that it brought has another mend than the one that was tried.
	hadChoice bool
}

func bringing(findings []finding.Finding) *objection {
	first := findings[0]
	object, file := first.Subject()
	return &objection{findings: findings, reason: fmt.Sprintf("the edit would bring %s on %s%s: %s", first.Rule, object, file, first.Message)}
}

// divide parts the steps that touch what the objection is about from the rest, or else halves them.
func (o *objection) divide(batch []step) [2][]step {
	named := map[string]bool{}
	for _, found := range o.findings {
		named[found.Object], named[found.File] = true, true
	}
	var parts [2][]step
	for _, step := range batch {
		if slices.ContainsFunc(step.findings, func(found finding.Finding) bool { return named[found.Object] }) ||
			slices.ContainsFunc(step.Changes, func(change finding.Change) bool { return named[change.File] }) {
			parts[1] = append(parts[1], step)
		} else {
			parts[0] = append(parts[0], step)
		}
	}
	if len(parts[0]) == 0 || len(parts[1]) == 0 {
		return [2][]step{batch[:len(batch)/2], batch[len(batch)/2:]}
	}
	return parts
}

// try makes a batch on the draft, and undoes it if there is an objection.
func (r *run) try(ctx context.Context, batch []step, secondChoice bool) (*objection, error) {
	saved := maps.Clone(r.draft.texts)
	now, objection, err := r.settle(ctx, batch, secondChoice)
	if err == nil && objection == nil {
		objection, err = r.losses(ctx)
	}
	if err != nil {
		return nil, err
	}
	if objection == nil {
		digest := fmt.Sprint(sha256.Sum256(fmt.Append(nil, r.draft.texts)))
		if !r.seen[digest] {
			r.seen[digest], r.kept = true, now
			return nil, nil
		}
		objection = objectionTo("the edit would undo another")
	}
	return objection, r.draft.restore(saved)
}

func objectionTo(reason string) *objection { return &objection{reason: reason} }

// settle makes a batch, and then mends the findings that it brings: so a gate that never ran is mended as it is switched on.
func (r *run) settle(ctx context.Context, batch []step, secondChoice bool) (*state, *objection, error) {
	batch = withoutConflicts(batch)
	now, steps, hadChoice := r.kept, batch, false
	for range maxFollowUps {
		refused, err := r.apply(now, steps)
		if refused != nil || err != nil {
			return nil, refused, err
		}
		if now, err = r.verify(ctx); err != nil {
			return nil, nil, err
		}
		if deadlocks := newFindings(r.kept.deadlocks, now.deadlocks); len(deadlocks) > 0 {
			return nil, bringing(deadlocks), nil
		}
		brought := newFindings(r.kept.findings, now.findings)
		if len(brought) == 0 {
			return now, ineffective(batch, now), nil
		}
		var stuck []finding.Finding
		steps = nil
		for _, found := range brought {
			mends := slices.DeleteFunc(slices.Clone(found.Mends), func(mend finding.Mend) bool {
				_, err := now.repo.Edits(mend)
				return err != nil
			})
			switch {
			case len(mends) == 0:
				stuck = append(stuck, found)
			case len(mends) > 1 && secondChoice:
				steps = append(steps, step{Mend: mends[1]})
			default:
				steps, hadChoice = append(steps, step{Mend: mends[0]}), hadChoice || len(mends) > 1
			}
		}
		if steps = withoutConflicts(steps); len(stuck) > 0 {
			objection := bringing(stuck)
			objection.hadChoice = hadChoice
			return nil, objection, nil
		}
	}
	return nil, bringing(newFindings(r.kept.findings, now.findings)), nil
}

// withoutConflicts leaves for later each step that gives a field another value than an earlier step does.
func withoutConflicts(steps []step) []step {
	values := map[string]string{}
	field := func(change finding.Change) string { return change.File + "\x00" + strings.Join(change.Address, "\x00") }
	return slices.DeleteFunc(slices.Clone(steps), func(step step) bool {
		for _, change := range step.Changes {
			if value, set := values[field(change)]; set && value != change.Value {
				return true
			}
		}
		for _, change := range step.Changes {
			if change.Op != yamledit.Append {
				values[field(change)] = change.Value
			}
		}
		return false
	})
}

func (r *run) apply(from *state, steps []step) (*objection, error) {
	mends := make([]finding.Mend, len(steps))
	for i, step := range steps {
		mends[i] = step.Mend
	}
	whole := finding.Together(mends...)
	texts, refusal := from.repo.Changed(whole.Changes)
	for _, component := range whole.Components {
		if refusal == nil && from.repo.Lacks(component) {
			refusal = r.draft.copyIn(r.Components, component)
		}
	}
	if refusal != nil {
		return objectionTo(refusal.Error()), nil //nolint:nilerr // It stops these steps, and not the run.
	}
	for file, text := range texts {
		if err := r.draft.write(file, text); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// ineffective objects to the steps whose findings are still there.
func ineffective(batch []step, now *state) *objection {
	var remaining []finding.Finding
	for _, step := range batch {
		if !slices.ContainsFunc(step.findings, func(found finding.Finding) bool { return now.byIdentity[identify(found)] == nil }) {
			remaining = append(remaining, step.findings...)
		}
	}
	if len(remaining) == 0 {
		return nil
	}
	return &objection{reason: "the edit has no effect on what is built", findings: remaining}
}

// losses objects to what diff would report of the draft as a change to the repo.
func (r *run) losses(ctx context.Context) (*objection, error) {
	harm, err := diff.Harm(ctx, r.original, r.trial)
	if harm = slices.DeleteFunc(harm, func(found finding.Finding) bool { return found.Severity == finding.Note }); len(harm) > 0 {
		return bringing(harm), err
	}
	return nil, err
}

type tallyKey struct{ fingerprint, cluster string }

// clustersOf is "" for a finding that is in no cluster.
func clustersOf(found finding.Finding) []string {
	if len(found.Clusters) == 0 {
		return []string{""}
	}
	return found.Clusters
}

// tally counts the findings that are at least as grave as severity.
func tally(findings []finding.Finding, severity finding.Severity) map[tallyKey]int {
	counts := map[tallyKey]int{}
	for _, found := range findings {
		for _, cluster := range clustersOf(found) {
			if found.Severity.Rank() <= severity.Rank() {
				counts[tallyKey{found.Fingerprint, cluster}]++
			}
		}
	}
	return counts
}

// newFindings returns the errors and warnings that some cluster did not have before, or had as something less grave.
func newFindings(before, after []finding.Finding) []finding.Finding {
	was, is := map[finding.Severity]map[tallyKey]int{}, map[finding.Severity]map[tallyKey]int{}
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		was[severity], is[severity] = tally(before, severity), tally(after, severity)
	}
	return slices.DeleteFunc(slices.Clone(after), func(found finding.Finding) bool {
		return !slices.ContainsFunc(clustersOf(found), func(cluster string) bool {
			key := tallyKey{found.Fingerprint, cluster}
			return is[found.Severity][key] > was[found.Severity][key]
		})
	})
}
