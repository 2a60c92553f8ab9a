package build

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/fluxcd/pkg/apis/kustomize"
)

func TestOnlyThePatchesThatDoNotFitArePassedOver(t *testing.T) {
	for _, misfits := range [][]int{{}, {0}, {6}, {1, 2, 5}, {0, 1, 2, 3, 4, 5, 6}} {
		request := Patching{Bases: []Base{{Objects: []json.RawMessage{[]byte(`{"apiVersion":"v1","kind":"A","metadata":{"name":"a"},"items":[]}`)}}}}
		for i := range 7 {
			text := fmt.Sprintf("- {op: add, path: /items/-, value: %d}\n", i)
			if slices.Contains(misfits, i) {
				text = "- {op: remove, path: /absent}\n" + text
			}
			request.Patches = append(request.Patches, kustomize.Patch{Patch: text, Target: &kustomize.Selector{Kind: "A"}})
		}
		const want = `[{"apiVersion":"v1","items":[0,1,2,3,4,5,6],"kind":"A","metadata":{"name":"a"}}]`
		if got := patch(request); fmt.Sprintf("%s", got.Objects) != want || !slices.Equal(slices.Sorted(maps.Keys(got.Failed)), misfits) {
			t.Errorf("with %v: got %s and %v", misfits, got.Objects, got.Failed)
		}
	}
}
