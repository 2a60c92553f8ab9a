package dryrun

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// storeVersion is part of every key, so that a verdict in another format is never read.
const storeVersion = 1

// verdict is all that was learnt about one input. It is shared: never modify it.
type verdict struct {
	// Sent means that a server saw the object.
	Sent   bool    `json:"sent"`
	Faults []fault `json:"faults,omitempty"`
}

// fault is a finding that has no place yet. Without a rule, it is the reason why the object is unchecked.
type fault struct {
	Rule      string           `json:"rule,omitempty"`
	Unchecked unchecked.ID     `json:"unchecked,omitempty"`
	Severity  finding.Severity `json:"severity,omitempty"`
	Message   string           `json:"message"`
	Fix       string           `json:"fix"`
	Detail    string           `json:"detail,omitempty"`
	Path      path             `json:"path,omitempty"`
	// Write is the one right value of the field at Path, and Rename its one right name, where that is known.
	Write  string `json:"write,omitempty"`
	Rename string `json:"rename,omitempty"`
	// Unlike marks an unknown field that is no misspelling of a known one, and is in no wrong place.
	Unlike bool `json:"unlike,omitempty"`
	// quotes marks text that came from a server or a policy, and so may hold any of the object's values.
	quotes bool
	// missing marks a required field. meant is the field that a dropped one was probably meant to be.
	missing bool
	meant   path
}

func notJudged(id unchecked.ID, reason, fix string) fault {
	return fault{Unchecked: id, Message: reason, Fix: fix}
}

// refuses reports whether the object itself is turned away. Pod Security usually stops only its pods.
func (f fault) refuses() bool {
	return f.Rule != "" && f.Rule != ruleid.DroppedField && f.Rule != ruleid.PodSecurity && f.Severity != finding.Warning
}

type judgement func(context.Context, *request) (*verdict, error)

// verdictFor answers from memory, then from the store, and only then judges. Failures are not remembered.
func (r *Runner) verdictFor(ctx context.Context, request *request, judge judgement) (*verdict, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	key := digest(fmt.Appendf(nil, "dry run %d %#v %#v", storeVersion, r.release, request.input))
	flight := r.flights.DoChan(key, func() (any, error) {
		if known, found := r.verdicts.Load(request.input); found {
			return known, nil
		}
		result, found := r.load(key)
		if !found {
			var err error
			// What a server says while it stops is no verdict.
			if result, err = judge(r.life, request); err != nil || r.life.Err() != nil {
				return nil, cmp.Or(err, r.life.Err())
			}
			softenBorrowed(request, result)
			r.save(key, result)
		}
		r.verdicts.Store(request.input, result)
		return result, nil
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case outcome := <-flight:
		result, _ := outcome.Val.(*verdict)
		return result, outcome.Err
	}
}

// usesStore is false for a real cluster, whose answers change.
func (r *Runner) usesStore() bool { return r.options.Store != nil && r.options.Kubeconfig == "" }

func (r *Runner) load(key string) (*verdict, bool) {
	if !r.usesStore() {
		return nil, false
	}
	encoded, found := r.options.Store.Get(key)
	var stored verdict
	// A verdict that says nothing is damaged, and must not pass for acceptance.
	return &stored, found && json.Unmarshal(encoded, &stored) == nil && (stored.Sent || len(stored.Faults) > 0)
}

// save skips a verdict that may quote a value: no masking is as sure as not writing it.
func (r *Runner) save(key string, result *verdict) {
	if !r.usesStore() || slices.ContainsFunc(result.Faults, func(f fault) bool { return f.quotes }) {
		return
	}
	if encoded, err := json.Marshal(result); err == nil {
		r.options.Store.Put(key, encoded)
	}
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}
