package render

import (
	"encoding/base64"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// maxProbes bounds the extra executions for each of lookups and capability tests.
// Uses past it are taken to matter.
const maxProbes = 12

type lookup struct{ apiVersion, kind, namespace, name string }

// probe finds what the outcome depends on by running the templates again with one answer changed.
func (in *install) probe(setting renderEnv, base execution, objects []object) {
	in.probeCapabilities(setting, base)
	readsCluster := in.probeLookups(setting, base, objects)
	in.probePlaceholders(setting, base, objects)
	for i := range objects {
		objects[i].UsesLookup = slices.Contains(readsCluster, objects[i].template)
	}
}

// difference returns the templates whose text changes in another run.
// Where the release fails, all that counts is whether it fails in the same way.
func (in *install) difference(base, run execution) (templates []string, differs bool) {
	if base.err != nil || run.err != nil {
		differs = base.err == nil || run.err == nil || base.err.Error() != run.err.Error()
		if differs && run.err != nil {
			if failure := in.templateFailure(run.err); !isPartial(failure.Template) && failure.Template != "" {
				return []string{path.Join(in.chart.Name(), failure.Template)}, true
			}
		}
		if differs {
			templates = slices.Sorted(maps.Keys(in.templates))
		}
		return templates, differs
	}
	if failure := in.result.Failure; failure != nil {
		_, instead := in.objectsOf(run)
		return nil, instead == nil || instead.Message != failure.Message
	}
	for name, text := range base.files {
		if text != run.files[name] && strings.TrimSpace(text) != strings.TrimSpace(run.files[name]) {
			templates = append(templates, name)
		}
	}
	slices.Sort(templates)
	return templates, len(templates) > 0
}

func (in *install) probeCapabilities(setting renderEnv, base execution) {
	for i, api := range in.result.AskedAPIs {
		present := slices.Contains(setting.apis, api)
		other := setting
		other.apis = slices.DeleteFunc(slices.Clone(setting.apis), func(served string) bool { return served == api })
		if !present {
			other.apis = append(other.apis, api)
		}
		changed, differs := []string(nil), true
		if i < maxProbes {
			run := in.execute(other)
			changed, differs = in.difference(base, run)
			// A template that wants two APIs changes nothing for one, but goes on to ask for the other.
			differs = differs || !present && slices.ContainsFunc(run.asked, func(next string) bool {
				return !slices.Contains(base.asked, next) && !in.builtin.covers(next)
			})
		}
		if differs {
			use := Use{Subject: api, Present: present, Place: in.placeOfCall(changed, "APIVersions", `"`+api+`"`)}
			in.result.CapabilityTests = append(in.result.CapabilityTests, use)
		}
	}
}

// probeLookups returns the templates that depend on an object that the release does not make.
func (in *install) probeLookups(setting renderEnv, base execution, objects []object) (templates []string) {
	if len(base.lookups) == 0 {
		return nil
	}
	data := in.likelyData(objects)
	for i, call := range base.lookups {
		other := setting
		other.found, other.answer = &call, call.likelyAnswer(data)
		changed, differs := []string(nil), true
		if i < maxProbes {
			changed, differs = in.difference(base, in.execute(other))
		}
		// A template that fails after a lookup may be missing a field that the likely answer lacks too.
		if !differs && base.err != nil {
			failing := path.Join(in.chart.Name(), in.result.Failure.Template)
			changed, differs = []string{failing}, strings.Contains(in.source(failing), "lookup ")
		}
		if !differs {
			continue
		}
		own := slices.ContainsFunc(objects, func(made object) bool {
			namespace := made.content.GetNamespace()
			return made.content.GetKind() == call.kind && made.content.GetName() == call.name &&
				(namespace == call.namespace || namespace == "" && call.namespace == in.Release.Namespace)
		})
		if !own {
			templates = append(templates, changed...)
		}
		in.result.Lookups = append(in.result.Lookups, Use{
			Subject: call.apiVersion + "/" + call.kind, Namespace: call.namespace, Name: call.name, Own: own,
			Place: in.placeOfCall(changed, "lookup ", `"`+call.kind+`"`),
		})
	}
	return templates
}

var dataKey = regexp.MustCompile(`\.data\.(\w+)|"([\w.-]+)"`)

// likelyData guesses the keys that templates read from a looked-up Secret or ConfigMap:
// those that they name, and those of the Secrets that they write.
func (in *install) likelyData(objects []object) map[string]any {
	value := base64.StdEncoding.EncodeToString([]byte("found"))
	data := map[string]any{}
	for name := range in.templates {
		if text := in.source(name); strings.Contains(text, "lookup ") {
			for _, match := range dataKey.FindAllStringSubmatch(text, -1) {
				data[match[1]+match[2]] = value
			}
		}
	}
	for _, made := range objects {
		if written, ok := made.content.Object["data"].(map[string]any); ok && made.content.GetKind() == "Secret" {
			for key := range written {
				data[key] = value
			}
		}
	}
	return data
}

func (l lookup) likelyAnswer(data map[string]any) map[string]any {
	answer := map[string]any{
		"apiVersion": l.apiVersion, "kind": l.kind, "data": data, "spec": data, "status": data,
		"metadata": map[string]any{"name": "found", "namespace": l.namespace, "uid": "found", "labels": data, "annotations": data},
	}
	if l.name == "" {
		return map[string]any{"apiVersion": l.apiVersion, "kind": l.kind + "List", "items": []any{answer}}
	}
	return answer
}

func isPartial(template string) bool { return strings.HasPrefix(path.Base(template), "_") }

// placeOfCall finds the line that makes a call: one that also names its argument if there is one,
// and in a template that changed if there is one.
func (in *install) placeOfCall(changed []string, call, argument string) Place {
	candidates := slices.Concat(changed, slices.Sorted(maps.Keys(in.templates)))
	for _, also := range []string{argument, ""} {
		for _, name := range candidates {
			for line := range strings.Lines(in.source(name)) {
				if strings.Contains(line, call) && strings.Contains(line, also) && !strings.Contains(line, "/*") {
					return in.place(name, line)
				}
			}
		}
	}
	if len(changed) > 0 {
		return in.place(changed[0], "")
	}
	return Place{}
}
