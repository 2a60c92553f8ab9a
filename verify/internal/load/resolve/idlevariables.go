package resolve

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// reportIdleVariables reports the variables that substitution never reaches, or reaches with the wrong quotes.
func (c *run) reportIdleVariables() {
	for _, object := range c.cluster.Objects {
		from, isBuilt := object.Source.(*locator)
		if !isBuilt || len(from.object.variables) == 0 {
			continue
		}
		switch vars := from.output.vars; {
		case object.Declares != nil && object.Key().GroupKind == fleet.KindKustomization:
			c.reportOwnVariables(object)
		case vars.active && optsOut(object.Unstructured):
			c.reportOptedOut(object, vars)
		case vars.active:
			c.reportQuotes(object, from.object, vars)
		}
	}
}

// eachUse calls visit for each variable in the strings below a path, until it returns true.
func eachUse(object map[string]any, below []any, visit func(name, text string, path []any) bool) {
	done := false
	visitLeaves(fieldpath.Get(object, below...), below, func(path []any, leaf any) {
		text, _ := leaf.(string)
		if !mayVary(text) {
			return
		}
		for _, name := range unescapedUses(text) {
			done = done || visit(name, text, slices.Clone(path))
		}
	})
}

// reportOwnVariables covers the fields of a Kustomization that do not pass through its build, as patches and targetNamespace do.
func (c *run) reportOwnVariables(object *fleet.Object) {
	declared := object.Declares
	if declared.Kustomization.Spec.PostBuild == nil || c.cluster.Standalone {
		return
	}
	own := declared.Kustomization.Spec.PostBuild.Substitute
	if len(declared.Objects) > 0 {
		if from, isBuilt := declared.Objects[0].Source.(*locator); isBuilt {
			own = from.output.vars.values
		}
	}
	for _, field := range []string{"healthChecks", "healthCheckExprs", "commonMetadata", "serviceAccountName", "kubeConfig", "decryption"} {
		eachUse(object.Object, []any{"spec", field}, func(name, _ string, path []any) bool {
			_, isOwn := own[name]
			if isOwn {
				c.report(ruleid.VariableNotSubstituted, object.Finding(
					fmt.Sprintf("${%s} stays as it is written in %s: a Kustomization's variables reach what it builds, and not its own spec", name, field),
					"Write the value out, or define the variable in the Kustomization that applies this one.", path...))
			}
			return isOwn
		})
	}
}

// reportOptedOut is a note for a block of text, which a program may expand by itself from a variable of the same name.
func (c *run) reportOptedOut(object *fleet.Object, vars variables) {
	if object.Key().GroupKind == fleet.KindCRD || object.Key().GroupKind == fleet.KindResourceSet {
		return
	}
	eachUse(object.Object, nil, func(name, text string, path []any) bool {
		if _, defined := vars.values[name]; !defined || assigns(text, name) || slices.Contains(path, any("args")) || slices.Contains(path, any("command")) {
			return false
		}
		found := object.Finding(fmt.Sprintf("${%s} is applied as it is written, since the object switches substitution off", name),
			fmt.Sprintf("Remove %s, and write $$ for each $ that is to stay.", substituteSwitch), path...)
		if strings.Contains(text, "\n") {
			found.Severity, found.Cause = finding.Note, substituteSwitch
		}
		c.report(ruleid.VariableNotSubstituted, found)
		return true
	})
}

var (
	quotedUse = regexp.MustCompile(`^["']\$\{[^}]+\}["']$`)
	// quotesInAddress matches one word with a quoted part, such as db:"5432".
	quotesInAddress = regexp.MustCompile(`^[\w./:@-]*[./:@-]"[\w.-]+"[\w./:@-]*$|^"[\w.-]+"[./:@-][\w./:@-]*$`)
)

func (c *run) reportQuotes(object *fleet.Object, asBuilt *manifest, vars variables) {
	eachUse(asBuilt.Object, nil, func(name, written string, path []any) bool {
		result := fieldpath.Text(object.Object, path...)
		var fix string
		switch {
		// A field that holds a file or a DNS record may well want its quotes.
		case quotedUse.MatchString(written) && result != "" && result[0] == written[0] && (needsText(object.GetKind(), path) || len(path) > 2 && path[1] == "values"):
			fix = fmt.Sprintf(`Drop the inner quotes. To keep a number a string, define quote: '"' and write ${quote}${%s}${quote}.`, name)
		case strings.HasPrefix(vars.values[name], `"`) && quotesInAddress.MatchString(result):
			fix = fmt.Sprintf("Define %s without quotes, and quote it only where it is a whole field.", name)
		default:
			return false
		}
		c.report(ruleid.VariableKeepsQuotes, object.Finding(
			fmt.Sprintf("after %s is substituted, the quotes around it are part of the value of %s", name, fieldpath.String(path)), fix, path...))
		return true
	})
}
