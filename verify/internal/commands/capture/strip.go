package capture

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/base/redact"
	"github.com/fluxgate/fluxgate/verify/internal/base/text"
	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

const (
	// exampleName is the name that fixtures give every object.
	exampleName = "example"
	// anyTime stands for every timestamp. A gate has no clock.
	anyTime = "2000-01-01T00:00:00Z"
)

// stripper works from a list of what to keep, so that a field nobody thought of is left out.
type stripper struct {
	contract *catalogue.Contract
	// kept holds the paths that stay with all below them, and leading those on the way to one.
	// read holds those that the gate reads. A path is its steps, joined by pathKey.
	kept, leading, read map[string]bool
	// literals are the texts that the gate or the contract compares a field with.
	literals map[string]bool
	// aliases gives equal texts equal stand-ins, because gates compare fields with each other.
	aliases map[string]string
	// dropped holds the top-level status fields that were left out.
	dropped map[string]bool

	word, phrase, suffix, counter, setting *regexp.Regexp

	// These describe the object being stripped.
	name, namespace string
	keepTexts       bool
}

func pathKey(path []string) string { return strings.Join(path, "\x00") }

func newStripper(contract *catalogue.Contract, check *gate.Gate, allStatus bool) *stripper {
	s := &stripper{
		contract: contract,
		kept:     map[string]bool{}, leading: map[string]bool{}, read: map[string]bool{},
		literals: map[string]bool{"": true}, aliases: map[string]string{}, dropped: map[string]bool{},
		word:   regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`),
		phrase: regexp.MustCompile(`^[A-Za-z][A-Za-z _-]{0,99}$`),
		suffix: regexp.MustCompile(`^(-[a-z]{1,12}|-\d{1,3}){0,2}$`),
		// No name of an object has a capital, and a duration says nothing about its owner.
		setting: regexp.MustCompile(`^(([A-Z][a-z]+)+|(\d+[hms])+)$`),
		counter: regexp.MustCompile(`^\d{1,6}(-|$)`),
	}
	for _, path := range slices.Concat(slices.Collect(maps.Keys(contract.Status)), contract.NeverWritten, []string{"observedGeneration", "conditions"}) {
		s.keep(append([]string{"status"}, fieldpath.Split(path)...))
	}
	s.keep([]string{"metadata", "generation"})
	s.keep([]string{"metadata", "deletionTimestamp"})
	for _, rest := range contract.AtRest {
		s.keep(rest.Path)
		s.literals[rest.Value] = true
	}
	if allStatus {
		s.keep([]string{"status"})
	}
	if check == nil {
		// kstatus reads this of the built-in workloads.
		s.keep([]string{"spec", "replicas"})
		return s
	}
	for _, expression := range check.Expressions {
		usage := expression.Usage()
		for _, read := range usage.Reads {
			s.read[pathKey(read.Path)] = true
			// Asking whether a part exists, or how long it is, needs its shape and none of its content.
			s.lead(read.Path)
		}
		for _, comparison := range usage.Comparisons {
			if text, ok := comparison.Literal.(string); ok {
				s.literals[text] = true
			}
			if comparison.Other != nil {
				s.keep(comparison.Path)
				s.keep(comparison.Other)
			}
		}
	}
	return s
}

func (s *stripper) keep(path []string) {
	s.kept[pathKey(path)] = true
	s.lead(path)
}

func (s *stripper) lead(path []string) {
	for end := range path {
		s.leading[pathKey(path[:end+1])] = true
	}
}

// strip returns what is kept of an object. With keepTexts, the texts that the gate reads are only redacted.
func (s *stripper) strip(object *unstructured.Unstructured, keepTexts bool) *unstructured.Unstructured {
	s.name, s.namespace, s.keepTexts = object.GetName(), object.GetNamespace(), keepTexts
	fields := map[string]any{}
	for _, key := range []string{"metadata", "spec", "status"} {
		if value, keep := s.value(object.Object[key], []string{key}, false); keep {
			fields[key] = value
		}
	}
	stripped := &unstructured.Unstructured{Object: fields}
	stripped.SetAPIVersion(object.GetAPIVersion())
	stripped.SetKind(object.GetKind())
	stripped.SetName(exampleName)
	return stripped
}

func (s *stripper) value(value any, path []string, belowKept bool) (stripped any, keep bool) {
	key := pathKey(path)
	if value == nil || isProse(path) && !s.read[key] {
		return nil, false
	}
	if belowKept = belowKept || s.kept[key]; !belowKept && !s.leading[key] {
		if len(path) == 2 && path[0] == "status" && s.word.MatchString(path[1]) {
			s.dropped[path[1]] = true
		}
		return nil, false
	}
	switch typed := value.(type) {
	case map[string]any:
		out := map[string]any{}
		for _, field := range slices.Sorted(maps.Keys(typed)) {
			below := append(slices.Clip(path), field)
			if isConditionTime(below) && !s.read[pathKey(below)] {
				continue
			}
			if item, keep := s.value(typed[field], below, belowKept); keep {
				out[s.fieldName(below)] = item
			}
		}
		return out, true
	case []any:
		out := []any{}
		// Every item stays, if only as an empty one, so that the length does.
		s.lead(append(slices.Clip(path), fieldpath.Each))
		for _, item := range typed {
			if item, keep := s.value(item, append(slices.Clip(path), fieldpath.Each), belowKept); keep {
				out = append(out, item)
			}
		}
		return out, true
	case string:
		return s.text(typed, path), true
	}
	return value, true
}

// isProse reports a message: it changes all the time, and names hosts, users and buckets.
func isProse(path []string) bool {
	return len(path) > 1 && strings.HasSuffix(strings.ToLower(path[len(path)-1]), "message")
}

func inCondition(path []string) bool {
	return len(path) > 3 && path[len(path)-2] == fieldpath.Each && strings.HasSuffix(strings.ToLower(path[len(path)-3]), "conditions")
}

func isConditionTime(path []string) bool {
	return inCondition(path) && strings.HasSuffix(path[len(path)-1], "Time")
}

// fieldName replaces a key that is data, such as a pod's name or an address.
func (s *stripper) fieldName(path []string) string {
	field := path[len(path)-1]
	if s.leading[pathKey(path)] || s.word.MatchString(field) && field != s.name && field != s.namespace {
		return field
	}
	return s.alias(field)
}

func (s *stripper) text(text string, path []string) string {
	field := strings.ToLower(path[len(path)-1])
	declared := s.contract.Status[fieldpath.Join(path[1:])]
	namesState := slices.ContainsFunc([]string{"phase", "state", "status", "stage", "health"}, func(word string) bool { return strings.HasSuffix(field, word) })
	if _, err := time.Parse(time.RFC3339, text); err == nil {
		return anyTime
	}
	switch {
	case s.literals[text]:
		return text
	case s.keepTexts && s.read[pathKey(path)]:
		return redact.NewMasker(nil).Log(s.rename(text))
	case path[0] == "spec" && s.read[pathKey(path)] && s.setting.MatchString(text):
		return text
	case path[0] != "status":
	case inCondition(path):
		return s.conditionText(text, path)
	case len(declared.Values) > 0:
		if pattern, _, known := declared.Classify(text); known {
			return strings.ReplaceAll(pattern, "*", exampleName)
		}
		// A value that the contract lacks is what a capture is for.
		return redact.NewMasker(nil).Log(s.rename(text))
	case namesState && s.phrase.MatchString(text):
		return s.rename(text)
	case s.read[pathKey(path)]:
		// Some operators record the generation as a text, or at the start of one.
		prefix := s.counter.FindString(text)
		if prefix == text {
			return text
		}
		return prefix + s.alias(text)
	}
	return s.alias(text)
}

// conditionText keeps a condition's type, status and reason, except where the contract says that the type is made of names.
func (s *stripper) conditionText(written string, path []string) string {
	switch path[len(path)-1] {
	case "status":
		return written
	case "reason":
		if s.word.MatchString(written) {
			return written
		}
	case "type":
		if s.word.MatchString(written) {
			return written
		}
		declared := s.contract.Status[fieldpath.Join(path[1:len(path)-2])]
		for _, class := range catalogue.Classes() {
			for _, value := range declared.Values[class] {
				if pattern, _ := catalogue.ParseCondition(value); pattern.Type != "*" && text.Glob(pattern.Type, written) {
					if !strings.Contains(pattern.Type, "*") {
						return written
					}
					return strings.ReplaceAll(pattern.Type, "*", s.alias(written))
				}
			}
		}
	default:
		return s.alias(written)
	}
	return redact.NewMasker(nil).Log(s.rename(written))
}

// rename replaces the object's name and namespace where they stand as words.
func (s *stripper) rename(text string) string {
	for _, name := range []string{s.name, s.namespace} {
		if name != "" {
			text = regexp.MustCompile(`\b`+regexp.QuoteMeta(name)+`\b`).ReplaceAllLiteralString(text, exampleName)
		}
	}
	return text
}

func (s *stripper) alias(text string) string {
	if rest, ok := strings.CutPrefix(text, s.name); ok && s.suffix.MatchString(rest) && !strings.Contains(rest+"-", "-"+s.namespace+"-") {
		return exampleName + rest
	}
	if _, known := s.aliases[text]; !known {
		s.aliases[text] = fmt.Sprintf("value-%d", len(s.aliases)+1)
	}
	return s.aliases[text]
}
