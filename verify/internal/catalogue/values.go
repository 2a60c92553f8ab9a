package catalogue

import (
	"fmt"
	"strings"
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
		return Matches(pattern, fmt.Sprint(value))
	}
	want, _ := ParseCondition(pattern)
	got := ConditionOf(value)
	return Matches(want.Type, got.Type) && Matches(want.Status, got.Status) && Matches(want.Reason, got.Reason)
}

// Matches reports whether text fits a pattern in which * stands for any text.
func Matches(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	if len(parts) == 1 {
		return pattern == text
	}
	text, ok := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		var found bool
		_, text, found = strings.Cut(text, part)
		ok = ok && found
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
}

// ValuesAt returns what an object holds at a dotted path; [] stands for every list item.
func ValuesAt(object any, path string) []any { return ValuesAlong(object, SplitPath(path)) }

// ValuesAlong is ValuesAt for a path that is already split.
func ValuesAlong(object any, path []string) []any {
	values := []any{object}
	for _, step := range path {
		var next []any
		for _, value := range values {
			switch value := value.(type) {
			case []any:
				if step == Each {
					next = append(next, value...)
				}
			case map[string]any:
				if child, ok := value[step]; ok {
					next = append(next, child)
				}
			}
		}
		values = next
	}
	return values
}

// Each is the step of a path that stands for every item of a list.
const Each = "[]"

// SplitPath turns parents[].conditions into parents, [] and conditions.
func SplitPath(path string) []string {
	return strings.Split(strings.ReplaceAll(path, Each, "."+Each), ".")
}

// JoinPath is the inverse of SplitPath.
func JoinPath(steps []string) string {
	return strings.ReplaceAll(strings.Join(steps, "."), "."+Each, Each)
}
