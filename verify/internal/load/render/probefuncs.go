package render

import (
	"fmt"
	"reflect"
	"slices"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// probe is an execution that goes on past fail and required, and that may answer questions about placeholders wrongly.
type probe struct {
	// flip, unless nil, picks the questions that get the other answer.
	flip                func(question string) bool
	failures, questions []string
	// takenApart means that a placeholder was parsed or used as a key, so that any outcome is possible.
	takenApart bool
}

var (
	predicates = []string{"has", "mustHas", "hasKey", "contains", "hasPrefix", "hasSuffix", "regexMatch", "mustRegexMatch", "semverCompare"}
	parsers    = []string{"get", "pluck", "split", "splitn", "splitList", "regexSplit", "regexFind", "regexFindAll", "semver", "urlParse", "b64dec"}
)

func (in *install) executeProbe(setting renderEnv, p *probe) execution {
	setting.functions = template.FuncMap{
		"fail": func(message string) string {
			p.failures = append(p.failures, message)
			return ""
		},
		"required": func(message string, value any) any {
			if value == nil || value == "" {
				p.failures = append(p.failures, message)
				return fleet.PlaceholderPrefix + "required"
			}
			return value
		},
	}
	if p.flip != nil {
		p.watch(setting.functions, in.placeholderLeaves())
	}
	return in.execute(setting)
}

func (p *probe) watch(functions template.FuncMap, leaves map[string]bool) {
	// Only a value as it was given counts: rendered text holds placeholders too, and is searched for all sorts of things.
	isUnknown := func(argument any) bool {
		text, _ := argument.(string)
		_, given := leaves[text]
		return given
	}
	answer := func(name string, arguments []any, truth bool) bool {
		// The run with an empty value covers the comparison with one.
		if !slices.ContainsFunc(arguments, isUnknown) || slices.ContainsFunc(arguments, func(a any) bool { return a == any("") }) {
			return truth
		}
		question := fmt.Sprint(name, arguments)
		if !slices.Contains(p.questions, question) {
			p.questions = append(p.questions, question)
		}
		return truth != p.flip(question)
	}
	equal := func(a any, others ...any) bool {
		truth := slices.ContainsFunc(others, func(b any) bool { return fmt.Sprint(a) == fmt.Sprint(b) })
		return answer("eq", append([]any{a}, others...), truth)
	}
	functions["eq"], functions["ne"] = equal, func(a, b any) bool { return !equal(a, b) }

	real := sprig.TxtFuncMap()
	for _, name := range slices.Concat(predicates, parsers) {
		function := reflect.ValueOf(real[name])
		call := function.Call
		if function.Type().IsVariadic() {
			call = function.CallSlice
		}
		functions[name] = reflect.MakeFunc(function.Type(), func(given []reflect.Value) []reflect.Value {
			var arguments []any
			for _, argument := range given {
				arguments = append(arguments, argument.Interface())
			}
			results := call(given)
			if slices.Contains(predicates, name) {
				results[0] = reflect.ValueOf(answer(name, arguments, results[0].Bool()))
			} else {
				p.takenApart = p.takenApart || slices.ContainsFunc(arguments, isUnknown)
			}
			return results
		}).Interface()
	}
}
