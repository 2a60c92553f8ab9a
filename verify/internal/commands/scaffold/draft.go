package scaffold

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/fluxgate/fluxgate/verify/internal/gates/audit"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// draft is what a CRD tells of a kind, with a guess at the rest.
type draft struct {
	APIVersion, Kind string
	Gated            bool
	// Signal is nil for a kind without a status.
	Signal *signal
	// Others are the remaining fields of the status, by name.
	Others map[string]catalogue.Type
	// AtRoot says that status.observedGeneration is one that Flux compares.
	AtRoot bool
}

// signal is the field that seems to say whether an object is usable.
type signal struct {
	Name    string
	Type    catalogue.Type
	Current string
	// Healthy and Waiting are values for it as a contract lists them, and Rest what else its enum allows.
	Healthy, Waiting string
	Rest             []string
	// Stamped says that its conditions have an observedGeneration.
	Stamped bool
}

var (
	identifier    = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
	printedType   = regexp.MustCompile(`^\.status\.conditions\[\?\(@\.type ?== ?["']([\w./-]+)["']`)
	healthyValues = []string{"ready", "running", "available", "healthy", "bound", "operational", "enabled", "active", "completed", "succeeded"}
)

func draftOf(crd *apiextensionsv1.CustomResourceDefinition) (*draft, error) {
	served := slices.DeleteFunc(slices.Clone(crd.Spec.Versions), func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return !v.Served })
	if len(served) == 0 {
		return nil, fmt.Errorf("the CRD %s serves no version", crd.Name)
	}
	version := served[max(slices.IndexFunc(served, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Storage }), 0)]
	d := &draft{APIVersion: crd.Spec.Group + "/" + version.Name, Kind: crd.Spec.Names.Kind, Others: map[string]catalogue.Type{}}
	if faults := slices.Concat(validation.IsDNS1123Subdomain(crd.Spec.Group), validation.IsDNS1035Label(version.Name),
		validation.IsDNS1035Label(strings.ToLower(d.Kind))); len(faults) > 0 {
		return nil, fmt.Errorf("the CRD's group, version or kind (%q, %q) is not valid: %s", d.APIVersion, d.Kind, faults[0])
	}
	root := audit.SchemaOf(crd, version.Name)
	lookup := audit.Follow(root, []string{"status"})
	if lookup.Missing != nil {
		return d, nil
	}
	status := cmp.Or(lookup.Schema, &audit.Schema{})
	for name, field := range status.Properties {
		if !strings.ContainsAny(name, ".[") {
			d.Others[name] = typeOf(field)
		}
	}
	d.AtRoot = d.Others["observedGeneration"] == catalogue.Integer
	if d.Signal = guessSignal(status, d.Others, version.AdditionalPrinterColumns); d.Signal != nil {
		delete(d.Others, d.Signal.Name)
	}
	return d, nil
}

func typeOf(field audit.Schema) catalogue.Type {
	switch {
	case field.Type == "array" && field.Items != nil && field.Items.Schema != nil &&
		field.Items.Schema.Properties["type"].Type == "string" && field.Items.Schema.Properties["status"].Type == "string":
		return catalogue.Conditions
	case field.Type == "array":
		return catalogue.List
	case field.XIntOrString:
		return catalogue.String
	case slices.Contains(catalogue.Types(), catalogue.Type(field.Type)):
		return catalogue.Type(field.Type)
	}
	return catalogue.Object
}

// guessSignal goes from the commonest way of reporting health to the rarest.
func guessSignal(status *audit.Schema, types map[string]catalogue.Type, columns []apiextensionsv1.CustomResourceColumnDefinition) *signal {
	if open := audit.Follow(status, []string{"conditions"}); types["conditions"] == catalogue.Conditions || open.Schema == nil && open.Missing == nil {
		return conditionSignal(status, columns)
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(types)), func(name string) bool {
		return name == "observedGeneration" || !identifier.MatchString(name)
	})
	for _, word := range []string{"phase", "state", "status", "health", "ready", ""} {
		for _, name := range names {
			if found := fieldSignal(name, types[name], status.Properties[name]); found != nil && strings.Contains(strings.ToLower(name), word) {
				return found
			}
		}
	}
	return nil
}

func conditionSignal(status *audit.Schema, columns []apiextensionsv1.CustomResourceColumnDefinition) *signal {
	types := audit.Enum(audit.Follow(status, []string{"conditions", "[]", "type"}).Schema)
	for _, column := range columns {
		if match := printedType.FindStringSubmatch(column.JSONPath); match != nil {
			types = append(types, match[1])
		}
	}
	conditionType := likeliest(types)
	found := &signal{
		Name: "conditions", Type: catalogue.Conditions, Healthy: conditionType + "=True", Waiting: conditionType + "=False",
		Stamped: audit.Follow(status, []string{"conditions", "[]", "observedGeneration"}).Schema != nil,
		Current: fmt.Sprintf("status.?conditions.orValue([]).exists(c, c.type == '%s' && c.status == 'True'", conditionType),
	}
	if found.Stamped {
		found.Current += " &&\n  c.observedGeneration == metadata.generation"
	}
	found.Current += ")"
	return found
}

func fieldSignal(name string, fieldType catalogue.Type, schema audit.Schema) *signal {
	found := &signal{Name: name, Type: fieldType}
	switch fieldType {
	case catalogue.Boolean:
		found.Current, found.Healthy, found.Waiting = fmt.Sprintf("status.?%s.orValue(false)", name), "true", "false"
	case catalogue.Integer, catalogue.Number:
		found.Current, found.Healthy, found.Waiting = fmt.Sprintf("status.?%s.orValue(0) > 0", name), "1", "0"
	case catalogue.List:
		found.Current, found.Healthy, found.Waiting = fmt.Sprintf("size(status.?%s.orValue([])) > 0", name), "[{}]", "[]"
		if schema.Items != nil && schema.Items.Schema != nil && schema.Items.Schema.Type == "string" {
			found.Healthy = "[example]"
		}
	case catalogue.String:
		allowed := audit.Enum(&schema)
		healthy := likeliest(allowed)
		allowed = append(slices.DeleteFunc(allowed, func(value string) bool { return value == healthy }), "Pending")
		found.Current = fmt.Sprintf("status.?%s.orValue('') == '%s'", name, healthy)
		found.Healthy, found.Waiting, found.Rest = plain(healthy), plain(allowed[0]), allowed[1:max(len(allowed)-1, 1)]
	default:
		found.Current, found.Healthy, found.Waiting = fmt.Sprintf("has(status.%s)", name), "{}", "null"
	}
	return found
}

// likeliest picks the value that sounds most like health, among those that can stand between quotes.
func likeliest(values []string) string {
	values = slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" || strings.ContainsAny(value, "'\\\n\r=/@,") })
	for _, word := range healthyValues {
		if at := slices.IndexFunc(values, func(value string) bool { return strings.EqualFold(value, word) }); at >= 0 {
			return values[at]
		}
	}
	return append(values, "Ready")[0]
}

// plain writes text as a YAML scalar, in quotes unless it is a word that reads back as itself.
func plain(text string) string {
	var read any
	if yaml.Unmarshal([]byte(text), &read) == nil && read == any(text) && !strings.ContainsAny(text, ",[]{}\n") {
		return text
	}
	return strconv.Quote(text)
}

// TracksGeneration reports whether a status from before an edit can be told from a new one.
func (d *draft) TracksGeneration() bool { return d.AtRoot || d.Signal.Stamped }

// Shows returns the keys of a step in which the operator, having seen a generation, writes a value of the signal.
func (d *draft) Shows(value string, generation int) string {
	var keys, status []string
	if d.AtRoot {
		status = append(status, fmt.Sprint("observedGeneration: ", generation))
	}
	if d.Signal.Type == catalogue.Conditions {
		keys = append(keys, "conditions: ["+plain(value)+"]")
	} else {
		status = append(status, d.Signal.Name+": "+value)
	}
	if len(status) > 0 {
		keys = append(keys, "status: {"+strings.Join(status, ", ")+"}")
	}
	return strings.Join(keys, ", ")
}
