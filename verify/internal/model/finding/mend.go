package finding

import (
	"cmp"
	"fmt"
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

// Key is the same for mends that do the same.
func (m Mend) Key() string { return fmt.Sprintf("%q%q%q", m.Changes, m.Components, m.Obstacle) }

// Together joins mends into one.
func Together(parts ...Mend) (whole Mend) {
	seen := map[string]bool{}
	for _, part := range parts {
		for _, change := range part.Changes {
			if key := (Mend{Changes: []Change{change}}).Key(); !seen[key] {
				seen[key], whole.Changes = true, append(whole.Changes, change)
			}
		}
		for _, component := range part.Components {
			if !slices.Contains(whole.Components, component) {
				whole.Components = append(whole.Components, component)
			}
		}
		whole.Obstacle = cmp.Or(whole.Obstacle, part.Obstacle)
	}
	return whole
}

// MendedBy returns the finding with one more way to mend it. `fluxgate fix` keeps the first that does no harm.
// Attach one only where the edit has one right answer.
func (f Finding) MendedBy(parts ...Mend) Finding {
	mend := Together(parts...)
	if (len(mend.Changes) > 0 || mend.Obstacle != "") && (len(f.Mends) == 0 || f.Mends[len(f.Mends)-1].Key() != mend.Key()) {
		f.Mends = append(slices.Clip(f.Mends), mend)
	}
	return f
}

// joinMends makes the mends of one finding in several clusters into mends for all of them, choice by choice.
func joinMends(same []Finding) (mends []Mend) {
	for choice := 0; slices.ContainsFunc(same, func(found Finding) bool { return choice < len(found.Mends) }); choice++ {
		var parts []Mend
		for _, found := range same {
			if len(found.Mends) > 0 {
				parts = append(parts, found.Mends[min(choice, len(found.Mends)-1)])
			}
		}
		mends = append(mends, Together(parts...))
	}
	return mends
}

// joinEdits returns each edit of the findings once. It leaves out a finding whose edits start where another's different ones do,
// since both might create the same key.
func joinEdits(findings []Finding) (edits []Edit) {
	start := func(edit Edit) Edit { return Edit{File: edit.File, StartLine: edit.StartLine} }
	seen, taken := map[Edit]bool{}, map[Edit]bool{}
	for _, found := range findings {
		fresh := slices.DeleteFunc(slices.Clone(found.Edits), func(edit Edit) bool { return seen[edit] })
		if slices.ContainsFunc(fresh, func(edit Edit) bool { return taken[start(edit)] }) {
			continue
		}
		for _, edit := range fresh {
			seen[edit], taken[start(edit)], edits = true, true, append(edits, edit)
		}
	}
	return edits
}
