package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
	"github.com/fluxgate/fluxgate/verify/internal/commands/diff"
	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse/standin"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

// verdict is the part of the reports of verify and diff that is held to the records.
type verdict struct {
	Findings  []finding.Finding
	Unchecked []finding.Unchecked
	Changes   []diff.Change
}

func (v verdict) String() string {
	var lines strings.Builder
	for _, found := range v.Findings {
		fmt.Fprintf(&lines, "%s %s %s: %s\n", found.Severity, found.Rule, found.Object, found.Message)
	}
	for _, entry := range v.Unchecked {
		fmt.Fprintf(&lines, "unchecked %s %s: %s\n", entry.ID, entry.Object, entry.Reason)
	}
	for _, change := range v.Changes {
		fmt.Fprintln(&lines, change.Action, change.Object, change.Note)
	}
	return lines.String()
}

func (v verdict) flags(id string) bool {
	return slices.ContainsFunc(v.Findings, func(found finding.Finding) bool { return found.Rule == id }) ||
		slices.ContainsFunc(v.Unchecked, func(entry finding.Unchecked) bool { return string(entry.ID) == id })
}

func TestVerdictsAgreeWithTheRecords(t *testing.T) {
	all := scenarios(t)
	if len(all) == 0 {
		t.Fatal("there are no scenarios")
	}
	for _, s := range all {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			recorded, err := s.record()
			if err != nil {
				t.Fatal(err)
			}
			dir, args := s.checkout(t), []string{"verify"}
			if s.base != nil {
				args = []string{"diff", "--base=HEAD"}
			}
			// kustomize-controller 1.9 is Flux 2.9's.
			release := "--flux-version=2." + strings.Split(recorded.Controllers[0].Version, ".")[1]
			said := fluxgate[verdict](t, dir, append(args, release)...)
			faults := compareFindings(s, recorded, said)
			switch {
			case s.base != nil:
				faults = append(faults, compareChanges(s, recorded, said.Changes)...)
			case s.Fail != "":
				faults = append(faults, compareFailure(s, recorded, fluxgate[plan.Plan](t, dir, "plan", release, "--fail="+s.Fail).Failure)...)
			}
			if len(faults) > 0 {
				t.Errorf("%s\n%s\nthe controllers did:\n%s\n%s says:\n%s", s.What, strings.Join(faults, "\n"), must(yaml.Marshal(recorded)), args[0], said)
			}
		})
	}
}

// compareFindings wants what fails to be foretold, and no error where nothing fails.
func compareFindings(s *scenario, recorded record, said verdict) (faults []string) {
	failed := len(recorded.NotReady) > 0
	// That a release gives up after a failure which was made to happen is for the plan to say.
	if harmed := recorded.lostData() || failed && s.Fail == ""; harmed && s.Flagged == "" {
		faults = append(faults, "something went wrong, and the scenario does not say under flagged what foretells it")
	}
	if s.Flagged != "" && !said.flags(s.Flagged) {
		faults = append(faults, "nothing is flagged as "+s.Flagged)
	}
	for _, found := range said.Findings {
		if found.Severity == finding.Error && !failed && !recorded.lostData() && (s.Garbled == "" || found.Rule != s.Flagged) {
			faults = append(faults, "the controllers accept it and lose no data, but "+found.Rule+" is an error")
		}
	}
	return faults
}

// compareChanges leaves out hooks, which come and go, unless they hold data.
func compareChanges(s *scenario, recorded record, changes []diff.Change) (faults []string) {
	predicted := map[string]bool{}
	for _, change := range changes {
		predicted[change.Object] = predicted[change.Object] || change.Action == diff.Deleted || change.Action == diff.Recreated
	}
	// A diff is of the merge that goes well. What a failure deletes is left to the findings.
	failed := len(recorded.NotReady) > 0 || s.Fail != ""
	for _, deletion := range recorded.Deleted {
		if !predicted[deletion.Object] && !predicted[deletion.With] && !passing(deletion) && !failed {
			faults = append(faults, deletion.Object+" was deleted, and diff does not say so")
		}
	}
	for _, change := range changes {
		happened := slices.ContainsFunc(recorded.Deleted, func(deletion standin.Deletion) bool { return deletion.Object == change.Object })
		if predicted[change.Object] && !happened && !failed && !strings.Contains(change.Note, "only once") {
			faults = append(faults, change.Object+" was not deleted, and diff says that it is")
		}
	}
	return faults
}

func passing(deletion standin.Deletion) bool { return deletion.Hook && !deletion.HoldsData }

// compareFailure allows for the plan being of a failure that lasts, where the record is of one that heals.
func compareFailure(s *scenario, recorded record, foretold *plan.Failure) (faults []string) {
	if unnoticed := foretold.End == plan.EndUnnoticed; unnoticed != recorded.Fail.ReadyMeanwhile {
		faults = append(faults, fmt.Sprintf("the plan ends in %q, and Ready meanwhile was %t", foretold.End, recorded.Fail.ReadyMeanwhile))
	}
	if !recorded.Fail.Recovered && foretold.End != plan.EndStalls && s.Flagged == "" {
		faults = append(faults, fmt.Sprintf("it did not recover, the plan ends in %q, and nothing is flagged", foretold.End))
	}
	for _, deletion := range recorded.Deleted {
		told := func(objects []string) bool {
			return slices.ContainsFunc(objects, func(object string) bool {
				named, _, _ := strings.Cut(object, " ")
				return slices.Contains([]string{deletion.Object, deletion.With}, named) ||
					slices.Contains([]string{deletion.Object, deletion.With}, strings.Replace(named, "/", "//", 1))
			})
		}
		if !told(foretold.Deleted) && !passing(deletion) || deletion.HoldsData && deletion.With == "" && !told(foretold.LosesData) {
			faults = append(faults, fmt.Sprintf("%s was deleted, and the plan lists %q, with data %q", deletion.Object, foretold.Deleted, foretold.LosesData))
		}
	}
	if len(foretold.LosesData) > 0 && !recorded.lostData() {
		faults = append(faults, fmt.Sprintf("no data was lost, and the plan says that %q is", foretold.LosesData))
	}
	return faults
}
