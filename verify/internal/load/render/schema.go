package render

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	chart "helm.sh/helm/v4/pkg/chart/v2"
)

// Violation is one way in which the values break a chart's values.schema.json.
type Violation struct {
	// Path leads from the release's values to the offending one.
	Path    []string
	Message string
	// Absent means that the value at Path lacks a key, which values that are not known could supply.
	Absent bool
	// Unknown means that the key itself is refused, whatever its value.
	Unknown bool
}

// Helm's own validator fetches $ref addresses and reads any file, and returns only text.
// This one uses the same library and the same base address, and does neither.
const schemaAddress = "file:///values.schema.json"

type compiledSchema struct {
	schema *jsonschema.Schema
	// remote lists the addresses whose references were dropped.
	remote []string
	err    error
}

// schemaCache is keyed by content, since a chart often has the same schema as its library.
type schemaCache map[string]compiledSchema

func (c schemaCache) get(text []byte) compiledSchema {
	compiled, ok := c[string(text)]
	if !ok {
		compiled = compileSchema(text)
		c[string(text)] = compiled
	}
	return compiled
}

type offlineLoader struct{ remote []string }

func (l *offlineLoader) Load(address string) (any, error) {
	switch {
	case strings.HasPrefix(address, "urn:"):
		return true, nil
	case strings.HasPrefix(address, "http://"), strings.HasPrefix(address, "https://"):
		l.remote = append(l.remote, address)
	}
	return nil, errors.New("no such file in helm-controller")
}

func compileSchema(text []byte) compiledSchema {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return compiledSchema{err: err}
	}
	loader := &offlineLoader{}
	compile := func() (*jsonschema.Schema, error) {
		compiler := jsonschema.NewCompiler()
		compiler.UseLoader(loader)
		if err := compiler.AddResource(schemaAddress, document); err != nil {
			return nil, err
		}
		return compiler.Compile(schemaAddress)
	}
	schema, err := compile()
	if len(loader.remote) == 0 {
		return compiledSchema{schema: schema, err: err}
	}
	remote := dropOutsideReferences(document)
	if schema, err = compile(); err != nil || len(remote) == 0 {
		return compiledSchema{remote: []string{"its meta-schema"}}
	}
	slices.Sort(remote)
	return compiledSchema{schema: schema, remote: slices.Compact(remote)}
}

func dropOutsideReferences(node any) (dropped []string) {
	switch typed := node.(type) {
	case map[string]any:
		if reference, ok := typed["$ref"].(string); ok && !strings.HasPrefix(reference, "#") {
			address, _, _ := strings.Cut(reference, "#")
			dropped = append(dropped, address)
			delete(typed, "$ref")
		}
		for _, child := range typed {
			dropped = append(dropped, dropOutsideReferences(child)...)
		}
	case []any:
		for _, child := range typed {
			dropped = append(dropped, dropOutsideReferences(child)...)
		}
	}
	return dropped
}

// checkSchemas validates the coalesced values of a chart and of each enabled subchart.
func (in *install) checkSchemas() *Failure {
	violations, failure := in.violations(in.chart, in.values, nil)
	if failure != nil || len(violations) == 0 {
		return failure
	}
	compare := func(a, b Violation) int {
		return cmp.Or(slices.Compare(a.Path, b.Path), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(violations, compare)
	violations = slices.CompactFunc(violations, func(a, b Violation) bool { return compare(a, b) == 0 })
	return &Failure{Stage: StageSchema, Message: "the values break the chart's values.schema.json", Violations: violations}
}

func (in *install) violations(c *chart.Chart, values map[string]any, prefix []string) (found []Violation, failure *Failure) {
	if len(c.Schema) > 0 {
		compiled := in.loaded.schemas.get(c.Schema)
		if compiled.err != nil {
			failure = failf(StageLoad, "values.schema.json of %s is not usable: %s", c.Name(), oneLine(compiled.err.Error()))
			failure.Place = in.loaded.placeOf(fileNamed(c.Raw, "values.schema.json"), "values.schema.json", "")
			return nil, failure
		}
		in.result.RemoteSchemas = append(in.result.RemoteSchemas, compiled.remote...)
		if compiled.schema != nil {
			if invalid, ok := errors.AsType[*jsonschema.ValidationError](compiled.schema.Validate(values)); ok {
				found = flatten(invalid, prefix, len(compiled.remote) > 0)
			}
		}
	}
	for _, subchart := range c.Dependencies() {
		if own, ok := values[subchart.Name()].(map[string]any); ok {
			below, failure := in.violations(subchart, own, slices.Concat(prefix, []string{subchart.Name()}))
			if failure != nil {
				return nil, failure
			}
			found = append(found, below...)
		}
	}
	return found, nil
}

// flatten lists the leaves of a validation error. Where references were dropped, it leaves out
// the keywords that a more lenient subschema can make fail.
func flatten(invalid *jsonschema.ValidationError, prefix []string, partial bool) (found []Violation) {
	violation := Violation{
		Path:    slices.Concat(prefix, invalid.InstanceLocation),
		Message: invalid.ErrorKind.LocalizedString(message.NewPrinter(language.English)),
	}
	switch typed := invalid.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		for _, key := range typed.Properties {
			found = append(found, Violation{Path: slices.Concat(violation.Path, []string{key}), Message: "the schema allows no such key", Unknown: true})
		}
		return found
	case *kind.Required:
		violation.Absent = true
	case *kind.OneOf, *kind.AnyOf, *kind.Not, *kind.FalseSchema, *kind.Contains:
		if _, widensOnly := typed.(*kind.AnyOf); partial && !widensOnly {
			return nil
		}
		var reasons []string
		for _, cause := range invalid.Causes {
			for _, leaf := range flatten(cause, nil, false) {
				below := leaf.Path[min(len(leaf.Path), len(invalid.InstanceLocation)):]
				reasons = append(reasons, strings.TrimPrefix(strings.Join(below, ".")+": "+leaf.Message, ": "))
			}
		}
		if slices.Sort(reasons); len(reasons) > 0 {
			reasons = slices.Compact(reasons)
			violation.Message = fmt.Sprintf("fits none of the allowed forms (%s)", strings.Join(reasons[:min(len(reasons), 4)], "; "))
		}
		return []Violation{violation}
	}
	if len(invalid.Causes) == 0 {
		return []Violation{violation}
	}
	for _, cause := range invalid.Causes {
		found = append(found, flatten(cause, prefix, partial)...)
	}
	return found
}
