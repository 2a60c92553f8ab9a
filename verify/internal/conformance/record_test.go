package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse"
	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse/standin"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// record is what the controllers did with a scenario.
type record struct {
	Controllers    []rehearse.Program `json:"controllers"`
	Ready          []string           `json:"ready,omitempty"`
	NotReady       []rehearse.Outcome `json:"notReady,omitempty"`
	NotReadyBefore []rehearse.Outcome `json:"notReadyBefore,omitempty"`
	Deleted        []standin.Deletion `json:"deleted,omitempty"`
	Fail           *standin.Failure   `json:"fail,omitempty"`
	// Seal covers the scenario and the rest of the record, so that neither changes without the other.
	Seal string `json:"seal"`
}

func (s *scenario) recordFile() string { return "testdata/" + s.name + ".record.yaml" }

func (s *scenario) seal(r record) string {
	r.Seal = ""
	return digestOf([]any{s.digest(), r})
}

func (s *scenario) record() (r record, err error) {
	content, err := os.ReadFile(s.recordFile())
	if err == nil {
		err = yaml.UnmarshalStrict(content, &r)
	}
	if err == nil && r.Seal != s.seal(r) {
		err = errors.New("the scenario or its record has been edited")
	}
	if err != nil {
		return r, fmt.Errorf("%w; run `make conformance`", err)
	}
	return r, nil
}

func (r record) lostData() bool {
	return slices.ContainsFunc(r.Deleted, func(deletion standin.Deletion) bool { return deletion.HoldsData })
}

// volatile matches what differs from run to run: revisions, temporary directories, durations and UIDs.
var volatile = regexp.MustCompile(`\b[0-9a-f]{40,}\b|\+[0-9a-f]{12}\b|/[^ '"]*/kustomization-\d+|\b[\d.]+[mµ]?s:|\b[0-9a-f]{8}-[0-9a-f-]{27}\b`)

func steady(message string) string {
	message = volatile.ReplaceAllString(strings.Join(strings.Fields(message), " "), "…")
	return string([]rune(message)[:min(len([]rune(message)), 400)])
}

func (s *scenario) rehearse(t *testing.T) record {
	args := []string{"rehearse"}
	if s.base != nil {
		args = append(args, "--base=HEAD")
	}
	if s.Fail != "" {
		args = append(args, "--fail="+s.Fail)
	}
	report := fluxgate[rehearse.Report](t, s.checkout(t), args...)
	r := record{Controllers: report.Controllers, Deleted: report.Deleted, Fail: report.Fail, NotReadyBefore: report.NotReadyBefore}
	for _, outcome := range report.Appliers {
		if outcome.Ready {
			r.Ready = append(r.Ready, outcome.Object)
		} else {
			r.NotReady = append(r.NotReady, outcome)
		}
	}
	slices.Sort(r.Ready)
	slices.SortFunc(r.Deleted, func(a, b standin.Deletion) int { return cmp.Compare(a.Object, b.Object) })
	for _, outcomes := range [][]rehearse.Outcome{r.NotReady, r.NotReadyBefore} {
		slices.SortFunc(outcomes, func(a, b rehearse.Outcome) int { return cmp.Compare(a.Object, b.Object) })
		for i := range outcomes {
			outcomes[i].Message = steady(outcomes[i].Message)
		}
	}
	if r.Fail != nil {
		r.Fail.Message = steady(r.Fail.Message)
	}
	r.Seal = s.seal(r)
	return r
}

// gist leaves out the wording, which other builds of the controllers need not share.
func (r record) gist() string {
	gist := record{Ready: r.Ready, Deleted: r.Deleted}
	for _, outcome := range r.NotReady {
		gist.NotReady = append(gist.NotReady, rehearse.Outcome{Object: outcome.Object})
	}
	if r.Fail != nil {
		gist.Fail = &standin.Failure{Seen: r.Fail.Seen, Recovered: r.Fail.Recovered, ReadyMeanwhile: r.Fail.ReadyMeanwhile}
	}
	return string(must(yaml.Marshal(gist)))
}

func (s *scenario) needs() []string {
	for _, tree := range []files{s.base, s.head} {
		for _, content := range tree {
			if strings.Contains(content, "kind: HelmRelease") {
				return []string{fleet.KustomizeController, fleet.HelmController}
			}
		}
	}
	return []string{fleet.KustomizeController}
}

// TestControllers runs each scenario on the controllers on PATH. FLUXGATE_CONFORMANCE says what for:
// check compares with the records, record writes them all, and new writes those that are missing or out of date.
func TestControllers(t *testing.T) {
	mode := os.Getenv("FLUXGATE_CONFORMANCE")
	if !slices.Contains([]string{"check", "record", "new"}, mode) {
		t.Skip("skipped: it runs Flux's controllers, as `make conformance` and `make test-controllers` do")
	}
	for _, s := range scenarios(t) {
		t.Run(s.name, func(t *testing.T) {
			recorded, stale := s.record()
			if mode == "new" && stale == nil {
				return
			}
			if _, err := (rehearse.Search{}).Find(s.needs()...); err != nil {
				t.Skipf("skipped: %v", err)
			}
			t.Parallel()
			fresh := s.rehearse(t)
			switch {
			case mode != "check":
				content := append([]byte("# Written by make conformance. Do not edit.\n"), must(yaml.Marshal(fresh))...)
				if err := os.WriteFile(s.recordFile(), content, 0o644); err != nil {
					t.Fatal(err)
				}
			case stale != nil:
				t.Fatal(stale)
			case fresh.gist() != recorded.gist():
				t.Errorf("the controllers now did:\n%s\nand the record says:\n%s", must(yaml.Marshal(fresh)), must(yaml.Marshal(recorded)))
			}
		})
	}
}
