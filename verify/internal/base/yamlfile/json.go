package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// parseJSON reads a stream of JSON objects. YAML alone would refuse two in a row, and some of JSON's escapes.
func parseJSON(text []byte) (roots []*yaml.Node, ok bool) {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, false
	}
	reader := jsonReader{decoder: json.NewDecoder(bytes.NewReader(text)), text: text, line: 1}
	reader.decoder.UseNumber()
	for len(bytes.TrimSpace(text[reader.decoder.InputOffset():])) > 0 {
		root, err := reader.node(0)
		if err != nil {
			return nil, false
		}
		roots = append(roots, root)
	}
	return roots, true
}

type jsonReader struct {
	decoder *json.Decoder
	text    []byte
	offset  int64
	line    int
}

func (r *jsonReader) node(depth int) (*yaml.Node, error) {
	if depth > MaxDepth {
		return nil, errors.New("too deep")
	}
	token, err := r.decoder.Token()
	if err != nil {
		return nil, err
	}
	r.line += bytes.Count(r.text[r.offset:r.decoder.InputOffset()], []byte("\n"))
	r.offset = r.decoder.InputOffset()

	node := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line}
	switch token := token.(type) {
	case json.Delim:
		node.Kind = yaml.SequenceNode
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		for r.decoder.More() {
			child, err := r.node(depth + 1)
			if err != nil {
				return nil, err
			}
			node.Content = append(node.Content, child)
		}
		_, err = r.decoder.Token()
	case string:
		node.Tag, node.Value = "!!str", token
	case json.Number:
		node.Tag, node.Value = "!!int", token.String()
		if strings.ContainsAny(node.Value, ".eE") {
			node.Tag = "!!float"
		}
	case bool:
		node.Tag, node.Value = "!!bool", fmt.Sprint(token)
	default:
		node.Tag = nullTag
	}
	return node, err
}
