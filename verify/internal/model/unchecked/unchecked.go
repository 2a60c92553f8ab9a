// Package unchecked names the reasons for which something cannot be judged.
package unchecked

import (
	"cmp"
	"slices"
)

// ID is kebab-case and never changes. No rule has the same one.
type ID string

// Reason describes an ID for fluxgate explain. Summary is one line, and Explanation says what would let it be checked.
type Reason struct {
	ID                   ID
	Summary, Explanation string
}

var reasons []Reason

func define(id ID, summary, explanation string) ID {
	reasons = append(reasons, Reason{id, summary, explanation})
	return id
}

// IDs returns every id, sorted.
func IDs() []string {
	var ids []string
	for _, reason := range All() {
		ids = append(ids, string(reason.ID))
	}
	return ids
}

// Known reports whether id is that of a reason.
func Known(id string) bool {
	return slices.ContainsFunc(reasons, func(reason Reason) bool { return string(reason.ID) == id })
}

// All returns every reason, sorted by id.
func All() []Reason {
	return slices.SortedFunc(slices.Values(reasons), func(a, b Reason) int { return cmp.Compare(a.ID, b.ID) })
}
