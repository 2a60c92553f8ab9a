package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

// sharedFrom is how many objects must change a field alike for it to be shown once, and namedSharers how many of them are named.
const sharedFrom, namedSharers = 3, 8

// foldShared takes out of the changes the fields that many of them share, and puts those first, once for each set of objects.
func foldShared(changes []Change) []Change {
	keyOf := func(field Field) string { return field.Path + "\n" + strings.Join(field.Lines, "\n") }
	sharers := map[string][]string{}
	for _, change := range changes {
		for _, field := range change.Fields {
			if change.Action == Changed {
				sharers[keyOf(field)] = append(sharers[keyOf(field)], change.Object)
			}
		}
	}
	var shared, own []Change
	bySharers, shown := map[string]int{}, map[string]bool{}
	for _, change := range changes {
		if change.Action != Changed {
			own = append(own, change)
			continue
		}
		change.Fields = slices.DeleteFunc(slices.Clone(change.Fields), func(field Field) bool {
			key := keyOf(field)
			objects := sharers[key]
			if len(objects) >= sharedFrom && !shown[key] {
				shown[key] = true
				set := strings.Join(objects, "\n")
				if _, seen := bySharers[set]; !seen {
					bySharers[set] = len(shared)
					shared = append(shared, Change{Action: Changed, Object: text.Count(len(objects), "object"), Clusters: change.Clusters, sharers: objects})
				}
				shared[bySharers[set]].Fields = append(shared[bySharers[set]].Fields, field)
			}
			return len(objects) >= sharedFrom
		})
		if len(change.Fields) > 0 || change.Note != "" {
			own = append(own, change)
		}
	}
	// What is deleted stays on top.
	firstChanged := slices.IndexFunc(own, func(change Change) bool { return change.Action == Changed || change.Action == Created })
	if firstChanged < 0 {
		firstChanged = len(own)
	}
	return slices.Insert(own, firstChanged, shared...)
}

// upgradeLines tells of the upgrades, those with one reason together.
func (r *Result) upgradeLines(verbose bool) (lines []string) {
	for rest := r.Upgrades; len(rest) > 0; {
		var releases []string
		reason := rest[0].Reason
		for ; len(rest) > 0 && rest[0].Reason == reason; rest = rest[1:] {
			releases = append(releases, rest[0].Release)
		}
		names := text.Abridged(releases, namedSharers)
		if verbose {
			names = strings.Join(releases, ", ")
		}
		lines = append(lines, fmt.Sprintf("%s: %s", names, reason))
	}
	return lines
}

const upgradesHeading = "Upgraded although no object changes, so that upgrade hooks and gates run again"
