package resolve

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"
	fluxkustomize "github.com/fluxcd/pkg/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// substitution is what postBuild makes of one object.
type substitution struct {
	// result is nil when the object stays as it is.
	result *manifest
	// guessed are the variables that got a placeholder.
	guessed []string
	faults  []variableFault
}

// variableFault never holds a variable's value, which may be a secret.
type variableFault struct {
	rule, message, fix string
	severity           finding.Severity
	path               []any
	// line is the line within a block of text, from 1, or 0 for a field of one line.
	line int
	// rejects means that the object cannot be applied as it is.
	rejects bool
}

const substituteSwitch = "kustomize.toolkit.fluxcd.io/substitute"

func optsOut(object *unstructured.Unstructured) bool {
	return object.GetLabels()[substituteSwitch] == fluxkustomize.DisabledValue || object.GetAnnotations()[substituteSwitch] == fluxkustomize.DisabledValue
}

func (r *Resolver) substitute(object *manifest, vars variables) substitution {
	if !vars.active || !object.mayVary || optsOut(object.Unstructured) {
		return substitution{}
	}
	// Only the variables that the object uses are in the key, so that clusters share the work.
	used := map[string]string{}
	for _, name := range object.variables {
		if value, ok := vars.values[name]; ok {
			used[name] = strings.ReplaceAll(value, "\n", "")
		}
	}
	key, _ := json.Marshal([]any{object.digest, used, vars.strict, vars.open})
	return r.substitutions.Get(digestOf(key), func() substitution {
		s := substitution{}
		visitLeaves(object.Object, nil, func(path []any, leaf any) {
			if text, ok := leaf.(string); ok && mayVary(text) {
				s.checkText(text, slices.Clone(path), used, vars)
			}
		})
		for _, field := range fieldpath.Search(object.Object, mayVary) {
			first := len(s.faults)
			s.checkText(fmt.Sprint(field.Path[len(field.Path)-1]), field.Path, used, vars)
			for i := first; i < len(s.faults); i++ {
				s.faults[i].line = 0
			}
		}
		for _, name := range object.variables {
			if fleet.HasPlaceholder(used[name]) && !slices.Contains(s.guessed, name) {
				s.guessed = append(s.guessed, name)
			}
		}
		s.apply(r, object, used)
		return s
	})
}

// checkText finds the variables that one field lacks, and gives each a placeholder so that the rest can be checked.
func (s *substitution) checkText(text string, path []any, values map[string]string, vars variables) {
	for {
		name, err := firstUnset(text, values)
		if err != nil {
			s.faults = append(s.faults, unparsable(text, path))
			return
		}
		if name == "" {
			break
		}
		values[name] = placeholderFor(name)
		if vars.open && !assigns(text, name) {
			continue
		}
		fault := variableFault{rule: ruleid.VariableUnset, path: path, line: lineOf(text, "${"+name)}
		fault.fix = fmt.Sprintf("Define it in postBuild, give a default as in ${%s:=value}, or write $${%[1]s} to leave it for the shell.", name)
		fault.message = fmt.Sprintf("the variable %s is not set, so the build fails", name)
		switch {
		case vars.open:
			fault.rule, fault.message = ruleid.ScriptVariableEaten, fmt.Sprintf("%s is the script's own variable, but Flux substitutes it and nothing in Git sets it", name)
		case !vars.strict:
			fault.severity, fault.message = finding.Warning, fmt.Sprintf("the variable %s is not set, so Flux blanks it; with the defaults of Flux 2.9 the build fails", name)
		}
		s.faults = append(s.faults, fault)
	}
	for _, name := range unescapedUses(text) {
		if !fleet.HasPlaceholder(values[name]) && assigns(text, name) && !assignsItself(text, name) {
			s.faults = append(s.faults, variableFault{
				rule: ruleid.ScriptVariableEaten, path: path, line: lineOf(text, "${"+name),
				message: fmt.Sprintf("the script sets %s itself, but Flux replaces ${%[1]s} before the script runs", name),
				fix:     fmt.Sprintf("Write $${%s}, or annotate the object with %s: disabled.", name, substituteSwitch),
			})
			return
		}
	}
}

// Starting with a literal lets the search skip through a large text, such as a dashboard.
var plainUse = regexp.MustCompile(`\$\{([A-Za-z_][A-Za-z0-9_]*)`)

// unescapedUses returns the variables that text uses, in order.
func unescapedUses(text string) (names []string) {
	for _, at := range plainUse.FindAllStringSubmatchIndex(text, -1) {
		if at[0] == 0 || text[at[0]-1] != '$' {
			names = append(names, text[at[2]:at[3]])
		}
	}
	return names
}

// assigns reports whether text looks like a script that sets the variable.
func assigns(text, name string) bool {
	return strings.Contains(text, "\n") && (strings.Contains(text, name+"=") || strings.Contains(text, "for")) &&
		regexp.MustCompile(`(?m)(^\s*(export\s+|local\s+|readonly\s+)?`+regexp.QuoteMeta(name)+`=|\bfor\s+`+regexp.QuoteMeta(name)+`\s+in\b)`).MatchString(text)
}

// assignsItself matches NAME=${NAME}, which hands a Flux variable to the script on purpose.
func assignsItself(text, name string) bool {
	return regexp.MustCompile(regexp.QuoteMeta(name) + `=["']?\$\{` + regexp.QuoteMeta(name)).MatchString(text)
}

// firstUnset returns the first variable that text needs and values lacks, or an error if it cannot be parsed.
func firstUnset(text string, values map[string]string) (name string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			name, err = "", fmt.Errorf("%v", cause)
		}
	}()
	_, err = envsubst.Eval(text, func(asked string) (string, bool) {
		name = asked
		value, ok := values[asked]
		return value, ok
	})
	if _, isSet := values[name]; err != nil && name != "" && !isSet {
		return name, nil
	}
	return "", err
}

var notInLabel = regexp.MustCompile(`[^a-z0-9]`)

func placeholderFor(name string) string {
	short := notInLabel.ReplaceAllString(strings.ToLower(name), "")
	return fleet.PlaceholderPrefix + short[:min(len(short), 12)]
}

var expression = regexp.MustCompile(`\$\{[^}\n]{0,40}\}?`)

func unparsable(text string, path []any) variableFault {
	culprit := "${"
	for _, span := range expression.FindAllStringIndex(text, -1) {
		candidate := text[span[0]:span[1]]
		if _, err := firstUnset(candidate, nil); err != nil && (span[0] == 0 || text[span[0]-1] != '$') && strings.Count(candidate, "${") == 1 {
			culprit = candidate
			break
		}
	}
	line := lineOf(text, culprit)
	if path[0] == "stringData" {
		culprit = "${…}"
	}
	return variableFault{
		rule: ruleid.VariableInvalid, path: path, line: line, rejects: true,
		message: fmt.Sprintf("substitution cannot parse %s, so the build fails", culprit),
		fix:     fmt.Sprintf("Write $$ for the $, or annotate the object with %s: disabled.", substituteSwitch),
	}
}

func lineOf(text, part string) int {
	before, _, _ := strings.Cut(text, part)
	return 1 + strings.Count(before, "\n")
}

// apply has Flux's own code substitute, since it is the round trip through YAML that changes types.
func (s *substitution) apply(r *Resolver, object *manifest, values map[string]string) {
	if slices.ContainsFunc(s.faults, func(fault variableFault) bool { return fault.rejects }) {
		return
	}
	encoded, err := r.fluxSubstitute(object, values)
	if err != nil {
		s.faults = append(s.faults, r.corrupting(object, values))
		return
	}
	s.result = r.intern(encoded)
	s.faults = append(s.faults, typeChanges(object, s.result, values)...)
}

// corrupting finds the variable whose value breaks the object's YAML.
func (r *Resolver) corrupting(object *manifest, values map[string]string) variableFault {
	fault := variableFault{
		rule: ruleid.VariableInvalid, rejects: true, message: "after substitution the object is no longer valid YAML, so the build fails",
		fix: "Quotes around a variable do not survive the build: put them in the value, or in a variable of their own.",
	}
	for _, name := range sortedKeys(values) {
		if _, err := r.fluxSubstitute(object, harmlessBut(name, values)); err == nil {
			continue
		}
		fault.message = fmt.Sprintf("the value of %s makes the object invalid YAML, so the build fails", name)
		visitLeaves(object.Object, nil, func(path []any, leaf any) {
			if text, _ := leaf.(string); fault.path == nil && strings.Contains(text, "${"+name) {
				fault.path = slices.Clone(path)
			}
		})
		break
	}
	return fault
}

func harmlessBut(name string, values map[string]string) map[string]string {
	harmless := map[string]string{}
	for other := range values {
		harmless[other] = "x"
	}
	harmless[name] = values[name]
	return harmless
}
