package machine

import "testing"

func TestGCPercentFallsAsTheHeapGrows(t *testing.T) {
	for live, want := range map[uint64]int{0: 300, maxHeadroom / 4: 300, maxHeadroom / 2: 200, maxHeadroom: 100, 20 * maxHeadroom: 100} {
		if got := gcPercent(300, live); got != want {
			t.Errorf("with %d live bytes: got %d, want %d", live, got, want)
		}
	}
}
