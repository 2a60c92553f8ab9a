package status

import (
	"context"
	"slices"

	"github.com/fluxcd/pkg/apis/meta"

	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/commands/live"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// redact masks the texts of the nodes. Helm and the API server quote the values that they refuse,
// so the Secrets that feed a failing applier are read too, where that is allowed.
func (p *pass) redact(ctx context.Context, evidence Evidence, shown []*node) {
	var values []string
	var secrets []fleet.Key
	for _, n := range shown {
		for _, applier := range append(slices.Clone(p.falselyReady[n]), p.flux[n.key]) {
			if applier != nil && applier.condition(meta.ReadyCondition).Reason != meta.DependencyNotReadyReason {
				values = append(values, redact.SecretValues(applier.raw)...)
				secrets = append(secrets, applier.secrets()...)
			}
		}
	}
	for _, object := range evidence.Unhealthy {
		values = append(values, redact.SecretValues(object)...)
	}
	fromSecrets, _ := SecretValues(ctx, p.reads, secrets)
	masker := redact.NewMasker(append(values, fromSecrets...))
	for _, n := range shown {
		n.mask(masker)
	}
}

// SecretValues reads Secrets so that their values can be masked. It returns the error of each one that exists and cannot be read.
func SecretValues(ctx context.Context, reader live.Reader, secrets []fleet.Key) (values []string, unreadable map[fleet.Key]error) {
	found := make([][]string, len(secrets))
	failures := make([]error, len(secrets))
	live.Each(secrets, func(i int, key fleet.Key) {
		secret, err := reader.Get(ctx, key)
		if failures[i] = err; err == nil {
			found[i] = redact.SecretValues(secret)
		}
	})
	unreadable = map[fleet.Key]error{}
	for i, err := range failures {
		if err != nil && !live.IsAbsent(err) {
			unreadable[secrets[i]] = err
		}
	}
	return slices.Concat(found...), unreadable
}

func (s *State) mask(masker *redact.Masker) {
	s.Clause, s.Event = masker.Text(s.Clause), masker.Log(s.Event)
	messages := make([]string, len(s.Messages))
	for i, message := range s.Messages {
		messages[i] = masker.Log(message)
	}
	s.Messages = messages
}

// Masked returns a copy of the report in which further values are masked.
func (r *Report) Masked(masker *redact.Masker) *Report {
	masked := *r
	masked.Causes = slices.Clone(r.Causes)
	for i := range masked.Causes {
		cause := &masked.Causes[i]
		cause.mask(masker)
		cause.Blocked = slices.Clone(cause.Blocked)
		for j := range cause.Blocked {
			cause.Blocked[j].mask(masker)
		}
	}
	return &masked
}
