package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// Static returns what is wrong with a gate's names and types, without evaluating it.
// A note is harmless in itself, or is about something that the contract does not describe.
func (a *Auditor) Static(g *gate.Gate) []Issue {
	var issues []Issue
	for _, expression := range slices.Backward(g.Expressions) {
		for _, issue := range a.staticIssues(expression) {
			issue.Key, issue.Message = expression.Key, expression.Key+" "+issue.Message
			if !slices.ContainsFunc(issues, func(earlier Issue) bool { return earlier.Message == issue.Message }) {
				issues = append(issues, issue)
			}
		}
	}
	return issues
}

func (a *Auditor) staticIssues(expression *gate.Expression) (issues []Issue) {
	if typeError := expression.TypeCheck(); typeError != nil {
		return []Issue{{Rule: ruleid.GateTypeError, Severity: finding.Error, Before: typeError.Before, Message: typeError.Message, Fix: typeError.Fix}}
	}
	add := func(issue *Issue, before string) {
		if issue != nil {
			issue.Before = before
			issues = append(issues, *issue)
		}
	}
	usage := expression.Usage()
	for _, read := range usage.Reads {
		issue := a.checkVariable(read.Path)
		if issue == nil {
			issue = a.checkField(read.Path, isGuarded(usage, read.Path))
		}
		if issue == nil {
			issue = a.checkUse(read)
		}
		add(issue, read.Before)
	}
	for _, comparison := range usage.Comparisons {
		issue := a.checkTypes(comparison)
		if issue == nil {
			issue = cmp.Or(a.checkConstant(comparison, expression.Key), a.checkValue(comparison, usage, expression.Key))
		}
		add(issue, comparison.Before)
	}
	return issues
}

// isGuarded reports whether the expression anywhere allows for the absence of a field or of one above it.
func isGuarded(usage gate.Usage, path gate.Path) bool {
	return slices.ContainsFunc(usage.Reads, func(read gate.Read) bool {
		return read.Guarded && len(read.Path) <= len(path) && slices.Equal(read.Path, path[:len(read.Path)]) &&
			!slices.Contains(path[len(read.Path):], fieldpath.Each)
	})
}

func (a *Auditor) checkVariable(path gate.Path) *Issue {
	known := append([]string{"apiVersion", "kind", "metadata", "spec", "status"}, a.Keys...)
	if a.Schema != nil {
		known = slices.AppendSeq(known, maps.Keys(a.Schema.Properties))
	}
	name := path[0]
	if slices.Contains(known, name) {
		return nil
	}
	issue := &Issue{Rule: ruleid.GateUnknownField, Severity: finding.Error,
		Message: fmt.Sprintf("reads the variable %s, which does not exist, so the object stays Unknown until the timeout", name),
		Fix:     "Start from one of the object's own top-level keys, such as metadata, spec and status."}
	switch nearest := text.Nearest(name, known); {
	case name == "self" || len(path) > 1 && slices.Contains([]string{"metadata", "spec", "status"}, path[1]) && len(name) > 1:
		issue.Fix = fmt.Sprintf("Drop the prefix %q. %s", name+".", issue.Fix)
	case nearest != "" && name != "data":
		issue.Fix = fmt.Sprintf("Write %s.", nearest)
	case Follow(a.Schema, path[:1]).Missing == nil && a.Contract == nil && len(name) > 2 && name != "conditions":
		// A kind that nothing describes may have any key.
		return nil
	case a.typeAt([]string{"status", name}) != "" || name == "conditions":
		issue.Fix = fmt.Sprintf("Write status.%s.", name)
	}
	return issue
}

func (a *Auditor) checkField(path gate.Path, guarded bool) *Issue {
	inCRD, inContract := a.inCRD(path), Follow(a.contractSchema, path)
	issue := &Issue{Rule: ruleid.GateUnknownField, Severity: finding.Error}
	switch {
	case a.NeverWritten(path):
		if issue.Severity, issue.certain = finding.Warning, true; guarded {
			issue.Severity = finding.Note
		}
		for a.NeverWritten(path[:len(path)-1]) {
			path = path[:len(path)-1]
		}
		issue.Message = fmt.Sprintf("reads %s, which %s never writes", path, a.operator())
		issue.Fix = "Remove the clause, and test a field that the operator fills."
	case inCRD.Missing != nil && !a.VariesByVersion(inCRD.Missing):
		issue.Message, issue.Fix = describeMissing(inCRD, "the kind's schema")
		// A guarded field may belong to another version of the operator.
		if issue.certain = true; guarded && !isTypo(inCRD) && inCRD.Parent.Type == typeObject {
			issue.Severity = finding.Warning
		}
	case inContract.Missing != nil:
		issue.Message, issue.Fix = describeMissing(inContract, "the contract")
		// A contract need not list every field.
		if inCRD.Schema != nil || !isTypo(inContract) && inContract.Parent.Type == typeObject {
			issue.Severity, issue.Fix = finding.Note, "Add the field to the contract, if the operator writes it."
		}
	default:
		return nil
	}
	return issue
}

func describeMissing(lookup Lookup, source string) (message, fix string) {
	missing, parent := fieldpath.Join(lookup.Missing), fieldpath.Join(lookup.Missing[:len(lookup.Missing)-1])
	switch nearest := lookup.Nearest(); {
	case lookup.Parent.Type == typeArray:
		return fmt.Sprintf("reads %s, but %s is a list", missing, parent), fmt.Sprintf("Look at its items: %s.exists(item, ...).", parent)
	case lookup.Parent.Type != typeObject:
		return fmt.Sprintf("reads %s, but %s has type %s", missing, parent, lookup.Parent.Type), fmt.Sprintf("Compare %s itself.", parent)
	case nearest != "":
		fix = fmt.Sprintf("Write %s.", nearest)
	case len(lookup.Parent.Properties) == 0:
		fix = "Remove the step: " + parent + " has no fields."
	default:
		fix = fmt.Sprintf("Use one of the fields of %s: %s.", parent, text.FirstFew(slices.Sorted(maps.Keys(lookup.Parent.Properties)), namesShown))
	}
	return fmt.Sprintf("reads %s, which %s does not have", missing, source), fix
}

// isTypo is stricter than Nearest, since updatedReplicas is no misspelling of readyReplicas.
func isTypo(lookup Lookup) bool {
	return text.Misspelt(lookup.Missing[len(lookup.Missing)-1], slices.Sorted(maps.Keys(lookup.Parent.Properties))) != ""
}

func (a *Auditor) checkUse(read gate.Read) *Issue {
	got := a.typeAt(read.Path)
	var want, fix string
	switch {
	case got == "":
		return nil
	case read.Use == gate.AsBoolean && got != typeBoolean:
		want, fix = "true or false", "Compare it with a value."
	case read.Use == gate.AsString && got != typeString:
		want, fix = "a string", "Convert it with string()."
	case read.Use == gate.AsCollection && got != typeArray && got != typeObject:
		want, fix = "a list", "Compare it with a value."
	default:
		return nil
	}
	return &Issue{Rule: ruleid.GateTypeError, Severity: finding.Error, Fix: fix, Message: fmt.Sprintf("uses %s as %s, but it has type %s", read.Path, want, got)}
}

func (a *Auditor) checkTypes(c gate.Comparison) *Issue {
	got, other, otherType := a.typeAt(c.Path), gate.Literal(c.Literal), typeOf(c.Literal)
	if c.Other != nil {
		other, otherType = c.Other.String(), a.typeAt(c.Other)
	}
	if Compatible(got, otherType) {
		return nil
	}
	issue := &Issue{Rule: ruleid.GateTypeError, Severity: finding.Error, Fix: "Give both sides the same type.",
		Message: fmt.Sprintf("compares %s, of type %s, with %s, of type %s; the two are never equal", c.Path, got, other, otherType)}
	if _, key := conditionKey(c.Path); key == "status" {
		issue.Fix = "Compare a condition's status with the string 'True', 'False' or 'Unknown'."
	}
	return issue
}

// namesShown is how many fields or values a fix lists.
const namesShown = 12
