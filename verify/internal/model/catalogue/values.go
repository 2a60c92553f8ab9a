package catalogue

import (
	"fmt"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/text"
)

// Class says what a value means for health.
type Class string

const (
	// Healthy values let a gate pass.
	Healthy Class = "healthy"
	// Transient values clear without help.
	Transient Class = "transient"
	// Ambiguous values are written both for a hiccup and for a lasting fault.
	Ambiguous Class = "ambiguous"
	// Terminal values stay until a person acts.
	Terminal Class = "terminal"
	// Paused values mean at rest on purpose.
	Paused Class = "paused"
	// Neutral values say nothing about health.
	Neutral Class = "neutral"
	// NeverWritten values are declared and not used.
	NeverWritten Class = "neverWritten"
)

// Classes lists every class.
func Classes() []Class {
	return []Class{Healthy, Transient, Ambiguous, Terminal, Paused, Neutral, NeverWritten}
}

// Condition is what identifies a condition's meaning. In a contract each part is a pattern.
type Condition struct{ Type, Status, Reason string }

// ParseCondition reads Type=Status/Reason, or Type=Status.
func ParseCondition(text string) (Condition, bool) {
	conditionType, rest, _ := strings.Cut(text, "=")
	status, reason, _ := strings.Cut(rest, "/")
	return Condition{conditionType, status, reason}, conditionType != "" && status != ""
}

// ConditionOf reads an item of a list of conditions.
func ConditionOf(item any) Condition {
	fields, _ := item.(map[string]any)
	text := func(key string) string {
		value, _ := fields[key].(string)
		return value
	}
	return Condition{text("type"), text("status"), text("reason")}
}

func (c Condition) String() string {
	return strings.TrimSuffix(c.Type+"="+c.Status+"/"+c.Reason, "/")
}

// Classify returns the pattern that a value matches, and its class. The most specific pattern wins.
// The value of a field of type conditions is one condition.
func (f Field) Classify(value any) (pattern string, class Class, ok bool) {
	best := -1
	for _, candidateClass := range Classes() {
		for _, candidate := range f.Values[candidateClass] {
			if specificity := 2*len(candidate) - 3*strings.Count(candidate, "*") + 1; specificity > best && f.matches(candidate, value) {
				pattern, class, ok, best = candidate, candidateClass, true, specificity
			}
		}
	}
	return pattern, class, ok
}

func (f Field) matches(pattern string, value any) bool {
	if f.Type != Conditions {
		return text.Glob(pattern, fmt.Sprint(value))
	}
	want, _ := ParseCondition(pattern)
	got := ConditionOf(value)
	return text.Glob(want.Type, got.Type) && text.Glob(want.Status, got.Status) && text.Glob(want.Reason, got.Reason)
}
