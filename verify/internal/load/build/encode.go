package build

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// encode is the resource's MarshalJSON. That prints YAML and parses it again, which takes a fifth of a build,
// so it is kept for the objects that could come out changed.
func encode(object *resource.Resource) ([]byte, error) {
	var fields map[string]any
	if survivesPrinting(object.YNode()) && object.YNode().Decode(&fields) == nil {
		if encoded, err := json.Marshal(fields); err == nil {
			return encoded, nil
		}
	}
	return object.MarshalJSON()
}

// plainWord is what reads the same whether or not its node has a tag.
var plainWord = regexp.MustCompile(`^-?\w[\w./-]*$`)

// hasOddLineBreak is strings.ContainsAny, which decodes every rune and is much slower.
func hasOddLineBreak(text string) bool {
	return slices.ContainsFunc([]string{"\r", "\u0085", "\u2028", "\u2029"}, func(mark string) bool { return strings.Contains(text, mark) })
}

func survivesPrinting(node *yaml.Node) bool {
	switch text := node.Value; {
	case node.Kind == yaml.AliasNode || node.Style&yaml.TaggedStyle != 0 || hasOddLineBreak(text):
		return false
	case node.Kind == yaml.ScalarNode && node.Tag != yaml.NodeTagString && (text == "" || node.Style != 0 || !plainWord.MatchString(text)):
		return false
	case !strings.Contains(text, "\n") && (text == "" || node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0):
	// The printer gets the indentation of these blocks wrong.
	case strings.ContainsAny(text[:1], " \t\n") || strings.HasSuffix(text, "\n\n") || node.Style&yaml.FoldedStyle != 0:
		return false
	}
	for _, child := range node.Content {
		if !survivesPrinting(child) {
			return false
		}
	}
	return true
}
