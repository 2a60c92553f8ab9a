package proof

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxgate/fluxgate/verify/internal/gates/gate"
	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

// unlike changes every count and name, so that only a status that follows the spec can pass.
func unlike(value any) any {
	switch value := value.(type) {
	case int64:
		return value + 3
	case []any:
		for i := range value {
			value[i] = unlike(value[i])
		}
	case map[string]any:
		for key := range value {
			if text, isText := value[key].(string); !isText {
				value[key] = unlike(value[key])
			} else if _, err := time.ParseDuration(text); err != nil {
				value[key] = "other-" + text
			}
		}
	}
	return value
}

func TestEveryGatePassesItsReplayOnAnotherSpec(t *testing.T) {
	known, err := catalogue.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	gates, err := gate.NewSet(known.Checks())
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range known.Entries {
		fixtures, err := entry.Fixtures()
		if err != nil {
			t.Fatal(err)
		}
		if entry.Check == nil || entry.Exempts() {
			continue
		}
		object := fixtures.Samples[0].Object.DeepCopy()
		object.SetGeneration(7)
		object.SetNamespace("shop")
		unlike(object.Object["spec"])
		for _, healthy := range []bool{true, false} {
			status, err := entry.Replay(object, healthy, time.Time{})
			if err != nil {
				t.Fatal(err)
			}
			played := &unstructured.Unstructured{Object: object.DeepCopy().Object}
			played.Object["status"] = status
			if verdict := gates.Judge(t.Context(), played).Verdict; (verdict == gate.Current) != healthy || verdict == gate.Failed {
				t.Errorf("%s: replayed with healthy=%t, it is %s; if the gate reads the spec, set follows in the contract", entry.Dir, healthy, verdict)
			}
		}
	}
}
