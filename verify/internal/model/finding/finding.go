// Package finding holds what every stage reports: findings, and what could not be checked.
package finding

import (
	"fmt"

	"github.com/fluxgate/fluxgate/verify/internal/model/unchecked"
)

// Severity says how much a finding matters.
type Severity string

const (
	// Error means that Flux will refuse it, wait for ever, or delete data.
	Error Severity = "error"
	// Warning means that Ready may lie, or that it breaks on a cold start or a slow day.
	Warning Severity = "warning"
	// Note is worth knowing and fails nothing.
	Note Severity = "note"
)

// Rank orders severities, the gravest first.
func (s Severity) Rank() int {
	switch s {
	case Error:
		return 0
	case Warning:
		return 1
	default:
		return 2
	}
}

// Position is a place in the repo. File is slash-separated and relative to the root; Line starts at 1.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Position) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Finding is one fault, with its place and its fix.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Harm is that of the rule.
	Harm Harm `json:"-"`
	// Message never names the cluster, so that clusters which share a cause share a finding.
	Message string `json:"message"`
	Fix     string `json:"fix"`
	// Object is Kind/namespace/name, or empty when no object is involved.
	Object string `json:"object"`
	Position
	Clusters []string `json:"clusters"`
	// Detail is preformatted evidence, such as the status that fools a gate.
	Detail string `json:"detail,omitempty"`
	// About tells apart the findings of one rule on one object: a field, a kind or a name, and never wording or a line.
	About string `json:"-"`
	// Fingerprint is set by Identify, and is what baselines and code scanning match on.
	Fingerprint string `json:"fingerprint"`
	// FollowsFrom names findings that explain this one. It is shown only where none of them is.
	FollowsFrom []Ref `json:"-"`
	// Cause is shared by findings of one rule that Fold may show as one. Also then lists the others.
	Cause string  `json:"-"`
	Also  []Place `json:"also,omitempty"`
	// Mends are the ways to mend it, the best first. Edits are the first that can be made, as text.
	Mends []Mend `json:"-"`
	Edits []Edit `json:"edits,omitempty"`
}

// Ref names the findings of a rule on an object.
type Ref struct {
	Rule   string `json:"rule"`
	Object string `json:"object"`
}

// Unchecked is something that could not be judged. It never counts as passed.
type Unchecked struct {
	ID       unchecked.ID `json:"id"`
	Object   string       `json:"object"`
	Reason   string       `json:"reason"`
	Fix      string       `json:"fix"`
	Clusters []string     `json:"clusters"`
	// Accepted is the reason that the repo gives for living with it. It then fails neither --complete nor --require.
	Accepted string `json:"accepted,omitempty"`
}
