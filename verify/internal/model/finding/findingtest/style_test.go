package findingtest

import "testing"

func TestFaults(t *testing.T) {
	for _, test := range []struct {
		message, fix string
		want         int
	}{
		{"Flux does not serve it", "Run `fluxgate pull`.", 0},
		{"The chart is missing", "Add it.", 1},
		{"it is missing.", "Add it.", 1},
		{"it is missing", "add it.", 1},
		{"it is missing", "Add it", 1},
		{"its applier is missing", "Run fluxgate pull.", 2},
	} {
		if got := faults(test.message, test.fix); len(got) != test.want {
			t.Errorf("%q => %q: got %q, want %d faults", test.message, test.fix, got, test.want)
		}
	}
}
