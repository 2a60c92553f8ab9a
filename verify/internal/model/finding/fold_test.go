package finding_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
)

func TestFold(t *testing.T) {
	tests := []struct {
		name        string
		count       int
		cause       string
		sameLine    bool
		wantEntries int
	}{
		{"two stay apart", 2, "operator", false, 2},
		{"many fold", 7, "operator", false, 1},
		{"one line folds", 2, "operator", true, 1},
		{"no cause never folds", 7, "", true, 7},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var findings []finding.Finding
			for i := range test.count {
				found := finding.Finding{Rule: "r", Cause: test.cause, Object: fmt.Sprint("Kind/ns/", i), Clusters: []string{fmt.Sprint("c", i%2)}}
				if !test.sameLine {
					found.Line = i
				}
				findings = append(findings, found)
			}
			got := finding.Fold(findings)
			if len(got) != test.wantEntries {
				t.Fatalf("got %d findings, want %d", len(got), test.wantEntries)
			}
			if len(got) == 1 && (len(got[0].Also) != test.count-1 || !slices.Equal(got[0].Clusters, []string{"c0", "c1"}) ||
				!strings.Contains(got[0].Detail, "Kind/ns/1")) {
				t.Errorf("the folded finding lost an object or a cluster: %+v", got[0])
			}
		})
	}
}

func TestACrowdOfWarningsIsOneAndLosesNothing(t *testing.T) {
	for _, test := range []struct {
		severity    finding.Severity
		count, want int
	}{{finding.Warning, 8, 8}, {finding.Warning, 9, 1}, {finding.Error, 9, 9}} {
		var findings []finding.Finding
		for i := range test.count {
			findings = append(findings, finding.Finding{Rule: "r", Severity: test.severity, Message: fmt.Sprint(i), Position: finding.Position{Line: i}})
		}
		got := finding.Fold(findings)
		if len(got) != test.want || len(got)+len(got[0].Also) != test.count {
			t.Errorf("%d of severity %s gave %+v", test.count, test.severity, got)
		}
	}
}
