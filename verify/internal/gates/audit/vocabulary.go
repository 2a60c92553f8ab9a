package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// vocabulary is the values that a field can hold.
type vocabulary struct {
	// written and declared are patterns: what the field holds, and what it is only said to hold.
	written, declared []string
	// source completes "which ...", for a value that is not written.
	source string
	// enforced means that the API server allows nothing else. Partial means that other values are common.
	enforced, partial bool
}

func (a *Auditor) checkValue(c gate.Comparison, usage gate.Usage, key string) *Issue {
	literal, isString := c.Literal.(string)
	if !isString || literal == "" || c.Operator != "==" && c.Operator != "!=" {
		return nil
	}
	for _, known := range a.vocabularies(c, usage) {
		fits := func(pattern string) bool { return text.Glob(pattern, literal) }
		nearest := text.Misspelt(literal, known.written)
		differsInCase := nearest != "" && strings.EqualFold(nearest, literal)
		declared := slices.Contains(known.declared, literal)
		if slices.Contains(known.written, literal) || slices.ContainsFunc(known.written, fits) && !declared && !differsInCase {
			continue
		}
		issue := &Issue{Rule: ruleid.GateUnknownValue, Severity: finding.Warning}
		subject := fmt.Sprintf("compares %s with %s", c.Path, gate.Literal(literal))
		switch {
		case nearest != "" && slices.Contains(equalsOn(usage, c.Path, c.Item), nearest):
			// Both spellings are accepted, as for an operator that changed it.
			return nil
		case differsInCase:
			issue.Message = fmt.Sprintf("%s, which differs only in case from the real value %s", subject, gate.Literal(nearest))
		case known.partial:
			continue
		default:
			issue.Message = subject + ", which " + known.source
		}
		if issue.Fix = "Write " + gate.Literal(nearest) + "."; nearest == "" {
			issue.Fix = "Use one of " + text.FirstFew(known.written, namesShown) + "."
		}
		if len(known.written) == 0 {
			issue.Fix = "Remove the clause; no value is written there."
		}
		// Operators gain conditions and reasons more often than they gain phases.
		_, conditionPart := conditionKey(c.Path)
		issue.certain = known.enforced || declared || nearest != "" || conditionPart == "" || conditionPart == "status"
		switch sole := len(equalsOn(usage, c.Path, c.Item)) == 1; {
		case key == gate.KeyCurrent && sole && c.Operator == "==" && (known.enforced || differsInCase) && a.Samples == nil:
			issue.Severity = finding.Error
		case key != gate.KeyFailed && !sole && nearest == "":
			issue.Severity = finding.Note
		}
		return issue
	}
	return nil
}

// vocabularies returns what the contract, the CRD and convention each say of the field compared.
func (a *Auditor) vocabularies(c gate.Comparison, usage gate.Usage) (found []vocabulary) {
	list, key := conditionKey(c.Path)
	if field, _ := a.field(c.Path); len(field.Values) > 0 && field.Type != catalogue.Conditions {
		found = append(found, vocabulary{written: valuePatterns(field, true), declared: valuePatterns(field, false), source: a.operator() + " never writes"})
	}
	if field, _ := a.field(list); len(field.Values) > 0 && slices.Contains([]string{"type", "status", "reason"}, key) {
		var types []string
		source := a.operator() + " never writes"
		if key != "type" {
			types = equalsOn(usage, append(slices.Clone(list), fieldpath.Each, "type"), c.Item)
		}
		if len(types) > 0 {
			source += " for " + strings.Join(types, " or ")
		}
		// For a type that is never written, the type's own comparison is the one to report.
		if len(conditionParts(field, true, "type", types)) > 0 {
			found = append(found, vocabulary{written: conditionParts(field, true, key, types), declared: conditionParts(field, false, key, types), source: source})
		}
	}
	if allowed := Enum(a.inCRD(c.Path).Schema); allowed != nil && !a.VariesByVersion(c.Path) {
		found = append(found, vocabulary{written: allowed, source: "the CRD's enum does not allow", enforced: true})
	}
	if len(found) == 0 && key == "status" {
		found = append(found, vocabulary{written: []string{"True", "False", "Unknown"}, partial: true})
	}
	return found
}

// conditionParts returns one part of each condition of the given types, or of any type if none is given.
func conditionParts(field catalogue.Field, written bool, key string, types []string) (parts []string) {
	for _, pattern := range conditionPatterns(field, written) {
		if len(types) > 0 && !slices.ContainsFunc(types, func(name string) bool { return text.Glob(pattern.Type, name) }) {
			continue
		}
		part := map[string]string{"type": pattern.Type, "status": pattern.Status, "reason": pattern.Reason}[key]
		if part != "" && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return parts
}

// equalsOn returns the strings that a field of one list item is required to equal.
func equalsOn(usage gate.Usage, path []string, item int) (literals []string) {
	for _, c := range usage.Comparisons {
		if literal, ok := c.Literal.(string); ok && c.Operator == "==" && c.Item == item && slices.Equal(c.Path, path) {
			literals = append(literals, literal)
		}
	}
	return literals
}
