package finding

import (
	"cmp"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamledit"
)

// Mend is one way to make a finding go away, made whole or not at all.
type Mend struct {
	Changes []Change
	// Components are those that the changes list. One that the repo lacks is copied into it.
	Components []Component
	// Obstacle, when set, says why it cannot be made. It completes "it is left because".
	Obstacle string
}

// Change is a change of a file, whose path is relative to the root.
type Change struct {
	File string
	yamledit.Change
}

// Component is a built-in component, such as gates/cnpg/cluster, and its directory in the repo.
type Component struct{ Name, Dir string }

// Edit is a part of a mend as text: it replaces what lies from the start up to the end. Lines and columns start at 1,
// and columns count characters. With Add, File is instead the directory that `fluxgate add` fills with that component.
type Edit struct {
	File        string `json:"file"`
	StartLine   int    `json:"startLine,omitempty"`
	StartColumn int    `json:"startColumn,omitempty"`
	EndLine     int    `json:"endLine,omitempty"`
	EndColumn   int    `json:"endColumn,omitempty"`
	Text        string `json:"text"`
	Add         string `json:"add,omitempty"`
}

// Together joins mends into one.
func Together(parts ...Mend) (whole Mend) {
	for _, part := range parts {
		whole.Changes = append(whole.Changes, part.Changes...)
		whole.Components = append(whole.Components, part.Components...)
		whole.Obstacle = cmp.Or(whole.Obstacle, part.Obstacle)
	}
	return whole
}

// MendedBy returns the finding with one more way to mend it. `fluxgate fix` keeps the first that does no harm.
// Attach one only where the edit has one right answer.
func (f Finding) MendedBy(parts ...Mend) Finding {
	if mend := Together(parts...); len(mend.Changes) > 0 || mend.Obstacle != "" {
		f.Mends = append(slices.Clip(f.Mends), mend)
	}
	return f
}

// joinEdits returns each edit of the findings once.
func joinEdits(findings []Finding) (edits []Edit) {
	seen := map[Edit]bool{}
	for _, found := range findings {
		for _, edit := range found.Edits {
			if !seen[edit] {
				seen[edit], edits = true, append(edits, edit)
			}
		}
	}
	return edits
}
