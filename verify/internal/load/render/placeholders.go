package render

import (
	"fmt"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
)

// maxFlips bounds the executions that each give one question about a placeholder the other answer.
const maxFlips = 32

var placeholder = regexp.MustCompile(fleet.PlaceholderPrefix + `[a-z0-9]*`)

// withText puts a text for each placeholder.
func withText(setting renderEnv, text string) renderEnv {
	setting.leaf = func(leaf any) any {
		if written, ok := leaf.(string); ok && fleet.HasPlaceholder(written) {
			return placeholder.ReplaceAllLiteralString(written, text)
		}
		return leaf
	}
	return setting
}

// probePlaceholders finds what depends on the values that are not in Git, by running the templates on other values and
// with other answers to what they ask about them. A digit stands in, since a template that wants a number reads any word as zero.
func (in *install) probePlaceholders(setting renderEnv, base execution, objects []object) {
	keys := keysHolding(map[string]any(in.Values), fleet.PlaceholderPrefix)
	if len(keys) == 0 {
		return
	}
	// Reading another run's objects would record its idle patches too.
	defer func(idle []PatchIndex) { in.result.IdlePatches = idle }(slices.Clone(in.result.IdlePatches))
	if failure := in.result.Failure; failure != nil {
		failure.UsesPlaceholder = fleet.HasPlaceholder(failure.Message) || in.blames(failure, keys) || in.mayAvoid(setting, base)
		return
	}
	in.markDifferences(base, in.executeProbe(withText(setting, "7"), &probe{}), objects)
	if flipped := in.executeProbe(setting, &probe{flip: func(string) bool { return true }}); flipped.err == nil {
		in.markDifferences(base, flipped, objects)
	}
}

// mayAvoid reports whether the templates get past their failure for some value of a placeholder.
func (in *install) mayAvoid(setting renderEnv, base execution) bool {
	avoids := func(setting renderEnv, p *probe) bool {
		run := in.executeProbe(setting, p)
		if run.err != nil {
			return false
		}
		if base.err == nil {
			_, differs := in.difference(base, run)
			return differs
		}
		return !slices.ContainsFunc(p.failures, func(message string) bool { return strings.HasSuffix(oneLine(base.err.Error()), oneLine(message)) })
	}
	for _, text := range []string{"7", "1.2.3", strings.Repeat("a", 32)} {
		if avoids(withText(setting, text), &probe{}) {
			return true
		}
	}
	// A variable that is a whole value may have any type.
	whole := in.placeholderLeaves()
	for _, leaf := range slices.Sorted(maps.Keys(whole)) {
		for _, value := range []any{"", 7.0, int64(7), true, map[string]any{}} {
			typed := setting
			typed.leaf = func(other any) any {
				if other == any(leaf) {
					return value
				}
				return other
			}
			if whole[leaf] && avoids(typed, &probe{}) {
				return true
			}
		}
	}
	asked := &probe{flip: func(string) bool { return false }}
	if avoids(setting, asked) {
		// The probe's comparisons are more lenient than the real ones, so its answers say nothing here.
		return false
	}
	return asked.takenApart || len(asked.questions) > maxFlips || slices.ContainsFunc(asked.questions, func(question string) bool {
		return avoids(setting, &probe{flip: func(other string) bool { return other == question }})
	}) || len(asked.questions) > 0 && avoids(setting, &probe{flip: func(string) bool { return true }})
}

// placeholderLeaves says of each value that holds a placeholder whether it is nothing else.
func (in *install) placeholderLeaves() map[string]bool {
	leaves := map[string]bool{}
	MapLeaves(in.Values, func(leaf any) any {
		if text, _ := leaf.(string); fleet.HasPlaceholder(text) {
			leaves[text] = placeholder.FindString(text) == text
		}
		return nil
	})
	return leaves
}

// blames covers what no probe sees: a failing line that names one of the keys, or the built-in index or len of one.
func (in *install) blames(failure *Failure, keys []string) bool {
	names := func(line string) bool {
		return slices.ContainsFunc(keys, func(key string) bool {
			return regexp.MustCompile(`[."]` + regexp.QuoteMeta(key) + `\b`).MatchString(line)
		})
	}
	if failure.Stage != StageExecute {
		return false
	}
	for name := range in.templates {
		for i, line := range strings.Split(in.source(name), "\n") {
			failing := i+1 == failure.Line && name == path.Join(in.chart.Name(), failure.Template)
			inspects := strings.Contains(line, ".Values.") && (strings.Contains(line, "index ") || strings.Contains(line, "len "))
			if (failing || inspects) && names(line) {
				return true
			}
		}
	}
	return false
}

// markDifferences notes in each object the fields that are otherwise in another run.
func (in *install) markDifferences(base, run execution, objects []object) {
	changed, differs := in.difference(base, run)
	if !differs {
		return
	}
	others, _ := in.objectsOf(run)
	type group struct{ template, kind string }
	before, after := map[group][]*object{}, map[group][]object{}
	for i := range objects {
		key := group{objects[i].template, objects[i].content.GetKind()}
		before[key] = append(before[key], &objects[i])
	}
	for _, other := range others {
		key := group{other.template, other.content.GetKind()}
		after[key] = append(after[key], other)
	}
	for key, alike := range before {
		for i, made := range alike {
			switch {
			case !slices.Contains(changed, key.template):
			case len(alike) != len(after[key]):
				made.UsesPlaceholder, made.DerivedFields = true, append(made.DerivedFields, "")
			case !reflect.DeepEqual(made.content.Object, after[key][i].content.Object):
				made.UsesPlaceholder = true
				made.DerivedFields = append(made.DerivedFields, derivedFields("", made.content.Object, after[key][i].content.Object)...)
				slices.Sort(made.DerivedFields)
			}
		}
	}
}

// derivedFields lists where two values differ, leaving out the fields that show a placeholder themselves.
func derivedFields(at string, value, other any) (fields []string) {
	switch typed := value.(type) {
	case map[string]any:
		if others, ok := other.(map[string]any); ok {
			all := maps.Clone(others)
			maps.Copy(all, typed)
			for key := range all {
				fields = append(fields, derivedFields(at+"/"+key, typed[key], others[key])...)
			}
			return fields
		}
	case []any:
		if others, ok := other.([]any); ok && len(others) == len(typed) {
			for i := range typed {
				fields = append(fields, derivedFields(fmt.Sprint(at, "/", i), typed[i], others[i])...)
			}
			return fields
		}
	case string:
		if fleet.HasPlaceholder(typed) {
			return nil
		}
	}
	if reflect.DeepEqual(value, other) {
		return nil
	}
	return []string{at}
}
