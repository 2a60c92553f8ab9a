package resolve

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestSubstitutingAPartIsSubstitutingTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	phrase := func(words ...string) string {
		var text strings.Builder
		for range random.IntN(4) {
			text.WriteString(words[random.IntN(len(words))])
		}
		return text.String()
	}
	var generate func(depth int) any
	generate = func(depth int) any {
		switch random.IntN(2 + 2*depth) {
		case 0, 1:
			return phrase("${A}", "${B:=1}", `${C:="}`, "$$", "$x", `\`, `\\`, "a", " ", "\n", "1", strings.Repeat("word ", 16))
		case 2:
			return []any{generate(depth - 1), int64(7), generate(depth - 1)}
		default:
			return map[string]any{"a": generate(depth - 1), "k" + phrase("b", "c", "d", "${B:=1}"): "plain", "z": generate(depth - 1)}
		}
	}
	resolver := New(Options{})
	for range 1500 {
		object := resolver.internObject(map[string]any{"apiVersion": "v1", "kind": "A", "metadata": map[string]any{"name": "a"}, "spec": generate(2)})
		values := map[string]string{"A": phrase("x", "true", "1.10", ": ", "#", " ", "- ", `"`, "'", "[", "]", "{", "|", "&a ", "*a", "!", "? ", "}", ">", "+", ", ", "z: ", `"0"`)}
		want, wantErr := substituteFields(object.Object, values)
		got, gotErr := resolver.fluxSubstitute(object, values)
		if !bytes.Equal(got, want) || (gotErr == nil) != (wantErr == nil) {
			t.Fatalf("%q with %q:\n got %s (%v)\nwant %s (%v)", object.Object, values, got, gotErr, want, wantErr)
		}
	}
}
