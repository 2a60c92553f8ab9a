package render

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// Values are a release's merged values. Their JSON keeps integers apart from floats, because templates
// print them differently: a million read from YAML comes out as 1e+06, one set by targetPath as 1000000.
type Values map[string]any

// MarshalJSON writes every float with an exponent.
func (v Values) MarshalJSON() ([]byte, error) {
	return json.Marshal(MapLeaves(v, func(leaf any) any {
		if number, ok := leaf.(float64); ok {
			return json.Number(strconv.FormatFloat(number, 'e', -1, 64))
		}
		return leaf
	}))
}

// UnmarshalJSON undoes MarshalJSON.
func (v *Values) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var decoded map[string]any
	if err := decoder.Decode(&decoded); err != nil {
		return err
	}
	*v = MapLeaves(decoded, func(leaf any) any {
		number, ok := leaf.(json.Number)
		if !ok {
			return leaf
		}
		if integer, err := number.Int64(); err == nil {
			return integer
		}
		float, _ := number.Float64()
		return float
	})
	return nil
}

// MapLeaves copies values, passing everything that is not a map or a list through change.
func MapLeaves(values map[string]any, change func(leaf any) any) map[string]any {
	copied := make(map[string]any, len(values))
	for key, value := range values {
		copied[key] = mapValue(value, change)
	}
	return copied
}

func mapValue(value any, change func(leaf any) any) any {
	switch typed := value.(type) {
	case map[string]any:
		return MapLeaves(typed, change)
	case []any:
		copied := make([]any, len(typed))
		for i, item := range typed {
			copied[i] = mapValue(item, change)
		}
		return copied
	default:
		return change(value)
	}
}

func unchanged(leaf any) any { return leaf }

// keysHolding returns the keys whose value, or one of whose list items, is a string that contains text.
func keysHolding(value any, text string) (keys []string) {
	var visit func(key string, value any)
	visit = func(key string, value any) {
		switch typed := value.(type) {
		case map[string]any:
			for key, child := range typed {
				if strings.Contains(key, text) {
					keys = append(keys, key)
				}
				visit(key, child)
			}
		case []any:
			for _, item := range typed {
				visit(key, item)
			}
		case string:
			if strings.Contains(typed, text) {
				keys = append(keys, key)
			}
		}
	}
	visit("", value)
	return keys
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
