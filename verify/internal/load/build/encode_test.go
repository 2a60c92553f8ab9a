package build

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

func TestEncodeIsMarshalJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"", " ", "\n", "\n", "\t", "a", "1", "010", "1e3", "true", "on", "~", "#", "-", ": ", "- ", "'", `"`, "2026-01-01", "<<", "é", "\r"}
	styles := []yaml.Style{0, yaml.DoubleQuotedStyle, yaml.SingleQuotedStyle, yaml.LiteralStyle, yaml.FoldedStyle}
	tags := []string{"", yaml.NodeTagString, yaml.NodeTagString, yaml.NodeTagInt, yaml.NodeTagNull, yaml.NodeTagBool}
	factory := provider.NewDefaultDepProvider().GetResourceFactory()
	for range 10_000 {
		object, err := factory.FromBytes([]byte("apiVersion: v1\nkind: A\nmetadata:\n  name: a\nlist:\n- x\n- {key: x}\n"))
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		for range random.IntN(5) {
			text.WriteString(words[random.IntN(len(words))])
		}
		// Transformers set a value and leave the tag and style as they were.
		leaf := yaml.Node{Kind: yaml.ScalarNode, Value: text.String(), Style: styles[random.IntN(len(styles))], Tag: tags[random.IntN(len(tags))]}
		list := object.Field("list").Value.YNode().Content
		*[]*yaml.Node{list[0], list[1].Content[1]}[random.IntN(2)] = leaf
		got, gotErr := encode(object)
		want, wantErr := object.MarshalJSON()
		if !bytes.Equal(got, want) || (gotErr == nil) != (wantErr == nil) {
			t.Fatalf("%q with style %d and tag %q: got %s (%v), want %s (%v)", leaf.Value, leaf.Style, leaf.Tag, got, gotErr, want, wantErr)
		}
	}
}
