package proof_test

import (
	"maps"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// Operators leave out empty values and older ones lack whole fields. An error
// on a missing key would hold a release at Unknown until its timeout.
func TestBuiltinGatesTolerateAnyMissingStatusField(t *testing.T) {
	builtin, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range builtin.Entries {
		if entry.Check == nil {
			continue
		}
		compiled, err := gate.Compile(*entry.Check)
		if err != nil {
			t.Fatal(err)
		}
		fixtures, err := entry.Fixtures()
		if err != nil {
			t.Fatal(err)
		}
		for _, sample := range fixtures.Samples {
			for _, status := range withOneFieldLess(sample.Object.Object["status"]) {
				object := maps.Clone(sample.Object.Object)
				object["status"] = status
				if outcome := compiled.Evaluate(t.Context(), &unstructured.Unstructured{Object: object}); outcome.Verdict == gate.Unknown {
					t.Errorf("%s, %s: %+v on %v", entry.Dir, sample.Name, outcome, status)
				}
			}
		}
	}
}

// withOneFieldLess returns a copy of value for each optional field in it, at any depth.
func withOneFieldLess(value any) []any {
	var variants []any
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			// The CRDs require these of a condition and of a route's parent.
			if key == "type" || key == "status" || key == "parentRef" {
				continue
			}
			without := maps.Clone(value)
			delete(without, key)
			variants = append(variants, without)
			for _, smaller := range withOneFieldLess(child) {
				variant := maps.Clone(value)
				variant[key] = smaller
				variants = append(variants, variant)
			}
		}
	case []any:
		for i, item := range value {
			for _, smaller := range withOneFieldLess(item) {
				variant := slices.Clone(value)
				variant[i] = smaller
				variants = append(variants, variant)
			}
		}
	}
	return variants
}
