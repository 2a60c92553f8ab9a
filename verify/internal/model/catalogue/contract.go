package catalogue

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// FormatVersion is the version of contract.yaml and of fixtures.yaml.
const FormatVersion = 1

// Contract says what an operator really writes for one kind.
type Contract struct {
	Version int `json:"version"`
	Knowledge
	// Family is nil for a contract about one kind.
	Family *Family `json:"family,omitempty"`
	// Summary says what the gate waits for, or why there is none.
	Summary string `json:"summary"`
	// Limits say what the status cannot tell.
	Limits   []string `json:"limits,omitempty"`
	Operator Operator `json:"operator"`
	// Status is keyed by dotted path below status; [] stands for every list item.
	Status map[string]Field `json:"status,omitempty"`
	// NeverWritten lists the paths below status that are declared and left empty.
	NeverWritten []string `json:"neverWritten,omitempty"`
}

// Operator says what was read to write a contract.
type Operator struct {
	Name       string   `json:"name"`
	Repository string   `json:"repository,omitempty"`
	Versions   []string `json:"versions"`
	Sources    []string `json:"sources,omitempty"`
}

// Type is the type of a field, named as in a CRD where it can be.
type Type string

// The types. Anything may lie below an Object.
const (
	String     Type = "string"
	Integer    Type = "integer"
	Number     Type = "number"
	Boolean    Type = "boolean"
	List       Type = "list"
	Object     Type = "object"
	Conditions Type = "conditions"
)

// Types lists every type.
func Types() []Type { return []Type{String, Integer, Number, Boolean, List, Object, Conditions} }

// Field describes one field of the status.
type Field struct {
	Type Type `json:"type,omitempty"`
	// Values are patterns in which * stands for any text. A field with none may hold any value.
	Values map[Class][]string `json:"values,omitempty"`
	// ObservedGeneration says that the operator fills that field in these conditions.
	ObservedGeneration bool `json:"observedGeneration,omitempty"`
	// Constant is the only value that the operator writes, unless the manifest meets one of the conditions in Unless.
	Constant any      `json:"constant,omitempty"`
	Unless   []string `json:"unless,omitempty"`
	// Follows is the path of the field whose value it has once the object is healthy, or text with such paths in braces.
	Follows string `json:"follows,omitempty"`
	// Versions names the operator versions that have the field, if not all do. A CRD may then lack it.
	Versions string `json:"versions,omitempty"`
	Note     string `json:"note,omitempty"`
	Line     int    `json:"-"`
}

// UnmarshalText reads the short form of a field, which is its type.
func (f *Field) UnmarshalText(text []byte) error {
	f.Type = Type(text)
	return nil
}

// ParseContract reads a contract.yaml. A fault is a *yamlfile.FileError.
func ParseContract(file string, data []byte) (Contract, error) {
	var contract Contract
	document, err := decodeVersioned(file, data, &contract)
	if err != nil {
		return contract, err
	}
	if roles := []Role{Workload, Configuration, NeverSettles}; !slices.Contains(roles, contract.Role) {
		return contract, document.Errorf(yamlfile.Get(document.Root, "role"), "%s", notOneOf("role", contract.Role, roles))
	}
	if line, cause := contract.Fault(); cause != "" {
		return contract, &yamlfile.FileError{File: file, Line: line, Cause: cause}
	}
	for _, wait := range contract.WaitsFor {
		if dependant := wait.Dependant; dependant != nil && dependant.KubeConfig != nil && dependant.KubeConfig.namesNothing() {
			return contract, &yamlfile.FileError{File: file, Line: dependant.KubeConfig.Line, Cause: "kubeConfig " + namesNothing}
		}
	}
	if group := contract.Resource.GroupKind().Group; contract.Family != nil && !contract.Family.Covers(group) {
		return contract, document.Errorf(yamlfile.Get(document.Root, "family"), "the family does not cover %s, the group of the contract's own resource", group)
	}
	for _, path := range slices.Sorted(maps.Keys(contract.Status)) {
		field := contract.Status[path]
		if field.Type == "" {
			field.Type = String
			contract.Status[path] = field
		}
		if cause := field.fault(path); cause != "" {
			return contract, &yamlfile.FileError{File: file, Line: max(field.Line, 1), Cause: cause}
		}
	}
	return contract, nil
}

func (f Field) fault(path string) string {
	switch {
	case strings.HasPrefix(path, "status.") || slices.Contains(strings.Split(path, "."), ""):
		return fmt.Sprintf("%q is not a dotted path below status, such as phase or parents[].conditions", path)
	case !slices.Contains(Types(), f.Type):
		return notOneOf("type", f.Type, Types())
	case f.Constant == nil && f.Unless != nil:
		return path + " has unless, which applies only beside constant"
	case f.Constant != nil && !slices.Contains([]Type{String, Integer, Number, Boolean}, f.Type):
		return path + " has constant, which applies only to a string, a number or a boolean"
	case f.Follows != "" && !followable.MatchString(f.Follows):
		return fmt.Sprintf("%s follows %q, which is no path under spec or metadata; write it like spec.replicas", path, f.Follows)
	case f.ObservedGeneration && f.Type != Conditions:
		return path + " sets observedGeneration, which applies only to type conditions"
	}
	classOf := map[string]Class{}
	for _, class := range slices.Sorted(maps.Keys(f.Values)) {
		if !slices.Contains(Classes(), class) {
			return notOneOf("class", class, Classes())
		}
		for _, value := range f.Values[class] {
			if other, seen := classOf[value]; seen {
				return fmt.Sprintf("%q is listed twice, as %s and as %s", value, other, class)
			}
			classOf[value] = class
			if _, ok := ParseCondition(value); f.Type == Conditions && !ok {
				return fmt.Sprintf("%q is not of the form Type=Status/Reason", value)
			}
		}
	}
	return ""
}

// TracksGeneration says where the operator records the generation that it has seen.
func (c *Contract) TracksGeneration() (atRoot, inConditions bool) {
	for _, field := range c.Status {
		inConditions = inConditions || field.ObservedGeneration
	}
	return c.Status["observedGeneration"].Type == Integer, inConditions
}

// decodeVersioned looks at the version first, so that a newer file is not refused for its new keys.
func decodeVersioned(file string, data []byte, into any) (yamlfile.Document, error) {
	documents, err := yamlfile.ParseDocuments(file, data)
	switch {
	case err != nil:
		return yamlfile.Document{}, err
	case len(documents) == 0:
		return yamlfile.Document{}, &yamlfile.FileError{File: file, Line: 1, Cause: "the file is empty"}
	case len(documents) > 1:
		return yamlfile.Document{}, documents[1].Errorf(documents[1].Root, "the file must hold one document")
	}
	document := documents[0]
	if node := yamlfile.Get(document.Root, "version"); node != nil {
		switch version, _ := yamlfile.Value(node).(int64); {
		case version > FormatVersion:
			return document, document.Errorf(node, "version %d is newer than this fluxgate, which reads version %d; upgrade fluxgate", version, FormatVersion)
		case version != FormatVersion:
			return document, document.Errorf(node, "version must be the number %d", FormatVersion)
		}
	}
	return document, document.Decode(into)
}

func notOneOf[T ~string](what string, got T, allowed []T) string {
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	return fmt.Sprintf("unknown %s %q; use one of %s", what, got, strings.Join(names, ", "))
}
