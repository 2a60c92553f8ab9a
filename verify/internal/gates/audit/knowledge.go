package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// Auditor answers questions about gates for one kind. It implements gate.Facts.
type Auditor struct {
	Kind
	contractSchema *Schema
}

// New returns an Auditor for a kind.
func New(kind Kind) *Auditor {
	a := &Auditor{Kind: kind}
	if kind.Contract != nil {
		a.contractSchema = ContractSchema(kind.Contract)
	}
	return a
}

// inCRD follows a path through the CRD, and through the fields that every object has.
func (a *Auditor) inCRD(path []string) Lookup {
	if len(path) > 0 && slices.Contains([]string{"metadata", "apiVersion", "kind"}, path[0]) {
		return Follow(metadataSchema(), path)
	}
	return Follow(a.Schema, path)
}

// typeAt is the type of a field, or "" if it is not known.
func (a *Auditor) typeAt(path []string) string {
	for _, lookup := range []Lookup{a.inCRD(path), Follow(a.contractSchema, path)} {
		if lookup.Schema != nil && lookup.Schema.Type != "" {
			return lookup.Schema.Type
		}
	}
	if _, key := conditionKey(path); slices.Contains([]string{"type", "status", "reason"}, key) {
		return typeString
	}
	return ""
}

// IsNumber implements gate.Facts.
func (a *Auditor) IsNumber(path gate.Path) bool { return isNumeric(a.typeAt(path)) }

// field returns the contract's entry for a path from the object's root.
func (a *Auditor) field(path []string) (catalogue.Field, bool) {
	if a.Contract == nil || len(path) < 2 || path[0] != "status" {
		return catalogue.Field{}, false
	}
	field, ok := a.Contract.Status[fieldpath.Join(path[1:])]
	return field, ok
}

// conditionKey splits the path of a condition's field into that of the list and the key.
func conditionKey(path []string) (list []string, key string) {
	if n := len(path); n > 3 && path[n-2] == fieldpath.Each && path[n-3] == "conditions" {
		return path[:n-2], path[n-1]
	}
	return nil, ""
}

// NeverWritten reports whether the contract says that the operator leaves a field empty.
func (a *Auditor) NeverWritten(path []string) bool {
	if a.Contract == nil || len(path) < 2 || path[0] != "status" {
		return false
	}
	for end := 2; end <= len(path); end++ {
		if slices.Contains(a.Contract.NeverWritten, fieldpath.Join(path[1:end])) {
			return true
		}
	}
	// A gate's contract lists the root generation wherever there is one. A CRD at hand knows better.
	if atRoot, _ := a.Contract.TracksGeneration(); path[1] == "observedGeneration" && !atRoot && a.Gated && a.Schema == nil {
		return true
	}
	list, key := conditionKey(path)
	field, listed := a.field(list)
	return key == "observedGeneration" && listed && field.Type == catalogue.Conditions && !field.ObservedGeneration
}

// VariesByVersion reports whether a field lies at or below one that only some versions of the operator have.
func (a *Auditor) VariesByVersion(path []string) bool {
	if a.Contract == nil {
		return false
	}
	asked := fieldpath.Join(path)
	for name, field := range a.Contract.Status {
		if name = "status." + name; field.Versions != "" && (within(asked, name) || within(name, asked)) {
			return true
		}
	}
	return false
}

func within(path, ancestor string) bool {
	rest, ok := strings.CutPrefix(path, ancestor)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// conditionPatterns returns the conditions that the operator writes, or those that it only declares.
func conditionPatterns(field catalogue.Field, written bool) (patterns []catalogue.Condition) {
	for _, text := range valuePatterns(field, written) {
		pattern, _ := catalogue.ParseCondition(text)
		patterns = append(patterns, pattern)
	}
	return patterns
}

func valuePatterns(field catalogue.Field, written bool) (patterns []string) {
	for _, class := range catalogue.Classes() {
		if (class != catalogue.NeverWritten) == written {
			patterns = append(patterns, field.Values[class]...)
		}
	}
	return patterns
}

// Conditions implements gate.Facts.
func (a *Auditor) Conditions(list gate.Path, generation int64, words []string) (items []any) {
	field, _ := a.field(list)
	if field.Type != catalogue.Conditions {
		return nil
	}
	for _, pattern := range conditionPatterns(field, true) {
		for _, conditionType := range instances(pattern.Type, words) {
			for _, status := range instances(pattern.Status, []string{"True", "False", "Unknown"}) {
				for _, reason := range instances(pattern.Reason, append(words, "")) {
					item := map[string]any{"type": conditionType, "status": status}
					if reason != "" {
						item["reason"] = reason
					}
					items = append(items, item)
					for observed := int64(1); field.ObservedGeneration && observed <= generation; observed++ {
						stamped := maps.Clone(item)
						stamped["observedGeneration"] = observed
						items = append(items, stamped)
					}
				}
			}
		}
	}
	return items
}

// instances returns the words that fit a pattern, and one more text that does.
func instances(pattern string, words []string) []string {
	texts := []string{strings.ReplaceAll(pattern, "*", "Other")}
	for _, word := range words {
		if text.Glob(pattern, word) && !slices.Contains(texts, word) {
			texts = append(texts, word)
		}
	}
	return texts
}

// operator names the operator and the versions that the contract was read from.
func (a *Auditor) operator() string {
	return strings.TrimSpace(a.Contract.Operator.Name + " " + strings.Join(a.Contract.Operator.Versions, " and "))
}
