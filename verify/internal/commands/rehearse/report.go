package rehearse

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/commands/rehearse/standin"
	"github.com/fluxgate/fluxgate/verify/internal/commands/status"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// Version is the version of the JSON report.
const Version = 1

// Report is what the controllers did. Its texts are already redacted.
type Report struct {
	Version     int       `json:"version"`
	Cluster     string    `json:"cluster"`
	Controllers []Program `json:"controllers"`
	Summary     Summary   `json:"summary"`
	// Appliers are in the order of turning Ready. Those that did not come last.
	Appliers []Outcome          `json:"appliers"`
	Deleted  []standin.Deletion `json:"deleted"`
	StandIns []standin.Note     `json:"standIns"`
	// Causes are what fluxgate status says of the cluster, if something is not Ready or not healthy.
	Causes []status.Cause `json:"causes"`
	// Fail is set with --fail. NotReadyBefore lists, with --base, what was not Ready before the merge.
	Fail           *standin.Failure `json:"fail,omitempty"`
	NotReadyBefore []Outcome        `json:"notReadyBefore,omitempty"`
}

// Summary holds counts. LostData counts the deleted objects that hold data.
type Summary struct {
	Ready    int `json:"ready"`
	NotReady int `json:"notReady"`
	Deleted  int `json:"deleted"`
	LostData int `json:"lostData"`
}

// Outcome is how a Kustomization, HelmRelease or ResourceSet ended.
type Outcome struct {
	Object  string `json:"object"`
	Ready   bool   `json:"ready"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
	// Seconds is when it turned Ready, counted from the start of the cluster.
	Seconds float64 `json:"seconds,omitempty"`
}

// Passed reports whether everything ended Ready and no data was lost.
func (r *Report) Passed() bool { return r.Summary.NotReady+r.Summary.LostData == 0 }

// abridged keeps both ends of a message that quotes a whole object.
func abridged(message string) string {
	const kept = 500
	if runes := []rune(strings.TrimSpace(message)); len(runes) > 2*kept {
		return string(runes[:kept]) + " ... " + string(runes[len(runes)-kept:])
	}
	return strings.TrimSpace(message)
}

func outcomesOf(now standin.Moment, masker *redact.Masker) []Outcome {
	slices.SortStableFunc(now.Appliers, func(a, b standin.Applier) int {
		return cmp.Compare(cmp.Or(a.Order, math.MaxInt), cmp.Or(b.Order, math.MaxInt))
	})
	outcomes := make([]Outcome, len(now.Appliers))
	for i, a := range now.Appliers {
		outcomes[i] = Outcome{Object: a.String(), Ready: a.Ready, Reason: a.Reason, Message: abridged(masker.Text(a.Message))}
		if a.Ready {
			outcomes[i].Seconds = math.Round(a.After.Seconds()*10) / 10
		} else if a.Lacks != "" {
			outcomes[i].Message += "; " + a.Lacks
		}
	}
	return outcomes
}

func (s *stage) report(ctx context.Context, now standin.Moment, before []Outcome) (*Report, error) {
	r := &Report{
		Version: Version, Cluster: s.head().Name, Controllers: s.programs, Appliers: outcomesOf(now, Masker(s.Commits)), Causes: []status.Cause{},
		NotReadyBefore: slices.DeleteFunc(before, func(outcome Outcome) bool { return outcome.Ready }),
	}
	deleted, err := s.world.Deleted()
	if err != nil {
		return nil, err
	}
	notes, err := s.world.Conclude()
	if err != nil {
		return nil, err
	}
	if r.Fail, err = s.world.Failure(); err != nil {
		return nil, err
	}
	r.Deleted, r.StandIns = append([]standin.Deletion{}, deleted...), append(append([]standin.Note{}, s.notes...), notes...)
	for _, a := range now.Appliers {
		if slices.ContainsFunc(s.expiring, func(keys map[fleet.Key]bool) bool { return keys[a.Key] }) {
			r.StandIns = append(r.StandIns, standin.Note{Object: a.String(), Reason: "its wait could not end by itself, so its timeout was cut to seconds"})
		}
		if a.Ready {
			r.Summary.Ready++
		} else {
			r.Summary.NotReady++
		}
	}
	for _, deletion := range r.Deleted {
		if r.Summary.Deleted++; deletion.HoldsData {
			r.Summary.LostData++
		}
	}
	if r.Summary.NotReady+now.Unhealthy > 0 {
		if r.Causes, err = s.diagnose(ctx); err != nil {
			return nil, err
		}
	}
	return r.masked(Masker(s.Commits))
}

func (s *stage) diagnose(ctx context.Context) ([]status.Cause, error) {
	diagnoser, err := status.New(status.Options{Catalogue: s.Catalogue})
	if err != nil {
		return nil, err
	}
	client, err := live.New(s.world.Direct)
	if err != nil {
		return nil, err
	}
	return append([]status.Cause{}, diagnoser.Diagnose(ctx, client).Causes...), ctx.Err()
}

// Masker knows the values of the commits' Secrets.
func Masker(commits []*standin.Commit) *redact.Masker {
	var values []string
	for _, commit := range commits {
		values = append(values, commit.SecretValues...)
	}
	return redact.NewMasker(values)
}

// masked goes through the report's JSON form, so that no field can be forgotten.
func (r *Report) masked(masker *redact.Masker) (*Report, error) {
	var plain any
	if err := reencode(r, &plain); err != nil {
		return nil, err
	}
	masked := &Report{}
	return masked, reencode(maskTexts(plain, masker), masked)
}

func maskTexts(value any, masker *redact.Masker) any {
	switch value := value.(type) {
	case string:
		return masker.Text(value)
	case []any:
		for i := range value {
			value[i] = maskTexts(value[i], masker)
		}
	case map[string]any:
		for key := range value {
			value[key] = maskTexts(value[key], masker)
		}
	}
	return value
}

func reencode(from, into any) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, into)
}
