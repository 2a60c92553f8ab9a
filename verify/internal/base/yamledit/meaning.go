package yamledit

import (
	"reflect"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/fluxgate/fluxgate/verify/internal/base/yamlfile"
)

// hasMeaning reports whether text decodes to the original's data with exactly these changes.
func hasMeaning(text, original string, changes []Change) bool {
	var got, want any = text, original
	for _, change := range changes {
		got, want = opened(got, change.Address), opened(want, change.Address)
	}
	for _, change := range changes {
		want = changedData(want, change.Address, change)
	}
	return reflect.DeepEqual(got, want)
}

// opened replaces each text that an address passes through with the list of its documents.
func opened(data any, address []string) any {
	if len(address) == 0 {
		return data
	}
	if text, isText := data.(string); isText {
		roots, fault := yamlfile.Parse([]byte(text))
		if fault != nil {
			return text
		}
		documents := make([]any, len(roots))
		for i, root := range roots {
			documents[i] = dataOf(root)
		}
		data = documents
	}
	switch data := data.(type) {
	case map[string]any:
		if child, found := data[address[0]]; found {
			data[address[0]] = opened(child, address[1:])
		}
	case []any:
		if i, found := indexIn(address[0], len(data)); found {
			data[i] = opened(data[i], address[1:])
		}
	}
	return data
}

func dataOf(node *yaml.Node) (data any) {
	if node.Decode(&data) != nil {
		// It then equals no other node's data.
		return &struct{ never func() }{func() {}}
	}
	return data
}

func indexIn(step string, length int) (int, bool) {
	i, err := strconv.Atoi(step)
	return i, err == nil && i >= 0 && i < length
}

func changedData(data any, address []string, change Change) any {
	if len(address) == 0 {
		value := dataOf(valueOf(change))
		list, _ := data.([]any)
		switch {
		case change.Op == Set:
			return value
		case change.Op == Append && !slices.ContainsFunc(list, func(item any) bool { return reflect.DeepEqual(item, value) }):
			return append(list, value)
		}
		return data
	}
	// removes changes a child, and reports whether it is to go.
	removes := func(child *any) bool {
		wasEmpty := isEmpty(*child)
		*child = changedData(*child, address[1:], change)
		return change.Op == Remove && (len(address) == 1 || !wasEmpty && isEmpty(*child))
	}
	if list, isList := data.([]any); isList {
		if i, found := indexIn(address[0], len(list)); found && removes(&list[i]) {
			return slices.Delete(list, i, i+1)
		}
		return list
	}
	fields, _ := data.(map[string]any)
	child, found := fields[address[0]]
	switch {
	case !found && (change.Op == Remove || change.Op == Rename):
		return data
	case change.Op == Rename && len(address) == 1:
		delete(fields, address[0])
		fields[valueOf(change).Value] = child
	case removes(&child):
		delete(fields, address[0])
	case fields == nil:
		return map[string]any{address[0]: child}
	default:
		fields[address[0]] = child
	}
	return fields
}

func isEmpty(data any) bool {
	value := reflect.ValueOf(data)
	return (value.Kind() == reflect.Map || value.Kind() == reflect.Slice) && value.Len() == 0
}

func valueOf(change Change) *yaml.Node {
	if roots, _ := yamlfile.Parse([]byte(change.Value)); len(roots) > 0 {
		return roots[0]
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Value: "null"}
}
